/* `rescue` and `ensure`. Until a routine has been given an exception its handlers are left to the interpreter, and cost
 * nothing. From then on, each call that they cover is followed by a test: the unwinder cuts the stack back, leaves
 * the exception in jit_thrown, and returns from the call. */
#include "jit/build/builder.h"
#include "vm/jumps.h"

#define RAISE_CHANCE 0.1F

/* The innermost frame with a handler here. NULL if there is none, or if a copy of an `ensure` is being built. */
static InlineFrame *frame_with_handler(const Builder *b) {
  for (InlineFrame *frame = b->frame; frame && !frame->departing; frame = frame->caller)
    if (frame->code->needs_landing && code_handler_at(frame->code, frame->pc, false)) return frame;
  return NULL;
}

static void go_to_handler(Builder *b, InlineFrame *frame, const Handler *handler) {
  Node *thrown = node_new(b->graph, IR_CALL_C, NULL, NULL);
  thrown->imm = (int64_t)runtime_take_thrown;
  thrown->types = T_OTHER_HEAP;
  InlineFrame *innermost = b->frame;
  b->frame = frame;
  b->slots.count = frame->end;
  *register_slot(b, handler->reg) = add(b, thrown);
  jump_to_pc(b, handler->target);
  b->frame = innermost;
}

void catch_after(Builder *b, Node *call) {
  InlineFrame *frame = b->block ? frame_with_handler(b) : NULL;
  if (!frame || !frame->routine->has_caught) return;
  const Handler *handler = code_handler_at(frame->code, frame->pc, false);
  if (!frame->labels[handler->target].edges)
    DECIDE(b, HANDLER_COMPILED, .texts = {handler->kind == HANDLER_RESCUE ? "rescue" : "ensure"});
  call->catches = true;
  call->ensures = handler->kind == HANDLER_ENSURE && !frame_is_running(b, frame);
  Label returned = {0};
  Node *thrown = load(b, address(b, &jit_thrown), 0, sizeof(Value), FIELD_VOLATILE);
  branch(b, negate(compare(b, IF_EQUAL, thrown, word(b, 0))), &returned, RAISE_CHANCE);
  go_to_handler(b, frame, handler);
  reach(b, &returned, NULL);
}
