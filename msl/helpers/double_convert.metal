//@ spv_f64_widen needs spv_f64_join
// Reads the bits of a narrower IEEE 754 format. Working on bits keeps the denormals that Metal may flush.
inline ulong spv_f64_widen(uint bits, int width, int fraction_width, int bias) {
    ulong sign = ulong(bits >> (width - 1)) << 63;
    ulong fraction = bits & ((1u << fraction_width) - 1);
    int biased = int(bits >> fraction_width) & (2 * bias + 1);
    if (biased > 2 * bias) return sign | (fraction == 0 ? spv_f64_infinity : spv_f64_nan);
    ulong significand = fraction | ulong(biased != 0) << fraction_width;
    return spv_f64_join(sign, significand, metal::max(biased, 1) - bias - fraction_width);
}

//@ spv_f64_narrow needs spv_f64_abs spv_f64_split spv_f64_encode
// Gives the bits of a narrower IEEE 754 format, rounding only once.
inline uint spv_f64_narrow(ulong a, int width, int fraction_width, int bias, bool nearest) {
    uint sign = uint(a >> 63) << (width - 1);
    uint infinity = uint(2 * bias + 1) << fraction_width;
    if (spv_f64_abs(a) > spv_f64_infinity) return infinity | 1u << (fraction_width - 1);
    if (spv_f64_abs(a) == spv_f64_infinity) return sign | infinity;
    spv_f64_parts x = spv_f64_split(a);
    return sign | uint(spv_f64_encode(x.significand, x.exponent, fraction_width, bias, nearest));
}

//@ spv_f64_from_float needs spv_f64_widen spv_f64_each1
inline ulong spv_f64_from_float(float a) {
    return spv_f64_widen(as_type<uint>(a), 32, 23, 127);
}
spv_f64_each1(spv_f64_from_float, ulong, float)

//@ spv_f64_from_half needs spv_f64_widen spv_f64_each1
inline ulong spv_f64_from_half(half a) {
    return spv_f64_widen(as_type<ushort>(a), 16, 10, 15);
}
spv_f64_each1(spv_f64_from_half, ulong, half)

//@ spv_f64_from_bfloat needs spv_f64_widen spv_f64_each1 since 3.1
inline ulong spv_f64_from_bfloat(bfloat a) {
    return spv_f64_widen(as_type<ushort>(a), 16, 7, 127);
}
spv_f64_each1(spv_f64_from_bfloat, ulong, bfloat)

//@ spv_f64_to_float needs spv_f64_narrow spv_f64_each1
inline float spv_f64_to_float(ulong a) {
    return as_type<float>(spv_f64_narrow(a, 32, 23, 127, true));
}
spv_f64_each1(spv_f64_to_float, float, ulong)

//@ spv_f64_to_float_rtz needs spv_f64_narrow spv_f64_each1
inline float spv_f64_to_float_rtz(ulong a) {
    return as_type<float>(spv_f64_narrow(a, 32, 23, 127, false));
}
spv_f64_each1(spv_f64_to_float_rtz, float, ulong)

//@ spv_f64_to_half needs spv_f64_narrow spv_f64_each1
inline half spv_f64_to_half(ulong a) {
    return as_type<half>(ushort(spv_f64_narrow(a, 16, 10, 15, true)));
}
spv_f64_each1(spv_f64_to_half, half, ulong)

//@ spv_f64_to_half_rtz needs spv_f64_narrow spv_f64_each1
inline half spv_f64_to_half_rtz(ulong a) {
    return as_type<half>(ushort(spv_f64_narrow(a, 16, 10, 15, false)));
}
spv_f64_each1(spv_f64_to_half_rtz, half, ulong)

//@ spv_f64_to_bfloat needs spv_f64_narrow spv_f64_each1 since 3.1
inline bfloat spv_f64_to_bfloat(ulong a) {
    return as_type<bfloat>(ushort(spv_f64_narrow(a, 16, 7, 127, true)));
}
spv_f64_each1(spv_f64_to_bfloat, bfloat, ulong)

//@ spv_f64_from_unsigned needs spv_f64_join spv_f64_each1
inline ulong spv_f64_from_unsigned(ulong a) {
    return spv_f64_join(0, a, 0);
}
spv_f64_each1(spv_f64_from_unsigned, ulong, ulong)

//@ spv_f64_from_signed needs spv_f64_join spv_f64_each1
// The integer is in two's complement.
inline ulong spv_f64_from_signed(ulong a) {
    return spv_f64_join(a, long(a) < 0 ? 0 - a : a, 0);
}
spv_f64_each1(spv_f64_from_signed, ulong, ulong)

//@ spv_f64_to_integer needs spv_f64_split spv_f64_each1
// Truncates, and keeps the low 64 bits in two's complement: SPIR-V leaves a result that does not fit undefined.
inline ulong spv_f64_to_integer(ulong a) {
    spv_f64_parts x = spv_f64_split(a);
    if (x.exponent <= -64 || x.exponent >= 64) return 0;
    ulong magnitude = x.exponent < 0 ? x.significand >> -x.exponent : x.significand << x.exponent;
    return a >> 63 != 0 ? 0 - magnitude : magnitude;
}
spv_f64_each1(spv_f64_to_integer, ulong, ulong)

//@ spv_f64_trunc needs spv_f64_bits spv_f64_each1
inline ulong spv_f64_trunc(ulong a) {
    int exponent = (int(a >> 52) & 0x7ff) - 1023;
    if (exponent < 0) return a & spv_f64_sign_bit;
    return exponent >= 52 ? a : a & ~(spv_f64_fraction_bits >> exponent);
}
spv_f64_each1(spv_f64_trunc, ulong, ulong)

//@ spv_f64_floor needs spv_f64_trunc spv_f64_sub
inline ulong spv_f64_floor(ulong a) {
    ulong whole = spv_f64_trunc(a);
    return whole != a && a >> 63 != 0 ? spv_f64_sub(whole, ulong(spv_f64_one)) : whole;
}
spv_f64_each1(spv_f64_floor, ulong, ulong)

//@ spv_f64_ceil needs spv_f64_floor
template <typename T>
T spv_f64_ceil(T a) {
    return spv_f64_negate(spv_f64_floor(spv_f64_negate(a)));
}

//@ spv_f64_round needs spv_f64_sub spv_f64_each1
// To nearest even. Doubles from 2^52 on have no fraction, so the sum does the rounding.
inline ulong spv_f64_round(ulong a) {
    ulong two_to_52 = 0x4330000000000000ul;
    if (spv_f64_abs(a) >= two_to_52) return a;
    return (a & spv_f64_sign_bit) | spv_f64_sub(spv_f64_add(spv_f64_abs(a), two_to_52), two_to_52);
}
spv_f64_each1(spv_f64_round, ulong, ulong)

//@ spv_f64_fract needs spv_f64_floor
template <typename T>
T spv_f64_fract(T a) {
    return spv_f64_sub(a, spv_f64_floor(a));
}

//@ spv_f64_modf_fraction needs spv_f64_trunc spv_f64_sub
inline ulong spv_f64_modf_fraction(ulong a) {
    ulong fraction = spv_f64_abs(a) == spv_f64_infinity ? 0ul : spv_f64_sub(a, spv_f64_trunc(a));
    return (a & spv_f64_sign_bit) | fraction;
}
spv_f64_each1(spv_f64_modf_fraction, ulong, ulong)

//@ spv_f64_modf needs spv_f64_modf_fraction
template <typename T>
T spv_f64_modf(T a, thread T& whole) {
    whole = spv_f64_trunc(a);
    return spv_f64_modf_fraction(a);
}

//@ spv_f64_modf_struct needs spv_f64_modf_fraction
template <typename Result, typename T>
Result spv_f64_modf_struct(T a) {
    return Result{spv_f64_modf_fraction(a), spv_f64_trunc(a)};
}

//@ spv_f64_ldexp needs spv_f64_abs spv_f64_split spv_f64_join spv_f64_each2
// The exponent is an integer in two's complement.
inline ulong spv_f64_ldexp(ulong a, ulong exponent) {
    if (spv_f64_abs(a) >= spv_f64_infinity) return a;
    spv_f64_parts x = spv_f64_split(a);
    return spv_f64_join(a, x.significand, x.exponent + int(metal::clamp(long(exponent), -4096l, 4096l)));
}
spv_f64_each2(spv_f64_ldexp, ulong)

//@ spv_f64_frexp_significand needs spv_f64_abs spv_f64_split spv_f64_join spv_f64_each1
inline ulong spv_f64_frexp_significand(ulong a) {
    return spv_f64_abs(a) >= spv_f64_infinity ? a : spv_f64_join(a, spv_f64_split(a).significand, -53);
}
spv_f64_each1(spv_f64_frexp_significand, ulong, ulong)

//@ spv_f64_frexp_exponent needs spv_f64_abs spv_f64_split spv_f64_each1
inline int spv_f64_frexp_exponent(ulong a) {
    return spv_f64_abs(a) == 0 || spv_f64_abs(a) >= spv_f64_infinity ? 0 : spv_f64_split(a).exponent + 53;
}
spv_f64_each1(spv_f64_frexp_exponent, int, ulong)

//@ spv_f64_frexp needs spv_f64_frexp_significand spv_f64_frexp_exponent
template <typename T, typename Exponent>
T spv_f64_frexp(T a, thread Exponent& exponent) {
    exponent = spv_f64_frexp_exponent(a);
    return spv_f64_frexp_significand(a);
}

//@ spv_f64_frexp_struct needs spv_f64_frexp_significand spv_f64_frexp_exponent
template <typename Result, typename Exponent, typename Signed, typename T>
Result spv_f64_frexp_struct(T a) {
    Signed exponent = spv_f64_frexp_exponent(a);
    return Result{spv_f64_frexp_significand(a), Exponent(exponent)};
}
