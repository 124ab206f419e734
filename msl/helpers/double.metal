//@ spv_f64_each1
// Metal has no double: a ulong holds its bits. This extends a scalar function to vectors of Result.
#define spv_f64_each1(function, Result, A) \
    template <int N> \
    metal::vec<Result, N> function(metal::vec<A, N> a) { \
        metal::vec<Result, N> result = metal::vec<Result, N>(Result(0)); \
        for (int i = 0; i < N; i++) result[i] = function(A(a[i])); \
        return result; \
    }

//@ spv_f64_each2
#define spv_f64_each2(function, Result) \
    template <int N> \
    metal::vec<Result, N> function(metal::vec<ulong, N> a, metal::vec<ulong, N> b) { \
        metal::vec<Result, N> result = metal::vec<Result, N>(Result(0)); \
        for (int i = 0; i < N; i++) result[i] = function(ulong(a[i]), ulong(b[i])); \
        return result; \
    }

//@ spv_f64_each3
#define spv_f64_each3(function) \
    template <int N> \
    metal::vec<ulong, N> function(metal::vec<ulong, N> a, metal::vec<ulong, N> b, metal::vec<ulong, N> c) { \
        for (int i = 0; i < N; i++) a[i] = function(ulong(a[i]), ulong(b[i]), ulong(c[i])); \
        return a; \
    }

//@ spv_f64_bits since 2.2
enum spv_f64_bits : ulong {
    spv_f64_sign_bit = 0x8000000000000000ul,
    spv_f64_magnitude_bits = 0x7ffffffffffffffful,
    spv_f64_fraction_bits = 0x000ffffffffffffful,
    spv_f64_one = 0x3ff0000000000000ul,
    spv_f64_infinity = 0x7ff0000000000000ul,
    spv_f64_nan = 0x7ff8000000000000ul,
};

//@ spv_f64_split needs spv_f64_bits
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

//@ spv_f64_encode since 2.2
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

//@ spv_f64_join needs spv_f64_bits spv_f64_encode
// The double nearest to significand * 2^exponent, with the top bit of sign.
// An inexact significand must be odd and have 55 bits or more, so that it rounds as the exact one would.
inline ulong spv_f64_join(ulong sign, ulong significand, int exponent) {
    return (sign & spv_f64_sign_bit) | spv_f64_encode(significand, exponent, 52, 1023, true);
}

//@ spv_f64_shift_odd since 2.2
// Shifts right by any count, and makes the result odd if bits were lost.
inline ulong spv_f64_shift_odd(ulong a, int count) {
    if (count >= 64) return ulong(a != 0);
    return a >> count | ulong(a >> count << count != a);
}

//@ spv_f64_wide since 2.2
struct spv_f64_wide {
    ulong high;
    ulong low;
};

//@ spv_f64_wide_product needs spv_f64_wide
inline spv_f64_wide spv_f64_wide_product(ulong a, ulong b) {
    ulong a0 = a & 0xfffffffful, a1 = a >> 32, b0 = b & 0xfffffffful, b1 = b >> 32;
    ulong first = a1 * b0 + (a0 * b0 >> 32);
    ulong second = a0 * b1 + (first & 0xfffffffful);
    return {a1 * b1 + (first >> 32) + (second >> 32), a * b};
}

//@ spv_f64_wide_shift_odd needs spv_f64_wide spv_f64_shift_odd
inline spv_f64_wide spv_f64_wide_shift_odd(spv_f64_wide a, int count) {
    if (count == 0) return a;
    if (count >= 64) return {0, spv_f64_shift_odd(a.high, count - 64) | ulong(a.low != 0)};
    return {a.high >> count, a.high << (64 - count) | spv_f64_shift_odd(a.low, count)};
}

//@ spv_f64_negate needs spv_f64_bits
template <typename T>
T spv_f64_negate(T a) {
    return a ^ T(ulong(spv_f64_sign_bit));
}

//@ spv_f64_abs needs spv_f64_bits
template <typename T>
T spv_f64_abs(T a) {
    return a & T(ulong(spv_f64_magnitude_bits));
}

//@ spv_f64_add needs spv_f64_abs spv_f64_split spv_f64_join spv_f64_shift_odd spv_f64_each2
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

//@ spv_f64_sub needs spv_f64_add spv_f64_negate
template <typename T>
T spv_f64_sub(T a, T b) {
    return spv_f64_add(a, spv_f64_negate(b));
}

//@ spv_f64_mul needs spv_f64_abs spv_f64_split spv_f64_join spv_f64_wide_product spv_f64_each2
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

//@ spv_f64_div needs spv_f64_abs spv_f64_split spv_f64_join spv_f64_each2
inline ulong spv_f64_div(ulong a, ulong b) {
    ulong sign = (a ^ b) & spv_f64_sign_bit;
    a = spv_f64_abs(a);
    b = spv_f64_abs(b);
    if (metal::max(a, b) > spv_f64_infinity || (a == b && (a == 0 || a == spv_f64_infinity))) return spv_f64_nan;
    if (a == spv_f64_infinity || b == 0) return sign | spv_f64_infinity;
    if (b == spv_f64_infinity) return sign;
    // Long division, in the digits of 11 bits that fit beside a significand.
    spv_f64_parts x = spv_f64_split(a), y = spv_f64_split(b);
    ulong quotient = 0, rest = x.significand;
    for (int i = 0; i < 5; i++) {
        ulong digit = (rest << 11) / y.significand;
        rest = (rest << 11) - digit * y.significand;
        quotient = (quotient << 11) + digit;
    }
    return spv_f64_join(sign, quotient | ulong(rest != 0), x.exponent - y.exponent - 55);
}
spv_f64_each2(spv_f64_div, ulong)

//@ spv_f64_fma needs spv_f64_add spv_f64_mul spv_f64_wide_shift_odd spv_f64_each3
inline ulong spv_f64_fma(ulong a, ulong b, ulong c) {
    if (metal::max(spv_f64_abs(a), spv_f64_abs(b)) >= spv_f64_infinity || spv_f64_abs(a) == 0 || spv_f64_abs(b) == 0) {
        return spv_f64_add(spv_f64_mul(a, b), c);
    }
    if (spv_f64_abs(c) >= spv_f64_infinity) return spv_f64_add(c, c);
    if (spv_f64_abs(c) == 0) return spv_f64_mul(a, b);

    // Both terms lead near bit 125 and end in 20 zeros, so one loses bits only when it is too small to cancel.
    spv_f64_parts x = spv_f64_split(a), y = spv_f64_split(b), z = spv_f64_split(c);
    int product_exponent = x.exponent + y.exponent - 20, addend_exponent = z.exponent - 73;
    int exponent = metal::max(product_exponent, addend_exponent);
    spv_f64_wide product = spv_f64_wide_product(x.significand << 10, y.significand << 10);
    spv_f64_wide addend = {z.significand << 9, 0};
    product = spv_f64_wide_shift_odd(product, exponent - product_exponent);
    addend = spv_f64_wide_shift_odd(addend, exponent - addend_exponent);

    if ((a ^ b ^ c) >> 63 != 0) product = {~product.high + ulong(product.low == 0), 0 - product.low};
    spv_f64_wide sum = {product.high + addend.high, product.low + addend.low};
    sum.high += ulong(sum.low < addend.low);
    if ((sum.high | sum.low) == 0) return 0;
    ulong sign = c ^ sum.high;
    if (sum.high >> 63 != 0) sum = {~sum.high + ulong(sum.low == 0), 0 - sum.low};
    int excess = 64 - int(metal::clz(sum.high));
    return spv_f64_join(sign, spv_f64_wide_shift_odd(sum, excess).low, exponent + excess);
}
spv_f64_each3(spv_f64_fma)

//@ spv_f64_sqrt needs spv_f64_abs spv_f64_split spv_f64_join spv_f64_each1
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

//@ spv_f64_rem needs spv_f64_abs spv_f64_split spv_f64_join spv_f64_each2
// The exact remainder, with the sign of a.
inline ulong spv_f64_rem(ulong a, ulong b) {
    if (spv_f64_abs(a) >= spv_f64_infinity || spv_f64_abs(b) > spv_f64_infinity || spv_f64_abs(b) == 0) {
        return spv_f64_nan;
    }
    if (spv_f64_abs(a) < spv_f64_abs(b)) return a;
    spv_f64_parts x = spv_f64_split(a), y = spv_f64_split(b);
    ulong rest = x.significand;
    for (int gap = x.exponent - y.exponent; gap >= 0; gap -= 11) rest = (rest << metal::min(gap, 11)) % y.significand;
    return spv_f64_join(a, rest, y.exponent);
}
spv_f64_each2(spv_f64_rem, ulong)

//@ spv_f64_mod needs spv_f64_rem spv_f64_add
// The remainder with the sign of b.
inline ulong spv_f64_mod(ulong a, ulong b) {
    ulong rest = spv_f64_rem(a, b);
    if (spv_f64_abs(rest) == 0) return b & spv_f64_sign_bit;
    return (a ^ b) >> 63 != 0 ? spv_f64_add(rest, b) : rest;
}
spv_f64_each2(spv_f64_mod, ulong)
