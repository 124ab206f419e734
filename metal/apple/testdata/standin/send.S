// Apple's objc_msgSend, which the GNU runtime lacks: find the method, then jump to it with every argument in place.
    .text
    .globl objc_msgSend

#if defined(__x86_64__)
    .globl objc_msgSend_stret

    // The binding passes at most one floating-point argument.
    .macro send receiver, selector, stret
    .irp register, rdi, rsi, rdx, rcx, r8, r9
    push %\register
    .endr
    sub $8, %rsp
    movsd %xmm0, (%rsp)
    mov \receiver, %rdi
    mov \selector, %rsi
    mov $\stret, %edx
    call findMethod@PLT
    movsd (%rsp), %xmm0
    add $8, %rsp
    .irp register, r9, r8, rcx, rdx, rsi, rdi
    pop %\register
    .endr
    jmp *%rax
    .endm

objc_msgSend:
    send %rdi, %rsi, 0
objc_msgSend_stret:
    send %rsi, %rdx, 1

#elif defined(__aarch64__)
objc_msgSend:
    stp x29, x30, [sp, #-96]!
    stp x0, x1, [sp, #16]
    stp x2, x3, [sp, #32]
    stp x4, x5, [sp, #48]
    stp x6, x7, [sp, #64]
    str x8, [sp, #80]
    str d0, [sp, #88]
    mov x2, #0
    bl findMethod
    mov x16, x0
    ldr d0, [sp, #88]
    ldr x8, [sp, #80]
    ldp x6, x7, [sp, #64]
    ldp x4, x5, [sp, #48]
    ldp x2, x3, [sp, #32]
    ldp x0, x1, [sp, #16]
    ldp x29, x30, [sp], #96
    br x16
#endif

    .section .note.GNU-stack, "", %progbits
