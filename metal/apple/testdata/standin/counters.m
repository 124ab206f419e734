// Counter sets. Apple's GPU has the timestamp; the discrete one also has some counters of the two other sets.
#include "standin.h"

NSString *MTLCommonCounterSetTimestamp, *MTLCommonCounterSetStageUtilization, *MTLCommonCounterSetStatistic;
NSString *MTLCommonCounterTimestamp, *MTLCommonCounterTotalCycles, *MTLCommonCounterFragmentCycles;
NSString *MTLCommonCounterVertexInvocations, *MTLCommonCounterComputeKernelInvocations;

void nameCounters(void) {
#define NAME(constant) constant = [newString("name of " #constant) immortal]
    NAME(MTLCommonCounterSetTimestamp), NAME(MTLCommonCounterSetStageUtilization), NAME(MTLCommonCounterSetStatistic);
    NAME(MTLCommonCounterTimestamp), NAME(MTLCommonCounterTotalCycles), NAME(MTLCommonCounterFragmentCycles);
    NAME(MTLCommonCounterVertexInvocations), NAME(MTLCommonCounterComputeKernelInvocations);
}

// Named is both an MTLCounterSet and an MTLCounter.
@interface Named : NSArray { @public NSString *name; }
@end
@implementation Named
GETTER(id, name, name)
GETTER(id, counters, self)
@end

static Named *addNamed(NSArray *list, NSString *name) {
    Named *item = [Named new];
    item->name = name;
    [list add:item];
    return item;
}

id counterSets(void) {
    NSArray *sets = [[NSArray new] autorelease];
    addNamed(addNamed(sets, MTLCommonCounterSetTimestamp), MTLCommonCounterTimestamp);
    if (setting("discrete")) {
        Named *statistic = addNamed(sets, MTLCommonCounterSetStatistic), *cycles = addNamed(sets, MTLCommonCounterSetStageUtilization);
        addNamed(statistic, MTLCommonCounterVertexInvocations), addNamed(statistic, MTLCommonCounterComputeKernelInvocations);
        addNamed(cycles, MTLCommonCounterTotalCycles), addNamed(cycles, MTLCommonCounterFragmentCycles);
    }
    return sets;
}

@interface MTLCounterSampleBufferDescriptor : NSObject { @public Named *set; NSUInteger storageMode, count; }
@end
@implementation MTLCounterSampleBufferDescriptor
SETTER(id, CounterSet, set)
SETTER(NSUInteger, StorageMode, storageMode)
SETTER(NSUInteger, SampleCount, count)
@end

@interface SampleBuffer : NSObject { @public NSUInteger fields; uint64_t words[16]; }
@end
@implementation SampleBuffer
- (id)resolveCounterRange:(NSRange)range {
    if (!REQUIRE(range.location == 0 && range.length == 2)) return nil;
    NSData *data = [[NSData new] autorelease];
    data->length = range.length * fields * sizeof *words;
    if (!setting("zeroSamples")) memcpy(data->words, words, data->length);
    return data;
}
@end

id newSampleBuffer(id descriptor) {
    MTLCounterSampleBufferDescriptor *d = descriptor;
    if (d->count != 2 || d->storageMode != 0) fault("only a shared sample buffer can be resolved");
    SampleBuffer *buffer = [SampleBuffer new];
    buffer->fields = d->set->name == MTLCommonCounterSetTimestamp ? 1 : d->set->name == MTLCommonCounterSetStatistic ? 8 : 6;
    return buffer;
}

// takeSample counts 10 ticks and 3 cycles for a thread. The fragment cycles fail.
void takeSample(id object, NSUInteger index, NSUInteger threads) {
    SampleBuffer *buffer = object;
    uint64_t *sample = buffer->words + index * buffer->fields;
    memset(sample, 0xff, buffer->fields * sizeof *sample);
    if (buffer->fields == 1) sample[0] = 5000 + 10 * threads;
    if (buffer->fields == 6) sample[0] = 70 + 3 * threads;
    if (buffer->fields == 8) sample[1] = 0, sample[7] = threads;
}

@interface SampleAttachment : NSObject { @public id buffer; NSUInteger start, end; }
@end
@implementation SampleAttachment
SETTER(id, SampleBuffer, buffer)
SETTER(NSUInteger, StartOfEncoderSampleIndex, start)
SETTER(NSUInteger, EndOfEncoderSampleIndex, end)
@end

@interface MTLComputePassDescriptor : NSArray
@end
@implementation MTLComputePassDescriptor
+ (id)computePassDescriptor {
    NSArray *pass = [[self new] autorelease];
    [pass add:[SampleAttachment new]];
    return pass;
}
GETTER(id, sampleBufferAttachments, self)
@end

void takeStageSamples(id pass, NSUInteger threads) {
    SampleAttachment *attachment = ((NSArray *)pass)->items[0];
    if (!attachment->buffer) return;
    if (setting("discrete") || setting("noCounters")) return fault("this GPU cannot sample at stage boundaries");
    takeSample(attachment->buffer, attachment->start, 0);
    takeSample(attachment->buffer, attachment->end, threads);
}
