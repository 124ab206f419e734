// Function constants (section 5.8). The scanner turns the attribute and is_function_constant_defined into these calls.
// Neither is a constant expression, so, as in Metal, a function constant cannot size an array.
#pragma once

// Copies the value that the host gave to the constant, if it gave one.
extern "C" bool __metal_function_constant(uint index, void *value, size_t size);

namespace __metal {

template <class T> T function_constant(uint index) {
  T value{};
  __metal_function_constant(index, &value, sizeof(T));
  return value;
}

inline bool is_defined(uint index) { return __metal_function_constant(index, nullptr, 0); }

} // namespace __metal
