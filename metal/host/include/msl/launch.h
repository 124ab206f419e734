// What generated launchers use to make an entry function's arguments, and what they add to its loops.
#pragma once

#include "graphics.h"

namespace __metal {

// These convert to whichever pointer or reference a parameter is.
struct pointer_to {
  ulong address;
  template <class T> operator T *() const { return (T *)address; }
};

struct reference_to {
  ulong address;
  template <class T> operator T &() const { return *(T *)address; }
};

// Fills a texture, a sampler or an array of them from consecutive slots.
inline void bind(void *resources, ulong bytes, abi::table table, uint slot) {
  for (uint i = 0; i < bytes / sizeof(ulong); i++) static_cast<ulong *>(resources)[i] = abi::__metal_binding(table, slot + i);
}

template <class V> V thread_input(const uint *values) {
  V input;
  for (int i = 0; i < lanes_of<V>; i++) reinterpret_cast<scalar_of<V> *>(&input)[i] = values[i];
  return input;
}

template <class T> struct stage_value {
  enum : uint { bytes = lanes_of<T> * sizeof(scalar_of<T>), runs = 1 };
};
template <class T, size_t N> struct stage_value<T[N]> {
  enum : uint { bytes = stage_value<T>::bytes, runs = N * stage_value<T>::runs };
};
#if __METAL_SINCE(200, 120)
template <class T, size_t N> struct stage_value<metal::array<T, N>> : stage_value<T[N]> {};
#endif
template <class T, int C, int R> struct stage_value<metal::matrix<T, C, R>> : stage_value<vec<T, R>[C]> {};
#if __METAL_VERSION__ >= 230
template <class T, class P> struct stage_value<metal::interpolant<T, P>> : stage_value<T> {};
#endif
#if __METAL_VERSION__ >= 400
template <class T> struct stage_value<metal::vertex_value<T>> : stage_value<T[3]> {};
#endif

template <class T> constexpr abi::shape stage_shape() {
  return {stage_value<T>::bytes, stage_value<T>::runs, sizeof(T) / stage_value<T>::runs};
}

// Counts a loop's iterations, so that threads meet only those in the same one. The runner reads the caller's frame,
// which must be that of the function with the loop.
struct loop : abi::loop {
  __attribute__((always_inline)) loop() { abi::__metal_enter_loop(this); }
  __attribute__((always_inline)) ~loop() { abi::__metal_leave_loop(this); }
};

} // namespace __metal
