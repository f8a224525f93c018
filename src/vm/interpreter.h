/* Running a Routine: in the interpreter, or through its compiled code if it has any. */
#ifndef VM_INTERPRETER_H
#define VM_INTERPRETER_H
#include "vm/frame.h"

/* `parameters` are already bound. */
Value routine_run(Routine *routine, Value self, const Value *parameters, Block block, Env *parent, Value context);

/* The dispatch loop: runs `frame`, which is vm.top, from its `ip` until it returns. */
Value interpret(Frame *frame);

typedef enum {
  RESUME_AT,       /* The innermost frame runs its instruction. */
  RESUME_AFTER,    /* That instruction's call has returned `value`. */
  RESUME_THROWING, /* That call was left by unwinding, with `value`. */
} ResumeMode;

/* The interpreter's frames for one compiled frame, outermost first. Their registers follow them. */
typedef struct Resumption {
  Internal internal;
  struct Resumption *next;
  const void *stack_pointer; /* Of the compiled frame. */
  ResumeMode mode;
  Value value;
  uint32_t frame_count, register_count;
  Frame frames[];
} Resumption;

Resumption *resumption_new(uint32_t frame_count, uint32_t register_count);
/* Runs all the frames to their ends. */
Value resumption_run(const Resumption *resumption);
/* Gives `frame`, which is vm.top, the outermost's state, and runs the others. It is then ready to interpret. */
void resumption_run_in(const Resumption *resumption, Frame *frame);
#endif
