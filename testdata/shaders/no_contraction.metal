// Translated from SPIR-V by spv2metal.
// Needs MSL 1.2 on macOS
// Needs safe math: before macOS 15 and iOS 18, turn fast math off
//
// main0 (comp): 1 x 1 x 1 threads per threadgroup
//   buffer 0: src, set 0, binding 0
//   buffer 1: dst, set 0, binding 1

#include <metal_stdlib>
#pragma METAL fp math_mode(safe)
#pragma METAL fp contract(off)
#pragma STDC FP_CONTRACT OFF

struct In {
    float a;
    float b;
    float c;
    float big;
    float one;
};
static_assert(sizeof(In) == 20, "buffer layout");

struct Out {
    float r[7];
};
static_assert(sizeof(Out) == 28, "buffer layout");

kernel void main0(
    const device In& src [[buffer(0)]],
    device Out& dst [[buffer(1)]])
{
    float a = src.a;
    float b = src.b;
    float c = src.c;
    float big = src.big;
    float one = src.one;
    float unfused = a * b + c;
    float absorbed = big + one - big + 8.0f;
    float ordered = big + one + one;
    float2 scaled = float2(a, one) * b + float2(c);
    dst.r[0] = unfused;
    dst.r[1] = absorbed;
    dst.r[2] = ordered;
    dst.r[3] = scaled.x;
    dst.r[4] = scaled.y;
    dst.r[5] = one * 1.0000001f;
    dst.r[6] = one * 1.1754945e-38f;
}
