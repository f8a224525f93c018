#include "jit/passes/division.h"

#include "jit/log/events.h"

typedef struct {
  Graph *graph;
  Node *place;
} Inserter;

static Node *insert(Inserter at, IrOp op, Node *a, Node *b) {
  return node_insert_before(at.place, node_new(at.graph, op, a, b));
}
static Node *insert_with(Inserter at, IrOp op, Node *a, uint64_t b) {
  return insert(at, op, a, graph_word(at.graph, (int64_t)b));
}

static int bits_in(uint64_t n) { return n ? 64 - __builtin_clzll(n) : 0; }

/* 2**shift / divisor, rounded up. It is exact enough for dividends of `shift - bits_in(divisor - 1)` bits. */
static uint64_t reciprocal(uint64_t divisor, int shift) {
  return (uint64_t)((((unsigned __int128)1 << shift) + divisor - 1) / divisor);
}

static Node *divide_unsigned(Inserter at, Node *dividend, uint64_t greatest, uint64_t divisor) {
  int divisor_bits = bits_in(divisor - 1), shift = bits_in(greatest) + divisor_bits;
  if (bits_in(greatest) < 32 && shift < 64)
    return insert_with(at, IR_SHR, insert_with(at, IR_MUL, dividend, reciprocal(divisor, shift)), (uint64_t)shift);
  Node *high = insert_with(at, IR_MUL_HIGH, dividend, reciprocal(divisor, 63 + divisor_bits));
  return insert_with(at, IR_SHR, high, (uint64_t)divisor_bits - 1);
}

/* Inverting a negative dividend's bits, and then the quotient's, rounds down. */
static Node *divide(Inserter at, Node *dividend, int64_t least, int64_t greatest, uint64_t divisor) {
  if (least >= 0) return divide_unsigned(at, dividend, (uint64_t)greatest, divisor);
  Node *sign = insert_with(at, IR_SAR, dividend, 63);
  Node *quotient =
      divide_unsigned(at, insert(at, IR_XOR, dividend, sign), (uint64_t)max_int(greatest, ~least), divisor);
  return insert(at, IR_XOR, quotient, sign);
}

void division_reduce(Graph *graph, Node *division, int64_t least, int64_t greatest) {
  Node *dividend = division->inputs[0], *divisor = node_unguarded(division->inputs[1]);
  if (!node_is_constant(divisor) || divisor->imm < 2) return;
  DECIDE_AT(graph, division, DIVISION_REDUCED, .numbers = {divisor->imm});
  Inserter at = {graph, division};
  Node *quotient = divide(at, dividend, least, greatest, (uint64_t)divisor->imm);
  node_replace(division, division->op == IR_FLOOR_DIV
                             ? quotient
                             : insert(at, IR_SUB, dividend, insert(at, IR_MUL, quotient, divisor)));
}
