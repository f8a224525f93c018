/* Global variables, and those of them that an extension keeps or computes itself. */
#include "vm/global.h"

#include "capi/capi.h"
#include "vm/caller.h"

typedef struct {
  VALUE *variable;
  rb_gvar_getter_t *getter;
  rb_gvar_setter_t *setter;
} Hooks;

static Table hooks_by_global;

static Symbol global_name(const char *name) {
  return name[0] == '$' ? symbol_from_text(name) : string_to_symbol(string_printf("$%s", name));
}

VALUE rb_gv_get(const char *name) { return global_get(global_find(global_name(name))); }

VALUE rb_gv_set(const char *name, VALUE value) {
  global_set(global_find(global_name(name)), value);
  return value;
}

VALUE rb_gvar_var_getter(UNUSED ID name, VALUE *variable) { return variable ? *variable : VALUE_NIL; }

void rb_gvar_var_setter(VALUE value, UNUSED ID name, VALUE *variable) {
  if (variable) *variable = value;
}

void rb_gvar_readonly_setter(VALUE value, ID name, UNUSED VALUE *variable) {
  global_read_only(global_find(symbol_from_id(name)), value);
}

static const Hooks *hooks_of(const Global *global) {
  return (const Hooks *)table_get(&hooks_by_global, (uintptr_t)global);
}

static Value get_hooked(Global *global) {
  return hooks_of(global)->getter(id_from_symbol(global->name), hooks_of(global)->variable);
}

static void set_hooked(Global *global, Value value) {
  hooks_of(global)->setter(value, id_from_symbol(global->name), hooks_of(global)->variable);
}

void rb_define_hooked_variable(const char *name, VALUE *variable, rb_gvar_getter_t *getter, rb_gvar_setter_t *setter) {
  if (variable) rb_gc_register_address(variable);
  Global *global = define_global(symbol_text(global_name(name)), VALUE_NIL, get_hooked, set_hooked);
  Hooks hooks = {variable, getter ? getter : rb_gvar_var_getter, setter ? setter : rb_gvar_var_setter};
  memory_free((void *)hooks_of(global));
  table_put(&hooks_by_global, (uintptr_t)global, (uintptr_t)memory_copy(&hooks, sizeof hooks));
}

void rb_define_variable(const char *name, VALUE *variable) { rb_define_hooked_variable(name, variable, NULL, NULL); }

void rb_define_readonly_variable(const char *name, const VALUE *variable) {
  rb_define_hooked_variable(name, (VALUE *)variable, NULL, rb_gvar_readonly_setter);
}

static VALUE get_false(UNUSED ID name, UNUSED VALUE *variable) { return VALUE_FALSE; }

void rb_define_virtual_variable(const char *name, rb_gvar_getter_t *getter, rb_gvar_setter_t *setter) {
  rb_define_hooked_variable(name, NULL, getter ? getter : get_false, setter ? setter : rb_gvar_readonly_setter);
}

void rb_alias_variable(ID new_name, ID old_name) { global_alias(symbol_from_id(new_name), symbol_from_id(old_name)); }
VALUE rb_f_global_variables(void) { return call_builtin(rb_mKernel, SYM("global_variables"), NO_ARGS, NO_BLOCK); }
VALUE rb_lastline_get(void) { return caller_special(SPECIAL_LAST_LINE); }
void rb_lastline_set(VALUE line) { caller_set_special(SPECIAL_LAST_LINE, line); }
