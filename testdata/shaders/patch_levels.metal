// Translated from SPIR-V by spv2metal.
// Needs MSL 1.2 on macOS
//
// main0 (tesc): 4 x 1 x 1 threads per threadgroup
//   buffer 29: indirect-parameters
//   buffer 26: tessellation-factors
//   buffer 22: stage-input
//   buffer 28: stage-output
//   buffer 27: patch-output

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

inline void spv_store_levels(threadgroup float* levels, device half* factors, uint patch, bool is_quad, bool is_inner) {
    uint2 range = spv_factor_range(patch, is_quad, is_inner);
    for (uint i = 0; i < range.y; i++) {
        // A tiny level must not round to zero, which discards the patch.
        factors[range.x + i] = half(levels[i] > 0.0f ? metal::max(levels[i], 0x1p-14f) : levels[i]);
    }
}

// MSL leaves % undefined for negative operands.
template <typename T>
constexpr T spv_srem(T a, T b) {
    return T(a - b * (a / b));
}

// The remainder takes the sign of b.
template <typename T>
constexpr T spv_smod(T a, T b) {
    return T(spv_srem(a, b) + b * T(spv_srem(a, b) != T(0) && (a ^ b) < T(0)));
}

// Replaces a divisor that would be undefined behaviour: zero, or -1 under the lowest value.
template <typename T>
T spv_divisor(T a, T b) {
    return metal::select(b, T(1), b == T(0) || (b == T(-1) && a < T(0) && metal::popcount(a) == T(1)));
}

template <typename T>
T spv_guarded_smod(T a, T b) {
    return spv_smod(a, spv_divisor(a, b));
}

struct gl_PerVertex {
    char _pad0[32];
    float4 gl_Position;
};
static_assert(sizeof(gl_PerVertex) == 48, "buffer layout");

typedef gl_PerVertex spv_array13[32];

struct Source {
    char _pad0[8];
    int2 index;
    float2 turn[2];
    char _pad32[16];
};
static_assert(sizeof(Source) == 48, "buffer layout");

typedef Source spv_array11[32];

typedef spv_padded<float, 48> spv_array9[32];

struct gl_PerVertex_1 {
    char _pad0[48];
    float4 gl_Position;
};
static_assert(sizeof(gl_PerVertex_1) == 64, "buffer layout");

typedef gl_PerVertex_1 spv_array22[4];

struct Edge {
    float width;
    float3 middle;
};

typedef spv_padded<Edge, 64> spv_array20[4];

typedef spv_padded<float2, 64> spv_array18[4];

typedef float spv_array2[4];

struct Edge_1 {
    float width;
    float3 middle;
};

static inline void spv_store_Edge(device Edge& _memory, Edge_1 _value) {
    _memory.width = _value.width;
    (*(device packed_float3*)&_memory.middle) = _value.middle;
}

typedef float2 spv_array7[2];

static inline metal::float2x2 spv_load_7(const device spv_array7& _memory) {
    return metal::float2x2(_memory[0], _memory[1]);
}

static inline __attribute__((always_inline))
void findEdge(thread int& gl_InvocationID, device spv_array22& gl_out, device spv_array20& edges, threadgroup spv_array2& gl_TessLevelOuter) {
    float3 from = gl_out[gl_InvocationID].gl_Position.xyz;
    float3 to = gl_out[spv_smod(int(uint(gl_InvocationID) + 1u), 4)].gl_Position.xyz;
    spv_store_Edge(edges[gl_InvocationID].value, Edge_1{metal::abs(to.x - from.x), (from + to) * 0.5f});
    gl_TessLevelOuter[gl_InvocationID] = float(int(1u + uint(gl_InvocationID))) + edges[gl_InvocationID].value.width;
}

kernel void main0(
    uint spv_gl_InvocationID [[thread_index_in_threadgroup]],
    uint spv_patch [[threadgroup_position_in_grid]],
    constant uint* spv_indirect_parameters [[buffer(29)]],
    device half* spv_tessellation_factors [[buffer(26)]],
    const device char* spv_stage_input [[buffer(22)]],
    device char* spv_stage_output [[buffer(28)]],
    device char* spv_patch_output [[buffer(27)]])
{
    int gl_InvocationID = int(spv_gl_InvocationID);
    uint spv_gl_PatchVerticesIn = spv_indirect_parameters[0];
    int gl_PatchVerticesIn = int(spv_gl_PatchVerticesIn);
    uint spv_gl_PrimitiveID = spv_patch % spv_indirect_parameters[1];
    int gl_PrimitiveID = int(spv_gl_PrimitiveID);
    const device char* spv_stage_input_here = spv_stage_input + spv_patch * spv_indirect_parameters[0] * 48;
    const device spv_array13& gl_in = *(const device spv_array13*)(spv_stage_input_here + 0);
    const device spv_array11& source = *(const device spv_array11*)(spv_stage_input_here + 0);
    const device spv_array9& weight = *(const device spv_array9*)(spv_stage_input_here + 0);
    device char* spv_stage_output_here = spv_stage_output + spv_patch * 4 * 64;
    device spv_array22& gl_out = *(device spv_array22*)(spv_stage_output_here + 0);
    device spv_array20& edges = *(device spv_array20*)(spv_stage_output_here + 16);
    device spv_array18& turned = *(device spv_array18*)(spv_stage_output_here + 0);
    device char* spv_patch_output_here = spv_patch_output + spv_patch * 32;
    device spv_array2& weights = *(device spv_array2*)(spv_patch_output_here + 16);
    device int3& summary = *(device int3*)(spv_patch_output_here + 0);
    threadgroup float gl_TessLevelOuter[4];
    threadgroup float gl_TessLevelInner[2];
    int point = spv_guarded_smod(gl_InvocationID, gl_PatchVerticesIn);
    gl_out[gl_InvocationID].gl_Position = gl_in[point].gl_Position;
    turned[gl_InvocationID].value = spv_load_7(source[point].turn) * float2(1.0f, 2.0f);
    weights[gl_InvocationID] = weight[point].value;
    metal::threadgroup_barrier(metal::mem_flags::mem_device | metal::mem_flags::mem_threadgroup);
    findEdge(gl_InvocationID, gl_out, edges, gl_TessLevelOuter);
    metal::threadgroup_barrier(metal::mem_flags::mem_device | metal::mem_flags::mem_threadgroup);
    if (gl_InvocationID == 1) {
        (*(device packed_int3*)&summary) = int3(source[int(uint(gl_PatchVerticesIn) - 1u)].index, gl_PrimitiveID);
        gl_TessLevelInner[0] = gl_TessLevelOuter[2] + 1.0f;
        gl_TessLevelInner[1] = weights[3];
    }
    metal::threadgroup_barrier(metal::mem_flags::mem_threadgroup);
    if (spv_gl_InvocationID == 0) spv_store_levels(gl_TessLevelOuter, spv_tessellation_factors, spv_patch, spv_indirect_parameters[2] != 0, false);
    if (spv_gl_InvocationID == 0) spv_store_levels(gl_TessLevelInner, spv_tessellation_factors, spv_patch, spv_indirect_parameters[2] != 0, true);
}
