// The arguments and results of texture functions (6.13), and what all texture types share.
#pragma once

#include "sampler.h"

namespace metal {

#if __METAL_SINCE(120, 200)
enum class access { sample, read, write, read_write };
#else
enum class access { sample, read, write };
#endif

enum class component { x, y, z, w };

struct level {
  constexpr explicit level(float lod) : __value(lod) {}
  float __value;
};

#define __METAL_GRADIENT(name, vector) \
  struct name { \
    name(vector dPdx, vector dPdy) : __x(dPdx), __y(dPdy) {} \
    vector __x, __y; \
  };

__METAL_GRADIENT(gradient2d, float2)
__METAL_GRADIENT(gradient3d, float3)
__METAL_GRADIENT(gradientcube, float3)

#if __METAL_SINCE(220, 220)
struct min_lod_clamp {
  explicit min_lod_clamp(float lod) : __value(lod) {}
  float __value;
};
#endif

#if __METAL_SINCE(230, 220)
template <class T> struct sparse_color {
  constexpr sparse_color(T value, bool resident) : __value(value), __resident(resident) {}
  constexpr bool resident() const { return __resident; }
  constexpr T value() const { return __value; }

private:
  T __value;
  bool __resident;
};
#endif

} // namespace metal

namespace __metal {

using abi::texture_type;

template <class T, int N> using coordinate = choose<N == 1, T, metal::vec<T, N == 1 ? 2 : N>>;

// Stands in the place of a parameter that a texture type lacks. No argument converts to it.
struct absent {};

template <class V> void copy_lanes(void *to, V from) {
  if constexpr (!is_same<V, absent>) __builtin_memcpy(to, &from, lanes_of<V> * sizeof(scalar_of<V>));
}

// An option that min_lod_clamp can follow.
template <class Gradient> struct implicit_lod {
  implicit_lod() {}
  implicit_lod(metal::bias option) { request.lod = option.__value; }
  implicit_lod(Gradient option) {
    request.source = abi::lod_source::gradients;
    copy_lanes(request.gradients[0], option.__x);
    copy_lanes(request.gradients[1], option.__y);
  }

  abi::lookup request = {};
};

template <class Gradient> struct any_lod : implicit_lod<Gradient> {
  using implicit_lod<Gradient>::implicit_lod;
  any_lod(metal::level option) {
    this->request.source = abi::lod_source::level;
    this->request.lod = option.__value;
  }
#if __METAL_SINCE(220, 220)
  any_lod(metal::min_lod_clamp option) { this->request.min_lod = option.__value; }
#endif
};

// The only options that sample_compare has on macOS before 2.3.
struct first_level {
  first_level(metal::level option) __attribute__((enable_if(option.__value == 0, ""))) { request.source = abi::lod_source::level; }
#if __METAL_SINCE(220, 220)
  first_level(metal::min_lod_clamp option) { request.min_lod = option.__value; }
#endif

  abi::lookup request = {};
};

// A mip level that must be the constant 0.
struct level_zero {
  level_zero(uint lod) __attribute__((enable_if(lod == 0, ""))) {}
  operator uint() const { return 0; }
};

struct constant_component {
  constant_component(metal::component c) __METAL_CONSTANT_ARGUMENT(c) : index(uint(c)) {}
  uint index;
};

// The root of a texture's chain of base classes. Each further link adds one family of functions.
template <texture_type Type, class T, bool Depth> struct texture_core {
  enum : int {
    __cube = Type == texture_type::cube || Type == texture_type::cube_array,
    __axes = Type <= texture_type::d1_array || Type == texture_type::buffer ? 1 : Type == texture_type::d3 ? 3 : 2,
    __depth = Depth,
    __has_texels = !__cube || (__METAL_SINCE(110, 200) && !is_same<T, ulong>),
  };
  using __component = T;
  using __four = metal::vec<T, 4>;
  using __color = choose<Depth, T, __four>;
  using __position = coordinate<float, __cube ? 3 : __axes>;
  using __texel = coordinate<uint, __axes>;
  using __short_texel = coordinate<ushort, __axes>;
  template <class Index> using __level = choose<__axes == 1, level_zero, Index>;
  template <class Index> using __written_level = choose<__METAL_SINCE(230, 100), __level<Index>, level_zero>;
  using __offset = choose<__cube, absent, coordinate<int, __axes>>;
  using __gradient = choose<__cube, metal::gradientcube, choose<__axes == 3, metal::gradient3d, metal::gradient2d>>;

  static abi::image __image(ulong id) { return {id, Type, describe<T>()}; }

  static __color __narrow(__four color) {
    if constexpr (Depth) return color.__e[0];
    else return color;
  }

  // A cube's face comes before its layer.
  static abi::texel_address __address(__texel coord, uint level, uint sample, uint first = 0, uint second = 0) {
    abi::texel_address at = {{}, __cube ? first : 0, __cube ? second : first, level, sample};
    copy_lanes(at.coord, coord);
    return at;
  }

  static __color __read(ulong id, abi::texel_address at) {
    __four color;
    abi::__metal_texture_read(__image(id), &at, &color);
    return __narrow(color);
  }

  static void __write(ulong id, __four color, abi::texel_address at) { abi::__metal_texture_write(__image(id), &at, &color); }

  static __four __look_up(ulong id, abi::lookup request, metal::sampler s, __position coord, __offset offset, uint layer = 0) {
    request.sampler = s.__id;
    request.layer = layer;
    copy_lanes(request.coord, coord);
    copy_lanes(request.offset, offset);
    __four color;
    abi::__metal_texture_sample(__image(id), &request, &color);
    return color;
  }

  static uint __query(ulong id, abi::texture_query query, uint level = 0) { return abi::__metal_texture_query(__image(id), query, level); }

  __METAL_COPYABLE(texture_core)
  ulong __id = 0;
};

// Each sparse function is its dense twin with a wrapped result. Every texel on the host is resident.
template <class T> using dense_result = T;
template <class T> T dense(T value) { return value; }

#if __METAL_SINCE(230, 220)
template <class T> using sparse_result = metal::sparse_color<T>;
template <class T> sparse_result<T> sparse(T value) { return {value, true}; }
#define __METAL_DENSE_AND_SPARSE(functions, name) functions(dense, name) functions(sparse, sparse_##name)
#else
#define __METAL_DENSE_AND_SPARSE(functions, name) functions(dense, name)
#endif

} // namespace __metal
