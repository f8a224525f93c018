/* The `entry` of a routine that has no compiled code. Only the C back end's code calls it here. */
        .text
        .globl jit_interpreter_stub
        .hidden jit_interpreter_stub
        .type jit_interpreter_stub, %function
jit_interpreter_stub:
        b cc_interpret
        .size jit_interpreter_stub, . - jit_interpreter_stub

        .section .note.GNU-stack, "", %progbits
