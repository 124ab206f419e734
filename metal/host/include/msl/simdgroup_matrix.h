// SIMD-group matrices (2.4, 6.8). Each thread holds two elements, and nothing tells a shader which.
#pragma once

#include "runner_values.h"

#if __METAL_SINCE(230, 230)
namespace metal {

template <class T, int Cols, int Rows = Cols> struct simdgroup_matrix {
  static_assert(__metal::is_float<T>, "a simdgroup_matrix holds half, bfloat or float");
  static_assert(Cols == 8 && Rows == 8, "a simdgroup_matrix is 8 by 8");

  simdgroup_matrix() = default;
  explicit simdgroup_matrix(T diagonal) {
    uint first = 2 * __metal::abi::__metal_thread_inputs()->thread_index_in_simdgroup[0];
    for (uint i = 0; i < 2; i++) __share[i] = (first + i) % 9 == 0 ? diagonal : T(0.0f);
  }

  T __share[2];
};

using simdgroup_half8x8 = simdgroup_matrix<half, 8, 8>;
using simdgroup_float8x8 = simdgroup_matrix<float, 8, 8>;
#if __METAL_SINCE(310, 310)
using simdgroup_bfloat8x8 = simdgroup_matrix<bfloat, 8, 8>;
#endif

} // namespace metal

namespace __metal {

// Where this thread's two elements lie in memory, counted in elements.
struct matrix_share {
  ulong offsets[2];

  matrix_share(ulong address, ulong stride, ulong2 origin, bool transposed) {
    uint first = abi::__metal_matrix_element(address ^ stride << 48 ^ origin.__e[0] << 16 ^ origin.__e[1] << 32 ^ ulong(transposed) << 63);
    for (uint i = 0; i < 2; i++) {
      uint row = first / 8, column = first % 8 + i;
      offsets[i] = (origin.__e[1] + (transposed ? column : row)) * stride + origin.__e[0] + (transposed ? row : column);
    }
  }
};

} // namespace __metal

namespace metal {

template <class T, int Cols, int Rows = Cols> simdgroup_matrix<T, Cols, Rows> make_filled_simdgroup_matrix(T value) {
  simdgroup_matrix<T, Cols, Rows> filled;
  filled.__share[0] = filled.__share[1] = value;
  return filled;
}

#define __METAL_MATRIX_TRANSFERS(space) \
  template <class T, int Cols, int Rows> \
  void simdgroup_load(simdgroup_matrix<T, Cols, Rows> &d, const space __metal::exactly<T> *src, ulong elements_per_row = Cols, \
                      ulong2 matrix_origin = 0, bool transpose_matrix = false) { \
    __metal::matrix_share share(ulong(src), elements_per_row, matrix_origin, transpose_matrix); \
    for (uint i = 0; i < 2; i++) d.__share[i] = src[share.offsets[i]]; \
  } \
  template <class T, int Cols, int Rows> \
  void simdgroup_store(simdgroup_matrix<T, Cols, Rows> a, space __metal::exactly<T> *dst, ulong elements_per_row = Cols, \
                       ulong2 matrix_origin = 0, bool transpose_matrix = false) { \
    __metal::matrix_share share(ulong(dst), elements_per_row, matrix_origin, transpose_matrix); \
    for (uint i = 0; i < 2; i++) dst[share.offsets[i]] = a.__share[i]; \
  }

__METAL_MATRIX_TRANSFERS(__global)
__METAL_MATRIX_TRANSFERS(__local)

// Table 6.10 shows one element type, but Apple's library takes any mix.
template <class D, class A, class B, class C>
void simdgroup_multiply_accumulate(simdgroup_matrix<D, 8, 8> &d, simdgroup_matrix<A, 8, 8> a, simdgroup_matrix<B, 8, 8> b,
                                   simdgroup_matrix<C, 8, 8> c) {
  float left[] = {float(a.__share[0]), float(a.__share[1])}, right[] = {float(b.__share[0]), float(b.__share[1])};
  float sum[] = {float(c.__share[0]), float(c.__share[1])};
  __metal::abi::__metal_matrix_multiply(sum, left, right);
  d.__share[0] = D(sum[0]);
  d.__share[1] = D(sum[1]);
}

template <class D, class A, class B>
void simdgroup_multiply(simdgroup_matrix<D, 8, 8> &d, simdgroup_matrix<A, 8, 8> a, simdgroup_matrix<B, 8, 8> b) {
  simdgroup_multiply_accumulate(d, a, b, make_filled_simdgroup_matrix<float, 8, 8>(0.0f));
}

template <class T> simdgroup_matrix<T, 8, 8> operator*(simdgroup_matrix<T, 8, 8> a, simdgroup_matrix<T, 8, 8> b) {
  simdgroup_multiply(a, a, b);
  return a;
}

} // namespace metal
#endif
