// The global names that Apple's library takes and the specification does not list. A shader can hide them in a
// function or a struct, but cannot declare them again at program scope.
#pragma once

#define __METAL_RESERVE(name) typedef struct __reserved_##name name;
#define __METAL_NARROW(F, name) F(name##2) F(name##3) F(name##4)
#define __METAL_WIDE(F, name) F(name##8) F(name##16)
#define __METAL_EACH_WIDTH(F, name) __METAL_NARROW(F, name) __METAL_WIDE(F, name)
#define __METAL_EACH_COMPONENT(widths, F) \
  widths(F, bool) widths(F, char) widths(F, uchar) widths(F, short) widths(F, ushort) widths(F, int) widths(F, uint) \
  widths(F, long) widths(F, ulong) widths(F, half) widths(F, float)

__METAL_RESERVE(llong)
__METAL_RESERVE(ullong)
__METAL_RESERVE(quad)
__METAL_RESERVE(complex)
__METAL_RESERVE(imaginary)

#define __METAL_RESERVE_VECTOR(name) __METAL_RESERVE(name) __METAL_RESERVE(packed_##name)
__METAL_EACH_COMPONENT(__METAL_WIDE, __METAL_RESERVE_VECTOR)
__METAL_EACH_WIDTH(__METAL_RESERVE_VECTOR, llong)
__METAL_EACH_WIDTH(__METAL_RESERVE_VECTOR, ullong)
__METAL_EACH_WIDTH(__METAL_RESERVE_VECTOR, double)
__METAL_EACH_WIDTH(__METAL_RESERVE_VECTOR, quad)
__METAL_NARROW(__METAL_RESERVE, packed_bool)
#if __METAL_VERSION__ < 230
__METAL_NARROW(__METAL_RESERVE, packed_long)
__METAL_NARROW(__METAL_RESERVE, packed_ulong)
#endif

// The spellings that shaders share with CPU code.
#if __METAL_VERSION__ >= 210
#define __METAL_SIMD_NAMES(name) typedef name simd_##name; typedef packed_##name simd_packed_##name;
#else
#define __METAL_SIMD_NAMES(name)
#endif
#define __METAL_SHARED_NAMES(name) typedef name vector_##name; __METAL_SIMD_NAMES(name)
__METAL_EACH_COMPONENT(__METAL_EACH_WIDTH, __METAL_SHARED_NAMES)
__METAL_EACH_WIDTH(__METAL_SHARED_NAMES, double)
__METAL_EACH_WIDTH(__METAL_SHARED_NAMES, quad)

namespace simd = metal;

#if __METAL_VERSION__ >= 310
__METAL_WIDE(__METAL_RESERVE_VECTOR, bfloat)
__METAL_EACH_WIDTH(__METAL_SIMD_NAMES, bfloat)

namespace metal {
typedef decltype(nullptr) nullptr_t;
}
using metal::nullptr_t;
#endif
