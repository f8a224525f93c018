/* Reflection on class variables. */
#include "core/module/module.h"
#include "vm/definitions.h"

static Symbol checked_name(Value self, Value value) { return value_to_variable_name(self, value, "@@"); }

static Value module_variable_get(Value self, Value name) {
  return class_variable_get(as_class(self), checked_name(self, name));
}

static Value module_variable_set(Value self, Value name, Value value) {
  class_variable_set(as_class(self), checked_name(self, name), value);
  return value;
}

static Value module_has_variable(Value self, Value name) {
  return value_from_bool(class_variable_lookup(as_class(self), checked_name(self, name)) != VALUE_UNDEF);
}

static Value module_remove_variable(Value self, Value value) {
  Class *module = as_class(self);
  Symbol name = checked_name(self, value);
  check_module_not_frozen(module);
  Value removed = table_get(&module->class_variables, name.id);
  if (table_remove(&module->class_variables, name.id)) return removed;
  const char *text = symbol_text(name);
  raise_name_error(self, name,
                   class_variable_lookup(module, name) == VALUE_UNDEF
                       ? string_printf("class variable %s not defined for %s", text, module_text(module))
                       : string_printf("cannot remove %s for %s", text, module_text(module)));
}

static void note_variables(Value seen, const Class *module) {
  TABLE_EACH (entry, &module->class_variables)
    hash_store(seen, value_from_symbol((Symbol){(uint32_t)entry->key}), VALUE_TRUE);
}

static Value module_variables(Value self, Args args, UNUSED Block block) {
  Class *module = as_class(self);
  Value seen = hash_new_by_identity();
  note_variables(seen, module);
  if (value_is_truthy(args_at(args, 0, VALUE_TRUE))) {
    Class *heir = module->is_singleton && value_is_module(module->attached) ? as_class(module->attached) : module;
    EACH_ANCESTOR (at, heir) note_variables(seen, ancestor_module(at));
  }
  Value names = array_new();
  for (HashCursor at = {0}; hash_next(seen, &at);) array_push(names, at.key);
  return names;
}

static const MethodDef methods[] = {
    {"class_variable_get", .fn1 = module_variable_get},      {"class_variable_set", .fn2 = module_variable_set},
    {"class_variable_defined?", .fn1 = module_has_variable}, {"remove_class_variable", .fn1 = module_remove_variable},
    {"class_variables", .fn = module_variables, .max = 1},   {0},
};

void module_class_variables_init(void) { define_methods(classes.module, methods); }
