// Translated from SPIR-V by spv2metal.
// Needs MSL 1.2 on macOS
//
// main0 (comp): 8 x 1 x 1 threads per threadgroup
//   buffer 0: src, set 0, binding 0
//   buffer 1: dst, set 0, binding 1

#include <metal_stdlib>

template <typename T>
metal::matrix<T, 2, 2> spv_inverse(metal::matrix<T, 2, 2> m) {
    typedef metal::vec<T, 2> V;
    return metal::matrix<T, 2, 2>(V(m[1].y, -m[0].y), V(-m[1].x, m[0].x)) * (T(1) / metal::determinant(m));
}

// Each row of the inverse is at right angles to two of the columns.
template <typename T>
metal::matrix<T, 3, 3> spv_inverse(metal::matrix<T, 3, 3> m) {
    metal::matrix<T, 3, 3> rows(metal::cross(m[1], m[2]), metal::cross(m[2], m[0]), metal::cross(m[0], m[1]));
    return metal::transpose(rows) * (T(1) / metal::dot(rows[0], m[0]));
}

// Expands by the 2x2 minors of the first two columns and of the last two.
template <typename T>
metal::matrix<T, 4, 4> spv_inverse(metal::matrix<T, 4, 4> m) {
    typedef metal::vec<T, 3> V3;
    typedef metal::vec<T, 4> V4;
    V3 a = m[0].xyz, b = m[1].xyz, c = m[2].xyz, d = m[3].xyz;
    V3 ab = metal::cross(a, b), ab_w = a * m[1].w - b * m[0].w;
    V3 cd = metal::cross(c, d), cd_w = c * m[3].w - d * m[2].w;
    metal::matrix<T, 4, 4> rows(
        V4(metal::cross(b, cd_w) + cd * m[1].w, -metal::dot(b, cd)),
        V4(metal::cross(cd_w, a) - cd * m[0].w, metal::dot(a, cd)),
        V4(metal::cross(d, ab_w) + ab * m[3].w, -metal::dot(d, ab)),
        V4(metal::cross(ab_w, c) - ab * m[2].w, metal::dot(c, ab)));
    return metal::transpose(rows) * (T(1) / (metal::dot(ab, cd_w) + metal::dot(cd, ab_w)));
}

// metal::mix is undefined outside [0, 1].
template <typename T>
T spv_mix(T x, T y, T a) {
    return x * (T(1) - a) + y * a;
}

// The MSL specification has metal::reflect normalize the normal.
template <typename T>
T spv_reflect(T incident, T normal) {
    return incident - T(2) * metal::dot(normal, incident) * normal;
}

template <typename T>
T spv_reflect_scalar(T incident, T normal) {
    return incident - T(2) * (normal * incident) * normal;
}

// The result takes the sign of y, unlike fmod's.
template <typename T>
T spv_mod(T x, T y) {
    return x - y * metal::floor(x / y);
}

template <typename Matrix, int Columns, typename Column, typename Row>
Matrix spv_outer_product(Column column, Row row) {
    Matrix result;
    for (int i = 0; i < Columns; i++) {
        result[i] = column * row[i];
    }
    return result;
}

// Metal's own 2x16 unpacking is wrong on some GPUs.
inline float2 spv_unpack_snorm2x16(uint bits) {
    return metal::max(float2(as_type<short2>(bits)) / 32767.0f, float2(-1.0f));
}

// Metal's own 2x16 unpacking is wrong on some GPUs.
inline float2 spv_unpack_unorm2x16(uint bits) {
    return float2(as_type<ushort2>(bits)) / 65535.0f;
}

template <typename Result, typename Exponent, typename Signed, typename T>
Result spv_frexp(T x) {
    Signed exponent;
    T significand = metal::frexp(x, exponent);
    return Result{significand, Exponent(exponent)};
}

template <typename T>
T spv_find_msb(T x) {
    return T(metal::clz(T(0)) - T(1) - metal::clz(x));
}

template <typename T>
T spv_find_signed_msb(T x) {
    return spv_find_msb(metal::select(x, T(~x), x < T(0)));
}

template <typename T>
T spv_find_lsb(T x) {
    return metal::select(metal::ctz(x), T(-1), x == T(0));
}

// Apple's back end can crash when it optimizes mulhi.
template <typename T>
[[clang::optnone]] T spv_mul_high(T a, T b) {
    return metal::mulhi(a, b);
}

// Sum is unsigned, so that it wraps.
template <typename Sum, typename A, typename B, int N>
Sum spv_integer_dot(metal::vec<A, N> a, metal::vec<B, N> b) {
    Sum sum = 0;
    for (int i = 0; i < N; i++) {
        sum += Sum(a[i]) * Sum(b[i]);
    }
    return sum;
}

struct In {
    float4 x[8];
    int4 n[8];
};
static_assert(sizeof(In) == 256, "buffer layout");

struct Out {
    float4 f[8][8];
    int4 i[8][7];
};
static_assert(sizeof(Out) == 1920, "buffer layout");

struct ResType {
    float4 _m0;
    int4 _m1;
};

struct ResType_1 {
    int4 _m0;
    int4 _m1;
};

kernel void main0(
    uint gl_LocalInvocationIndex [[thread_index_in_threadgroup]],
    const device In& src [[buffer(0)]],
    device Out& dst [[buffer(1)]])
{
    uint k = gl_LocalInvocationIndex;
    float4 x = src.x[k];
    float4 y = src.x[7u - k];
    int4 n = int4(uint4(src.n[k]) * uint4(int4(19088743)) - uint4(int4(3)));
    metal::float4x4 _81 = metal::float4x4(x, y, x.wzyx, y.ywxz) * 0.0625f;
    metal::float4x4 m = metal::float4x4(_81[0] + float4(4.0f, 0.0f, 0.0f, 0.0f), _81[1] + float4(0.0f, 4.0f, 0.0f, 0.0f), _81[2] + float4(0.0f, 0.0f, 4.0f, 0.0f), _81[3] + float4(0.0f, 0.0f, 0.0f, 4.0f));
    metal::float4x4 indexable = spv_inverse(m);
    dst.f[k][0] = indexable[k % 4u];
    metal::float4x4 _119 = m;
    metal::float3x3 indexable_1 = spv_inverse(metal::float3x3(_119[0].xyz, _119[1].xyz, _119[2].xyz));
    metal::float4x4 _138 = m;
    metal::float2x2 indexable_2 = spv_inverse(metal::float2x2(_138[0].xy, _138[1].xy));
    dst.f[k][1] = float4(indexable_1[k % 3u], indexable_2[k % 2u].x);
    dst.f[k][2] = spv_mix(x, y, float4(2.5f));
    dst.f[k][3] = float4(spv_reflect(x.xyz, y.xyz), spv_reflect_scalar(x.w, y.w));
    dst.f[k][4] = spv_mod(x - float4(7.3f), float4(2.5f));
    dst.f[k][5] = spv_outer_product<metal::float2x4, 2>(x, y.xy)[1];
    dst.f[k][6] = float4(spv_unpack_snorm2x16(uint(n.x)), spv_unpack_unorm2x16(uint(n.y)));
    ResType _226 = spv_frexp<ResType, int4, int4>(x);
    int4 exponents = _226._m1;
    dst.f[k][7] = _226._m0;
    dst.i[k][0] = exponents;
    dst.i[k][1] = int4(uint4(int4(spv_find_signed_msb(n))) * uint4(int4(64)) + uint4(int4(spv_find_lsb(n))));
    dst.i[k][2] = int4(uint4(int4(spv_find_msb(n))) + uint4(metal::clamp(n, int4(-1), int4(1))));
    int4 _252 = n;
    int4 _254 = n.yzwx;
    ResType_1 _260 = ResType_1{int4(uint4(_252) * uint4(_254)), spv_mul_high(_252, _254)};
    dst.i[k][4] = _260._m0;
    dst.i[k][3] = _260._m1;
    dst.i[k][5] = metal::extract_bits(n, 3u, 9u) ^ metal::reverse_bits(n);
    dst.i[k][6] = int4(int(spv_integer_dot<uint>(as_type<char4>(n.x), as_type<char4>(n.y))), int(spv_integer_dot<uint>(as_type<char4>(n.z), as_type<uchar4>(uint(n.w)))), int(metal::addsat(int(spv_integer_dot<uint>(as_type<char4>(n.x), as_type<char4>(n.x))), 2147483392)), 0);
}
