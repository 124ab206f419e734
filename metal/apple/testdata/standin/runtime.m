// Message lookup, reference counts and autorelease pools. No object is ever freed, so a dead one can be recognised.
#include "standin.h"

struct Held { id object; struct Held *next; };
struct Pool { struct Held *objects; struct Pool *outer; };

static __thread struct Pool *currentPool;
static long liveObjects;

long standin_live(void) { return __atomic_load_n(&liveObjects, __ATOMIC_SEQ_CST); }

static void push(struct Held **list, id object) {
    struct Held *entry = malloc(sizeof *entry);
    *entry = (struct Held){object, *list};
    *list = entry;
}

static void releaseAll(struct Held *list) {
    for (; list; list = list->next) [list->object release];
}

void *objc_autoreleasePoolPush(void) {
    struct Pool *pool = calloc(1, sizeof *pool);
    pool->outer = currentPool;
    return currentPool = pool;
}

void objc_autoreleasePoolPop(struct Pool *pool) {
    if (pool != currentPool) return fault("pool popped on another thread than pushed it");
    releaseAll(pool->objects);
    currentPool = pool->outer;
}

static long ignore(void) { return 0; }

// A function with a large result returns the address that it was given for it.
static void *ignoreLarge(void *result) { return result; }

static BOOL returnsInMemory(Class class, SEL selector) {
    const char *type = method_getTypeEncoding(class_getInstanceMethod(class, selector));
    return type && *type == '{' && objc_sizeof_type(type) > 16;
}

// findMethod gives objc_msgSend the function to jump to.
void *findMethod(NSObject *receiver, SEL selector, long stret) {
    if (!receiver) return ignore;
    Class class = receiver->isa;
    if (!class) return fault("the receiver is not an object: a large result needs objc_msgSend_stret"), ignoreLarge;
    const char *name = sel_getName(selector);
    if (!class_isMetaClass(class) && __atomic_load_n(&receiver->references, __ATOMIC_SEQ_CST) <= 0) {
        return fault("%s sent to a dead %s", name, class_getName(class)), ignore;
    }
    if (!class_respondsToSelector(class, selector)) {
        return fault("unrecognized selector %s sent to %s", name, class_getName(class)), ignore;
    }
    if (stret && !returnsInMemory(class, selector)) return fault("%s has no large result", name), ignore;
    if (!currentPool) fault("%s sent on a thread without a pool", name);
    return objc_msg_lookup(receiver, selector);
}

@implementation NSObject
+ (id)alloc {
    NSObject *object = class_createInstance(self, 0);
    object->references = 1;
    __atomic_add_fetch(&liveObjects, 1, __ATOMIC_SEQ_CST);
    return object;
}
+ (id)new { return [self alloc]; }
- (id)retain {
    __atomic_add_fetch(&references, 1, __ATOMIC_SEQ_CST);
    return self;
}
- (void)release {
    int left = __atomic_sub_fetch(&references, 1, __ATOMIC_SEQ_CST);
    if (left < 0) fault("release sent to a dead %s", class_getName(isa));
    if (left == 0) [self dealloc];
}
- (void)dealloc {
    releaseAll(held);
    __atomic_sub_fetch(&liveObjects, 1, __ATOMIC_SEQ_CST);
}
- (id)autorelease {
    if (REQUIRE(currentPool)) push(&currentPool->objects, self);
    return self;
}
- (id)hold:(id)child {
    if (child) push(&held, child);
    return child;
}
- (id)immortal {
    __atomic_sub_fetch(&liveObjects, 1, __ATOMIC_SEQ_CST);
    return self;
}
- (BOOL)respondsToSelector:(SEL)selector { return class_respondsToSelector(isa, selector); }
@end
