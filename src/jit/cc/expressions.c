/* Arithmetic, memory and tests in C. Words are unsigned, so that they wrap. */
#include <inttypes.h>

#include "jit/cc/source.h"

const char cc_definitions[] =
    "typedef __UINT64_TYPE__ W;\n"
    "typedef __INT64_TYPE__ S;\n"
    "typedef double D;\n"
    "#define ANYWHERE __attribute__((aligned(1), may_alias))\n"
    "typedef unsigned char M1;\n"
    "typedef __UINT32_TYPE__ ANYWHERE M4;\n"
    "typedef W __attribute__((may_alias)) M8;\n"
    "typedef D __attribute__((may_alias)) MD;\n"
    "#define INLINE static inline __attribute__((always_inline))\n"
    "INLINE W bits(D d) { return (union { D d; W w; }){d}.w; }\n"
    "INLINE D real(W w) { return (union { W w; D d; }){w}.d; }\n"
    "INLINE W floor_div(S a, S b) { return a / b - (a % b && (a % b ^ b) < 0); }\n"
    "INLINE W floor_mod(S a, S b) { return a % b + (a % b && (a % b ^ b) < 0 ? b : 0); }\n"
    "#define CHECKED(op, a, b, result) __builtin_##op##_overflow((S)(a), (S)(b), &t) || (result = t, 0)\n"
    "#define OVERFLOWS(op, a, b) __builtin_##op##_overflow((S)(a), (S)(b), &t)\n"
    "#define CHANCE(test, p) __builtin_expect_with_probability(!!(test), 1, p)\n"
    "#define RARE(test) CHANCE(test, 0.0001)\n"
    "/* A section of its own keeps a function in one piece. */\n"
    "#define UNIT(name) static __attribute__((noinline, section(\".text.units\"))) \\\n"
    "  W name(M8 *caller, W routine, W self, W context, W first, W second)\n";

/* %0 and so on are the inputs as words, and %a and so on as doubles. %r is the result. */
static const char *const forms[IR_OP_COUNT] = {
    [IR_ADD] = "%0 + %1",
    [IR_SUB] = "%0 - %1",
    [IR_MUL] = "%0 * %1",
    [IR_AND] = "%0 & %1",
    [IR_OR] = "%0 | %1",
    [IR_XOR] = "%0 ^ %1",
    [IR_SHL] = "%0 << (%1 & 63)",
    [IR_SAR] = "(S)%0 >> (%1 & 63)",
    [IR_SHR] = "%0 >> (%1 & 63)",
    [IR_ROL] = "%0 << (%1 & 63) | %0 >> (-%1 & 63)",
    [IR_MUL_HIGH] = "(unsigned __int128)%0 * %1 >> 64",
    [IR_FLOOR_DIV] = "floor_div(%0, %1)",
    [IR_FLOOR_MOD] = "floor_mod(%0, %1)",
    [IR_ADD_CHECKED] = "CHECKED(add, %0, %1, %r)",
    [IR_SUB_CHECKED] = "CHECKED(sub, %0, %1, %r)",
    [IR_MUL_CHECKED] = "CHECKED(mul, %0, %1, %r)",
    [IR_FADD] = "%a + %b",
    [IR_FSUB] = "%a - %b",
    [IR_FMUL] = "%a * %b",
    [IR_FDIV] = "%a / %b",
    [IR_FSQRT] = "__builtin_sqrt(%a)",
    [IR_FNEG] = "-%a",
    [IR_FABS] = "__builtin_fabs(%a)",
    [IR_INT_TO_DOUBLE] = "(D)(S)%0",
    [IR_DOUBLE_TO_INT] = "(S)%a",
    [IR_BITS_TO_DOUBLE] = "%a",
    [IR_DOUBLE_TO_BITS] = "%0",
    [IR_ADD_OVERFLOWS] = "OVERFLOWS(add, %0, %1)",
    [IR_SUB_OVERFLOWS] = "OVERFLOWS(sub, %0, %1)",
    [IR_MUL_OVERFLOWS] = "OVERFLOWS(mul, %0, %1)",
    [IR_HAS_BITS] = "%0 & %1",
    [IR_STACK_IS_BELOW] = "(W)s < *(volatile M8 *)%0",
};

static const char *const word_comparisons[] = {"%0 == %1", "(S)%0 < (S)%1", "(S)%0 <= (S)%1", "%0 < %1"};
static const char *const double_comparisons[] = {"%a == %b", "%a < %b", "%a <= %b"};

static Rep rep_at(Location location, Rep of_slot) {
  return location >= FIRST_SLOT ? of_slot : location >= FIRST_DOUBLE_REGISTER ? REP_DOUBLE : REP_WORD;
}

void write_place(FILE *out, const Graph *graph, Location location, Rep rep) {
  if (location >= FIRST_SLOT)
    fprintf(out, rep == REP_DOUBLE ? "((MD *)s)[%u]" : "s[%u]", graph->outgoing_words + location - FIRST_SLOT);
  else
    fprintf(out, location >= FIRST_DOUBLE_REGISTER ? "d%d" : "w%d", location % FIRST_DOUBLE_REGISTER);
}

void write_input(FILE *out, const Graph *graph, const Node *node, uint32_t index, Rep rep) {
  Location location = node->locations[index];
  bool converts = (location == NOWHERE ? REP_WORD : rep_at(location, rep)) != rep;
  if (converts) fputs(rep == REP_DOUBLE ? "real(" : "bits(", out);
  if (location == NOWHERE)
    fprintf(out, "%#" PRIx64 "UL", (uint64_t)node->inputs[index]->imm);
  else
    write_place(out, graph, location, rep);
  if (converts) fputc(')', out);
}

static void write_form(FILE *out, const Graph *graph, const Node *node, const char *form) {
  for (; *form; form++) {
    if (*form != '%')
      fputc(*form, out);
    else if (*++form == 'r')
      write_place(out, graph, node->location, node->rep);
    else
      write_input(out, graph, node, (uint32_t)(*form - (*form < 'a' ? '0' : 'a')), *form < 'a' ? REP_WORD : REP_DOUBLE);
  }
}

/* Input `base` plus the offset, and the input after it as an index if `is_indexed`. */
static void write_address(FILE *out, const Graph *graph, const Node *node, uint32_t base, bool is_indexed) {
  write_input(out, graph, node, base, REP_WORD);
  if (is_indexed) {
    fputs(" + (", out);
    write_input(out, graph, node, base + 1, REP_WORD);
    fprintf(out, " << %d)", node->scale);
  }
  if (node->offset) fprintf(out, " + %d", node->offset);
}

static void write_memory(FILE *out, const Graph *graph, const Node *node, uint32_t base, bool is_indexed, Rep rep) {
  fprintf(out, "*(%sM%c *)(", node->field == FIELD_VOLATILE ? "volatile " : "",
          rep == REP_DOUBLE ? 'D' : '0' + node->width);
  write_address(out, graph, node, base, is_indexed);
  fputc(')', out);
}

void write_test(FILE *out, const Graph *graph, const Node *node) {
  const char *form = node->test == IR_COMPARE           ? word_comparisons[node->condition]
                     : node->test == IR_COMPARE_DOUBLES ? double_comparisons[node->condition]
                                                        : forms[node->test];
  fputs(node->sense ? "(" : "!(", out);
  if (node->width) {
    write_memory(out, graph, node, 0, false, REP_WORD);
    form += strlen("%0");
  }
  write_form(out, graph, node, form);
  fputc(')', out);
}

static void write_value(FILE *out, const Graph *graph, const Node *node) {
  switch (node->op) {
  case IR_MOVE: write_input(out, graph, node, 0, rep_at(node->location, node->rep)); break;
  case IR_SCALE_ADD: write_address(out, graph, node, 0, true); break;
  case IR_LOAD: write_memory(out, graph, node, 0, node->input_count == 2, node->rep); break;
  case IR_OUTGOING: fprintf(out, "(W)(s + %" PRId64 ")", node->imm); break;
  case IR_SELECT:
    write_test(out, graph, node);
    write_form(out, graph, node, " ? %2 : %3");
    break;
  default:
    if (!forms[node->op]) panic("the C back end has no form for %s", ir_op_info[node->op].name);
    write_form(out, graph, node, forms[node->op]);
  }
}

void write_operation(FILE *out, const Graph *graph, const Node *node) {
  if (node->op == IR_EXIT_UNLESS) {
    fputc('!', out);
    write_test(out, graph, node);
  } else if (node->op == IR_STORE) {
    Rep rep = node->inputs[0]->rep == REP_DOUBLE ? REP_DOUBLE : REP_WORD;
    write_memory(out, graph, node, 1, node->input_count == 3, rep);
    write_form(out, graph, node, rep == REP_DOUBLE ? " = %a" : " = %0");
  } else if (node->op == IR_PUT_OUTGOING) {
    fprintf(out, "s[%" PRId64 "]", node->imm);
    write_form(out, graph, node, " = %0");
  } else {
    if (!node_is(node, CHECKS)) write_form(out, graph, node, "%r = ");
    write_value(out, graph, node);
  }
}
