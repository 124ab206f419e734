// Legal MSL that a stand-in built on OpenCL could easily reject.
#include <metal_stdlib>
#pragma METAL fp math_mode(safe)

#define SLOT(name, n) name [[buffer(n)]]
enum Slots { Lights = 1, Output };

typedef struct {
  float4 tint;
} Material;
constant Material white = {float4(1)};
Material brightest() { return white; }

struct Light {
  packed_float3 position;
  float radius;
  metal::array<metal::float2x2, 2> frames;
};
static_assert(sizeof(Light) == 48 && alignof(Light) == 8 && sizeof(bool3) == 4 && alignof(packed_half4) == 2, "layout");

constant uint count_given [[function_constant(0)]];
constant uint count = is_function_constant_defined(count_given) ? count_given : 4u;
constant uint3 size = uint3(count, 1, 1);
constant uint fixed = 8;
constant uint width = size.x * 2;
constant float2 corners[] = {{0, 1}, {1, 0}, 2.0};
constant float4 undefined = {};
constant metal::float2x2 identity = metal::float2x2(1), copy = identity, direct(1, 0, 0, 1);
constant metal::array<metal::array<int, 2>, 2> table = {{{{1, 2}}, {{3, 4}}}};
constant Light sun = {float3(0, 1, 0), 2, {identity, copy}};
constant Light suns[2] = {sun, Light{}};
constant bfloat third = 0.33bf;
constant bfloat2 thirds = bfloat2(third, 1.0bf);
constant float time = 1, index = 2; // the C library has these names

template <typename T, uint N> T first(metal::vec<T, N> v) { return v[0]; }
template <typename T, int N> T last(metal::vec<T, N> v) { return v[N - 1]; }
float hides(simd::float2 quad, simd_float2 complex) { return quad.x * complex.y; }
metal::array<float, 2> pair() { return {1, 2}; }
void touch(thread float &) {}
void touch(device float &) {}
void touch(threadgroup float &) {}
void touch(constant float &) {}

kernel void read(constant Light *SLOT(lights, Lights), device Light &SLOT(out, Output), volatile device float4 *shared,
                 coherent(device) device metal::atomic_uint *counter, device bfloat4 *brains,
                 uint3 global [[thread_position_in_grid]]) {
  threadgroup Light local;
  threadgroup metal::array<float, fixed * 4> pipe;
  Light generic = lights[global.x];
  local = lights[0];
  out = global.y ? local : sun;
  out.frames = generic.frames;
  out.frames[1][0].y += local.frames[0][1][1];
  out.position.zx = global.z ? corners[1] : float2(1);
  out.position *= 2;
  out.position = metal::normalize(out.position) + lights->position;

  metal::array<float, 2> values = pair();
  touch(values[0]), touch(pipe[1]), touch(out.radius), touch(sun.radius);
  values[1] = pair()[0] + first(float2(1)) + last(half3(1)) + table[1][global.x] + time + index;

  float4 seen = shared[0];
  seen = shared[1];
  shared[2] = seen + shared[3].wzyx * shared[4].x - shared[4][1];
  shared[5].xy = seen.ba;
  shared[6] += 1;
  seen.xy *= identity;
  seen.x++;
  seen.w = seen.zyx.y + seen.zyx.xy.x + seen.zw[1] + (seen * 2).z + float4(1).xy.y + corners[0].y + corners[1][0] + thirds.x + thirds.yx.x;
  global.x ? (void)0 : touch(values[1]);
  global = (global << 1) >> uchar3(1);
  seen.xy = global.x ? (corners[0]) : global.y ? seen.zw : metal::half2x2(identity)[0].x;
  seen = metal::select(seen, 0.0, seen > 1.0 && !metal::isnan(seen));
  brains[0].xy = thirds * brains[1].zw + bfloat(seen.x);
  brains[1].x += third;
  seen = float4(brains[0]) + float(third) + half(third);
  metal::atomic_fetch_add_explicit(counter, as_type<uint>(seen.x), metal::memory_order_relaxed);
  metal::os_log_default.log("%v4hlf %u", seen, width);
}

namespace passes {
struct Varyings {
  vector_float4 position [[position, invariant]];
  float clip [[clip_distance]] [2];
  half2 uv [[user(locn0)]];
};
[[vertex]] Varyings shade(uint id [[vertex_id]], constant float4 *points) { return {points[id]}; }
}

struct Inputs {
  metal::interpolant<half2, metal::interpolation::perspective> uv [[user(locn0)]];
  int id [[flat]];
};
fragment half4 shade(Inputs in [[stage_in]], bool front [[front_facing]]) {
#pragma clang fp contract(off)
  return half4(in.uv.interpolate_at_centroid(), front, in.id);
}
