// Pack and unpack functions (section 6.15), with the conversions of section 8.7. The first lane has the lowest bits.
#pragma once

namespace __metal {

template <bool Signed> float scale_of(int bits) { return (1 << (bits - Signed)) - 1; }

template <bool Signed, int... Widths> uint pack(vec<float, sizeof...(Widths)> v) {
  const int widths[] = {Widths...};
  uint word = 0;
  for (int i = 0, offset = 0; i < sizeof...(Widths); offset += widths[i++]) {
    float x = metal::isnan(v.__e[i]) ? 0 : metal::clamp(v.__e[i], Signed ? -1.0 : 0.0, 1.0);
    word = insert_bits<uint>(word, int(metal::rint(x * scale_of<Signed>(widths[i]))), offset, widths[i]);
  }
  return word;
}

template <bool Signed, int... Widths> vec<float, sizeof...(Widths)> unpack(uint word) {
  const int widths[] = {Widths...};
  vec<float, sizeof...(Widths)> v;
  for (int i = 0, offset = 0; i < sizeof...(Widths); offset += widths[i++]) {
    float field = extract_bits<choose<Signed, int, uint>>(word, offset, widths[i]);
    v.__e[i] = metal::fmax(field / scale_of<Signed>(widths[i]), -1.0);
  }
  return v;
}

template <class V> V srgb_to_linear(V color) {
  for (int i = 0; i < 3; i++) {
    float c = color.__e[i];
    color.__e[i] = c <= 0.04045 ? c / 12.92 : metal::pow((c + 0.055) / 1.055, 2.4);
  }
  return color;
}

template <class V> V linear_to_srgb(V color) {
  for (int i = 0; i < 3; i++) {
    float c = color.__e[i];
    color.__e[i] = c < 0.0031308 ? c * 12.92 : 1.055 * metal::pow(c, 1 / 2.4) - 0.055;
  }
  return color;
}

} // namespace __metal

namespace metal {

#define __METAL_PACKING(T, format, Word, N, ...) \
  inline Word pack_##T##_to_##format(T##N x) { return __metal::pack<__VA_ARGS__>(float##N(x)); } \
  inline T##N unpack_##format##_to_##T(Word x) { return T##N(__metal::unpack<__VA_ARGS__>(x)); }

__METAL_EACH_FLOAT(__METAL_PACKING, unorm4x8, uint, 4, false, 8, 8, 8, 8)
__METAL_EACH_FLOAT(__METAL_PACKING, snorm4x8, uint, 4, true, 8, 8, 8, 8)
__METAL_EACH_FLOAT(__METAL_PACKING, unorm2x16, uint, 2, false, 16, 16)
__METAL_EACH_FLOAT(__METAL_PACKING, snorm2x16, uint, 2, true, 16, 16)
__METAL_EACH_FLOAT(__METAL_PACKING, unorm10a2, uint, 4, false, 10, 10, 10, 2)
__METAL_EACH_FLOAT(__METAL_PACKING, unorm565, ushort, 3, false, 5, 6, 5)
#if __METAL_VERSION__ >= 400
__METAL_EACH_FLOAT(__METAL_PACKING, snorm10a2, uint, 4, true, 10, 10, 10, 2)
#endif

#define __METAL_SRGB_PACKING(T, ...) \
  inline uint pack_##T##_to_srgb_unorm4x8(T##4 x) { return pack_float_to_unorm4x8(__metal::linear_to_srgb(float4(x))); } \
  inline T##4 unpack_unorm4x8_srgb_to_##T(uint x) { return T##4(__metal::srgb_to_linear(unpack_unorm4x8_to_float(x))); }
__METAL_EACH_FLOAT(__METAL_SRGB_PACKING, )

} // namespace metal
