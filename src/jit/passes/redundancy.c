/* Global value numbering, with loads and guards.
 *
 * Each field of memory has a version, which changes where the field may be written. A load is a pure function
 * of its address and that version, so one table finds repeated arithmetic and repeated loads alike, and a
 * store enters the value that a load would find. A guard or a branch records the outcome of its test. */
#include "jit/log/events.h"
#include "jit/passes/passes.h"

/* The arms of a huge `case` each have their own copy of an entry, and none dominates another. */
enum { MOST_TRIED = 32 };

typedef struct {
  uint32_t of[FIELD_COUNT];
} Versions;

typedef struct {
  IrOp op;
  uint32_t details, version;
  int64_t imm;
  const Node *a, *b;
} Key;

typedef struct Known {
  Key key;
  const BasicBlock *block; /* It holds in what this dominates. */
  Node *value;
  struct Known *next;
} Known;

typedef struct Outcome {
  BasicBlock *block;
  Node *guard; /* NULL if a branch showed it. */
  bool holds;
  struct Outcome *next;
} Outcome;

typedef struct {
  Graph *graph;
  Known **buckets;
  uint32_t bucket_mask, last_version;
  Outcome **outcomes; /* By the id of a test. */
  Versions **at_end;  /* By block. Blocks that write nothing share their predecessor's. */
  Versions *versions;
  bool owns_versions;
  BasicBlock *block;
} Numbering;

static Known **bucket_of(const Numbering *numbering, const Key *key) {
  uint64_t mixed = (uint64_t)key->imm * 31 + key->op + ((uint64_t)key->details << 8) + ((uint64_t)key->version << 40);
  mixed += (uint64_t)key->a->id * 0x10001001 + (key->b ? (uint64_t)key->b->id << 24 : 0);
  return &numbering->buckets[table_hash(mixed) & numbering->bucket_mask];
}

static Node *find(const Numbering *numbering, Key key) {
  int tried = 0;
  for (const Known *known = *bucket_of(numbering, &key); known && tried++ < MOST_TRIED; known = known->next) {
    const Key *other = &known->key;
    if (other->op == key.op && other->details == key.details && other->version == key.version &&
        other->imm == key.imm && other->a == key.a && other->b == key.b &&
        block_dominates(known->block, numbering->block))
      return known->value;
  }
  return NULL;
}

static void remember(Numbering *numbering, Key key, Node *value) {
  Known **bucket = bucket_of(numbering, &key), *known = ARENA_NEW(numbering->graph->scratch, Known, 1);
  *known = (Known){key, numbering->block, value, *bucket};
  *bucket = known;
}

/* What a load finds, where `access` is a load or a store whose address starts at input number `first`. */
static Key load_key(const Numbering *numbering, const Node *access, uint32_t first, Rep rep) {
  const Node *index = first + 1 < access->input_count ? node_unguarded(access->inputs[first + 1]) : NULL;
  return (Key){IR_LOAD,
               (uint32_t)rep << 16 | (uint32_t)access->field << 8 | access->width,
               numbering->versions->of[access->field],
               access->offset,
               node_unguarded(access->inputs[first]),
               index};
}

static Node *optional_input(const Node *node, uint32_t index) {
  return index < node->input_count ? node->inputs[index] : NULL;
}

static Key key_of(const Numbering *numbering, const Node *node) {
  Node *b = optional_input(node, 1);
  if (node->op == IR_LOAD) return load_key(numbering, node, 0, node->rep);
  uint32_t details = (uint32_t)node->condition | (uint32_t)node->sense << 4 | (uint32_t)node->scale << 5;
  return (Key){node->op,
               details,
               (uint32_t)node->offset,
               node->imm,
               node_unguarded(node->inputs[0]),
               b ? node_unguarded(b) : NULL};
}

static void own_versions(Numbering *numbering) {
  if (!numbering->owns_versions)
    numbering->versions = arena_copy(numbering->graph->scratch, numbering->versions, sizeof(Versions));
  numbering->owns_versions = true;
}

static void note_writes(Numbering *numbering, FieldSet writes) {
  if (!writes) return;
  own_versions(numbering);
  numbering->last_version++;
  for (int half = 0; half < 2; half++)
    for (uint64_t bits = (uint64_t)(writes >> half * 64); bits; bits &= bits - 1)
      numbering->versions->of[half * 64 + __builtin_ctzll(bits)] = numbering->last_version;
}

static bool asks_for_constant(const Node *test) {
  return test->op == IR_COMPARE && test->condition == IF_EQUAL && node_is_constant(test->inputs[1]);
}

/* Under this is the constant that the subject of such a test has been found to be. */
static Key subject_key(const Node *test) { return (Key){.op = IR_CONSTANT, .a = node_unguarded(test->inputs[0])}; }

static bool is_ruled_out(const Numbering *numbering, const Node *test) {
  const Node *known = asks_for_constant(test) ? find(numbering, subject_key(test)) : NULL;
  return known && known->imm != test->inputs[1]->imm;
}

static void record_outcome(Numbering *numbering, const Node *test, bool holds, Node *guard) {
  if (node_is_constant(test)) return;
  if (holds && asks_for_constant(test)) remember(numbering, subject_key(test), test->inputs[1]);
  Outcome *outcome = ARENA_NEW(numbering->graph->scratch, Outcome, 1);
  *outcome = (Outcome){numbering->block, guard, holds, numbering->outcomes[test->id]};
  numbering->outcomes[test->id] = outcome;
}

static bool find_outcome(const Numbering *numbering, const Node *test, Outcome *found) {
  if (node_is_constant(test)) {
    *found = (Outcome){.block = numbering->block, .holds = test->imm != 0};
    return true;
  }
  int tried = 0;
  for (const Outcome *outcome = numbering->outcomes[test->id]; outcome && tried++ < MOST_TRIED;
       outcome = outcome->next) {
    *found = *outcome;
    if (block_dominates(outcome->block, numbering->block)) return true;
  }
  *found = (Outcome){.block = numbering->block, .holds = false};
  return is_ruled_out(numbering, test);
}

/* False if no edge reaches the block any more. */
static bool enter_block(Numbering *numbering, BasicBlock *block) {
  const Versions *first = NULL;
  FieldSet differing = block_is_loop_header(block) ? block->loop->writes : 0;
  numbering->block = block;
  numbering->owns_versions = false;
  VECTOR_EACH (each, &block->predecessors) {
    const BasicBlock *predecessor = *each;
    Versions *versions = numbering->at_end[predecessor->index];
    if (!versions || (predecessor->successors[0] != block && predecessor->successors[1] != block)) continue;
    if (!first) first = numbering->versions = versions;
    for (int field = 0; versions != first && field < FIELD_COUNT; field++)
      if (versions->of[field] != first->of[field]) differing |= field_bit((Field)field);
    if (predecessor->last->op == IR_BRANCH)
      record_outcome(numbering, predecessor->last->inputs[0], predecessor->successors[0] == block, NULL);
  }
  note_writes(numbering, differing);
  return first || block->index == 0;
}

/* What depends on the guard must still stay below the place where its test became known. */
static void drop_guard(Node *guard, const Outcome *outcome) {
  Node *value = optional_input(guard, 1);
  const Node *earlier = outcome->guard;
  if (!value) {
    node_remove(guard);
  } else if (earlier && earlier->input_count == 2 && node_unguarded(earlier->inputs[1]) == node_unguarded(value) &&
             node_is_within(earlier, guard->types)) {
    node_replace(guard, outcome->guard);
  } else if (guard->reason == EXIT_TYPE && node_is_within(value, (Types)guard->imm) && guard->imm != T_ANYTHING) {
    node_replace(guard, value);
  } else {
    *guard = (Node){.op = IR_PIN,
                    .rep = REP_WORD,
                    .types = guard->types,
                    .id = guard->id,
                    .input_count = 1,
                    .inputs = guard->inputs + 1,
                    .block = guard->block,
                    .previous = guard->previous,
                    .next = guard->next,
                    .imm = guard->imm,
                    .cause.position = guard->cause.position,
                    .anchor = outcome->block,
                    .location = NOWHERE};
  }
}

/* What follows a guard that must fail takes its value for something that it is not. A load of that value may be
 * replaced by an earlier one, and then nothing would keep the loads after it from being moved above the guard. */
static void end_block_at(Node *guard) {
  while (guard->next) node_remove(guard->next);
  guard->op = IR_EXIT;
  guard->rep = REP_NONE;
  guard->input_count = 0;
  guard->block->successors[0] = guard->block->successors[1] = NULL;
}

static void visit_guard(Numbering *numbering, Node *guard) {
  Outcome outcome;
  if (!find_outcome(numbering, guard->inputs[0], &outcome)) {
    record_outcome(numbering, guard->inputs[0], guard->sense, guard);
  } else if (outcome.holds != guard->sense) {
    end_block_at(guard);
  } else {
    DECIDE_AT(numbering->graph, guard, GUARD_DROPPED, .texts = {guard_name(guard)});
    drop_guard(guard, &outcome);
  }
}

static void visit_branch(const Numbering *numbering, Node *branch) {
  Outcome outcome;
  if (!find_outcome(numbering, branch->inputs[0], &outcome)) return;
  BasicBlock *block = branch->block;
  block->successors[0] = block->successors[!outcome.holds];
  block->successors[1] = NULL;
  branch->op = IR_JUMP;
  branch->input_count = 0;
}

static void visit_store(Numbering *numbering, const Node *store) {
  if (store->field == FIELD_VOLATILE || store->width == 1) return;
  remember(numbering, load_key(numbering, store, 1, store->inputs[0]->rep), store->inputs[0]);
}

static void visit_allocation(Numbering *numbering, Node *cell) {
  static const struct {
    Field field;
    uint8_t offset, width;
  } parts[] = {
      {FIELD_FLAGS, 0, 1}, {FIELD_CLASS, 1, 4}, {FIELD_CONSTANT, 1, 4}, {FIELD_CONSTANT, 4, 1}, {FIELD_SHAPE, 4, 4}};
  for (size_t i = 0; i < COUNT_OF(parts); i++) {
    Node part = {
        .inputs = &cell, .input_count = 1, .offset = parts[i].offset, .width = parts[i].width, .field = parts[i].field};
    remember(numbering, load_key(numbering, &part, 0, REP_WORD),
             graph_word(numbering->graph, header_bits((uint64_t)cell->imm, part.offset, part.width)));
  }
}

static void visit_computation(Numbering *numbering, Node *node) {
  if (node->op == IR_PIN) {
    if (node_is_constant(node->inputs[0]) && node_is_within(node->inputs[0], T_FIXNUM) && node->imm == T_FIXNUM)
      node_replace(node, node->inputs[0]);
    return;
  }
  if (!node_is(node, PURE | CHECKS | READS) || (node->op == IR_LOAD && node->field == FIELD_VOLATILE)) return;
  Node *same = node_simplify(numbering->graph, node);
  if (!same) same = find(numbering, key_of(numbering, node));
  if (same && node->op == IR_LOAD) DECIDE_FOR_UNIT(numbering->graph, LOAD_DROPPED);
  if (same)
    node_replace(node, same);
  else
    remember(numbering, key_of(numbering, node), node);
}

static void visit(Numbering *numbering, Node *node) {
  node_update_inputs(node);
  note_writes(numbering, node_writes(node));
  switch (node->op) {
  case IR_GUARD: visit_guard(numbering, node); break;
  case IR_BRANCH: visit_branch(numbering, node); break;

  case IR_STORE: visit_store(numbering, node); break;
  case IR_ALLOCATE: visit_allocation(numbering, node); break;
  default: visit_computation(numbering, node);
  }
}

void pass_redundancy(Graph *graph) {
  Numbering numbering = {.graph = graph, .bucket_mask = 63, .versions = ARENA_NEW(graph->scratch, Versions, 1)};
  while (numbering.bucket_mask < graph->node_count) numbering.bucket_mask = numbering.bucket_mask * 2 + 1;
  numbering.buckets = ARENA_NEW(graph->scratch, Known *, numbering.bucket_mask + 1);
  numbering.outcomes = ARENA_NEW(graph->scratch, Outcome *, graph->node_count);
  numbering.at_end = ARENA_NEW(graph->scratch, Versions *, graph->blocks.count);
  EACH_BLOCK (block, graph) {
    if (!enter_block(&numbering, block)) continue;
    EACH_NODE (node, block) {
      if (!node->block) break; /* It came after a guard that must fail. */
      visit(&numbering, node);
    }
    numbering.at_end[block->index] = numbering.versions;
  }
  graph_analyze(graph);
  graph_update(graph);
}
