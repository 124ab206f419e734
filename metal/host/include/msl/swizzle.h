// The components of a vector (section 2.2.1). They are properties, so nothing can point or refer to one.
#pragma once

// Each list calls F for the lanes of an N-vector. A macro cannot call itself, so each place has lists of its own.
#define __METAL_FIRST2(F, ...) F(x, r, 0, __VA_ARGS__) F(y, g, 1, __VA_ARGS__)
#define __METAL_FIRST3(F, ...) __METAL_FIRST2(F, __VA_ARGS__) F(z, b, 2, __VA_ARGS__)
#define __METAL_FIRST4(F, ...) __METAL_FIRST3(F, __VA_ARGS__) F(w, a, 3, __VA_ARGS__)
#define __METAL_SECOND2(F, ...) F(x, r, 0, __VA_ARGS__) F(y, g, 1, __VA_ARGS__)
#define __METAL_SECOND3(F, ...) __METAL_SECOND2(F, __VA_ARGS__) F(z, b, 2, __VA_ARGS__)
#define __METAL_SECOND4(F, ...) __METAL_SECOND3(F, __VA_ARGS__) F(w, a, 3, __VA_ARGS__)
#define __METAL_THIRD2(F, ...) F(x, r, 0, __VA_ARGS__) F(y, g, 1, __VA_ARGS__)
#define __METAL_THIRD3(F, ...) __METAL_THIRD2(F, __VA_ARGS__) F(z, b, 2, __VA_ARGS__)
#define __METAL_THIRD4(F, ...) __METAL_THIRD3(F, __VA_ARGS__) F(w, a, 3, __VA_ARGS__)
#define __METAL_FOURTH2(F, ...) F(x, r, 0, __VA_ARGS__) F(y, g, 1, __VA_ARGS__)
#define __METAL_FOURTH3(F, ...) __METAL_FOURTH2(F, __VA_ARGS__) F(z, b, 2, __VA_ARGS__)
#define __METAL_FOURTH4(F, ...) __METAL_FOURTH3(F, __VA_ARGS__) F(w, a, 3, __VA_ARGS__)

#define __METAL_PROPERTY(Type, xyzw, rgba) \
  __declspec(property(get = __get_##xyzw, put = __set_##xyzw)) Type xyzw; \
  __declspec(property(get = __get_##xyzw, put = __set_##xyzw)) Type rgba;

// The result is const so that v.xy.x = 1, which would change only a copy, is an error.
// Clang lets a temporary call a method of any address space. The volatile on each getter for constant ranks it lower.
#define __METAL_SWIZZLE(M, xyzw, rgba, ...) \
  const vector<T[M]> __get_##xyzw() const { return gather<T, __VA_ARGS__>((const T *)this); } \
  const vector<T[M]> __get_##xyzw() const volatile { return gather<T, __VA_ARGS__>((const T *)this); } \
  const vector<T[M]> __get_##xyzw() const volatile __constant { \
    return gather<T, __VA_ARGS__>((const __constant T *)this); \
  } \
  const vector<T[M]> __set_##xyzw(vector<T[M]> value) volatile { \
    return scatter<T, __VA_ARGS__>((volatile T *)this, value); \
  } \
  __METAL_PROPERTY(vector<T[M]>, xyzw, rgba)

#define __METAL_FOUR(x, r, l, xyz, rgb, i, j, k) __METAL_SWIZZLE(4, xyz##x, rgb##r, i, j, k, l)
#define __METAL_THREE(x, r, k, N, xy, rg, i, j) \
  __METAL_SWIZZLE(3, xy##x, rg##r, i, j, k) __METAL_FOURTH##N(__METAL_FOUR, xy##x, rg##r, i, j, k)
#define __METAL_TWO(y, g, j, N, x, r, i) \
  __METAL_SWIZZLE(2, x##y, r##g, i, j) __METAL_THIRD##N(__METAL_THREE, N, x##y, r##g, i, j)
#define __METAL_LONGER(x, r, i, N) __METAL_SECOND##N(__METAL_TWO, N, x, r, i)

#define __METAL_ONE(x, r, i, N) \
  constexpr T __get_##x() const { return __e[i]; } \
  constexpr T __get_##x() const volatile __constant { return const_cast<const __constant T &>(__e[i]); } \
  T __get_##x() const volatile { return __e[i]; } \
  T __set_##x(T value) volatile { \
    __e[i] = value; \
    return value; \
  } \
  __METAL_PROPERTY(T, x, r)

namespace __metal {

template <class T, int... Lanes, class Pointer> vec<T, sizeof...(Lanes)> gather(Pointer lanes) {
  vec<T, sizeof...(Lanes)> value;
  int next = 0;
  ((value.__e[next++] = lanes[Lanes]), ...);
  return value;
}

template <class T, int... Lanes, class Value> Value scatter(volatile T *lanes, Value value) {
  static_assert(((1 << Lanes) + ...) == ((1 << Lanes) | ...), "a swizzle that is assigned to repeats a component");
  int next = 0;
  ((lanes[Lanes] = value.__e[next++]), ...);
  return value;
}

namespace types {

// The storage and components that vectors and packed vectors share.
template <class T, int N> struct components {
  static_assert(N >= 2 && N <= 4, "a vector has 2, 3 or 4 components");
};

// The longer swizzles are an empty base at the same address. They are thousands, and clang would load them all from
// the precompiled header if their class had data or a constructor to run.
template <class T, int N> struct swizzles {};

#define __METAL_COMPONENTS(N) \
  template <class T> struct swizzles<T, N> { \
    __METAL_COPYABLE(swizzles) \
    __METAL_FIRST##N(__METAL_LONGER, N) \
  }; \
  template <class T> struct components<T, N> { \
    static_assert(is_scalar<T>, "the components of a vector must be scalars"); \
    T __e[N]; \
    __METAL_COPYABLE(components) \
    T &operator[](subscript i) { return __e[i.below(N)]; } \
    volatile T &operator[](subscript i) volatile { return __e[i.below(N)]; } \
    constexpr const T operator[](subscript i) const { return __e[i.below(N)]; } \
    constexpr const T operator[](subscript i) const volatile __constant { \
      return const_cast<const __constant T &>(__e[i.below(N)]); \
    } \
    const T operator[](subscript i) const volatile { return __e[i.below(N)]; } \
    __METAL_FIRST##N(__METAL_ONE, N) \
  };
__METAL_COMPONENTS(2)
__METAL_COMPONENTS(3)
__METAL_COMPONENTS(4)

} // namespace types
} // namespace __metal
