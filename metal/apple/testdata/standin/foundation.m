#include "standin.h"

@implementation NSString
- (id)initWithBytes:(const void *)bytes length:(NSUInteger)length encoding:(NSUInteger)encoding {
    REQUIRE(encoding == 4);
    if (memchr(bytes, 0xff, length)) return [self release], nil;
    text = memcpy(calloc(length + 1, 1), bytes, length);
    return self;
}
GETTER(const char *, UTF8String, text)
- (BOOL)isEqualToString:(NSString *)other { return other && strcmp(text, other->text) == 0; }
@end

NSString *newString(const char *text) { return [[NSString alloc] initWithBytes:text length:strlen(text) encoding:4]; }

@implementation NSArray
- (void)add:(id)item { items[count++] = [self hold:item]; }
GETTER(NSUInteger, count, count)
GETTER(id, firstObject, items[0])
- (id)objectAtIndex:(NSUInteger)index { return REQUIRE(index < count) ? items[index] : nil; }
- (id)objectAtIndexedSubscript:(NSUInteger)index { return [self objectAtIndex:index]; }
@end

@implementation NSMutableDictionary
- (void)setObject:(id)object forKey:(id)key {
    if (!REQUIRE(object && key)) return;
    keys[count] = [self hold:[key retain]];
    [self add:[object retain]];
}
GETTER(id, allValues, self)
@end

@implementation NSData
GETTER(const void *, bytes, words)
GETTER(NSUInteger, length, length)
@end

@interface NSError : NSObject { @public NSString *description; }
@end
@implementation NSError
GETTER(id, localizedDescription, description)
@end

id makeError(const char *description) {
    NSError *error = [[NSError new] autorelease];
    error->description = [error hold:newString(description)];
    return error;
}

typedef struct { NSInteger major, minor, patch; } NSOperatingSystemVersion;

@interface NSProcessInfo : NSObject
@end
@implementation NSProcessInfo
+ (id)processInfo { return [[self new] autorelease]; }
- (NSOperatingSystemVersion)operatingSystemVersion { return (NSOperatingSystemVersion){setting("system"), 2, 1}; }
@end
