// Buffer device addresses: a struct that points to its own type, a conversion from an integer, an atomic.
#version 450
#extension GL_EXT_buffer_reference2 : require
#extension GL_EXT_shader_explicit_arithmetic_types_int64 : require
layout(local_size_x = 4) in;
layout(buffer_reference) buffer Node;
layout(buffer_reference, std430, buffer_reference_align = 16) buffer Node { vec4 value; Node next; uint visits; };
layout(push_constant) uniform List { Node head; } list;
layout(set = 0, binding = 0) buffer Out { vec4 sums[4]; } dst;

void main() {
    Node first = Node(uint64_t(list.head));
    atomicAdd(first.visits, 1u);
    dst.sums[gl_LocalInvocationIndex] = first.value + first.next.value * float(gl_LocalInvocationIndex);
}
