#include "fault.h"

#include <signal.h>
#include <stdarg.h>
#include <sys/time.h>
#include <sys/ucontext.h>
#include <unistd.h>

#include "regions.h"
#include "scheduler.h"
#include "wire.h"

namespace {

// Where a signal stopped the shader.
u64 interrupted_at;
const Frame *interrupted_frame;

// What the sanitizer passes to each handler starts with this.
struct SourceLocation {
  const char *file;
  u32 line, column;
};

SourceLocation sanitized_at = {""};

void write_thread() {
  char text[128] = "";
  if (running && job.has_threadgroups()) {
    const u32 *thread = running->inputs.thread_position_in_threadgroup, *group = running->inputs.threadgroup_position_in_grid;
    snprintf(text, sizeof text, "thread (%u, %u, %u) of threadgroup (%u, %u, %u)", thread[0], thread[1], thread[2], group[0],
             group[1], group[2]);
  } else if (running) {
    snprintf(text, sizeof text, "invocation %lu", running->unit);
  }
  write_text(text);
}

bool on_thread_stack(const Frame *frame) {
  const byte *address = reinterpret_cast<const byte *>(frame);
  return running && address >= running->stack.begin() && address + sizeof *frame <= running->stack.end();
}

void write_call_stack(const Frame *frame) {
  u64 addresses[64], count = 0;
  if (interrupted_at) addresses[count++] = interrupted_at;
  // One byte back from a return address is still in the call.
  for (; on_thread_stack(frame) && count < 64; frame = frame->caller) addresses[count++] = frame->return_address - 1;
  write_word(count);
  for (u64 i = 0; i < count; i++) write_word(addresses[i] - library_base);
}

void note_interruption(const ucontext_t &context) {
#if defined(__APPLE__) && defined(__x86_64__)
  u64 counter = context.uc_mcontext->__ss.__rip, frame = context.uc_mcontext->__ss.__rbp;
#elif defined(__APPLE__)
  u64 counter = context.uc_mcontext->__ss.__pc, frame = context.uc_mcontext->__ss.__fp;
#elif defined(__x86_64__)
  u64 counter = context.uc_mcontext.gregs[REG_RIP], frame = context.uc_mcontext.gregs[REG_RBP];
#else
  u64 counter = context.uc_mcontext.pc, frame = context.uc_mcontext.regs[29];
#endif
  interrupted_at = counter;
  interrupted_frame = reinterpret_cast<const Frame *>(frame);
}

void handle_signal(int number, siginfo_t *info, void *context) {
  note_interruption(*static_cast<ucontext_t *>(context));
  if (number == SIGPROF) fault("the shader was still running after its time limit of %g s", job.milliseconds / 1000.0);
  if (number != SIGSEGV && number != SIGBUS) fault("the shader crashed: %s", strsignal(number));
  const byte *address = static_cast<const byte *>(info->si_addr);
  blame_region(address);
  if (running && address < running->stack.begin() && address >= running->stack.begin() - running->stack.count)
    fault("the thread's variables overflow its stack of %lu KiB", running->stack.count / 1024);
  fault("access through a pointer that points to no buffer");
}

[[noreturn]] void undefined_behaviour(const SourceLocation *at, const char *what) {
  sanitized_at = *at;
  fault("undefined behaviour: %s", what);
}

} // namespace

void fault(const char *format, ...) {
  limit_time(0);
  char message[512];
  va_list arguments;
  va_start(arguments, format);
  vsnprintf(message, sizeof message, format, arguments);
  va_end(arguments);

  write_word(faulted);
  write_text(message);
  write_thread();
  write_text(sanitized_at.file ? sanitized_at.file : "");
  write_word(sanitized_at.line);
  write_call_stack(interrupted_at ? interrupted_frame : static_cast<const Frame *>(__builtin_frame_address(0)));
  fflush(nullptr);
  _exit(0);
}

void catch_crashes() {
  Span<byte> memory = guarded_stack();
  stack_t stack = {};
  stack.ss_sp = memory.items;
  stack.ss_size = memory.count;
  sigaltstack(&stack, nullptr);

  struct sigaction action = {};
  action.sa_sigaction = handle_signal;
  action.sa_flags = SA_SIGINFO | SA_ONSTACK;
  sigfillset(&action.sa_mask);
  const int signals[] = {SIGSEGV, SIGBUS, SIGFPE, SIGILL, SIGTRAP, SIGPROF};
  for (int number : signals) sigaction(number, &action, nullptr);
}

void limit_time(u64 milliseconds) {
  itimerval timer = {};
  timer.it_value.tv_sec = milliseconds / 1000;
  timer.it_value.tv_usec = milliseconds % 1000 * 1000;
  setitimer(ITIMER_PROF, &timer, nullptr);
}

#define SANITIZER_HANDLER(name, what) \
  extern "C" void __ubsan_handle_##name(const SourceLocation *at) { undefined_behaviour(at, what); }

SANITIZER_HANDLER(add_overflow_abort, "signed addition overflows")
SANITIZER_HANDLER(sub_overflow_abort, "signed subtraction overflows")
SANITIZER_HANDLER(mul_overflow_abort, "signed multiplication overflows")
SANITIZER_HANDLER(negate_overflow_abort, "signed negation overflows")
SANITIZER_HANDLER(divrem_overflow_abort, "integer division by zero, or of the lowest value by -1")
SANITIZER_HANDLER(out_of_bounds_abort, "an array index is out of range")
SANITIZER_HANDLER(type_mismatch_v1_abort, "a pointer is not aligned for its type")
SANITIZER_HANDLER(load_invalid_value_abort, "a bool is neither true nor false")
SANITIZER_HANDLER(builtin_unreachable, "code marked unreachable is reached")
SANITIZER_HANDLER(missing_return, "a function ends without returning a value")

extern "C" void __metal_index_fault(long index, long count, int) {
  fault("undefined behaviour: index %ld is out of range for %ld elements", index, count);
}

extern "C" void __metal_range_fault(u64 what, u64 index, u64 count) {
  fault("undefined behaviour: %s %lu is out of range: it must be below %lu", reinterpret_cast<const char *>(what), index, count);
}

extern "C" void __metal_ray_tracing_fault() { fault("the host device cannot trace rays"); }
