// Translated from SPIR-V by spv2metal.
// Needs MSL 1.2 on macOS
//
// main0 (comp): 1 x 1 x 1 threads per threadgroup
//   buffer 0: set 0, binding 0
//   buffer 1: set 0, binding 1

#include <metal_stdlib>

// An array element with its padding.
template <typename T, size_t Stride>
struct spv_padded {
    T value;
    char padding[Stride - sizeof(T)];
};

struct _Memory10 {
    uint _m1;
    char _pad4[4];
    uint _m0;
};
static_assert(sizeof(_Memory10) == 12, "buffer layout");

struct _Memory11 {
    uint _m4;
    spv_padded<uint, 12> _m1[3];
    char _pad40[8];
    spv_padded<uint2, 24> _m3[2];
    spv_padded<float2, 32> _m2[2];
    _Memory10 _m0;
};
static_assert(sizeof(_Memory11) == 176, "buffer layout");

struct _Memory13 {
    uint _m0[1];
};

struct _7 {
    uint _m0;
    uint _m1;
};

static inline _7 spv_load_0_Memory10(device _Memory10& _memory) {
    return _7{_memory._m0, _memory._m1};
}

kernel void main0(
    device _Memory11& _2 [[buffer(0)]],
    device _Memory13& _3 [[buffer(1)]])
{
    uint _31 = _2._m4;
    _3._m0[0] = _2._m1[_31].value;
    _3._m0[1] = _2._m3[_31].value.y;
    _3._m0[2] = as_type<uint>(_2._m2[1].value.y);
    _7 _44 = spv_load_0_Memory10(_2._m0);
    _3._m0[3] = _44._m0;
    _3._m0[4] = _44._m1;
    _3._m0[5] = _2._m1[2].value;
}
