/* The IR as text. */
#include <ctype.h>
#include <inttypes.h>

#include "jit/backend.h"
#include "jit/ir.h"
#include "object/string.h"

static void print_lowercase(const char *text, FILE *out) {
  for (; *text; text++) fputc(tolower(*text), out);
}

static void print_value(Value value, FILE *out) {
  Types types = types_of_value(value);
  if (types == T_FIXNUM)
    fprintf(out, "%" PRId64, fixnum_value(value));
  else if (types & T_FLOAT)
    fprintf(out, "%#g", float_value(value));
  else if (types == T_SYMBOL)
    fprintf(out, ":%s", symbol_text(symbol_value(value)));
  else if (value_is_module(value))
    fputs(string_bytes(class_display_name(as_class(value))), out);
  else if (value_has_type(value, TYPE_INTERNAL))
    fprintf(out, "<%s>", ((Internal *)value)->type->name);
  else if (value_is_heap(value))
    fprintf(out, "<%s>", string_bytes(class_display_name(real_class_of(value))));
  else
    fputs(types == T_NIL ? "nil" : types == T_TRUE ? "true" : types == T_FALSE ? "false" : "undef", out);
}

static void print_location(Location location, FILE *out) {
  if (location >= FIRST_SLOT)
    fprintf(out, "@slot%d", location - FIRST_SLOT);
  else if (location != NOWHERE)
    fprintf(out, "@%s", backend.machine.register_names[location]);
}

static void print_operand(const Node *node, Location location, FILE *out) {
  if (node->op == IR_VIRTUAL_ENV)
    fprintf(out, "env%" PRId64, node->imm);
  else if (node->op == IR_VIRTUAL_BLOCK)
    fprintf(out, "env%" PRId64 ".block%d", node->imm, node->offset);
  else if (node->op == IR_VIRTUAL_CELL)
    fprintf(out, "cell%" PRId64, node->imm);
  else if (node->op == IR_VIRTUAL_CELL_BLOCK)
    fprintf(out, "cell%" PRId64 ".block%d", node->imm, node->offset);
  else if (!node_is_constant(node))
    fprintf(out, "v%u", node->id);
  else if (node->rep == REP_DOUBLE)
    fprintf(out, "%gd", double_from_bits((uint64_t)node->imm));
  else if (node->types != T_ANYTHING)
    print_value((Value)node->imm, out);
  else
    fprintf(out, fits_int32(node->imm) ? "#%" PRId64 : "#0x%" PRIx64, node->imm);
  print_location(location, out);
}

static void print_types(Types types, FILE *out) {
  static const char *const names[] = {"fixnum",     "flonum", "symbol", "nil",    "false", "true",
                                      "heap float", "array",  "string", "object", "block", "undef"};
  const char *separator = "";
  for (size_t bit = 0; bit < COUNT_OF(names); bit++) {
    if (!(types >> bit & 1)) continue;
    fprintf(out, "%s%s", separator, names[bit]);
    separator = "|";
  }
}

static void print_test(const Node *node, IrOp test, FILE *out) {
  static const char *const conditions[] = {"==", "<", "<=", "below"};
  if (test == IR_COMPARE || test == IR_COMPARE_DOUBLES) fprintf(out, " %s", conditions[node->condition]);
  if (test != IR_IS_TYPE) return;
  fputc(' ', out);
  print_types((Types)node->imm, out);
}

static void print_details(const Node *node, FILE *out) {
  bool consumes_test = node->test || node->op == IR_GUARD || node->op == IR_BOOLEAN;
  if (consumes_test && !node->sense) fputs(" not", out);
  if (node->test) {
    fputc(' ', out);
    print_lowercase(ir_op_info[node->test].name, out);
  }
  print_test(node, node->test ? node->test : node->op, out);
  if (node->width) fprintf(out, " [%+d, %u bytes, field %u]", node->offset, node->width, node->field);
  if (node->op == IR_PARAMETER || node->op == IR_PUT_OUTGOING || node->op == IR_BLOCK_WORD)
    fprintf(out, " number %" PRId64, node->imm);
  if (node->op == IR_CALL_C && node->native) fprintf(out, " %s", string_bytes(method_label(node->native->method)));
  if (node->op == IR_CALL_COMPILED && node_is_constant(node->inputs[0]))
    fprintf(out, " %s", string_bytes(routine_label((Routine *)node->inputs[0]->imm)));
}

static void print_state(const Node *node, FILE *out) {
  const Location *location = node->state_locations;
  if (!node_is(node, CALLS) && node->op != IR_LOOP_ENTRY) fprintf(out, " (%s)", exit_reason_name(node->reason));
  for (const State *state = node->state; state; state = state->caller) {
    uint32_t first = state->routine ? STATE_FIRST_REGISTER : 0;
    fprintf(out, " {%s@%u", state->routine ? symbol_text(state->routine->code->name) : "cells", state->pc);
    for (uint32_t i = 0; i < state->count; i++, location += location != NULL) {
      if (i < first || !state->values[i]) continue;
      fprintf(out, " %u=", i - first);
      print_operand(state->values[i], location ? *location : NOWHERE, out);
    }
    fputc('}', out);
  }
}

static void print_node(const Node *node, FILE *out) {
  fputs("  ", out);
  if (node->rep != REP_NONE) {
    print_operand(node, node->location, out);
    fputs(" = ", out);
  }
  print_lowercase(ir_op_info[node->op].name, out);
  print_details(node, out);
  for (uint32_t i = 0; i < node->input_count; i++) {
    fputs(i ? ", " : " ", out);
    print_operand(node->inputs[i], node->locations ? node->locations[i] : NOWHERE, out);
  }
  if (node->rep == REP_WORD && __builtin_popcount(node->types) <= 2) {
    fputs(" : ", out);
    print_types(node->types, out);
  }
  for (int i = 0; i < 2 && node_is(node, ENDS) && node->block->successors[i]; i++)
    fprintf(out, " -> b%u", node->block->successors[i]->index);
  if (node->state) print_state(node, out);
  fputc('\n', out);
}

void graph_print(const Graph *graph, FILE *out) {
  EACH_BLOCK (block, graph) {
    fprintf(out, "b%u:%s%s", block->index, block_is_loop_header(block) ? " loop" : "", block->is_cold ? " cold" : "");
    VECTOR_EACH (predecessor, &block->predecessors) fprintf(out, " <- b%u", (*predecessor)->index);
    fputc('\n', out);
    EACH_NODE (node, block) print_node(node, out);
  }
}
