// Draws one layer of a multisample texture. SCALAR is the texel's scalar type, SAMPLES the sample count, and
// DEPTH is 1 for a depth format.
#include <metal_stdlib>
using namespace metal;

struct Corner {
    float4 position [[position]];
};

// One triangle covers the whole target.
vertex Corner cover(uint index [[vertex_id]]) {
    Corner corner;
    corner.position = float4(index == 1 ? 3.0f : -1.0f, index == 2 ? 3.0f : -1.0f, 0.0f, 1.0f);
    return corner;
}

#if DEPTH
struct Texel {
    float value [[depth(any)]];
};
typedef depth2d_array<float> Spread;
#else
struct Texel {
    vec<SCALAR, 4> value [[color(0)]];
};
typedef texture2d_array<SCALAR> Spread;
#endif

// Reading sample_id makes the function run once for each sample.
fragment Texel fill(float4 position [[position]], uint index [[sample_id]],
                    Spread spread [[texture(0)]], constant uint& layer [[buffer(0)]]) {
    Texel texel;
    texel.value = spread.read(uint2(uint(position.x) * SAMPLES + index, uint(position.y)), layer);
    return texel;
}
