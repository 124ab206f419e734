// Interpolation qualifiers and functions, sample shading, dual-source blending, depth and the sample mask.
#version 450
layout(location = 0) noperspective centroid in vec2 screen;
layout(location = 1) in vec3 pulled[2];
layout(location = 3) flat in int which;
layout(location = 0, index = 0) out vec4 color;
layout(location = 0, index = 1) out vec4 blend;
layout(depth_greater) out float gl_FragDepth;

vec3 shifted(vec2 offset) {
    return interpolateAtOffset(pulled[which & 1], offset);
}

void main() {
    color = vec4(shifted(vec2(0.25, -0.125)), interpolateAtCentroid(pulled[1].y));
    blend = vec4(interpolateAtSample(pulled[0], 0).xy, screen + dFdx(screen));
    gl_FragDepth = gl_FragCoord.z + (gl_FrontFacing ? 0.0 : 0.125);
    gl_SampleMask[0] = gl_SampleMaskIn[0] & which;
}
