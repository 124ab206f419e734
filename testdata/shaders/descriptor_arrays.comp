// Fixed and runtime arrays of buffers and textures, with the length of a buffer in an array.
#version 450
#extension GL_EXT_nonuniform_qualifier : require
layout(local_size_x = 2) in;
layout(set = 0, binding = 0) uniform Scale { vec4 factor; } scales[2];
layout(set = 0, binding = 1) buffer Out { vec4 r[2][2]; uint lengths[2]; } dst;
layout(set = 1, binding = 0) readonly buffer Rows { vec4 row[]; } tables[];
layout(set = 1, binding = 1) uniform sampler2D textures[];

vec4 firstRow(uint table) {
    return tables[nonuniformEXT(table)].row[0] * scales[nonuniformEXT(table)].factor;
}

void main() {
    uint i = gl_LocalInvocationIndex;
    dst.r[i][0] = firstRow(i);
    dst.r[i][1] = texelFetch(textures[nonuniformEXT(i)], ivec2(0), 0);
    dst.lengths[i] = tables[nonuniformEXT(i)].row.length();
}
