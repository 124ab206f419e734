// Translated from SPIR-V by spv2metal.
// Needs MSL 1.2 on macOS
//
// main0 (comp): 8 x 1 x 1 threads per threadgroup
//   buffer 0: src, set 0, binding 0
//   buffer 1: dst, set 0, binding 1

#include <metal_stdlib>

// Metal's exchange is weak: it may fail although the value matched.
template <typename Pointer, typename T>
T spv_compare_exchange(Pointer object, T value, T comparator) {
    T seen = comparator;
    while (!metal::atomic_compare_exchange_weak_explicit(object, &seen, value, metal::memory_order_relaxed,
                                                         metal::memory_order_relaxed) && seen == comparator) {
    }
    return seen;
}

struct In {
    int v[8];
};
static_assert(sizeof(In) == 32, "buffer layout");

struct Out {
    int lo;
    int hi;
    uint top;
    uint winners;
    uint tickets;
    uint cell;
    uint seen[5];
    int wgLo;
};
static_assert(sizeof(Out) == 48, "buffer layout");

kernel void main0(
    uint gl_LocalInvocationIndex [[thread_index_in_threadgroup]],
    const device In& src [[buffer(0)]],
    device Out& dst [[buffer(1)]])
{
    threadgroup uint owner;
    threadgroup int wgLo;
    uint i = gl_LocalInvocationIndex;
    int x = src.v[i];
    if (i == 0u) {
        owner = 0u;
        wgLo = 100;
    }
    metal::threadgroup_barrier(metal::mem_flags::mem_threadgroup);
    metal::atomic_fetch_min_explicit((device metal::atomic_int*)&dst.lo, x, metal::memory_order_relaxed);
    metal::atomic_fetch_max_explicit((device metal::atomic_int*)&dst.hi, x, metal::memory_order_relaxed);
    metal::atomic_fetch_max_explicit((device metal::atomic_uint*)&dst.top, uint(x), metal::memory_order_relaxed);
    metal::atomic_fetch_min_explicit((threadgroup metal::atomic_int*)&wgLo, x, metal::memory_order_relaxed);
    uint _61 = spv_compare_exchange((threadgroup metal::atomic_uint*)&owner, i + 1u, 0u);
    if (_61 == 0u) {
        metal::atomic_fetch_add_explicit((device metal::atomic_uint*)&dst.winners, 1u, metal::memory_order_relaxed);
    }
    uint _72 = metal::atomic_fetch_add_explicit((device metal::atomic_uint*)&dst.seen[4], 1u, metal::memory_order_relaxed);
    metal::atomic_fetch_add_explicit((device metal::atomic_uint*)&dst.tickets, _72, metal::memory_order_relaxed);
    metal::threadgroup_barrier(metal::mem_flags::mem_threadgroup);
    if (i == 0u) {
        dst.wgLo = wgLo;
        dst.cell = 40u;
        uint _87 = spv_compare_exchange((device metal::atomic_uint*)&dst.cell, 50u, 41u);
        dst.seen[0] = _87;
        uint _91 = spv_compare_exchange((device metal::atomic_uint*)&dst.cell, 60u, 40u);
        dst.seen[1] = _91;
        uint _98 = metal::atomic_fetch_add_explicit((device metal::atomic_uint*)&dst.cell, 3u, metal::memory_order_relaxed);
        uint2 twice = uint2(_98);
        dst.seen[2] = twice.x + twice.y;
        uint _108 = metal::atomic_exchange_explicit((device metal::atomic_uint*)&dst.cell, 77u, metal::memory_order_relaxed);
        dst.seen[3] = _108;
    }
}
