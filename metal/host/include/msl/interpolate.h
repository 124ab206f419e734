// Pull-model interpolation (sections 2.18 and 6.12). The host has no rasterizer and gives a fragment one value for each
// input, so the value is the same everywhere in the pixel.
#pragma once

#if __METAL_VERSION__ >= 230
namespace metal {

namespace interpolation {
struct perspective;
struct no_perspective;
} // namespace interpolation

template <class T, class P> struct interpolant {
  static_assert(__metal::is_float<__metal::scalar_of<T>>, "an interpolant holds a floating-point scalar or vector");
  static_assert(__is_same(P, interpolation::perspective) || __is_same(P, interpolation::no_perspective),
                "an interpolant is interpolation::perspective or interpolation::no_perspective");
  T __value;

  T interpolate_at_center() { return __value; }
  T interpolate_at_centroid() { return __value; }
  T interpolate_at_offset(float2) { return __value; }
  T interpolate_at_sample(uint) { return __value; }
};

} // namespace metal
#endif
