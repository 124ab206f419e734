// The operators on vectors (section 3.1).
#pragma once

namespace __metal {

// The lanes of a vector are not promoted to int, so unsigned ones wrap at their own width.
template <class T> using wrapping = choose<is_same<T, ushort>, uint, T>;

// Strips the qualifiers and the address space from an operand that is assigned to.
template <class T> T value_of(T);
template <class T> T &some();
template <class Target> using plain = decltype(value_of(some<Target>()));

namespace types {

#define __METAL_BINARY(op, Kinds) \
  template <class A, class B> constexpr vector_of<Kinds, A, B> operator op(A a, B b) { \
    using V = vector_of<Kinds, A, B>; \
    V x(a), y(b); \
    for (int i = 0; i < lanes_of<V>; i++) x.__e[i] = wrapping<scalar_of<V>>(x.__e[i]) op y.__e[i]; \
    return x; \
  }
__METAL_BINARY(+, numbers)
__METAL_BINARY(-, numbers)
__METAL_BINARY(*, numbers)
__METAL_BINARY(/, numbers)
__METAL_BINARY(%, integers)
__METAL_BINARY(&, integers | bools)
__METAL_BINARY(|, integers | bools)
__METAL_BINARY(^, integers | bools)
__METAL_BINARY(&&, bools)
__METAL_BINARY(||, bools)

#define __METAL_COMPARISON(op) \
  template <class A, class B, class V = vector_of<anything, A, B>> \
  constexpr vec<bool, lanes_of<V>> operator op(A a, B b) { \
    V x(a), y(b); \
    vec<bool, lanes_of<V>> result{}; \
    for (int i = 0; i < lanes_of<V>; i++) result.__e[i] = x.__e[i] op y.__e[i]; \
    return result; \
  }
__METAL_COMPARISON(==)
__METAL_COMPARISON(!=)
__METAL_COMPARISON(<)
__METAL_COMPARISON(>)
__METAL_COMPARISON(<=)
__METAL_COMPARISON(>=)

// The count may be of any integer type, and only its low bits matter.
#define __METAL_SHIFT(op) \
  template <class A, class B, class V = vector_of<integers, A>> \
  constexpr require<is_integral<scalar_of<B>> && (lanes_of<B> == 1 || lanes_of<B> == lanes_of<V>), V> \
  operator op(A a, B b) { \
    V x(a), count(b); \
    for (int i = 0; i < lanes_of<V>; i++) x.__e[i] = x.__e[i] op (count.__e[i] & (sizeof(scalar_of<V>) * 8 - 1)); \
    return x; \
  }
__METAL_SHIFT(<<)
__METAL_SHIFT(>>)

#define __METAL_UNARY(op, Kinds) \
  template <class A> constexpr vector_of<Kinds, A> operator op(A a) { \
    unpacked<A> x(a); \
    for (int i = 0; i < lanes_of<A>; i++) x.__e[i] = op x.__e[i]; \
    return x; \
  }
__METAL_UNARY(+, numbers)
__METAL_UNARY(-, numbers)
__METAL_UNARY(~, integers)
__METAL_UNARY(!, bools)

#define __METAL_COMPOUND(op) \
  template <class Target, class B, class = decltype(some<Target>() = some<Target>() op some<B>())> \
  constexpr Target &operator op##=(Target &target, B b) { \
    target = target op b; \
    return target; \
  }
__METAL_COMPOUND(+)
__METAL_COMPOUND(-)
__METAL_COMPOUND(*)
__METAL_COMPOUND(/)
__METAL_COMPOUND(%)
__METAL_COMPOUND(&)
__METAL_COMPOUND(|)
__METAL_COMPOUND(^)
__METAL_COMPOUND(<<)
__METAL_COMPOUND(>>)

#define __METAL_STEP(op) \
  template <class Target, class = vector_of<numbers, plain<Target>>> Target &operator op##op(Target &target) { \
    return target op##= 1; \
  } \
  template <class Target> vector_of<numbers, plain<Target>> operator op##op(Target &target, int) { \
    plain<Target> before = target; \
    target op##= 1; \
    return before; \
  }
__METAL_STEP(+)
__METAL_STEP(-)

} // namespace types
} // namespace __metal
