#version 460
// Invocations read each other's outputs after a barrier, and share the patch variables. The domain is not declared.

layout(vertices = 4) out;

struct Edge { float width; vec3 middle; };

layout(location = 0) in float weight[];
layout(location = 2) in Source { ivec2 index; mat2 turn; } source[];
layout(location = 0) out vec2 turned[];
layout(location = 1) out Edge edges[];
layout(location = 3) patch out ivec3 summary;
layout(location = 4) patch out float weights[4];

void findEdge() {
    vec3 from = gl_out[gl_InvocationID].gl_Position.xyz, to = gl_out[(gl_InvocationID + 1) % 4].gl_Position.xyz;
    edges[gl_InvocationID] = Edge(abs(to.x - from.x), (from + to) * 0.5);
    gl_TessLevelOuter[gl_InvocationID] = 1 + gl_InvocationID + edges[gl_InvocationID].width;
}

void main() {
    int point = gl_InvocationID % gl_PatchVerticesIn;
    gl_out[gl_InvocationID].gl_Position = gl_in[point].gl_Position;
    turned[gl_InvocationID] = source[point].turn * vec2(1, 2);
    weights[gl_InvocationID] = weight[point];
    barrier();
    findEdge();
    barrier();
    if (gl_InvocationID == 1) {
        summary = ivec3(source[gl_PatchVerticesIn - 1].index, gl_PrimitiveID);
        gl_TessLevelInner[0] = gl_TessLevelOuter[2] + 1;
        gl_TessLevelInner[1] = weights[3];
    }
}
