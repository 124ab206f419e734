// Describes Metal's types to the runner.
#pragma once

#include "runner_abi.h"

namespace __metal {

template <class T> constexpr abi::scalar describe() {
  if constexpr (is_integer<T> || is_same<T, bool>)
    return {T(-1) < T(0) ? abi::number::signed_integer : abi::number::unsigned_integer, sizeof(T)};
  else
    return {is_same<T, float> || is_same<T, half> ? abi::number::floating : abi::number::brain_floating, sizeof(T)};
}

template <bool Condition, class Then, class Else> struct choice { using type = Then; };
template <class Then, class Else> struct choice<false, Then, Else> { using type = Else; };
template <bool Condition, class Then, class Else> using choose = typename choice<Condition, Then, Else>::type;

template <class T, class... List> constexpr bool is_one_of() { return (is_same<T, List> || ...); }

inline void check_range(const __constant char *what, ulong index, ulong count) {
  if (index >= count) abi::__metal_range_fault(ulong(what), index, count);
}

} // namespace __metal

// A const member function that also works on an object in constant memory, such as in an argument buffer.
#define __METAL_CONST_METHOD(signature, ...) signature const __VA_ARGS__ signature const __constant __VA_ARGS__
