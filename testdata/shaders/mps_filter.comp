#version 450
#extension GL_EXT_shader_explicit_arithmetic_types_int16 : require

// A box filter whose window comes from a block laid out as Apple's MPSCustomKernelSourceInfo (32 bytes).
// As in Metal Performance Shaders, an image is a texture array with four feature channels to a slice.
layout(local_size_x = 8, local_size_y = 8) in;

layout(set = 0, binding = 0, std140) uniform SourceInfo {
    i16vec2 kernelOrigin; // of the window's top left texel, from the texel that the output texel is centred on
    u16vec2 kernelPhase;  // only matters when upsampling, which this filter does not do
    u16vec2 kernelSize;
    i16vec2 offset;       // the source texel that output texel (0, 0) is centred on
    u16vec2 stride;
    u16vec2 dilationRate;
    uint16_t featureChannelOffset;
    uint16_t featureChannels;
    uint16_t imageArrayOffset;
    uint16_t imageArraySize;
} info;

layout(set = 0, binding = 1, rgba8) readonly uniform image2DArray source;
layout(set = 0, binding = 2, rgba8) writeonly uniform image2DArray destination;

void main()
{
    ivec3 at = ivec3(gl_GlobalInvocationID);
    int slices = (int(info.featureChannels) + 3) / 4;
    if (any(greaterThanEqual(at, imageSize(destination))) || at.z >= slices * int(info.imageArraySize)) {
        return;
    }

    int firstSlice = int(info.featureChannelOffset) / 4;
    int image = int(info.imageArrayOffset) + at.z / slices;
    int slice = image * (firstSlice + slices) + firstSlice + at.z % slices;
    ivec2 corner = ivec2(info.offset) + at.xy * ivec2(info.stride) + ivec2(info.kernelOrigin);
    ivec2 window = ivec2(info.kernelSize);

    // Texels outside the source count as zero.
    vec4 sum = vec4(0.0);
    for (int y = 0; y < window.y; y++) {
        for (int x = 0; x < window.x; x++) {
            ivec3 texel = ivec3(corner + ivec2(x, y) * ivec2(info.dilationRate), slice);
            if (all(lessThan(uvec3(texel), uvec3(imageSize(source))))) {
                sum += imageLoad(source, texel);
            }
        }
    }
    imageStore(destination, at, sum / max(float(window.x) * float(window.y), 1.0));
}
