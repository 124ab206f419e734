// Translated from SPIR-V by spv2metal.
// Needs MSL 2.3 on macOS
//
// main0 (comp): 1 x 1 x 1 threads per threadgroup
//   buffer 0: src, set 0, binding 0
//   buffer 1: dst, set 0, binding 1

#include <metal_stdlib>

struct In {
    int big;
    int low;
    int three;
    int minus;
    long wide;
};
static_assert(sizeof(In) == 24, "buffer layout");

struct Out {
    int r[12];
};
static_assert(sizeof(Out) == 48, "buffer layout");

kernel void main0(
    const device In& src [[buffer(0)]],
    device Out& dst [[buffer(1)]])
{
    int big = src.big;
    int low = src.low;
    dst.r[0] = int(uint(big) + 1u) > big ? 1 : 2;
    dst.r[1] = int(uint(big) * 2u) / 2;
    bool _40 = low < 0;
    bool _46 = _40;
    if (_40) {
        _46 = int(-uint(low)) < 0;
    }
    dst.r[2] = _46 ? 1 : 2;
    dst.r[3] = metal::abs(low) < 0 ? 1 : 2;
    dst.r[4] = int(uint(src.three) << 30) >> 30;
    dst.r[5] = int(long(int(uint(big) + uint(src.three))) >> 32);
    int steps = 0;
    int i = int(uint(big) - 2u);
    for (; i > 0 && steps < 10; i = int(uint(i) + 1u)) {
        steps = int(uint(steps) + 1u);
    }
    dst.r[6] = steps;
    dst.r[7] = int(as_type<float>((src.minus & (-2147483647 - 1)) | 1077936128));
    dst.r[8] = long(ulong(src.wide) + 1ul) > src.wide ? 1 : 2;
    dst.r[9] = long(ulong(src.wide) + 1ul) == (-9223372036854775807l - 1) ? 1 : 2;
    dst.r[10] = src.minus / 2;
    dst.r[11] = int(uint(low) - 1u) < low ? 1 : 2;
}
