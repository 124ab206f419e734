#version 460
// The first of three passes, with patch_levels.tesc and one of patch_quad.tese and patch_triangle.tese.
// Each stage writes something that the next does not declare, so they agree only when told of each other.

layout(location = 0) in vec3 position;
layout(location = 0) out float weight;
layout(location = 1) out vec3 unread;
layout(location = 2) out Source { ivec2 index; mat2 turn; } source;

void main() {
    gl_Position = vec4(position, 1);
    gl_PointSize = 2;
    weight = position.x + gl_InstanceIndex;
    unread = -position;
    source.index = ivec2(gl_VertexIndex, gl_BaseVertex + 100 * gl_BaseInstance);
    source.turn = mat2(position.xy, position.yz);
}
