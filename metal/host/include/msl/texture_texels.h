// The texture functions that take texel coordinates, and the queries (6.13.1 to 6.13.17).
// Slice is a uint for the face of a cube, and one for the layer of an array.
#pragma once

#include "texture_core.h"

namespace __metal {

template <class> using as_ushort = ushort;

// Declares a function twice: with uint coordinates, and with ushort ones.
#define __METAL_BOTH_WIDTHS(function, ...) \
  function(uint, (typename Base::__texel coord, Slice... slice), __VA_ARGS__) \
  function(ushort, (typename Base::__short_texel coord, as_ushort<Slice>... slice), __VA_ARGS__)
#define __METAL_LIST(...) __VA_ARGS__
#define __METAL_ADDRESS(level, sample) Base::__address(typename Base::__texel(coord), level, sample, slice...)

template <class Base, class... Slice> struct reading : Base {
  __METAL_COPYABLE(reading)
#define __METAL_FUNCTION(index, at, form, name) \
  __METAL_CONST_METHOD(form##_result<typename Base::__color> name(__METAL_LIST at, typename Base::template __level<index> lod = 0), \
                       { return form(Base::__read(this->__id, __METAL_ADDRESS(lod, 0))); })
#define __METAL_FUNCTIONS(form, name) __METAL_BOTH_WIDTHS(__METAL_FUNCTION, form, name)
  __METAL_DENSE_AND_SPARSE(__METAL_FUNCTIONS, read)
#undef __METAL_FUNCTION
};

template <class Base, class... Slice> struct reading_samples : Base {
  __METAL_COPYABLE(reading_samples)
#define __METAL_FUNCTION(index, at, form, name) \
  __METAL_CONST_METHOD(form##_result<typename Base::__color> name(__METAL_LIST at, index sample), \
                       { return form(Base::__read(this->__id, __METAL_ADDRESS(0, sample))); })
  __METAL_DENSE_AND_SPARSE(__METAL_FUNCTIONS, read)
#undef __METAL_FUNCTION
#undef __METAL_FUNCTIONS
};

template <class Base, class... Slice> struct writing : Base {
  __METAL_COPYABLE(writing)
#define __METAL_FUNCTION(index, at, name) \
  __METAL_CONST_METHOD(void name(typename Base::__four color, __METAL_LIST at, \
                                 typename Base::template __written_level<index> lod = 0), \
                       { Base::__write(this->__id, color, __METAL_ADDRESS(lod, 0)); })
  __METAL_BOTH_WIDTHS(__METAL_FUNCTION, write)
#undef __METAL_FUNCTION
};

template <class Base> struct reading_buffer : Base {
  __METAL_COPYABLE(reading_buffer)
  __METAL_CONST_METHOD(typename Base::__four read(uint coord), { return Base::__read(this->__id, Base::__address(coord, 0, 0)); })
};

template <class Base> struct writing_buffer : Base {
  __METAL_COPYABLE(writing_buffer)
  __METAL_CONST_METHOD(void write(typename Base::__four color, uint coord),
                       { Base::__write(this->__id, color, Base::__address(coord, 0, 0)); })
};

// A write on the host is visible at once.
template <class Base> struct fencing : Base {
  __METAL_COPYABLE(fencing)
  void fence() {}
};

template <class Base> typename Base::__four texel_atomic(ulong id, abi::texel_address at, abi::texture_atomic operation,
                                                         typename Base::__four operand) {
  typename Base::__four old;
  abi::__metal_texture_atomic(Base::__image(id), &at, operation, &operand, &old);
  return old;
}

#define __METAL_TEXEL_ATOMIC(operation, operand) \
  texel_atomic<Base>(this->__id, __METAL_ADDRESS(0, 0), abi::texture_atomic::operation, operand)
#define __METAL_TEXEL_UPDATE(index, at, result, name, operation) \
  __METAL_CONST_METHOD(result name(__METAL_LIST at, __four operand), { return result(__METAL_TEXEL_ATOMIC(operation, operand)); })

template <class Base, class... Slice> struct texel_atomics : Base {
  __METAL_COPYABLE(texel_atomics)
  using __four = typename Base::__four;

#define __METAL_FUNCTIONS(index, at, ...) \
  __METAL_CONST_METHOD(__four atomic_load(__METAL_LIST at), { return __METAL_TEXEL_ATOMIC(load, __four(0)); }) \
  __METAL_CONST_METHOD(void atomic_store(__four color, __METAL_LIST at), { __METAL_TEXEL_ATOMIC(store, color); }) \
  __METAL_CONST_METHOD(bool atomic_compare_exchange_weak(__METAL_LIST at, __private __four *expected, __four desired), { \
    abi::texel_address address = __METAL_ADDRESS(0, 0); \
    return abi::__metal_texture_atomic(Base::__image(this->__id), &address, abi::texture_atomic::compare_exchange, &desired, expected); \
  }) \
  __METAL_TEXEL_UPDATE(index, at, __four, atomic_exchange, exchange) \
  __METAL_TEXEL_UPDATE(index, at, __four, atomic_fetch_add, add) \
  __METAL_TEXEL_UPDATE(index, at, __four, atomic_fetch_sub, sub) \
  __METAL_TEXEL_UPDATE(index, at, __four, atomic_fetch_and, bit_and) \
  __METAL_TEXEL_UPDATE(index, at, __four, atomic_fetch_or, bit_or) \
  __METAL_TEXEL_UPDATE(index, at, __four, atomic_fetch_xor, bit_xor) \
  __METAL_TEXEL_UPDATE(index, at, __four, atomic_fetch_min, min) \
  __METAL_TEXEL_UPDATE(index, at, __four, atomic_fetch_max, max)
  __METAL_BOTH_WIDTHS(__METAL_FUNCTIONS, )
#undef __METAL_FUNCTIONS
};

template <class Base, class... Slice> struct wide_texel_atomics : Base {
  __METAL_COPYABLE(wide_texel_atomics)
  using __four = typename Base::__four;

  __METAL_BOTH_WIDTHS(__METAL_TEXEL_UPDATE, void, atomic_min, min)
  __METAL_BOTH_WIDTHS(__METAL_TEXEL_UPDATE, void, atomic_max, max)
};

} // namespace __metal

#define __METAL_QUERY(name, query) \
  __METAL_CONST_METHOD(uint get_##name(), { return __core::__query(this->__id, __metal::abi::texture_query::query); })
#define __METAL_EXTENT(name) \
  __METAL_CONST_METHOD(uint get_##name(typename __core::template __level<uint> lod = 0), \
                       { return __core::__query(this->__id, __metal::abi::texture_query::name, lod); })
