/* Defining classes and modules, their names and ancestors, and allocators. */
#include "capi/wrapper.h"
#include "vm/constant_lookup.h"
#include "vm/definitions.h"

/* Extensions keep what these functions return in variables that they do not register. */
static Value kept(Value module) {
  rb_gc_register_mark_object(module);
  return module;
}

static const char *qualified_name(const Class *outer, Symbol name) {
  if (outer == classes.object) return symbol_text(name);
  return string_bytes(string_printf("%s::%s", string_bytes(class_display_name(outer)), symbol_text(name)));
}

static void check_reopening(const Class *outer, Symbol name, Value existing, Value superclass) {
  if (!value_is_class(existing))
    raise_error(classes.type_error, "%s is not a class (%s)", qualified_name(outer, name), class_text(existing));
  Value actual = (Value)as_class(existing)->superclass;
  if (actual == superclass) return;
  if (outer == classes.object) raise_error(classes.type_error, "superclass mismatch for class %s", symbol_text(name));
  raise_error(classes.type_error, "superclass mismatch for class %s (%s is given but was %s)",
              qualified_name(outer, name), inspect_text(actual), inspect_text(superclass));
}

VALUE rb_define_class_id_under(VALUE outer_value, ID id, VALUE superclass) {
  Class *outer = class_from(outer_value);
  Symbol name = symbol_from_id(id);
  Value existing = constant_load_own(outer, name);
  if (existing != VALUE_UNDEF) {
    check_reopening(outer, name, existing, superclass);
    return kept(existing);
  }
  if (!superclass) raise_error(classes.argument_error, "no super class for '%s'", qualified_name(outer, name));
  return kept((Value)make_named_subclass(superclass, outer, name));
}

VALUE rb_define_class_under(VALUE outer, const char *name, VALUE superclass) {
  return rb_define_class_id_under(outer, rb_intern(name), superclass);
}

VALUE rb_define_class(const char *name, VALUE superclass) {
  return rb_define_class_under(rb_cObject, name, superclass);
}

VALUE rb_define_module_id_under(VALUE outer_value, ID id) {
  Class *outer = class_from(outer_value);
  Symbol name = symbol_from_id(id);
  Value module = constant_load_own(outer, name);
  if (module == VALUE_UNDEF)
    assign_constant(outer, name, module = rb_module_new());
  else if (!value_has_type(module, TYPE_MODULE))
    raise_error(classes.type_error, "%s is not a module (%s)", qualified_name(outer, name), class_text(module));
  return kept(module);
}

VALUE rb_define_module_under(VALUE outer, const char *name) {
  return rb_define_module_id_under(outer, rb_intern(name));
}
VALUE rb_define_module(const char *name) { return rb_define_module_under(rb_cObject, name); }

void rb_check_inheritable(VALUE superclass) { check_inheritable(superclass); }
VALUE rb_class_new(VALUE superclass) { return (Value)class_new(check_inheritable(superclass)); }
VALUE rb_define_class_id(UNUSED ID name, VALUE superclass) {
  return rb_class_new(superclass ? superclass : rb_cObject);
}
VALUE rb_module_new(void) { return (Value)module_new(classes.module); }
VALUE rb_define_module_id(UNUSED ID name) { return rb_module_new(); }

VALUE rb_class_inherited(VALUE superclass, VALUE klass) {
  return call1(superclass ? superclass : rb_cObject, SYM("inherited"), klass);
}

static Class *mixin_for(Class *class, VALUE module) {
  check_module_not_frozen(class);
  Check_Type(module, T_MODULE);
  return as_class(module);
}

void rb_include_module(VALUE klass, VALUE module) {
  class_include(as_class(klass), mixin_for(class_from(klass), module));
}
void rb_prepend_module(VALUE klass, VALUE module) {
  class_prepend(as_class(klass), mixin_for(class_from(klass), module));
}
void rb_extend_object(VALUE object, VALUE module) { rb_include_module((Value)singleton_class_of(object), module); }
VALUE rb_singleton_class(VALUE object) { return (Value)expose_singleton_class(object); }

VALUE rb_class_real(VALUE klass) { return klass ? (Value)class_skip_singletons(as_class(klass)) : 0; }

VALUE rb_class_superclass(VALUE klass) {
  if (!value_is_class(klass)) raise_error(classes.type_error, "uninitialized class");
  return call_builtin(klass, SYM("superclass"), NO_ARGS, NO_BLOCK);
}

VALUE rb_class_get_superclass(VALUE klass) { return klass ? (Value)as_class(klass)->superclass : 0; }

static Value ask(Value module, Symbol name, Args args) { return call_builtin(module, name, args, NO_BLOCK); }

VALUE rb_class_subclasses(VALUE klass) { return ask(klass, SYM("subclasses"), NO_ARGS); }
VALUE rb_class_attached_object(VALUE klass) { return ask(klass, SYM("attached_object"), NO_ARGS); }
VALUE rb_class_inherited_p(VALUE module, VALUE other) { return ask((Value)class_from(module), SYM("<="), ARGS(other)); }
VALUE rb_mod_ancestors(VALUE module) { return ask(module, SYM("ancestors"), NO_ARGS); }
VALUE rb_mod_included_modules(VALUE module) { return ask(module, SYM("included_modules"), NO_ARGS); }
VALUE rb_mod_include_p(VALUE module, VALUE other) { return ask(module, SYM("include?"), ARGS(other)); }

VALUE rb_class_instance_methods(int argc, const VALUE *argv, VALUE module) {
  return ask(module, SYM("instance_methods"), args_from(argc, argv));
}

VALUE rb_class_public_instance_methods(int argc, const VALUE *argv, VALUE module) {
  return ask(module, SYM("public_instance_methods"), args_from(argc, argv));
}

VALUE rb_class_protected_instance_methods(int argc, const VALUE *argv, VALUE module) {
  return ask(module, SYM("protected_instance_methods"), args_from(argc, argv));
}

VALUE rb_class_private_instance_methods(int argc, const VALUE *argv, VALUE module) {
  return ask(module, SYM("private_instance_methods"), args_from(argc, argv));
}

VALUE rb_mod_module_eval(int argc, const VALUE *argv, VALUE module) {
  return call_builtin(module, SYM("module_eval"), args_from(argc, argv), current_block());
}

VALUE rb_mod_module_exec(int argc, const VALUE *argv, VALUE module) {
  return call_builtin(module, SYM("module_exec"), args_from(argc, argv), current_block());
}

VALUE rb_mod_name(VALUE module) { return class_from(module)->name; }
VALUE rb_class_path_cached(VALUE module) { return rb_mod_name(module); }

VALUE rb_class_path(VALUE module) {
  return value_is_nil(rb_mod_name(module)) ? class_display_name(as_class(module)) : rb_mod_name(module);
}

VALUE rb_class_name(VALUE klass) { return rb_class_path(rb_class_real((Value)class_from(klass))); }
const char *rb_class2name(VALUE klass) { return string_bytes(rb_class_name(klass)); }

/* `path` has been followed as far as `start`, where the name of one of `outer`'s constants begins. */
static Value module_at(Value outer, Value path, int64_t start) {
  const char *text = string_bytes(path), *separator = strstr(text + start, "::");
  int64_t end = separator ? separator - text : string_bytesize(path);
  Symbol name = string_to_symbol(string_byte_slice(path, start, end - start));
  Value found =
      constant_is_defined(as_class(outer), name, SEARCH_OWN) ? constant_load_own(as_class(outer), name) : VALUE_UNDEF;
  if (found == VALUE_UNDEF)
    raise_error(classes.argument_error, "undefined class/module %.*s", (int)(separator ? end + 2 : end), text);
  if (!value_is_module(found)) raise_error(classes.type_error, "%s does not refer to class/module", text);
  return separator ? module_at(found, path, end + 2) : found;
}

VALUE rb_path_to_class(VALUE path) {
  Check_Type(path, T_STRING);
  if (string_bytesize(path) == 0 || string_bytes(path)[0] == '#')
    raise_error(classes.argument_error, "can't retrieve anonymous class %s", string_bytes(path));
  return module_at(rb_cObject, string_frozen(path), 0);
}

VALUE rb_path2class(const char *path) { return rb_path_to_class(string_from_text(path)); }

/* Subclasses copied the allocator when they were made, and compiled code may have it inlined in a `new`. */
static void replace_allocator(Class *class, Allocator old, Allocator allocator) {
  class->allocator = allocator;
  for (uint32_t id = 1; class->no_heirs.broken && id < class_table_size; id++) {
    Class *heir = class_table[id];
    if (heir && heir->superclass == class && !heir->is_singleton && heir->allocator == old)
      replace_allocator(heir, old, allocator);
  }
}

void rb_define_alloc_func(VALUE klass, rb_alloc_func_t allocator) {
  Check_Type(klass, T_CLASS);
  replace_allocator(as_class(klass), as_class(klass)->allocator, (Allocator)(void (*)(void))allocator);
  method_name_changed(class_of(klass), SYM("new"));
}

void rb_undef_alloc_func(VALUE klass) { rb_define_alloc_func(klass, NULL); }

rb_alloc_func_t rb_get_alloc_func(VALUE klass) {
  Check_Type(klass, T_CLASS);
  return (rb_alloc_func_t)(void (*)(void))as_class(klass)->allocator;
}
