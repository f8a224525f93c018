/* Reflection on instance variables, and the default `inspect`, which lists them. */
#include "core/kernel/kernel.h"
#include "core/module/module.h"

static Symbol variable_name(Value self, Value value) { return value_to_variable_name(self, value, "@"); }

static Value lookup(Value self, Symbol name) {
  return value_can_have_variables(self) ? variable_lookup(self, name) : VALUE_UNDEF;
}

static Value object_variables(Value self) {
  Value visible = array_new();
  if (!value_can_have_variables(self)) return visible;
  Value names = variable_names(self);
  for (int64_t i = 0; i < array_size(names); i++)
    if (symbol_text(symbol_value(array_at(names, i)))[0] == '@') array_push(visible, array_at(names, i));
  return visible;
}

static Value object_variable_get(Value self, Value name) {
  Value value = lookup(self, variable_name(self, name));
  return value == VALUE_UNDEF ? VALUE_NIL : value;
}

static Value object_variable_set(Value self, Value name, Value value) {
  Symbol symbol = variable_name(self, name);
  check_not_frozen(self);
  variable_set(self, symbol, value);
  return value;
}

static Value object_has_variable(Value self, Value name) {
  return value_from_bool(lookup(self, variable_name(self, name)) != VALUE_UNDEF);
}

static Value object_remove_variable(Value self, Value name) {
  Symbol symbol = variable_name(self, name);
  check_not_frozen(self);
  Value removed = variable_remove(self, symbol);
  if (removed != VALUE_UNDEF) return removed;
  raise_name_error(self, symbol,
                   string_printf("instance variable %s not defined for %s", symbol_text(symbol),
                                 string_bytes(value_default_to_s(self))));
}

static Value variables_to_inspect(Value self) {
  Value names = object_variables(self);
  Value wanted = call_if_responds(self, SYM("instance_variables_to_inspect"), NO_ARGS);
  if (wanted == VALUE_UNDEF || value_is_nil(wanted)) return names;
  if (!value_is_array(wanted))
    raise_error(classes.type_error,
                "Expected #instance_variables_to_inspect to return an Array or nil, but it returned %s",
                class_text(wanted));
  return call1(names, SYM("&"), wanted);
}

static Value inspect_variables(Value self, UNUSED Value other, bool recursive) {
  Value text = string_printf("#<%s:0x%016lx", class_text(self), (unsigned long)self);
  Value names = recursive ? array_new() : variables_to_inspect(self);
  if (recursive) string_append_text(text, " ...");
  for (int64_t i = 0; i < array_size(names); i++) {
    Symbol name = symbol_value(array_at(names, i));
    string_append_printf(text, "%s %s=", i ? "," : "", symbol_text(name));
    string_append(text, value_inspect(variable_get(self, name)));
  }
  string_append_text(text, ">");
  return text;
}

static Value object_inspect(Value self) { return guard_recursion(SYM("inspect"), self, VALUE_NIL, inspect_variables); }

static Value inspect_all_variables(UNUSED Value self) { return VALUE_NIL; }

static const MethodDef methods[] = {
    {"instance_variables", .fn0 = object_variables},
    {"instance_variable_get", .fn1 = object_variable_get},
    {"instance_variable_set", .fn2 = object_variable_set},
    {"instance_variable_defined?", .fn1 = object_has_variable},
    {"remove_instance_variable", .fn1 = object_remove_variable},
    {"inspect", .fn0 = object_inspect},
    {"instance_variables_to_inspect", .fn0 = inspect_all_variables, .visibility = VISIBILITY_PRIVATE},
    {0},
};

void kernel_variables_init(void) { define_methods(classes.kernel, methods); }
