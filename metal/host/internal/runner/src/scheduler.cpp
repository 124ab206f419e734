// Unoptimised code lies in source order. So of the threads that wait in a SIMD-group, those whose return addresses
// and loop counts compare lowest are the furthest behind: no other thread can join them, and they go first.
#include "scheduler.h"

#include "regions.h"

namespace {

// The top of each stack is poisoned, so that a variable with no initial value does not hold the last thread's.
constexpr u64 poisoned_stack_bytes = 2048;

void (*thread_function)();
Fiber scheduler_fiber;
List<Span<byte>> idle_stacks;

alignas(8) byte offers[simd_width][largest_offer];
u32 exchanging_lanes;

void start_thread() {
  thread_function();
  end_thread();
}

void give_stack(Thread &thread) {
  thread.stack = idle_stacks.count > 0 ? idle_stacks[--idle_stacks.count] : guarded_stack();
  memset(thread.stack.end() - poisoned_stack_bytes, poison, poisoned_stack_bytes);
  // Stacks that all began at the same page offset would fight over the same cache sets.
  u64 stagger = thread.lane() % 16 * 64;
  thread.fiber = make_fiber(thread.stack.end() - stagger, start_thread);
}

void resume(Thread &thread) {
  if (!thread.fiber) give_stack(thread);
  if (!thread.has_side_effects()) save_buffers();
  running = &thread;
  switch_fiber(&scheduler_fiber, thread.fiber);
  running = nullptr;
  if (!thread.has_side_effects()) restore_buffers();
  if (thread.state == State::ended) idle_stacks.add(thread.stack);
}

void record_place(Thread &thread, const Frame *frame) {
  List<u64> &place = thread.place;
  place.count = 0;
  const loop *enclosing = thread.innermost_loop;
  for (; frame->caller; frame = frame->caller) {
    place.add(frame->return_address);
    for (; enclosing && enclosing->frame == u64(frame->caller); enclosing = enclosing->outer) {
      place.add(enclosing->progress);
      place.add(enclosing->start);
    }
  }
  for (u64 *low = place.begin(), *high = place.end() - 1; low < high; low++, high--) {
    u64 outer = *high;
    *high = *low;
    *low = outer;
  }
}

__attribute__((noinline)) void wait(State state) {
  record_place(*running, static_cast<const Frame *>(__builtin_frame_address(0)));
  running->state = state;
  switch_fiber(&running->fiber, scheduler_fiber);
}

int compare_places(const Thread &a, const Thread &b) {
  for (u64 i = 0; i < a.place.count && i < b.place.count; i++)
    if (a.place[i] != b.place[i]) return a.place[i] < b.place[i] ? -1 : 1;
  return 0;
}

// Makes the threads that are furthest behind ready, and reports whether there were any.
bool release_exchange(Span<Thread> lanes) {
  const Thread *earliest = nullptr;
  exchanging_lanes = 0;
  for (const Thread &thread : lanes) {
    if (thread.state != State::at_exchange) continue;
    int order = earliest ? compare_places(thread, *earliest) : -1;
    if (order < 0) {
      earliest = &thread;
      exchanging_lanes = 0;
    }
    if (order <= 0) exchanging_lanes |= 1u << thread.lane();
  }
  for (Thread &thread : lanes) {
    if (!(exchanging_lanes >> thread.lane() & 1)) continue;
    memcpy(offers[thread.lane()], thread.offer.items, thread.offer.count);
    thread.state = State::ready;
  }
  return earliest != nullptr;
}

void run_simdgroup(Span<Thread> lanes) {
  do {
    for (Thread &thread : lanes)
      if (thread.state == State::ready) resume(thread);
  } while (release_exchange(lanes));
}

const Thread *barrier_leader;

// As on Apple silicon, a thread that has ended holds nobody up (6.10.1).
bool release_barrier(Span<Thread> threads) {
  barrier_leader = nullptr;
  for (Thread &thread : threads) {
    if (thread.state != State::at_barrier) continue;
    if (!barrier_leader) barrier_leader = &thread;
    if (compare_places(thread, *barrier_leader) != 0) {
      // It is resumed while still waiting, so that it reports the fault from its own call stack.
      resume(thread);
    }
    thread.state = State::ready;
  }
  return barrier_leader != nullptr;
}

} // namespace

void run_threadgroup(Span<Thread> threads, void (*function)()) {
  thread_function = function;
  for (Thread &thread : threads) {
    thread.state = State::ready;
    thread.fiber = nullptr;
    thread.innermost_loop = nullptr;
  }
  do {
    for (u64 first = 0; first < threads.count; first += simd_width)
      run_simdgroup({threads.items + first, smaller<u64>(simd_width, threads.count - first)});
  } while (release_barrier(threads));
}

void end_thread() {
  running->state = State::ended;
  switch_fiber(&running->fiber, scheduler_fiber);
  __builtin_unreachable();
}

Exchange exchange(u32 width, const void *offer, u64 bytes) {
  running->offer = {static_cast<const byte *>(offer), bytes};
  wait(State::at_exchange);
  u32 self = running->lane() % width, first = running->lane() - self;
  return {exchanging_lanes >> first & ~0u >> (simd_width - width), self, offers + first};
}

extern "C" void __metal_threadgroup_barrier() {
  wait(State::at_barrier);
  if (running->state == State::at_barrier) {
    const u32 *other = barrier_leader->inputs.thread_position_in_threadgroup;
    fault("divergent threadgroup_barrier: thread (%u, %u, %u) waits at another one, or in another iteration", other[0],
          other[1], other[2]);
  }
}

// Program-scope initializers may hold loops, and run before any thread does.
extern "C" void __metal_enter_loop(loop *entered) {
  if (!running) return;
  const Frame *frame = static_cast<const Frame *>(__builtin_frame_address(0));
  *entered = {running->innermost_loop, u64(frame->caller), frame->return_address, 0};
  running->innermost_loop = entered;
}

extern "C" void __metal_leave_loop(loop *left) {
  if (running) running->innermost_loop = left->outer;
}

extern "C" const thread_inputs *__metal_thread_inputs() { return &running->inputs; }
