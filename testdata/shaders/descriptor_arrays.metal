// Translated from SPIR-V by spv2metal.
// Needs MSL 3.0 on macOS
//
// main0 (comp): 2 x 1 x 1 threads per threadgroup
//   buffer 1: the argument buffer of set 1
//   buffer 2-3: scales, set 0, binding 0
//   buffer 4: dst, set 0, binding 1
//   id 0: tables, set 1, binding 0
//   id 1, id 2: textures, set 1, binding 1
//   buffer 25: buffer-sizes

#include <metal_stdlib>

template <typename T>
struct spv_descriptor {
    T value;
};

inline uint spv_array_length(uint buffer_size, uint offset, uint stride) {
    return (metal::max(buffer_size, offset) - offset) / stride;
}

struct Rows {
    float4 row[1];
};

struct main0_set1 {
    const device spv_descriptor<const device Rows*>* tables [[id(0)]];
    const device spv_descriptor<metal::texture2d<float>>* textures [[id(1)]];
    const device spv_descriptor<metal::sampler>* textures_sampler [[id(2)]];
};

struct Scale {
    float4 factor;
};
static_assert(sizeof(Scale) == 16, "buffer layout");

struct Out {
    float4 r[2][2];
    uint lengths[2];
};
static_assert(sizeof(Out) == 80, "buffer layout");

static inline __attribute__((always_inline))
float4 firstRow(thread uint& table, const device spv_descriptor<const device Rows*>* tables, constant Scale* thread* scales) {
    return (*tables[table].value).row[0] * (*scales[table]).factor;
}

kernel void main0(
    uint gl_LocalInvocationIndex [[thread_index_in_threadgroup]],
    constant main0_set1& spv_set1 [[buffer(1)]],
    constant Scale* spv_buffer2 [[buffer(2)]],
    constant Scale* spv_buffer3 [[buffer(3)]],
    device Out& dst [[buffer(4)]],
    constant uint* spv_buffer_sizes [[buffer(25)]])
{
    constant Scale* scales[] = {spv_buffer2, spv_buffer3};
    const device spv_descriptor<const device Rows*>* tables = (const device spv_descriptor<const device Rows*>*)spv_set1.tables;
    constant uint* tables_size = spv_buffer_sizes + 0;
    uint i = gl_LocalInvocationIndex;
    uint param = i;
    dst.r[i][0] = firstRow(param, tables, scales);
    dst.r[i][1] = spv_set1.textures[i].value.read(uint2(int2(0)), 0u);
    dst.lengths[i] = spv_array_length(tables_size[i], 0, 16);
}
