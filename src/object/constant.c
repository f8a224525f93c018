#include "object/constant.h"

#include "object/string.h"

static void trace_constant(void *cell) {
  const Constant *constant = cell;
  heap_mark(constant->value);
  heap_mark(constant->autoload_path);
  heap_mark(constant->file);
}

typedef struct {
  Internal internal;
  Table by_name; /* Symbol id -> ConstantWatch */
} Watches;

static void trace_watches(void *cell) {
  TABLE_EACH (entry, &((Watches *)cell)->by_name) heap_mark(entry->value);
}

static const DataType constant_type = {.name = "constant", .trace = trace_constant};
static const DataType watch_type = {.name = "constant watch"};
static const DataType watches_type = {.name = "constant watches", .trace = trace_watches};

/* In a cell, so that a minor collection looks at it only after it has changed. */
static Watches *watches;

ConstantWatch *constant_watch(Symbol name) {
  if (!watches) {
    heap_add_root(&watches);
    watches = internal_allocate(&watches_type, sizeof(Watches));
  }
  ConstantWatch *watch = (ConstantWatch *)table_get(&watches->by_name, name.id);
  if (watch) return watch;
  watch = internal_allocate(&watch_type, sizeof(ConstantWatch));
  table_put(&watches->by_name, name.id, (Value)watch);
  heap_note_write(watches);
  return watch;
}

void constant_name_changed(Symbol name) {
  ConstantWatch *watch = watches ? (ConstantWatch *)table_get(&watches->by_name, name.id) : NULL;
  if (!watch) return;
  table_remove(&watches->by_name, name.id);
  assumption_break(&watch->unchanged);
}

static void name_module(Class *module, const Class *under, Symbol name) {
  bool permanent = under == classes.object || under->has_permanent_name;
  if (module->has_permanent_name || (!permanent && module->name != VALUE_NIL)) return;
  Value path = string_from_symbol(name);
  if (under != classes.object) {
    Value last = path;
    path = class_display_name(under);
    string_append_text(path, "::");
    string_append(path, last);
  }
  value_header(path)->flags |= FLAG_FROZEN;
  value_store(module, &module->name, path);
  module->has_permanent_name = permanent;
  if (!permanent) return;
  TABLE_EACH (entry, &module->constants) {
    Value inner = ((Constant *)entry->value)->value;
    if (value_is_module(inner)) name_module(as_class(inner), module, (Symbol){(uint32_t)entry->key});
  }
}

Constant *constant_set(Class *module, Symbol name, Value value) {
  Constant *constant = constant_own(module, name);
  if (!constant) {
    constant = internal_allocate(&constant_type, sizeof(Constant));
    constant->file = VALUE_NIL;
    table_put(&module->constants, name.id, (Value)constant);
    heap_note_write(module);
  }
  constant->autoload_path = VALUE_NIL;
  value_store(constant, &constant->value, value);
  if (value_is_module(value)) name_module(as_class(value), module, name);
  constant_name_changed(name);
  return constant;
}

void constant_remove(Class *module, Symbol name) {
  table_remove(&module->constants, name.id);
  constant_name_changed(name);
}

void define_constant(Class *module, const char *name, Value value) {
  constant_set(module, symbol_from_text(name), value);
}
