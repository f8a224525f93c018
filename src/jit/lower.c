#include "jit/lower.h"

#include "jit/runtime.h"
#include "jit/stress.h"

typedef struct {
  Graph *graph;
  BasicBlock *block; /* Being filled. */
  uint32_t *uses;    /* By the id of a node from before lowering. */
  uint32_t old_node_count;
} Lowering;

/* A test as a back end makes it. */
typedef struct {
  IrOp op;
  Condition condition;
  bool sense;
  Node *a, *b;
} Comparison;

/* Paths that are about to meet, each with a value. */
enum { MOST_PATHS = 4 };
typedef struct {
  BasicBlock *blocks[MOST_PATHS];
  Node *values[MOST_PATHS];
  uint32_t count;
} Join;

static Node *word(const Lowering *lowering, uint64_t bits) { return graph_word(lowering->graph, (int64_t)bits); }
static Node *emit(Lowering *lowering, IrOp op, Node *a, Node *b) {
  return block_append(lowering->block, node_new(lowering->graph, op, a, b));
}
static Node *emit_with(Lowering *lowering, IrOp op, Node *a, uint64_t b) {
  return emit(lowering, op, a, word(lowering, b));
}

static Node *as_access(Node *node, int32_t offset, uint8_t width) {
  node->offset = offset;
  node->width = width;
  node->field = FIELD_VOLATILE;
  return node;
}

static Node *load(Lowering *lowering, Node *base, int32_t offset, uint8_t width) {
  return as_access(emit(lowering, IR_LOAD, base, NULL), offset, width);
}
static void store(Lowering *lowering, Node *value, Node *base) {
  as_access(emit(lowering, IR_STORE, value, base), 0, sizeof(Value));
}

static Comparison equals(const Lowering *lowering, Node *a, uint64_t b) {
  return (Comparison){IR_COMPARE, IF_EQUAL, true, a, word(lowering, b)};
}
static Comparison has_bits(const Lowering *lowering, Node *a, uint64_t b) {
  return (Comparison){IR_HAS_BITS, IF_EQUAL, true, a, word(lowering, b)};
}

static Comparison negated(Comparison comparison) {
  comparison.sense = !comparison.sense;
  return comparison;
}

static Comparison type_comparison(Lowering *lowering, Node *value, Types types) {
  switch (types) {
  case T_FIXNUM: return has_bits(lowering, value, FIXNUM_TAG);
  case T_ALIGNED: return negated(has_bits(lowering, value, IMMEDIATE_MASK));
  case T_FALSY: return negated(has_bits(lowering, value, ~VALUE_NIL));
  case T_FALSE: return equals(lowering, value, VALUE_FALSE);
  case T_NIL: return equals(lowering, value, VALUE_NIL);
  case T_UNDEF: return equals(lowering, value, VALUE_UNDEF);
  case T_FLONUM: return negated(has_bits(lowering, emit_with(lowering, IR_SUB, value, FLONUM_TAG), FLONUM_MASK));
  case T_SYMBOL: return negated(has_bits(lowering, emit_with(lowering, IR_SUB, value, SYMBOL_TAG), 0xff));
  default: panic("there is no one test for the types %#x", types);
  }
}

static Comparison comparison_for(Lowering *lowering, Node *test, bool sense) {
  Comparison comparison = equals(lowering, word(lowering, (uint64_t)test->imm), true);
  node_update_inputs(test);
  if (test->op == IR_IS_TYPE)
    comparison = type_comparison(lowering, test->inputs[0], (Types)test->imm);
  else if (!node_is_constant(test))
    comparison = (Comparison){test->op, test->condition, true, test->inputs[0], test->inputs[test->input_count - 1]};
  return sense ? comparison : negated(comparison);
}

/* A load that was made just now, and only to be compared with a constant, is made by the comparison. */
static bool can_absorb(const Lowering *lowering, const Comparison *comparison) {
  const Node *loaded = comparison->a;
  bool has_one_use = loaded->id >= lowering->old_node_count || lowering->uses[loaded->id] == 1;
  return loaded == lowering->block->last && loaded->op == IR_LOAD && loaded->input_count == 1 && has_one_use &&
         node_is_constant(comparison->b) && comparison->b->imm >= 0 &&
         comparison->b->imm < (int64_t)1 << min_int(loaded->width * 8, 31) &&
         (comparison->op == IR_HAS_BITS || (comparison->op == IR_COMPARE && comparison->condition == IF_EQUAL));
}

static Node *emit_testing(Lowering *lowering, IrOp op, Comparison comparison, Node *c, Node *d) {
  Node *node = node_new(lowering->graph, op, comparison.a, comparison.b);
  if (c) node_set_inputs(lowering->graph, node, (Node *[]){comparison.a, comparison.b, c, d}, 4);
  node->test = comparison.op;
  node->condition = comparison.condition;
  node->sense = comparison.sense;
  if (can_absorb(lowering, &comparison)) {
    as_access(node, comparison.a->offset, comparison.a->width)->inputs[0] = comparison.a->inputs[0];
    node_remove(comparison.a);
  }
  return block_append(lowering->block, node);
}

static void exit_unless(Lowering *lowering, Comparison comparison, const Node *check) {
  Node *exit = emit_testing(lowering, IR_EXIT_UNLESS, comparison, NULL, NULL);
  exit->state = check->state;
  exit->reason = check->reason;
}

static BasicBlock *successor(const Lowering *lowering, bool is_rare) {
  BasicBlock *block = block_new(lowering->graph);
  block->is_cold = is_rare || lowering->block->is_cold;
  block->frequency = is_rare ? lowering->block->frequency / 100 : lowering->block->frequency;
  block_link(lowering->graph, lowering->block, block);
  return block;
}

static void start(Lowering *lowering, BasicBlock *block) {
  VECTOR_PUSH_IN(lowering->graph->arena, &lowering->graph->blocks, block);
  lowering->block = block;
}

/* Returns the block for when the comparison holds, and goes on in the other. */
static BasicBlock *branch_off(Lowering *lowering, Comparison comparison, bool is_rare) {
  emit_testing(lowering, IR_JUMP_IF, comparison, NULL, NULL);
  BasicBlock *taken = successor(lowering, is_rare);
  start(lowering, successor(lowering, false));
  return taken;
}

static void arrive(Lowering *lowering, Join *join, Node *value) {
  emit(lowering, IR_JUMP, NULL, NULL);
  join->blocks[join->count] = lowering->block;
  join->values[join->count++] = value;
}

/* The first path to have arrived is the usual one. */
static Node *meet(Lowering *lowering, const Join *join) {
  lowering->block = join->blocks[0];
  start(lowering, successor(lowering, false));
  for (uint32_t i = 1; i < join->count; i++) block_link(lowering->graph, join->blocks[i], lowering->block);
  if (!join->values[0]) return NULL;
  Node *phi = emit(lowering, IR_PHI, NULL, NULL);
  phi->rep = join->values[0]->rep;
  node_set_inputs(lowering->graph, phi, join->values, join->count);
  return phi;
}

/* A state that says only where each frame is. Nothing deoptimises from the call that has it. */
static State *state_of_position(const Graph *graph, uint32_t position) {
  const Position *where = &graph->positions.items[position - 1];
  State *state = ARENA_NEW(graph->arena, State, 1);
  *state = (State){where->caller ? state_of_position(graph, where->caller) : NULL, where->routine, where->pc, 0, 0};
  return state;
}

/* `at_site` is the same function for --malloc-stats, which asks where each allocation is. */
static Node *call_allocator(Lowering *lowering, uintptr_t quiet, uintptr_t at_site, Node *argument) {
  uint32_t position = options.malloc_stats ? lowering->graph->cause.position : 0;
  Node *call =
      position ? emit(lowering, IR_CALL_C, argument, NULL) : emit(lowering, IR_CALL_QUIETLY, argument, argument);
  call->imm = (int64_t)(position ? at_site : quiet);
  if (position) call->state = state_of_position(lowering->graph, position);
  return call;
}

static Node *call_to_box(Lowering *lowering, Node *bits) {
  return call_allocator(lowering, (uintptr_t)runtime_box, (uintptr_t)runtime_box_at_site, bits);
}

/* These two follow value_from_double and flonum_value. */
static Node *lower_box(Lowering *lowering, Node *d) {
  Join join = {0};
  Node *bits = emit(lowering, IR_DOUBLE_TO_BITS, d, NULL);
  Node *rotated = emit_with(lowering, IR_ROL, emit_with(lowering, IR_SUB, bits, FLONUM_BIAS), 3);
  BasicBlock *out_of_range = branch_off(lowering, has_bits(lowering, rotated, FLONUM_MASK), true);
  BasicBlock *looks_like_zero = branch_off(lowering, equals(lowering, rotated, 0), true);
  arrive(lowering, &join, emit_with(lowering, IR_ADD, rotated, FLONUM_ZERO));
  start(lowering, looks_like_zero);
  arrive(lowering, &join, call_to_box(lowering, word(lowering, FLONUM_BIAS)));
  start(lowering, out_of_range);
  bits = emit(lowering, IR_DOUBLE_TO_BITS, d, NULL);
  BasicBlock *zero = branch_off(lowering, equals(lowering, bits, 0), false);
  arrive(lowering, &join, call_to_box(lowering, bits));
  start(lowering, zero);
  arrive(lowering, &join, word(lowering, FLONUM_ZERO));
  return meet(lowering, &join);
}

static Node *lower_unbox(Lowering *lowering, const Node *unbox) {
  Join join = {0};
  Node *value = unbox->inputs[0], *rotated = emit_with(lowering, IR_SUB, value, FLONUM_ZERO);
  BasicBlock *on_heap = branch_off(lowering, has_bits(lowering, rotated, FLONUM_MASK), true);
  Node *bits = emit_with(lowering, IR_ADD, emit_with(lowering, IR_ROL, rotated, 61), FLONUM_BIAS);
  bits = emit_testing(lowering, IR_SELECT, equals(lowering, rotated, 0), rotated, bits);
  arrive(lowering, &join, emit(lowering, IR_BITS_TO_DOUBLE, bits, NULL));
  start(lowering, on_heap);
  exit_unless(lowering, type_comparison(lowering, value, T_ALIGNED), unbox);
  exit_unless(lowering, negated(type_comparison(lowering, value, T_FALSE)), unbox);
  exit_unless(lowering, equals(lowering, load(lowering, value, HEADER_TYPE_OFFSET, 1), TYPE_FLOAT), unbox);
  Node *loaded = load(lowering, value, offsetof(HeapFloat, value), sizeof(double));
  loaded->rep = REP_DOUBLE;
  arrive(lowering, &join, loaded);
  return meet(lowering, &join);
}

/* This follows heap_allocate. */
static Node *lower_allocation(Lowering *lowering, const Node *allocation) {
  Join join = {0};
  size_t size = align_up((size_t)allocation->offset, HEAP_GRANULE);
  if (size <= HEAP_MAX_QUICK_SIZE) {
    HeapRun *run = &heap_runs[SPACE_CELLS][size / HEAP_GRANULE];
    Node *cursor = load(lowering, word(lowering, (uintptr_t)&run->cursor), 0, sizeof(char *));
    Node *end = emit_with(lowering, IR_ADD, cursor, size);
    Node *limit = load(lowering, word(lowering, (uintptr_t)&run->limit), 0, sizeof(char *));
    BasicBlock *exhausted = branch_off(lowering, (Comparison){IR_COMPARE, IF_BELOW, true, limit, end}, true);
    store(lowering, end, word(lowering, (uintptr_t)&run->cursor));
    arrive(lowering, &join, cursor);
    start(lowering, exhausted);
  }
  Node *cell =
      call_allocator(lowering, (uintptr_t)runtime_allocate, (uintptr_t)runtime_allocate_at_site, word(lowering, size));
  if (join.count) {
    arrive(lowering, &join, cell);
    cell = meet(lowering, &join);
  }
  store(lowering, word(lowering, (uint64_t)allocation->imm), cell);
  return cell;
}

static void remember_if_watched(Lowering *lowering, Node *owner, uintptr_t function, Node *slot) {
  Comparison is_watched = has_bits(lowering, load(lowering, owner, 0, 1), CELL_WATCHED);
  emit_testing(lowering, IR_CALL_QUIETLY_IF, is_watched, owner, slot)->imm = (int64_t)function;
}

/* Remembering an object needlessly costs little, but a large array stays watched, so there the value is tested too. */
static void lower_barrier(Lowering *lowering, const Node *barrier, Types stored) {
  Node *owner = barrier->inputs[0];
  if (!(stored & T_HEAP)) return;
  if (barrier->input_count == 2) {
    remember_if_watched(lowering, owner, (uintptr_t)heap_remember, owner);
    return;
  }
  Join join = {0};
  BasicBlock *immediate = branch_off(lowering, has_bits(lowering, barrier->inputs[1], IMMEDIATE_MASK), false);
  Node *slot = emit(lowering, IR_SCALE_ADD, barrier->inputs[2], barrier->inputs[3]);
  slot->scale = 3;
  remember_if_watched(lowering, owner, (uintptr_t)heap_remember_slot, slot);
  arrive(lowering, &join, NULL);
  start(lowering, immediate);
  arrive(lowering, &join, NULL);
  meet(lowering, &join);
}

static Node *lower_tag(Lowering *lowering, Node *integer) {
  Node *tagged = emit(lowering, IR_SCALE_ADD, integer, integer);
  tagged->offset = FIXNUM_TAG;
  return tagged;
}

/* Returns what replaces the node, if it has a result. */
static Node *lower_node(Lowering *lowering, Node *node) {
  Types stored = node->op == IR_BARRIER ? node->inputs[1]->types : 0; /* Before its guards are dropped. */
  Node *first = node->input_count ? node->inputs[0] : NULL;
  node_update_inputs(node);
  switch (node->op) {
  case IR_GUARD: exit_unless(lowering, comparison_for(lowering, first, node->sense), node); return node->inputs[1];
  case IR_BRANCH: emit_testing(lowering, IR_JUMP_IF, comparison_for(lowering, first, true), NULL, NULL); return NULL;
  case IR_BOOLEAN:
    return emit_testing(lowering, IR_SELECT, comparison_for(lowering, first, node->sense), word(lowering, VALUE_TRUE),
                        word(lowering, VALUE_FALSE));
  case IR_PIN: return node->inputs[0];
  case IR_TAG: return lower_tag(lowering, node->inputs[0]);
  case IR_UNTAG: return emit_with(lowering, IR_SAR, node->inputs[0], 1);
  case IR_BOX: return lower_box(lowering, node->inputs[0]);
  case IR_UNBOX: return lower_unbox(lowering, node);
  case IR_BLOCK_WORD: return emit_with(lowering, IR_OR, node->inputs[0], block_literal(NULL, (uint32_t)node->imm).word);
  case IR_ALLOCATE: return lower_allocation(lowering, node);
  case IR_BARRIER: lower_barrier(lowering, node, stored); return NULL;
  default: return NULL; /* A test, which its consumers make, or a LOOP_ENTRY. */
  }
}

/* It goes as a poll, which teaches nothing. */
static void exit_now_and_then(Lowering *lowering, const Node *check) {
  if (!check->state || node_is(check, CALLS) || check->op == IR_LOOP_ENTRY || check->op == IR_ALLOCATE ||
      check->op == IR_BOX || check->op == IR_EXIT)
    return;
  Node *place = word(lowering, (uintptr_t)&stress_checks_left);
  Node *left = emit_with(lowering, IR_SUB, load(lowering, place, 0, sizeof stress_checks_left), 1);
  store(lowering, left, place);
  exit_unless(lowering, negated(equals(lowering, left, 0)), &(Node){.state = check->state, .reason = EXIT_POLL});
}

static void lower_block(Lowering *lowering, BasicBlock *block) {
  BasicBlock original = *block;
  block->first = block->last = NULL;
  block->successors[0] = block->successors[1] = NULL;
  start(lowering, block);
  EACH_NODE (node, &original) {
    lowering->graph->cause = node->cause;
    if (stress_takes_exits()) exit_now_and_then(lowering, node);

    if (node_is(node, RUBY))
      node->replacement = lower_node(lowering, node);
    else
      block_append(lowering->block, node);
  }
  for (int i = 0; i < 2 && original.successors[i]; i++) {
    BasicBlock *next = lowering->block->successors[i] = original.successors[i];
    next->predecessors.items[block_predecessor_index(next, block)] = lowering->block;
  }
}

/* A use of a test is a use of the test's inputs, and a use of a guard is one of the value that it checked. */
static void count_uses(const Lowering *lowering, const Node *node) {
  uint32_t count = node->op == IR_PIN ? 0 : node->op == IR_GUARD ? 1 : node->input_count;
  for (uint32_t i = 0; i < count; i++) {
    if (node->inputs[i]->rep == REP_TEST)
      count_uses(lowering, node->inputs[i]);
    else
      lowering->uses[node_unguarded(node->inputs[i])->id]++;
  }
}

static void count_all_uses(const Lowering *lowering) {
  Graph *graph = lowering->graph;
  graph->visit++;
  EACH_BLOCK (block, graph)
    EACH_NODE (node, block) {
      if (node->rep != REP_TEST) count_uses(lowering, node);
      for (State *state = node->state; state && state->visit != graph->visit; state = state->caller) {
        state->visit = graph->visit;
        for (uint32_t i = 0; i < state->count; i++)
          if (state->values[i]) lowering->uses[state->values[i]->id]++;
      }
    }
}

void graph_lower(Graph *graph) {
  Lowering lowering = {.graph = graph,
                       .uses = ARENA_NEW(graph->arena, uint32_t, graph->node_count),
                       .old_node_count = graph->node_count};
  count_all_uses(&lowering);
  Graph original = *graph;
  memset(&graph->blocks, 0, sizeof graph->blocks);
  EACH_BLOCK (block, &original) lower_block(&lowering, block);
  graph->cause = (Cause){0};
  graph->is_lowered = true;
  graph_analyze(graph);
  graph_update(graph);
}
