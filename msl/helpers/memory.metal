//@ spv_padded
// An array element with its padding.
template <typename T, size_t Stride>
struct spv_padded {
    T value;
    char padding[Stride - sizeof(T)];
};

//@ spv_bytes
// An array element whose stride is smaller than its Metal type.
template <size_t Stride>
struct spv_bytes {
    char bytes[Stride];
};

//@ spv_descriptor
template <typename T>
struct spv_descriptor {
    T value;
};

//@ spv_offset
inline ptrdiff_t spv_offset(ptrdiff_t index, ptrdiff_t stride) {
    return index * stride;
}

//@ spv_array_length
inline uint spv_array_length(uint buffer_size, uint offset, uint stride) {
    return (metal::max(buffer_size, offset) - offset) / stride;
}

//@ spv_replicate
template <size_t N, typename T>
static metal::array<T, N> spv_replicate(T element) {
    metal::array<T, N> result;
    for (size_t i = 0; i < N; i++) {
        result[i] = element;
    }
    return result;
}

//@ spv_larger
constexpr size_t spv_larger(size_t a, size_t b) {
    return a > b ? a : b;
}

//@ spv_zero
// Each thread clears its share.
inline void spv_zero(threadgroup uchar* bytes, uint size, uint index, uint3 threads) {
    for (uint i = index; i < size; i += threads.x * threads.y * threads.z) {
        bytes[i] = 0;
    }
}
