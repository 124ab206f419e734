// Common functions (section 6.3).
#pragma once

namespace metal {

__METAL_MATH(3, clamp, fmin(fmax(x, y), z))
__METAL_MATH(1, saturate, clamp(x, 0, 1))

#define __METAL_COMMON(N, name, ...) \
  __METAL_EACH_FLOAT(__METAL_OVERLOAD, N, name, __VA_ARGS__) __METAL_LANEWISE##N(name, floats)

template <class T> T __hermite(T t) { return t * t * (3 - 2 * t); }

__METAL_COMMON(3, mix, x + (y - x) * z)
__METAL_COMMON(1, sign, x > 0 ? T(1) : x < 0 ? T(-1) : x == 0 ? x : T(0))
__METAL_COMMON(3, smoothstep, __hermite(saturate(T((z - x) / (y - x)))))
__METAL_COMMON(2, step, y >= x) // a NaN gives 0 in Apple's library, and 1 in the specification

} // namespace metal
