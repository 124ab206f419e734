// The outputs of object and mesh functions (2.20). Both types hold the address of memory that a threadgroup shares,
// as an integer because an OpenCL kernel cannot take a struct with a pointer.
#pragma once

#include "runner_values.h"

#if __METAL_SINCE(300, 300)
namespace metal {

struct mesh_grid_properties {
  void set_threadgroups_per_grid(uint3 size) { *(__global uint3 *)__size = size; }

  ulong __size;
};

enum class topology { point, line, triangle };

template <class V, class P, uint NV, uint NP, topology T> struct mesh {
  // The limits are those of the Metal feature set tables.
  static_assert(NV <= 256, "a mesh has at most 256 vertices");
  static_assert(NP <= 512, "a mesh has at most 512 primitives");

  static constexpr __constant uint max_vertices = NV, max_primitives = NP;
  static constexpr __constant uint indices_per_primitive = uint(T) + 1, max_indices = NP * indices_per_primitive;

  struct __no_primitive {};
  using __primitive = __metal::choose<__metal::is_same<P, void>, __no_primitive, P>;

  struct __storage {
    V vertices[NV];
    __primitive primitives[NP];
    uchar indices[max_indices];
    uint primitive_count;
  };

  void set_vertex(uint i, V v) {
    __metal::check_range("the vertex", i, NV);
    __builtin_memcpy(&__data()->vertices[i], &v, sizeof v);
  }

  void set_primitive(uint i, __primitive p) {
    __metal::check_range("the primitive", i, NP);
    __builtin_memcpy(&__data()->primitives[i], &p, sizeof p);
  }

  void set_primitive_count(uint count) {
    __metal::check_range("the primitive count", count, NP + 1);
    __data()->primitive_count = count;
  }

  void set_index(uint i, uchar v) {
    __metal::check_range("the index position", i, max_indices);
    __data()->indices[i] = v;
  }

  void set_indices(uint i, uchar2 v) {
    for (uint lane = 0; lane < 2; lane++) set_index(i + lane, v.__e[lane]);
  }

  void set_indices(uint i, uchar4 v) {
    for (uint lane = 0; lane < 4; lane++) set_index(i + lane, v.__e[lane]);
  }

  __global __storage *__data() { return (__global __storage *)__address; }

  ulong __address;
};

} // namespace metal
#endif
