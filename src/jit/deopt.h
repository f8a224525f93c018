/* Deoptimisation: the one routine that every exit goes through. */
#ifndef JIT_DEOPT_H
#define JIT_DEOPT_H
#include "jit/target.h"
#include "vm/interpreter.h"

/* The compiled frame is dropped, and returns `value` from `stack_pointer`, where its return address is. */
typedef struct {
  Value value;
  char *stack_pointer;
} Departure;

/* Runs the frame above `saved` to its end in the interpreter. If it was entered by on-stack replacement, gives a
 * Resumption instead, for the frame that entered it. Unless `mode` is RESUME_AT, the result register has the
 * value, and the return address is that of the patch. */
Departure deoptimize(SavedRegisters *saved, ResumeMode mode);
#endif
