// Vectors and packed vectors (section 2.2). Clang's own vectors will not do: they have no bool form, and convert
// where Metal's do not.
#pragma once

namespace __metal {

template <int Repeats, class T, class Part> constexpr T *append(T *next, Part part) {
  if constexpr (is_scalar<Part>)
    for (int i = 0; i < Repeats; i++) *next++ = T(part);
  else
    for (int i = 0; i < lanes_of<Part>; i++) *next++ = T(part.__e[i]);
  return next;
}

// Fills a vector from the arguments of a constructor, in order. A lone scalar fills every lane.
template <class T, int N, class... Parts> constexpr types::components<T, N> join(Parts... parts) {
  types::components<T, N> result{};
  T *next = result.__e;
  ((next = append<sizeof...(Parts) == 1 ? N : 1, T>(next, parts)), ...);
  return result;
}

// Section 2.2.2: the parts have N lanes in all, and only the scalars among them convert.
template <class T, int N, class... Parts>
constexpr bool are_parts = (lanes_of<Parts> + ... + 0) == N &&
                           ((is_scalar<Parts> || is_same<scalar_of<Parts>, T>) && ...);

namespace types {

#define __METAL_VECTOR_CONSTRUCTORS(Name, Twin, space) \
  template <class... Parts, require<are_parts<T, N, Parts...> && sizeof...(Parts) == N, char> = 0> \
  constexpr Name(Parts... parts) space : components<T, N>{{T(parts)...}} {} \
  template <class... Parts, require<(sizeof...(Parts) > 1 && sizeof...(Parts) < N) && are_parts<T, N, Parts...>, short> = 0> \
  constexpr Name(Parts... parts) space : components<T, N>(join<T, N>(parts...)) {} \
  template <class Part, require<is_scalar<Part> || is_same<Part, Twin<T[N]>>, int> = 0> \
  constexpr Name(Part part) space : components<T, N>(join<T, N>(part)) {} \
  template <class Other, require<lanes_of<Other> == N && !is_same<scalar_of<Other>, T>, long> = 0> \
  explicit constexpr Name(Other other) space : components<T, N>(join<T, N>(other)) {}

// The volatile copies are templates, which do not count as copy constructors, so the class stays trivial.
#define __METAL_VECTOR_MEMBERS(Name, Twin) \
  __METAL_COPYABLE(Name) \
  __METAL_VECTOR_CONSTRUCTORS(Name, Twin, ) \
  __METAL_VECTOR_CONSTRUCTORS(Name, Twin, __constant) \
  template <class = void> Name(const volatile Name &other) { \
    for (int i = 0; i < N; i++) this->__e[i] = other.__e[i]; \
  } \
  template <class = void> Name operator=(Name other) volatile { \
    for (int i = 0; i < N; i++) this->__e[i] = other.__e[i]; \
    return other; \
  }

template <class T, size_t N>
struct alignas(sizeof(T) * (N == 2 ? 2 : 4)) vector<T[N]> : components<T, N>, swizzles<T, N> {
  __METAL_VECTOR_MEMBERS(vector, packed_vector)
};

// Before MSL 2.1, only a subscript reaches the components of a packed vector.
#if __METAL_VERSION__ >= 210
template <class T, size_t N> struct packed_vector<T[N]> : components<T, N>, swizzles<T, N> {
#else
template <class T, size_t N> struct packed_vector<T[N]> : private components<T, N> {
  using components<T, N>::__e, components<T, N>::operator[];
#endif
  static_assert(!is_same<T, bool>, "packed vectors of bool are reserved");
  __METAL_VECTOR_MEMBERS(packed_vector, vector)
};

} // namespace types
} // namespace __metal

namespace metal {
using __metal::vec, __metal::packed_vec;
}

// The assertion also instantiates the class in the precompiled header, and not once for each shader.
#define __METAL_VECTOR_NAME(name, form, T, N, size) \
  typedef __metal::form<T, N> name; \
  static_assert(sizeof(name) == sizeof(T) * size); \
  namespace metal { using ::name; }
#define __METAL_VECTORS(T) \
  __METAL_VECTOR_NAME(T##2, vec, T, 2, 2) __METAL_VECTOR_NAME(T##3, vec, T, 3, 4) __METAL_VECTOR_NAME(T##4, vec, T, 4, 4)
#define __METAL_PACKED_VECTORS(T) \
  __METAL_VECTOR_NAME(packed_##T##2, packed_vec, T, 2, 2) \
  __METAL_VECTOR_NAME(packed_##T##3, packed_vec, T, 3, 3) \
  __METAL_VECTOR_NAME(packed_##T##4, packed_vec, T, 4, 4)

__METAL_VECTORS(bool)
__METAL_VECTORS(char) __METAL_PACKED_VECTORS(char)
__METAL_VECTORS(uchar) __METAL_PACKED_VECTORS(uchar)
__METAL_VECTORS(short) __METAL_PACKED_VECTORS(short)
__METAL_VECTORS(ushort) __METAL_PACKED_VECTORS(ushort)
__METAL_VECTORS(int) __METAL_PACKED_VECTORS(int)
__METAL_VECTORS(uint) __METAL_PACKED_VECTORS(uint)
__METAL_VECTORS(half) __METAL_PACKED_VECTORS(half)
__METAL_VECTORS(float) __METAL_PACKED_VECTORS(float)
__METAL_VECTORS(long)
__METAL_VECTORS(ulong)
#if __METAL_VERSION__ >= 230
__METAL_PACKED_VECTORS(long)
__METAL_PACKED_VECTORS(ulong)
#endif
#if __METAL_VERSION__ >= 310
__METAL_VECTORS(bfloat) __METAL_PACKED_VECTORS(bfloat)
#endif
