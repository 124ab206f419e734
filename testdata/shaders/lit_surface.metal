// Translated from SPIR-V by spv2metal.
// Needs MSL 1.2 on macOS
//
// main0 (frag)
//   buffer 0: scene, set 0, binding 1
//   texture 0, sampler 0: shadowMap, set 0, binding 2
//   texture 1, sampler 1: albedo, set 2, binding 0
//   texture 2: details, set 2, binding 1
//   sampler 2: repeating, set 2, binding 2

#include <metal_stdlib>

inline uint spv_layer(float coordinate) {
    return uint(metal::clamp(metal::rint(coordinate), 0.0f, 65535.0f));
}

// metal::mix is undefined outside [0, 1].
template <typename T>
T spv_mix(T x, T y, T a) {
    return x * (T(1) - a) + y * a;
}

struct main0_in {
    float3 position [[user(locn0)]];
    float3 normal [[user(locn1)]];
    float2 uv [[user(locn2)]];
    int instance [[user(locn3)]];
};

struct Light {
    packed_float3 position;
    float power;
};
static_assert(sizeof(Light) == 16, "buffer layout");

struct Lights {
    Light lights[2];
};
static_assert(sizeof(Lights) == 32, "buffer layout");

struct main0_out {
    float4 color [[color(0)]];
    int pickedInstance [[color(1)]];
};

struct Light_1 {
    float3 position;
    float power;
};

constant float spv_constant0 [[function_constant(0)]];
constant float alphaCutoff = is_function_constant_defined(spv_constant0) ? spv_constant0 : 0.25f;

struct Light_2 {
    float3 position;
    float power;
};

static inline Light_1 spv_convert0(Light_2 _value) {
    return Light_1{_value.position, _value.power};
}

static inline Light_2 spv_load_Light(constant Light& _memory) {
    return Light_2{float3(_memory.position), _memory.power};
}

constant float3 indexable[3] = {float3(1.0f, 0.5f, 0.5f), float3(0.5f, 1.0f, 0.5f), float3(0.5f, 0.5f, 1.0f)};

static inline __attribute__((always_inline))
float diffuse(thread Light_1& light, thread float3& normal_1, thread float3& position) {
    return light.power * metal::max(metal::dot(normal_1, metal::normalize(light.position - position)), 0.0f);
}

fragment main0_out main0(
    main0_in in [[stage_in]],
    constant Lights& scene [[buffer(0)]],
    metal::depth2d<float> shadowMap [[texture(0)]],
    metal::sampler shadowMap_sampler [[sampler(0)]],
    metal::texture2d<float> albedo [[texture(1)]],
    metal::sampler albedo_sampler [[sampler(1)]],
    metal::texture2d_array<float> details [[texture(2)]],
    metal::sampler repeating [[sampler(2)]])
{
    main0_out out = {};
    bool spv_discarded = false;
    float4 base = albedo.sample(albedo_sampler, in.uv);
    if (base.w < alphaCutoff) {
        metal::discard_fragment();
        spv_discarded = true;
    }
    float3 _79 = float3(in.uv, 1.0f);
    float4 _80 = details.sample(repeating, _79.xy, spv_layer(_79.z));
    float3 detail = _80.xyz;
    float3 _93 = float3(in.uv, 0.5f);
    float lit = shadowMap.sample_compare(shadowMap_sampler, _93.xy, _93.z, metal::level(0.0f));
    int i = 0;
    for (; i < 2; i = int(uint(i) + 1u)) {
        if (spv_discarded) break;
        Light_1 param = spv_convert0(spv_load_Light(scene.lights[i]));
        float3 param_1 = metal::normalize(in.normal);
        lit = lit + ::diffuse(param, param_1, in.position);
    }
    out.color = float4(spv_mix(base.xyz, detail, float3(0.25f)) * indexable[uint(in.instance) % 3u] * lit, base.w);
    out.pickedInstance = in.instance;
    return out;
}
