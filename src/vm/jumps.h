/* `break`, and `return` from a block. Each returns `value` if the frame can simply return it, and otherwise
 * unwinds or raises LocalJumpError. */
#ifndef VM_JUMPS_H
#define VM_JUMPS_H
#include "vm/frame.h"

Value jump_break(Frame *frame, Value value);
Value jump_return(Frame *frame, Value value);

/* The innermost handler at `pc` that would receive an exception, or with `is_jump`, a jump. NULL if none. */
const Handler *code_handler_at(const Code *code, uint32_t pc, bool is_jump);
/* Whether the instruction at `pc` is the call that was given `block` as its literal block. */
bool code_passes_block_at(const Code *code, uint32_t pc, const Code *block);
#endif
