// Stand-ins for the parts of Foundation and Metal that the binding uses, on the GNU Objective-C runtime.
// Where Apple's classes would abort or corrupt memory, these record a fault for the test to read.
#include <objc/message.h>
#include <objc/runtime.h>
#include <stdint.h>
#include <stdlib.h>
#include <string.h>

typedef unsigned long NSUInteger;
typedef long NSInteger;
typedef struct { NSUInteger location, length; } NSRange;
typedef struct { NSUInteger x, y, z; } MTLOrigin;
typedef struct { NSUInteger width, height, depth; } MTLSize;
typedef struct { uint64_t impl; } MTLResourceID;

void fault(const char *format, ...) __attribute__((format(printf, 1, 2)));
void trace(const char *format, ...) __attribute__((format(printf, 1, 2)));
// A setting describes the Mac that the test asked for. Those that it did not set are 0.
long setting(const char *name);
void requireSystem(long major, SEL selector);

#define REQUIRE(condition) ((condition) ? 1 : (fault("%s: not %s", sel_getName(_cmd), #condition), 0))
#define GETTER(Type, name, value) - (Type)name { return value; }
#define SETTER(Type, Name, field) - (void)set##Name:(Type)value { field = value; }

__attribute__((objc_root_class))
@interface NSObject {
@public
    Class isa;
    int references;
    struct Held *held;
}
+ (id)alloc;
+ (id)new;
- (id)retain;
- (void)release;
- (id)autorelease;
// hold: takes over a reference until the receiver dies.
- (id)hold:(id)child;
- (id)immortal;
- (void)dealloc;
@end

@interface NSString : NSObject { @public char *text; }
@end
NSString *newString(const char *text);

@interface NSArray : NSObject { @public id items[16]; NSUInteger count; }
- (void)add:(id)item;
@end

@interface NSMutableDictionary : NSArray { @public NSString *keys[16]; }
@end

@interface NSData : NSObject { @public uint64_t words[16]; NSUInteger length; }
@end

id makeError(const char *description);

@interface Function : NSObject { @public const char *name; NSUInteger type; uint32_t step; BOOL specialized; }
@end
id newLibrary(NSString *source, id options, id *error);

@interface ComputeState : NSObject { @public Function *function; }
@end
id newComputeState(Function *function, id *reflection);

@interface Buffer : NSObject { @public uint8_t *bytes; NSUInteger length, storageMode; }
@end

@interface MTLTextureDescriptor : NSObject {
@public
    NSUInteger type, format, layers, levels, samples, storageMode, usage;
    MTLSize size;
}
@end

@interface Texture : NSObject { @public MTLTextureDescriptor *shape; uint8_t *images[15][16]; }
- (NSUInteger)slices;
- (NSUInteger)texelBytes;
- (MTLSize)sizeOfLevel:(NSUInteger)level;
- (NSUInteger)bytesOfLevel:(NSUInteger)level;
@end
id newTexture(MTLTextureDescriptor *descriptor, Buffer *backing);
id newSampler(id descriptor);

@interface CommandBuffer : NSObject { @public NSUInteger status; BOOL encoding, failed, slow; }
@end

@interface Encoder : NSObject { @public CommandBuffer *commands; }
- (void)endEncoding;
@end

@interface ComputeEncoder : Encoder {
@public
    ComputeState *state;
    Buffer *buffers[31];
    Texture *textures[128];
    id samplers[16];
    NSArray *resident;
    id pass;
    NSUInteger threads;
}
@end
// NumbersSize is the size of the type that the kernel add declares for its buffer.
enum { NumbersSize = 48 };
void runKernel(ComputeEncoder *encoder);

id newRenderState(id descriptor);
id beginRenderPass(Encoder *encoder, id pass);

id counterSets(void);
id newSampleBuffer(id descriptor);
void takeSample(id buffer, NSUInteger index, NSUInteger threads);
void takeStageSamples(id pass, NSUInteger threads);
void nameCounters(void);
