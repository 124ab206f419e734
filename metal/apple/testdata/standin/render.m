// The one draw that the binding makes: it fills a layer of a multisample texture, as multisample.metal does.
#include "standin.h"

@interface Attachment : NSObject { @public Texture *texture; NSUInteger slice, storeAction, format; }
@end
@implementation Attachment
SETTER(id, Texture, texture)
SETTER(NSUInteger, Slice, slice)
SETTER(NSUInteger, StoreAction, storeAction)
SETTER(NSUInteger, PixelFormat, format)
@end

@interface Attachments : NSObject { @public Attachment *color, *depth; }
@end
@implementation Attachments
+ (id)new {
    Attachments *attachments = [super new];
    attachments->color = [attachments hold:[Attachment new]];
    attachments->depth = [attachments hold:[Attachment new]];
    return attachments;
}
- (id)colorAttachments {
    NSArray *colors = [[NSArray new] autorelease];
    [colors add:[color retain]];
    return colors;
}
@end

@interface MTLRenderPassDescriptor : Attachments
@end
@implementation MTLRenderPassDescriptor
+ (id)renderPassDescriptor { return [[self new] autorelease]; }
GETTER(id, depthAttachment, depth)
@end

@interface MTLRenderPipelineDescriptor : Attachments { @public Function *vertex, *fragment; NSUInteger samples; }
@end
@implementation MTLRenderPipelineDescriptor
SETTER(id, VertexFunction, vertex)
SETTER(id, FragmentFunction, fragment)
SETTER(NSUInteger, RasterSampleCount, samples)
SETTER(NSUInteger, DepthAttachmentPixelFormat, depth->format)
@end

id newRenderState(id descriptor) {
    MTLRenderPipelineDescriptor *state = descriptor;
    if (state->vertex->type != 1 || state->fragment->type != 2) fault("a render pipeline needs a vertex and a fragment function");
    return [state retain];
}

@interface MTLDepthStencilDescriptor : NSObject { @public BOOL writes; }
@end
@implementation MTLDepthStencilDescriptor
SETTER(BOOL, DepthWriteEnabled, writes)
@end

@interface RenderEncoder : Encoder {
@public
    Attachments *pass;
    MTLRenderPipelineDescriptor *state;
    MTLDepthStencilDescriptor *depthState;
    Texture *spread;
    uint32_t layer;
}
@end
@implementation RenderEncoder
SETTER(id, RenderPipelineState, state)
SETTER(id, DepthStencilState, depthState)
- (void)setFragmentTexture:(id)texture atIndex:(NSUInteger)index { spread = REQUIRE(index == 0) ? texture : nil; }
- (void)setFragmentBytes:(const void *)bytes length:(NSUInteger)length atIndex:(NSUInteger)index {
    if (REQUIRE(index == 0 && length == sizeof layer)) memcpy(&layer, bytes, length);
}
- (void)drawPrimitives:(NSUInteger)type vertexStart:(NSUInteger)start vertexCount:(NSUInteger)count {
    BOOL isDepth = pass->depth->texture != nil;
    Attachment *target = isDepth ? pass->depth : pass->color;
    MTLTextureDescriptor *shape = target->texture->shape;
    if (REQUIRE(type == 3 && start == 0 && count == 3 && target->storeAction == 1 && depthState->writes == isDepth) &&
        REQUIRE(shape->usage & 4 && shape->samples == state->samples && shape->format == (isDepth ? state->depth : state->color)->format) &&
        REQUIRE(spread->shape->size.width == shape->size.width * shape->samples)) {
        memcpy(target->texture->images[0][target->slice], spread->images[0][layer], [spread bytesOfLevel:0]);
    }
}
@end

id beginRenderPass(Encoder *encoder, id pass) {
    ((RenderEncoder *)encoder)->pass = pass;
    return encoder;
}
