// Math functions (section 6.6). They are computed in double precision and rounded, which is within every bound of
// section 8.4, so the fast variants are the precise ones.
#pragma once

namespace __metal {

inline double pi() { return __builtin_acos(-1); }

// Reduces x exactly to [-1/2, 1/2] first, so that whole numbers give zero.
inline double sinpi(double x) {
  double turn = __builtin_remainder(x, 2);
  if (__builtin_fabs(turn) > 0.5) turn = __builtin_copysign(1, turn) - turn;
  return turn == 0 ? __builtin_copysign(0, x) : __builtin_sin(pi() * turn);
}
inline double cospi(double x) { return sinpi(0.5 - __builtin_fabs(__builtin_remainder(x, 2))); }

// The result stays below 1 even where the subtraction would round up to it.
template <class T> T fract(T x) {
  T part = x - T(__builtin_floorf(x));
  return part == 1 ? T(1) - metal::numeric_limits<T>::epsilon() / 2 : part;
}

// Rounds to odd on the way through float, so that the sum is rounded only once.
inline half fma(half x, half y, half z) {
  double exact = double(float(x)) * float(y) + float(z);
  float near = exact;
  uint bits = as_type<uint>(near);
  if (near != exact && metal::isfinite(near)) bits = (bits - (__builtin_fabs(near) > __builtin_fabs(exact))) | 1;
  return as_type<float>(bits);
}

template <class T> T nextafter(T x, T y) {
  if (x != x || y != y) return x + y;
  if (x == y) return y;
  if (x == 0) return y > 0 ? metal::numeric_limits<T>::denorm_min() : -metal::numeric_limits<T>::denorm_min();
  return as_type<T>(unsigned_of<T>(as_type<unsigned_of<T>>(x) + ((x < y) == (x > 0) ? 1 : -1)));
}

} // namespace __metal

namespace metal {

namespace precise {}
namespace fast {
using namespace precise;
}

// Only single precision has the fast and precise variants. The expression is given once for float and once for half.
#define __METAL_MATH_EACH(N, name, single, halved) \
  namespace precise { __METAL_OVERLOAD(float, N, name, single) __METAL_LANEWISE##N(name, singles) } \
  using precise::name; \
  __METAL_OVERLOAD(half, N, name, halved) __METAL_LANEWISE##N(name, halves)

#define __METAL_WIDENED1 float(x)
#define __METAL_WIDENED2 float(x), float(y)
#define __METAL_WIDENED3 float(x), float(y), float(z)
#define __METAL_MATH(N, name, ...) __METAL_MATH_EACH(N, name, (__VA_ARGS__), name(__METAL_WIDENED##N))

__METAL_MATH(1, acos, __builtin_acos(x))
__METAL_MATH(1, acosh, __builtin_acosh(x))
__METAL_MATH(1, asin, __builtin_asin(x))
__METAL_MATH(1, asinh, __builtin_asinh(x))
__METAL_MATH(1, atan, __builtin_atan(x))
__METAL_MATH(2, atan2, __builtin_atan2(x, y))
__METAL_MATH(1, atanh, __builtin_atanh(x))
__METAL_MATH(1, ceil, __builtin_ceilf(x))
__METAL_MATH(2, copysign, __builtin_copysignf(x, y))
__METAL_MATH(1, cos, __builtin_cos(x))
__METAL_MATH(1, cosh, __builtin_cosh(x))
__METAL_MATH(1, exp, __builtin_exp(x))
__METAL_MATH(1, exp2, __builtin_exp2(x))
__METAL_MATH(1, exp10, __builtin_pow(10, x))
__METAL_MATH(1, fabs, __builtin_fabsf(x))
__METAL_MATH(1, abs, fabs(x))
__METAL_MATH(2, fdim, x <= y ? 0 : x - y)
__METAL_MATH(1, floor, __builtin_floorf(x))
__METAL_MATH(2, fmax, x < y || x != x ? y : x)
__METAL_MATH(2, max, fmax(x, y))
__METAL_MATH(2, fmin, y < x || x != x ? y : x)
__METAL_MATH(2, min, fmin(x, y))
__METAL_MATH(2, fmod, __builtin_fmodf(x, y))
__METAL_MATH_EACH(1, fract, __metal::fract(x), __metal::fract(x))
__METAL_MATH(1, log, __builtin_log(x))
__METAL_MATH(1, log2, __builtin_log2(x))
__METAL_MATH(1, log10, __builtin_log10(x))
__METAL_MATH(2, pow, __builtin_pow(x, y))
__METAL_MATH(2, powr, x < 0 ? NAN : pow(fabs(x), y))
__METAL_MATH(1, rint, __builtin_rintf(x))
__METAL_MATH(1, round, __builtin_roundf(x))
__METAL_MATH(1, rsqrt, 1 / __builtin_sqrt(x))
__METAL_MATH(1, sin, __builtin_sin(x))
__METAL_MATH(1, sinh, __builtin_sinh(x))
__METAL_MATH(1, sqrt, __builtin_sqrtf(x))
__METAL_MATH(1, tan, __builtin_tan(x))
__METAL_MATH(1, tanh, __builtin_tanh(x))
__METAL_MATH(1, trunc, __builtin_truncf(x))

#if __METAL_VERSION__ >= 110
__METAL_MATH_EACH(3, fma, __builtin_fmaf(x, y, z), __metal::fma(x, y, z))
__METAL_MATH(1, cospi, __metal::cospi(x))
__METAL_MATH(1, sinpi, __metal::sinpi(x))
__METAL_MATH(1, tanpi, __metal::sinpi(x) / __metal::cospi(x))
#endif
#if __METAL_VERSION__ >= 210
__METAL_MATH(2, divide, x / y)
__METAL_MATH(3, fmedian3, fmax(fmin(x, y), fmin(fmax(x, y), z)))
__METAL_MATH(3, fmax3, fmax(x, fmax(y, z)))
__METAL_MATH(3, max3, fmax3(x, y, z))
__METAL_MATH(3, fmin3, fmin(x, fmin(y, z)))
__METAL_MATH(3, min3, fmin3(x, y, z))
__METAL_MATH(3, median3, fmedian3(x, y, z))
#endif
#if __METAL_VERSION__ >= 310
__METAL_MATH_EACH(2, nextafter, __metal::nextafter(x, y), __metal::nextafter(x, y))
#endif

// The vector form of a function that has a second result, of scalar type Second.
#define __METAL_LANEWISE_OUT(name, Kinds, Second) \
  template <class A> \
  __metal::vector_of<__metal::Kinds, A> name(A x, __private __metal::exactly<vec<Second, __metal::lanes_of<A>>> &out) { \
    for (int i = 0; i < __metal::lanes_of<A>; i++) x.__e[i] = name(x.__e[i], out.__e[i]); \
    return x; \
  }

#define __METAL_MIXED_MATH(T, Kinds) \
  inline T ldexp(T x, int k) { return __builtin_ldexpf(x, k); } \
  template <class A> \
  __metal::vector_of<__metal::Kinds, A> ldexp(A x, __metal::exactly<vec<int, __metal::lanes_of<A>>> k) { \
    for (int i = 0; i < __metal::lanes_of<A>; i++) x.__e[i] = ldexp(x.__e[i], k.__e[i]); \
    return x; \
  } \
  inline int ilogb(T x) { return __builtin_ilogbf(x); } \
  __METAL_LANEWISE_TO(int, ilogb, __metal::Kinds) \
  inline T frexp(T x, __private int &exponent) { \
    exponent = x == 0 || !isfinite(x) ? 0 : ilogb(x) + 1; \
    return ldexp(x, -exponent); \
  } \
  __METAL_LANEWISE_OUT(frexp, Kinds, int) \
  inline T modf(T x, __private T &whole) { \
    whole = trunc(x); \
    return copysign(isinf(x) ? T(0) : T(x - whole), x); \
  } \
  __METAL_LANEWISE_OUT(modf, Kinds, T) \
  inline T sincos(T x, __private T &cosine) { \
    cosine = cos(x); \
    return sin(x); \
  } \
  __METAL_LANEWISE_OUT(sincos, Kinds, T)

namespace precise {
__METAL_MIXED_MATH(float, singles)
}
using precise::ldexp, precise::ilogb, precise::frexp, precise::modf, precise::sincos;
__METAL_MIXED_MATH(half, halves)

} // namespace metal
