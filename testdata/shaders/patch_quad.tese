#version 460

layout(quads, fractional_odd_spacing, ccw) in;

struct Edge { float width; vec3 middle; };

layout(location = 1) in Edge edges[];
layout(location = 3) patch in ivec3 summary;
layout(location = 4) patch in float weights[4];
layout(location = 0) out vec4 levels;
layout(location = 1) out vec3 middle;
layout(location = 2) flat out ivec4 origin;

vec4 along(int from, int to) { return mix(gl_in[from].gl_Position, gl_in[to].gl_Position, gl_TessCoord.x); }

void main() {
    gl_Position = mix(along(0, 1), along(3, 2), gl_TessCoord.y) + gl_TessCoord.z;
    levels = vec4(gl_TessLevelOuter[0], gl_TessLevelOuter[3], gl_TessLevelInner[0], gl_TessLevelInner[1]);
    middle = edges[gl_PatchVerticesIn - 1].middle * weights[2];
    origin = ivec4(summary, gl_PrimitiveID);
}
