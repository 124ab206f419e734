// The common type traits of C++, which Apple's library has although the specification does not list them.
#pragma once

// The compiler knows this class only in namespace std.
namespace std {
template <class T> class initializer_list {
  const T *__first;
  size_t __length;

public:
  constexpr size_t size() const { return __length; }
  const __private T *begin() const { return (const __private T *)__first; }
  const __private T *end() const { return begin() + __length; }
};
} // namespace std

namespace metal {

using std::initializer_list;

template <class T, T Value> struct integral_constant {
  static constexpr T value = Value;
};
template <bool Value> using bool_constant = integral_constant<bool, Value>;
using true_type = bool_constant<true>;
using false_type = bool_constant<false>;

template <bool Condition, class T = void> using enable_if = __metal::requirement<Condition, T>;
template <bool Condition, class T = void> using enable_if_t = __metal::require<Condition, T>;
template <bool Condition, class Yes, class No> using conditional = __metal::choice<Condition, Yes, No>;
template <bool Condition, class Yes, class No> using conditional_t = __metal::choose<Condition, Yes, No>;

template <class A, class B> struct is_same : bool_constant<__is_same(A, B)> {};
template <class A, class B> constexpr bool is_same_v = __is_same(A, B);

#define __METAL_PREDICATE(name, ...) \
  template <class T> struct name : bool_constant<(__VA_ARGS__)> {}; \
  template <class T> constexpr bool name##_v = name<T>::value;
__METAL_PREDICATE(is_integral, __is_integral(__metal::scalar_of<T>))
__METAL_PREDICATE(is_floating_point, __metal::is_float<__metal::scalar_of<T>>)
__METAL_PREDICATE(is_arithmetic, is_integral_v<T> || is_floating_point_v<T>)
__METAL_PREDICATE(is_unsigned, __is_unsigned(__metal::scalar_of<T>))
__METAL_PREDICATE(is_signed, is_arithmetic_v<T> && !is_unsigned_v<T>)

#define __METAL_TRANSFORM(name, ...) \
  template <class T> struct name { using type = __VA_ARGS__; }; \
  template <class T> using name##_t = typename name<T>::type;
__METAL_TRANSFORM(make_signed, __metal::with_scalar<T, __metal::signed_of<__metal::scalar_of<T>>>)
__METAL_TRANSFORM(make_unsigned, __metal::with_scalar<T, __metal::unsigned_of<__metal::scalar_of<T>>>)
__METAL_TRANSFORM(remove_const, T)
template <class T> struct remove_const<const T> { using type = T; };
__METAL_TRANSFORM(remove_volatile, T)
template <class T> struct remove_volatile<volatile T> { using type = T; };
__METAL_TRANSFORM(remove_cv, remove_const_t<remove_volatile_t<T>>)
__METAL_TRANSFORM(remove_reference, T)
template <class T> struct remove_reference<T &> { using type = T; };
template <class T> struct remove_reference<T &&> { using type = T; };

template <class T> T declval();

} // namespace metal
