// The runner loads one compiled library, runs one job from standard input and answers on standard output.
// It needs only the C library, and never frees memory.
#pragma once

#include <math.h>
#include <stdint.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include <msl/runner_abi.h>

using namespace __metal::abi;
using byte = unsigned char;

// Fills what Metal leaves undefined. It reads as a huge float, a half NaN and an invalid bool.
constexpr byte poison = 0x7f;

// Ends the job with a message, and adds the running thread and its call stack.
[[noreturn]] __attribute__((format(printf, 1, 2))) void fault(const char *format, ...);

template <class T> T smaller(T a, T b) { return b < a ? b : a; }
template <class T> T larger(T a, T b) { return a < b ? b : a; }
template <class T> T clamped(T value, T low, T high) { return smaller(larger(value, low), high); }

template <class T> struct Span {
  T *items;
  u64 count;

  T &operator[](u64 index) const { return items[index]; }
  T *begin() const { return items; }
  T *end() const { return items + count; }
};

template <class T> Span<T> allocate(u64 count) {
  void *memory = calloc(count + 1, sizeof(T));
  if (!memory) fault("the host device is out of memory");
  return {static_cast<T *>(memory), count};
}

template <class T> struct List : Span<T> {
  u64 capacity;

  void add(T item) {
    if (this->count == capacity) {
      capacity = 2 * capacity + 16;
      this->items = static_cast<T *>(realloc(this->items, capacity * sizeof(T)));
      if (!this->items) fault("the host device is out of memory");
    }
    this->items[this->count++] = item;
  }
};
