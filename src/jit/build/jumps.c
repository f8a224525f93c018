/* `break`, and `return` from a block. Where the destination has been inlined they are plain jumps, with a copy of
 * each `ensure` clause on the way. Otherwise they call the unwinder. */
#include "vm/jumps.h"

#include "jit/build/builder.h"
#include "vm/unwind.h"

/* Where the handler ends, if it is all in one piece and has no loop; otherwise 0. */
static uint32_t end_of_plain_handler(const Code *code, const Handler *handler) {
  uint32_t furthest = handler->target;
  for (uint32_t pc = handler->target; pc < code->instructions.count; pc++) {
    const Instruction *instruction = &code->instructions.items[pc];
    if (instruction->op == OP_LOOP || instruction->op == OP_CASE) return 0;
    if (instruction->op == OP_RETHROW) return instruction->a == handler->reg && furthest <= pc ? pc + 1 : 0;
    if (op_info[instruction->op].x == ARG_TARGET) furthest = (uint32_t)max_int(furthest, instruction->x);
  }
  return 0;
}

/* The handler needs it only if it exits. The frames have no addresses yet, so it says how many to leave. */
static Node *new_jump(Builder *b, const InlineFrame *holder, const Departing *departing) {
  Node *jump = allocate(b, (Header){.type = TYPE_INTERNAL}, sizeof(Jump));
  uint32_t frames_out = holder->depth - departing->last->depth + (departing->broken_block != NULL);
  initialize(b, jump, offsetof(Jump, internal.type), sizeof(DataType *), FIELD_CONSTANT, address(b, &jump_type));
  initialize(b, jump, offsetof(Jump, broken_block), sizeof(Code *), FIELD_CONSTANT,
             address(b, departing->broken_block));
  initialize(b, jump, offsetof(Jump, value), sizeof(Value), FIELD_CONSTANT, departing->value);
  initialize(b, jump, offsetof(Jump, frames_out), sizeof frames_out, FIELD_CONSTANT, word(b, frames_out));
  return jump;
}

static void run_handler(Builder *b, InlineFrame *frame, const Handler *handler, const Departing *departing) {
  uint32_t end = end_of_plain_handler(frame->code, handler), slot_count = b->slots.count;
  if (!end || !b->block) return;
  InlineFrame *innermost = b->frame, original = *frame;
  Node *jump = new_jump(b, frame, departing);
  b->frame = frame;
  b->slots.count = frame->end;
  frame->labels = ARENA_NEW(b->arena, Label, frame->code->instructions.count + 1);
  frame->loops = NULL;
  frame->departing = departing;
  *register_slot(b, handler->reg) = jump;
  translate(b, handler->target, end);
  original.returns = frame->returns;
  *frame = original;
  b->frame = innermost;
  b->slots.count = slot_count;
  note_position(b);
}

/* Goes on where it cannot be done here. */
static void depart(Builder *b, const Departing *departing) {
  for (InlineFrame *frame = b->frame; frame != departing->last->caller; frame = frame->caller) {
    const Handler *handler = code_handler_at(frame->code, frame->pc, true);
    if (!handler) continue;
    run_handler(b, frame, handler, departing);
    return;
  }
  return_from(b, departing->last, departing->value);
}

static bool is_plain_block(const InlineFrame *frame) {
  return node_is_constant(frame->context) && !context_is_lambda((Value)frame->context->imm);
}

/* Goes on where the block's `frame` is a lambda. This follows context_is_lambda. */
static void check_lambda(Builder *b, const InlineFrame *frame, Label *otherwise) {
  if (is_plain_block(frame)) jump(b, otherwise, NULL);
  if (node_is_constant(frame->context)) return;
  Label is_lambda = {0};
  branch(b, negate(compare(b, IF_EQUAL, frame->context, constant(b, CONTEXT_PLAIN))), otherwise, 0.5F);
  branch(b, negate(compare(b, IF_EQUAL, frame->context, constant(b, CONTEXT_LAMBDA))), &is_lambda, 0.5F);
  Node *context = pin(b, frame->context, T_OTHER_HEAP);
  Node *type = load(b, context, offsetof(Internal, type), sizeof(DataType *), FIELD_CONSTANT);
  branch(b, compare(b, IF_EQUAL, type, address(b, &scope_type)), &is_lambda, 0.5F);
  Node *runs_lambda = load(b, context, offsetof(Scope, runs_lambda), sizeof(bool), FIELD_VOLATILE);
  branch(b, negate(compare(b, IF_EQUAL, runs_lambda, word(b, false))), otherwise, 0.1F);
  reach(b, &is_lambda, NULL);
}

/* `frame` is no lambda. Where it is inlined in the frame that the jump is for, its Env may be virtual, and then it
 * takes an exit; if that goes on happening, the call makes the Env real. */
static void unwind_from(Builder *b, const InlineFrame *frame, void (*function)(Env *, const Code *, Value),
                        Node *value) {
  bool is_block = frame->code->kind == CODE_BLOCK;
  if (is_block && is_virtual(frame->parent) && may_guess(b))
    exit_now(b, EXIT_JUMP);
  else if (is_block)
    CALL_C(b, function, frame->parent, cell(b, frame->code), value);
  exit_now(b, EXIT_UNWINDS);
}

/* Where `frame` is a lambda, returns from it. Goes on where it is not. */
static void leave_if_lambda(Builder *b, InlineFrame *frame, Node *value) {
  Label other = {0};
  check_lambda(b, frame, &other);
  depart(b, &(Departing){frame, NULL, value});
  if (frame != b->frame) unwind_from(b, b->frame, jump_out_of_home, value);
  exit_now(b, EXIT_UNWINDS);
  reach(b, &other, NULL);
}

void build_break(Builder *b, Node *value) {
  leave_if_lambda(b, b->frame, value);
  const InlineFrame *owner = is_plain_block(b->frame) ? frame_owning(b, b->frame->parent) : NULL;
  InlineFrame *called = b->frame;
  while (owner && called->caller != owner) called = called->caller;
  if (owner && code_passes_block_at(owner->code, owner->pc, b->frame->code))
    depart(b, &(Departing){called, b->frame->code, value});
  unwind_from(b, b->frame, jump_out_of_call, value);
}

/* The outermost block around this one that has been inlined with it, or the first that may be a lambda. */
static InlineFrame *outermost_block(const Builder *b) {
  InlineFrame *frame = b->frame, *outer;
  while (is_plain_block(frame) && (outer = frame_owning(b, frame->parent)) && outer->code->kind == CODE_BLOCK)
    frame = outer;
  return frame;
}

void build_outer_return(Builder *b, Node *value) {
  InlineFrame *block = outermost_block(b), *home = is_plain_block(block) ? frame_owning(b, block->parent) : NULL;
  if (block->code->kind == CODE_BLOCK) leave_if_lambda(b, block, value);
  if (home && home->code->kind == CODE_METHOD) depart(b, &(Departing){home, NULL, value});
  unwind_from(b, block, jump_out_of_home, value);
}

void build_rethrow(Builder *b) {
  if (b->frame->departing) {
    depart(b, b->frame->departing);
  } else {
    Node *thrown = *register_slot(b, current_instruction(b)->a);
    if (frame_is_running(b, b->frame)) check(b, negate(is_jump(b, thrown)), NULL, EXIT_UNWINDS);
    CALL_C(b, unwind, thrown);
  }
  exit_now(b, EXIT_UNWINDS);
}
