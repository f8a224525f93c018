/* The VM's hooks for a build with no compiler: everything stays in the interpreter. */
#include "jit/jit.h"
#include "vm/feedback.h"
#include "vm/jit_hooks.h"

const char *const jit_stage_names[] = {NULL};
const char *const jit_pass_names[] = {NULL};
const char jit_interpreter_stub[] = "";

#pragma GCC diagnostic ignored "-Wunused-parameter"
void jit_compile_entry(Routine *routine) {}
void jit_mark_stack(const void *start, const void *end) {}
void assumption_notify_watchers(Assumption *assumption) {}

Value jit_run_loop(Frame *frame) {
  frame->routine->counters[frame->ip->b].taken = 1;
  frame->ip = frame->routine->code->instructions.items + frame->ip->x;
  return VALUE_UNDEF;
}

#define UNREACHABLE \
  { panic("there is no compiled code"); }
Value jit_enter(Routine *routine, Value self, const Value *parameters, Block block, Env *parent,
                Value context) UNREACHABLE
    bool jit_first_frame(CompiledRecord *record, CompiledFrame *frame) UNREACHABLE
    bool jit_next_frame(CompiledFrame *frame) UNREACHABLE
    bool jit_peek_frame(const CompiledFrame *frame, Frame *copy) UNREACHABLE Value
    jit_peek_register(const CompiledFrame *frame,
                      uint32_t reg) UNREACHABLE Frame *jit_force_frame(const CompiledFrame *frame,
                                                                       void **owner) UNREACHABLE
    void jit_unwind_to(const CompiledFrame *frame, Value thrown) UNREACHABLE
