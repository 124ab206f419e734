//@ spv_always
// True, but the compiler cannot know that.
inline bool spv_always() {
    volatile int zero = 0;
    return zero == 0;
}
