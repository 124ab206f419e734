// Translated from SPIR-V by spv2metal.
// Needs MSL 1.2 on macOS
//
// main0 (comp): 32 x 32 x 1 threads per threadgroup
//   buffer 0: A, set 0, binding 0
//   buffer 1: B, set 0, binding 1
//   buffer 2: C, set 0, binding 2
//   buffer 3: Shape, push constants

#include <metal_stdlib>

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

kernel void main0(
    uint3 gl_LocalInvocationID [[thread_position_in_threadgroup]],
    uint3 gl_GlobalInvocationID [[thread_position_in_grid]],
    const device A& A_block [[buffer(0)]],
    const device B& B_block [[buffer(1)]],
    device C& C_block [[buffer(2)]],
    constant Shape& Shape_block [[buffer(3)]])
{
    threadgroup float tileA[32][32];
    threadgroup float tileB[32][32];
    float _69 = {};
    float _108 = {};
    uint x = gl_LocalInvocationID.x;
    uint y = gl_LocalInvocationID.y;
    uint row = gl_GlobalInvocationID.y;
    uint column = gl_GlobalInvocationID.x;
    float sum = 0.0f;
    uint base = 0u;
    for (; base < Shape_block.k; base = base + 32u) {
        uint _53 = y;
        uint _54 = x;
        bool _59 = row < Shape_block.m;
        bool _68 = _59;
        if (_59) {
            _68 = base + x < Shape_block.k;
        }
        if (_68) {
            _69 = A_block.a[row * Shape_block.k + base + x];
        } else {
            _69 = 0.0f;
        }
        tileA[_53][_54] = _69;
        uint _92 = y;
        uint _93 = x;
        bool _99 = base + y < Shape_block.k;
        bool _107 = _99;
        if (_99) {
            _107 = column < Shape_block.n;
        }
        if (_107) {
            _108 = B_block.b[(base + y) * Shape_block.n + column];
        } else {
            _108 = 0.0f;
        }
        tileB[_92][_93] = _108;
        metal::threadgroup_barrier(metal::mem_flags::mem_threadgroup);
        uint i = 0u;
        for (; i < 32u; i = i + 1u) {
            sum = sum + tileA[y][i] * tileB[i][x];
        }
        metal::threadgroup_barrier(metal::mem_flags::mem_threadgroup);
    }
    bool _156 = row < Shape_block.m;
    bool _163 = _156;
    if (_156) {
        _163 = column < Shape_block.n;
    }
    if (_163) {
        C_block.c[row * Shape_block.n + column] = sum;
    }
}
