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

// metal::mix is undefined outside [0, 1].
template <typename T>
T spv_mix(T x, T y, T a) {
    return x * (T(1) - a) + y * a;
}

struct gl_PerVertex {
    char _pad0[32];
    float4 gl_Position;
};
static_assert(sizeof(gl_PerVertex) == 48, "buffer layout");

typedef gl_PerVertex spv_array8[32];

struct Edge {
    float width;
    float3 middle;
};

typedef spv_padded<Edge, 48> spv_array6[32];

typedef float spv_array9[4];

struct main0_out {
    float4 levels [[user(locn0)]];
    float3 middle [[user(locn1)]];
    int4 origin [[user(locn2)]];
    float4 gl_Position [[position]];
};

static inline __attribute__((always_inline))
float4 along(thread int& from, thread int& to, const device spv_array8& gl_in, thread float3& gl_TessCoord) {
    return spv_mix(gl_in[from].gl_Position, gl_in[to].gl_Position, float4(gl_TessCoord.x));
}

[[patch(quad, 0)]] vertex main0_out main0(
    float2 spv_position_in_patch [[position_in_patch]],
    uint spv_patch [[patch_id]],
    constant uint* spv_indirect_parameters [[buffer(29)]],
    const device half* spv_tessellation_factors [[buffer(26)]],
    const device char* spv_stage_input [[buffer(22)]],
    const device char* spv_patch_input [[buffer(20)]])
{
    main0_out out = {};
    float3 gl_TessCoord = float3(spv_position_in_patch, 0.0f);
    uint spv_gl_PatchVerticesIn = spv_indirect_parameters[0];
    int gl_PatchVerticesIn = int(spv_gl_PatchVerticesIn);
    uint spv_gl_PrimitiveID = spv_patch % spv_indirect_parameters[1];
    int gl_PrimitiveID = int(spv_gl_PrimitiveID);
    const device char* spv_stage_input_here = spv_stage_input + spv_patch * spv_indirect_parameters[0] * 48;
    const device spv_array8& gl_in = *(const device spv_array8*)(spv_stage_input_here + 0);
    const device spv_array6& edges = *(const device spv_array6*)(spv_stage_input_here + 0);
    const device char* spv_patch_input_here = spv_patch_input + spv_patch * 32;
    const device spv_array9& weights = *(const device spv_array9*)(spv_patch_input_here + 16);
    const device int3& summary = *(const device int3*)(spv_patch_input_here + 0);
    metal::array<float, 4> gl_TessLevelOuter = {};
    spv_load_levels(gl_TessLevelOuter, spv_tessellation_factors, spv_patch, true, false);
    metal::array<float, 2> gl_TessLevelInner = {};
    spv_load_levels(gl_TessLevelInner, spv_tessellation_factors, spv_patch, true, true);
    int param = 0;
    int param_1 = 1;
    float4 _48 = ::along(param, param_1, gl_in, gl_TessCoord);
    int param_2 = 3;
    int param_3 = 2;
    out.gl_Position = spv_mix(_48, ::along(param_2, param_3, gl_in, gl_TessCoord), float4(gl_TessCoord.y)) + float4(gl_TessCoord.z);
    out.levels = float4(gl_TessLevelOuter[0], gl_TessLevelOuter[3], gl_TessLevelInner[0], gl_TessLevelInner[1]);
    out.middle = edges[int(uint(gl_PatchVerticesIn) - 1u)].value.middle * weights[2];
    out.origin = int4(summary, gl_PrimitiveID);
    return out;
}
