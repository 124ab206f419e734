// Translated from SPIR-V by spv2metal.
// Needs MSL 2.3 on macOS
//
// main0 (comp): 4 x 1 x 1 threads per threadgroup
//   buffer 0: dst, set 0, binding 0
//   buffer 1: list, push constants

#include <metal_stdlib>

struct Out {
    float4 sums[4];
};
static_assert(sizeof(Out) == 64, "buffer layout");

struct List {
    ulong head;
};
static_assert(sizeof(List) == 8, "buffer layout");

struct Node {
    packed_float4 value;
    ulong next;
    uint visits;
};
static_assert(sizeof(Node) == 32, "buffer layout");

kernel void main0(
    uint gl_LocalInvocationIndex [[thread_index_in_threadgroup]],
    device Out& dst [[buffer(0)]],
    constant List& list [[buffer(1)]])
{
    ulong first = ulong(ulong(list.head));
    metal::atomic_fetch_add_explicit((device metal::atomic_uint*)&(*(device Node*)first).visits, 1u, metal::memory_order_relaxed);
    dst.sums[gl_LocalInvocationIndex] = float4((*(device Node*)first).value) + float4((*(device Node*)(*(device Node*)first).next).value) * float(gl_LocalInvocationIndex);
}
