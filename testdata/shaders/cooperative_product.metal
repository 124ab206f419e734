// Translated from SPIR-V by spv2metal.
// Needs MSL 2.3 on macOS
//
// main0 (comp): 32 x 1 x 1 threads per threadgroup
//   buffer 0: src, set 0, binding 0
//   buffer 1: dst, set 0, binding 1

#include <metal_stdlib>

// A cooperative matrix is cut into 8x8 tiles, in row order. Each of the 32 lanes holds two neighbours in a row of each
// tile, so element i of a lane is in tile i / 2. Tiles at the edge may hang over.
constexpr uint spv_tile_count(uint extent) {
    return (extent + 7u) / 8u;
}

constexpr uint spv_matrix_length(uint rows, uint columns) {
    return 2u * spv_tile_count(rows) * spv_tile_count(columns);
}

// Returns the column and the row of one of a lane's elements.
template <uint Columns>
uint2 spv_matrix_position(uint element, uint lane) {
    uint tile = element / 2u;
    return uint2(tile % spv_tile_count(Columns) * 8u + lane % 4u * 2u + element % 2u,
                 tile / spv_tile_count(Columns) * 8u + lane / 4u % 8u);
}

template <typename T, typename Pointer>
T spv_get_element(Pointer memory, uint index) {
    return memory[index];
}

template <typename T, typename Pointer>
void spv_set_element(Pointer memory, uint index, T value) {
    memory[index] = value;
}

template <typename T, uint Rows, uint Columns, typename Pointer, typename Stride>
metal::array<T, spv_matrix_length(Rows, Columns)> spv_matrix_load(Pointer memory, Stride stride, bool column_major, uint lane) {
    metal::array<T, spv_matrix_length(Rows, Columns)> matrix = {};
    for (uint i = 0; i < spv_matrix_length(Rows, Columns); i++) {
        uint2 at = spv_matrix_position<Columns>(i, lane);
        if (at.x < Columns && at.y < Rows) {
            matrix[i] = spv_get_element<T>(memory, column_major ? at.x * stride + at.y : at.y * stride + at.x);
        }
    }
    return matrix;
}

// MSL does not say which lane holds which element of a simdgroup_matrix, so tiles pass through threadgroup memory.
template <typename T, uint Rows, uint Columns, typename Matrix>
metal::simdgroup_matrix<T, 8, 8> spv_to_tile(thread Matrix& matrix, uint index, threadgroup T* memory, uint lane) {
    metal::simdgroup_barrier(metal::mem_flags::mem_threadgroup);
    for (uint i = 0; i < 2u; i++) {
        uint2 at = spv_matrix_position<Columns>(2u * index + i, lane);
        memory[2u * lane + i] = at.x < Columns && at.y < Rows ? T(matrix[2u * index + i]) : T(0);
    }
    metal::simdgroup_barrier(metal::mem_flags::mem_threadgroup);
    metal::simdgroup_matrix<T, 8, 8> tile;
    metal::simdgroup_load(tile, memory);
    return tile;
}

// Computes a * b + c in T. The shapes are M x K, K x N and M x N.
template <typename Result, typename T, uint M, uint K, uint N, typename A, typename B, typename C>
metal::array<Result, spv_matrix_length(M, N)> spv_matrix_multiply(A a, B b, C c, threadgroup float* scratch, uint lane) {
    threadgroup T* memory = (threadgroup T*)scratch;
    metal::simdgroup_matrix<T, 8, 8> row[spv_tile_count(K)], right[spv_tile_count(K) * spv_tile_count(N)];
    for (uint i = 0; i < spv_tile_count(K) * spv_tile_count(N); i++) {
        right[i] = spv_to_tile<T, K, N>(b, i, memory, lane);
    }
    metal::array<Result, spv_matrix_length(M, N)> result;
    for (uint y = 0; y < spv_tile_count(M); y++) {
        for (uint k = 0; k < spv_tile_count(K); k++) {
            row[k] = spv_to_tile<T, M, K>(a, y * spv_tile_count(K) + k, memory, lane);
        }
        for (uint x = 0; x < spv_tile_count(N); x++) {
            uint index = y * spv_tile_count(N) + x;
            metal::simdgroup_matrix<T, 8, 8> sum = spv_to_tile<T, M, N>(c, index, memory, lane);
            for (uint k = 0; k < spv_tile_count(K); k++) {
                metal::simdgroup_multiply_accumulate(sum, row[k], right[k * spv_tile_count(N) + x], sum);
            }
            metal::simdgroup_barrier(metal::mem_flags::mem_threadgroup);
            metal::simdgroup_store(sum, memory);
            metal::simdgroup_barrier(metal::mem_flags::mem_threadgroup);
            result[2u * index] = Result(memory[2u * lane]);
            result[2u * index + 1u] = Result(memory[2u * lane + 1u]);
        }
    }
    return result;
}

template <size_t N, typename T>
static metal::array<T, N> spv_replicate(T element) {
    metal::array<T, N> result;
    for (size_t i = 0; i < N; i++) {
        result[i] = element;
    }
    return result;
}

template <typename T, uint Rows, uint Columns, typename Pointer, typename Stride>
void spv_matrix_store(Pointer memory, Stride stride, bool column_major, uint lane,
                      metal::array<T, spv_matrix_length(Rows, Columns)> matrix) {
    for (uint i = 0; i < spv_matrix_length(Rows, Columns); i++) {
        uint2 at = spv_matrix_position<Columns>(i, lane);
        if (at.x < Columns && at.y < Rows) {
            spv_set_element<T>(memory, column_major ? at.x * stride + at.y : at.y * stride + at.x, matrix[i]);
        }
    }
}

// Metal exchanges neither bools nor 64-bit values, so those specialize this.
template <typename T>
struct spv_exchange {
    static T shuffle(T value, ushort lane) { return metal::simd_shuffle(value, lane); }
    static T first(T value) { return metal::simd_broadcast_first(value); }
};

template <typename T>
T spv_shuffle(T value, uint lane) {
    return spv_exchange<T>::shuffle(value, ushort(lane));
}

// simdgroup_matrix has no integer form. TA, TB, TC and T give each matrix the sign that the instruction asks for.
template <typename Result, typename TA, typename TB, typename TC, typename T, bool Saturates, uint M, uint K, uint N,
          typename A, typename B, typename C>
metal::array<Result, spv_matrix_length(M, N)> spv_matrix_multiply_integers(A a, B b, C c, uint lane) {
    metal::array<Result, spv_matrix_length(M, N)> result;
    for (uint i = 0; i < spv_matrix_length(M, N); i++) {
        uint y = i / 2u / spv_tile_count(N), x = i / 2u % spv_tile_count(N);
        uint sum = 0;
        for (uint k = 0; k < K; k++) {
            TA left = spv_shuffle(TA(a[2u * (y * spv_tile_count(K) + k / 8u) + k % 2u]), lane / 4u * 4u + k % 8u / 2u);
            TB right = spv_shuffle(TB(b[2u * (k / 8u * spv_tile_count(N) + x) + i % 2u]), k % 8u * 4u + lane % 4u);
            sum += uint(left) * uint(right);
        }
        result[i] = Saturates ? Result(metal::addsat(T(sum), T(TC(c[i])))) : Result(sum + uint(TC(c[i])));
    }
    return result;
}

struct In {
    half a[256];
    half b[384];
    char p[256];
    char q[384];
};
static_assert(sizeof(In) == 1920, "buffer layout");

struct Out {
    float c[384];
    int d[384];
};
static_assert(sizeof(Out) == 3072, "buffer layout");

#ifdef SPIRV_CROSS_CONSTANT_ID_0
constant uint M = uint(SPIRV_CROSS_CONSTANT_ID_0);
#else
constant uint M = 16u;
#endif

#ifdef SPIRV_CROSS_CONSTANT_ID_1
constant uint N = uint(SPIRV_CROSS_CONSTANT_ID_1);
#else
constant uint N = 24u;
#endif

kernel void main0(
    const device In& src [[buffer(0)]],
    device Out& dst [[buffer(1)]],
    uint spv_gl_SubgroupInvocationID [[thread_index_in_simdgroup]],
    uint spv_gl_SubgroupSize [[threads_per_simdgroup]],
    uint spv_gl_SubgroupID [[simdgroup_index_in_threadgroup]])
{
    threadgroup float spv_tiles[(32u * 1u * 1u + 31) / 32][64];
    threadgroup float* spv_tile = spv_tiles[spv_gl_SubgroupID];
    metal::array<half, spv_matrix_length(M, 16u)> a = spv_matrix_load<half, M, 16u>((const device half*)&src.a[0], 16u, bool(0), spv_gl_SubgroupInvocationID);
    metal::array<half, spv_matrix_length(16u, N)> b = spv_matrix_load<half, 16u, N>((const device half*)&src.b[0], 16u, bool(1), spv_gl_SubgroupInvocationID);
    metal::array<float, spv_matrix_length(M, N)> c = spv_matrix_multiply<float, float, M, 16u, N>(a, b, spv_replicate<spv_matrix_length(M, N)>(1.0f), spv_tile, spv_gl_SubgroupInvocationID);
    metal::array<float, spv_matrix_length(M, N)> _48 = c;
    metal::array<float, spv_matrix_length(M, N)> _50;
    for (uint _i = 0; _i < spv_matrix_length(M, N); _i++) {
        _50[_i] = float(_48[_i] * 0.5f);
    }
    metal::array<float, spv_matrix_length(M, N)> _51 = c;
    metal::array<float, spv_matrix_length(M, N)> _52;
    for (uint _i = 0; _i < spv_matrix_length(M, N); _i++) {
        _52[_i] = float(_50[_i] + _51[_i]);
    }
    c = _52;
    int i = 0;
    for (; i < int(uint(spv_matrix_length(M, N))); i = int(uint(i) + 1u)) {
        c[i] = c[i] - 2.0f;
    }
    spv_matrix_store<float, M, N>((device float*)&dst.c[0], N, bool(0), spv_gl_SubgroupInvocationID, c);
    metal::array<char, spv_matrix_length(M, 16u)> p = spv_matrix_load<char, M, 16u>((const device char*)&src.p[0], 16u, bool(0), spv_gl_SubgroupInvocationID);
    metal::array<char, spv_matrix_length(16u, N)> q = spv_matrix_load<char, 16u, N>((const device char*)&src.q[0], N, bool(0), spv_gl_SubgroupInvocationID);
    metal::array<int, spv_matrix_length(M, N)> d = spv_matrix_multiply_integers<int, char, char, int, int, false, M, 16u, N>(p, q, spv_replicate<spv_matrix_length(M, N)>(7), spv_gl_SubgroupInvocationID);
    metal::array<int, spv_matrix_length(M, N)> _104 = d;
    metal::array<int, spv_matrix_length(M, N)> _105;
    for (uint _i = 0; _i < spv_matrix_length(M, N); _i++) {
        _105[_i] = int(-uint(_104[_i]));
    }
    spv_matrix_store<int, M, N>((device int*)&dst.d[0], M, bool(1), spv_gl_SubgroupInvocationID, _105);
}
