//@ spv_layer
inline uint spv_layer(float coordinate) {
    return uint(metal::clamp(metal::rint(coordinate), 0.0f, 65535.0f));
}

//@ spv_query_lod_1d
// A 1D texture has one level, and no function for this.
inline float2 spv_query_lod_1d(float coordinate, uint width) {
    float texels = metal::max(metal::abs(metal::dfdx(coordinate)), metal::abs(metal::dfdy(coordinate))) * float(width);
    return float2(0.0f, metal::log2(texels));
}

//@ spv_fence
// A thread does not see its own writes to a texture until it has fenced.
template <typename Texture>
void spv_fence(Texture texture) {
    texture.fence();
}
