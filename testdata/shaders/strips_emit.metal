// Translated from SPIR-V by spv2metal.
// Needs MSL 3.0 on macOS
//
// main0 (mesh): 17 x 2 x 1 threads per threadgroup

#include <metal_stdlib>

// Only the first thread's counts matter, and the others' may differ.
inline void spv_set_mesh_outputs(threadgroup uint2& counts, uint2 wanted, uint thread_index) {
    if (thread_index == 0) counts = wanted;
}

struct Payload {
    uint count;
    float3 shift;
    ushort hidden[3];
    float heights[40];
};

struct gl_MeshPerPrimitiveEXT {
    int gl_PrimitiveID;
    int gl_Layer;
    int gl_ViewportIndex;
    ushort gl_CullPrimitiveEXT;
};

struct gl_MeshPerVertexEXT {
    float4 gl_Position;
    float gl_PointSize;
    float gl_ClipDistance[2];
    float gl_CullDistance[1];
};

struct Surface {
    float2 uv;
    float shade[2];
};

struct main0_vertex {
    float2 surface_uv [[user(locn0)]];
    float surface_shade_0 [[user(locn1)]];
    float surface_shade_1 [[user(locn2)]];
    float4 gl_Position [[position]];
    float gl_ClipDistance [[clip_distance]] [2];
    float gl_ClipDistance_0 [[user(clip0)]];
    float gl_ClipDistance_1 [[user(clip1)]];
};

struct main0_primitive {
    uint2 owner [[user(locn3)]];
    uint gl_PrimitiveID [[primitive_id]];
    uint gl_Layer [[render_target_array_index]];
    bool gl_CullPrimitiveEXT [[primitive_culled]];
};

typedef gl_MeshPerVertexEXT spv_array19[40];

typedef Surface spv_array22[40];

typedef uint3 spv_array9[38];

typedef gl_MeshPerPrimitiveEXT spv_array12[38];

typedef uint2 spv_array14[38];

static inline __attribute__((always_inline))
void emitVertex(thread uint& i, const object_data Payload& payload, threadgroup spv_array19& gl_MeshVerticesEXT, thread uint3& gl_WorkGroupID, threadgroup spv_array22& surface) {
    gl_MeshVerticesEXT[i].gl_Position = float4(float3(float(i / 2u), float(i % 2u), payload.heights[i]) + payload.shift, 1.0f);
    gl_MeshVerticesEXT[i].gl_ClipDistance[1] = payload.heights[i];
    surface[i].uv = float2(float(i), float(gl_WorkGroupID.x));
    surface[i].shade[1] = 2.0f * payload.heights[i];
}

static inline __attribute__((always_inline))
void main0_body(const object_data Payload& payload, thread uint& gl_LocalInvocationIndex, threadgroup uint2& spv_counts, uint spv_gl_LocalInvocationIndex, threadgroup spv_array9& gl_PrimitiveTriangleIndicesEXT, thread uint3& gl_WorkGroupID, threadgroup spv_array12& gl_MeshPrimitivesEXT, thread uint3& gl_NumWorkGroups, threadgroup spv_array14& owner, threadgroup spv_array19& gl_MeshVerticesEXT, threadgroup spv_array22& surface) {
    uint _105 = {};
    uint vertices = 40u - payload.count % 8u;
    uint first = gl_LocalInvocationIndex;
    uint _102 = vertices;
    if (first == 0u) {
        _105 = vertices - 2u;
    } else {
        _105 = 1u;
    }
    spv_set_mesh_outputs(spv_counts, uint2(_102, _105), spv_gl_LocalInvocationIndex);
    uint i = first;
    for (; i < vertices; i = i + 34u) {
        uint param = vertices - 1u - i;
        emitVertex(param, payload, gl_MeshVerticesEXT, gl_WorkGroupID, surface);
    }
    if (first >= 19u) {
        return;
    }
    uint i_1 = first;
    for (; i_1 < vertices - 2u; i_1 = i_1 + 19u) {
        gl_PrimitiveTriangleIndicesEXT[i_1] = uint3(i_1, i_1 + 1u + i_1 % 2u, i_1 + 2u - i_1 % 2u);
        gl_MeshPrimitivesEXT[i_1].gl_PrimitiveID = int(i_1 + 100u * gl_WorkGroupID.x);
        gl_MeshPrimitivesEXT[i_1].gl_Layer = int(i_1 % 4u);
        gl_MeshPrimitivesEXT[i_1].gl_CullPrimitiveEXT = ushort(bool(payload.hidden[i_1 % 3u]));
        owner[i_1] = uint2(first, gl_NumWorkGroups.x);
    }
}

[[mesh]] void main0(
    uint3 gl_WorkGroupID [[threadgroup_position_in_grid]],
    uint gl_LocalInvocationIndex [[thread_index_in_threadgroup]],
    uint3 gl_NumWorkGroups [[threadgroups_per_grid]],
    const object_data Payload& payload [[payload]],
    uint3 spv_gl_WorkGroupSize [[threads_per_threadgroup]],
    metal::mesh<main0_vertex, main0_primitive, 40, 38, metal::topology::triangle> spv_mesh)
{
    threadgroup uint3 gl_PrimitiveTriangleIndicesEXT[38];
    threadgroup gl_MeshPerPrimitiveEXT gl_MeshPrimitivesEXT[38];
    threadgroup uint2 owner[38];
    threadgroup gl_MeshPerVertexEXT gl_MeshVerticesEXT[40];
    threadgroup Surface surface[40];
    threadgroup uint2 spv_counts;
    if (gl_LocalInvocationIndex == 0) spv_counts = uint2(0u);
    ::main0_body(payload, gl_LocalInvocationIndex, spv_counts, gl_LocalInvocationIndex, gl_PrimitiveTriangleIndicesEXT, gl_WorkGroupID, gl_MeshPrimitivesEXT, gl_NumWorkGroups, owner, gl_MeshVerticesEXT, surface);
    metal::threadgroup_barrier(metal::mem_flags::mem_threadgroup);
    if (gl_LocalInvocationIndex == 0) spv_mesh.set_primitive_count(spv_counts.y);
    for (uint _i = gl_LocalInvocationIndex; _i < spv_counts.x; _i += spv_gl_WorkGroupSize.x * spv_gl_WorkGroupSize.y * spv_gl_WorkGroupSize.z) {
        main0_vertex out = {};
        out.surface_uv = surface[_i].uv;
        out.surface_shade_0 = surface[_i].shade[0];
        out.surface_shade_1 = surface[_i].shade[1];
        out.gl_Position = gl_MeshVerticesEXT[_i].gl_Position;
        out.gl_ClipDistance_0 = gl_MeshVerticesEXT[_i].gl_ClipDistance[0];
        out.gl_ClipDistance[0] = out.gl_ClipDistance_0;
        out.gl_ClipDistance_1 = gl_MeshVerticesEXT[_i].gl_ClipDistance[1];
        out.gl_ClipDistance[1] = out.gl_ClipDistance_1;
        spv_mesh.set_vertex(_i, out);
    }
    for (uint _i = gl_LocalInvocationIndex; _i < spv_counts.y; _i += spv_gl_WorkGroupSize.x * spv_gl_WorkGroupSize.y * spv_gl_WorkGroupSize.z) {
        spv_mesh.set_index(_i * 3 + 0, uchar(gl_PrimitiveTriangleIndicesEXT[_i].x));
        spv_mesh.set_index(_i * 3 + 1, uchar(gl_PrimitiveTriangleIndicesEXT[_i].y));
        spv_mesh.set_index(_i * 3 + 2, uchar(gl_PrimitiveTriangleIndicesEXT[_i].z));
        main0_primitive out = {};
        out.owner = owner[_i];
        out.gl_PrimitiveID = uint(gl_MeshPrimitivesEXT[_i].gl_PrimitiveID);
        out.gl_Layer = uint(gl_MeshPrimitivesEXT[_i].gl_Layer);
        out.gl_CullPrimitiveEXT = bool(gl_MeshPrimitivesEXT[_i].gl_CullPrimitiveEXT);
        spv_mesh.set_primitive(_i, out);
    }
}
