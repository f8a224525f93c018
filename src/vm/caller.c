#include "vm/caller.h"

#include "bytecode/liveness.h"
#include "object/array.h"
#include "vm/fiber.h"
#include "vm/unwind.h"
#include "vm/walk.h"

static bool find_caller(Walk *walk) {
  walk_begin(walk);
  while (walk_next(walk))
    if (walk->routine && !walk->routine->code->is_core) return true;
  return false;
}

/* The core library defines its own methods, so while that is all that runs, it is the caller. */
static bool find_caller_or_core(Walk *walk) {
  if (!defining_builtins && find_caller(walk)) return true;
  *walk = (Walk){0};
  while (walk_next(walk))
    if (walk->routine) return true;
  return false;
}

Routine *caller_routine(void) {
  Walk walk;
  return find_caller(&walk) ? walk.routine : NULL;
}

int32_t caller_line(void) {
  Walk walk;
  return find_caller(&walk) ? code_line_at(walk.routine->code, walk.pc) : 0;
}

static Frame *frame_to_change(const Walk *walk, void **owner) {
  *owner = NULL;
  return walk_is_compiled(walk) ? jit_force_frame(&walk->compiled, owner) : (Frame *)walk->record;
}

Value walk_self(const Walk *walk) {
  Value self = walk_register(walk, 0);
  return self != VALUE_UNDEF ? self : frame_to_change(walk, &(void *){NULL})->registers[0];
}

Value caller_self(void) {
  Walk walk;
  return find_caller_or_core(&walk) ? walk_self(&walk) : VALUE_NIL;
}

/* Everything but its registers is to be trusted. */
static const Frame *frame_to_read(const Walk *walk, Frame *copy) {
  void *owner;
  return walk_is_compiled(walk) && jit_peek_frame(&walk->compiled, copy) ? copy : frame_to_change(walk, &owner);
}

static Env *home_of(Env *env) {
  while (env->parent) env = env->parent;
  return env;
}

Block caller_block(void) {
  Walk walk;
  if (!find_caller(&walk)) return NO_BLOCK;
  Frame copy;
  const Frame *frame = frame_to_read(&walk, &copy);
  return frame->parent ? home_of(frame->parent)->block : frame->block;
}

Target *context_target(Value context, const Env *parent) {
  for (; !value_is_internal(context, &target_type); parent = parent->parent) {
    if (!parent) return NULL;
    context = parent->context;
  }
  return (Target *)context;
}

Target *env_target(const Env *env) { return context_target(env->context, env->parent); }

Target *caller_target(void) {
  Walk walk;
  if (!find_caller(&walk)) return NULL;
  Frame copy;
  const Frame *frame = frame_to_read(&walk, &copy);
  return context_target(frame->context, frame->parent);
}

static Scope *scope_in(const Routine *routine, Value context, const Env *parent, bool *in_body) {
  bool unwanted;
  if (!in_body) in_body = &unwanted;
  *in_body = !value_is_internal(context, &target_type);
  if (value_is_internal(context, &scope_type)) return (Scope *)context;
  if (!parent) return routine->scope;
  bool outer_in_body;
  Scope *outer = env_scope(parent, &outer_in_body);
  if (routine->code->kind == CODE_EVAL && routine->scope != outer) return routine->scope;
  *in_body &= outer_in_body;
  return outer;
}

Scope *env_scope(const Env *env, bool *in_body) { return scope_in(env->routine, env->context, env->parent, in_body); }

Scope *caller_scope(bool *in_body) {
  Walk walk;
  if (!find_caller_or_core(&walk)) {
    if (in_body) *in_body = false;
    return scope_new_top();
  }
  Frame copy;
  const Frame *frame = frame_to_read(&walk, &copy);
  return scope_in(frame->routine, frame->context, frame->parent, in_body);
}

bool refinements_exist;

Value caller_refinements(void) {
  const Routine *routine = caller_routine();
  return routine ? routine->scope->refinements : NO_REFINEMENTS;
}

/* The frame goes on in a Routine of its own, since other runs of a block, and the methods defined before the
 * `using`, must not be affected. The interpreter notices because the frame's `routine` has changed. */
void caller_set_refinements(Value refinements) {
  Walk walk;
  void *owner;
  if (!find_caller(&walk)) return;
  Frame *frame = frame_to_change(&walk, &owner);
  Routine *before = frame->routine,
          *after = routine_in_scope(before, scope_with_refinements(before->scope, refinements));
  frame->routine = after;
  if (value_is_internal(frame->context, &scope_type))
    frame->context = (Value)scope_with_refinements((Scope *)frame->context, refinements);
  if (owner) heap_note_write(owner);
  if (!frame->env) return;
  value_store(frame->env, (Value *)&frame->env->routine, (Value)after);
  value_store(frame->env, &frame->env->context, frame->context);
}

static void give_env(Frame *frame, Env *env, void *owner) {
  if (frame->env) env->specials = frame->env->specials;
  frame->env = env;
  if (owner) heap_note_write(owner);
}

/* Only live registers are copied: the others may hold anything, and an Env is traced precisely. */
static void move_registers_to_env(Frame *frame, void *owner) {
  const Code *code = frame->routine->code;
  Env *env = env_new(frame, code->register_count);
  Arena arena = {0};
  Liveness liveness = liveness_compute(code, &arena);
  const uint64_t *live = liveness_before(liveness, frame_pc(frame));
  BITSET_EACH (reg, live, liveness.words) env->slots[reg] = frame->registers[reg];
  arena_free(&arena);
  frame->registers = env->slots;
  frame->routine->uses_binding = true;
  give_env(frame, env, owner);
}

Env *frame_locals_env(Frame *frame) {
  if (!frame->routine->code->has_env && !frame_registers_are_in_env(frame)) move_registers_to_env(frame, NULL);
  return frame->env;
}

Env *walk_locals_env(const Walk *walk) {
  if (walk->routine->code->has_env) return frame_to_read(walk, &(Frame){0})->env;
  void *owner;
  Frame *frame = frame_to_change(walk, &owner);
  if (!frame_registers_are_in_env(frame)) move_registers_to_env(frame, owner);
  return frame->env;
}

Env *caller_env(void) {
  Walk walk;
  if (!find_caller_or_core(&walk)) raise_error(classes.runtime_error, "Can't create Binding Object on top of Fiber.");
  return walk_locals_env(&walk);
}

static Env *specials_env_at_a_glance(void) {
  const Record *record = vm.top;
  while (record && record->kind == RECORD_NATIVE) record = record->previous;
  bool is_parent = false;
  Env *env = record && record->kind == RECORD_COMPILED
                 ? jit_find_program_env((const CompiledRecord *)record, &is_parent)
                 : NULL;
  return env && is_parent ? fiber_specials_env(home_of(env)) : env;
}

/* NULL if the caller has none and `create` is false. */
static Env *specials_env(bool create) {
  Env *known = specials_env_at_a_glance();
  if (known) return known;
  Walk walk;
  if (!find_caller(&walk)) return NULL;
  Frame copy;
  const Frame *read = frame_to_read(&walk, &copy);
  if (read->parent) return fiber_specials_env(home_of(read->parent));
  if (read->env || !create) return read->env;
  void *owner;
  Frame *frame = frame_to_change(&walk, &owner);
  frame->routine->keeps_env = true;
  give_env(frame, env_new(frame, 0), owner);
  return frame->env;
}

/* An Env's `specials` is false for none, an Array of both, or just the last match, which is nearly always all. */
Value caller_special(Special which) {
  const Env *env = specials_env(false);
  if (!env || env->specials == VALUE_FALSE) return VALUE_NIL;
  if (value_is_array(env->specials)) return array_at(env->specials, which);
  return which == SPECIAL_LAST_MATCH ? env->specials : VALUE_NIL;
}

void caller_set_special(Special which, Value value) {
  Env *env = specials_env(value != VALUE_NIL);
  if (!env) return;
  if (value_is_array(env->specials))
    array_put(env->specials, which, value);
  else if (which == SPECIAL_LAST_MATCH)
    value_store(env, &env->specials, value);
  else
    value_store(env, &env->specials, ARRAY_OF(env->specials == VALUE_FALSE ? VALUE_NIL : env->specials, value));
}

Value walk_handled_exception(const Walk *walk) {
  if (!walk->routine) {
    bool has_value = walk->record->kind == RECORD_HANDLING || walk->record->kind == RECORD_EXTENSION;
    return has_value ? ((ValueRecord *)walk->record)->value : VALUE_UNDEF;
  }
  VECTOR_EACH (handler, &walk->routine->code->handlers) {
    if (handler->kind != HANDLER_RUNNING || walk->pc < handler->start || walk->pc >= handler->end) continue;
    Value thrown = walk_register(walk, handler->reg); /* What compiled code has not made is a jump. */
    if (thrown != VALUE_UNDEF && thrown_is_exception(thrown)) return thrown;
  }
  return VALUE_UNDEF;
}

Value current_exception(void) {
  for (Walk walk = {0}; walk_next(&walk);) {
    Value exception = walk_handled_exception(&walk);
    if (exception != VALUE_UNDEF) return exception;
  }
  return VALUE_NIL;
}
