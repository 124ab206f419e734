#include "standin.h"

@interface CommandQueue : NSObject
@end
@implementation CommandQueue
- (id)commandBuffer { return [[CommandBuffer new] autorelease]; }
@end

@interface Device : NSObject
@end
@implementation Device
GETTER(id, name, [newString(setting("discrete") ? "AMD Radeon Stand-in" : "Apple Stand-in") autorelease])
GETTER(MTLSize, maxThreadsPerThreadgroup, ((MTLSize){1024, 512, 64}))
GETTER(NSUInteger, maxThreadgroupMemoryLength, 32768)
GETTER(NSUInteger, maxBufferLength, 1 << 20)
GETTER(NSUInteger, maxArgumentBufferSamplerCount, 4)
GETTER(NSUInteger, argumentBuffersSupport, setting("tier1") ? 0 : 1)
GETTER(NSUInteger, readWriteTextureSupport, setting("tier1") ? 1 : 2)
GETTER(id, counterSets, counterSets())
GETTER(id, newCommandQueue, [CommandQueue new])

- (BOOL)supportsFamily:(NSInteger)family { return family == 2002 || (!setting("discrete") && family > 1000 && family <= 1007); }
- (BOOL)supportsTextureSampleCount:(NSUInteger)count { return count == 1 || count == 2 || count == 4; }
- (BOOL)supportsCounterSampling:(NSUInteger)point { return !setting("noCounters") && point == (setting("discrete") ? 2 : 0); }
- (NSUInteger)minimumTextureBufferAlignmentForPixelFormat:(NSUInteger)format { return 256; }

- (id)newBufferWithLength:(NSUInteger)length options:(NSUInteger)options {
    if (!REQUIRE(length > 0 && length <= [self maxBufferLength] && (options & ~0x30) == 0) || setting("full")) return nil;
    Buffer *buffer = [Buffer new];
    buffer->bytes = calloc(length, 1);
    buffer->length = length;
    buffer->storageMode = options >> 4;
    return buffer;
}
- (id)newTextureWithDescriptor:(id)descriptor { return newTexture(descriptor, nil); }
- (id)newSamplerStateWithDescriptor:(id)descriptor { return newSampler(descriptor); }
- (id)newLibraryWithSource:(id)source options:(id)options error:(id *)error { return newLibrary(source, options, error); }
- (id)newComputePipelineStateWithFunction:(Function *)function options:(NSUInteger)options reflection:(id *)reflection error:(id *)error {
    if (!REQUIRE(function->type == 3 && function->specialized && options == 1)) return nil;
    if (strcmp(function->name, "unbuildable") == 0) return *error = makeError("Compiler encountered an internal error"), nil;
    return newComputeState(function, reflection);
}
- (id)newRenderPipelineStateWithDescriptor:(id)descriptor error:(id *)error { return newRenderState(descriptor); }
- (id)newDepthStencilStateWithDescriptor:(id)descriptor { return [descriptor retain]; }
- (id)newCounterSampleBufferWithDescriptor:(id)descriptor error:(id *)error {
    if (setting("noSampleBuffers")) return *error = makeError("out of memory"), nil;
    return newSampleBuffer(descriptor);
}
@end

id MTLCreateSystemDefaultDevice(void) { return setting("noDefault") ? nil : [Device new]; }

id MTLCopyAllDevices(void) {
    NSArray *devices = [NSArray new];
    if (!setting("noList")) [devices add:[Device new]];
    return devices;
}
