// Translated from SPIR-V by spv2metal.
// Needs MSL 1.2 on macOS
// Needs safe math: before macOS 15 and iOS 18, turn fast math off
//
// main0 (comp): 1 x 1 x 1 threads per threadgroup
//   buffer 0: set 0, binding 0
//   buffer 1: set 0, binding 1

#include <metal_stdlib>
#pragma METAL fp math_mode(safe)
#pragma METAL fp contract(off)
#pragma STDC FP_CONTRACT OFF

// Tests the bits, because fast math may assume that no value is infinite.
inline bool spv_is_inf(float x) {
    return (as_type<uint>(x) & 0x7fffffffu) == 0x7f800000u;
}

template <int N>
metal::vec<bool, N> spv_is_inf(metal::vec<float, N> x) {
    return (as_type<metal::vec<uint, N>>(x) & 0x7fffffffu) == 0x7f800000u;
}

// Tests the bits, because fast math may assume that no value is a NaN.
inline bool spv_is_nan(float x) {
    return (as_type<uint>(x) & 0x7fffffffu) > 0x7f800000u;
}

template <int N>
metal::vec<bool, N> spv_is_nan(metal::vec<float, N> x) {
    return (as_type<metal::vec<uint, N>>(x) & 0x7fffffffu) > 0x7f800000u;
}

struct _Memory3 {
    uint _m0[1];
};

kernel void main0(
    device _Memory3& _3 [[buffer(0)]],
    device _Memory3& _4 [[buffer(1)]])
{
    float _42 = as_type<float>(_3._m0[4]);
    float _43 = as_type<float>(_3._m0[0]);
    float _44 = as_type<float>(_3._m0[1]);
    float _45 = as_type<float>(_3._m0[2]);
    float _46 = as_type<float>(_3._m0[3]);
    _4._m0[0] = (_43 < _46 || _43 > _46) ? 1u : 2u;
    _4._m0[1] = _43 != _43 ? 1u : 2u;
    _4._m0[2] = !(_43 < _46 || _43 > _46) ? 1u : 2u;
    _4._m0[3] = !(_43 >= _46) ? 1u : 2u;
    _4._m0[4] = _43 >= _46 ? 1u : 2u;
    _4._m0[5] = spv_is_inf(_44) ? 1u : 2u;
    _4._m0[6] = spv_is_nan(_43 * _42) ? 1u : 2u;
    _4._m0[7] = spv_is_nan(_44 - _44) ? 1u : 2u;
    _4._m0[8] = as_type<uint>(metal::precise::fmin(_46, _43));
    _4._m0[9] = as_type<uint>(metal::precise::fmin(metal::precise::fmax(_43, 1.0f), 3.0f));
    float _78 = _45 + _42;
    _4._m0[10] = as_type<uint>(_78);
    _4._m0[11] = as_type<uint>(_45 * _46);
    _4._m0[12] = as_type<uint>(-_78);
}
