// Translated from SPIR-V by spv2metal.
// Needs MSL 2.3 on macOS
//
// main0 (comp): 64 x 1 x 1 threads per threadgroup
//   buffer 0: camera, set 0, binding 0
//   buffer 1: World, set 0, binding 1
//   buffer 2: View, set 0, binding 2
//   buffer 25: buffer-sizes

#include <metal_stdlib>

inline uint spv_array_length(uint buffer_size, uint offset, uint stride) {
    return (metal::max(buffer_size, offset) - offset) / stride;
}

enum spv_f64_bits : ulong {
    spv_f64_sign_bit = 0x8000000000000000ul,
    spv_f64_magnitude_bits = 0x7ffffffffffffffful,
    spv_f64_fraction_bits = 0x000ffffffffffffful,
    spv_f64_one = 0x3ff0000000000000ul,
    spv_f64_infinity = 0x7ff0000000000000ul,
    spv_f64_nan = 0x7ff8000000000000ul,
};

template <typename T>
T spv_f64_abs(T a) {
    return a & T(ulong(spv_f64_magnitude_bits));
}

// The magnitude of a finite number, as significand * 2^exponent. Bit 52 of significand leads, unless it is zero.
struct spv_f64_parts {
    ulong significand;
    int exponent;
};

inline spv_f64_parts spv_f64_split(ulong a) {
    ulong fraction = a & spv_f64_fraction_bits;
    int biased = int(a >> 52) & 0x7ff;
    if (biased != 0) return {fraction | 1ul << 52, biased - 1075};
    int shift = int(metal::clz(fraction)) - 11;
    return {fraction << shift, -1074 - shift};
}

// Rounds significand * 2^exponent into any IEEE 754 format, to nearest even or else toward zero.
inline ulong spv_f64_encode(ulong significand, int exponent, int fraction_width, int bias, bool nearest) {
    if (significand == 0) return 0;
    int zeros = int(metal::clz(significand));
    significand <<= zeros;
    int biased = exponent + 63 - zeros + bias;
    if (biased > 2 * bias) return (ulong(2 * bias + 1) << fraction_width) - (nearest ? 0ul : 1ul);
    int dropped = 63 - fraction_width + metal::max(1 - biased, 0);
    if (dropped > 64) return 0;
    ulong kept = significand >> (dropped - 1) >> 1;
    ulong rest = significand << (64 - dropped);
    if (nearest && (rest | (kept & 1)) > 1ul << 63) kept++;
    // The leading bit, and a carry out of it, land in the exponent field.
    return (ulong(metal::max(biased - 1, 0)) << fraction_width) + kept;
}

// The double nearest to significand * 2^exponent, with the top bit of sign.
// An inexact significand must be odd and have 55 bits or more, so that it rounds as the exact one would.
inline ulong spv_f64_join(ulong sign, ulong significand, int exponent) {
    return (sign & spv_f64_sign_bit) | spv_f64_encode(significand, exponent, 52, 1023, true);
}

struct spv_f64_wide {
    ulong high;
    ulong low;
};

inline spv_f64_wide spv_f64_wide_product(ulong a, ulong b) {
    ulong a0 = a & 0xfffffffful, a1 = a >> 32, b0 = b & 0xfffffffful, b1 = b >> 32;
    ulong first = a1 * b0 + (a0 * b0 >> 32);
    ulong second = a0 * b1 + (first & 0xfffffffful);
    return {a1 * b1 + (first >> 32) + (second >> 32), a * b};
}

#define spv_f64_each2(function, Result) \
    template <int N> \
    metal::vec<Result, N> function(metal::vec<ulong, N> a, metal::vec<ulong, N> b) { \
        metal::vec<Result, N> result = metal::vec<Result, N>(Result(0)); \
        for (int i = 0; i < N; i++) result[i] = function(ulong(a[i]), ulong(b[i])); \
        return result; \
    }

inline ulong spv_f64_mul(ulong a, ulong b) {
    ulong largest = metal::max(spv_f64_abs(a), spv_f64_abs(b));
    if (largest >= spv_f64_infinity) {
        if (largest > spv_f64_infinity || spv_f64_abs(a) == 0 || spv_f64_abs(b) == 0) return spv_f64_nan;
        return ((a ^ b) & spv_f64_sign_bit) | spv_f64_infinity;
    }
    spv_f64_parts x = spv_f64_split(a), y = spv_f64_split(b);
    spv_f64_wide product = spv_f64_wide_product(x.significand << 11, y.significand << 11);
    return spv_f64_join(a ^ b, product.high | ulong(product.low != 0), x.exponent + y.exponent + 42);
}
spv_f64_each2(spv_f64_mul, ulong)

template <typename T>
T spv_f64_scale(T a, ulong factor) {
    return spv_f64_mul(a, T(factor));
}

// Shifts right by any count, and makes the result odd if bits were lost.
inline ulong spv_f64_shift_odd(ulong a, int count) {
    if (count >= 64) return ulong(a != 0);
    return a >> count | ulong(a >> count << count != a);
}

inline ulong spv_f64_add(ulong a, ulong b) {
    bool ordered = spv_f64_abs(a) >= spv_f64_abs(b);
    ulong larger = ordered ? a : b, smaller = ordered ? b : a;
    if ((a ^ b) == spv_f64_sign_bit) return spv_f64_abs(a) < spv_f64_infinity ? 0ul : ulong(spv_f64_nan);
    if (spv_f64_abs(larger) > spv_f64_infinity) return spv_f64_nan;
    if (spv_f64_abs(larger) == spv_f64_infinity) return larger;
    spv_f64_parts x = spv_f64_split(larger), y = spv_f64_split(smaller);
    ulong first = x.significand << 10;
    ulong second = spv_f64_shift_odd(y.significand << 10, x.exponent - y.exponent);
    return spv_f64_join(larger, (a ^ b) >> 63 != 0 ? first - second : first + second, x.exponent - 10);
}
spv_f64_each2(spv_f64_add, ulong)

template <typename T>
T spv_f64_negate(T a) {
    return a ^ T(ulong(spv_f64_sign_bit));
}

template <typename T>
T spv_f64_sub(T a, T b) {
    return spv_f64_add(a, spv_f64_negate(b));
}

// Gives the bits of a narrower IEEE 754 format, rounding only once.
inline uint spv_f64_narrow(ulong a, int width, int fraction_width, int bias, bool nearest) {
    uint sign = uint(a >> 63) << (width - 1);
    uint infinity = uint(2 * bias + 1) << fraction_width;
    if (spv_f64_abs(a) > spv_f64_infinity) return infinity | 1u << (fraction_width - 1);
    if (spv_f64_abs(a) == spv_f64_infinity) return sign | infinity;
    spv_f64_parts x = spv_f64_split(a);
    return sign | uint(spv_f64_encode(x.significand, x.exponent, fraction_width, bias, nearest));
}

// Metal has no double: a ulong holds its bits. This extends a scalar function to vectors of Result.
#define spv_f64_each1(function, Result, A) \
    template <int N> \
    metal::vec<Result, N> function(metal::vec<A, N> a) { \
        metal::vec<Result, N> result = metal::vec<Result, N>(Result(0)); \
        for (int i = 0; i < N; i++) result[i] = function(A(a[i])); \
        return result; \
    }

inline float spv_f64_to_float(ulong a) {
    return as_type<float>(spv_f64_narrow(a, 32, 23, 127, true));
}
spv_f64_each1(spv_f64_to_float, float, ulong)

template <typename Column, size_t C, typename Row>
Column spv_f64_matrix_times_vector(metal::array<Column, C> m, Row v) {
    Column sum = spv_f64_scale(m[0], v[0]);
    for (int c = 1; c < int(C); c++) sum = spv_f64_add(sum, spv_f64_scale(m[c], v[c]));
    return sum;
}

inline ulong spv_f64_dot(ulong a, ulong b) {
    return spv_f64_mul(a, b);
}

template <int N>
ulong spv_f64_dot(metal::vec<ulong, N> a, metal::vec<ulong, N> b) {
    metal::vec<ulong, N> products = spv_f64_mul(a, b);
    ulong sum = products[0];
    for (int i = 1; i < N; i++) sum = spv_f64_add(sum, ulong(products[i]));
    return sum;
}

inline ulong spv_f64_sqrt(ulong a) {
    if (spv_f64_abs(a) == 0 || a == spv_f64_infinity) return a;
    if (a > spv_f64_infinity) return spv_f64_nan;
    spv_f64_parts x = spv_f64_split(a);
    int odd = x.exponent & 1;
    // Each step brings down two bits of the operand and settles one bit of the root.
    ulong pending = x.significand << (10 + odd), root = 0, rest = 0;
    for (int i = 0; i < 55; i++) {
        rest = rest << 2 | pending >> 62;
        pending <<= 2;
        ulong trial = root << 2 | 1;
        bool fits = rest >= trial;
        rest -= fits ? trial : 0ul;
        root = root << 1 | ulong(fits);
    }
    return spv_f64_join(0, root | ulong(rest != 0), (x.exponent - odd) / 2 - 28);
}
spv_f64_each1(spv_f64_sqrt, ulong, ulong)

inline ulong spv_f64_length(ulong a) {
    return spv_f64_abs(a);
}

template <int N>
ulong spv_f64_length(metal::vec<ulong, N> a) {
    return spv_f64_sqrt(spv_f64_dot(a, a));
}

struct Camera {
    ulong3 rotation[3];
    packed_ulong3 eye;
};
static_assert(sizeof(Camera) == 128, "buffer layout");

struct World {
    ulong3 world[1];
};

struct View {
    float4 view[1];
};

constant ulong spv_constant0 [[function_constant(0)]];
constant ulong unitsPerMeter = is_function_constant_defined(spv_constant0) ? spv_constant0 : 0x3f50624dd2f1a9fcul /* 0.001 */;

typedef ulong3 spv_array5[3];

static inline metal::array<ulong3, 3> spv_load_5(constant spv_array5& _memory) {
    return metal::array<ulong3, 3>{_memory[0], _memory[1], _memory[2]};
}

kernel void main0(
    uint3 gl_GlobalInvocationID [[thread_position_in_grid]],
    constant Camera& camera [[buffer(0)]],
    const device World& World_block [[buffer(1)]],
    device View& View_block [[buffer(2)]],
    constant uint* spv_buffer_sizes [[buffer(25)]])
{
    constant uint* World_block_size = spv_buffer_sizes + 1;
    uint i = gl_GlobalInvocationID.x;
    if (i >= spv_array_length(World_block_size[0], 0, 32)) {
        return;
    }
    ulong3 offset = spv_f64_scale(spv_f64_sub(World_block.world[i], ulong3(camera.eye)), unitsPerMeter);
    View_block.view[i] = float4(spv_f64_to_float(spv_f64_matrix_times_vector(spv_load_5(camera.rotation), offset)), spv_f64_to_float(spv_f64_length(offset)));
}
