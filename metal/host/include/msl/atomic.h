// Atomic types and functions (sections 2.6 and 6.16). Threads on the host take turns and never stop inside one of
// these functions, so plain accesses are atomic and every order is sequentially consistent.
#pragma once

namespace metal {

template <class T> struct __atomic {
  static_assert(__is_same(T, int) || __is_same(T, uint) || __is_same(T, bool) || __is_same(T, ulong) ||
                    (__is_same(T, float) && __METAL_VERSION__ >= 300),
                "an atomic holds int, uint, bool, ulong or, from MSL 3.0, float");
  T __value;

  __atomic() = default;
  __atomic(const __atomic &) = delete;
  __atomic &operator=(const __atomic &) = delete;
};

using atomic_int = __atomic<int>;
using atomic_uint = __atomic<uint>;
#if __METAL_VERSION__ >= 240
template <class T> using atomic = __atomic<T>;
using atomic_bool = __atomic<bool>;
using atomic_ulong = __atomic<ulong>;
#endif
#if __METAL_VERSION__ >= 300
using atomic_float = __atomic<float>;
#endif

// A weak exchange may fail although the values are equal. Some do here, to expose a shader that counts on success.
inline bool __fails_spuriously() {
  static __global uint attempts;
  return ++attempts % 5 == 0;
}

// Ends a parameter list. MSL 4.1 adds the flags, and orders other than relaxed.
#if __METAL_VERSION__ >= 410
#define __METAL_ORDERED(...) (__VA_ARGS__, memory_order order, mem_flags = mem_flags::mem_none)
#else
#define __METAL_ORDERED(...) (__VA_ARGS__, memory_order order) __METAL_CONSTANT_ARGUMENT(order) \
  __attribute__((diagnose_if(order != memory_order_relaxed, "before MSL 4.1 the only order is relaxed", "error")))
#endif

#define __METAL_ATOMIC_FETCH(T, space, name, ...) \
  inline T atomic_##name##_explicit __METAL_ORDERED(volatile space __atomic<T> *object, T y) { \
    T x = object->__value; \
    object->__value = __VA_ARGS__; \
    return x; \
  }

#define __METAL_ATOMIC_ACCESS(T, space) \
  inline void atomic_store_explicit __METAL_ORDERED(volatile space __atomic<T> *object, T desired) { \
    object->__value = desired; \
  } \
  inline T atomic_load_explicit __METAL_ORDERED(const volatile space __atomic<T> *object) { return object->__value; } \
  __METAL_ATOMIC_FETCH(T, space, exchange, y) \
  inline bool atomic_compare_exchange_weak_explicit __METAL_ORDERED( \
      volatile space __atomic<T> *object, __private T *expected, T desired, memory_order) { \
    T seen = object->__value; \
    using Bits = __metal::unsigned_of<T>; \
    bool swapped = as_type<Bits>(seen) == as_type<Bits>(*expected) && !__fails_spuriously(); \
    if (swapped) object->__value = desired; \
    *expected = seen; \
    return swapped; \
  }

// Signed arithmetic wraps.
#define __METAL_ATOMIC_INTEGER(T, space) \
  __METAL_ATOMIC_ACCESS(T, space) \
  __METAL_ATOMIC_FETCH(T, space, fetch_add, uint(x) + uint(y)) \
  __METAL_ATOMIC_FETCH(T, space, fetch_sub, uint(x) - uint(y)) \
  __METAL_ATOMIC_FETCH(T, space, fetch_and, x & y) \
  __METAL_ATOMIC_FETCH(T, space, fetch_or, x | y) \
  __METAL_ATOMIC_FETCH(T, space, fetch_xor, x ^ y) \
  __METAL_ATOMIC_FETCH(T, space, fetch_min, min(x, y)) \
  __METAL_ATOMIC_FETCH(T, space, fetch_max, max(x, y))

#define __METAL_ATOMIC_FLOAT(space) \
  __METAL_ATOMIC_ACCESS(float, space) \
  __METAL_ATOMIC_FETCH(float, space, fetch_add, x + y) \
  __METAL_ATOMIC_FETCH(float, space, fetch_sub, x - y)

__METAL_ATOMIC_INTEGER(int, __global)
__METAL_ATOMIC_INTEGER(int, __local)
__METAL_ATOMIC_INTEGER(uint, __global)
__METAL_ATOMIC_INTEGER(uint, __local)

#if __METAL_VERSION__ >= 240
__METAL_ATOMIC_ACCESS(bool, __global)
__METAL_ATOMIC_ACCESS(bool, __local)

// These two are all that 64-bit atomics have (section 6.16.4.6).
inline void atomic_min_explicit(volatile __global atomic_ulong *object, ulong operand, memory_order) {
  object->__value = min(object->__value, operand);
}
inline void atomic_max_explicit(volatile __global atomic_ulong *object, ulong operand, memory_order) {
  object->__value = max(object->__value, operand);
}
#endif

#if __METAL_VERSION__ >= 300
__METAL_ATOMIC_FLOAT(__global)
#endif
#if __METAL_VERSION__ >= 410
__METAL_ATOMIC_FLOAT(__local)
#endif

#if __METAL_VERSION__ >= 320
inline void atomic_thread_fence(mem_flags, memory_order, thread_scope = thread_scope_device) {}
#endif

} // namespace metal
