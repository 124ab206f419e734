// Translated from SPIR-V by spv2metal.
// Needs MSL 1.2 on macOS
//
// main0 (comp): 1 x 1 x 1 threads per threadgroup
//   buffer 0: set 0, binding 0
//   buffer 1: set 0, binding 1

#include <metal_stdlib>

struct _Memory3 {
    uint _m0[1];
};

static inline __attribute__((always_inline))
device uint* _31(device uint* _32) {
    return &(*(device uint*)((device char*)&(*_32) + 8));
}

kernel void main0(
    device _Memory3& _3 [[buffer(0)]],
    device _Memory3& _4 [[buffer(1)]])
{
    float2 _36 = {};
    int2 _37 = {};
    uint _39 = _3._m0[0];
    uint _41 = _3._m0[1];
    device uint* _44 = &_3._m0[2];
    uint _46 = 0u;
    uint _48 = 0u;
    uint _50;
    uint _49;
    for (;;) {
        _50 = (*_44);
        _49 = _48 + _50;
        uint _47 = _46 + 1u;
        if (!(_47 < _39)) {
            break;
        }
        _44 = _31(_44);
        _46 = _47;
        _48 = _49;
    }
    _4._m0[0] = _49;
    _4._m0[1] = 7u;
    _4._m0[2] = 8u;
    uint _58 = _4._m0[2];
    (*(_39 == 3u ? &_4._m0[2] : &_4._m0[1])) = _50;
    _4._m0[3] = _58;
    float _60 = as_type<float>(_41);
    float _part62;
    float _62 = metal::modf(_60, _part62);
    _36.y = float(_part62);
    _4._m0[4] = as_type<uint>(_62);
    _4._m0[5] = as_type<uint>(_36.y);
    int _part69;
    float _69 = metal::frexp(_60, _part69);
    _37.y = int(_part69);
    _4._m0[6] = as_type<uint>(_69);
    _4._m0[7] = uint(_37.y);
}
