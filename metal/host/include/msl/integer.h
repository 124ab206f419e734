// Integer functions (section 6.4).
#pragma once

namespace __metal {

template <class T> constexpr uint width = sizeof(T) * 8;

// Holds any sum or product of two T.
template <class T> using wide = choose<(T(-1) < 0), __int128, unsigned __int128>;

template <class T> ulong bits_of(T x) { return unsigned_of<T>(x); }
inline ulong low_bits(uint count) { return count < 64 ? (1ul << count) - 1 : ~0ul; }

// Multiplying as unsigned gives the same bits, and needs no overflow check from a library.
template <class T> wide<T> product(T x, T y) { return (unsigned __int128)wide<T>(x) * (unsigned __int128)wide<T>(y); }

template <class T> T saturated(wide<T> x) {
  return x < integer_limits<T>::min() ? integer_limits<T>::min() : x > integer_limits<T>::max() ? integer_limits<T>::max() : x;
}

template <class T> T extract_bits(T x, uint offset, uint bits) {
  ulong field = bits_of(x) >> offset & low_bits(bits);
  bool negative = T(-1) < 0 && bits > 0 && (field >> (bits - 1) & 1);
  return negative ? field | ~low_bits(bits) : field;
}

template <class T> T insert_bits(T base, T insert, uint offset, uint bits) {
  ulong mask = low_bits(bits) << offset;
  return (bits_of(base) & ~mask) | (bits_of(insert) << offset & mask);
}

template <class T> T rotate(T x, uint count) { return bits_of(x) << count | bits_of(x) >> (width<T> - count) % width<T>; }

} // namespace __metal

namespace metal {

#define __METAL_INTEGER(N, name, ...) \
  __METAL_EACH_INTEGER(__METAL_OVERLOAD, N, name, __VA_ARGS__) __METAL_LANEWISE##N(name, integers)

__METAL_INTEGER(1, abs, x < 0 ? -ulong(x) : x)
__METAL_INTEGER(1, clz, x ? __builtin_clzl(__metal::bits_of(x)) - (64 - __metal::width<T>) : __metal::width<T>)
__METAL_INTEGER(1, ctz, x ? __builtin_ctzl(x) : __metal::width<T>)
__METAL_INTEGER(1, popcount, __builtin_popcountl(__metal::bits_of(x)))
__METAL_INTEGER(2, max, x < y ? y : x)
__METAL_INTEGER(2, min, y < x ? y : x)
__METAL_INTEGER(3, clamp, min(max(x, y), z))
__METAL_INTEGER(2, addsat, __metal::saturated<T>(__metal::wide<T>(x) + y))
__METAL_INTEGER(2, subsat, T(-1) > 0 && x < y ? 0 : __metal::saturated<T>(__metal::wide<T>(x) - y))
__METAL_INTEGER(2, hadd, (__metal::wide<T>(x) + y) >> 1)
__METAL_INTEGER(2, rhadd, (__metal::wide<T>(x) + y + 1) >> 1)
__METAL_INTEGER(2, mulhi, __metal::product(x, y) >> __metal::width<T>)
__METAL_INTEGER(3, madhi, ulong(mulhi(x, y)) + z)
__METAL_INTEGER(3, madsat, __metal::saturated<T>(__metal::product(x, y) + z))
__METAL_INTEGER(2, rotate, __metal::rotate(x, y & (__metal::width<T> - 1)))

#define __METAL_ABSDIFF(T, name) \
  inline __metal::unsigned_of<T> name(T x, T y) { return ulong(max(x, y)) - ulong(min(x, y)); }
__METAL_EACH_INTEGER(__METAL_ABSDIFF, absdiff)
template <class A, class B, class V = __metal::vector_of<__metal::integers, A, B>> make_unsigned_t<V> absdiff(A x, B y) {
  return make_unsigned_t<V>(max(x, y)) - make_unsigned_t<V>(min(x, y));
}

#if __METAL_VERSION__ >= 120
// The specification says 2.1, but Apple's library has it from 1.2.
__METAL_INTEGER(1, reverse_bits, __builtin_bitreverse64(x) >> (64 - __metal::width<T>))

#define __METAL_BIT_FIELDS(T, ...) \
  inline T extract_bits(T x, uint offset, uint bits) { return __metal::extract_bits(x, offset, bits); } \
  inline T insert_bits(T base, T insert, uint offset, uint bits) { return __metal::insert_bits(base, insert, offset, bits); }
__METAL_EACH_INTEGER(__METAL_BIT_FIELDS, )

template <class A> __metal::vector_of<__metal::integers, A> extract_bits(A x, uint offset, uint bits) {
  for (int i = 0; i < __metal::lanes_of<A>; i++) x.__e[i] = extract_bits(x.__e[i], offset, bits);
  return x;
}

template <class A, class B, class V = __metal::vector_of<__metal::integers, A, B>>
V insert_bits(A base, B insert, uint offset, uint bits) {
  V x(base), y(insert);
  for (int i = 0; i < __metal::lanes_of<V>; i++) x.__e[i] = insert_bits(x.__e[i], y.__e[i], offset, bits);
  return x;
}
#endif

#if __METAL_VERSION__ >= 210
__METAL_INTEGER(3, max3, max(x, max(y, z)))
__METAL_INTEGER(3, min3, min(x, min(y, z)))
__METAL_INTEGER(3, median3, max(min(x, y), min(max(x, y), z)))

// Operands beyond 24 bits give a result that the implementation chooses.
#define __METAL_INTEGER32(N, name, ...) \
  __METAL_OVERLOAD(int, N, name, __VA_ARGS__) __METAL_OVERLOAD(uint, N, name, __VA_ARGS__) \
  __METAL_LANEWISE##N(name, integers)
__METAL_INTEGER32(2, mul24, uint(x) * uint(y))
__METAL_INTEGER32(3, mad24, uint(x) * uint(y) + uint(z))
#endif

} // namespace metal
