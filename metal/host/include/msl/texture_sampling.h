// The texture functions that take a sampler (6.13.1 to 6.13.15). Layer is uint for an array, and otherwise empty.
#pragma once

#include "texture_core.h"

namespace __metal {

inline abi::lookup comparing(abi::lookup request, float reference) {
  request.compares = true;
  request.reference = reference;
  return request;
}

inline abi::lookup gathering(constant_component c) {
  abi::lookup request = {};
  request.gathers = true;
  request.component = c.index;
  return request;
}

#define __METAL_LOOK_UP(request) Base::__look_up(this->__id, request, s, coord, offset, layer...)
#define __METAL_SAMPLE_AT metal::sampler s, typename Base::__position coord, Layer... layer
#define __METAL_OFFSET typename Base::__offset offset = typename Base::__offset()

// The parameters between the position and the offset come last here, each followed by a comma.
#define __METAL_SAMPLE(form, name, request, ...) \
  __METAL_CONST_METHOD(form##_result<typename Base::__color> name(__METAL_SAMPLE_AT, __VA_ARGS__ __METAL_OFFSET), \
                       { return form(Base::__narrow(__METAL_LOOK_UP(request))); })

#if __METAL_SINCE(220, 220)
inline abi::lookup clamping(abi::lookup request, metal::min_lod_clamp lowest) {
  request.min_lod = lowest.__value;
  return request;
}

#define __METAL_SAMPLE_CLAMPED(form, name, request, ...) \
  __METAL_SAMPLE(form, name, clamping(request, lowest), __VA_ARGS__ implicit_lod<typename Base::__gradient> lod, metal::min_lod_clamp lowest,)
#else
#define __METAL_SAMPLE_CLAMPED(...)
#endif

template <class Base, class... Layer> struct sampling_1d : Base {
  __METAL_COPYABLE(sampling_1d)
#define __METAL_FUNCTIONS(form, name) \
  __METAL_CONST_METHOD(form##_result<typename Base::__color> name(__METAL_SAMPLE_AT), \
                       { return form(Base::__look_up(this->__id, {}, s, coord, 0, layer...)); })
  __METAL_DENSE_AND_SPARSE(__METAL_FUNCTIONS, sample)
#undef __METAL_FUNCTIONS
};

template <class Base, class... Layer> struct sampling : Base {
  __METAL_COPYABLE(sampling)
#define __METAL_FUNCTIONS(form, name) \
  __METAL_SAMPLE(form, name, abi::lookup(), ) \
  __METAL_SAMPLE(form, name, lod.request, any_lod<typename Base::__gradient> lod,) \
  __METAL_SAMPLE_CLAMPED(form, name, lod.request, )
  __METAL_DENSE_AND_SPARSE(__METAL_FUNCTIONS, sample)
#undef __METAL_FUNCTIONS

#if __METAL_SINCE(220, 230)
  __METAL_CONST_METHOD(float calculate_clamped_lod(metal::sampler s, typename Base::__position coord),
                       { return __lod(this->__id, s, coord, true); })
  __METAL_CONST_METHOD(float calculate_unclamped_lod(metal::sampler s, typename Base::__position coord),
                       { return __lod(this->__id, s, coord, false); })

  static float __lod(ulong id, metal::sampler s, typename Base::__position coord, bool clamped) {
    abi::lookup request = {s.__id};
    copy_lanes(request.coord, coord);
    return abi::__metal_texture_lod(Base::__image(id), &request, clamped);
  }
#endif
};

#define __METAL_GATHER(form, name, request, ...) \
  __METAL_CONST_METHOD(form##_result<typename Base::__four> name(__METAL_SAMPLE_AT, __VA_ARGS__), \
                       { return form(__METAL_LOOK_UP(request)); })

template <class Base, class... Layer> struct gathering_2d : Base {
  __METAL_COPYABLE(gathering_2d)
#define __METAL_FUNCTIONS(form, name) __METAL_GATHER(form, name, gathering(c), __METAL_OFFSET, constant_component c = metal::component::x)
  __METAL_DENSE_AND_SPARSE(__METAL_FUNCTIONS, gather)
#undef __METAL_FUNCTIONS
};

template <class Base, class... Layer> struct gathering_cube : Base {
  __METAL_COPYABLE(gathering_cube)
#define __METAL_FUNCTIONS(form, name) __METAL_GATHER(form, name, gathering(c), constant_component c = metal::component::x, __METAL_OFFSET)
  __METAL_DENSE_AND_SPARSE(__METAL_FUNCTIONS, gather)
#undef __METAL_FUNCTIONS
};

template <class Base, class... Layer> struct depth_sampling : Base {
  __METAL_COPYABLE(depth_sampling)
  using __compare_lod = choose<__METAL_SINCE(230, 100), any_lod<typename Base::__gradient>, first_level>;

  // The specification lists two options only for the sparse form, but Apple's library has them in both.
#if __METAL_SINCE(230, 100)
#define __METAL_COMPARE_CLAMPED __METAL_SAMPLE_CLAMPED
#else
#define __METAL_COMPARE_CLAMPED(...)
#endif
#define __METAL_FUNCTIONS(form, name) \
  __METAL_SAMPLE(form, name, comparing(abi::lookup(), reference), float reference,) \
  __METAL_SAMPLE(form, name, comparing(lod.request, reference), float reference, __compare_lod lod,) \
  __METAL_COMPARE_CLAMPED(form, name, comparing(lod.request, reference), float reference,)
  __METAL_DENSE_AND_SPARSE(__METAL_FUNCTIONS, sample_compare)
#undef __METAL_FUNCTIONS

#define __METAL_FUNCTIONS(form, name) __METAL_GATHER(form, name, gathering(metal::component::x), __METAL_OFFSET)
  __METAL_DENSE_AND_SPARSE(__METAL_FUNCTIONS, gather)
#undef __METAL_FUNCTIONS

#define __METAL_FUNCTIONS(form, name) \
  __METAL_GATHER(form, name, comparing(gathering(metal::component::x), reference), float reference, __METAL_OFFSET)
  __METAL_DENSE_AND_SPARSE(__METAL_FUNCTIONS, gather_compare)
#undef __METAL_FUNCTIONS
};

} // namespace __metal
