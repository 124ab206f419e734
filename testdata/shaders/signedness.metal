// Translated from SPIR-V by spv2metal.
// Needs MSL 2.3 on macOS
//
// main0 (comp): 1 x 1 x 1 threads per threadgroup
//   buffer 0: set 0, binding 0
//   buffer 1: set 0, binding 1

#include <metal_stdlib>

// Replaces a divisor that would be undefined behaviour: zero, or -1 under the lowest value.
template <typename T>
T spv_divisor(T a, T b) {
    return metal::select(b, T(1), b == T(0) || (b == T(-1) && a < T(0) && metal::popcount(a) == T(1)));
}

template <typename T>
T spv_sdiv(T a, T b) {
    return T(a / spv_divisor(a, b));
}

template <typename T>
T spv_find_msb(T x) {
    return T(metal::clz(T(0)) - T(1) - metal::clz(x));
}

template <typename T>
T spv_find_signed_msb(T x) {
    return spv_find_msb(metal::select(x, T(~x), x < T(0)));
}

// Apple's back end can crash when it optimizes mulhi.
template <typename T>
[[clang::optnone]] T spv_mul_high(T a, T b) {
    return metal::mulhi(a, b);
}

struct _Memory3 {
    uint _m0[1];
};

struct _36 {
    uint _m0;
    uint _m1;
};

kernel void main0(
    device _Memory3& _3 [[buffer(0)]],
    device _Memory3& _4 [[buffer(1)]])
{
    uint _39 = _3._m0[0];
    uint _41 = _3._m0[1];
    int _42 = int(_39);
    int _43 = int(_41);
    _4._m0[0] = uint(spv_sdiv(int(_39), int(_41)));
    _4._m0[1] = uint(int(_39) >> 1u);
    _4._m0[2] = uint(_42) >> 28u;
    _4._m0[3] = int(_39) < int(_41) ? 1u : 2u;
    _4._m0[4] = uint(_42) < uint(_43) ? 1u : 2u;
    float _57 = float(int(_39));
    _4._m0[5] = as_type<uint>(_57);
    _4._m0[6] = uint(char(uchar(_39)));
    _4._m0[7] = as_type<uint2>(ulong(uint(_42))).y + 1u;
    _4._m0[8] = uint(metal::max(int(_39), int(_41)));
    _4._m0[9] = uint(int(metal::min(uint(_42), uint(_43))));
    _4._m0[10] = uint(metal::abs(int(_39)));
    _4._m0[11] = uint(spv_find_signed_msb(int(_39)));
    _4._m0[12] = uint(metal::extract_bits(int(_39), 0u, 8u));
    _4._m0[13] = _36{_39 * _41, uint(spv_mul_high(int(_39), int(_41)))}._m1;
    _4._m0[14] = _41;
    metal::atomic_fetch_min_explicit((device metal::atomic_int*)&_4._m0[14], int(_39), metal::memory_order_relaxed);
    _4._m0[15] = uint(int(_57));
    _4._m0[16] = uint(metal::clamp(int(_39), int(-1), int(1)));
}
