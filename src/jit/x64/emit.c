/* Laying out a unit: warm blocks, then cold ones, then exits; and everything that calls or jumps.
 *
 * A frame is the outgoing area, then the slots, then the return address. Nothing is saved for the caller. */
#include "base/options.h"
#include "jit/backend.h"
#include "jit/code_space.h"
#include "jit/x64/emitter.h"
#include "jit/x64/layout.h"
#include "vm/interpreter.h"

_Static_assert(offsetof(Routine, entry) == ROUTINE_ENTRY &&
                   offsetof(Routine, parameter_count) == ROUTINE_PARAMETER_COUNT,
               "layout.h is out of date");
_Static_assert(offsetof(CompiledRecord, anchor) == RECORD_ANCHOR && offsetof(CompiledRecord, forced) == RECORD_FORCED,
               "layout.h is out of date");
_Static_assert(offsetof(CompiledRecord, outermost) == RECORD_OUTERMOST && sizeof(CompiledRecord) == RECORD_SIZE,
               "layout.h is out of date");
_Static_assert(RECORD_COMPILED == RECORD_KIND_COMPILED && offsetof(Vm, top) == 0, "layout.h is out of date");
_Static_assert(RESUME_AT == MODE_AT && RESUME_AFTER == MODE_AFTER && RESUME_THROWING == MODE_THROWING,
               "layout.h is out of date");

extern const char x64_exit[], x64_call_quietly[];

enum { LOOP_ALIGNMENT = 16, STACK_ALIGNMENT = 16 };

static void add_site(Emitter *emitter, const Node *node) {
  VECTOR_PUSH_IN(emitter->as.arena, &emitter->as.code.sites, (EmittedSite){asm_here(&emitter->as), node});
}

static void set_cause(Emitter *emitter, const Node *node, Cause cause) {
  Assembler *as = &emitter->as;
  asm_set_cause(as, cause);
  if (options.jit_log_samples) VECTOR_PUSH_IN(as->arena, &as->code.nodes, (EmittedNode){asm_here(as), cause, node});
}

/* A walk needs it only at a site, but the sampler may look during any call. */
static void store_anchor(Emitter *emitter, const Node *node) {
  if (!(node->op == IR_CALL_C && node->state) && !options.jit_log_samples) return;
  asm_op(&emitter->as, X_LOAD, SCRATCH, at_address((uintptr_t)&vm.top));
  asm_op(&emitter->as, X_STORE, RSP, in_memory(SCRATCH, RECORD_ANCHOR));
}

static void go_out_of_line(Emitter *emitter, Cc cc, const Node *node) {
  VECTOR_PUSH_IN(emitter->as.arena, &emitter->out_of_line, (Pending){asm_jump_forward(&emitter->as, cc), node});
}

/* The sum in a checked addition is the program's own work, but its way out is not. */
static void begin_guarding(Emitter *emitter, const Node *node) {
  set_cause(emitter, node, (Cause){node->cause.position, PURPOSE_GUARD});
}

static void emit_exit(Emitter *emitter, const Node *node) {
  begin_guarding(emitter, node);
  asm_call(&emitter->as, (uintptr_t)x64_exit);
  add_site(emitter, node);
}

static void push(Emitter *emitter, Operand operand) { asm_op(&emitter->as, 0xff, 6, operand); }

/* The thunk takes the function and its two arguments from the stack, and gives the result in SCRATCH. */
static void call_quietly(Emitter *emitter, const Node *node, uint32_t first_argument) {
  store_anchor(emitter, node);
  push(emitter, in_pool(node->imm | (node->keeps_doubles ? INT64_MIN : 0)));
  for (uint32_t i = first_argument; i < first_argument + 2; i++)
    push(emitter, in_register(emitter_input(emitter, node, i, SCRATCH)));
  asm_call(&emitter->as, (uintptr_t)x64_call_quietly);
}

static void emit_call(Emitter *emitter, const Node *node) {
  Assembler *as = &emitter->as;
  if (node->op == IR_CALL_COMPILED) {
    asm_call_through(as, in_memory(backend.machine.passed[PASSED_ROUTINE], node->imm));
  } else {
    store_anchor(emitter, node);
    asm_call(as, (uintptr_t)node->imm);
  }
  if (node->state) add_site(emitter, node);
}

static void adjust_stack(Emitter *emitter, uint32_t opcode) {
  asm_arithmetic_immediate(&emitter->as, opcode, in_register(RSP), emitter->as.code.frame_size, 8);
}

static bool is_empty(const BasicBlock *block) {
  return block->index && !block_is_loop_header(block) && block->last->op == IR_JUMP &&
         block_first_after_phis(block) == block->last;
}

static const BasicBlock *past_empty(const BasicBlock *block) {
  while (is_empty(block)) block = block->successors[0];
  return block;
}

static void jump_to(Emitter *emitter, Cc cc, const BasicBlock *block) {
  if (emitter->block_starts[block->index])
    asm_jump_back(&emitter->as, cc, emitter->block_starts[block->index]);
  else
    VECTOR_PUSH_IN(emitter->as.arena, &emitter->to_blocks, (Pending){asm_jump_forward(&emitter->as, cc), block});
}

static void emit_branch(Emitter *emitter, const Node *node, const BasicBlock *next) {
  Cc holds = emit_test(emitter, node);
  const BasicBlock *first = past_empty(node->block->successors[0]), *second = past_empty(node->block->successors[1]);
  bool is_reversed = first == next || (second != next && second->is_cold);
  jump_to(emitter, holds ^ is_reversed, is_reversed ? second : first);
  if ((is_reversed ? first : second) != next) jump_to(emitter, CC_ALWAYS, is_reversed ? first : second);
}

static void emit_node(Emitter *emitter, const Node *node, const BasicBlock *next) {
  set_cause(emitter, node, node->cause);
  switch (node->op) {
  case IR_CALL_C:
  case IR_CALL_COMPILED: emit_call(emitter, node); break;
  case IR_CALL_QUIETLY:
    call_quietly(emitter, node, 0);
    emit_move(emitter, node, SCRATCH, node->location);
    break;
  case IR_CALL_QUIETLY_IF: go_out_of_line(emitter, emit_test(emitter, node), node); break;
  case IR_EXIT: emit_exit(emitter, node); break;
  case IR_JUMP_IF: emit_branch(emitter, node, next); break;
  case IR_JUMP:
    if (past_empty(node->block->successors[0]) != next)
      jump_to(emitter, CC_ALWAYS, past_empty(node->block->successors[0]));
    break;
  case IR_RETURN:
    emit_move(emitter, node->inputs[0], node->locations[0], RAX);
    adjust_stack(emitter, X_ADD);
    asm_bytes(&emitter->as, 0xc3, 1);
    break;
  default: {
    Cc exits = emit_operation(emitter, node);
    if (exits == CC_ALWAYS) break;
    begin_guarding(emitter, node);
    go_out_of_line(emitter, exits, node);
  }
  }
}

static void emit_out_of_line(Emitter *emitter) {
  VECTOR_EACH (pending, &emitter->out_of_line) {
    const Node *node = pending->destination;
    asm_land(&emitter->as, pending->jump);
    if (node->op != IR_CALL_QUIETLY_IF) {
      emit_exit(emitter, node);
      continue;
    }
    set_cause(emitter, node, node->cause);
    call_quietly(emitter, node, 2);
    asm_jump_back(&emitter->as, CC_ALWAYS, pending->jump);
  }
}

static bool is_laid_out_late(const BasicBlock *block) {
  return block->index && (block->is_cold || block->last->op == IR_EXIT);
}

static void emit_blocks(Emitter *emitter) {
  VECTOR(const BasicBlock *) order = {0};
  for (int late = 0; late < 2; late++)
    EACH_BLOCK (block, emitter->graph)
      if (is_laid_out_late(block) == late && !is_empty(block)) VECTOR_PUSH_IN(emitter->as.arena, &order, block);
  for (uint32_t i = 0; i < order.count; i++) {
    const BasicBlock *block = order.items[i];
    set_cause(emitter, block->first, (Cause){block->first->cause.position, PURPOSE_NONE});
    if (block_is_loop_header(block) && !block->is_cold) asm_align(&emitter->as, LOOP_ALIGNMENT);
    emitter->block_starts[block->index] = asm_label(&emitter->as);
    EACH_NODE (node, block) emit_node(emitter, node, i + 1 < order.count ? order.items[i + 1] : NULL);
  }
  VECTOR_EACH (pending, &emitter->to_blocks)
    asm_aim(&emitter->as, pending->jump, emitter->block_starts[((const BasicBlock *)pending->destination)->index]);
}

MachineCode target_emit(Graph *graph) {
  Emitter emitter = {
      .as.arena = graph->arena, .graph = graph, .block_starts = ARENA_NEW(graph->arena, uint32_t, graph->blocks.count)};
  size_t used = (graph->outgoing_words + graph->slot_count) * sizeof(Value);
  emitter.as.code.frame_size = (uint32_t)(align_up(used + sizeof(void *), STACK_ALIGNMENT) - sizeof(void *));
  emitter.as.is_counting = graph->is_profiled;
  asm_count_anew(&emitter.as);
  adjust_stack(&emitter, X_SUB);
  emit_blocks(&emitter);
  emit_out_of_line(&emitter);
  asm_finish(&emitter.as);
  return emitter.as.code;
}
