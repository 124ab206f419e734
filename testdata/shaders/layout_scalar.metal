// Translated from SPIR-V by spv2metal.
// Needs MSL 1.2 on macOS
//
// main0 (comp): 1 x 1 x 1 threads per threadgroup
//   buffer 0: src, set 0, binding 0
//   buffer 1: dst, set 0, binding 1

#include <metal_stdlib>

struct Small {
    packed_uchar3 a;
    uchar b;
    packed_ushort3 c;
    ushort d;
};
static_assert(sizeof(Small) == 12, "buffer layout");

struct In {
    uint k;
    packed_float4 a;
    packed_float2 b;
    packed_float3 c[3];
    packed_float3 m[3];
    Small s[3];
};
static_assert(sizeof(In) == 136, "buffer layout");

struct Out {
    float x;
    packed_float4 a;
    packed_float2 b;
    packed_float3 c[2];
    packed_float3 m[3];
    Small s;
    uint n;
};
static_assert(sizeof(Out) == 104, "buffer layout");

struct Small_1 {
    uchar3 a;
    uchar b;
    ushort3 c;
    ushort d;
};

static inline void spv_store_Small(device Small& _memory, Small_1 _value) {
    _memory.a = _value.a;
    _memory.b = _value.b;
    _memory.c = _value.c;
    _memory.d = _value.d;
}

static inline Small_1 spv_load_Small(const device Small& _memory) {
    return Small_1{uchar3(_memory.a), _memory.b, ushort3(_memory.c), _memory.d};
}

typedef packed_float3 spv_array11[3];

static inline void spv_store_11(device spv_array11& _memory, metal::float3x3 _value) {
    _memory[0] = _value[0];
    _memory[1] = _value[1];
    _memory[2] = _value[2];
}

static inline metal::float3x3 spv_load_11(const device spv_array11& _memory) {
    return metal::float3x3(float3(_memory[0]), float3(_memory[1]), float3(_memory[2]));
}

kernel void main0(
    const device In& src [[buffer(0)]],
    device Out& dst [[buffer(1)]])
{
    uint k = src.k;
    dst.n = uint(src.s[k].a[2]) + 256u * uint(src.s[1].c[k]);
    spv_store_Small(dst.s, spv_load_Small(src.s[k]));
    spv_store_11(dst.m, metal::transpose(spv_load_11(src.m)));
    dst.c[1] = spv_load_11(src.m) * float3(1.0f, 0.0f, 2.0f);
    dst.c[0] = float3(src.c[k]);
    dst.b = float2(src.b).yx;
    dst.a = float4(src.a).wzyx;
    dst.x = src.m[k][1];
}
