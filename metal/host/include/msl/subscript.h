// Checked subscripts, for vectors, matrices and arrays.
#pragma once

extern "C" void __metal_index_fault(long index, long count, int line);

namespace __metal {

// An index that knows which line of the shader it is on.
struct subscript {
  long index;
  int line;

  constexpr subscript(long index, int line = __builtin_LINE()) : index(index), line(line) {}

  constexpr long below(long count) const {
    if (index < 0 || index >= count) __metal_index_fault(index, count, line);
    return index;
  }
};

} // namespace __metal

#define __METAL_SUBSCRIPT(T, elements, count, qualifiers) \
  constexpr qualifiers T &operator[](__metal::subscript i) qualifiers & { return elements[i.below(count)]; }

// An element is in the address space of the whole. Apple's arrays and matrices have no volatile subscripts.
#define __METAL_SUBSCRIPTS(T, elements, count) \
  __METAL_SUBSCRIPT(T, elements, count, __private) \
  __METAL_SUBSCRIPT(T, elements, count, __private const) \
  __METAL_SUBSCRIPT(T, elements, count, __global) \
  __METAL_SUBSCRIPT(T, elements, count, __global const) \
  __METAL_SUBSCRIPT(T, elements, count, __local) \
  __METAL_SUBSCRIPT(T, elements, count, __local const) \
  __METAL_SUBSCRIPT(T, elements, count, __constant const) \
  __METAL_SUBSCRIPT(T, elements, count, __generic) \
  __METAL_SUBSCRIPT(T, elements, count, __generic const) \
  constexpr const T &operator[](__metal::subscript i) const && { return elements[i.below(count)]; }
