#version 450

// C = A * B for dense row-major matrices: A is m x k, B is k x n.
// A workgroup computes a 32x32 tile of C, one element a thread.
const uint TILE = 32;
layout(local_size_x = TILE, local_size_y = TILE) in;

layout(set = 0, binding = 0) readonly buffer A { float a[]; };
layout(set = 0, binding = 1) readonly buffer B { float b[]; };
layout(set = 0, binding = 2) writeonly buffer C { float c[]; };
layout(push_constant) uniform Shape { uint m; uint n; uint k; };

shared float tileA[TILE][TILE];
shared float tileB[TILE][TILE];

void main()
{
    uint x = gl_LocalInvocationID.x;
    uint y = gl_LocalInvocationID.y;
    uint row = gl_GlobalInvocationID.y;
    uint column = gl_GlobalInvocationID.x;

    float sum = 0.0;
    for (uint base = 0; base < k; base += TILE) {
        tileA[y][x] = row < m && base + x < k ? a[row * k + base + x] : 0.0;
        tileB[y][x] = base + y < k && column < n ? b[(base + y) * n + column] : 0.0;
        barrier();
        for (uint i = 0; i < TILE; i++) {
            sum += tileA[y][i] * tileB[i][x];
        }
        barrier();
    }

    if (row < m && column < n) {
        c[row * n + column] = sum;
    }
}
