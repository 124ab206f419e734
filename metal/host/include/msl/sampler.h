// Samplers (2.10). The enumerations have the values of Metal's API.
#pragma once

#include "runner_values.h"

#if __METAL_SINCE(120, 230)
#define __METAL_ADDRESS_MODES { clamp_to_edge = 0, repeat = 2, mirrored_repeat, clamp_to_zero, clamp_to_border }
#else
#define __METAL_ADDRESS_MODES { clamp_to_edge = 0, repeat = 2, mirrored_repeat, clamp_to_zero }
#endif

namespace metal {

enum class coord { normalized, pixel };
enum class address __METAL_ADDRESS_MODES;
enum class s_address __METAL_ADDRESS_MODES;
enum class t_address __METAL_ADDRESS_MODES;
enum class r_address __METAL_ADDRESS_MODES;
enum class filter { nearest, linear };
enum class mag_filter { nearest, linear };
enum class min_filter { nearest, linear };
enum class mip_filter { none, nearest, linear };
enum class compare_func { never, less, equal, less_equal, greater, not_equal, greater_equal, always };
#if __METAL_SINCE(120, 230)
enum class border_color { transparent_black, opaque_black, opaque_white };
#endif
#if __METAL_SINCE(230, 300)
enum class reduction { weighted_average, minimum, maximum };
#endif

#if __METAL_SINCE(200, 120)
struct max_anisotropy {
  constexpr explicit max_anisotropy(int) {}
};

struct lod_clamp {
  constexpr lod_clamp(float min, float max) : __min(min), __max(max) {}
  float __min, __max;
};
#endif

struct bias {
  constexpr explicit bias(float value) : __value(value) {}
  float __value;
};

} // namespace metal

namespace __metal::sampler_state {

using namespace abi::sampler_field;

constexpr ulong with_field(ulong state, uint shift, uint width, ulong value) {
  return state & ~(((1ul << width) - 1) << shift) | value << shift;
}

constexpr ulong with_lod(ulong state, uint shift, float lod) {
  float steps = lod * lod_scale + 0.5f;
  return with_field(state, shift, lod_bits, steps < 0 ? 0 : steps < (1 << lod_bits) ? uint(steps) : (1 << lod_bits) - 1);
}

#define __METAL_SAMPLER_OPTION(option, shift, width) \
  constexpr ulong with(ulong state, metal::option value) { return with_field(state, shift, width, ulong(value)); }

__METAL_SAMPLER_OPTION(coord, pixel, 1)
__METAL_SAMPLER_OPTION(s_address, address, address_bits)
__METAL_SAMPLER_OPTION(t_address, address + address_bits, address_bits)
__METAL_SAMPLER_OPTION(r_address, address + 2 * address_bits, address_bits)
__METAL_SAMPLER_OPTION(mag_filter, mag_filter, 1)
__METAL_SAMPLER_OPTION(min_filter, min_filter, 1)
__METAL_SAMPLER_OPTION(mip_filter, mip_filter, 2)
__METAL_SAMPLER_OPTION(compare_func, compare, 3)
#if __METAL_SINCE(120, 230)
__METAL_SAMPLER_OPTION(border_color, border, 2)
#endif
#if __METAL_SINCE(230, 300)
__METAL_SAMPLER_OPTION(reduction, reduction, 2)
#endif
#if __METAL_SINCE(400, 400)
constexpr ulong with(ulong state, metal::bias option) { return with_lod(state, bias, option.__value + bias_zero); }
#endif

constexpr ulong with(ulong state, metal::address mode) {
  return with(with(with(state, metal::s_address(mode)), metal::t_address(mode)), metal::r_address(mode));
}

constexpr ulong with(ulong state, metal::filter mode) { return with(with(state, metal::min_filter(mode)), metal::mag_filter(mode)); }
#if __METAL_SINCE(200, 120)
constexpr ulong with(ulong state, metal::lod_clamp range) { return with_lod(with_lod(state, min_lod, range.__min), max_lod, range.__max); }
constexpr ulong with(ulong state, metal::max_anisotropy) { return state; }
#endif

constexpr ulong of() { return with_lod(with_lod(1ul << declared, max_lod, 1 << lod_bits), bias, bias_zero); }

// Where two options set the same field, the earlier one holds, as in Apple's library.
template <class First, class... Rest> constexpr ulong of(First first, Rest... rest) { return with(of(rest...), first); }

template <class... Options> using if_options = decltype((void(with(0, *(Options *)nullptr)), ...));

} // namespace __metal::sampler_state

namespace metal {

struct sampler {
  __METAL_COPYABLE(sampler)

  template <class First, class... Rest, class = __metal::sampler_state::if_options<First, Rest...>>
  constexpr explicit sampler(First first, Rest... rest) : __id(__metal::sampler_state::of(first, rest...)) {}
  template <class First, class... Rest, class = __metal::sampler_state::if_options<First, Rest...>>
  constexpr explicit sampler(First first, Rest... rest) __constant : __id(__metal::sampler_state::of(first, rest...)) {}

  ulong __id = __metal::sampler_state::of();
};

} // namespace metal
