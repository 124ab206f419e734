// What compiled shaders call in the runner. Both sides include this file, so it is plain C++ with no Metal types.
#ifndef __METAL_RUNNER_ABI_H
#define __METAL_RUNNER_ABI_H

namespace __metal {
namespace abi {

using u32 = unsigned int;
using u64 = unsigned long;

constexpr int simd_width = 32;
constexpr int quad_width = 4;

enum class number : unsigned short { unsigned_integer, signed_integer, floating, brain_floating };

struct scalar {
  number kind;
  unsigned short bytes;
};

// The kernel input attributes (5.2.3.6), by their own names.
struct thread_inputs {
  u32 thread_position_in_grid[3];
  u32 thread_position_in_threadgroup[3];
  u32 threadgroup_position_in_grid[3];
  u32 threads_per_grid[3];
  u32 threads_per_threadgroup[3];
  u32 threadgroups_per_grid[3];
  u32 grid_origin[3];
  u32 thread_index_in_threadgroup[1];
  u32 thread_index_in_simdgroup[1];
  u32 thread_index_in_quadgroup[1];
  u32 simdgroup_index_in_threadgroup[1];
  u32 quadgroup_index_in_threadgroup[1];
  u32 simdgroups_per_threadgroup[1];
  u32 quadgroups_per_threadgroup[1];
  u32 threads_per_simdgroup[1];
};

// A loop that a thread is inside. It lives in the frame of the function that holds the loop.
struct loop {
  loop *outer;
  u64 frame, start, progress;
};

// A stage value in memory is some runs of scalars, with padding between them that the wire leaves out.
struct shape {
  u32 bytes, runs, stride;
};

enum class table : u32 { buffer, texture, sampler };

enum class shuffle : u32 { from_lane, broadcast, first, by_xor, up, down, rotate_up, rotate_down, fill_up, fill_down };
enum class reduction : u32 { sum, product, min, max, bit_and, bit_or, bit_xor };
enum class scan : u32 { whole, inclusive, exclusive };
enum class derivative : u32 { x, y, width };

// MTLTextureType.
enum class texture_type : u32 { d1, d1_array, d2, d2_array, d2_ms, cube, cube_array, d3, d2_ms_array, buffer };
enum class texture_query : u32 { width, height, depth, layers, levels, samples };
enum class texture_atomic : u32 { load, store, exchange, compare_exchange, add, sub, bit_and, bit_or, bit_xor, min, max };

// A texture's id, and the type that the shader declares for it.
struct image {
  u64 id;
  texture_type type;
  scalar component;
};

struct texel_address {
  u32 coord[3];
  u32 face, layer, level, sample;
};

enum class lod_source : u32 { implicit, level, gradients };

struct lookup {
  u64 sampler;
  float coord[3];
  u32 layer;
  int offset[3];
  lod_source source;
  float lod; // the level, or a bias
  float min_lod;
  float gradients[2][3];
  bool compares, gathers;
  float reference;
  u32 component;
};

// A sampler is 8 bytes. One that the source declares holds its whole state in these bit fields, with Metal's API
// values; any other holds an id. Levels of detail are fixed-point numbers.
namespace sampler_field {
enum : u32 {
  min_filter = 0, mag_filter = 1, mip_filter = 2, address = 4, border = 13, compare = 15, pixel = 18, reduction = 19,
  min_lod = 21, max_lod = 35, bias = 49, declared = 63,
  address_bits = 3, lod_bits = 14, lod_scale = 256, bias_zero = 32,
};
}

struct log_argument {
  scalar type;
  u32 lanes;
  const void *value;
};

extern "C" {
const thread_inputs *__metal_thread_inputs();
// Returns a buffer's address, or the id of a texture or sampler.
u64 __metal_binding(table, u32 slot);
u64 __metal_threadgroup_argument(u32 slot);
void __metal_threadgroup_variable(const volatile void *, u64 bytes);
void __metal_poison(void *, u64 bytes);
// These move element `index` of the `count` that an attribute has for one invocation or threadgroup.
void __metal_input(u32 attribute, u32 index, u32 count, void *, shape);
void __metal_output(u32 attribute, u32 index, u32 count, const void *, shape);
u32 __metal_control_points();

void __metal_enter_loop(loop *);
void __metal_leave_loop(loop *);
void __metal_threadgroup_barrier();
// Returns a bit for each active thread that votes yes.
u32 __metal_vote(u32 width, bool);
void __metal_shuffle(u32 width, shuffle, void *value, const void *filling, u32 bytes, u32 operand);
void __metal_reduce(u32 width, reduction, scan, void *value, scalar, u32 lanes);
// Returns where this thread's first element of an 8x8 matrix is, counted in rows, once all threads agree on `key`.
u32 __metal_matrix_element(u64 key);
void __metal_matrix_multiply(float *accumulator, const float *a, const float *b);

void __metal_derivative(derivative, void *value, scalar, u32 lanes);
void __metal_discard(bool terminates);
bool __metal_is_helper();

u32 __metal_texture_query(image, texture_query, u32 level);
bool __metal_texture_is_null(u64 id);
void __metal_texture_read(image, const texel_address *, void *color);
void __metal_texture_write(image, const texel_address *, const void *color);
bool __metal_texture_atomic(image, const texel_address *, texture_atomic, const void *operand, void *old);
void __metal_texture_sample(image, const lookup *, void *color);
float __metal_texture_lod(image, const lookup *, bool clamped);

void __metal_log(u64 format, const log_argument *, u32 count);
__attribute__((noreturn)) void __metal_ray_tracing_fault();
__attribute__((noreturn)) void __metal_range_fault(u64 what, u64 index, u64 count);
}

} // namespace abi
} // namespace __metal

#endif
