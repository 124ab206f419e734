// Translated from SPIR-V by spv2metal.
// Needs MSL 1.2 on macOS
//
// main0 (frag)
//   buffer 0: Totals, set 0, binding 0

#include <metal_stdlib>

// True, but the compiler cannot know that.
inline bool spv_always() {
    volatile int zero = 0;
    return zero == 0;
}

struct main0_in {
    uint step [[user(locn0)]];
    uint slot [[user(locn1)]];
};

struct Totals {
    uint totals[4];
};
static_assert(sizeof(Totals) == 16, "buffer layout");

struct main0_out {
    uint steps [[color(0)]];
};

static inline __attribute__((always_inline))
uint checked(thread uint& value, thread bool& spv_terminated) {
    if (value % 4u == 0u) {
        if (spv_always()) {
            metal::discard_fragment();
        }
        spv_terminated = true;
        return {};
    }
    return value % 4u;
}

fragment main0_out main0(
    main0_in in [[stage_in]],
    device Totals& Totals_block [[buffer(0)]])
{
    main0_out out = {};
    bool spv_terminated = false;
    uint param = in.step;
    uint _30 = ::checked(param, spv_terminated);
    if (spv_terminated) {
        return out;
    }
    uint stride = _30;
    out.steps = 0u;
    uint at = 0u;
    for (; at < 9u; at = at + stride) {
        out.steps = out.steps + 1u;
    }
    metal::atomic_fetch_add_explicit((device metal::atomic_uint*)&Totals_block.totals[in.slot % 4u], out.steps, metal::memory_order_relaxed);
    return out;
}
