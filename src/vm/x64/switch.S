/* Switching native stacks on x86-64. A parked stack ends with the registers that C callees preserve. */
        .intel_syntax noprefix
        .text

/* void machine_switch_stack(void **from, void *to) */
        .globl machine_switch_stack
        .hidden machine_switch_stack
        .type machine_switch_stack, @function
machine_switch_stack:
        .irp reg, rbp, rbx, r12, r13, r14, r15
        push \reg
        .endr
        mov [rdi], rsp
        mov rsp, rsi
        .irp reg, r15, r14, r13, r12, rbx, rbp
        pop \reg
        .endr
        ret
        .size machine_switch_stack, . - machine_switch_stack

/* void *machine_prepare_stack(void *end, void (*entry)(void)) */
        .globl machine_prepare_stack
        .hidden machine_prepare_stack
        .type machine_prepare_stack, @function
machine_prepare_stack:
        mov qword ptr [rdi - 8], 0      /* Where `entry` would return to; it also aligns the stack. */
        mov [rdi - 16], rsi
        .irp offset, 24, 32, 40, 48, 56, 64
        mov qword ptr [rdi - \offset], 0
        .endr
        lea rax, [rdi - 64]
        ret
        .size machine_prepare_stack, . - machine_prepare_stack

        .section .note.GNU-stack, "", @progbits
