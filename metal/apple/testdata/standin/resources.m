// Buffers, textures and samplers. The address or id of each is the object itself.
#include "standin.h"

enum { TypeMultisample = 4, TypeCube = 5, TypeCubeArray = 6, TypeMultisampleArray = 8, TypeBuffer = 9 };

@implementation Buffer
GETTER(NSUInteger, length, length)
GETTER(void *, contents, REQUIRE(storageMode == 0) ? bytes : NULL)
GETTER(uint64_t, gpuAddress, (uintptr_t)self)
- (id)newTextureWithDescriptor:(MTLTextureDescriptor *)descriptor offset:(NSUInteger)offset bytesPerRow:(NSUInteger)rowBytes {
    REQUIRE(offset == 0 && rowBytes % 256 == 0 && rowBytes <= length && descriptor->storageMode == storageMode);
    return newTexture(descriptor, self);
}
@end

@implementation MTLTextureDescriptor
SETTER(NSUInteger, TextureType, type)
SETTER(NSUInteger, PixelFormat, format)
SETTER(NSUInteger, Width, size.width)
SETTER(NSUInteger, Height, size.height)
SETTER(NSUInteger, Depth, size.depth)
SETTER(NSUInteger, ArrayLength, layers)
SETTER(NSUInteger, MipmapLevelCount, levels)
SETTER(NSUInteger, SampleCount, samples)
SETTER(NSUInteger, StorageMode, storageMode)
SETTER(NSUInteger, Usage, usage)
@end

static NSUInteger minify(NSUInteger extent, NSUInteger level) { return extent >> level ? extent >> level : 1; }

@implementation Texture
GETTER(MTLResourceID, gpuResourceID, (MTLResourceID){(uintptr_t)self})
GETTER(NSUInteger, slices, shape->layers * (shape->type == TypeCube || shape->type == TypeCubeArray ? 6 : 1))
- (NSUInteger)texelBytes {
    NSUInteger format = shape->format;
    return format == 250 ? 2 : format == 252 ? 4 : format < 20 ? 1 : format < 50 ? 2 : format < 100 ? 4 : format < 120 ? 8 : 16;
}
- (MTLSize)sizeOfLevel:(NSUInteger)level {
    return (MTLSize){minify(shape->size.width, level), minify(shape->size.height, level), minify(shape->size.depth, level)};
}
- (NSUInteger)bytesOfLevel:(NSUInteger)level {
    MTLSize size = [self sizeOfLevel:level];
    return size.width * size.height * size.depth * shape->samples * [self texelBytes];
}
@end

id newTexture(MTLTextureDescriptor *descriptor, Buffer *backing) {
    BOOL multisample = descriptor->type == TypeMultisample || descriptor->type == TypeMultisampleArray;
    if (multisample != (descriptor->samples > 1) || (descriptor->type == TypeBuffer) != (backing != nil)) fault("bad texture type");
    if ((multisample || descriptor->format >= 250) && (descriptor->usage & 2 || descriptor->storageMode != 2)) {
        fault("depth and multisample textures must be private, and shaders cannot write them");
    }
    if (backing && (descriptor->format == 71 || descriptor->format == 81 || (descriptor->format == 80 && descriptor->usage & 2))) {
        fault("a texture buffer cannot be sRGB, or writable BGRA");
    }
    if (descriptor->usage & 0x20 && setting("system") < 14) fault("atomic usage needs macOS 14");
    trace("texture usage %#lx", descriptor->usage);

    Texture *texture = [Texture new];
    texture->shape = [texture hold:[descriptor retain]];
    [texture hold:[backing retain]];
    for (NSUInteger level = 0; level < descriptor->levels; level++) {
        for (NSUInteger slice = 0; slice < [texture slices]; slice++) {
            texture->images[level][slice] = backing ? backing->bytes : calloc([texture bytesOfLevel:level], 1);
        }
    }
    return texture;
}

@interface MTLSamplerDescriptor : NSObject {
@public
    NSUInteger min, mag, mip, s, t, r, border, compare;
    float lowest, highest;
    BOOL indirect;
}
@end
@implementation MTLSamplerDescriptor
SETTER(NSUInteger, MinFilter, min)
SETTER(NSUInteger, MagFilter, mag)
SETTER(NSUInteger, MipFilter, mip)
SETTER(NSUInteger, SAddressMode, s)
SETTER(NSUInteger, TAddressMode, t)
SETTER(NSUInteger, RAddressMode, r)
SETTER(NSUInteger, BorderColor, border)
SETTER(NSUInteger, CompareFunction, compare)
SETTER(float, LodMinClamp, lowest)
SETTER(float, LodMaxClamp, highest)
SETTER(BOOL, SupportArgumentBuffers, indirect)
@end

@interface Sampler : NSObject { @public BOOL indirect; }
@end
@implementation Sampler
GETTER(MTLResourceID, gpuResourceID, (REQUIRE(indirect), (MTLResourceID){(uintptr_t)self}))
@end

id newSampler(id descriptor) {
    MTLSamplerDescriptor *d = descriptor;
    trace("sampler filters %lu %lu %lu address %lu %lu %lu border %lu compare %lu lod %g %g",
          d->min, d->mag, d->mip, d->s, d->t, d->r, d->border, d->compare, d->lowest, d->highest);
    Sampler *sampler = [Sampler new];
    sampler->indirect = d->indirect;
    return sampler;
}
