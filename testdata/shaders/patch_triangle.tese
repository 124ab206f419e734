#version 460

layout(triangles, equal_spacing, cw) in;

layout(location = 0) in vec2 turned[];
layout(location = 4) patch in float weights[4];
layout(location = 0) out vec3 levels;
layout(location = 1) out vec2 blended;

void main() {
    gl_Position = vec4(0);
    blended = vec2(0);
    for (int corner = 0; corner < 3; corner++) {
        gl_Position += gl_TessCoord[corner] * gl_in[corner].gl_Position;
        blended += weights[corner] * turned[corner];
    }
    gl_ClipDistance[0] = blended.y;
    levels = vec3(gl_TessLevelOuter[0], gl_TessLevelOuter[2], gl_TessLevelInner[0]);
}
