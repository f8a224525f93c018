/* Sizes, counts and references, as functions of ObjectSpace. A cell that is the engine's own is shown in a wrapper. */
#include "objspace.h"

#include "core/struct/record.h"
#include "object/range.h"

typedef struct {
  Data data;
  Value cell;
} Wrapper;

static void trace_wrapper(void *wrapper) { heap_mark(((const Wrapper *)wrapper)->cell); }

static const DataType wrapper_type = {.name = "internal object wrapper", .trace = trace_wrapper};
static Class *wrapper_class;

static Value wrapped(Value cell) {
  Wrapper *wrapper = data_allocate(wrapper_class, &wrapper_type, sizeof(Wrapper));
  wrapper->cell = cell;
  return (Value)wrapper;
}

static Value unwrapped(Value object) {
  return value_is_data(object, &wrapper_type) ? ((Wrapper *)object)->cell : object;
}
static bool has_class(Value cell) { return value_type(cell) != TYPE_ENV && value_type(cell) != TYPE_INTERNAL; }
static Value type_symbol(Value cell) { return string_to_symbol_value(string_printf("T_%s", cell_type_name(cell))); }
static Value wrapper_type_symbol(Value self) { return type_symbol(unwrapped(self)); }
static Value wrapper_id(Value self) { return integer_from_uint64(unwrapped(self)); }

static Value wrapper_inspect(Value self) {
  return string_printf("#<InternalObject:%p T_%s>", (void *)unwrapped(self), cell_type_name(unwrapped(self)));
}

static Value memsize_of(UNUSED Value self, Value object) {
  return value_from_int(value_is_heap(object) ? (int64_t)cell_total_size(unwrapped(object)) : 0);
}

typedef struct {
  const Class *class; /* Or NULL for every cell. */
  int64_t size;
} Total;

static void add_size(void *cell, void *context) {
  Total *total = context;
  Value object = (Value)cell;
  if (value_type(object) != TYPE_NONE &&
      (!total->class || (has_class(object) && value_is_kind_of(object, total->class))))
    total->size += (int64_t)cell_total_size(object);
}

static Value memsize_of_all(UNUSED Value self, Args args, UNUSED Block block) {
  Value class = args_at(args, 0, VALUE_NIL);
  if (!value_is_nil(class) && !value_is_module(class)) raise_error(classes.type_error, "class or module required");
  Total total = {value_is_nil(class) ? NULL : as_class(class), 0};
  heap_each_cell(add_size, &total);
  return value_from_int(total.size);
}

static void collect(Value cell, void *table) { table_put(table, cell, true); }

static bool is_in_visible_variable(Value holder, Value cell) {
  Value names = value_can_have_variables(holder) ? variable_names(holder) : array_new();
  for (int64_t i = 0; i < array_size(names); i++) {
    Symbol name = symbol_value(array_at(names, i));
    if ((symbol_text(name)[0] == '@' || record_is_field(name)) && variable_get(holder, name) == cell) return true;
  }
  return false;
}

/* The engine keeps its own state in plain Strings, Arrays and Hashes too, and trusts that no program changes those. */
static bool is_for_programs(Value cell, Value holder, bool is_holder_wrapped) {
  if (!has_class(cell) || cell == (Value)classes.primitive) return false;
  if (value_is_string(cell) ? value_is_frozen(cell) : !value_is_array(cell) && !value_is_hash(cell)) return true;
  if (value_has_type(holder, TYPE_ENV)) return !((const Env *)holder)->routine->code->is_core;
  if (is_holder_wrapped) return false;
  return value_is_array(holder) || value_is_hash(holder) || value_is_range(holder) ||
         is_in_visible_variable(holder, cell);
}

static Value reachable_objects_from(UNUSED Value self, Value object) {
  if (!value_is_heap(object)) return VALUE_NIL;
  Value holder = unwrapped(object), found = array_new();
  Table cells = {0};
  bool was_enabled = heap_set_enabled(false);
  if (has_class(holder)) collect((Value)class_of(holder), &cells);
  cell_each_reference(holder, collect, &cells);
  TABLE_EACH (entry, &cells)
    array_push(found, is_for_programs(entry->key, holder, holder != object) ? entry->key : wrapped(entry->key));
  heap_set_enabled(was_enabled);
  table_free(&cells);
  return found;
}

static Value internal_class_of(UNUSED Value self, Value object) {
  return has_class(unwrapped(object)) ? (Value)class_of(unwrapped(object)) : VALUE_NIL;
}

static Value internal_super_of(UNUSED Value self, Value module) {
  if (!value_is_module(module)) raise_error(classes.argument_error, "class or module is expected");
  return as_class(module)->superclass ? (Value)as_class(module)->superclass : VALUE_NIL;
}

/* The tallies are keyed by the address of a name, or by a class. */
static void tally(Table *table, const void *key, size_t amount) {
  if (key) table_put(table, (uintptr_t)key, table_get(table, (uintptr_t)key) + amount);
}

static void tally_size(void *cell, void *table) {
  if (value_type((Value)cell) != TYPE_NONE) tally(table, cell_type_name((Value)cell), cell_total_size((Value)cell));
}

static void tally_internal(void *cell, void *table) {
  if (!has_class((Value)cell)) tally(table, cell_struct_name((Value)cell), 1);
}

static void tally_data(void *cell, void *table) {
  if (strcmp(cell_type_name((Value)cell), "DATA") == 0) tally(table, real_class_of((Value)cell), 1);
}

/* Pairs of a key and its tally. With a `prefix`, the keys are Symbols. */
static Value take_census(void (*visit)(void *cell, void *table), const char *prefix) {
  Table table = {0};
  Value pairs = array_new();
  bool was_enabled = heap_set_enabled(false);
  heap_each_cell(visit, &table);
  TABLE_EACH (entry, &table) {
    Value key = prefix ? string_to_symbol_value(string_printf("%s%s", prefix, (const char *)entry->key)) : entry->key;
    array_push(pairs, ARRAY_OF(key, integer_from_uint64(entry->value)));
  }
  heap_set_enabled(was_enabled);
  table_free(&table);
  return pairs;
}

static Value heap_sizes(UNUSED Value self) { return take_census(tally_size, "T_"); }
static Value heap_internal_counts(UNUSED Value self) { return take_census(tally_internal, "imemo_"); }
static Value heap_data_counts(UNUSED Value self) { return take_census(tally_data, NULL); }

static const MethodDef functions[] = {
    {"memsize_of", .fn1 = memsize_of},
    {"memsize_of_all", .fn = memsize_of_all, .max = 1},
    {"reachable_objects_from", .fn1 = reachable_objects_from},
    {"internal_class_of", .fn1 = internal_class_of},
    {"internal_super_of", .fn1 = internal_super_of},
    {0},
};

static const MethodDef internal_functions[] = {
    {"sizes", .fn0 = heap_sizes},
    {"internal_counts", .fn0 = heap_internal_counts},
    {"data_counts", .fn0 = heap_data_counts},
    {0},
};

static const MethodDef wrapper_methods[] = {
    {"type", .fn0 = wrapper_type_symbol},
    {"internal_object_id", .fn0 = wrapper_id},
    {"inspect", .fn0 = wrapper_inspect},
    {0},
};

void objspace_library_init(void) {
  Class *object_space = library_class(classes.object, "ObjectSpace", NULL), *internals = library_internals("HeapCells");
  wrapper_class = define_class(object_space, "InternalObjectWrapper", classes.object);
  forbid_instances(wrapper_class);
  define_methods(wrapper_class, wrapper_methods);
  define_module_functions(object_space, functions);
  define_singleton_methods(internals, internal_functions);
  allocation_tracing_init(object_space);
  dump_init(internals);
}
