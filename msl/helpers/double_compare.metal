//@ spv_f64_isnan needs spv_f64_abs
template <typename T>
auto spv_f64_isnan(T a) {
    return spv_f64_abs(a) > T(ulong(spv_f64_infinity));
}

//@ spv_f64_isinf needs spv_f64_abs
template <typename T>
auto spv_f64_isinf(T a) {
    return spv_f64_abs(a) == T(ulong(spv_f64_infinity));
}

//@ spv_f64_rank needs spv_f64_bits
// Rises with the number. It puts -0 just below +0.
inline ulong spv_f64_rank(ulong a) {
    return a >> 63 != 0 ? ~a : a | spv_f64_sign_bit;
}

//@ spv_f64_equal needs spv_f64_isnan spv_f64_each2
inline bool spv_f64_equal(ulong a, ulong b) {
    return (a == b && !spv_f64_isnan(a)) || spv_f64_abs(a | b) == 0;
}
spv_f64_each2(spv_f64_equal, bool)

//@ spv_f64_less needs spv_f64_isnan spv_f64_rank spv_f64_each2
inline bool spv_f64_less(ulong a, ulong b) {
    return spv_f64_rank(a) < spv_f64_rank(b) && spv_f64_abs(a | b) != 0 && !spv_f64_isnan(a) && !spv_f64_isnan(b);
}
spv_f64_each2(spv_f64_less, bool)

//@ spv_f64_greater needs spv_f64_less
template <typename T>
auto spv_f64_greater(T a, T b) {
    return spv_f64_less(b, a);
}

//@ spv_f64_less_equal needs spv_f64_less spv_f64_equal
template <typename T>
auto spv_f64_less_equal(T a, T b) {
    return spv_f64_less(a, b) || spv_f64_equal(a, b);
}

//@ spv_f64_greater_equal needs spv_f64_less_equal
template <typename T>
auto spv_f64_greater_equal(T a, T b) {
    return spv_f64_less_equal(b, a);
}

//@ spv_f64_less_or_greater needs spv_f64_less
template <typename T>
auto spv_f64_less_or_greater(T a, T b) {
    return spv_f64_less(a, b) || spv_f64_less(b, a);
}

//@ spv_f64_min needs spv_f64_isnan spv_f64_rank spv_f64_each2
// A NaN gives way to the other operand.
inline ulong spv_f64_min(ulong a, ulong b) {
    return spv_f64_isnan(a) || (!spv_f64_isnan(b) && spv_f64_rank(b) < spv_f64_rank(a)) ? b : a;
}
spv_f64_each2(spv_f64_min, ulong)

//@ spv_f64_max needs spv_f64_isnan spv_f64_rank spv_f64_each2
// A NaN gives way to the other operand.
inline ulong spv_f64_max(ulong a, ulong b) {
    return spv_f64_isnan(a) || (!spv_f64_isnan(b) && spv_f64_rank(a) < spv_f64_rank(b)) ? b : a;
}
spv_f64_each2(spv_f64_max, ulong)

//@ spv_f64_clamp needs spv_f64_min spv_f64_max
template <typename T>
T spv_f64_clamp(T a, T low, T high) {
    return spv_f64_min(spv_f64_max(a, low), high);
}

//@ spv_f64_step needs spv_f64_less
inline ulong spv_f64_step(ulong edge, ulong a) {
    return spv_f64_less(a, edge) ? 0ul : ulong(spv_f64_one);
}
spv_f64_each2(spv_f64_step, ulong)

//@ spv_f64_sign needs spv_f64_isnan spv_f64_each1
inline ulong spv_f64_sign(ulong a) {
    if (spv_f64_isnan(a)) return 0;
    return spv_f64_abs(a) == 0 ? a : (a & spv_f64_sign_bit) | spv_f64_one;
}
spv_f64_each1(spv_f64_sign, ulong, ulong)

//@ spv_f64_median needs spv_f64_clamp
template <typename T>
T spv_f64_median(T a, T b, T c) {
    return spv_f64_clamp(a, spv_f64_min(b, c), spv_f64_max(b, c));
}
