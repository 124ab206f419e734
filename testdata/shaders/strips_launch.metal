// Translated from SPIR-V by spv2metal.
// Needs MSL 3.0 on macOS
//
// main0 (task): 40 x 1 x 1 threads per threadgroup
//   buffer 0: Heights, set 0, binding 0

#include <metal_stdlib>

// Only the first thread's size matters, and the others' may differ.
inline void spv_emit_mesh_tasks(thread metal::mesh_grid_properties& grid, uint3 size, uint thread_index) {
    if (thread_index == 0) grid.set_threadgroups_per_grid(size);
}

struct Heights {
    float heights[1];
};

struct Payload {
    uint count;
    float3 shift;
    ushort hidden[3];
    float heights[40];
};

static inline __attribute__((always_inline))
void launch(thread uint3& gl_WorkGroupID, thread uint& gl_LocalInvocationIndex, thread bool& spv_terminated, thread metal::mesh_grid_properties& spv_grid, uint spv_gl_LocalInvocationIndex) {
    spv_emit_mesh_tasks(spv_grid, uint3(2u + gl_WorkGroupID.x + gl_LocalInvocationIndex, 1u, 1u), spv_gl_LocalInvocationIndex);
    spv_terminated = true;
    return;
}

[[object]] void main0(
    uint3 gl_WorkGroupID [[threadgroup_position_in_grid]],
    uint gl_LocalInvocationIndex [[thread_index_in_threadgroup]],
    uint3 gl_GlobalInvocationID [[thread_position_in_grid]],
    const device Heights& Heights_block [[buffer(0)]],
    object_data Payload& payload [[payload]],
    metal::mesh_grid_properties spv_grid)
{
    bool spv_terminated = false;
    uint i = gl_LocalInvocationIndex;
    payload.heights[i] = Heights_block.heights[gl_GlobalInvocationID.x];
    metal::threadgroup_barrier(metal::mem_flags::mem_threadgroup | metal::mem_flags::mem_object_data);
    if (i < 3u) {
        payload.hidden[i] = ushort(payload.heights[39u - i] > 0.0f);
    }
    if (i == 39u) {
        payload.count = 33u + gl_WorkGroupID.x;
        payload.shift = float3(payload.heights[0], payload.heights[1], 2.0f);
    }
    ::launch(gl_WorkGroupID, gl_LocalInvocationIndex, spv_terminated, spv_grid, gl_LocalInvocationIndex);
    if (spv_terminated) {
        return;
    }
}
