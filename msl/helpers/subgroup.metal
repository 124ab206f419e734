//@ spv_any since 2.1 2.3
// Metal's own votes and ballots can count lanes that are inactive, so these are reductions.
inline bool spv_any(bool vote) {
    return metal::simd_or(ushort(vote)) != 0;
}

//@ spv_all needs spv_any
inline bool spv_all(bool vote) {
    return !spv_any(!vote);
}

//@ spv_ballot since 2.1 2.3
inline uint4 spv_ballot(bool vote, uint lane) {
    uint bit = uint(vote) << (lane % 32u);
    return uint4(metal::simd_or(lane < 32u ? uint2(bit, 0u) : uint2(0u, bit)), 0u, 0u);
}

//@ spv_ballot_bit
inline bool spv_ballot_bit(uint4 ballot, uint lane) {
    return (ballot[lane / 32u % 4u] >> (lane % 32u) & 1u) != 0u;
}

//@ spv_lanes
// The lanes from first up to, but not including, end. A SIMD-group has at most 64.
inline uint4 spv_lanes(uint first, uint end) {
    uint2 low = metal::clamp(uint2(first), uint2(0u, 32u), uint2(32u, 64u)) - uint2(0u, 32u);
    uint2 high = metal::clamp(uint2(end), uint2(0u, 32u), uint2(32u, 64u)) - uint2(0u, 32u);
    uint2 below_low = metal::select((uint2(1u) << low) - 1u, uint2(~0u), low == 32u);
    uint2 below_high = metal::select((uint2(1u) << high) - 1u, uint2(~0u), high == 32u);
    return uint4(below_high & ~below_low, 0u, 0u);
}

//@ spv_ballot_count needs spv_lanes
inline uint spv_ballot_count(uint4 ballot, uint end) {
    uint4 counts = metal::popcount(ballot & spv_lanes(0u, end));
    return counts.x + counts.y;
}

//@ spv_ballot_lowest needs spv_lanes
inline uint spv_ballot_lowest(uint4 ballot, uint width) {
    ballot &= spv_lanes(0u, width);
    return ballot.x != 0u ? metal::ctz(ballot.x) : 32u + metal::ctz(ballot.y);
}

//@ spv_ballot_highest needs spv_lanes
inline uint spv_ballot_highest(uint4 ballot, uint width) {
    ballot &= spv_lanes(0u, width);
    return ballot.y != 0u ? 63u - metal::clz(ballot.y) : 31u - metal::clz(ballot.x);
}

//@ spv_exchange since 2.1 2.2
// Metal exchanges neither bools nor 64-bit values, so those specialize this.
template <typename T>
struct spv_exchange {
    static T shuffle(T value, ushort lane) { return metal::simd_shuffle(value, lane); }
    static T first(T value) { return metal::simd_broadcast_first(value); }
};

//@ spv_exchange_bool needs spv_exchange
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

//@ spv_exchange_wide needs spv_exchange since 2.2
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

//@ spv_shuffle needs spv_exchange
template <typename T>
T spv_shuffle(T value, uint lane) {
    return spv_exchange<T>::shuffle(value, ushort(lane));
}

//@ spv_broadcast_first needs spv_exchange
template <typename T>
T spv_broadcast_first(T value) {
    return spv_exchange<T>::first(value);
}

//@ spv_all_equal needs spv_all spv_broadcast_first
template <typename T>
bool spv_all_equal(T value) {
    return spv_all(metal::all(value == spv_broadcast_first(value)));
}

//@ spv_rotate needs spv_shuffle
template <typename T>
T spv_rotate(T value, uint delta, uint lane, uint cluster) {
    return spv_shuffle(value, (lane & ~(cluster - 1u)) + ((lane + delta) & (cluster - 1u)));
}

//@ spv_quad_shuffle since 2.0
template <typename T>
T spv_quad_shuffle(T value, uint lane) {
    return metal::quad_shuffle(value, ushort(lane));
}

inline bool spv_quad_shuffle(bool value, uint lane) {
    return bool(metal::quad_shuffle(ushort(value), ushort(lane)));
}

template <int N>
metal::vec<bool, N> spv_quad_shuffle(metal::vec<bool, N> value, uint lane) {
    return metal::vec<bool, N>(metal::quad_shuffle(metal::vec<ushort, N>(value), ushort(lane)));
}

//@ spv_quad_swap since 2.0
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

//@ spv_quad_wide needs spv_quad_shuffle spv_quad_swap since 2.2
// Metal exchanges no 64-bit values, so they go in halves.
#define spv_quad_in_halves(function) \
    inline ulong function(ulong value, uint to) { return as_type<ulong>(function(as_type<uint2>(value), to)); } \
    inline long function(long value, uint to) { return as_type<long>(function(as_type<uint2>(value), to)); } \
    template <int N> \
    metal::vec<ulong, N> function(metal::vec<ulong, N> value, uint to) { \
        for (int i = 0; i < N; i++) value[i] = function(ulong(value[i]), to); \
        return value; \
    } \
    template <int N> \
    metal::vec<long, N> function(metal::vec<long, N> value, uint to) { \
        return metal::vec<long, N>(function(metal::vec<ulong, N>(value), to)); \
    }
spv_quad_in_halves(spv_quad_shuffle)
spv_quad_in_halves(spv_quad_swap)

//@ spv_fold needs spv_ballot spv_ballot_bit spv_shuffle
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

//@ spv_sum
struct spv_sum {
    template <typename T>
    static T apply(T a, T b) { return T(a + b); }
};

//@ spv_product
struct spv_product {
    template <typename T>
    static T apply(T a, T b) { return T(a * b); }
    static ushort apply(ushort a, ushort b) { return ushort(uint(a) * b); }
};

//@ spv_min
struct spv_min {
    template <typename T>
    static T apply(T a, T b) { return metal::min(a, b); }
};

//@ spv_max
struct spv_max {
    template <typename T>
    static T apply(T a, T b) { return metal::max(a, b); }
};

//@ spv_and
struct spv_and {
    template <typename T>
    static T apply(T a, T b) { return T(a & b); }
};

//@ spv_or
struct spv_or {
    template <typename T>
    static T apply(T a, T b) { return T(a | b); }
};

//@ spv_xor
struct spv_xor {
    template <typename T>
    static T apply(T a, T b) { return T(a ^ b); }
};
