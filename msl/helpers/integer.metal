//@ spv_srem
// MSL leaves % undefined for negative operands.
template <typename T>
constexpr T spv_srem(T a, T b) {
    return T(a - b * (a / b));
}

//@ spv_smod needs spv_srem
// The remainder takes the sign of b.
template <typename T>
constexpr T spv_smod(T a, T b) {
    return T(spv_srem(a, b) + b * T(spv_srem(a, b) != T(0) && (a ^ b) < T(0)));
}

//@ spv_add_carry
template <typename Result, typename T>
Result spv_add_carry(T a, T b) {
    T sum = T(a + b);
    return Result{sum, T(sum < a)};
}

//@ spv_sub_borrow
template <typename Result, typename T>
Result spv_sub_borrow(T a, T b) {
    return Result{T(a - b), T(a < b)};
}

//@ spv_mul_high
// Apple's back end can crash when it optimizes mulhi.
template <typename T>
[[clang::optnone]] T spv_mul_high(T a, T b) {
    return metal::mulhi(a, b);
}

//@ spv_find_lsb
template <typename T>
T spv_find_lsb(T x) {
    return metal::select(metal::ctz(x), T(-1), x == T(0));
}

//@ spv_find_msb
template <typename T>
T spv_find_msb(T x) {
    return T(metal::clz(T(0)) - T(1) - metal::clz(x));
}

//@ spv_find_signed_msb needs spv_find_msb
template <typename T>
T spv_find_signed_msb(T x) {
    return spv_find_msb(metal::select(x, T(~x), x < T(0)));
}

//@ spv_integer_dot
// Sum is unsigned, so that it wraps.
template <typename Sum, typename A, typename B, int N>
Sum spv_integer_dot(metal::vec<A, N> a, metal::vec<B, N> b) {
    Sum sum = 0;
    for (int i = 0; i < N; i++) {
        sum += Sum(a[i]) * Sum(b[i]);
    }
    return sum;
}

//@ spv_udiv
// Dividing by zero gives some value, and is not undefined behaviour.
template <typename T>
T spv_udiv(T a, T b) {
    return T(a / metal::max(b, T(1)));
}

//@ spv_umod
// Dividing by zero gives some value, and is not undefined behaviour.
template <typename T>
T spv_umod(T a, T b) {
    return T(a % metal::max(b, T(1)));
}

//@ spv_divisor
// Replaces a divisor that would be undefined behaviour: zero, or -1 under the lowest value.
template <typename T>
T spv_divisor(T a, T b) {
    return metal::select(b, T(1), b == T(0) || (b == T(-1) && a < T(0) && metal::popcount(a) == T(1)));
}

//@ spv_sdiv needs spv_divisor
template <typename T>
T spv_sdiv(T a, T b) {
    return T(a / spv_divisor(a, b));
}

//@ spv_guarded_srem needs spv_divisor spv_srem
template <typename T>
T spv_guarded_srem(T a, T b) {
    return spv_srem(a, spv_divisor(a, b));
}

//@ spv_guarded_smod needs spv_divisor spv_smod
template <typename T>
T spv_guarded_smod(T a, T b) {
    return spv_smod(a, spv_divisor(a, b));
}
