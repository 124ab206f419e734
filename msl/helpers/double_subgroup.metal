//@ spv_f64_all_equal needs spv_f64_equal spv_all spv_broadcast_first
template <typename T>
bool spv_f64_all_equal(T value) {
    return spv_all(metal::all(spv_f64_equal(value, spv_broadcast_first(value))));
}

//@ spv_f64_sum needs spv_f64_add
struct spv_f64_sum {
    template <typename T>
    static T apply(T a, T b) { return spv_f64_add(a, b); }
};

//@ spv_f64_product needs spv_f64_mul
struct spv_f64_product {
    template <typename T>
    static T apply(T a, T b) { return spv_f64_mul(a, b); }
};

//@ spv_f64_least needs spv_f64_min
struct spv_f64_least {
    template <typename T>
    static T apply(T a, T b) { return spv_f64_min(a, b); }
};

//@ spv_f64_greatest needs spv_f64_max
struct spv_f64_greatest {
    template <typename T>
    static T apply(T a, T b) { return spv_f64_max(a, b); }
};
