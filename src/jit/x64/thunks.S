/* The ways into and out of compiled code, whose convention is in backend.c. */
#include "jit/x64/layout.h"

        .intel_syntax noprefix
        .text

        .macro function name
        .globl \name
        .hidden \name
        .type \name, @function
        .p2align 4
\name:
        .endm

/* As a SavedRegisters has them, less the return address. */
        .macro save_registers
        sub rsp, 256
        .set place, 0
        .irp reg, rax, rcx, rdx, rbx, rsp, rbp, rsi, rdi, r8, r9, r10, r11, r12, r13, r14, r15
        mov [rsp + place], \reg
        .set place, place + 8
        .endr
        .irp n, 0, 1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12, 13, 14
        movsd [rsp + 128 + 8 * \n], xmm\n
        .endr
        .endm

/* Value x64_enter(routine, self, parameters, block, parent, context) */
        function x64_enter
        .irp reg, rbp, rbx, r12, r13, r14, r15
        push \reg
        .endr
        sub rsp, RECORD_SIZE
        mov rax, [rip + vm]
        mov [rsp], rax
        mov dword ptr [rsp + 8], RECORD_KIND_COMPILED
        mov [rsp + RECORD_ANCHOR], rsp
        mov qword ptr [rsp + RECORD_FORCED], 0
        mov [rsp + RECORD_OUTERMOST], rsp
        mov [rip + vm], rsp
        mov rax, rdi
        mov rdi, rsi
        mov r11, rdx
        mov rbx, rcx
        mov r13, r8
        mov r12, r9
        movzx ecx, word ptr [rax + ROUTINE_PARAMETER_COUNT]
        .set place, 0
        .irp reg, rsi, rdx, r8, r9, r10
        cmp ecx, place
        je 1f
        mov \reg, [r11 + 8 * place]
        .set place, place + 1
        .endr
1:      call [rax + ROUTINE_ENTRY]
        mov rcx, [rsp]
        mov [rip + vm], rcx
        add rsp, RECORD_SIZE
        .irp reg, r15, r14, r13, r12, rbx, rbp
        pop \reg
        .endr
        ret

/* The entry of a routine that is not compiled. Only compiled code calls it. */
        function jit_interpreter_stub
        cmp byte ptr [rip + cc_is_in_use], 0
        jne cc_interpret
        mov r11, [rip + vm]
        lea rcx, [rsp + 8]
        mov [r11 + RECORD_ANCHOR], rcx
        .irp reg, rcx, r10, r9, r8, rdx, rsi, r13, r12, rbx, rdi, rax
        push \reg
        .endr
        mov rdi, rsp
        call runtime_interpret
        add rsp, 88
        ret

/* void x64_return_into(stack_pointer, value) */
        function x64_return_into
        lea rsp, [rdi - 8]
        mov rax, rsi
        ret

/* void x64_throw_into(stack_pointer, thrown). The return address of the call being left is still there. */
        function x64_throw_into
        lea rsp, [rdi - 8]
        mov rax, rsi
        mov r11d, MODE_THROWING
        jmp 1f

        function x64_returned_to_stale_code
        mov r11d, MODE_AFTER
        jmp 1f

        function x64_exit
        mov r11d, MODE_AT
1:      save_registers
        mov rdi, rsp
        mov esi, r11d
        push rax
        call x64_deoptimize
        mov rsp, rdx
        ret

/* Calls the function that was pushed first with the two words pushed after it, and keeps what C would not. The double
 * registers are kept only if the function's address has its top bit set. */
        function x64_call_quietly
        sub rsp, 256
        .set place, 0
        .irp reg, rax, rdx, rsi, rdi, r8, r9, r10
        mov [rsp + place], \reg
        .set place, place + 8
        .endr
        mov rsi, [rsp + 264]
        mov rdi, [rsp + 272]
        mov r11, [rsp + 280]
        btr r11, 63
        jc 2f
        call r11
1:      mov r11, rax
        .set place, 0
        .irp reg, rax, rdx, rsi, rdi, r8, r9, r10
        mov \reg, [rsp + place]
        .set place, place + 8
        .endr
        add rsp, 256
        ret 24
2:      .irp n, 0, 1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12, 13, 14
        movsd [rsp + 128 + 8 * \n], xmm\n
        .endr
        call r11
        .irp n, 0, 1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12, 13, 14
        movsd xmm\n, [rsp + 128 + 8 * \n]
        .endr
        jmp 1b

        .section .note.GNU-stack, "", @progbits
