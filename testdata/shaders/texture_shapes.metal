// Translated from SPIR-V by spv2metal.
// Needs MSL 3.1 on macOS
//
// main0 (comp): 4 x 1 x 1 threads per threadgroup
//   texture 0, sampler 0: line, set 0, binding 0
//   texture 1-2, sampler 1-2: planes, set 0, binding 1
//   texture 3, sampler 3: stack, set 0, binding 2
//   texture 4, sampler 4: volume, set 0, binding 3
//   texture 5, sampler 5: sky, set 0, binding 4
//   texture 6: texels, set 0, binding 5
//   texture 7: counters, set 0, binding 6
//   texture 8: target, set 0, binding 7
//   buffer 0: Results, set 1, binding 0

#include <metal_stdlib>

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

struct Results {
    float4 colors[4][7];
    int4 integers[4][2];
};
static_assert(sizeof(Results) == 576, "buffer layout");

static inline __attribute__((always_inline))
float4 corner(metal::texture2d<float> plane, metal::sampler _sampler14, thread float2& uv) {
    return plane.gather(_sampler14, uv, int2(1, 0), metal::component::z);
}

kernel void main0(
    uint gl_LocalInvocationIndex [[thread_index_in_threadgroup]],
    metal::texture1d<float> line [[texture(0)]],
    metal::sampler line_sampler [[sampler(0)]],
    metal::array<metal::texture2d<float>, 2> planes [[texture(1)]],
    metal::array<metal::sampler, 2> planes_sampler [[sampler(1)]],
    metal::texture2d_array<int> stack [[texture(3)]],
    metal::sampler stack_sampler [[sampler(3)]],
    metal::texture3d<float> volume [[texture(4)]],
    metal::sampler volume_sampler [[sampler(4)]],
    metal::texturecube<float> sky [[texture(5)]],
    metal::sampler sky_sampler [[sampler(5)]],
    metal::texture_buffer<float> texels [[texture(6)]],
    metal::texture2d<uint, metal::access::read_write> counters [[texture(7)]],
    metal::texture2d_array<float, metal::access::write> target [[texture(8)]],
    device Results& Results_block [[buffer(0)]])
{
    int i = int(gl_LocalInvocationIndex);
    float2 uv = float2(0.137f + 0.2f * float(i), 0.41f);
    Results_block.colors[i][0] = line.read(uint(spv_smod(i, 2)));
    Results_block.colors[i][1] = planes[0].sample(planes_sampler[0], uv, metal::level(0.0f));
    float2 param = uv;
    Results_block.colors[i][2] = ::corner(planes[1], planes_sampler[1], param);
    float3 _93 = float3(uv, 2.0f);
    Results_block.colors[i][3] = planes[1].sample(planes_sampler[1], _93.xy / _93.z, metal::level(0.0f));
    Results_block.colors[i][4] = volume.sample(volume_sampler, float3(uv, 0.3f), metal::level(0.0f));
    Results_block.colors[i][5] = sky.sample(sky_sampler, float3(uv, 2.0f), metal::level(0.0f));
    Results_block.colors[i][6] = texels.read(uint(spv_smod(i, 2)));
    int3 _144 = int3(spv_smod(i, 2), 1, 1);
    Results_block.integers[i][0] = stack.read(uint2(_144.xy), uint(_144.z), 0u);
    Results_block.integers[i][1] = int4(int3(stack.get_width(), stack.get_height(), stack.get_array_size()), int(volume.get_num_mip_levels()));
    if (!metal::any(uint2(int2(1, 0)) >= uint2(counters.get_width(), counters.get_height()))) counters.atomic_fetch_add(uint2(int2(1, 0)), uint4(uint(i)));
    int3 _179 = int3(spv_smod(i, 2), i / 2, 1);
    float4 _185 = float4(uv, 0.5f, 1.0f);
    target.write(_185, uint2(_179.xy), uint(_179.z));
}
