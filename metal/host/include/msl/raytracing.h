// Acceleration structures (2.17.7) and intersection queries (2.17.8, 6.19.5). They compile, but a job cannot bind an
// acceleration structure, so a query faults when it is used.
#pragma once

#include "runner_values.h"

#if __METAL_SINCE(230, 230)
namespace metal::raytracing {

// Table 2.9
struct instancing {};
struct triangle_data {};
struct world_space_data {};
#if __METAL_SINCE(240, 240)
struct primitive_motion {};
struct instance_motion {};
struct extended_limits {};
#endif
#if __METAL_SINCE(310, 310)
struct curve_data {};
template <int Count> struct max_levels {};
#endif

// 2.17.2
struct ray {
  ray(float3 origin = 0.0f, float3 direction = 0.0f, float min_distance = 0.0f, float max_distance = __builtin_inff())
      : origin(origin), direction(direction), min_distance(min_distance), max_distance(max_distance) {}

  float3 origin, direction;
  float min_distance, max_distance;
};

// 6.19.3
enum class triangle_cull_mode { none, front, back };
enum class opacity_cull_mode { none, opaque, non_opaque };
enum class forced_opacity { none, opaque, non_opaque };
#if __METAL_SINCE(310, 310)
enum class intersection_type { none, triangle, bounding_box, curve };
enum class geometry_cull_mode { none, triangle, bounding_box, curve };
enum class geometry_type { none, triangle, bounding_box, curve = 4, all = 7 };
#else
enum class intersection_type { none, triangle, bounding_box };
enum class geometry_cull_mode { none, triangle, bounding_box };
enum class geometry_type { none, triangle, bounding_box, all };
#endif

constexpr geometry_type operator|(geometry_type a, geometry_type b) { return geometry_type(int(a) | int(b)); }

template <class... Tags> struct __acceleration_structure {
  __METAL_COPYABLE(__acceleration_structure)

  ulong __id = 0;
};

using primitive_acceleration_structure = __acceleration_structure<>;
using instance_acceleration_structure = __acceleration_structure<instancing>;

// 6.19.1
inline bool is_null_primitive_acceleration_structure(primitive_acceleration_structure s) { return s.__id == 0; }
inline bool is_null_instance_acceleration_structure(instance_acceleration_structure s) { return s.__id == 0; }

} // namespace metal::raytracing

namespace metal {
enum class winding { clockwise, counterclockwise };
}
#endif

#if __METAL_SINCE(240, 240)
namespace metal::raytracing {

template <class... Tags> using acceleration_structure = __acceleration_structure<Tags...>;

template <class... Tags> bool is_null_acceleration_structure(acceleration_structure<Tags...> s) { return s.__id == 0; }

// The settings of 6.19.3. Only a traversal would read them.
struct intersection_params {
  void set_triangle_front_facing_winding(winding) {}
  void set_triangle_cull_mode(triangle_cull_mode) {}
  void set_geometry_cull_mode(geometry_cull_mode) {}
  void set_opacity_cull_mode(opacity_cull_mode) {}
  void force_opacity(forced_opacity) {}
  void assume_geometry_type(geometry_type) {}
  void assume_identity_transforms(bool) {}
  void accept_any_intersection(bool) {}
};

#define __METAL_TRACES { __metal::abi::__metal_ray_tracing_fault(); }
#define __METAL_TAGGED(tag, signature) \
  signature { \
    static_assert(__metal::is_one_of<tag, Tags...>(), "this function needs the tag " #tag); \
    __metal::abi::__metal_ray_tracing_fault(); \
  }

// Tables 6.33 and 6.34
#define __METAL_HIT_FUNCTIONS(hit) \
  intersection_type get_##hit##_intersection_type() const __METAL_TRACES \
  uint get_##hit##_geometry_id() const __METAL_TRACES \
  uint get_##hit##_primitive_id() const __METAL_TRACES \
  float3 get_##hit##_ray_origin() const __METAL_TRACES \
  float3 get_##hit##_ray_direction() const __METAL_TRACES \
  __METAL_TAGGED(instancing, uint get_##hit##_instance_id() const) \
  __METAL_TAGGED(instancing, uint get_##hit##_user_instance_id() const) \
  __METAL_TAGGED(instancing, float4x3 get_##hit##_object_to_world_transform() const) \
  __METAL_TAGGED(instancing, float4x3 get_##hit##_world_to_object_transform() const) \
  __METAL_TAGGED(triangle_data, float2 get_##hit##_triangle_barycentric_coord() const) \
  __METAL_TAGGED(triangle_data, bool is_##hit##_triangle_front_facing() const)

template <class... Tags> struct intersection_query {
  intersection_query() = default;
  intersection_query(const intersection_query &) = delete;
  intersection_query &operator=(const intersection_query &) = delete;

  template <class... Arguments> intersection_query(ray r, Arguments... arguments) { reset(r, arguments...); }

  // Table 6.30
  void reset(ray, primitive_acceleration_structure, intersection_params = {}) {
    static_assert(!__metal::is_one_of<instancing, Tags...>(), "a query with instancing needs an instance acceleration structure");
    __metal::abi::__metal_ray_tracing_fault();
  }
  __METAL_TAGGED(instancing, void reset(ray, instance_acceleration_structure, intersection_params))
  __METAL_TAGGED(instancing, void reset(ray, instance_acceleration_structure, uint mask = ~0u, intersection_params = {}))
  bool next() __METAL_TRACES
  void abort() __METAL_TRACES
  void commit_triangle_intersection() __METAL_TRACES
  void commit_bounding_box_intersection(float) __METAL_TRACES

  // Table 6.32
  float3 get_world_space_ray_origin() const __METAL_TRACES
  float3 get_world_space_ray_direction() const __METAL_TRACES
  float get_ray_min_distance() const __METAL_TRACES
  intersection_params get_intersection_params() const __METAL_TRACES

  __METAL_HIT_FUNCTIONS(candidate)
  __METAL_HIT_FUNCTIONS(committed)
  float get_candidate_triangle_distance() const __METAL_TRACES
  bool is_candidate_non_opaque_bounding_box() const __METAL_TRACES
  float get_committed_distance() const __METAL_TRACES
#if __METAL_SINCE(300, 300)
  const __global void *get_candidate_primitive_data() const __METAL_TRACES
  const __global void *get_committed_primitive_data() const __METAL_TRACES
#endif
};

} // namespace metal::raytracing
#endif
