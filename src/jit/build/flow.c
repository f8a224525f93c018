/* Branches, merges, guards and loops. */
#include "jit/build/builder.h"

#define RARE 0.02F
#define CHECK_CHANCE 0.75F
#define TURNS_PER_LOOP 10.0F

void start_block(Builder *b, BasicBlock *block) {
  VECTOR_PUSH_IN(b->arena, &b->started, block);
  b->block = block;
}

static Node **copy_slots(const Builder *b, uint32_t count) {
  Node **slots = ARENA_NEW(b->arena, Node *, count + 1);
  memcpy(slots, b->slots.items, count * sizeof(Node *));
  return slots;
}

static void add_edge(Builder *b, Label *label, BasicBlock *from, Node *value) {
  Edge *edge = ARENA_NEW(b->arena, Edge, 1);
  *edge = (Edge){from, copy_slots(b, b->slots.count), b->slots.count, from->is_cold, label->edges};
  edge->slots[edge->slot_count] = value;
  label->edges = edge;
}

void jump(Builder *b, Label *label, Node *value) {
  if (b->block) add_edge(b, label, b->block, value);
  b->block = NULL;
}

static void end_with_jump(const Builder *b, BasicBlock *from, BasicBlock *to) {
  block_append(from, node_new(b->graph, IR_JUMP, NULL, NULL));
  block_link(b->graph, from, to);
}

static Node *phi_of(Builder *b, const Edge *edges, uint32_t slot) {
  Node *phi = block_append(b->block, node_new(b->graph, IR_PHI, NULL, NULL));
  phi->inputs = ARENA_NEW(b->arena, Node *, b->block->predecessors.count);
  phi->types = 0;
  phi->class = edges->slots[slot]->class;
  for (const Edge *edge = edges; edge; edge = edge->next) {
    Node *input = phi->inputs[phi->input_count++] = edge->slots[slot];
    note_escape(b, input);
    phi->types |= input->types;
    phi->rep = input->rep;
    if (input->class != phi->class) phi->class = NULL;
  }
  return phi;
}

static Node *merge_slot(Builder *b, const Edge *edges, uint32_t slot) {
  Node *first = edges->slots[slot];
  bool is_same = true, has_one_origin = true;
  for (const Edge *edge = edges; edge; edge = edge->next) {
    if (!edge->slots[slot]) return NULL;
    if (edge->slots[slot] == first) continue;
    is_same = false;
    has_one_origin &= node_origin(edge->slots[slot]) == node_origin(first);
  }
  return is_same ? first : has_one_origin ? node_origin(first) : phi_of(b, edges, slot);
}

static BasicBlock *meeting_of(const Builder *b, const Edge *edges) {
  if (!edges->next) {
    edges->from->is_cold = edges->is_cold;
    return edges->from;
  }
  BasicBlock *block = block_new(b->graph);
  block->is_cold = true;
  for (const Edge *edge = edges; edge; edge = edge->next) {
    end_with_jump(b, edge->from, block);
    block->frequency += edge->from->frequency;
    block->is_cold &= edge->is_cold;
  }
  return block;
}

Node *reach(Builder *b, Label *label, Node *value) {
  if (!label->edges) return value;
  jump(b, label, value);
  const Edge *edges = label->edges;
  label->edges = NULL;
  b->state = NULL;
  start_block(b, meeting_of(b, edges));
  b->slots.count = edges->slot_count;
  memcpy(b->slots.items, edges->slots, edges->slot_count * sizeof(Node *));
  for (const Edge *edge = edges->next; edge; edge = edge->next)
    for (uint32_t i = 0; i < edges->slot_count; i++)
      if (edge->slots[i] != edges->slots[i] && b->slots.items[i] == edges->slots[i])
        b->slots.items[i] = merge_slot(b, edges, i);
  return merge_slot(b, edges, edges->slot_count);
}

static BasicBlock *arm_of(const Builder *b, float chance) {
  BasicBlock *arm = block_new(b->graph);
  arm->frequency = b->block->frequency * chance;
  arm->is_cold = b->block->is_cold || chance < RARE;
  return arm;
}

static bool is_decided(Test test, bool outcome) {
  return node_is_constant(test.node) && (test.node->imm == test.sense) == outcome;
}

void branch(Builder *b, Test test, Label *otherwise, float chance) {
  if (!b->block || is_decided(test, true)) return;
  if (is_decided(test, false)) {
    jump(b, otherwise, NULL);
    return;
  }
  BasicBlock *holds = arm_of(b, chance), *fails = arm_of(b, 1 - chance);
  emit(b, IR_BRANCH, T_ANYTHING, test.node, NULL);
  block_link(b->graph, b->block, test.sense ? holds : fails);
  block_link(b->graph, b->block, test.sense ? fails : holds);
  start_block(b, fails);
  add_edge(b, otherwise, fails, NULL);
  start_block(b, holds);
}

void weigh(const Builder *b, float share) {
  if (b->block) b->block->frequency = b->frequency * share;
}

Node *choose(Builder *b, Test test, Node *if_true, Node *if_false) {
  Label is_false = {0}, done = {0};
  branch(b, test, &is_false, 0.5F);
  jump(b, &done, if_true);
  reach(b, &is_false, NULL);
  return reach(b, &done, if_false);
}

void exit_now(Builder *b, ExitReason reason) {
  if (b->block) emit_checked(b, IR_EXIT, T_ANYTHING, NULL, NULL, reason);
  b->block = NULL;
}

void refine(Builder *b, Node *value, Node *better) {
  VECTOR_EACH (slot, &b->slots)
    if (*slot == value) *slot = better;
}

Node *pin(Builder *b, Node *value, Types types) {
  if (is_virtual(value)) return value;
  Node *pinned = emit(b, IR_PIN, value->types & types, value, NULL);
  pinned->imm = types;
  pinned->class = value->class;
  pinned->anchor = b->block;
  return pinned;
}

static Node *guard(Builder *b, Test test, Node *value, Types types, ExitReason reason) {
  Node *node = emit_checked(b, IR_GUARD, value ? value->types & types : T_ANYTHING, test.node, value, reason);
  node->sense = test.sense;
  node->imm = types;
  if (value)
    node->class = value->class;
  else
    node->rep = REP_NONE;
  return node;
}

Node *check_value(Builder *b, Test test, Node *value, Types types, Label *otherwise, ExitReason reason) {
  if (!b->block || is_decided(test, true)) return value;
  if (otherwise)
    branch(b, test, otherwise, CHECK_CHANCE);
  else if (is_decided(test, false))
    exit_now(b, reason);
  if (!b->block || (otherwise && !value)) return value;
  Node *checked = otherwise ? pin(b, value, types) : guard(b, test, value, types, reason);
  if (value && !node_is_constant(value)) refine(b, value, checked);
  return checked;
}

void check(Builder *b, Test test, Label *otherwise, ExitReason reason) {
  check_value(b, test, NULL, T_ANYTHING, otherwise, reason);
}

void emit_poll(Builder *b) {
  check(b, negate(make_test(b, IR_STACK_IS_BELOW, IF_BELOW, address(b, &vm.stack_limit), NULL)), NULL, EXIT_POLL);
}

static void forget_dead_registers(const Builder *b, uint32_t pc) {
  const uint64_t *live = liveness_before(b->frame->facts->liveness, pc);
  for (uint32_t reg = 0; reg < b->frame->code->register_count; reg++)
    if (!bitset_has(live, reg)) *register_slot(b, reg) = NULL;
}

void jump_to_pc(Builder *b, uint32_t pc) {
  if (!b->block) return;
  Label *label = &b->frame->labels[pc];
  BasicBlock *from = b->block;
  forget_dead_registers(b, pc);
  jump(b, label, NULL);
  /* However seldom a loop is left, what follows it runs as often as what came before it. */
  for (const OpenLoop *loop = b->frame->loops; loop && pc > loop->end; loop = loop->outer) {
    label->edges->is_cold = loop->header->is_cold;
    from->frequency = loop->entry_frequency;
  }
}

static void make_loop_phi(Builder *b, Node **slot) {
  if (!*slot || (*slot)->block == b->block) return;
  note_escape(b, *slot);
  *slot = block_append(b->block, node_new(b->graph, IR_PHI, *slot, NULL));
}

/* Any inlined block may assign any variable of a virtual Env, so all of those get a phi. */
static void make_loop_phis(Builder *b, const OpenLoop *loop) {
  for (uint32_t pc = loop->start; pc <= loop->end; pc++) {
    const Instruction *instruction = &b->frame->code->instructions.items[pc];
    if (op_info[instruction->op].a == ARG_DST || op_info[instruction->op].a == ARG_UPDATED)
      make_loop_phi(b, register_slot(b, instruction->a));
  }
  for (const InlineFrame *frame = b->frame; frame; frame = frame->caller)
    for (uint32_t i = frame->base + frame->code->register_count + 1; i < frame->end; i++)
      make_loop_phi(b, &b->slots.items[i]);
}

void open_loop(Builder *b) {
  InlineFrame *frame = b->frame;
  forget_dead_registers(b, frame->pc);
  emit_checked(b, IR_LOOP_ENTRY, T_ANYTHING, NULL, NULL, EXIT_HOISTED);
  OpenLoop *loop = ARENA_NEW(b->arena, OpenLoop, 1);
  *loop = (OpenLoop){arm_of(b, TURNS_PER_LOOP), frame->pc,   frame->facts->loop_ends[frame->pc] - 1, NULL,
                     b->block->frequency,       frame->loops};
  frame->loops = loop;
  end_with_jump(b, b->block, loop->header);
  start_block(b, loop->header);
  make_loop_phis(b, loop);
  loop->slots = copy_slots(b, b->slots.count);
  b->state = NULL;
}

static void add_phi_input(Builder *b, Node *phi, Node *input) {
  Node **inputs = ARENA_NEW(b->arena, Node *, phi->input_count + 1);
  memcpy(inputs, phi->inputs, phi->input_count * sizeof(Node *));
  note_escape(b, input);
  inputs[phi->input_count++] = input;
  phi->inputs = inputs;
}

static void add_back_edge(Builder *b, const OpenLoop *loop) {
  for (uint32_t i = 0; i < b->slots.count; i++) {
    Node *at_header = loop->slots[i], *now = b->slots.items[i];
    if (!at_header) continue;
    if (now && at_header->op == IR_PHI && at_header->block == loop->header)
      add_phi_input(b, at_header, now);
    else if (!now)
      b->job->refusal = "its loops are not nested";
  }
  end_with_jump(b, b->block, loop->header);
  b->block = NULL;
}

void close_loop(Builder *b, uint32_t start) {
  const OpenLoop *loop = b->frame->loops;
  while (loop && loop->start != start) loop = loop->outer;
  /* Entered by an inner loop, the outer one would have two entries. The interpreter will soon enter by that one. */
  if (!loop) {
    exit_now(b, EXIT_OUTER_LOOP);
    return;
  }
  emit_poll(b);
  if (b->block) add_back_edge(b, loop);
}
