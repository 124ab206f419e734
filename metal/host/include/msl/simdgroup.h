// Barriers (6.10.1), SIMD-group functions (6.10.2) and quad-group functions (6.10.3).
#pragma once

#include "runner_values.h"

namespace __metal {

// The specification gives quad-groups 64-bit integers and bfloat too, but Apple's library does not.
template <class V, class T = scalar_of<V>>
using group_value = require<(is_integer<T> && sizeof(T) < 8) || is_one_of<T, float, half>(), unpacked<V>>;
template <class V> using group_integer = require<is_integer<scalar_of<V>>, group_value<V>>;

template <class V> V shuffle(uint width, abi::shuffle kind, V data, V filling, uint operand) {
  abi::__metal_shuffle(width, kind, &data, &filling, sizeof data, operand);
  return data;
}

template <class V> V reduce_lanes(uint width, abi::reduction operation, abi::scan extent, V data) {
  abi::__metal_reduce(width, operation, extent, &data, describe<scalar_of<V>>(), lanes_of<V>);
  return data;
}

} // namespace __metal

#define __METAL_SHUFFLE(group, name, kind) \
  template <class V> __metal::group_value<V> group##_##name(V data, ushort operand) { \
    return __metal::shuffle<__metal::unpacked<V>>(__metal::abi::group##_width, __metal::abi::shuffle::kind, data, data, operand); \
  }

#define __METAL_SHUFFLE_AND_FILL(group, way) \
  template <class V> __metal::group_value<V> group##_shuffle_and_fill_##way( \
      V data, V filling, ushort delta, ushort modulo = __metal::abi::group##_width) { \
    return __metal::shuffle<__metal::unpacked<V>>(modulo, __metal::abi::shuffle::fill_##way, data, filling, delta); \
  }

#define __METAL_REDUCTION(group, types, name, operation, extent) \
  template <class V> __metal::group_##types<V> group##_##name(V data) { \
    using namespace __metal::abi; \
    return __metal::reduce_lanes<__metal::unpacked<V>>(group##_width, reduction::operation, scan::extent, data); \
  }

// Table 6.14 gives simd_shuffle_xor only integers, but Apple's library takes floats as well.
#define __METAL_SHUFFLES(group) \
  __METAL_SHUFFLE(group, broadcast, broadcast) \
  __METAL_SHUFFLE(group, shuffle, from_lane) \
  __METAL_SHUFFLE(group, shuffle_up, up) \
  __METAL_SHUFFLE(group, shuffle_down, down) \
  __METAL_SHUFFLE(group, shuffle_xor, by_xor)

#define __METAL_LATER_SHUFFLES(group) \
  __METAL_SHUFFLE(group, shuffle_rotate_up, rotate_up) \
  __METAL_SHUFFLE(group, shuffle_rotate_down, rotate_down) \
  template <class V> __metal::group_value<V> group##_broadcast_first(V data) { \
    return __metal::shuffle<__metal::unpacked<V>>(__metal::abi::group##_width, __metal::abi::shuffle::first, data, data, 0); \
  }

#define __METAL_VOTES(group) \
  inline group##_vote group##_active_threads_mask() { return group##_ballot(true); } \
  inline bool group##_any(bool vote) { return group##_ballot(vote).any(); } \
  inline bool group##_all(bool vote) { return !group##_any(!vote); } \
  inline bool group##_is_first() { \
    uint lane = __metal::abi::__metal_thread_inputs()->thread_index_in_threadgroup[0] % __metal::abi::group##_width; \
    return __builtin_ctz(__metal::abi::__metal_vote(__metal::abi::group##_width, true)) == lane; \
  }

#define __METAL_REDUCTIONS(group) \
  __METAL_REDUCTION(group, value, sum, sum, whole) \
  __METAL_REDUCTION(group, value, product, product, whole) \
  __METAL_REDUCTION(group, value, min, min, whole) \
  __METAL_REDUCTION(group, value, max, max, whole) \
  __METAL_REDUCTION(group, value, prefix_inclusive_sum, sum, inclusive) \
  __METAL_REDUCTION(group, value, prefix_exclusive_sum, sum, exclusive) \
  __METAL_REDUCTION(group, value, prefix_inclusive_product, product, inclusive) \
  __METAL_REDUCTION(group, value, prefix_exclusive_product, product, exclusive) \
  __METAL_REDUCTION(group, integer, and, bit_and, whole) \
  __METAL_REDUCTION(group, integer, or, bit_or, whole) \
  __METAL_REDUCTION(group, integer, xor, bit_xor, whole) \
  inline bool group##_is_helper_thread() { return __metal::abi::__metal_is_helper(); }

namespace metal {

// Threads take turns on one processor, so a barrier has no memory to order.
#if __METAL_SINCE(410, 410)
#define __METAL_BARRIER_PARAMETERS(scope) mem_flags, memory_order = memory_order_seq_cst, thread_scope = scope
#else
#define __METAL_BARRIER_PARAMETERS(scope) mem_flags
#endif

inline void threadgroup_barrier(__METAL_BARRIER_PARAMETERS(thread_scope_threadgroup)) {
  __metal::abi::__metal_threadgroup_barrier();
}

#if __METAL_SINCE(200, 120)
inline void simdgroup_barrier(__METAL_BARRIER_PARAMETERS(thread_scope_simdgroup)) {
  __metal::abi::__metal_vote(__metal::abi::simd_width, true);
}
#endif

#if __METAL_SINCE(200, 200)
__METAL_SHUFFLES(quad)
#endif

#if __METAL_SINCE(200, 220)
__METAL_SHUFFLES(simd)
#endif

#if __METAL_SINCE(210, 220)
class simd_vote {
public:
  typedef __metal::choose<__METAL_SINCE(210, 230), ulong, uint> vote_t;
  explicit constexpr simd_vote(vote_t v = 0) : __bits(v) {}
  explicit constexpr operator vote_t() const { return __bits; }
  bool all() const { return uint(__bits) == ~0u; }
  bool any() const { return uint(__bits) != 0; }

private:
  vote_t __bits;
};

class quad_vote {
public:
  typedef ushort vote_t;
  explicit constexpr quad_vote(vote_t v = 0) : __bits(v & 15) {}
  explicit constexpr operator vote_t() const { return __bits; }
  bool all() const { return __bits == 15; }
  bool any() const { return __bits != 0; }

private:
  vote_t __bits;
};

// The bits above the SIMD-group's width are undefined, so they are not left as zeros.
inline simd_vote simd_ballot(bool vote) {
  return simd_vote(0x7f7f7f7f00000000 | __metal::abi::__metal_vote(__metal::abi::simd_width, vote));
}

inline quad_vote quad_ballot(bool vote) { return quad_vote(__metal::abi::__metal_vote(__metal::abi::quad_width, vote)); }

__METAL_LATER_SHUFFLES(simd)
__METAL_LATER_SHUFFLES(quad)
__METAL_VOTES(simd)
#endif

#if __METAL_SINCE(210, 230)
__METAL_VOTES(quad)
__METAL_REDUCTIONS(simd)
__METAL_REDUCTIONS(quad)
#endif

#if __METAL_SINCE(240, 240)
__METAL_SHUFFLE_AND_FILL(simd, up)
__METAL_SHUFFLE_AND_FILL(simd, down)
__METAL_SHUFFLE_AND_FILL(quad, up)
__METAL_SHUFFLE_AND_FILL(quad, down)
#endif

} // namespace metal
