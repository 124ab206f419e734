// Samples, gathers, fetches and queries on each shape of texture, and storage images.
#version 450
layout(local_size_x = 4) in;
layout(set = 0, binding = 0) uniform sampler1D line;
layout(set = 0, binding = 1) uniform sampler2D planes[2];
layout(set = 0, binding = 2) uniform isampler2DArray stack;
layout(set = 0, binding = 3) uniform sampler3D volume;
layout(set = 0, binding = 4) uniform samplerCube sky;
layout(set = 0, binding = 5) uniform samplerBuffer texels;
layout(set = 0, binding = 6, r32ui) uniform uimage2D counters;
layout(set = 0, binding = 7, rgba32f) uniform writeonly image2DArray target;
layout(set = 1, binding = 0) buffer Results { vec4 colors[4][7]; ivec4 integers[4][2]; };

vec4 corner(sampler2D plane, vec2 uv) {
    return textureGatherOffset(plane, uv, ivec2(1, 0), 2);
}

void main() {
    int i = int(gl_LocalInvocationIndex);
    vec2 uv = vec2(0.137 + 0.2 * float(i), 0.41);
    colors[i][0] = texelFetch(line, i % 2, 0);
    colors[i][1] = textureLod(planes[0], uv, 0.0);
    colors[i][2] = corner(planes[1], uv);
    colors[i][3] = textureProjLod(planes[1], vec3(uv, 2.0), 0.0);
    colors[i][4] = textureLod(volume, vec3(uv, 0.3), 0.0);
    colors[i][5] = textureLod(sky, vec3(uv, 2.0), 0.0);
    colors[i][6] = texelFetch(texels, i % 2);
    integers[i][0] = texelFetch(stack, ivec3(i % 2, 1, 1), 0);
    integers[i][1] = ivec4(textureSize(stack, 0), textureQueryLevels(volume));
    imageAtomicAdd(counters, ivec2(1, 0), uint(i));
    imageStore(target, ivec3(i % 2, i / 2, 1), vec4(uv, 0.5, 1.0));
}
