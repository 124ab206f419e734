//@ spv_mod
// The result takes the sign of y, unlike fmod's.
template <typename T>
T spv_mod(T x, T y) {
    return x - y * metal::floor(x / y);
}

//@ spv_mix
// metal::mix is undefined outside [0, 1].
template <typename T>
T spv_mix(T x, T y, T a) {
    return x * (T(1) - a) + y * a;
}

//@ spv_ordered_min
// Takes -0 to be less than +0. A NaN gives way to the other operand.
template <typename T>
T spv_ordered_min(T a, T b) {
    return metal::select(a, b, b < a || a != a || (a == b && metal::signbit(b)));
}

//@ spv_ordered_max
// Takes -0 to be less than +0. A NaN gives way to the other operand.
template <typename T>
T spv_ordered_max(T a, T b) {
    return metal::select(a, b, a < b || a != a || (a == b && metal::signbit(a)));
}

//@ spv_is_nan
// Tests the bits, because fast math may assume that no value is a NaN.
inline bool spv_is_nan(float x) {
    return (as_type<uint>(x) & 0x7fffffffu) > 0x7f800000u;
}

template <int N>
metal::vec<bool, N> spv_is_nan(metal::vec<float, N> x) {
    return (as_type<metal::vec<uint, N>>(x) & 0x7fffffffu) > 0x7f800000u;
}

//@ spv_is_inf
// Tests the bits, because fast math may assume that no value is infinite.
inline bool spv_is_inf(float x) {
    return (as_type<uint>(x) & 0x7fffffffu) == 0x7f800000u;
}

template <int N>
metal::vec<bool, N> spv_is_inf(metal::vec<float, N> x) {
    return (as_type<metal::vec<uint, N>>(x) & 0x7fffffffu) == 0x7f800000u;
}

//@ spv_quantize
// A value too small for a normal half becomes zero.
inline float spv_quantize(float x) {
    ushort bits = as_type<ushort>(half(x));
    return float(as_type<half>(ushort((bits & 0x7c00) == 0 ? bits & 0x8000 : bits)));
}

template <int N>
metal::vec<float, N> spv_quantize(metal::vec<float, N> x) {
    for (int i = 0; i < N; i++) {
        x[i] = spv_quantize(float(x[i]));
    }
    return x;
}

//@ spv_round_to_half
// Mode 1 rounds towards zero, 2 up and 3 down. It corrects the nearest half by one step.
template <int Mode>
half spv_round_to_half(float x) {
    half nearest = half(x);
    ushort bits = as_type<ushort>(nearest);
    bool away_from_zero = Mode == ((bits & 0x8000) == 0 ? 2 : 3);
    if (away_from_zero && metal::abs(float(nearest)) < metal::abs(x)) {
        bits++;
    } else if (!away_from_zero && metal::abs(float(nearest)) > metal::abs(x)) {
        bits--;
    }
    return as_type<half>(bits);
}

template <int Mode, int N>
metal::vec<half, N> spv_round_to_half(metal::vec<float, N> x) {
    metal::vec<half, N> result = metal::vec<half, N>(0.0h);
    for (int i = 0; i < N; i++) {
        result[i] = spv_round_to_half<Mode>(float(x[i]));
    }
    return result;
}

//@ spv_modf
template <typename Result, typename T>
Result spv_modf(T x) {
    T whole;
    T fraction = metal::modf(x, whole);
    return Result{fraction, whole};
}

//@ spv_frexp
template <typename Result, typename Exponent, typename Signed, typename T>
Result spv_frexp(T x) {
    Signed exponent;
    T significand = metal::frexp(x, exponent);
    return Result{significand, Exponent(exponent)};
}

//@ spv_unpack_unorm2x16
// Metal's own 2x16 unpacking is wrong on some GPUs.
inline float2 spv_unpack_unorm2x16(uint bits) {
    return float2(as_type<ushort2>(bits)) / 65535.0f;
}

//@ spv_unpack_snorm2x16
// Metal's own 2x16 unpacking is wrong on some GPUs.
inline float2 spv_unpack_snorm2x16(uint bits) {
    return metal::max(float2(as_type<short2>(bits)) / 32767.0f, float2(-1.0f));
}

//@ spv_reflect
// The MSL specification has metal::reflect normalize the normal.
template <typename T>
T spv_reflect(T incident, T normal) {
    return incident - T(2) * metal::dot(normal, incident) * normal;
}

//@ spv_reflect_scalar
template <typename T>
T spv_reflect_scalar(T incident, T normal) {
    return incident - T(2) * (normal * incident) * normal;
}

//@ spv_face_forward
template <typename T>
T spv_face_forward(T normal, T incident, T reference) {
    return reference * incident < T(0) ? normal : -normal;
}

//@ spv_refract
template <typename T>
T spv_refract(T incident, T normal, T eta) {
    T cosine = normal * incident;
    T k = T(1) - eta * eta * (T(1) - cosine * cosine);
    return k < T(0) ? T(0) : eta * incident - (eta * cosine + metal::sqrt(k)) * normal;
}
