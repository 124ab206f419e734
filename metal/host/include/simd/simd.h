// The names that shaders share with CPU code. Only a source that includes this file gets them.

#define __SIMD_VECTOR(name) \
  namespace simd { using ::name; } \
  typedef name simd_##name, vector_##name;
#define __SIMD_VECTORS(scalar) __SIMD_VECTOR(scalar##2) __SIMD_VECTOR(scalar##3) __SIMD_VECTOR(scalar##4)
#define __SIMD_MATRIX(name) \
  namespace simd { using ::metal::name; } \
  typedef ::metal::name simd_##name, matrix_##name;
#define __SIMD_MATRICES(columns) __SIMD_MATRIX(columns##x2) __SIMD_MATRIX(columns##x3) __SIMD_MATRIX(columns##x4)

__SIMD_VECTORS(char) __SIMD_VECTORS(short) __SIMD_VECTORS(int) __SIMD_VECTORS(half)
__SIMD_VECTORS(uchar) __SIMD_VECTORS(ushort) __SIMD_VECTORS(uint) __SIMD_VECTORS(float)
__SIMD_MATRICES(float2) __SIMD_MATRICES(float3) __SIMD_MATRICES(float4)
