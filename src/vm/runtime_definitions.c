/* The runtime functions behind `def`, `alias`, `undef`, `class`, `module` and assigning a constant. */
#include "vm/caller.h"
#include "vm/constant_lookup.h"
#include "vm/definitions.h"
#include "vm/global.h"
#include "vm/runtime_handlers.h"
#include "vm/trace.h"
#include "vm/unused_block.h"

static void expect_assigned_variables(Class *owner, const Code *code) {
  check_stack();
  if (code->variables.count) {
    VECTOR_EACH (instruction, &code->instructions)
      if (instruction->op == OP_SET_VARIABLE) variable_expect(owner, code->variables.items[instruction->x]);
  }
  VECTOR_EACH (child, &code->children)
    if ((*child)->kind == CODE_BLOCK) expect_assigned_variables(owner, *child);
}

static Method *method_of(Routine *body, Class *owner, Visibility visibility) {
  Method *method = method_new(METHOD_RUBY, owner, body->code->name, visibility);
  value_store(method, (Value *)&method->routine, (Value)body);
  value_store(body, (Value *)&body->method, (Value)method);
  expect_assigned_variables(owner, body->code);
  unused_block_note_method(body->code);
  return method;
}

static Routine *child_routine(Routine *routine, Value child, Scope *scope) {
  return routine_for_child(routine, (uint32_t)fixnum_value(child), scope);
}

HANDLER(define_method) {
  bool in_body = false;
  Scope *scope = caller_scope(&in_body);
  Method *method = method_of(child_routine(routine, arguments[0], scope), scope_definee(scope),
                             in_body ? scope->visibility : VISIBILITY_PUBLIC);
  if (in_body && scope->makes_module_functions)
    add_module_function(method);
  else
    add_method(method);
  return value_from_symbol(method->name);
}

HANDLER(define_singleton_method) {
  Class *owner = singleton_class_of(arguments[0]);
  Method *method = method_of(child_routine(routine, arguments[1], caller_scope(NULL)), owner, VISIBILITY_PUBLIC);
  add_method(method);
  return value_from_symbol(method->name);
}

HANDLER(alias_method) {
  alias_method(scope_definee(caller_scope(NULL)), symbol_value(arguments[0]), symbol_value(arguments[1]));
  return VALUE_NIL;
}

HANDLER(alias_global) {
  global_alias(symbol_value(arguments[0]), symbol_value(arguments[1]));
  return VALUE_NIL;
}

HANDLER(undefine_method) {
  undefine_method(scope_definee(caller_scope(NULL)), symbol_value(arguments[0]));
  return VALUE_NIL;
}

HANDLER(constant_base) { return (Value)constant_base(routine->scope); }

HANDLER(assign_constant) {
  assign_constant(check_namespace(arguments[0]), symbol_value(arguments[1]), arguments[2]);
  return arguments[2];
}

NORETURN static void raise_wrong_kind(const Constant *constant, Symbol name, const char *kind) {
  Value message = string_printf("%s is not a %s", symbol_text(name), kind);
  if (!value_is_nil(constant->file))
    string_append_printf(message, "\n%s:%d: previous definition of %s was here", string_bytes(constant->file),
                         constant->line, symbol_text(name));
  raise_exception(exception_new(classes.type_error, message));
}

/* What `class` or `module` reopens, or NULL. `arguments` start with the namespace, the name and is_scoped. */
static Class *reopened(const Value *arguments, ObjectType type, const char *kind) {
  Class *base = check_namespace(arguments[0]);
  Symbol name = symbol_value(arguments[1]);
  Value existing = constant_load_own(base, name);
  if (existing == VALUE_UNDEF) return NULL;
  const Constant *constant = constant_own(base, name);
  if (value_is_truthy(arguments[2]) && constant->is_private)
    existing = constant_get_scoped((Value)base, name, &(bool){false});
  if (!value_has_type(existing, type)) raise_wrong_kind(constant, name, kind);
  return as_class(existing);
}

HANDLER(open_class) {
  bool has_superclass = count > 3;
  Value superclass = has_superclass ? arguments[3] : (Value)classes.object;
  if (!value_is_class(superclass)) check_inheritable(superclass);
  Symbol name = symbol_value(arguments[1]);
  Class *class = reopened(arguments, TYPE_CLASS, "class");
  if (!class) return (Value)make_named_subclass(superclass, as_class(arguments[0]), name);
  if (has_superclass && (Value) class->superclass != superclass)
    raise_error(classes.type_error, "superclass mismatch for class %s", symbol_text(name));
  return (Value) class;
}

HANDLER(open_module) {
  Class *module = reopened(arguments, TYPE_MODULE, "module");
  if (module) return (Value)module;
  module = module_new(classes.module);
  assign_constant(as_class(arguments[0]), symbol_value(arguments[1]), (Value)module);
  return (Value)module;
}

HANDLER(open_singleton_class) { return (Value)expose_singleton_class(arguments[0]); }

HANDLER(run_body) {
  Scope *scope = scope_new(routine->scope, as_class(arguments[0]));
  Routine *body = child_routine(routine, arguments[1], scope);
  trace_class_body(EVENT_CLASS, body->code, (Value)scope->module);
  Value result = run_routine(body, (Value)scope->module, NULL);
  trace_class_body(EVENT_END, body->code, (Value)scope->module);
  return result;
}
