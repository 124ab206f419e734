// Translated from SPIR-V by spv2metal.
// Needs MSL 1.2 on macOS
//
// main0 (comp): 1 x 1 x 1 threads per threadgroup
//   buffer 0: threadgroup, set 0, binding 0
//   buffer 1: fragment, set 0, binding 1

#include <metal_stdlib>

template <typename T>
T spv_find_msb(T x) {
    return T(metal::clz(T(0)) - T(1) - metal::clz(x));
}

struct metal_1 {
    uint kernel_1;
    uint device_1;
};
static_assert(sizeof(metal_1) == 8, "buffer layout");

struct array {
    uint constant_1;
    uint constant0;
};
static_assert(sizeof(array) == 8, "buffer layout");

struct float4_1 {
    metal_1 thread_1;
    array vertex_1;
};
static_assert(sizeof(float4_1) == 16, "buffer layout");

struct uint2_1 {
    uint NAN_1[7];
};
static_assert(sizeof(uint2_1) == 28, "buffer layout");

static inline __attribute__((always_inline))
uint select(thread uint& a, thread uint& b, thread bool& c) {
    uint _26 = {};
    if (c) {
        _26 = a + 1000u;
    } else {
        _26 = b;
    }
    return _26;
}

static inline __attribute__((always_inline))
uint popcount(thread uint& operator_1) {
    return operator_1 + 500u;
}

static inline __attribute__((always_inline))
uint main0_1(thread uint& new_1, thread uint& delete_1) {
    return new_1 * 10u + delete_1;
}

kernel void main0(
    const device float4_1& threadgroup_1 [[buffer(0)]],
    device uint2_1& fragment_1 [[buffer(1)]])
{
    uint v_M_PI_F = {};
    uint auto_1 = threadgroup_1.thread_1.kernel_1;
    uint and_1 = threadgroup_1.thread_1.device_1;
    uint as_type_1 = threadgroup_1.vertex_1.constant_1;
    uint clz = threadgroup_1.vertex_1.constant0;
    uint v_INT_MAX = auto_1 + and_1;
    uint nullptr_1 = as_type_1 + clz;
    uint spvFindUMSB = 3u;
    uint uchar_1 = 4u;
    v_M_PI_F = v_INT_MAX * nullptr_1;
    uint param = auto_1;
    uint param_1 = and_1;
    bool param_2 = clz > 0u;
    fragment_1.NAN_1[0] = ::select(param, param_1, param_2);
    uint param_3 = and_1;
    fragment_1.NAN_1[1] = ::popcount(param_3);
    fragment_1.NAN_1[2] = uint(int(metal::popcount(and_1)));
    uint param_4 = as_type_1;
    uint param_5 = clz;
    fragment_1.NAN_1[3] = ::main0_1(param_4, param_5);
    fragment_1.NAN_1[4] = as_type<uint>(float(as_type_1));
    fragment_1.NAN_1[5] = uint(int(spv_find_msb(int(clz)))) + spvFindUMSB + uchar_1;
    fragment_1.NAN_1[6] = v_M_PI_F;
}
