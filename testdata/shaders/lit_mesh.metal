// Translated from SPIR-V by spv2metal.
// Needs MSL 2.0 on macOS
//
// main0 (vert)
//   buffer 0: camera, set 0, binding 0
//   buffer 1: skeleton, set 1, binding 0
//   buffer 2: draw, push constants

#include <metal_stdlib>

struct main0_in {
    float3 position [[attribute(0)]];
    float3 normal [[attribute(1)]];
    float4 uv [[attribute(2)]];
    uint2 joints [[attribute(3)]];
};

struct Camera {
    metal::float4x4 viewProjection;
    float4 clipPlane;
};
static_assert(sizeof(Camera) == 80, "buffer layout");

struct Skeleton {
    metal::float3x4 bones[1];
};

struct Draw {
    metal::float4x4 model;
    float uvScale[2];
};
static_assert(sizeof(Draw) == 80, "buffer layout");

struct main0_out {
    float3 position_1 [[user(locn0)]];
    float3 normal_1 [[user(locn1)]];
    float2 uv_1 [[user(locn2)]];
    int instance [[user(locn3)]];
    float4 gl_Position [[position]];
    float gl_ClipDistance [[clip_distance]] [1];
    float gl_ClipDistance_0 [[user(clip0)]];
};

vertex main0_out main0(
    main0_in in [[stage_in]],
    uint spv_gl_InstanceIndex [[instance_id]],
    constant Camera& camera [[buffer(0)]],
    const device Skeleton& skeleton [[buffer(1)]],
    constant Draw& draw [[buffer(2)]])
{
    main0_out out = {};
    float2 uv = in.uv.xy;
    float2 weights = in.uv.zw;
    int gl_InstanceIndex = int(spv_gl_InstanceIndex);
    metal::array<float, 1> gl_ClipDistance = {};
    metal::float4x3 _34 = metal::transpose(skeleton.bones[in.joints.x]) * weights.x;
    metal::float4x3 _42 = metal::transpose(skeleton.bones[in.joints.y]) * weights.y;
    metal::float4x3 skin = metal::float4x3(_34[0] + _42[0], _34[1] + _42[1], _34[2] + _42[2], _34[3] + _42[3]);
    float4 world = draw.model * float4(skin * float4(in.position, 1.0f), 1.0f);
    out.position_1 = world.xyz;
    metal::float4x4 _92 = draw.model;
    metal::float4x3 _101 = skin;
    out.normal_1 = metal::float3x3(_92[0].xyz, _92[1].xyz, _92[2].xyz) * metal::float3x3(_101[0], _101[1], _101[2]) * in.normal;
    out.uv_1 = uv * float2(draw.uvScale[0], draw.uvScale[1]);
    out.instance = gl_InstanceIndex;
    gl_ClipDistance[0] = metal::dot(world, camera.clipPlane);
    out.gl_Position = camera.viewProjection * world;
    out.gl_ClipDistance_0 = gl_ClipDistance[0];
    out.gl_ClipDistance[0] = out.gl_ClipDistance_0;
    return out;
}
