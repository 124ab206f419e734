// Describes Metal's types to the runner.
#pragma once

#include "runner_abi.h"

namespace __metal {

template <class T> constexpr abi::scalar describe() {
  if constexpr (__is_pointer(T))
    return describe<ulong>();
  else if constexpr (!is_float<T>)
    return {T(-1) < T(0) ? abi::number::signed_integer : abi::number::unsigned_integer, sizeof(T)};
  else
    return {is_same<T, float> || is_same<T, half> ? abi::number::floating : abi::number::brain_floating, sizeof(T)};
}

template <class T, class... List> constexpr bool is_one_of() { return (is_same<T, List> || ...); }

inline void check_range(const __constant char *what, ulong index, ulong count) {
  if (index >= count) abi::__metal_range_fault(ulong(what), index, count);
}

} // namespace __metal

// A const member function that also works on an object in constant memory, such as in an argument buffer.
#define __METAL_CONST_METHOD(signature, ...) signature const __VA_ARGS__ signature const __constant __VA_ARGS__
