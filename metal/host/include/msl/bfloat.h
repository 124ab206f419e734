// The brain floating-point type (sections 2.1, 2.24 and 8.6). It is a class because clang 14 has no such scalar.
#pragma once

namespace __metal {

// Rounds to nearest, ties to even.
constexpr ushort bfloat_bits(float value) {
  uint bits = __builtin_bit_cast(uint, value);
  return value != value ? (bits >> 16) | 0x40 : (bits + 0x7fff + (bits >> 16 & 1)) >> 16;
}

// Keeps the bits that a float would drop as a sticky bit, so that the value is rounded only once.
template <class T> constexpr ushort bfloat_bits(T value) {
  if constexpr (is_integer<T> && sizeof(T) >= 4) {
    ulong size = value < 0 ? -ulong(value) : ulong(value);
    ulong low = size >> 24 ? (1ul << (40 - __builtin_clzl(size))) - 1 : 0;
    float odd = size & low ? (size & ~low) | (low + 1) : size;
    return bfloat_bits(value < 0 ? -odd : odd);
  }
  return bfloat_bits(float(value));
}

constexpr float bfloat_value(ushort bits) { return __builtin_bit_cast(float, uint(bits) << 16); }

namespace types {

struct bfloat {
  ushort __bits;

  __METAL_COPYABLE(bfloat)
  template <class = void> bfloat(const volatile bfloat &other) : __bits(other.__bits) {}
  template <class = void> void operator=(bfloat other) volatile { __bits = other.__bits; }

  template <class T, require<is_integral<T>, int> = 0> constexpr bfloat(T value) : __bits(bfloat_bits(value)) {}
  template <class T, require<is_same<T, float> || is_same<T, half>, long> = 0>
  explicit constexpr bfloat(T value) : __bits(bfloat_bits(value)) {}

#define __METAL_BFLOAT_CONVERSIONS(qualifiers) \
  template <class T, require<is_same<T, float>, int> = 0> \
  constexpr operator T() qualifiers { return bfloat_value(__bits); } \
  template <class T, require<is_integral<T> || is_same<T, half>, long> = 0> \
  explicit constexpr operator T() qualifiers { return T(bfloat_value(__bits)); }
  __METAL_BFLOAT_CONVERSIONS(const)
  __METAL_BFLOAT_CONVERSIONS(const volatile)
  __METAL_BFLOAT_CONVERSIONS(const volatile __constant) // volatile, for the reason given in swizzle.h
};

// The usual arithmetic conversions: float outranks bfloat, which outranks the integers and does not mix with half.
template <class Other> using beside_bfloat = require<is_scalar<Other> && !is_same<Other, half>,
                                                     choose<is_same<Other, float>, float, bfloat>>;
template <class A, class B> using bfloat_result = require<is_same<A, bfloat> || is_same<B, bfloat>,
                                                          beside_bfloat<choose<is_same<A, bfloat>, B, A>>>;

#define __METAL_BFLOAT_OPERATOR(op, Result) \
  template <class A, class B, class T = bfloat_result<A, B>, class = T> constexpr Result operator op(A a, B b) { \
    return Result(float(T(a)) op float(T(b))); \
  }
__METAL_BFLOAT_OPERATOR(+, T)
__METAL_BFLOAT_OPERATOR(-, T)
__METAL_BFLOAT_OPERATOR(*, T)
__METAL_BFLOAT_OPERATOR(/, T)
__METAL_BFLOAT_OPERATOR(==, bool)
__METAL_BFLOAT_OPERATOR(!=, bool)
__METAL_BFLOAT_OPERATOR(<, bool)
__METAL_BFLOAT_OPERATOR(>, bool)
__METAL_BFLOAT_OPERATOR(<=, bool)
__METAL_BFLOAT_OPERATOR(>=, bool)

constexpr bfloat operator+(bfloat x) { return x; }
constexpr bfloat operator-(bfloat x) {
  x.__bits ^= 0x8000;
  return x;
}

} // namespace types
} // namespace __metal

#if __METAL_VERSION__ >= 310
using bfloat = __metal::types::bfloat;
#endif
