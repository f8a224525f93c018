/* Deoptimisation: the one routine that every exit goes through. */
#ifndef JIT_DEOPT_H
#define JIT_DEOPT_H
#include "vm/interpreter.h"

/* Runs a compiled frame to its end in the interpreter, and gives what it is to return. If it was entered by on-stack
 * replacement, that is a Resumption instead, for the frame that entered it. Unless `mode` is RESUME_AT, the result
 * register has the value. */
Value deoptimize(char *stack_pointer, const uint64_t *registers, ResumeMode mode);
#endif
