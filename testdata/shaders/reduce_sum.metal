// Translated from SPIR-V by spv2metal.
// Needs MSL 2.1 on macOS
//
// main0 (comp): 256 x 1 x 1 threads per threadgroup
//   buffer 0: Input, set 0, binding 0
//   buffer 1: Output, set 0, binding 1
//   buffer 2: Parameters, push constants

#include <metal_stdlib>

struct Input {
    float values[1];
};

struct Output {
    float sums[1];
};

struct Parameters {
    uint count;
};
static_assert(sizeof(Parameters) == 4, "buffer layout");

kernel void main0(
    uint3 gl_NumWorkGroups [[threadgroups_per_grid]],
    uint3 gl_GlobalInvocationID [[thread_position_in_grid]],
    uint gl_SubgroupID [[simdgroup_index_in_threadgroup]],
    uint gl_LocalInvocationIndex [[thread_index_in_threadgroup]],
    uint gl_NumSubgroups [[simdgroups_per_threadgroup]],
    uint3 gl_WorkGroupID [[threadgroup_position_in_grid]],
    const device Input& Input_block [[buffer(0)]],
    device Output& Output_block [[buffer(1)]],
    constant Parameters& Parameters_block [[buffer(2)]])
{
    threadgroup float partial[256];
    float sum = 0.0f;
    uint step = gl_NumWorkGroups.x * 256u;
    uint i = gl_GlobalInvocationID.x;
    for (; i < Parameters_block.count; i = i + step) {
        sum = sum + Input_block.values[i];
    }
    sum = metal::simd_sum(sum);
    bool _58 = metal::simd_is_first();
    if (_58) {
        partial[gl_SubgroupID] = sum;
    }
    metal::threadgroup_barrier(metal::mem_flags::mem_threadgroup);
    if (gl_LocalInvocationIndex == 0u) {
        float total = 0.0f;
        uint i_1 = 0u;
        for (; i_1 < gl_NumSubgroups; i_1 = i_1 + 1u) {
            total = total + partial[i_1];
        }
        Output_block.sums[gl_WorkGroupID.x] = total;
    }
}
