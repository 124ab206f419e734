// Translated from SPIR-V by spv2metal.
// Needs MSL 1.2 on macOS
//
// main0 (comp): 8 x 8 x 1 threads per threadgroup
//   buffer 0: info, set 0, binding 0
//   texture 0: source, set 0, binding 1
//   texture 1: destination, set 0, binding 2

#include <metal_stdlib>

// Replaces a divisor that would be undefined behaviour: zero, or -1 under the lowest value.
template <typename T>
T spv_divisor(T a, T b) {
    return metal::select(b, T(1), b == T(0) || (b == T(-1) && a < T(0) && metal::popcount(a) == T(1)));
}

template <typename T>
T spv_sdiv(T a, T b) {
    return T(a / spv_divisor(a, b));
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

template <typename T>
T spv_guarded_smod(T a, T b) {
    return spv_smod(a, spv_divisor(a, b));
}

struct SourceInfo {
    short2 kernelOrigin;
    ushort2 kernelPhase;
    ushort2 kernelSize;
    short2 offset;
    ushort2 stride;
    ushort2 dilationRate;
    ushort featureChannelOffset;
    ushort featureChannels;
    ushort imageArrayOffset;
    ushort imageArraySize;
};
static_assert(sizeof(SourceInfo) == 32, "buffer layout");

kernel void main0(
    uint3 gl_GlobalInvocationID [[thread_position_in_grid]],
    constant SourceInfo& info [[buffer(0)]],
    metal::texture2d_array<float, metal::access::read> source [[texture(0)]],
    metal::texture2d_array<float, metal::access::write> destination [[texture(1)]])
{
    int3 at = int3(gl_GlobalInvocationID);
    int slices = int(uint(info.featureChannels) + 3u) / 4;
    bool _45 = metal::any(at >= int3(destination.get_width(), destination.get_height(), destination.get_array_size()));
    bool _60 = _45;
    if (!_45) {
        _60 = at.z >= int(uint(slices) * uint(info.imageArraySize));
    }
    if (_60) {
        return;
    }
    int firstSlice = int(uint(info.featureChannelOffset)) / 4;
    int image = int(uint(info.imageArrayOffset) + uint(spv_sdiv(at.z, slices)));
    int slice = int(uint(image) * (uint(firstSlice) + uint(slices)) + uint(firstSlice) + uint(spv_guarded_smod(at.z, slices)));
    int2 corner = int2(uint2(int2(info.offset)) + uint2(at.xy) * uint2(info.stride) + uint2(int2(info.kernelOrigin)));
    int2 window = int2(uint2(info.kernelSize));
    float4 sum = float4(0.0f);
    int y = 0;
    for (; y < window.y; y = int(uint(y) + 1u)) {
        int x = 0;
        for (; x < window.x; x = int(uint(x) + 1u)) {
            int3 texel = int3(int2(uint2(corner) + uint2(int2(x, y)) * uint2(info.dilationRate)), slice);
            if (metal::all(uint3(texel) < uint3(int3(source.get_width(), source.get_height(), source.get_array_size())))) {
                int3 _177 = texel;
                float4 _178 = source.read(uint2(_177.xy), uint(_177.z));
                sum = sum + _178;
            }
        }
    }
    int3 _187 = at;
    float4 _199 = sum / float4(metal::max(float(window.x) * float(window.y), 1.0f));
    destination.write(_199, uint2(_187.xy), uint(_187.z));
}
