/* Procs for Ractors. An isolated Proc has its own copy of the environments around its block, so it shares no variable
 * with the code that made it. The outer variables that it uses are found in its bytecode. */
#include "core/kernel/kernel.h"
#include "core/thread/thread.h"
#include "vm/constant_lookup.h"

typedef struct {
  const Env *env;
  Value values;  /* A Hash, by name, of the variables that it uses. */
  Value written; /* Likewise of those that it assigns. */
  bool yields;
} Captures;

static void note_capture(const Captures *captures, const Instruction *instruction, uint32_t scopes_out) {
  const Env *env = captures->env;
  while (--scopes_out) env = env->parent;
  if (!instruction->b) return;
  Value name = value_from_symbol(env->routine->code->locals.items[instruction->b - 1]);
  Value value = env->slots[instruction->b] == VALUE_UNDEF ? VALUE_NIL : env->slots[instruction->b];
  hash_store(captures->values, name, value);
  if (instruction->op == OP_SET_OUTER) hash_store(captures->written, name, value);
}

static void find_captures(const Captures *captures, const Code *code, uint32_t depth) {
  VECTOR_EACH (instruction, &code->instructions)
    if ((instruction->op == OP_GET_OUTER || instruction->op == OP_SET_OUTER) && instruction->c > depth)
      note_capture(captures, instruction, instruction->c - depth);
  VECTOR_EACH (child, &code->children)
    if ((*child)->kind == CODE_BLOCK) find_captures(captures, *child, depth + 1);
}

static Block literal_of(Value proc) {
  if (!value_is_proc(proc) || !block_is_literal(as_proc(proc)->body))
    raise_error(classes.argument_error, "can not isolate a Proc that was not made from a block");
  return as_proc(proc)->body;
}

static Captures captures_of(Block literal) {
  const Code *code = block_routine(literal)->code;
  Captures captures = {block_env(literal), hash_new(), hash_new(), code->yields};
  find_captures(&captures, code, 0);
  return captures;
}

static void refuse_captures(const char *action, Value variables, bool yields) {
  Value names = string_from_text("");
  for (HashCursor at = {0}; hash_next(variables, &at);)
    string_append_printf(names, "%s%s", string_bytesize(names) ? ", " : "", symbol_text(symbol_value(at.key)));
  if (hash_size(variables))
    raise_error(classes.argument_error, "can not %s because it accesses outer variables (%s)%s.", action,
                string_bytes(names), yields ? " and uses 'yield'" : "");
  if (yields) raise_error(classes.argument_error, "can not %s because it uses 'yield'.", action);
}

static Env *copy_env(const Env *env) {
  size_t size = sizeof(Env) + env_slot_count(env) * sizeof(Value);
  Env *copy = heap_allocate(SPACE_CELLS, size);
  memcpy(copy, env, size);
  copy->header = (Header){.type = TYPE_ENV, .shape_id = env_slot_count(env)};
  copy->specials = VALUE_FALSE;
  if (env->parent) value_store(copy, (Value *)&copy->parent, (Value)copy_env(env->parent));
  return copy;
}

static Block detached(Block literal, Value receiver) {
  Env *env = copy_env(block_env(literal));
  value_store(env, &env->slots[0], receiver);
  return block_literal(env, block_child(literal));
}

Value proc_for_ractor(Value proc, Value receiver) {
  Captures captures = captures_of(literal_of(proc));
  refuse_captures("isolate a Proc", captures.values, captures.yields);
  return proc_from_block(detached(literal_of(proc), receiver), proc_is_lambda(proc));
}

static Class *isolation_error(void) { return as_class(constant_at_path("Ractor::IsolationError")); }

static void check_captures_are_shareable(Block literal) {
  Captures captures = captures_of(literal);
  refuse_captures("make a Proc shareable", captures.written, captures.yields);
  for (HashCursor at = {0}; hash_next(captures.values, &at);)
    if (!value_is_shareable(at.value))
      raise_error(isolation_error(),
                  "cannot make a shareable Proc because it can refer unshareable object %s from variable '%s'",
                  inspect_text(at.value), symbol_text(symbol_value(at.key)));
}

static Value seal(Value proc) {
  variable_set(proc, SYM("is_isolated"), VALUE_TRUE);
  return object_freeze(proc);
}

bool proc_is_isolated(Value proc) {
  return value_is_frozen(proc) && variable_get(proc, SYM("is_isolated")) == VALUE_TRUE;
}

Value proc_isolated(Value proc, Value receiver, bool lambda) {
  if (!value_is_shareable(receiver))
    raise_error(isolation_error(), "self should be shareable: %s", string_bytes(value_to_s(receiver)));
  check_captures_are_shareable(literal_of(proc));
  return seal(proc_from_block(detached(literal_of(proc), receiver), lambda || proc_is_lambda(proc)));
}

/* Compiled code may have built a Proc's environment into itself, so this Proc keeps the one that it has. */
void proc_isolate_in_place(Value proc) {
  if (block_is_literal(as_proc(proc)->body)) {
    if (!value_is_shareable(block_env(as_proc(proc)->body)->slots[0]))
      raise_error(isolation_error(), "Proc's self is not shareable: %s", inspect_text(proc));
    check_captures_are_shareable(as_proc(proc)->body);
  }
  seal(proc);
}
