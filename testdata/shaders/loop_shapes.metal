// Translated from SPIR-V by spv2metal.
// Needs MSL 1.2 on macOS
//
// main0 (comp): 8 x 1 x 1 threads per threadgroup
//   buffer 0: dst, set 0, binding 0

#include <metal_stdlib>

struct Out {
    uint r[8][3];
};
static_assert(sizeof(Out) == 96, "buffer layout");

kernel void main0(
    uint gl_LocalInvocationIndex [[thread_index_in_threadgroup]],
    device Out& dst [[buffer(0)]])
{
    switch (0u) {
    default: {
        uint _140 = 2u;
        uint _139 = 1u;
        uint _138 = 0u;
        uint _156;
        uint _155;
        for (; _138 < gl_LocalInvocationIndex; _140 = _156, _139 = _155, _138 = _138 + 1u) {
            if (_138 == 3u) {
                _156 = _140;
                _155 = _139;
                continue;
            }
            _156 = _139 + _140;
            _155 = _140;
        }
        dst.r[gl_LocalInvocationIndex][0] = _139 * 100u + _140;
        uint _142 = 0u;
        uint _141 = 0u;
        uint _159;
        for (bool _again60 = false;; _again60 = true) {
            if (_again60) {
                bool _79 = _141 % 2u == 0u;
                bool _88 = _79;
                if (!_79) {
                    _88 = dst.r[gl_LocalInvocationIndex][0] > 400u;
                }
                _142 = _159;
                _141 = _141 + (_88 ? 1u : 2u);
            }
            if (!(_141 < 9u)) {
                break;
            }
            if (_141 == gl_LocalInvocationIndex) {
                _159 = _142;
                continue;
            }
            _159 = _142 + _141;
        }
        dst.r[gl_LocalInvocationIndex][1] = _142;
        uint _144 = _142;
        uint _151;
        bool _146;
        bool _leave95 = false;
        for (;;) {
            uint _145 = _144;
            uint _110;
            switch (_144 % 4u) {
            case 0u: {
                _145 = _144 + 5u;
            }
            default: {
                _110 = _145 + 2u;
                break;
            }
            case 3u: {
                dst.r[gl_LocalInvocationIndex][2] = _144;
                _151 = _144;
                _146 = true;
                _leave95 = true;
                break;
            }
            }
            if (_leave95) break;
            if (!(_110 < 35u + gl_LocalInvocationIndex)) {
                _151 = _110;
                _146 = false;
                break;
            }
            _144 = _110;
        }
        if (_146) {
            break;
        }
        dst.r[gl_LocalInvocationIndex][2] = _151 + 1000u;
        break;
    }
    }
}
