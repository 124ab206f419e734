// Geometric functions (section 6.9). None of them takes scalars.
#pragma once

namespace metal {

template <class A, class B, class V = __metal::vector_of<__metal::floats, A, B>> __metal::scalar_of<V> dot(A a, B b) {
  V x(a), y(b);
  __metal::scalar_of<V> sum = x.__e[0] * y.__e[0];
  for (int i = 1; i < __metal::lanes_of<V>; i++) sum += x.__e[i] * y.__e[i];
  return sum;
}

template <class A, class B, class V = __metal::vector_of<__metal::floats, A, B>>
__metal::require<__metal::lanes_of<V> == 3, V> cross(A a, B b) {
  V x(a), y(b), result;
  for (int i = 0; i < 3; i++)
    result.__e[i] = x.__e[(i + 1) % 3] * y.__e[(i + 2) % 3] - x.__e[(i + 2) % 3] * y.__e[(i + 1) % 3];
  return result;
}

template <class A, class V = __metal::vector_of<__metal::floats, A>> __metal::scalar_of<V> length_squared(A x) {
  return dot(x, x);
}

template <class A, class B, class V = __metal::vector_of<__metal::floats, A, B>>
__metal::scalar_of<V> distance_squared(A x, B y) {
  return length_squared(x - y);
}

#define __METAL_LENGTHS(Kinds) \
  template <class A> __metal::scalar_of<__metal::vector_of<__metal::Kinds, A>> length(A x) { return sqrt(dot(x, x)); } \
  template <class A> __metal::vector_of<__metal::Kinds, A> normalize(A x) { return x / length(x); } \
  template <class A, class B> __metal::scalar_of<__metal::vector_of<__metal::Kinds, A, B>> distance(A x, B y) { \
    return length(x - y); \
  }

namespace precise {
__METAL_LENGTHS(singles)
}
using precise::length, precise::normalize, precise::distance;
__METAL_LENGTHS(halves)

template <class A, class B, class C, class V = __metal::vector_of<__metal::floats, A, B, C>>
V faceforward(A normal, B incident, C reference) {
  return dot(V(reference), V(incident)) < 0 ? V(normal) : -V(normal);
}

// The specification normalizes the normal, but Apple's library does not.
template <class A, class B, class V = __metal::vector_of<__metal::floats, A, B>> V reflect(A incident, B normal) {
  return incident - 2 * dot(normal, incident) * V(normal);
}

template <class A, class B, class V = __metal::vector_of<__metal::floats, A, B>>
V refract(A incident, B normal, __metal::scalar_of<V> eta) {
  __metal::scalar_of<V> cosine = dot(normal, incident), k = 1 - eta * eta * (1 - cosine * cosine);
  return k < 0 ? V(0) : eta * V(incident) - (eta * cosine + sqrt(k)) * V(normal);
}

} // namespace metal
