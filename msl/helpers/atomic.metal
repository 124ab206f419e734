//@ spv_compare_exchange
// Metal's exchange is weak: it may fail although the value matched.
template <typename Pointer, typename T>
T spv_compare_exchange(Pointer object, T value, T comparator) {
    T seen = comparator;
    while (!metal::atomic_compare_exchange_weak_explicit(object, &seen, value, metal::memory_order_relaxed,
                                                         metal::memory_order_relaxed) && seen == comparator) {
    }
    return seen;
}

//@ spv_texel_compare_exchange
// Metal's exchange is weak: it may fail although the value matched.
template <typename Texture, typename T, typename... Coordinates>
T spv_texel_compare_exchange(Texture texture, T value, T comparator, Coordinates... coordinates) {
    metal::vec<T, 4> seen = metal::vec<T, 4>(comparator);
    while (!texture.atomic_compare_exchange_weak(coordinates..., &seen, metal::vec<T, 4>(value)) && seen.x == comparator) {
    }
    return seen.x;
}

//@ spv_atomic_float
// Updates a float through its bits, where Metal has no atomic for it.
template <typename Operation, typename Pointer>
float spv_atomic_float(Pointer object, float value) {
    uint seen = metal::atomic_load_explicit(object, metal::memory_order_relaxed);
    while (!metal::atomic_compare_exchange_weak_explicit(object, &seen, as_type<uint>(Operation::apply(as_type<float>(seen), value)),
                                                         metal::memory_order_relaxed, metal::memory_order_relaxed)) {
    }
    return as_type<float>(seen);
}
