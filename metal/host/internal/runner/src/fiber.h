// A fiber is a stack pointer; the registers that a call preserves lie on that stack.
#pragma once

#include "common.h"

using Fiber = void *;

extern "C" void switch_fiber(Fiber *from, Fiber to);

// Returns a fiber that calls `start`, which must not return, with a null frame pointer to end its call stack.
Fiber make_fiber(byte *stack_top, void (*start)());

// What the frame pointer points to, on both architectures.
struct Frame {
  const Frame *caller;
  u64 return_address;
};
