// What each kernel of the tests does.
#include "standin.h"

// add adds function constant 3 to one word of buffer 0 for each thread.
static void add(ComputeEncoder *encoder) {
    Buffer *numbers = encoder->buffers[0];
    if (numbers->length < NumbersSize) fault("a buffer is shorter than its type");
    for (NSUInteger i = 0; i < encoder->threads && i < numbers->length / 4; i++) {
        ((uint32_t *)numbers->bytes)[i] += encoder->state->function->step;
    }
}

// stamp copies every image of a texture to the buffer, if there is one, and adds 16 * level + slice + 1 to each byte.
static void stamp(Texture *texture, Buffer *copy) {
    uint8_t *next = copy ? copy->bytes : NULL;
    for (NSUInteger level = 0; level < texture->shape->levels; level++) {
        for (NSUInteger slice = 0; slice < [texture slices]; slice++) {
            for (NSUInteger i = 0; i < [texture bytesOfLevel:level]; i++) {
                if (next) *next++ = texture->images[level][slice][i];
                if (texture->shape->usage & 2) texture->images[level][slice][i] += 16 * level + slice + 1;
            }
        }
    }
}

static id resident(ComputeEncoder *encoder, id resource) {
    for (NSUInteger i = 0; i < encoder->resident->count; i++) {
        if (encoder->resident->items[i] == resource) return resource;
    }
    return fault("a kernel reached a resource without useResource:usage:"), nil;
}

// follow finds a buffer and a sampler in buffer 0 and a texture in that buffer, and writes to all but the sampler.
static void follow(ComputeEncoder *encoder) {
    id *outer = (id *)encoder->buffers[0]->bytes;
    Buffer *inner = resident(encoder, outer[1]);
    Texture *texture = inner ? resident(encoder, ((id *)inner->bytes)[1]) : nil;
    if (!texture) return;
    trace("followed to a %s", object_getClassName(outer[2]));
    encoder->buffers[0]->bytes[0] = 1;
    inner->bytes[0] = 2;
    stamp(texture, nil);
}

void runKernel(ComputeEncoder *encoder) {
    const char *name = encoder->state->function->name;
    if (strcmp(name, "add") == 0) add(encoder);
    if (strcmp(name, "stamp") == 0) stamp(encoder->textures[5], encoder->buffers[0]);
    if (strcmp(name, "follow") == 0) follow(encoder);
    encoder->commands->failed = strcmp(name, "crash") == 0;
    encoder->commands->slow = strcmp(name, "spin") == 0;
}
