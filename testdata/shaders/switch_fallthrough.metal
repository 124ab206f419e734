// Translated from SPIR-V by spv2metal.
// Needs MSL 1.2 on macOS
//
// main0 (comp): 11 x 1 x 1 threads per threadgroup
//   buffer 0: src, set 0, binding 0
//   buffer 1: dst, set 0, binding 1

#include <metal_stdlib>

// True, but the compiler cannot know that.
inline bool spv_always() {
    volatile int zero = 0;
    return zero == 0;
}

struct In {
    int sel[11];
};
static_assert(sizeof(In) == 44, "buffer layout");

struct Out {
    uint r[11];
};
static_assert(sizeof(Out) == 44, "buffer layout");

static inline __attribute__((always_inline))
uint walk(thread int& s) {
    uint r = 1u;
    int n = 0;
    for (; n < 3; n = int(uint(n) + 1u)) {
        switch (int(uint(s) + uint(n))) {
        case 5: {
            r = r * 3u + 1u;
        }
        default: {
            r = r * 3u + 2u;
        }
        case -2: {
            r = r + 7u;
            break;
        }
        case 0: {
            r = r + 100u;
            continue;
        }
        case 1:
        case 2: {
            if ((r & 1u) != 0u) {
                break;
            }
            r = r + 1000u;
        }
        case 3: {
            if (spv_always()) {
                return r + 50000u;
            }
            break;
        }
        case (-2147483647 - 1): {
            r = r + 9u;
            break;
        }
        }
        r = r * 2u;
    }
    return r;
}

kernel void main0(
    uint gl_LocalInvocationIndex [[thread_index_in_threadgroup]],
    const device In& src [[buffer(0)]],
    device Out& dst [[buffer(1)]])
{
    int param = src.sel[gl_LocalInvocationIndex];
    dst.r[gl_LocalInvocationIndex] = ::walk(param);
}
