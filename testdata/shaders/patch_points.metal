// Translated from SPIR-V by spv2metal.
// Needs MSL 1.2 on macOS
//
// main0 (vert)

#include <metal_stdlib>

struct main0_in {
    float3 position [[attribute(0)]];
};

struct main0_out {
    float weight [[user(locn0)]];
    float3 unread [[user(locn1)]];
    int2 index [[user(locn2)]];
    float2 turn_0 [[user(locn3)]];
    float2 turn_1 [[user(locn4)]];
    float4 gl_Position [[position]];
    float gl_PointSize [[point_size]];
};

vertex main0_out main0(
    main0_in in [[stage_in]],
    uint spv_gl_InstanceIndex [[instance_id]],
    uint spv_gl_VertexIndex [[vertex_id]],
    uint spv_gl_BaseVertex [[base_vertex]],
    uint spv_gl_BaseInstance [[base_instance]])
{
    main0_out out = {};
    int gl_InstanceIndex = int(spv_gl_InstanceIndex);
    int gl_VertexIndex = int(spv_gl_VertexIndex);
    int gl_BaseVertex = int(spv_gl_BaseVertex);
    int gl_BaseInstance = int(spv_gl_BaseInstance);
    metal::float2x2 turn = {};
    out.gl_Position = float4(in.position, 1.0f);
    out.gl_PointSize = 2.0f;
    out.weight = in.position.x + float(gl_InstanceIndex);
    out.unread = -in.position;
    out.index = int2(gl_VertexIndex, int(uint(gl_BaseVertex) + 100u * uint(gl_BaseInstance)));
    turn = metal::float2x2(in.position.xy, in.position.yz);
    out.turn_0 = turn[0];
    out.turn_1 = turn[1];
    return out;
}
