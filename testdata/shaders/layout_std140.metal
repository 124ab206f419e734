// Translated from SPIR-V by spv2metal.
// Needs MSL 1.2 on macOS
//
// main0 (comp): 1 x 1 x 1 threads per threadgroup
//   buffer 0: src, set 0, binding 0
//   buffer 1: dst, set 0, binding 1

#include <metal_stdlib>

// An array element with its padding.
template <typename T, size_t Stride>
struct spv_padded {
    T value;
    char padding[Stride - sizeof(T)];
};

struct Trio {
    float a;
    float b;
    float c;
};
static_assert(sizeof(Trio) == 12, "buffer layout");

struct Tail {
    packed_float3 v;
    float w;
};
static_assert(sizeof(Tail) == 16, "buffer layout");

struct Item {
    packed_float3 p;
    float q;
    float r;
};
static_assert(sizeof(Item) == 20, "buffer layout");

struct In {
    uint k;
    char _pad4[12];
    Trio trio;
    char _pad28[4];
    Tail tail;
    spv_padded<float, 16> f[3];
    spv_padded<float2, 16> g[3];
    spv_padded<float2, 16> m[2];
    spv_padded<Item, 32> items[3];
    float last;
};
static_assert(sizeof(In) == 280, "buffer layout");

struct Out {
    packed_float3 v;
    float w;
    float3 rows[2];
    float r[10];
};
static_assert(sizeof(Out) == 96, "buffer layout");

typedef spv_padded<float2, 16> spv_array13[2];

static inline metal::float2x2 spv_load_13(const device spv_array13& _memory) {
    return metal::float2x2(_memory[0].value, _memory[1].value);
}

struct Item_1 {
    float3 p;
    float q;
    float r;
};

struct Item_2 {
    float3 p;
    float q;
    float r;
};

static inline Item_1 spv_convert0(Item_2 _value) {
    return Item_1{_value.p, _value.q, _value.r};
}

static inline Item_2 spv_load_Item(const device Item& _memory) {
    return Item_2{float3(_memory.p), _memory.q, _memory.r};
}

kernel void main0(
    const device In& src [[buffer(0)]],
    device Out& dst [[buffer(1)]])
{
    uint k = src.k;
    dst.w = src.tail.w;
    dst.v = float3(src.tail.v).zxy;
    (*(device packed_float3*)&dst.rows[k - 1u]) = float3(src.items[k].value.p) + float3(src.tail.v);
    dst.r[0] = src.trio.c;
    dst.r[1] = src.f[k].value;
    dst.r[2] = src.g[k].value.y;
    dst.r[3] = src.g[1].value[k - 2u];
    float2 t = spv_load_13(src.m) * float2(1.0f, 100.0f);
    dst.r[4] = t.x;
    dst.r[5] = t.y;
    dst.r[6] = src.items[k].value.r;
    Item_1 it = spv_convert0(spv_load_Item(src.items[k - 1u].value));
    dst.r[7] = it.q;
    dst.r[8] = src.items[1].value.p[k];
    dst.r[9] = src.last;
}
