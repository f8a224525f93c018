/* The table of runtime functions, and those behind `defined?`, class variables and Bindings. */
#include "core/eval.h"
#include "core/kernel/kernel.h"
#include "vm/caller.h"
#include "vm/constant_lookup.h"
#include "vm/definitions.h"
#include "vm/global.h"
#include "vm/runtime_handlers.h"

#define AS_ENTRY(name, handler, meaning) runtime_##handler,
const RuntimeHandler runtime_handlers[] = {RUNTIME_FUNCTIONS(AS_ENTRY)};

/* The innermost scope that is a `class` or a `module`; the top level's if there is none. */
static const Scope *class_variable_scope(const Routine *routine) {
  const Scope *scope = routine->scope;
  while (scope->parent && (scope->only_defines || !scope->module || scope->module->is_singleton)) scope = scope->parent;
  return scope;
}

static Class *class_variable_base(const Routine *routine) {
  const Scope *scope = class_variable_scope(routine);
  if (!scope->parent) raise_error(classes.runtime_error, "class variable access from toplevel");
  return scope->module;
}

HANDLER(get_class_variable) { return class_variable_get(class_variable_base(routine), symbol_value(arguments[0])); }

HANDLER(set_class_variable) {
  class_variable_set(class_variable_base(routine), symbol_value(arguments[0]), arguments[1]);
  return arguments[1];
}

HANDLER(has_class_variable) {
  return value_from_bool(class_variable_lookup(class_variable_scope(routine)->module, symbol_value(arguments[0])) !=
                         VALUE_UNDEF);
}

HANDLER(has_variable) {
  return value_from_bool(value_can_have_variables(arguments[0]) &&
                         variable_lookup(arguments[0], symbol_value(arguments[1])) != VALUE_UNDEF);
}

HANDLER(has_global) { return value_from_bool(global_find(symbol_value(arguments[0]))->is_defined); }

HANDLER(has_constant) {
  return value_from_bool(constant_is_defined_lexically(routine->scope, symbol_value(arguments[0])));
}

HANDLER(has_scoped) { return value_from_bool(constant_is_defined_scoped(arguments[0], symbol_value(arguments[1]))); }

HANDLER(has_method) {
  Value receiver = arguments[0];
  Symbol name = symbol_value(arguments[1]);
  const Target *target = method_lookup_with(class_of(receiver), name, routine->scope->refinements);
  if (!target->method) return value_from_bool(object_responds_to_missing(receiver, name, false));
  if (target->visibility == VISIBILITY_PUBLIC || value_is_truthy(arguments[3])) return VALUE_TRUE;
  return value_from_bool(target->visibility == VISIBILITY_PROTECTED &&
                         value_is_kind_of(arguments[2], target->method->owner));
}

HANDLER(has_super) {
  const Target *from = caller_target();
  if (!from) return VALUE_FALSE;
  return value_from_bool(method_lookup_super(from, routine->scope->refinements)->method);
}

HANDLER(keep_env) {
  binding_keep_env(arguments[0], caller_env());
  return VALUE_NIL;
}
