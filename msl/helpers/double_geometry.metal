//@ spv_f64_inversesqrt needs spv_f64_div spv_f64_sqrt
template <typename T>
T spv_f64_inversesqrt(T a) {
    return spv_f64_div(T(ulong(spv_f64_one)), spv_f64_sqrt(a));
}

//@ spv_f64_mix needs spv_f64_sub spv_f64_mul
template <typename T>
T spv_f64_mix(T a, T b, T weight) {
    return spv_f64_add(spv_f64_mul(a, spv_f64_sub(T(ulong(spv_f64_one)), weight)), spv_f64_mul(b, weight));
}

//@ spv_f64_smoothstep needs spv_f64_sub spv_f64_mul spv_f64_div spv_f64_clamp
template <typename T>
T spv_f64_smoothstep(T low, T high, T a) {
    T three = T(0x4008000000000000ul);
    T t = spv_f64_clamp(spv_f64_div(spv_f64_sub(a, low), spv_f64_sub(high, low)), T(0ul), T(ulong(spv_f64_one)));
    return spv_f64_mul(spv_f64_mul(t, t), spv_f64_sub(three, spv_f64_add(t, t)));
}

//@ spv_f64_scale needs spv_f64_mul
template <typename T>
T spv_f64_scale(T a, ulong factor) {
    return spv_f64_mul(a, T(factor));
}

//@ spv_f64_dot needs spv_f64_add spv_f64_mul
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

//@ spv_f64_length needs spv_f64_dot spv_f64_sqrt
inline ulong spv_f64_length(ulong a) {
    return spv_f64_abs(a);
}

template <int N>
ulong spv_f64_length(metal::vec<ulong, N> a) {
    return spv_f64_sqrt(spv_f64_dot(a, a));
}

//@ spv_f64_distance needs spv_f64_length spv_f64_sub
template <typename T>
ulong spv_f64_distance(T a, T b) {
    return spv_f64_length(spv_f64_sub(a, b));
}

//@ spv_f64_normalize needs spv_f64_length spv_f64_div
template <typename T>
T spv_f64_normalize(T a) {
    return spv_f64_div(a, T(spv_f64_length(a)));
}

//@ spv_f64_cross needs spv_f64_sub spv_f64_mul
inline ulong3 spv_f64_cross(ulong3 a, ulong3 b) {
    return spv_f64_sub(spv_f64_mul(a.yzx, b.zxy), spv_f64_mul(a.zxy, b.yzx));
}

//@ spv_f64_faceforward needs spv_f64_dot spv_f64_less spv_f64_negate
template <typename T>
T spv_f64_faceforward(T normal, T incident, T reference) {
    if (spv_f64_less(spv_f64_dot(reference, incident), 0ul)) return normal;
    return spv_f64_negate(normal);
}

//@ spv_f64_reflect needs spv_f64_dot spv_f64_sub spv_f64_scale
template <typename T>
T spv_f64_reflect(T incident, T normal) {
    ulong cosine = spv_f64_dot(normal, incident);
    return spv_f64_sub(incident, spv_f64_scale(normal, spv_f64_add(cosine, cosine)));
}

//@ spv_f64_refract needs spv_f64_dot spv_f64_sub spv_f64_scale spv_f64_less spv_f64_sqrt
template <typename T>
T spv_f64_refract(T incident, T normal, ulong eta) {
    ulong one = spv_f64_one, cosine = spv_f64_dot(normal, incident);
    ulong k = spv_f64_sub(one, spv_f64_mul(spv_f64_mul(eta, eta), spv_f64_sub(one, spv_f64_mul(cosine, cosine))));
    if (spv_f64_less(k, 0ul)) return T(0ul);
    ulong along_normal = spv_f64_add(spv_f64_mul(eta, cosine), spv_f64_sqrt(k));
    return spv_f64_sub(spv_f64_scale(incident, eta), spv_f64_scale(normal, along_normal));
}
