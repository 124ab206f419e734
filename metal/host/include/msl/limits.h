// numeric_limits, which Apple's library has although the specification does not list it.
#pragma once

namespace __metal {

template <class T> struct integer_limits {
  static constexpr bool is_integer = true, is_signed = T(-1) < 0;
  static constexpr int digits = sizeof(T) * 8 - is_signed;
  static constexpr T max() { return T(~0ul >> (64 - digits)); }
  static constexpr T min() { return is_signed ? -max() - 1 : 0; }
  static constexpr T lowest() { return min(); }
};

// The limits of an IEEE 754 format, from their bit patterns.
template <class T, int Digits> struct float_limits {
  static constexpr bool is_integer = false, is_signed = true;
  static constexpr int digits = Digits;
  static constexpr T denorm_min() { return __from(1); }
  static constexpr T min() { return __from(__unit); }
  static constexpr T epsilon() { return __from((__infinite / __unit / 2 - (Digits - 1)) * __unit); }
  static constexpr T max() { return __from(__infinite - 1); }
  static constexpr T lowest() { return -max(); }
  static constexpr T infinity() { return __from(__infinite); }
  static constexpr T quiet_NaN() { return __from(__infinite + __unit / 2); }

private:
  enum : uint { __unit = 1u << (Digits - 1), __infinite = (1u << (sizeof(T) * 8 - 1)) - __unit };
  static constexpr T __from(uint bits) { return __builtin_bit_cast(T, unsigned_of<T>(bits)); }
};

} // namespace __metal

namespace metal {

template <class T> struct numeric_limits : __metal::require<__metal::is_integer<T>, __metal::integer_limits<T>> {};
template <class T, size_t N> struct numeric_limits<vec<T, N>> : numeric_limits<T> {};
template <> struct numeric_limits<half> : __metal::float_limits<half, 11> {};
template <> struct numeric_limits<float> : __metal::float_limits<float, 24> {};
template <> struct numeric_limits<__metal::types::bfloat> : __metal::float_limits<__metal::types::bfloat, 8> {};

} // namespace metal
