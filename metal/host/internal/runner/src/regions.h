// The memory that a shader can reach, and the guards around it.
#pragma once

#include "job.h"

// An unbound slot's id is far from any real one, and faults when it is used.
constexpr u64 unbound = u64(1) << 40;

Region guarded_region(const char *name, u64 bytes);
Span<byte> guarded_stack();

// Returns what a shader sees of a resource: a buffer's address, or an index counted from 1.
u64 resource_id(const Binding &);
// Explains a bad address. It returns only if no guard holds it.
void blame_region(const byte *address);
// Faults if the shader wrote to the few bytes between a region and its guards.
void check_margins();

// Makes all threadgroup memory undefined again.
void reset_threadgroup_memory();

// Stores through pointers cannot be stopped, so those of a helper thread are undone before any other thread runs.
void save_buffers();
void restore_buffers();
