// Runs the threads of one threadgroup as fibers, and decides which of them meet at a SIMD-group function.
#pragma once

#include "fiber.h"

enum class State { ready, at_exchange, at_barrier, ended };

struct Thread {
  thread_inputs inputs;
  u64 unit; // its number among all invocations, which picks its stage values
  bool helper, discarded;

  State state;
  Fiber fiber;
  Span<byte> stack;
  loop *innermost_loop;
  // Where it waits: each call and loop that it is inside, outermost first. Earlier places compare lower.
  List<u64> place;
  Span<const byte> offer;

  bool has_side_effects() const { return !helper && !discarded; }
  u32 lane() const { return inputs.thread_index_in_simdgroup[0]; }
};

// Null outside a shader.
inline Thread *running;

void run_threadgroup(Span<Thread> threads, void (*function)());
[[noreturn]] void end_thread();

constexpr u64 largest_offer = 72;

// What the threads of a SIMD-group, or of a part of it, brought to one call.
struct Exchange {
  u32 active, self; // a bit for each lane, and the caller's lane
  const byte (*offers)[largest_offer];

  bool has(long lane) const { return lane >= 0 && lane < simd_width && (active >> lane & 1); }
  template <class T> const T &from(u32 lane) const { return *reinterpret_cast<const T *>(offers[lane]); }
};

// Waits for every thread that can still reach the same call, and returns the offers of the caller's `width` lanes.
// They last until the caller next waits.
Exchange exchange(u32 width, const void *offer, u64 bytes);

template <class T> Exchange exchange(u32 width, const T &offer) {
  static_assert(sizeof offer <= largest_offer);
  return exchange(width, &offer, sizeof offer);
}
