// Command buffers, and the compute and blit encoders. A command runs as soon as it is encoded.
#include <unistd.h>

#include "standin.h"

enum { StatusNotEnqueued = 0, StatusCommitted = 2, StatusCompleted = 4, StatusError = 5 };

@implementation Encoder
- (void)endEncoding {
    REQUIRE(commands->encoding);
    commands->encoding = NO;
}
@end

@implementation ComputeEncoder
SETTER(id, ComputePipelineState, state)
- (void)setBuffer:(Buffer *)buffer offset:(NSUInteger)offset atIndex:(NSUInteger)index {
    if (REQUIRE(buffer && offset == 0 && index < 31)) buffers[index] = buffer;
}
- (void)setTexture:(Texture *)texture atIndex:(NSUInteger)index {
    if (REQUIRE(texture && index < 128)) textures[index] = texture;
}
- (void)setSamplerState:(id)sampler atIndex:(NSUInteger)index {
    if (REQUIRE(sampler && index < 16)) samplers[index] = sampler;
}
- (void)useResource:(id)resource usage:(NSUInteger)usage {
    if (REQUIRE(resource && usage == 3)) [resident add:[resource retain]];
}
- (void)dispatchThreadgroups:(MTLSize)groups threadsPerThreadgroup:(MTLSize)group {
    trace("dispatch %lux%lux%lu of %lux%lux%lu", groups.width, groups.height, groups.depth, group.width, group.height, group.depth);
    NSUInteger groupCount = groups.width * groups.height * groups.depth, threadCount = group.width * group.height * group.depth;
    if (!REQUIRE(groupCount > 0 && threadCount > 0 && threadCount <= 256 && state)) return;
    threads += groupCount * threadCount;
    runKernel(self);
}
- (void)sampleCountersInBuffer:(id)buffer atSampleIndex:(NSUInteger)index withBarrier:(BOOL)barrier {
    if (REQUIRE(setting("discrete") && barrier)) takeSample(buffer, index, threads);
}
- (void)endEncoding {
    takeStageSamples(pass, threads);
    [super endEncoding];
}
@end

@interface BlitEncoder : Encoder
@end
@implementation BlitEncoder
// copy moves one whole image to or from a buffer.
- (void)copy:(Buffer *)buffer upward:(BOOL)upward offset:(NSUInteger)offset row:(NSUInteger)rowBytes plane:(NSUInteger)planeBytes
     texture:(Texture *)texture slice:(NSUInteger)slice level:(NSUInteger)level origin:(MTLOrigin)origin size:(MTLSize)size {
    MTLSize whole = [texture sizeOfLevel:level];
    NSUInteger width = size.width * [texture texelBytes], rows = size.height * size.depth;
    BOOL valid = REQUIRE(texture->shape->samples == 1 && level < texture->shape->levels && slice < [texture slices]) &&
                 REQUIRE(origin.x == 0 && origin.y == 0 && origin.z == 0 && memcmp(&size, &whole, sizeof size) == 0) &&
                 REQUIRE(rowBytes >= width && planeBytes == (size.depth > 1 ? rowBytes * size.height : 0)) &&
                 REQUIRE(offset % 256 == 0 && rowBytes % 256 == 0 && offset + rows * rowBytes <= buffer->length);
    for (NSUInteger row = 0; valid && row < rows; row++) {
        uint8_t *staged = buffer->bytes + offset + row * rowBytes, *texels = texture->images[level][slice] + row * width;
        memcpy(upward ? texels : staged, upward ? staged : texels, width);
    }
}
- (void)copyFromBuffer:(Buffer *)buffer sourceOffset:(NSUInteger)offset sourceBytesPerRow:(NSUInteger)rowBytes
    sourceBytesPerImage:(NSUInteger)planeBytes sourceSize:(MTLSize)size toTexture:(Texture *)texture
    destinationSlice:(NSUInteger)slice destinationLevel:(NSUInteger)level destinationOrigin:(MTLOrigin)origin {
    [self copy:buffer upward:YES offset:offset row:rowBytes plane:planeBytes texture:texture slice:slice level:level origin:origin size:size];
}
- (void)copyFromTexture:(Texture *)texture sourceSlice:(NSUInteger)slice sourceLevel:(NSUInteger)level
    sourceOrigin:(MTLOrigin)origin sourceSize:(MTLSize)size toBuffer:(Buffer *)buffer destinationOffset:(NSUInteger)offset
    destinationBytesPerRow:(NSUInteger)rowBytes destinationBytesPerImage:(NSUInteger)planeBytes {
    [self copy:buffer upward:NO offset:offset row:rowBytes plane:planeBytes texture:texture slice:slice level:level origin:origin size:size];
}
- (void)copyFromBuffer:(Buffer *)from sourceOffset:(NSUInteger)fromOffset toBuffer:(Buffer *)to
    destinationOffset:(NSUInteger)toOffset size:(NSUInteger)size {
    if (REQUIRE(size % 4 == 0 && fromOffset + size <= from->length && toOffset + size <= to->length)) {
        memcpy(to->bytes + toOffset, from->bytes + fromOffset, size);
    }
}
@end

@implementation CommandBuffer
- (id)begin:(Class)class {
    REQUIRE(!encoding && status == StatusNotEnqueued);
    Encoder *encoder = [[class new] autorelease];
    encoder->commands = self;
    encoding = YES;
    return encoder;
}
- (id)blitCommandEncoder { return [self begin:objc_getClass("BlitEncoder")]; }
- (id)renderCommandEncoderWithDescriptor:(id)pass { return beginRenderPass([self begin:objc_getClass("RenderEncoder")], pass); }
- (id)computeCommandEncoderWithDescriptor:(id)pass {
    ComputeEncoder *encoder = [self begin:objc_getClass("ComputeEncoder")];
    encoder->resident = [encoder hold:[NSArray new]];
    encoder->pass = pass;
    return encoder;
}
- (void)commit {
    if (REQUIRE(!encoding && status == StatusNotEnqueued)) status = StatusCommitted;
}
- (void)waitUntilCompleted {
    REQUIRE(status == StatusCommitted);
    // Sleeping lets Go move a goroutine that has not locked its thread.
    do usleep(200);
    while (slow && !setting("finish"));
    status = failed ? StatusError : StatusCompleted;
}
GETTER(NSUInteger, status, status)
GETTER(id, error, failed ? makeError("Caused GPU Address Fault Error") : nil)
GETTER(double, GPUStartTime, setting("noCounters") ? 0 : 100.25)
GETTER(double, GPUEndTime, setting("noCounters") ? 0 : 100.5)
- (void)dealloc {
    REQUIRE(!encoding && status != StatusCommitted);
    [super dealloc];
}
@end
