// Translated from SPIR-V by spv2metal.
// Needs MSL 1.2 on macOS
//
// main0 (comp): 16 x 1 x 1 threads per threadgroup
//   buffer 0: src, set 0, binding 0
//   buffer 1: dst, set 0, binding 1

#include <metal_stdlib>

struct In {
    uint v[16];
};
static_assert(sizeof(In) == 64, "buffer layout");

struct Out {
    uint4 direct[4];
    uint4 viaShared[4];
    uint4 pairs[4];
    uint4 sums;
};
static_assert(sizeof(Out) == 208, "buffer layout");

kernel void main0(
    uint gl_LocalInvocationIndex [[thread_index_in_threadgroup]],
    const device In& src [[buffer(0)]],
    device Out& dst [[buffer(1)]])
{
    threadgroup uint4 wg[4];
    uint i = gl_LocalInvocationIndex;
    uint x = src.v[i];
    ((device uint*)&dst.direct[i / 4u])[i % 4u] = x;
    ((threadgroup uint*)&wg[i % 4u])[i / 4u] = x + 100u;
    if (i < 4u) {
        uint _56 = i;
        uint2 _62 = uint2(x, x + 1u);
        ((device uint*)&dst.pairs[_56])[0] = _62.x;
        ((device uint*)&dst.pairs[_56])[2] = _62.y;
    } else if (i < 8u) {
        uint _76 = i - 4u;
        uint2 _80 = uint2(x, x + 1u);
        ((device uint*)&dst.pairs[_76])[3] = _80.x;
        ((device uint*)&dst.pairs[_76])[1] = _80.y;
    }
    metal::atomic_fetch_add_explicit((device metal::atomic_uint*)&((device uint*)&dst.sums)[i % 4u], x, metal::memory_order_relaxed);
    metal::threadgroup_barrier(metal::mem_flags::mem_threadgroup);
    if (i < 4u) {
        dst.viaShared[i] = wg[i];
    }
}
