//@ spv_factor_range
// Returns the index of a patch's first outer or inner factor, and how many there are.
inline uint2 spv_factor_range(uint patch, bool is_quad, bool is_inner) {
    uint outer = is_quad ? 4u : 3u, inner = is_quad ? 2u : 1u;
    return uint2(patch * (outer + inner) + (is_inner ? outer : 0u), is_inner ? inner : outer);
}

//@ spv_store_levels needs spv_factor_range
inline void spv_store_levels(threadgroup float* levels, device half* factors, uint patch, bool is_quad, bool is_inner) {
    uint2 range = spv_factor_range(patch, is_quad, is_inner);
    for (uint i = 0; i < range.y; i++) {
        // A tiny level must not round to zero, which discards the patch.
        factors[range.x + i] = half(levels[i] > 0.0f ? metal::max(levels[i], 0x1p-14f) : levels[i]);
    }
}

//@ spv_load_levels needs spv_factor_range
template <typename Levels>
void spv_load_levels(thread Levels& levels, const device half* factors, uint patch, bool is_quad, bool is_inner) {
    uint2 range = spv_factor_range(patch, is_quad, is_inner);
    for (uint i = 0; i < range.y; i++) {
        levels[i] = float(factors[range.x + i]);
    }
}
