#version 450

// C = A * B for dense row-major matrices: A is m x k, B is k x n.
// A workgroup computes a 64x64 tile of C. Metal allows 1,024 threads, so each of 256 computes 4x4 elements.
// The two tiles fill Metal's 32 KiB of threadgroup memory exactly.
const uint TILE = 64;
const uint SIDE = 16;
const uint EACH = TILE / SIDE;
layout(local_size_x = SIDE, local_size_y = SIDE) in;

layout(set = 0, binding = 0) readonly buffer A { float a[]; };
layout(set = 0, binding = 1) readonly buffer B { float b[]; };
layout(set = 0, binding = 2) writeonly buffer C { float c[]; };
layout(push_constant) uniform Shape { uint m; uint n; uint k; };

shared float tileA[TILE][TILE];
shared float tileB[TILE][TILE];

void loadTiles(uvec2 origin, uint base)
{
    for (uint y = gl_LocalInvocationID.y; y < TILE; y += SIDE) {
        for (uint x = gl_LocalInvocationID.x; x < TILE; x += SIDE) {
            uint row = origin.y + y;
            uint column = origin.x + x;
            tileA[y][x] = row < m && base + x < k ? a[row * k + base + x] : 0.0;
            tileB[y][x] = base + y < k && column < n ? b[(base + y) * n + column] : 0.0;
        }
    }
}

void main()
{
    uvec2 origin = gl_WorkGroupID.xy * TILE;
    uvec2 corner = gl_LocalInvocationID.xy * EACH;

    // Column j of this matrix holds column j of the thread's 4x4 elements.
    mat4 sums = mat4(0.0);
    for (uint base = 0; base < k; base += TILE) {
        loadTiles(origin, base);
        barrier();
        for (uint i = 0; i < TILE; i++) {
            uint x = corner.x;
            uint y = corner.y;
            vec4 left = vec4(tileA[y][i], tileA[y + 1][i], tileA[y + 2][i], tileA[y + 3][i]);
            vec4 right = vec4(tileB[i][x], tileB[i][x + 1], tileB[i][x + 2], tileB[i][x + 3]);
            sums += outerProduct(left, right);
        }
        barrier();
    }

    for (uint y = 0; y < EACH; y++) {
        for (uint x = 0; x < EACH; x++) {
            uvec2 at = origin + corner + uvec2(x, y);
            if (at.y < m && at.x < n) {
                c[at.y * n + at.x] = sums[x][y];
            }
        }
    }
}
