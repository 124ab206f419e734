//@ spv_acceleration_structure since 2.4
#include <metal_raytracing>
typedef metal::raytracing::acceleration_structure<metal::raytracing::instancing> spv_acceleration_structure;

//@ spv_ray_query needs spv_acceleration_structure
typedef metal::raytracing::intersection_query<metal::raytracing::instancing, metal::raytracing::triangle_data> spv_ray_query;

//@ spv_ray_parameters needs spv_ray_query
// The bits are SPIR-V's RayFlags.
inline metal::raytracing::intersection_params spv_ray_parameters(uint flags) {
    using namespace metal::raytracing;
    intersection_params parameters;
    parameters.accept_any_intersection((flags & 4u) != 0u);
    if ((flags & 3u) != 0u) {
        parameters.force_opacity((flags & 1u) != 0u ? forced_opacity::opaque : forced_opacity::non_opaque);
    }
    if ((flags & 48u) != 0u) {
        parameters.set_triangle_cull_mode((flags & 16u) != 0u ? triangle_cull_mode::back : triangle_cull_mode::front);
    }
    if ((flags & 192u) != 0u) {
        parameters.set_opacity_cull_mode((flags & 64u) != 0u ? opacity_cull_mode::opaque : opacity_cull_mode::non_opaque);
    }
    if ((flags & 768u) != 0u) {
        parameters.set_geometry_cull_mode((flags & 256u) != 0u ? geometry_cull_mode::triangle : geometry_cull_mode::bounding_box);
    }
    return parameters;
}

//@ spv_intersection_type needs spv_ray_query
// SPIR-V counts none, triangle, generated for a committed hit, and triangle, box for a candidate.
inline uint spv_intersection_type(thread spv_ray_query& query, uint committed) {
    using metal::raytracing::intersection_type;
    intersection_type type = committed != 0u ? query.get_committed_intersection_type() : query.get_candidate_intersection_type();
    return type == intersection_type::none ? 0u : committed + uint(type == intersection_type::bounding_box);
}

//@ spv_intersection_distance needs spv_ray_query
inline float spv_intersection_distance(thread spv_ray_query& query, uint committed) {
    return committed != 0u ? query.get_committed_distance() : query.get_candidate_triangle_distance();
}
