// Compiling. A source is only searched for the names of its functions; kernels.m says what each does.
#include <stdio.h>

#include "standin.h"

enum { DataTypeFloat = 3, DataTypeHalf = 16, DataTypeUInt = 33 };

@interface MTLCompileOptions : NSObject { @public NSUInteger version; }
@end
@implementation MTLCompileOptions
SETTER(NSUInteger, LanguageVersion, version)
- (BOOL)respondsToSelector:(SEL)selector { return setting("system") >= 15 && class_respondsToSelector(isa, selector); }
- (void)setFastMathEnabled:(BOOL)enabled { trace("fastMath %d", enabled); }
- (void)setMathMode:(NSInteger)mode { requireSystem(15, _cmd), trace("mathMode %ld", mode); }
- (void)setMathFloatingPointFunctions:(NSInteger)functions { requireSystem(15, _cmd), trace("functions %ld", functions); }
- (void)setEnableLogging:(BOOL)enabled { requireSystem(15, _cmd), trace("logging %d", enabled); }
- (void)setPreserveInvariance:(BOOL)enabled { trace("invariance %d", enabled); }
- (void)setPreprocessorMacros:(NSMutableDictionary *)macros {
    for (NSUInteger i = 0; i < macros->count; i++) trace("macro %s=%s", macros->keys[i]->text, ((NSString *)macros->items[i])->text);
}
@end

@interface MTLFunctionConstantValues : NSObject { @public uint32_t step; BOOL hasStep; }
@end
@implementation MTLFunctionConstantValues
- (void)setConstantValue:(const void *)value type:(NSUInteger)type atIndex:(NSUInteger)index {
    if (index == 3 && REQUIRE(type == DataTypeUInt)) step = *(const uint32_t *)value, hasStep = YES;
    else if (REQUIRE(index == 4 && type == DataTypeHalf)) trace("half %#x", *(const uint16_t *)value);
}
@end

// Described is both an MTLFunctionConstant and an MTLBinding.
@interface Described : NSObject { @public NSString *name; NSUInteger type, index; BOOL needed; }
@end
@implementation Described
GETTER(id, name, name)
GETTER(NSUInteger, type, type)
GETTER(NSUInteger, index, index)
GETTER(BOOL, required, needed)
GETTER(BOOL, isUsed, needed)
GETTER(BOOL, isArgument, YES)
GETTER(NSUInteger, textureType, (REQUIRE(type == 2), 2))
GETTER(NSUInteger, textureDataType, (REQUIRE(type == 2), DataTypeFloat))
GETTER(NSUInteger, access, setting("access"))
GETTER(NSUInteger, bufferDataSize, (REQUIRE(type == 0), NumbersSize))
@end

static void describe(NSArray *list, const char *name, NSUInteger type, NSUInteger index, BOOL needed) {
    Described *item = [Described new];
    item->name = [item hold:newString(name)];
    item->type = type, item->index = index, item->needed = needed;
    [list add:item];
}

@implementation Function
GETTER(NSUInteger, functionType, type)
- (id)functionConstantsDictionary {
    NSArray *constants = [[NSMutableDictionary new] autorelease];
    if (strcmp(name, "add") == 0) {
        describe(constants, "step", DataTypeUInt, 3, YES);
        describe(constants, "scale", DataTypeHalf, 4, NO);
    }
    return constants;
}
@end

@interface Library : NSObject { @public const char *source; }
@end
@implementation Library
- (Function *)newFunctionWithName:(NSString *)name {
    char declaration[128];
    snprintf(declaration, sizeof declaration, " %s(", name->text);
    const char *line = strstr(source, declaration);
    if (!line) return nil;
    while (line > source && line[-1] != '\n') line--;
    Function *function = [Function new];
    function->name = name->text;
    function->type = strncmp(line, "vertex", 6) == 0 ? 1 : strncmp(line, "fragment", 8) == 0 ? 2 : 3;
    return function;
}
- (id)newFunctionWithName:(NSString *)name constantValues:(MTLFunctionConstantValues *)values error:(id *)error {
    Function *function = [self newFunctionWithName:name];
    if (!REQUIRE(function && values)) return nil;
    REQUIRE(values->hasStep || strcmp(name->text, "add") != 0);
    function->step = values->step;
    function->specialized = YES;
    return function;
}
@end

id newLibrary(NSString *source, id options, id *error) {
    NSUInteger version = ((MTLCompileOptions *)options)->version;
    trace("version %lu.%lu", version >> 16, version & 0xffff);
    if (!source || !version) return fault("no source or no language version"), nil;
    if (strstr(source->text, "#error")) return *error = makeError("program_source:1:2: error: as asked"), nil;
    *error = makeError("program_source:1:1: warning: a library can come with an error object");
    Library *library = [Library new];
    library->source = source->text;
    return library;
}

@interface Reflection : NSArray
@end
@implementation Reflection
GETTER(id, bindings, self)
@end

@implementation ComputeState
GETTER(NSUInteger, threadExecutionWidth, setting("discrete") ? 64 : 32)
GETTER(NSUInteger, maxTotalThreadsPerThreadgroup, 256)
GETTER(NSUInteger, staticThreadgroupMemoryLength, strcmp(function->name, "hungry") == 0 ? 40000 : 0)
@end

id newComputeState(Function *function, id *reflection) {
    ComputeState *state = [ComputeState new];
    state->function = [state hold:[function retain]];
    NSArray *bindings = *reflection = [[Reflection new] autorelease];
    describe(bindings, "unused", 0, 30, NO);
    if (strcmp(function->name, "add") == 0) describe(bindings, "numbers", 0, 0, YES);
    if (strcmp(function->name, "scratch") == 0) describe(bindings, "tile", 1, 0, YES);
    if (strcmp(function->name, "show") == 0) {
        describe(bindings, "picture", 2, 1, YES);
        describe(bindings, "filter", 3, 2, YES);
    }
    return state;
}
