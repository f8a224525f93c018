/* Knowing whether the operators' fast paths still do what the methods they stand for would. */
#include "vm/operators.h"

/* Why a bit of vm.redefined_operators is set: for a change that may not matter, one that does, a refinement, or a
 * TracePoint that is to hear of the method's call. */
static uint32_t unchecked, replaced, refined, traced;

static void publish(void) { vm.redefined_operators = unchecked | replaced | refined | traced; }

void operators_set_traced(bool is_traced) {
  traced = is_traced ? UINT32_MAX : 0;
  publish();
}

Symbol operator_name(Opcode op) {
#define AS_NAME(name, method) [OP_##name] = (method),
  static const char *const texts[OPERATOR_COUNT] = {
      BINARY_OPERATORS(AS_NAME)[OP_SET_INDEX] = "[]=", [OP_NOT] = "!", [OP_IS_NIL] = "nil?"};
#undef AS_NAME
  static Symbol names[OPERATOR_COUNT];
  if (!names[op].id) names[op] = symbol_from_text(texts[op]);
  return names[op];
}

void operator_classes(Opcode op, Class *list[MOST_OPERATOR_CLASSES]) {
  bool on_immediates = is_equality(op) || op == OP_NOT || op == OP_IS_NIL;
  if (op != OP_SET_INDEX) *list++ = classes.integer;
  if (on_immediates || takes_floats(op)) *list++ = classes.float_;
  if (op == OP_SHIFT_LEFT || op == OP_GET_INDEX || op == OP_SET_INDEX) *list++ = classes.array;
  if (on_immediates) {
    *list++ = classes.symbol;
    *list++ = classes.nil;
    *list++ = classes.true_;
    *list++ = classes.false_;
  }
  *list = NULL;
}

/* `!=`, and Kernel's `===`, are defined by `==`. */
static bool depends_on(Opcode op, Symbol name) {
  return symbol_equal(name, operator_name(op)) || (is_equality(op) && symbol_equal(name, operator_name(OP_EQUAL)));
}

void operators_note_change(const Class *module, Symbol name) {
  for (Opcode op = 0; op < (Opcode)OPERATOR_COUNT; op++) {
    if (!depends_on(op, name)) continue;
    Class *list[MOST_OPERATOR_CLASSES];
    operator_classes(op, list);
    for (Class **class = list; *class; class ++)
      if (class_inherits(*class, module->refined ? module->refined : module))
        *(module->refined ? &refined : &unchecked) |= 1U << op;
  }
  publish();
}

bool operator_stands_for(const Class *class, Symbol name) {
  for (Opcode op = 0; op < (Opcode)OPERATOR_COUNT; op++) {
    if (!symbol_equal(name, operator_name(op))) continue;
    Class *list[MOST_OPERATOR_CLASSES];
    operator_classes(op, list);
    for (Class **listed = list; *listed; listed++)
      if (*listed == class) return true;
  }
  return false;
}

bool operator_is_builtin(Opcode op, Class *class) {
  const Target *target = method_lookup(class, operator_name(op));
  if (!target->method || !target->method->is_builtin || target->visibility != VISIBILITY_PUBLIC) return false;
  return op == OP_EQUAL || !is_equality(op) || operator_is_builtin(OP_EQUAL, class);
}

static bool is_builtin_everywhere(Opcode op) {
  Class *list[MOST_OPERATOR_CLASSES];
  operator_classes(op, list);
  for (Class **class = list; *class; class ++)
    if (!operator_is_builtin(op, *class)) return false;
  return true;
}

bool operators_recheck(Opcode op, const Scope *scope) {
  uint32_t bit = 1U << op;
  if (unchecked & bit) {
    unchecked &= ~bit;
    replaced = is_builtin_everywhere(op) ? replaced & ~bit : replaced | bit;
    publish();
  }
  return !((replaced | traced) & bit) && !(refined & bit && scope->refinements != NO_REFINEMENTS);
}

uint32_t case_table_arm(const CaseTable *table, Value key, const Routine *routine) {
  if (!is_equal_only_to_itself(key) || !operator_is_intact(OP_CASE_EQUAL, routine)) return table->count + 1;
  uint32_t low = 0, high = table->count;
  while (low < high) {
    uint32_t middle = (low + high) / 2;
    if (table->arms[middle].key == key) return middle;
    if ((intptr_t)table->arms[middle].key < (intptr_t)key)
      low = middle + 1;
    else
      high = middle;
  }
  return table->count;
}
