// Relational functions (section 6.5).
#pragma once

namespace metal {

inline bool all(bool x) { return x; }
inline bool any(bool x) { return x; }

template <size_t N> bool any(vec<bool, N> x) {
  for (bool lane : x.__e)
    if (lane) return true;
  return false;
}
template <size_t N> bool all(vec<bool, N> x) { return !any(!x); }

#define __METAL_TEST_OVERLOAD(Type, name, ...) \
  inline bool name(Type value) { \
    using T [[maybe_unused]] = Type; \
    float x = float(value); \
    return __VA_ARGS__; \
  }
#define __METAL_TEST(name, ...) \
  __METAL_EACH_FLOAT(__METAL_TEST_OVERLOAD, name, __VA_ARGS__) \
  __METAL_TEST_OVERLOAD(__metal::types::bfloat, name, __VA_ARGS__) \
  __METAL_LANEWISE_TO(bool, name, __metal::floats | __metal::bfloats)

__METAL_TEST(isnan, x != x)
__METAL_TEST(isinf, __builtin_fabsf(x) == INFINITY)
__METAL_TEST(isfinite, __builtin_fabsf(x) < INFINITY)
__METAL_TEST(isnormal, isfinite(x) && __builtin_fabsf(x) >= float(numeric_limits<T>::min()))
__METAL_TEST(signbit, as_type<__metal::signed_of<T>>(value) < 0)

template <class T> auto isunordered(T x, T y) -> decltype(isnan(x)) { return isnan(x) || isnan(y); }
template <class T> auto isordered(T x, T y) -> decltype(isnan(x)) { return !isunordered(x, y); }

#define __METAL_SELECT(T, name) \
  constexpr T name(T no, T yes, bool condition) { return condition ? yes : no; }
__METAL_EACH_INTEGER(__METAL_SELECT, select)
__METAL_EACH_FLOAT(__METAL_SELECT, select)
__METAL_SELECT(bool, select)
__METAL_SELECT(__metal::types::bfloat, select)

template <class A, class B, class V = __metal::vector_of<__metal::anything, A, B>>
constexpr V select(A no, B yes, __metal::exactly<vec<bool, __metal::lanes_of<V>>> condition) {
  V x(no), y(yes);
  for (int i = 0; i < __metal::lanes_of<V>; i++) x.__e[i] = select(x.__e[i], y.__e[i], condition.__e[i]);
  return x;
}

} // namespace metal
