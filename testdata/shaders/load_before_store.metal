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

static inline __attribute__((always_inline))
void _33(thread uint& _2) {
    _2 = 99u;
}

kernel void main0(
    device _Memory3& _4 [[buffer(0)]],
    device _Memory3& _3 [[buffer(1)]])
{
    device _Memory3& _5 = *(device _Memory3*)&_3;
    uint _2 = {};
    uint _39 = _4._m0[0];
    uint _41 = _4._m0[1];
    _5._m0[0] = _39;
    _5._m0[1] = _41;
    uint _44 = _5._m0[0];
    _5._m0[0] = _5._m0[1];
    _5._m0[1] = _44;
    _2 = _39;
    uint _46 = _2;
    _33(_2);
    _5._m0[2] = _46;
    _5._m0[3] = _41;
    uint _50 = _5._m0[3];
    metal::atomic_fetch_add_explicit((device metal::atomic_uint*)&_5._m0[3], 100u, metal::memory_order_relaxed);
    _5._m0[4] = _50;
    _5._m0[5] = _39;
    uint _54 = _5._m0[5];
    _3._m0[5] = 77u;
    _5._m0[6] = _54;
    metal::array<uint, 2> _36 = metal::array<uint, 2>{_39, _41};
    metal::array<uint, 2> _58 = _36;
    uint _37 = 0u;
    uint _59 = _37;
    _37 = 1u;
    _36[_59] = 55u;
    _5._m0[7] = _58[0];
    metal::array<uint, 2> _63 = _36;
    metal::array<uint, 2> _64 = _63;
    _64[1] = 66u;
    _5._m0[8] = _63[1];
    _5._m0[9] = _64[0];
    _5._m0[10] = _64[1];
}
