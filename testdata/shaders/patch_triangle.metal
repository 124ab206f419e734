// Translated from SPIR-V by spv2metal.
// Needs MSL 2.0 on macOS
//
// main0 (tese)
//   buffer 29: indirect-parameters
//   buffer 26: tessellation-factors
//   buffer 22: stage-input
//   buffer 20: patch-input

#include <metal_stdlib>

// An array element with its padding.
template <typename T, size_t Stride>
struct spv_padded {
    T value;
    char padding[Stride - sizeof(T)];
};

// Returns the index of a patch's first outer or inner factor, and how many there are.
inline uint2 spv_factor_range(uint patch, bool is_quad, bool is_inner) {
    uint outer = is_quad ? 4u : 3u, inner = is_quad ? 2u : 1u;
    return uint2(patch * (outer + inner) + (is_inner ? outer : 0u), is_inner ? inner : outer);
}

template <typename Levels>
void spv_load_levels(thread Levels& levels, const device half* factors, uint patch, bool is_quad, bool is_inner) {
    uint2 range = spv_factor_range(patch, is_quad, is_inner);
    for (uint i = 0; i < range.y; i++) {
        levels[i] = float(factors[range.x + i]);
    }
}

struct gl_PerVertex {
    char _pad0[16];
    float4 gl_Position;
};
static_assert(sizeof(gl_PerVertex) == 32, "buffer layout");

typedef gl_PerVertex spv_array6[32];

typedef spv_padded<float2, 32> spv_array4[32];

typedef float spv_array8[4];

struct main0_out {
    float3 levels [[user(locn0)]];
    float2 blended [[user(locn1)]];
    float4 gl_Position [[position]];
    float gl_ClipDistance [[clip_distance]] [1];
    float gl_ClipDistance_0 [[user(clip0)]];
};

[[patch(triangle, 0)]] vertex main0_out main0(
    float3 gl_TessCoord [[position_in_patch]],
    constant uint* spv_indirect_parameters [[buffer(29)]],
    const device half* spv_tessellation_factors [[buffer(26)]],
    const device char* spv_stage_input [[buffer(22)]],
    const device char* spv_patch_input [[buffer(20)]],
    uint spv_patch [[patch_id]])
{
    main0_out out = {};
    const device char* spv_stage_input_here = spv_stage_input + spv_patch * spv_indirect_parameters[0] * 32;
    const device spv_array6& gl_in = *(const device spv_array6*)(spv_stage_input_here + 0);
    const device spv_array4& turned = *(const device spv_array4*)(spv_stage_input_here + 0);
    const device char* spv_patch_input_here = spv_patch_input + spv_patch * 16;
    const device spv_array8& weights = *(const device spv_array8*)(spv_patch_input_here + 0);
    metal::array<float, 1> gl_ClipDistance = {};
    metal::array<float, 4> gl_TessLevelOuter = {};
    spv_load_levels(gl_TessLevelOuter, spv_tessellation_factors, spv_patch, false, false);
    metal::array<float, 2> gl_TessLevelInner = {};
    spv_load_levels(gl_TessLevelInner, spv_tessellation_factors, spv_patch, false, true);
    out.gl_Position = float4(0.0f);
    out.blended = float2(0.0f);
    int corner = 0;
    for (; corner < 3; corner = int(uint(corner) + 1u)) {
        out.gl_Position = out.gl_Position + gl_in[corner].gl_Position * gl_TessCoord[corner];
        out.blended = out.blended + turned[corner].value * weights[corner];
    }
    gl_ClipDistance[0] = out.blended.y;
    out.levels = float3(gl_TessLevelOuter[0], gl_TessLevelOuter[2], gl_TessLevelInner[0]);
    out.gl_ClipDistance_0 = gl_ClipDistance[0];
    out.gl_ClipDistance[0] = out.gl_ClipDistance_0;
    return out;
}
