// SIMD-group and quad-group functions (6.10.2, 6.10.3), and SIMD-group matrices (6.8).
#include "number.h"
#include "scheduler.h"

namespace {

constexpr u32 largest_value = 32;

struct ShuffleOffer {
  byte value[largest_value], filling[largest_value];
  u32 operand;
};

void require_uniform_operand(const Exchange &group, u32 operand) {
  u32 first = __builtin_ctz(group.active), other = group.from<ShuffleOffer>(first).operand;
  if (other != operand)
    fault("the lane, mask or delta of a broadcast or shuffle must be the same in all threads: it is %u here and %u in lane %u",
          operand, other, first);
}

// Returns the lane to read, before any wrapping.
long source_lane(const Exchange &group, shuffle kind, long operand) {
  switch (kind) {
  case shuffle::from_lane:
  case shuffle::broadcast: return operand;
  case shuffle::first: return __builtin_ctz(group.active);
  case shuffle::by_xor: return group.self ^ operand;
  case shuffle::up:
  case shuffle::rotate_up:
  case shuffle::fill_up: return group.self - operand;
  case shuffle::down:
  case shuffle::rotate_down:
  case shuffle::fill_down: return group.self + operand;
  }
}

u64 combine_integers(reduction operation, u64 a, u64 b, bool is_signed) {
  bool less = is_signed ? long(a) < long(b) : a < b;
  switch (operation) {
  case reduction::sum: return a + b;
  case reduction::product: return a * b;
  case reduction::min: return less ? a : b;
  case reduction::max: return less ? b : a;
  case reduction::bit_and: return a & b;
  case reduction::bit_or: return a | b;
  case reduction::bit_xor: return a ^ b;
  }
}

double combine_floats(reduction operation, double a, double b) {
  switch (operation) {
  case reduction::sum: return a + b;
  case reduction::product: return a * b;
  case reduction::min: return fmin(a, b);
  default: return fmax(a, b);
  }
}

// Each step rounds to the type, as a device's would.
void accumulate(reduction operation, void *total, const void *term, scalar type, u32 lanes) {
  for (u32 i = 0; i < lanes; i++) {
    if (is_integer(type)) {
      bool is_signed = type.kind == number::signed_integer;
      store_integer(total, i, type, combine_integers(operation, load_integer(total, i, type), load_integer(term, i, type), is_signed));
    } else {
      store_number(total, i, type, combine_floats(operation, load_number(total, i, type), load_number(term, i, type)));
    }
  }
}

constexpr u32 matrix_side = 8, matrix_share = matrix_side * matrix_side / simd_width;

void require_whole_simdgroup(const Exchange &group) {
  if (group.active != ~0u)
    fault("a simdgroup_matrix operation needs all %d threads of a SIMD-group, and %d reached it", simd_width,
          __builtin_popcount(group.active));
}

struct Factors {
  float a[matrix_share], b[matrix_share];
};

} // namespace

extern "C" u32 __metal_vote(u32 width, bool vote) {
  Exchange group = exchange(width, vote);
  u32 in_favor = 0;
  for (u32 lane = 0; lane < width; lane++)
    if (group.has(lane) && group.from<bool>(lane)) in_favor |= 1u << lane;
  return in_favor;
}

extern "C" void __metal_shuffle(u32 width, shuffle kind, void *value, const void *filling, u32 bytes, u32 operand) {
  if (width < 2 || width > simd_width || (width & (width - 1))) fault("the modulo of a shuffle is %u, not a power of two from 2 to 32", width);
  ShuffleOffer offer;
  memcpy(offer.value, value, bytes);
  memcpy(offer.filling, filling, bytes);
  offer.operand = operand;
  Exchange group = exchange(width, offer);
  if (kind != shuffle::from_lane) require_uniform_operand(group, operand);

  long source = source_lane(group, kind, operand);
  bool outside = source < 0 || source >= width;
  if (outside && (kind == shuffle::up || kind == shuffle::down)) return;
  bool fills = kind == shuffle::fill_up || kind == shuffle::fill_down;
  if (fills || kind == shuffle::rotate_up || kind == shuffle::rotate_down) source &= width - 1;
  if (!group.has(source)) {
    memset(value, poison, bytes);
    return;
  }
  const ShuffleOffer &other = group.from<ShuffleOffer>(source);
  memcpy(value, fills && outside ? other.filling : other.value, bytes);
}

extern "C" void __metal_reduce(u32 width, reduction operation, scan extent, void *value, scalar type, u32 lanes) {
  Exchange group = exchange(width, value, lanes * type.bytes);
  u32 end = extent == scan::whole ? width : group.self + (extent == scan::inclusive);
  u32 first = __builtin_ctz(group.active);
  if (first >= end) {
    for (u32 i = 0; i < lanes; i++) store_number(value, i, type, operation == reduction::product);
    return;
  }
  memcpy(value, group.offers[first], lanes * type.bytes);
  for (u32 lane = first + 1; lane < end; lane++)
    if (group.has(lane)) accumulate(operation, value, group.offers[lane], type, lanes);
}

extern "C" u32 __metal_matrix_element(u64 key) {
  Exchange group = exchange(simd_width, key);
  require_whole_simdgroup(group);
  if (group.from<u64>(0) != key) fault("the arguments of simdgroup_load or simdgroup_store differ between threads");
  return group.self * matrix_share;
}

extern "C" void __metal_matrix_multiply(float *accumulator, const float *a, const float *b) {
  Exchange group = exchange(simd_width, Factors{{a[0], a[1]}, {b[0], b[1]}});
  require_whole_simdgroup(group);
  for (u32 i = 0; i < matrix_share; i++) {
    u32 element = group.self * matrix_share + i, row = element / matrix_side, column = element % matrix_side;
    for (u32 k = 0; k < matrix_side; k++) {
      u32 left = row * matrix_side + k, right = k * matrix_side + column;
      accumulator[i] += group.from<Factors>(left / matrix_share).a[left % matrix_share] *
                        group.from<Factors>(right / matrix_share).b[right % matrix_share];
    }
  }
}
