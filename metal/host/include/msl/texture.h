// The texture types (2.9). Each has only the functions that its shape, component type and access allow.
#pragma once

#include "texture_sampling.h"
#include "texture_texels.h"

namespace __metal {

using metal::access;

template <bool Condition, template <class...> class Family, class Base, class... Indices>
using add_if = choose<Condition, Family<Base, Indices...>, Base>;

constexpr bool can_read(access a) { return a != access::write; }
constexpr bool can_write(access a) { return a >= access::write; }

template <class Base, access A, class... Slice> struct with_atomics {
  using T = typename Base::__component;
  enum : bool { both_ways = can_read(A) && can_write(A), atomic = both_ways && __METAL_VERSION__ >= (Base::__cube ? 400 : 310) };
  using fenced = add_if<both_ways, fencing, Base>;
  using type = add_if<atomic && is_same<T, ulong>, wide_texel_atomics,
                      add_if<atomic && is_one_of<T, int, uint>(), texel_atomics, fenced, Slice...>, Slice...>;
};

template <class Base, access A, class... Slice> struct with_texels {
  using read = add_if<Base::__has_texels && can_read(A), reading, Base, Slice...>;
  using written = add_if<Base::__has_texels && can_write(A), writing, read, Slice...>;
  using type = typename with_atomics<written, A, Slice...>::type;
};

template <class Base, access A, class... Layer> struct with_sampling {
  enum : bool { samples = A == access::sample && !is_same<typename Base::__component, ulong> };
  using sampled = choose<Base::__axes == 1, sampling_1d<Base, Layer...>, sampling<Base, Layer...>>;
  using gathered = choose<Base::__depth, depth_sampling<sampled, Layer...>,
                          choose<Base::__cube, gathering_cube<sampled, Layer...>, gathering_2d<sampled, Layer...>>>;
  using type = choose<!samples, Base, choose<Base::__axes == 2, gathered, sampled>>;
};

template <class Core, access A, class... Layer>
using flat_texture = typename with_texels<typename with_sampling<Core, A, Layer...>::type, A, Layer...>::type;
template <class Core, access A, class... Layer>
using cube_texture = typename with_texels<typename with_sampling<Core, A, Layer...>::type, A, uint, Layer...>::type;
template <class Core, access, class... Layer>
using multisample_texture = add_if<!is_same<typename Core::__component, ulong>, reading_samples, Core, Layer...>;
template <class Core, access A>
using buffer_texture = typename with_atomics<add_if<can_write(A), writing_buffer, add_if<can_read(A), reading_buffer, Core>>, A>::type;

template <class T> constexpr bool is_texture_component() {
  return is_one_of<T, half, float, short, ushort, int, uint>() || (is_same<T, ulong> && __METAL_VERSION__ >= 310);
}

} // namespace __metal

namespace metal {

#if __METAL_SINCE(320, 320)
enum memory_coherence { memory_coherence_threadgroup, memory_coherence_device };
#define __METAL_COHERENCE , memory_coherence = memory_coherence_threadgroup
#else
#define __METAL_COHERENCE
#endif

// The last arguments are uint for an array.
#define __METAL_TEXTURE(name, type, depth, default_access, family, queries, ...) \
  template <class T, access A = access::default_access __METAL_COHERENCE> \
  struct name : __metal::family##_texture<__metal::texture_core<__metal::texture_type::type, T, depth>, A, ##__VA_ARGS__> { \
    using __core = __metal::texture_core<__metal::texture_type::type, T, depth>; \
    static_assert(__metal::is_texture_component<T>(), "a texture holds half, float, short, ushort, int or uint"); \
    static_assert(!depth || __metal::is_same<T, float>, "a depth texture holds float"); \
    static_assert(!depth || !__metal::can_write(A), "a depth texture cannot be written"); \
    __METAL_ACCESS_RULE_##family \
    __METAL_COPYABLE(name) \
    queries \
  };

#define __METAL_ACCESS_RULE_flat
#define __METAL_ACCESS_RULE_cube
#define __METAL_ACCESS_RULE_multisample static_assert(A == access::read, "a multisample texture can only have access::read");
#define __METAL_ACCESS_RULE_buffer static_assert(A != access::sample, "a texture buffer cannot be sampled");

// The specification says that a 1D texture has 0 mip levels (6.13.1).
#define __METAL_1D_QUERIES __METAL_EXTENT(width) __METAL_CONST_METHOD(uint get_num_mip_levels(), { return 0; })
#define __METAL_2D_QUERIES __METAL_EXTENT(width) __METAL_EXTENT(height) __METAL_QUERY(num_mip_levels, levels)
#define __METAL_MS_QUERIES __METAL_QUERY(width, width) __METAL_QUERY(height, height) __METAL_QUERY(num_samples, samples)
#define __METAL_LAYERS __METAL_QUERY(array_size, layers)

__METAL_TEXTURE(texture1d, d1, false, sample, flat, __METAL_1D_QUERIES)
__METAL_TEXTURE(texture1d_array, d1_array, false, sample, flat, __METAL_1D_QUERIES __METAL_LAYERS, uint)
__METAL_TEXTURE(texture2d, d2, false, sample, flat, __METAL_2D_QUERIES)
__METAL_TEXTURE(texture2d_array, d2_array, false, sample, flat, __METAL_2D_QUERIES __METAL_LAYERS, uint)
__METAL_TEXTURE(texture3d, d3, false, sample, flat, __METAL_2D_QUERIES __METAL_EXTENT(depth))
__METAL_TEXTURE(texturecube, cube, false, sample, cube, __METAL_2D_QUERIES)
__METAL_TEXTURE(texture2d_ms, d2_ms, false, read, multisample, __METAL_MS_QUERIES)
__METAL_TEXTURE(depth2d, d2, true, sample, flat, __METAL_2D_QUERIES)
__METAL_TEXTURE(depth2d_array, d2_array, true, sample, flat, __METAL_2D_QUERIES __METAL_LAYERS, uint)
__METAL_TEXTURE(depthcube, cube, true, sample, cube, __METAL_2D_QUERIES)
__METAL_TEXTURE(depth2d_ms, d2_ms, true, read, multisample, __METAL_MS_QUERIES)

#if __METAL_SINCE(110, 200)
__METAL_TEXTURE(texturecube_array, cube_array, false, sample, cube, __METAL_2D_QUERIES __METAL_LAYERS, uint)
__METAL_TEXTURE(depthcube_array, cube_array, true, sample, cube, __METAL_2D_QUERIES __METAL_LAYERS, uint)
#endif

#if __METAL_SINCE(210, 230)
__METAL_TEXTURE(texture2d_ms_array, d2_ms_array, false, read, multisample, __METAL_MS_QUERIES __METAL_LAYERS, uint)
__METAL_TEXTURE(depth2d_ms_array, d2_ms_array, true, read, multisample, __METAL_MS_QUERIES __METAL_LAYERS, uint)
#endif

#if __METAL_SINCE(210, 210)
__METAL_TEXTURE(texture_buffer, buffer, false, read, buffer, __METAL_QUERY(width, width))
#endif

#if __METAL_SINCE(200, 120)
// 6.13.18
template <class Texture, class = typename Texture::__core> bool is_null_texture(Texture texture) {
  return __metal::abi::__metal_texture_is_null(texture.__id);
}
#endif

} // namespace metal
