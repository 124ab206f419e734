// Translated from SPIR-V by spv2metal.
// Needs MSL 2.3 on macOS
//
// main0 (comp): 64 x 1 x 1 threads per threadgroup
//   buffer 0: src, set 0, binding 0
//   buffer 1: dst, set 0, binding 1

#include <metal_stdlib>

// The lanes from first up to, but not including, end. A SIMD-group has at most 64.
inline uint4 spv_lanes(uint first, uint end) {
    uint2 low = metal::clamp(uint2(first), uint2(0u, 32u), uint2(32u, 64u)) - uint2(0u, 32u);
    uint2 high = metal::clamp(uint2(end), uint2(0u, 32u), uint2(32u, 64u)) - uint2(0u, 32u);
    uint2 below_low = metal::select((uint2(1u) << low) - 1u, uint2(~0u), low == 32u);
    uint2 below_high = metal::select((uint2(1u) << high) - 1u, uint2(~0u), high == 32u);
    return uint4(below_high & ~below_low, 0u, 0u);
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

template <typename T>
T spv_rotate(T value, uint delta, uint lane, uint cluster) {
    return spv_shuffle(value, (lane & ~(cluster - 1u)) + ((lane + delta) & (cluster - 1u)));
}

// Directions 0, 1 and 2 are horizontal, vertical and diagonal.
template <typename T>
T spv_quad_swap(T value, uint direction) {
    return metal::quad_shuffle_xor(value, ushort(direction + 1u));
}

inline bool spv_quad_swap(bool value, uint direction) {
    return bool(spv_quad_swap(ushort(value), direction));
}

template <int N>
metal::vec<bool, N> spv_quad_swap(metal::vec<bool, N> value, uint direction) {
    return metal::vec<bool, N>(spv_quad_swap(metal::vec<ushort, N>(value), direction));
}

template <>
struct spv_exchange<ulong> {
    static ulong shuffle(ulong value, ushort lane) { return as_type<ulong>(metal::simd_shuffle(as_type<uint2>(value), lane)); }
    static ulong first(ulong value) { return as_type<ulong>(metal::simd_broadcast_first(as_type<uint2>(value))); }
};

template <>
struct spv_exchange<long> {
    static long shuffle(long value, ushort lane) { return long(spv_exchange<ulong>::shuffle(ulong(value), lane)); }
    static long first(long value) { return long(spv_exchange<ulong>::first(ulong(value))); }
};

template <int N>
struct spv_exchange<metal::vec<ulong, N>> {
    typedef metal::vec<ulong, N> T;
    typedef metal::vec<uint, N> Half;
    static T shuffle(T value, ushort lane) {
        return T(metal::simd_shuffle(Half(value), lane)) | T(metal::simd_shuffle(Half(value >> T(32)), lane)) << T(32);
    }
    static T first(T value) {
        return T(metal::simd_broadcast_first(Half(value))) | T(metal::simd_broadcast_first(Half(value >> T(32)))) << T(32);
    }
};

template <int N>
struct spv_exchange<metal::vec<long, N>> {
    typedef metal::vec<long, N> T;
    typedef metal::vec<ulong, N> Bits;
    static T shuffle(T value, ushort lane) { return T(spv_exchange<Bits>::shuffle(Bits(value), lane)); }
    static T first(T value) { return T(spv_exchange<Bits>::first(Bits(value))); }
};

inline uint spv_ballot_count(uint4 ballot, uint end) {
    uint4 counts = metal::popcount(ballot & spv_lanes(0u, end));
    return counts.x + counts.y;
}

inline uint4 spv_ballot(bool vote, uint lane) {
    uint bit = uint(vote) << (lane % 32u);
    return uint4(metal::simd_or(lane < 32u ? uint2(bit, 0u) : uint2(0u, bit)), 0u, 0u);
}

inline bool spv_ballot_bit(uint4 ballot, uint lane) {
    return (ballot[lane / 32u % 4u] >> (lane % 32u) & 1u) != 0u;
}

// Combines the active lanes of this lane's cluster that are below end: the scans and reductions that Metal lacks.
template <typename Operation, typename T>
T spv_fold(T value, T identity, uint lane, uint cluster, uint end) {
    uint4 active = spv_ballot(true, lane);
    T result = identity;
    for (uint i = 0; i < cluster; i++) {
        uint source = (lane & ~(cluster - 1u)) + i;
        bool counts = source < end && spv_ballot_bit(active, source);
        T other = spv_shuffle(value, counts ? source : lane);
        if (counts) {
            result = Operation::apply(result, other);
        }
    }
    return result;
}

struct spv_min {
    template <typename T>
    static T apply(T a, T b) { return metal::min(a, b); }
};

struct spv_sum {
    template <typename T>
    static T apply(T a, T b) { return T(a + b); }
};

struct spv_xor {
    template <typename T>
    static T apply(T a, T b) { return T(a ^ b); }
};

inline uint spv_ballot_highest(uint4 ballot, uint width) {
    ballot &= spv_lanes(0u, width);
    return ballot.y != 0u ? 63u - metal::clz(ballot.y) : 31u - metal::clz(ballot.x);
}

// Metal's own votes and ballots can count lanes that are inactive, so these are reductions.
inline bool spv_any(bool vote) {
    return metal::simd_or(ushort(vote)) != 0;
}

inline bool spv_all(bool vote) {
    return !spv_any(!vote);
}

template <typename T>
T spv_broadcast_first(T value) {
    return spv_exchange<T>::first(value);
}

template <typename T>
bool spv_all_equal(T value) {
    return spv_all(metal::all(value == spv_broadcast_first(value)));
}

template <>
struct spv_exchange<bool> {
    static bool shuffle(bool value, ushort lane) { return bool(metal::simd_shuffle(ushort(value), lane)); }
    static bool first(bool value) { return bool(metal::simd_broadcast_first(ushort(value))); }
};

template <int N>
struct spv_exchange<metal::vec<bool, N>> {
    typedef metal::vec<bool, N> T;
    static T shuffle(T value, ushort lane) { return T(metal::simd_shuffle(metal::vec<ushort, N>(value), lane)); }
    static T first(T value) { return T(metal::simd_broadcast_first(metal::vec<ushort, N>(value))); }
};

struct In {
    int v[64];
};
static_assert(sizeof(In) == 256, "buffer layout");

struct Out {
    int r[64][12];
};
static_assert(sizeof(Out) == 3072, "buffer layout");

kernel void main0(
    uint gl_LocalInvocationIndex [[thread_index_in_threadgroup]],
    uint spv_gl_SubgroupInvocationID [[thread_index_in_simdgroup]],
    uint spv_gl_SubgroupSize [[threads_per_simdgroup]],
    const device In& src [[buffer(0)]],
    device Out& dst [[buffer(1)]])
{
    uint4 gl_SubgroupGtMask = spv_lanes(spv_gl_SubgroupInvocationID + 1u, spv_gl_SubgroupSize);
    uint i = gl_LocalInvocationIndex;
    int x = int(uint(src.v[i]) + i * 37u % 11u - 5u);
    dst.r[i][0] = spv_shuffle(x, spv_gl_SubgroupInvocationID ^ (i % 4u));
    dst.r[i][1] = spv_rotate(x, 3u, spv_gl_SubgroupInvocationID, spv_gl_SubgroupSize);
    dst.r[i][2] = spv_quad_swap(x, 2u);
    long _66 = spv_shuffle(long(ulong(long(x)) << 33), 2u);
    dst.r[i][3] = int(_66 >> 32);
    dst.r[i][4] = int(uint(spv_ballot_count(gl_SubgroupGtMask, spv_gl_SubgroupSize)));
    if (i % 3u != 0u) {
        dst.r[i][5] = spv_fold<spv_min>(x, int(2147483647), spv_gl_SubgroupInvocationID, spv_gl_SubgroupSize, spv_gl_SubgroupInvocationID);
        dst.r[i][6] = int(spv_fold<spv_sum>(uint(x), uint(0), spv_gl_SubgroupInvocationID, 4u, spv_gl_SubgroupSize));
        bool _100 = bool(spv_fold<spv_xor>(ushort(x > 0), ushort(0), spv_gl_SubgroupInvocationID, spv_gl_SubgroupSize, spv_gl_SubgroupInvocationID + 1u));
        dst.r[i][7] = _100 ? 1 : 0;
        long _109 = long(spv_fold<spv_sum>(ulong(long(ulong(long(x)) << 31)), ulong(0), spv_gl_SubgroupInvocationID, spv_gl_SubgroupSize, spv_gl_SubgroupSize));
        dst.r[i][8] = int(_109 >> 31);
        uint4 _117 = spv_ballot(x > 0, spv_gl_SubgroupInvocationID);
        dst.r[i][9] = int(uint(spv_ballot_count(_117, spv_gl_SubgroupInvocationID)));
        uint4 _124 = spv_ballot(true, spv_gl_SubgroupInvocationID);
        dst.r[i][10] = int(uint(spv_ballot_highest(_124, spv_gl_SubgroupSize)));
        bool _132 = spv_all_equal(x > 0);
        bool _136 = spv_broadcast_first(x > 0);
        dst.r[i][11] = int(uint(_132 ? 1 : 0) + 2u * uint(_136 ? 1 : 0));
    }
}
