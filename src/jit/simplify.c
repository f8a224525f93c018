/* Constant folding and algebra, for the builder and the passes alike. Inputs are current. */
#include <math.h>

#include "jit/ir.h"

static bool is_word(const Node *node, int64_t word) { return node_is_constant(node) && node->imm == word; }
static double double_of(const Node *constant) { return double_from_bits((uint64_t)constant->imm); }

static bool double_is_flonum(double d) { return double_bits(d) == 0 || (fabs(d) > 0x1p-255 && fabs(d) < 0x1p257); }

/* False if the operation would exit or has no one answer. */
static bool evaluate_words(IrOp op, int64_t a, int64_t b, int64_t *result) {
  switch (op) {
  case IR_ADD: *result = (int64_t)((uint64_t)a + (uint64_t)b); return true;
  case IR_SUB: *result = (int64_t)((uint64_t)a - (uint64_t)b); return true;
  case IR_MUL: *result = (int64_t)((uint64_t)a * (uint64_t)b); return true;
  case IR_AND: *result = a & b; return true;
  case IR_OR: *result = a | b; return true;
  case IR_XOR: *result = a ^ b; return true;
  case IR_SHL: *result = (int64_t)((uint64_t)a << (b & 63)); return true;
  case IR_SAR: *result = a >> (b & 63); return true;
  case IR_SHR: *result = (int64_t)((uint64_t)a >> (b & 63)); return true;
  case IR_ADD_CHECKED: return !__builtin_add_overflow(a, b, result);
  case IR_SUB_CHECKED: return !__builtin_sub_overflow(a, b, result);
  case IR_MUL_CHECKED: return !__builtin_mul_overflow(a, b, result);
  default: return false;
  }
}

static Node *word_like(Graph *graph, const Node *node, int64_t word) {
  return node->types == T_FIXNUM && word & FIXNUM_TAG ? graph_value(graph, (Value)word) : graph_word(graph, word);
}

static Node *simplify_arithmetic(Graph *graph, Node *node) {
  if (node_is(node, COMMUTES) && node_is_constant(node_unguarded(node->inputs[0]))) {
    Node *first = node->inputs[0];
    node->inputs[0] = node->inputs[1];
    node->inputs[1] = first;
  }
  Node *a = node_unguarded(node->inputs[0]), *b = node_unguarded(node->inputs[1]);
  int64_t result;
  if (node_is_constant(a) && node_is_constant(b) && evaluate_words(node->op, a->imm, b->imm, &result))
    return word_like(graph, node, result);
  bool multiplies = node->op == IR_MUL || node->op == IR_MUL_CHECKED || node->op == IR_FLOOR_DIV;
  bool is_identity = node->op != IR_FLOOR_MOD && node->op != IR_MUL_HIGH &&
                     is_word(b, multiplies           ? 1
                                : node->op == IR_AND ? -1
                                                     : 0);
  if (is_identity && node_is_within(node->inputs[0], node->types)) return node->inputs[0];
  /* Taking off the tag that was just put on. */
  if (node->op == IR_SUB && is_word(b, FIXNUM_TAG) && a->op == IR_ADD && is_word(a->inputs[1], FIXNUM_TAG))
    return a->inputs[0];
  if (node->op == IR_XOR && a->op == IR_BLOCK_WORD && is_word(b, (int64_t)block_literal(NULL, (uint32_t)a->imm).word))
    return a->inputs[0];
  if (node->op == IR_SHR && a->op == IR_ALLOCATE && is_word(b, HEAP_ADDRESS_BITS)) return graph_word(graph, 0);
  return NULL;
}

static Node *simplify_doubles(Graph *graph, const Node *node) {
  if (!node_is_constant(node->inputs[0]) || !node_is_constant(node->inputs[1])) return NULL;
  double a = double_of(node->inputs[0]), b = double_of(node->inputs[1]);
  return graph_double(graph, node->op == IR_FADD   ? a + b
                             : node->op == IR_FSUB ? a - b
                             : node->op == IR_FMUL ? a * b
                                                   : a / b);
}

static bool holds(Condition condition, int64_t a, int64_t b) {
  switch (condition) {
  case IF_EQUAL: return a == b;
  case IF_LESS: return a < b;
  case IF_LESS_EQUAL: return a <= b;
  default: return (uint64_t)a < (uint64_t)b;
  }
}

static Node *simplify_comparison(Graph *graph, const Node *node) {
  Node *a = node_unguarded(node->inputs[0]), *b = node_unguarded(node->inputs[1]);
  if (node_is_constant(a) && node_is_constant(b)) return graph_test(graph, holds(node->condition, a->imm, b->imm));
  if (a == b) return graph_test(graph, holds(node->condition, 0, 0));
  bool are_disjoint = !(node->inputs[0]->types & node->inputs[1]->types);
  return node->condition == IF_EQUAL && are_disjoint ? graph_test(graph, false) : NULL;
}

static Node *simplify_type_test(Graph *graph, const Node *node) {
  Types types = node->inputs[0]->types & node_unguarded(node->inputs[0])->types;
  if (!(types & ~node->imm)) return graph_test(graph, true);
  return types & node->imm ? NULL : graph_test(graph, false);
}

static Node *simplify_conversion(Graph *graph, const Node *node) {
  Node *a = node_unguarded(node->inputs[0]);
  bool is_constant = node_is_constant(a);
  switch (node->op) {
  case IR_TAG:
    return is_constant                                            ? graph_value(graph, value_from_int(a->imm))
           : a->op == IR_UNTAG && a->inputs[0]->types == T_FIXNUM ? a->inputs[0]
                                                                  : NULL;
  case IR_UNTAG: return is_constant ? graph_word(graph, a->imm >> 1) : a->op == IR_TAG ? a->inputs[0] : NULL;
  case IR_INT_TO_DOUBLE: return is_constant ? graph_double(graph, (double)a->imm) : NULL;
  case IR_BOX: {
    bool can_box = is_constant && (!graph->is_built || double_is_flonum(double_of(a)));
    return can_box ? graph_value(graph, value_from_double(double_of(a))) : NULL;
  }
  default:
    if (is_constant && node_is_within(a, T_FLOAT)) return graph_double(graph, float_value((Value)a->imm));
    return a->op == IR_BOX ? a->inputs[0] : NULL;
  }
}

Node *node_simplify(Graph *graph, Node *node) {
  if (node->op >= IR_ADD && node->op <= IR_MUL_CHECKED && node->op != IR_SCALE_ADD)
    return simplify_arithmetic(graph, node);
  if (node->op >= IR_FADD && node->op <= IR_FDIV) return simplify_doubles(graph, node);
  switch (node->op) {
  case IR_IS_TYPE: return simplify_type_test(graph, node);
  case IR_COMPARE: return simplify_comparison(graph, node);
  case IR_HAS_BITS:
    if (!node_is_constant(node->inputs[0]) || !node_is_constant(node->inputs[1])) return NULL;
    return graph_test(graph, (node->inputs[0]->imm & node->inputs[1]->imm) != 0);
  case IR_BOOLEAN:
    return node_is_constant(node->inputs[0]) ? graph_value(graph, value_from_bool(node->inputs[0]->imm == node->sense))
                                             : NULL;
  case IR_TAG:
  case IR_UNTAG:
  case IR_INT_TO_DOUBLE:
  case IR_BOX:
  case IR_UNBOX: return simplify_conversion(graph, node);
  default: return NULL;
  }
}
