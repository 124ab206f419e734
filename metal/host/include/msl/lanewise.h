// Macros that give a scalar function its vector forms. The scalar forms are plain overloads, as Apple's are, so that
// min(int, uint) is ambiguous here too.
#pragma once

#define __METAL_LANEWISE1(name, Kinds) \
  template <class A> __metal::vector_of<__metal::Kinds, A> name(A a) { \
    __metal::unpacked<A> x(a); \
    for (int i = 0; i < __metal::lanes_of<A>; i++) x.__e[i] = name(x.__e[i]); \
    return x; \
  }

#define __METAL_LANEWISE2(name, Kinds) \
  template <class A, class B> __metal::vector_of<__metal::Kinds, A, B> name(A a, B b) { \
    using V = __metal::vector_of<__metal::Kinds, A, B>; \
    V x(a), y(b); \
    for (int i = 0; i < __metal::lanes_of<V>; i++) x.__e[i] = name(x.__e[i], y.__e[i]); \
    return x; \
  }

#define __METAL_LANEWISE3(name, Kinds) \
  template <class A, class B, class C> __metal::vector_of<__metal::Kinds, A, B, C> name(A a, B b, C c) { \
    using V = __metal::vector_of<__metal::Kinds, A, B, C>; \
    V x(a), y(b), z(c); \
    for (int i = 0; i < __metal::lanes_of<V>; i++) x.__e[i] = name(x.__e[i], y.__e[i], z.__e[i]); \
    return x; \
  }

// For a function whose lanes are of type Result, whatever those of its argument.
#define __METAL_LANEWISE_TO(Result, name, Kinds) \
  template <class A> vec<Result, __metal::lanes_of<__metal::vector_of<Kinds, A>>> name(A a) { \
    vec<Result, __metal::lanes_of<A>> result; \
    for (int i = 0; i < __metal::lanes_of<A>; i++) result.__e[i] = name(a.__e[i]); \
    return result; \
  }

#define __METAL_PARAMETERS1(T) T x
#define __METAL_PARAMETERS2(T) T x, T y
#define __METAL_PARAMETERS3(T) T x, T y, T z

// Defines a function of x, y and z, of which it takes the first N. The expression may name their type as T.
// Clang loads every unused alias from the precompiled header, to warn about it, unless it is marked.
#define __METAL_OVERLOAD(Type, N, name, ...) \
  inline Type name(__METAL_PARAMETERS##N(Type)) { \
    using T [[maybe_unused]] = Type; \
    return __VA_ARGS__; \
  }

// MSL 2.2 has 64-bit integers, but no functions on them.
#if __METAL_VERSION__ >= 230
#define __METAL_EACH_LONG(F, ...) F(long, __VA_ARGS__) F(ulong, __VA_ARGS__)
#else
#define __METAL_EACH_LONG(F, ...)
#endif
#define __METAL_EACH_INTEGER(F, ...) \
  F(char, __VA_ARGS__) F(uchar, __VA_ARGS__) F(short, __VA_ARGS__) F(ushort, __VA_ARGS__) \
  F(int, __VA_ARGS__) F(uint, __VA_ARGS__) __METAL_EACH_LONG(F, __VA_ARGS__)
#define __METAL_EACH_FLOAT(F, ...) F(half, __VA_ARGS__) F(float, __VA_ARGS__)
