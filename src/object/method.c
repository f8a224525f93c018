/* Method entries, and the tables that hold them. */
#include "object/method.h"

bool defining_builtins;

static void trace_method(void *cell) {
  const Method *method = cell;
  heap_mark_cell(method->owner);
  heap_mark_cell(method->original_owner);
  if (method->kind == METHOD_RUBY) heap_mark_cell(method->routine);
  if (method->kind == METHOD_PROC) heap_mark(method->proc);
}

static const DataType method_type = {.name = "method entry", .trace = trace_method};

Method *method_new(MethodKind kind, Class *owner, Symbol name, Visibility visibility) {
  Method *method = internal_allocate(&method_type, sizeof(Method));
  method->kind = kind;
  method->visibility = visibility;
  method->name = method->original_name = symbol_keep(name);
  method->owner = method->original_owner = owner;
  method->is_builtin = defining_builtins;
  return method;
}

Method *method_copy(const Method *method, Class *owner, Symbol name, Visibility visibility) {
  Method *copy = internal_allocate(&method_type, sizeof(Method));
  Internal own = copy->internal;
  *copy = *method;
  copy->internal = own;
  copy->owner = owner;
  copy->name = symbol_keep(name);
  copy->visibility = visibility;
  copy->is_builtin = method->is_builtin && (defining_builtins || symbol_equal(name, method->original_name));
  return copy;
}

void method_add(Method *method) {
  table_put(&method->owner->methods, method->name.id, (Value)method);
  heap_note_write(method->owner);
  method_name_changed(method->owner, method->name);
}

void method_remove(Class *owner, Symbol name) {
  table_remove(&owner->methods, name.id);
  method_name_changed(owner, name);
}

static void define_row(Class *class, const MethodDef *row, Visibility visibility) {
  Method *method = method_new(METHOD_NATIVE, class, symbol_from_text(row->name), visibility);
  method->native = row;
  method->fixed_arity = (int8_t)(row->fn0 ? 0 : row->fn1 ? 1 : row->fn2 ? 2 : row->fn3 ? 3 : -1);
  method_add(method);
}

void define_methods(Class *class, const MethodDef *table) {
  for (const MethodDef *row = table; row->name; row++) define_row(class, row, row->visibility);
}

void define_singleton_methods(Class *class, const MethodDef *table) {
  define_methods(singleton_class_of((Value) class), table);
}

void define_module_functions(Class *module, const MethodDef *table) {
  for (const MethodDef *row = table; row->name; row++) {
    define_row(module, row, VISIBILITY_PRIVATE);
    define_row(singleton_class_of((Value)module), row, VISIBILITY_PUBLIC);
  }
}

void define_primitives(const MethodDef *table) { define_singleton_methods(classes.primitive, table); }
