// Fragment functions (6.11) and per-vertex values (2.19).
#pragma once

#include "runner_values.h"

namespace __metal {

template <class V> using differentiable = require<is_one_of<scalar_of<V>, float, half>(), unpacked<V>>;

template <class V> V differentiate(abi::derivative kind, V value) {
  abi::__metal_derivative(kind, &value, describe<scalar_of<V>>(), lanes_of<V>);
  return value;
}

} // namespace __metal

namespace metal {

#define __METAL_DERIVATIVE(name, kind) \
  template <class V> __metal::differentiable<V> name(V p) { \
    return __metal::differentiate<__metal::unpacked<V>>(__metal::abi::derivative::kind, p); \
  }

__METAL_DERIVATIVE(dfdx, x)
__METAL_DERIVATIVE(dfdy, y)
__METAL_DERIVATIVE(fwidth, width)

// A stage call has no attachments. It stands for one with a single sample, in the middle of the pixel.
inline uint get_num_samples() { return 1; }
inline float2 get_sample_position(uint) { return float2(0.5f); }

// Before 2.3 the thread ends. Since then it runs on, without its writes (6.11.1.3).
inline void discard_fragment() { __metal::abi::__metal_discard(__METAL_VERSION__ < 230); }

#if __METAL_SINCE(400, 400)
enum class vertex_index { first, second, third };

template <class T> struct vertex_value {
  T get(vertex_index i) { return __values[int(i)]; }

  T __values[3];
};
#endif

} // namespace metal
