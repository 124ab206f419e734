// Arrays as values, and views of them (section 2.12.1).
#pragma once

#if __METAL_SINCE(200, 120)
namespace metal {

template <class T, size_t N> struct array {
  T __elements[N ? N : 1];

  __METAL_COPYABLE(array)
  __METAL_SUBSCRIPTS(T, __elements, N)
  static constexpr size_t size() { return N; }
};

template <class T> struct array_ref {
  constexpr array_ref() {}
  constexpr array_ref(const T *first, size_t length) : __first(first), __length(length) {}
  template <size_t N> constexpr array_ref(const T (&elements)[N]) : __first(elements), __length(N) {}
  template <size_t N> constexpr array_ref(const array<T, N> &elements) : __first(elements.__elements), __length(N) {}

  constexpr const T &operator[](__metal::subscript i) const { return __first[i.below(__length)]; }
  constexpr size_t size() const { return __length; }

private:
  const T *__first = nullptr;
  size_t __length = 0;
};

template <class T> constexpr array_ref<T> make_array_ref(const __private T *first, size_t length) {
  return {first, length};
}
template <class T, size_t N> constexpr array_ref<T> make_array_ref(const __private T (&elements)[N]) {
  return elements;
}

} // namespace metal
#endif
