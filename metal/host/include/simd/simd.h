// The matrix names that shaders share with CPU code. Only a source that includes this file gets them.

#define __SIMD_MATRIX(name) typedef ::metal::name simd_##name, matrix_##name;
#define __SIMD_MATRICES(columns) __SIMD_MATRIX(columns##x2) __SIMD_MATRIX(columns##x3) __SIMD_MATRIX(columns##x4)

__SIMD_MATRICES(half2) __SIMD_MATRICES(half3) __SIMD_MATRICES(half4)
__SIMD_MATRICES(float2) __SIMD_MATRICES(float3) __SIMD_MATRICES(float4)
