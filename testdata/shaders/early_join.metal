// Translated from SPIR-V by spv2metal.
// Needs MSL 1.2 on macOS
//
// main0 (comp): 4 x 1 x 1 threads per threadgroup
//   buffer 0: set 0, binding 0

#include <metal_stdlib>

struct _Memory3 {
    uint _m0[4];
};
static_assert(sizeof(_Memory3) == 16, "buffer layout");

kernel void main0(
    uint gl_LocalInvocationIndex [[thread_index_in_threadgroup]],
    device _Memory3& _3 [[buffer(0)]])
{
    bool _join24 = false;
    uint _26;
    uint _28;
    if (gl_LocalInvocationIndex < 2u) {
        if (gl_LocalInvocationIndex == 0u) {
            _28 = 4u;
        } else {
            _26 = gl_LocalInvocationIndex;
            _join24 = true;
        }
    } else {
        _26 = gl_LocalInvocationIndex * 2u;
        _join24 = true;
    }
    if (_join24) {
        _join24 = false;
        _28 = _26 + 10u;
    }
    _3._m0[gl_LocalInvocationIndex] = _28;
}
