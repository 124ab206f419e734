// A discard inside a function must end the invocation: no later store, and no endless loop.
#version 450
layout(location = 0) flat in uint step;
layout(location = 1) flat in uint slot;
layout(set = 0, binding = 0) buffer Totals { uint totals[4]; };
layout(location = 0) out uint steps;

uint checked(uint value) {
    if (value % 4u == 0u) {
        discard;
    }
    return value % 4u;
}

void main() {
    uint stride = checked(step);
    steps = 0u;
    for (uint at = 0u; at < 9u; at += stride) {
        steps++;
    }
    atomicAdd(totals[slot % 4u], steps);
}
