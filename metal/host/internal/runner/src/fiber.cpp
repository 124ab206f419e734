#include "fiber.h"

#ifdef __APPLE__
#define SYMBOL "_switch_fiber"
#else
#define SYMBOL "switch_fiber"
#endif

#if defined(__x86_64__)

asm(".text\n.p2align 4\n.globl " SYMBOL "\n" SYMBOL R"(:
  pushq %rbp
  pushq %rbx
  pushq %r12
  pushq %r13
  pushq %r14
  pushq %r15
  movq %rsp, (%rdi)
  movq %rsi, %rsp
  popq %r15
  popq %r14
  popq %r13
  popq %r12
  popq %rbx
  popq %rbp
  popq %rcx
  jmpq *%rcx
)");

// Six registers, where to resume, and the return address that a function expects on entry.
constexpr int saved_words = 8, resume_word = 6;

#elif defined(__aarch64__)

asm(".text\n.p2align 4\n.globl " SYMBOL "\n" SYMBOL R"(:
  sub sp, sp, #160
  stp x29, x30, [sp]
  stp x19, x20, [sp, #16]
  stp x21, x22, [sp, #32]
  stp x23, x24, [sp, #48]
  stp x25, x26, [sp, #64]
  stp x27, x28, [sp, #80]
  stp d8, d9, [sp, #96]
  stp d10, d11, [sp, #112]
  stp d12, d13, [sp, #128]
  stp d14, d15, [sp, #144]
  mov x2, sp
  str x2, [x0]
  mov sp, x1
  ldp x29, x30, [sp]
  ldp x19, x20, [sp, #16]
  ldp x21, x22, [sp, #32]
  ldp x23, x24, [sp, #48]
  ldp x25, x26, [sp, #64]
  ldp x27, x28, [sp, #80]
  ldp d8, d9, [sp, #96]
  ldp d10, d11, [sp, #112]
  ldp d12, d13, [sp, #128]
  ldp d14, d15, [sp, #144]
  add sp, sp, #160
  ret
)");

constexpr int saved_words = 20, resume_word = 1;

#else
#error "the host device runs on x86-64 and arm64"
#endif

Fiber make_fiber(byte *stack_top, void (*start)()) {
  u64 *saved = reinterpret_cast<u64 *>(stack_top) - saved_words;
  memset(saved, 0, saved_words * sizeof(u64));
  saved[resume_word] = u64(start);
  return saved;
}
