/* Instance variables, class variables and constants. */
#include "capi/capi.h"
#include "core/module/module.h"
#include "core/struct/record.h"
#include "vm/constant_lookup.h"
#include "vm/definitions.h"

VALUE rb_ivar_get(VALUE object, ID name) { return variable_get(object, symbol_from_id(name)); }
VALUE rb_attr_get(VALUE object, ID name) { return rb_ivar_get(object, name); }
VALUE rb_iv_get(VALUE object, const char *name) { return variable_get(object, symbol_from_text(name)); }
VALUE rb_iv_set(VALUE object, const char *name, VALUE value) { return rb_ivar_set(object, rb_intern(name), value); }

VALUE rb_ivar_set(VALUE object, ID name, VALUE value) {
  check_not_frozen(object);
  variable_set(object, symbol_from_id(name), value);
  return value;
}

VALUE rb_ivar_defined(VALUE object, ID name) {
  return value_from_bool(variable_lookup(object, symbol_from_id(name)) != VALUE_UNDEF);
}

/* What CRuby keeps elsewhere than in variables. */
static bool is_engines_own(Value object, Symbol name) {
  return symbol_equal(name, SYM("object_id")) || record_is_field(name) ||
         value_has_type(variable_get(object, name), TYPE_INTERNAL);
}

static Value visible_names(Value object) {
  Value names = variable_names(object), visible = array_new();
  for (int64_t i = 0; i < array_size(names); i++)
    if (!is_engines_own(object, symbol_value(array_at(names, i)))) array_push(visible, array_at(names, i));
  return visible;
}

unsigned long rb_ivar_count(VALUE object) { return (unsigned long)array_size(visible_names(object)); }

void rb_ivar_foreach(VALUE object, int (*visit)(ID name, VALUE value, unsigned long data), unsigned long data) {
  Value names = visible_names(object);
  for (int64_t i = 0; i < array_size(names); i++) {
    Symbol name = symbol_value(array_at(names, i));
    if (visit(id_from_symbol(name), variable_get(object, name), data) == ST_STOP) return;
  }
}

VALUE rb_obj_instance_variables(VALUE object) {
  return call_builtin(object, SYM("instance_variables"), NO_ARGS, NO_BLOCK);
}

VALUE rb_obj_remove_instance_variable(VALUE object, VALUE name) {
  return call_builtin(object, SYM("remove_instance_variable"), ARGS(name), NO_BLOCK);
}

void rb_free_generic_ivar(VALUE object) {
  Value names = visible_names(object);
  for (int64_t i = 0; i < array_size(names); i++) variable_remove(object, symbol_value(array_at(names, i)));
}

void rb_copy_generic_ivar(VALUE copy, VALUE source) {
  check_not_frozen(copy);
  if (!value_can_have_variables(source) || !((const Object *)source)->header.shape_id) return;
  Value names = visible_names(source);
  for (int64_t i = 0; i < array_size(names); i++) {
    Symbol name = symbol_value(array_at(names, i));
    variable_set(copy, name, variable_get(source, name));
  }
}

VALUE rb_cvar_get(VALUE klass, ID name) { return class_variable_get(class_from(klass), symbol_from_id(name)); }
void rb_cvar_set(VALUE klass, ID name, VALUE value) {
  class_variable_set(class_from(klass), symbol_from_id(name), value);
}

VALUE rb_cvar_defined(VALUE klass, ID name) {
  return value_from_bool(class_variable_lookup(class_from(klass), symbol_from_id(name)) != VALUE_UNDEF);
}

static ID class_variable_id(VALUE klass, const char *text) {
  Symbol name = symbol_from_text(text);
  if (!name_is_variable(name, "@@"))
    raise_name_error(klass, name, string_printf("'%s' is not a class variable name", text));
  return id_from_symbol(name);
}

VALUE rb_cv_get(VALUE klass, const char *name) { return rb_cvar_get(klass, class_variable_id(klass, name)); }
void rb_cv_set(VALUE klass, const char *name, VALUE value) {
  rb_cvar_set(klass, class_variable_id(klass, name), value);
}
void rb_define_class_variable(VALUE klass, const char *name, VALUE value) { rb_cv_set(klass, name, value); }

/* Unlike Module#const_get, these see private constants. */
static Value get_constant(VALUE module, ID id, ConstantSearch search) {
  Class *owner;
  Symbol name = symbol_from_id(id);
  const Constant *constant = constant_find(class_from(module), name, search, &owner);
  if (LIKELY(constant && constant->value != VALUE_UNDEF && !constant->is_deprecated)) return constant->value;
  Value value = constant && constant->is_private ? constant_load_own(owner, name) : VALUE_UNDEF;
  return value == VALUE_UNDEF ? constant_get(as_class(module), name, search) : value;
}

VALUE rb_const_get(VALUE module, ID name) { return get_constant(module, name, SEARCH_ALL); }
VALUE rb_const_get_at(VALUE module, ID name) { return get_constant(module, name, SEARCH_OWN); }
VALUE rb_const_get_from(VALUE module, ID name) { return get_constant(module, name, SEARCH_ANCESTORS); }

static int has_constant(VALUE module, ID name, ConstantSearch search) {
  return constant_is_defined(class_from(module), symbol_from_id(name), search);
}

int rb_const_defined(VALUE module, ID name) { return has_constant(module, name, SEARCH_ALL); }
int rb_const_defined_at(VALUE module, ID name) { return has_constant(module, name, SEARCH_OWN); }
int rb_const_defined_from(VALUE module, ID name) { return has_constant(module, name, SEARCH_ANCESTORS); }

void rb_const_set(VALUE module, ID name, VALUE value) {
  assign_constant(class_from(module), symbol_from_id(name), value);
}

void rb_define_const(VALUE module, const char *name, VALUE value) {
  if (!name_is_constant(symbol_from_text(name))) warn("rb_define_const: invalid name '%s' for constant", name);
  rb_gc_register_mark_object(value);
  rb_const_set(module, rb_intern(name), value);
}

void rb_define_global_const(const char *name, VALUE value) { rb_define_const(rb_cObject, name, value); }

VALUE rb_mod_remove_const(VALUE module, VALUE name) {
  return call_builtin(module, SYM("remove_const"), ARGS(name), NO_BLOCK);
}

VALUE rb_const_remove(VALUE module, ID name) { return rb_mod_remove_const(module, rb_id2sym(name)); }

VALUE rb_mod_constants(int argc, const VALUE *argv, VALUE module) {
  return call_builtin(module, SYM("constants"), args_from(argc, argv), NO_BLOCK);
}

void rb_deprecate_constant(VALUE module, const char *name) {
  call_builtin(module, SYM("deprecate_constant"), ARGS(string_from_text(name)), NO_BLOCK);
}

VALUE rb_autoload_p(VALUE module, ID name) {
  return constant_autoload_path(class_from(module), symbol_from_id(name), SEARCH_ANCESTORS);
}

VALUE rb_autoload_load(VALUE module, ID name) {
  if (value_is_nil(constant_autoload_path(class_from(module), symbol_from_id(name), SEARCH_OWN))) return VALUE_FALSE;
  constant_load_own(as_class(module), symbol_from_id(name));
  return VALUE_TRUE;
}
