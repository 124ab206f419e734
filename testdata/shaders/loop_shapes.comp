// Loops whose continue construct is a clause, a tail or gated, and a loop that is left from inside a switch.
// It is optimized, so the variables are phis.
#version 450
layout(local_size_x = 8) in;
layout(set = 0, binding = 0) buffer Out { uint r[8][3]; } dst;

void main() {
    uint n = gl_LocalInvocationIndex, a = 1u, b = 2u, total = 0u;
    for (uint i = 0u; i < n; i++) {
        if (i == 3u) continue;
        uint swapped = a;
        a = b;
        b = swapped + b;
    }
    dst.r[n][0] = a * 100u + b;
    for (uint i = 0u; i < 9u; i += (i % 2u == 0u || dst.r[n][0] > 400u) ? 1u : 2u) {
        if (i == n) continue;
        total += i;
    }
    dst.r[n][1] = total;
    do {
        switch (total % 4u) {
        case 0u: total += 5u;
        default: total += 2u; break;
        case 3u: dst.r[n][2] = total; return;
        }
    } while (total < 35u + n);
    dst.r[n][2] = total + 1000u;
}
