// Translated from SPIR-V by spv2metal.
// Needs MSL 2.0 on macOS
//
// main0 (comp): 1 x 1 x 1 threads per threadgroup
//   buffer 0: set 0, binding 0
//   buffer 1: set 0, binding 1

#include <metal_stdlib>

struct _Memory3 {
    uint _m0[1];
};

kernel void main0(
    device _Memory3& _2 [[buffer(0)]],
    device _Memory3& _3 [[buffer(1)]])
{
    uint _26 = _2._m0[0];
    uint _28 = _2._m0[1];
    uint _30 = _2._m0[2];
    uint _32 = _2._m0[3];
    uint _38;
    uint _next38;
    uint _40;
    uint _next40;
    uint _43;
    uint _next43;
    metal::array<uint, 2> _45;
    metal::array<uint, 2> _next45;
    uint _36 = 0u;
    _38 = 99u;
    uint _39 = _28;
    _40 = _30;
    uint _41 = _28;
    uint _42 = _30;
    _43 = _32;
    metal::array<uint, 2> _44 = metal::array<uint, 2>{_28, _30};
    _45 = metal::array<uint, 2>{_32, _26};
    uint _46;
    for (;;) {
        _46 = _39 + _41;
        uint _37 = _36 + 1u;
        if (!(_37 < _26)) {
            break;
        }
        _next38 = _36;
        _next40 = _39;
        _next43 = _41;
        _next45 = _44;
        _36 = _37;
        _39 = _40;
        _41 = _42;
        _42 = _43;
        _44 = _45;
        _38 = _next38;
        _40 = _next40;
        _43 = _next43;
        _45 = _next45;
    }
    _3._m0[0] = _39;
    _3._m0[1] = _40;
    _3._m0[2] = _41;
    _3._m0[3] = _42;
    _3._m0[4] = _43;
    _3._m0[5] = _36;
    _3._m0[6] = _38;
    _3._m0[7] = _46;
    _3._m0[8] = _44[0];
    _3._m0[9] = _45[1];
}
