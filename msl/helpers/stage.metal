//@ spv_cull
// Metal has no cull distances. As a clip distance, this removes a primitive whose vertices are all outside, and cuts
// any other so close to those vertices that nothing is lost.
inline float spv_cull(float distance) {
    return distance < 0.0f ? -1e-20f : 1.0f;
}

//@ spv_vertex_value
#include <metal_vertex_value>
