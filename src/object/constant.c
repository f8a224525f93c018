#include "object/constant.h"

#include "object/hash.h"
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

static Value path_under(const Class *under, Symbol name) {
  Value path = string_from_symbol(name);
  if (under != classes.object) {
    Value last = path;
    path = class_display_name(under);
    string_append_text(path, "::");
    string_append(path, last);
  }
  value_header(path)->flags |= FLAG_FROZEN;
  return path;
}

static void name_module(Class *module, const Class *under, Symbol name) {
  bool permanent = under == classes.object || under->has_permanent_name;
  if (module->has_permanent_name || (!permanent && module->name != VALUE_NIL)) return;
  value_store(module, &module->name, path_under(under, name));
  module->has_permanent_name = permanent;
  if (!permanent) return;
  TABLE_EACH (entry, &module->constants) {
    Value inner = ((Constant *)entry->value)->value;
    if (value_is_module(inner)) name_module(as_class(inner), module, (Symbol){(uint32_t)entry->key});
  }
}

/* `renamed` is the set of those done already, since modules may contain one another. */
static void rename_module(Class *module, Value name, Value renamed) {
  value_store(module, &module->name, name);
  hash_store(renamed, (Value)module, VALUE_TRUE);
  TABLE_EACH (entry, &module->constants) {
    Value inner = ((Constant *)entry->value)->value;
    if (!value_is_module(inner) || as_class(inner)->has_permanent_name || hash_lookup(renamed, inner) != VALUE_UNDEF)
      continue;
    rename_module(as_class(inner), value_is_nil(name) ? name : path_under(module, (Symbol){(uint32_t)entry->key}),
                  renamed);
  }
}

void module_name_temporarily(Class *module, Value name) { rename_module(module, name, hash_new_by_identity()); }

Constant *constant_set(Class *module, Symbol name, Value value) {
  Constant *constant = constant_own(module, name);
  if (!constant) {
    constant = internal_allocate(&constant_type, sizeof(Constant));
    constant->file = VALUE_NIL;
    table_put(&module->constants, symbol_keep(name).id, (Value)constant);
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
