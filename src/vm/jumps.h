/* `break`, and `return` from a block. Each returns `value` if the frame can simply return it, and otherwise
 * unwinds or raises LocalJumpError. */
#ifndef VM_JUMPS_H
#define VM_JUMPS_H
#include "vm/frame.h"

/* A jump ends at `record`; or if that is NULL, at the frame that owns `env`; or if that is too, so many Ruby frames
 * out from the one that next rethrows it. */
typedef struct {
  Internal internal;
  const Record *record;
  Env *env;
  const Code *broken_block; /* For `break`, which ends the frame's call rather than the frame. */
  Value value;
  uint32_t frames_out;
} Jump;

extern const DataType jump_type;

Value jump_break(Frame *frame, Value value);
Value jump_return(Frame *frame, Value value);
/* The same two, from a block that is not a lambda, given its parent and its code. */
NORETURN void jump_out_of_call(Env *parent, const Code *block, Value value);
NORETURN void jump_out_of_home(Env *parent, const Code *code, Value value);

/* The innermost handler at `pc` that would receive an exception, or with `is_jump`, a jump. NULL if none. */
const Handler *code_handler_at(const Code *code, uint32_t pc, bool is_jump);
/* Whether the instruction at `pc` is the call that was given `block` as its literal block. */
bool code_passes_block_at(const Code *code, uint32_t pc, const Code *block);
#endif
