/* `rescue` and `ensure`. Until a routine has been given an exception its handlers are left to the interpreter, and cost
 * nothing. From then on, each call that they cover is followed by a test: the unwinder cuts the stack back, leaves
 * the exception in jit_thrown, and returns from the call. */
#include "jit/build/builder.h"
#include "vm/jumps.h"

#define RAISE_CHANCE 0.1F

typedef struct {
  InlineFrame *frame;
  const Handler *handler; /* NULL if there is none, or if it is left to the interpreter. */
} Catcher;

/* The innermost for an exception, or for a jump. The search ends where a copy of an `ensure` is being built. */
static Catcher catcher_for(const Builder *b, bool takes_jumps) {
  for (InlineFrame *frame = b->frame; frame && !frame->departing; frame = frame->caller) {
    const Handler *handler = frame->code->needs_landing ? code_handler_at(frame->code, frame->pc, takes_jumps) : NULL;
    bool is_compiled = frame->routine->has_caught && !(takes_jumps && frame_is_running(b, frame));
    if (handler) return (Catcher){frame, is_compiled ? handler : NULL};
  }
  return (Catcher){0};
}

static Node *take_thrown(Builder *b) {
  Node *thrown = node_new(b->graph, IR_CALL_C, NULL, NULL);
  thrown->imm = (int64_t)runtime_take_thrown;
  thrown->types = T_OTHER_HEAP;
  return add(b, thrown);
}

static void go_to_handler(Builder *b, Catcher catcher, Node *thrown) {
  if (!catcher.frame->labels[catcher.handler->target].edges)
    DECIDE(b, HANDLER_COMPILED, .texts = {catcher.handler->kind == HANDLER_RESCUE ? "rescue" : "ensure"});
  InlineFrame *innermost = b->frame;
  b->frame = catcher.frame;
  b->slots.count = catcher.frame->end;
  *register_slot(b, catcher.handler->reg) = thrown;
  jump_to_pc(b, catcher.handler->target);
  b->frame = innermost;
}

Test is_jump(Builder *b, Node *thrown) {
  return compare(b, IF_EQUAL, load(b, thrown, HEADER_TYPE_OFFSET, 1, FIELD_VOLATILE), word(b, TYPE_INTERNAL));
}

/* A jump passes by any `rescue` on its way to an `ensure`. */
static void go_to_either(Builder *b, Catcher of_exceptions, Catcher of_jumps) {
  Node *thrown = take_thrown(b);
  if (of_exceptions.handler && of_jumps.handler && of_exceptions.handler->kind == HANDLER_RESCUE) {
    Label is_exception = {0};
    branch(b, is_jump(b, thrown), &is_exception, 0.5F);
    go_to_handler(b, of_jumps, thrown);
    reach(b, &is_exception, NULL);
  }
  go_to_handler(b, of_exceptions.handler ? of_exceptions : of_jumps, thrown);
}

void catch_after(Builder *b, Node *call) {
  Catcher of_exceptions = catcher_for(b, false), of_jumps = catcher_for(b, true);
  if (!b->block || (!of_exceptions.handler && !of_jumps.handler)) return;
  call->catches = of_exceptions.handler != NULL;
  call->ensures = of_jumps.handler != NULL;
  Label returned = {0};
  Node *thrown = load(b, address(b, &jit_thrown), 0, sizeof(Value), FIELD_VOLATILE);
  branch(b, negate(compare(b, IF_EQUAL, thrown, word(b, 0))), &returned, RAISE_CHANCE);
  go_to_either(b, of_exceptions, of_jumps);
  reach(b, &returned, NULL);
}
