/* Range analysis: the least and greatest that each word can be, from how it is computed and from the comparisons
 * that it has passed. It removes overflow and bounds checks, and decides tests, which the redundancy pass then drops.
 *
 * The graph is gone through twice. The first time, a loop's phi is known only never to fall, or never to rise; the
 * second time, what comes round to it is known too. What is learned holds where it was learned, so nothing may be
 * moved afterwards. */
#include "jit/log/events.h"
#include "jit/passes/division.h"
#include "jit/passes/passes.h"

enum { MOST_FACTS_TRIED = 16, LONGEST_CHAIN = 8 };

typedef struct {
  int64_t least, greatest;
} Range;

/* Wide enough that no arithmetic on two ranges overflows. */
typedef struct {
  __int128 least, greatest;
} WideRange;

static const Range any_word = {INT64_MIN, INT64_MAX};

/* In what `block` dominates, a value is within `range`, and as an integer is less than `limit`, if there is one. */
typedef struct Fact {
  const BasicBlock *block;
  const Node *subject, *limit;
  Range range;
  struct Fact *next;
} Fact;

typedef struct {
  Node *node;
  Range dividend;
} Division;

typedef struct {
  Graph *graph;
  uint32_t node_count;
  Range *ranges; /* By node id. */
  Fact **facts;  /* By the id of integer_in(subject). */
  BasicBlock *block;
  bool is_second_time;
  VECTOR(Division) divisions;
} Ranger;

/* The one node that stands for an integer whether it is tagged or not. */
static const Node *integer_in(Node *node) {
  node = node_unguarded(node);
  return node->op == IR_TAG || node->op == IR_UNTAG ? node_unguarded(node->inputs[0]) : node;
}

static Range intersection(Range a, Range b) {
  return (Range){max_int(a.least, b.least), min_int(a.greatest, b.greatest)};
}
static Range hull(Range a, Range b) { return (Range){min_int(a.least, b.least), max_int(a.greatest, b.greatest)}; }

#define EACH_FACT(fact, ranger, node, where)                                           \
  for (                                                                                \
      struct {                                                                         \
        const Fact *at;                                                                \
        int tried;                                                                     \
      } each = {(ranger)->facts[integer_in(node)->id], 0};                             \
      each.at && each.tried < MOST_FACTS_TRIED; each.at = each.at->next, each.tried++) \
    for (const Fact *fact = each.at; fact && block_dominates(fact->block, where); fact = NULL)

static Range range_in(const Ranger *ranger, Node *node, const BasicBlock *block) {
  node = node_unguarded(node);
  if (node_is_constant(node)) return (Range){node->imm, node->imm};
  if (node->id >= ranger->node_count) return any_word;
  Range range = ranger->ranges[node->id];
  EACH_FACT(fact, ranger, node, block)
  if (fact->subject == node) range = intersection(range, fact->range);
  return range.least <= range.greatest ? range : ranger->ranges[node->id]; /* Otherwise this cannot be reached. */
}

static Range range_of(const Ranger *ranger, Node *node) { return range_in(ranger, node, ranger->block); }

static bool is_known_less(const Ranger *ranger, Node *a, Node *b) {
  if (integer_in(a)->id >= ranger->node_count) return false;
  EACH_FACT(fact, ranger, a, ranger->block)
  if (fact->limit == integer_in(b)) return true;
  return false;
}

static void add_fact(Ranger *ranger, Node *subject, Range range, Node *limit) {
  if (node_is_constant(node_unguarded(subject)) || integer_in(subject)->id >= ranger->node_count) return;
  Fact **first = &ranger->facts[integer_in(subject)->id], *fact = ARENA_NEW(ranger->graph->scratch, Fact, 1);
  bool has_limit = limit && !node_is_constant(node_unguarded(limit));
  *fact = (Fact){ranger->block, node_unguarded(subject), has_limit ? integer_in(limit) : NULL, range, *first};
  *first = fact;
}

static void note_order(Ranger *ranger, Node *lesser, Node *greater, bool is_strict) {
  Range low = range_of(ranger, lesser), high = range_of(ranger, greater);
  /* Fixnums are two apart. */
  int64_t gap = !is_strict ? 0 : node_is_within(lesser, T_FIXNUM) && node_is_within(greater, T_FIXNUM) ? 2 : 1;
  if (high.greatest < INT64_MIN + gap || low.least > INT64_MAX - gap) return;
  add_fact(ranger, lesser, (Range){INT64_MIN, high.greatest - gap}, is_strict ? greater : NULL);
  add_fact(ranger, greater, (Range){low.least + gap, INT64_MAX}, NULL);
}

static void note_outcome(Ranger *ranger, const Node *test, bool holds) {
  if (test->op != IR_COMPARE) return;
  Node *a = test->inputs[0], *b = test->inputs[1];
  if (test->condition == IF_LESS || test->condition == IF_LESS_EQUAL) {
    note_order(ranger, holds ? a : b, holds ? b : a, holds == (test->condition == IF_LESS));
  } else if (test->condition == IF_BELOW && holds && range_of(ranger, b).least >= 0) {
    Range indexes = {0, range_of(ranger, b).greatest - 1};
    const Node *index = node_unguarded(a);
    add_fact(ranger, a, indexes, b);
    if (index->op == IR_UNTAG && indexes.greatest < FIXNUM_MAX)
      add_fact(ranger, index->inputs[0], (Range){0, indexes.greatest * 2 + 1}, NULL);
  }
}

/* Arithmetic */

static bool fits(WideRange range) { return range.least >= INT64_MIN && range.greatest <= INT64_MAX; }

static Range clamped(WideRange range) {
  if (range.least > INT64_MAX || range.greatest < INT64_MIN) return any_word;
  return (Range){range.least < INT64_MIN ? INT64_MIN : (int64_t)range.least,
                 range.greatest > INT64_MAX ? INT64_MAX : (int64_t)range.greatest};
}

static Range unless_wrapped(WideRange range) { return fits(range) ? clamped(range) : any_word; }

static WideRange product(Range a, Range b) {
  __int128 corners[] = {(__int128)a.least * b.least, (__int128)a.least * b.greatest, (__int128)a.greatest * b.least,
                        (__int128)a.greatest * b.greatest};
  WideRange range = {corners[0], corners[0]};
  for (size_t i = 1; i < COUNT_OF(corners); i++) {
    if (corners[i] < range.least) range.least = corners[i];
    if (corners[i] > range.greatest) range.greatest = corners[i];
  }
  return range;
}

/* `op` is IR_ADD, IR_SUB or IR_MUL. */
static WideRange exact_result(const Ranger *ranger, IrOp op, const Node *node) {
  Range a = range_of(ranger, node->inputs[0]), b = range_of(ranger, node->inputs[1]);
  if (op == IR_MUL) return product(a, b);
  if (op == IR_ADD) return (WideRange){(__int128)a.least + b.least, (__int128)a.greatest + b.greatest};
  return (WideRange){(__int128)a.least - b.greatest, (__int128)a.greatest - b.least};
}

static Range bitwise_result(IrOp op, Range a, Range b) {
  if (op == IR_AND && (a.least >= 0 || b.least >= 0))
    return (Range){0, min_int(a.least >= 0 ? a.greatest : INT64_MAX, b.least >= 0 ? b.greatest : INT64_MAX)};
  uint64_t bits = (uint64_t)(a.greatest | b.greatest | 1);
  return a.least >= 0 && b.least >= 0 ? (Range){0, (int64_t)(UINT64_MAX >> __builtin_clzll(bits))} : any_word;
}

static Range shifted(IrOp op, Range a, Range count) {
  if (count.least < 0 || count.greatest > 62) count = (Range){0, 63};
  if (op == IR_SHL)
    return count.greatest > 62
               ? any_word
               : unless_wrapped(product(a, (Range){(int64_t)1 << count.least, (int64_t)1 << count.greatest}));
  if (op == IR_SHR && a.least < 0) return count.least ? (Range){0, (int64_t)(UINT64_MAX >> count.least)} : any_word;
  return hull((Range){a.least >> count.least, a.greatest >> count.least},
              (Range){a.least >> count.greatest, a.greatest >> count.greatest});
}

static Range divided(IrOp op, Range a, Range b) {
  if (b.least < 0) return any_word;
  if (op == IR_FLOOR_MOD) return (Range){0, max_int(b.greatest - 1, 0)};
  return a.least < 0 ? hull(a, (Range){0, 0}) : (Range){0, a.greatest / max_int(b.least, 1)};
}

/* Phis */

/* Whether `value` is `phi` after steps that cannot overflow and that each go `direction`'s way, or nowhere. */
static bool only_moves(const Node *phi, Node *value, int direction, int length) {
  value = node_unguarded(value);
  if (value == phi || length == LONGEST_CHAIN) return value == phi;
  if (value->op == IR_PHI && !block_is_loop_header(value->block) && value->input_count == 2)
    return only_moves(phi, value->inputs[0], direction, length + 1) &&
           only_moves(phi, value->inputs[1], direction, length + 1);
  if ((value->op != IR_ADD_CHECKED && value->op != IR_SUB_CHECKED) || !node_is_constant(value->inputs[1])) return false;
  bool rises = (value->inputs[1]->imm >= 0) == (value->op == IR_ADD_CHECKED);
  return rises == (direction > 0) && only_moves(phi, value->inputs[0], direction, length + 1);
}

static bool always_moves(const Node *phi, int direction) {
  for (uint32_t i = 1; i < phi->input_count; i++)
    if (!only_moves(phi, phi->inputs[i], direction, 0)) return false;
  return true;
}

static Range range_of_phi(const Ranger *ranger, const Node *phi) {
  BasicBlock *const *from = phi->block->predecessors.items;
  Range entry = range_in(ranger, phi->inputs[0], from[0]), all = entry;
  for (uint32_t i = 1; i < phi->input_count; i++) all = hull(all, range_in(ranger, phi->inputs[i], from[i]));
  if (!block_is_loop_header(phi->block)) return all;
  return intersection(
      all, (Range){always_moves(phi, 1) ? entry.least : INT64_MIN, always_moves(phi, -1) ? entry.greatest : INT64_MAX});
}

static Range compute(const Ranger *ranger, const Node *node) {
  if (node->op == IR_PHI) return range_of_phi(ranger, node);
  if (node->op == IR_LOAD && (node->imm || node->width < sizeof(Value)))
    return (Range){0, node->imm ? node->imm : ((int64_t)1 << node->width * 8) - 1};
  if (node->op >= IR_ADD && node->op <= IR_MUL) return unless_wrapped(exact_result(ranger, node->op, node));
  if (node->op >= IR_ADD_CHECKED && node->op <= IR_MUL_CHECKED)
    return clamped(exact_result(ranger, IR_ADD + (node->op - IR_ADD_CHECKED), node));
  if (!node_is(node, PURE) || !node->input_count) return any_word;
  Range a = range_of(ranger, node->inputs[0]), b = range_of(ranger, node->inputs[node->input_count - 1]);
  switch (node->op) {
  case IR_TAG: return clamped((WideRange){(__int128)a.least * 2 + 1, (__int128)a.greatest * 2 + 1});
  case IR_UNTAG: return (Range){a.least >> 1, a.greatest >> 1};
  case IR_AND:
  case IR_OR:
  case IR_XOR: return bitwise_result(node->op, a, b);
  case IR_SHL:
  case IR_SAR:
  case IR_SHR: return shifted(node->op, a, b);
  case IR_FLOOR_DIV:
  case IR_FLOOR_MOD: return divided(node->op, a, b);
  default: return any_word;
  }
}

/* Improvements */

typedef enum { FAILS, HOLDS, UNDECIDED } Verdict;

static Verdict verdict(bool holds, bool fails) { return holds ? HOLDS : fails ? FAILS : UNDECIDED; }

/* `(x << n) >> n == x` is how the builder asks whether a shift overflows. */
static bool is_safe_shift_test(const Ranger *ranger, const Node *test) {
  const Node *back = node_unguarded(test->inputs[0]),
             *out = back->op == IR_SAR ? node_unguarded(back->inputs[0]) : back;
  return back != out && out->op == IR_SHL && node_unguarded(out->inputs[0]) == node_unguarded(test->inputs[1]) &&
         node_unguarded(out->inputs[1]) == node_unguarded(back->inputs[1]) &&
         shifted(IR_SHL, range_of(ranger, out->inputs[0]), range_of(ranger, out->inputs[1])).greatest != INT64_MAX;
}

static Verdict judge(const Ranger *ranger, const Node *test) {
  if (test->op >= IR_ADD_OVERFLOWS && test->op <= IR_MUL_OVERFLOWS)
    return verdict(false, fits(exact_result(ranger, IR_ADD + (test->op - IR_ADD_OVERFLOWS), test)));
  if (test->op != IR_COMPARE) return UNDECIDED;
  Range a = range_of(ranger, test->inputs[0]), b = range_of(ranger, test->inputs[1]);
  bool is_less = a.greatest < b.least || is_known_less(ranger, test->inputs[0], test->inputs[1]);
  switch (test->condition) {
  case IF_EQUAL: return verdict(is_safe_shift_test(ranger, test), is_less || b.greatest < a.least);
  case IF_LESS: return verdict(is_less, a.least >= b.greatest);
  case IF_LESS_EQUAL: return verdict(is_less || a.greatest <= b.least, a.least > b.greatest);
  default: return a.least < 0 || b.least < 0 ? UNDECIDED : verdict(is_less, a.least >= b.greatest);
  }
}

static void decide_test(const Ranger *ranger, Node *consumer) {
  Verdict found = judge(ranger, consumer->inputs[0]);
  if (found != UNDECIDED) consumer->inputs[0] = graph_test(ranger->graph, found == HOLDS);
}

static void drop_overflow_check(const Ranger *ranger, Node *node) {
  IrOp plain = IR_ADD + (node->op - IR_ADD_CHECKED);
  if (!fits(exact_result(ranger, plain, node))) return;
  DECIDE_AT(ranger->graph, node, GUARD_DROPPED, .texts = {"overflow"});
  node->op = plain;
  node->state = NULL;
}

static void improve(Ranger *ranger, Node *node) {
  if (node->op == IR_FLOOR_DIV || node->op == IR_FLOOR_MOD)
    VECTOR_PUSH_IN(ranger->graph->scratch, &ranger->divisions, (Division){node, range_of(ranger, node->inputs[0])});
  if (node->op == IR_GUARD || node->op == IR_BRANCH || node->op == IR_BOOLEAN) decide_test(ranger, node);
  if (node->op >= IR_ADD_CHECKED && node->op <= IR_MUL_CHECKED) drop_overflow_check(ranger, node);
}

static void visit_block(Ranger *ranger, BasicBlock *block) {
  ranger->block = block;
  const BasicBlock *from = block->predecessors.count == 1 ? block->predecessors.items[0] : NULL;
  if (from && from->last->op == IR_BRANCH) note_outcome(ranger, from->last->inputs[0], from->successors[0] == block);
  EACH_NODE (node, block) {
    ranger->ranges[node->id] = node->rep == REP_WORD ? compute(ranger, node) : any_word;
    if (ranger->is_second_time) improve(ranger, node);
    if (node->op == IR_GUARD) note_outcome(ranger, node->inputs[0], node->sense);
  }
}

static void visit_all(Ranger *ranger) {
  ranger->facts = ARENA_NEW(ranger->graph->scratch, Fact *, ranger->node_count);
  EACH_BLOCK (block, ranger->graph) visit_block(ranger, block);
}

void pass_ranges(Graph *graph) {
  Ranger ranger = {
      .graph = graph, .node_count = graph->node_count, .ranges = ARENA_NEW(graph->scratch, Range, graph->node_count)};
  for (uint32_t id = 0; id < ranger.node_count; id++) ranger.ranges[id] = any_word;
  if (graph->loops.count) visit_all(&ranger);
  ranger.is_second_time = true;
  visit_all(&ranger);
  VECTOR_EACH (division, &ranger.divisions)
    division_reduce(graph, division->node, division->dividend.least, division->dividend.greatest);
  graph_update(graph);
}
