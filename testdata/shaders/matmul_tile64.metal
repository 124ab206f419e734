// Translated from SPIR-V by spv2metal.
// Needs MSL 1.2 on macOS
//
// main0 (comp): 16 x 16 x 1 threads per threadgroup
//   buffer 0: A, set 0, binding 0
//   buffer 1: B, set 0, binding 1
//   buffer 2: C, set 0, binding 2
//   buffer 3: Shape, push constants

#include <metal_stdlib>

template <typename Matrix, int Columns, typename Column, typename Row>
Matrix spv_outer_product(Column column, Row row) {
    Matrix result;
    for (int i = 0; i < Columns; i++) {
        result[i] = column * row[i];
    }
    return result;
}

struct A {
    float a[1];
};

struct B {
    float b[1];
};

struct C {
    float c[1];
};

struct Shape {
    uint m;
    uint n;
    uint k;
};
static_assert(sizeof(Shape) == 12, "buffer layout");

typedef float spv_array5[64][64];

static inline __attribute__((always_inline))
void loadTiles(thread uint2& origin, thread uint& base, thread uint3& gl_LocalInvocationID, constant Shape& Shape_block, const device A& A_block, threadgroup spv_array5& tileA, const device B& B_block, threadgroup spv_array5& tileB) {
    float _81 = {};
    float _121 = {};
    uint y = gl_LocalInvocationID.y;
    for (; y < 64u; y = y + 16u) {
        uint x = gl_LocalInvocationID.x;
        for (; x < 64u; x = x + 16u) {
            uint row = origin.y + y;
            uint column = origin.x + x;
            uint _58 = y;
            uint _59 = x;
            bool _69 = row < Shape_block.m;
            bool _79 = _69;
            if (_69) {
                _79 = base + x < Shape_block.k;
            }
            if (_79) {
                _81 = A_block.a[row * Shape_block.k + base + x];
            } else {
                _81 = 0.0f;
            }
            tileA[_58][_59] = _81;
            uint _105 = y;
            uint _106 = x;
            bool _112 = base + y < Shape_block.k;
            bool _120 = _112;
            if (_112) {
                _120 = column < Shape_block.n;
            }
            if (_120) {
                _121 = B_block.b[(base + y) * Shape_block.n + column];
            } else {
                _121 = 0.0f;
            }
            tileB[_105][_106] = _121;
        }
    }
}

kernel void main0(
    uint3 gl_LocalInvocationID [[thread_position_in_threadgroup]],
    uint3 gl_WorkGroupID [[threadgroup_position_in_grid]],
    const device A& A_block [[buffer(0)]],
    const device B& B_block [[buffer(1)]],
    device C& C_block [[buffer(2)]],
    constant Shape& Shape_block [[buffer(3)]])
{
    threadgroup float tileA[64][64];
    threadgroup float tileB[64][64];
    uint2 origin = gl_WorkGroupID.xy * uint2(64u);
    uint2 corner = gl_LocalInvocationID.xy * uint2(4u);
    metal::float4x4 sums = metal::float4x4(float4(0.0f), float4(0.0f), float4(0.0f), float4(0.0f));
    uint base = 0u;
    for (; base < Shape_block.k; base = base + 64u) {
        uint2 param = origin;
        uint param_1 = base;
        loadTiles(param, param_1, gl_LocalInvocationID, Shape_block, A_block, tileA, B_block, tileB);
        metal::threadgroup_barrier(metal::mem_flags::mem_threadgroup);
        uint i = 0u;
        for (; i < 64u; i = i + 1u) {
            uint x = corner.x;
            uint y = corner.y;
            float4 left = float4(tileA[y][i], tileA[y + 1u][i], tileA[y + 2u][i], tileA[y + 3u][i]);
            float4 right = float4(tileB[i][x], tileB[i][x + 1u], tileB[i][x + 2u], tileB[i][x + 3u]);
            metal::float4x4 _241 = spv_outer_product<metal::float4x4, 4>(left, right);
            metal::float4x4 _242 = sums;
            sums = metal::float4x4(_242[0] + _241[0], _242[1] + _241[1], _242[2] + _241[2], _242[3] + _241[3]);
        }
        metal::threadgroup_barrier(metal::mem_flags::mem_threadgroup);
    }
    uint y_1 = 0u;
    for (; y_1 < 4u; y_1 = y_1 + 1u) {
        uint x_1 = 0u;
        for (; x_1 < 4u; x_1 = x_1 + 1u) {
            uint2 at = origin + corner + uint2(x_1, y_1);
            bool _288 = at.y < Shape_block.m;
            bool _296 = _288;
            if (_288) {
                _296 = at.x < Shape_block.n;
            }
            if (_296) {
                C_block.c[at.y * Shape_block.n + at.x] = sums[x_1][y_1];
            }
        }
    }
}
