// Translated from SPIR-V by spv2metal.
// Needs MSL 1.2 on macOS
//
// main0 (comp): 1 x 1 x 1 threads per threadgroup
//   buffer 0: recs, set 0, binding 0
//   buffer 1: dst, set 0, binding 1
//   buffer 25: buffer-sizes

#include <metal_stdlib>

inline uint spv_array_length(uint buffer_size, uint offset, uint stride) {
    return (metal::max(buffer_size, offset) - offset) / stride;
}

struct Rec {
    uint a;
    uint b;
    uint c;
};
static_assert(sizeof(Rec) == 12, "buffer layout");

struct Recs {
    uint head[5];
    Rec r[1];
};

struct Words {
    uint w[1];
};

struct Vecs {
    uint head;
    uint3 v[1];
};

struct Out {
    uint r[6];
    uint rest[1];
};

static inline __attribute__((always_inline))
uint lastRec(const device Recs& recs, constant uint* recs_size) {
    return recs.r[int(spv_array_length(recs_size[0], 20, 12) - 1u)].c;
}

kernel void main0(
    const device Recs& recs [[buffer(0)]],
    device Out& dst [[buffer(1)]],
    constant uint* spv_buffer_sizes [[buffer(25)]])
{
    constant uint* recs_size = spv_buffer_sizes + 0;
    const device Words& words = *(const device Words*)&recs;
    constant uint* words_size = spv_buffer_sizes + 0;
    const device Vecs& vecs = *(const device Vecs*)&recs;
    constant uint* vecs_size = spv_buffer_sizes + 0;
    constant uint* dst_size = spv_buffer_sizes + 1;
    dst.r[0] = spv_array_length(words_size[0], 0, 4);
    dst.r[1] = spv_array_length(recs_size[0], 20, 12);
    dst.r[2] = spv_array_length(vecs_size[0], 16, 16);
    dst.r[3] = lastRec(recs, recs_size);
    dst.r[4] = vecs.v[int(spv_array_length(vecs_size[0], 16, 16) - 1u)].z;
    dst.r[5] = spv_array_length(dst_size[0], 24, 4);
    int i = 0;
    for (; i < int(spv_array_length(dst_size[0], 24, 4)); i = int(uint(i) + 1u)) {
        dst.rest[i] = words.w[int(spv_array_length(words_size[0], 0, 4) - 1u - uint(i))];
    }
}
