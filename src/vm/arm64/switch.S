/* Switching native stacks on arm64. A parked stack ends with the registers that C callees preserve. The collector needs
 * d8 to d15 among them too, since compilers keep pointers there when the others run out. */
        .text

        .equ PARKED_SIZE, 160

        .macro each_pair operation
        \operation x29, x30, [sp]
        \operation x19, x20, [sp, 16]
        \operation x21, x22, [sp, 32]
        \operation x23, x24, [sp, 48]
        \operation x25, x26, [sp, 64]
        \operation x27, x28, [sp, 80]
        \operation d8, d9, [sp, 96]
        \operation d10, d11, [sp, 112]
        \operation d12, d13, [sp, 128]
        \operation d14, d15, [sp, 144]
        .endm

/* void machine_switch_stack(void **from, void *to) */
        .globl machine_switch_stack
        .hidden machine_switch_stack
        .type machine_switch_stack, %function
machine_switch_stack:
        sub sp, sp, PARKED_SIZE
        each_pair stp
        mov x2, sp
        str x2, [x0]
        mov sp, x1
        each_pair ldp
        add sp, sp, PARKED_SIZE
        ret
        .size machine_switch_stack, . - machine_switch_stack

/* Where a new stack begins, with its entry in x19. A null return address ends a backtrace. */
        .type begin_stack, %function
begin_stack:
        mov x16, x19
        mov x30, xzr
        br x16
        .size begin_stack, . - begin_stack

/* void *machine_prepare_stack(void *end, void (*entry)(void)) */
        .globl machine_prepare_stack
        .hidden machine_prepare_stack
        .type machine_prepare_stack, %function
machine_prepare_stack:
        .rept PARKED_SIZE / 16 - 2
        stp xzr, xzr, [x0, -16]!
        .endr
        stp x1, xzr, [x0, -16]!
        adr x2, begin_stack
        stp xzr, x2, [x0, -16]!
        ret
        .size machine_prepare_stack, . - machine_prepare_stack

        .section .note.GNU-stack, "", %progbits
