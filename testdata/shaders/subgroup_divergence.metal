// Translated from SPIR-V by spv2metal.
// Needs MSL 2.3 on macOS
//
// main0 (comp): 40 x 1 x 1 threads per threadgroup
//   buffer 0: src, set 0, binding 0
//   buffer 1: dst, set 0, binding 1

#include <metal_stdlib>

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

inline uint4 spv_ballot(bool vote, uint lane) {
    uint bit = uint(vote) << (lane % 32u);
    return uint4(metal::simd_or(lane < 32u ? uint2(bit, 0u) : uint2(0u, bit)), 0u, 0u);
}

// The lanes from first up to, but not including, end. A SIMD-group has at most 64.
inline uint4 spv_lanes(uint first, uint end) {
    uint2 low = metal::clamp(uint2(first), uint2(0u, 32u), uint2(32u, 64u)) - uint2(0u, 32u);
    uint2 high = metal::clamp(uint2(end), uint2(0u, 32u), uint2(32u, 64u)) - uint2(0u, 32u);
    uint2 below_low = metal::select((uint2(1u) << low) - 1u, uint2(~0u), low == 32u);
    uint2 below_high = metal::select((uint2(1u) << high) - 1u, uint2(~0u), high == 32u);
    return uint4(below_high & ~below_low, 0u, 0u);
}

inline uint spv_ballot_count(uint4 ballot, uint end) {
    uint4 counts = metal::popcount(ballot & spv_lanes(0u, end));
    return counts.x + counts.y;
}

// Metal's own votes and ballots can count lanes that are inactive, so these are reductions.
inline bool spv_any(bool vote) {
    return metal::simd_or(ushort(vote)) != 0;
}

template <typename T>
T spv_broadcast_first(T value) {
    return spv_exchange<T>::first(value);
}

struct In {
    uint v[40];
};
static_assert(sizeof(In) == 160, "buffer layout");

struct Out {
    uint odd;
    uint sum;
    uint r[40][3];
};
static_assert(sizeof(Out) == 488, "buffer layout");

kernel void main0(
    uint gl_LocalInvocationIndex [[thread_index_in_threadgroup]],
    uint gl_SubgroupInvocationID [[thread_index_in_simdgroup]],
    const device In& src [[buffer(0)]],
    device Out& dst [[buffer(1)]],
    uint spv_gl_SubgroupSize [[threads_per_simdgroup]])
{
    uint i = gl_LocalInvocationIndex;
    uint x = src.v[i];
    uint k = x % 3u;
    ulong wide = spv_shuffle((ulong(x) << 32) | ulong(i), gl_SubgroupInvocationID);
    bool small = spv_shuffle(x < 5u, gl_SubgroupInvocationID);
    dst.r[i][0] = uint(wide >> 32) * 1000u + uint(wide) * 2u + (small ? 1u : 0u);
    if ((x & 1u) != 0u) {
        uint4 _80 = spv_ballot(true, gl_SubgroupInvocationID);
        uint n = uint(spv_ballot_count(_80, spv_gl_SubgroupSize));
        uint s = metal::simd_sum(x);
        bool _92 = spv_any((src.v[i] & 1u) == 0u);
        dst.r[i][1] = _92 ? 1u : 2u;
        bool _95 = metal::simd_is_first();
        if (_95) {
            metal::atomic_fetch_add_explicit((device metal::atomic_uint*)&dst.odd, n, metal::memory_order_relaxed);
            metal::atomic_fetch_add_explicit((device metal::atomic_uint*)&dst.sum, s, metal::memory_order_relaxed);
        }
    }
    switch (0) { default: {
        uint _selector76 = k;
        bool _falls76 = false;
        if (_falls76 || _selector76 == 0u) {
            uint _111 = spv_broadcast_first(k);
            dst.r[i][2] = _111 + 10u;
            break;
        }
        if (_falls76 || _selector76 == 1u) {
            uint _118 = spv_broadcast_first(k);
            dst.r[i][2] = _118 + 20u;
            break;
        }
        if (_falls76 || (true && _selector76 != 0u && _selector76 != 1u)) {
            uint _125 = metal::simd_min(k);
            dst.r[i][2] = _125 + 30u;
            break;
        }
    } }
}
