// One dispatch or stage call, with the resources that it binds.
#pragma once

#include "common.h"

enum class Stage { kernel, vertex, fragment, object, mesh };

struct Constant {
  u64 index, bits;
};

// A resource at a slot of an argument table, or at an offset in a buffer.
struct Binding {
  table kind;
  u64 place, resource;
};

// Memory with inaccessible pages on both sides.
struct Region {
  const char *name;
  Span<byte> data;
  Span<byte> pages;    // what can be touched
  Span<byte> reserved; // that and the guards
};

struct Buffer {
  Region region;
  Span<Binding> references;
};

enum class Encoding { unorm, snorm, uint, sint, floating, srgb };

struct Format {
  const char *name;
  Encoding encoding;
  bool blue_first;
  u32 bytes, channels, bits[4];
};

struct Level {
  u64 offset;
  long size[3];
};

struct Texture {
  const char *name;
  texture_type type;
  Format format;
  u32 layers, faces, samples;
  Span<Level> levels;
  Span<byte> data;
  bool written;
};

enum class Filter { nearest, linear };
enum class MipFilter { none, nearest, linear };
enum class Address { clamp_to_edge, mirror_clamp_to_edge, repeat, mirror_repeat, clamp_to_zero, clamp_to_border };
enum class Border { transparent_black, opaque_black, opaque_white };
enum class Compare { never, less, equal, less_equal, greater, not_equal, greater_equal, always };
enum class Blend { weighted_average, minimum, maximum };

struct Sampler {
  Filter min_filter, mag_filter;
  MipFilter mip_filter;
  Address address[3];
  Border border;
  Compare compare;
  float min_lod, max_lod, bias;
  bool pixel_coordinates;
  Blend blend;
};

// The values of one stage input or output, for all invocations.
struct Attribute {
  const char *name;
  Span<byte> data;
};

struct Job {
  const char *library, *launcher;
  Stage stage;
  u64 milliseconds, threadgroup_memory;
  u32 groups[3], threads[3], origin[2];
  u64 invocations; // of a vertex or fragment function
  u32 control_points;
  bool can_store;
  Span<byte> helpers;
  Span<Constant> constants;
  Span<Buffer> buffers;
  Span<Texture> textures;
  Span<Sampler> samplers;
  Span<Binding> slots;
  Span<Attribute> inputs, outputs;

  bool has_threadgroups() const { return stage != Stage::vertex && stage != Stage::fragment; }
  u64 threadgroups() const { return u64(groups[0]) * groups[1] * groups[2]; }
  u32 threads_per_threadgroup() const { return threads[0] * threads[1] * threads[2]; }

  // What the stage values are counted in.
  u64 units() const {
    if (stage == Stage::kernel) return threadgroups() * threads_per_threadgroup();
    return has_threadgroups() ? threadgroups() : invocations;
  }
};

inline Job job;

void read_job();
