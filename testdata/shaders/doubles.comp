#version 450
// Moves points of a large world into camera space in double precision, and only then narrows them to float.
layout(local_size_x = 64) in;
layout(constant_id = 0) const double unitsPerMeter = 0.001lf;

layout(binding = 0) uniform Camera { dmat3 rotation; dvec3 eye; } camera;
layout(binding = 1) readonly buffer World { dvec3 world[]; };
layout(binding = 2) writeonly buffer View { vec4 view[]; };

void main() {
    uint i = gl_GlobalInvocationID.x;
    if (i >= world.length()) return;
    dvec3 offset = (world[i] - camera.eye) * unitsPerMeter;
    view[i] = vec4(camera.rotation * offset, length(offset));
}
