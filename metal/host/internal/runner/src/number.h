// Reads and writes scalars whose type is known only at run time.
#pragma once

#include "common.h"

// Floats with a 5-bit exponent and no sign: the magnitude of a half, and the channels of rg11b10Float (8.7.4).
inline double decode_small_float(u32 bits, int mantissa_bits) {
  int exponent = bits >> mantissa_bits;
  u32 mantissa = bits & ((1u << mantissa_bits) - 1);
  if (exponent == 31) return mantissa ? NAN : INFINITY;
  if (exponent > 0) mantissa |= 1u << mantissa_bits;
  return ldexp(mantissa, larger(exponent, 1) - 15 - mantissa_bits);
}

inline u32 encode_small_float(double magnitude, int mantissa_bits) {
  u32 infinity = 31u << mantissa_bits;
  if (isnan(magnitude)) return infinity | 1u << (mantissa_bits - 1);
  if (magnitude <= 0) return 0;
  if (magnitude >= 65536) return infinity;
  int exponent = larger(ilogb(magnitude), -14);
  // A mantissa that rounds up carries into the exponent.
  return ((exponent + 14) << mantissa_bits) + u32(rint(ldexp(magnitude, mantissa_bits - exponent)));
}

inline double decode_float(u32 bits, u32 width) {
  if (width == 32) return __builtin_bit_cast(float, bits);
  if (width == 16) return copysign(decode_small_float(bits & 0x7fff, 10), bits & 0x8000 ? -1.0 : 1.0);
  return decode_small_float(bits, width - 5);
}

inline u32 encode_float(double value, u32 width) {
  if (width == 32) return __builtin_bit_cast(u32, float(value));
  if (width == 16) return encode_small_float(fabs(value), 10) | (signbit(value) ? 0x8000 : 0);
  return encode_small_float(value, width - 5);
}

inline long sign_extend(u64 bits, u32 width) { return long(bits << (64 - width)) >> (64 - width); }

inline bool is_integer(scalar type) { return type.kind == number::unsigned_integer || type.kind == number::signed_integer; }

inline u64 load_integer(const void *values, u32 index, scalar type) {
  u64 bits = 0;
  memcpy(&bits, static_cast<const byte *>(values) + index * type.bytes, type.bytes);
  return type.kind == number::signed_integer ? sign_extend(bits, 8 * type.bytes) : bits;
}

inline void store_integer(void *values, u32 index, scalar type, u64 bits) {
  memcpy(static_cast<byte *>(values) + index * type.bytes, &bits, type.bytes);
}

inline double load_number(const void *values, u32 index, scalar type) {
  u64 bits = load_integer(values, index, type);
  switch (type.kind) {
  case number::unsigned_integer: return bits;
  case number::signed_integer: return long(bits);
  case number::floating: return decode_float(bits, 8 * type.bytes);
  case number::brain_floating: return decode_float(bits << 16, 32);
  }
}

inline void store_number(void *values, u32 index, scalar type, double value) {
  if (is_integer(type)) return store_integer(values, index, type, long(value));
  if (type.kind == number::floating) return store_integer(values, index, type, encode_float(value, 8 * type.bytes));
  u32 bits = encode_float(value, 32);
  store_integer(values, index, type, isnan(value) ? 0x7fc0 : (bits + 0x7fff + (bits >> 16 & 1)) >> 16);
}
