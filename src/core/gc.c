/* GC and ObjectSpace: a program's view of the heap. */
#include "base/options.h"
#include "core/core.h"
#include "core/finalizer.h"

static Value stress;

static Value gc_start(UNUSED Value self, Args args, UNUSED Block block) {
  Value given[3];
  take_keywords(&args, (const char *const[]){"full_mark", "immediate_mark", "immediate_sweep", NULL}, given);
  if (args.count > 0) raise_arity(args.count, 0, 0);
  bool was_enabled = heap_set_enabled(true);
  heap_collect(value_is_truthy(given[0]) ? COLLECT_MAJOR : COLLECT_MINOR);
  heap_set_enabled(was_enabled);
  finalizers_run_pending();
  return VALUE_NIL;
}

static Value gc_enable(UNUSED Value self) { return value_from_bool(!heap_set_enabled(true)); }
static Value gc_disable(UNUSED Value self) { return value_from_bool(!heap_set_enabled(false)); }
static Value gc_count(UNUSED Value self) {
  return integer_from_uint64(heap_statistics.minor_count + heap_statistics.major_count);
}
static Value gc_total_time(UNUSED Value self) { return integer_from_uint64(heap_statistics.nanoseconds); }
static Value gc_stress(UNUSED Value self) { return stress; }

static Value gc_set_stress(UNUSED Value self, Value setting) {
  stress = value_from_bool(value_is_truthy(setting));
  heap_set_stress(value_is_truthy(setting));
  return setting;
}

static void store_statistic(Value hash, const char *name, uint64_t number) {
  hash_store(hash, value_from_symbol(symbol_from_text(name)), integer_from_uint64(number));
}

static Value store_statistics(Value hash) {
  enum { NANOSECONDS_PER_MILLISECOND = 1000000 };
  HeapStatistics now = heap_statistics;
  store_statistic(hash, "count", now.minor_count + now.major_count);
  store_statistic(hash, "time", now.nanoseconds / NANOSECONDS_PER_MILLISECOND);
  store_statistic(hash, "minor_gc_count", now.minor_count);
  store_statistic(hash, "major_gc_count", now.major_count);
  store_statistic(hash, "old_bytes", now.old_bytes);
  store_statistic(hash, "mapped_bytes", now.mapped_bytes);
  store_statistic(hash, "allocated_bytes", now.allocated_bytes);
  return hash;
}

static Value gc_stat(UNUSED Value self, Args args, UNUSED Block block) {
  Value key = args_at(args, 0, VALUE_NIL);
  if (value_is_nil(key)) return store_statistics(hash_new());
  if (value_is_symbol(key)) {
    Value number = hash_lookup(store_statistics(hash_new()), key);
    if (number == VALUE_UNDEF) raise_error(classes.argument_error, "unknown key: %s", symbol_text(symbol_value(key)));
    return number;
  }
  if (!value_is_hash(key)) raise_error(classes.type_error, "non-hash or symbol given");
  check_not_frozen(key);
  return store_statistics(key);
}

typedef struct {
  const Class *class;
  VECTOR(Value) found;
} Census;

static void note_if_instance(void *cell, void *context) {
  Census *census = context;
  Value object = (Value)cell;
  if (value_type(object) == TYPE_ENV || value_type(object) == TYPE_INTERNAL) return;
  if (object == (Value)classes.primitive || as_class(object) == class_of((Value)classes.primitive)) return;
  if (value_is_kind_of(object, census->class)) VECTOR_PUSH(&census->found, object);
}

/* The engine keeps its own state in Strings, Arrays and Hashes too, so a program must not be given all of those. */
static Value primitive_instances_of(UNUSED Value self, Value class) {
  if (!value_is_module(class)) raise_error(classes.type_error, "class or module required");
  if (class_inherits(classes.string, as_class(class)) || class_inherits(classes.array, as_class(class)) ||
      class_inherits(classes.hash, as_class(class)))
    raise_not_built("ObjectSpace.each_object over Strings, Arrays or Hashes");
  Census census = {.class = as_class(class)};
  bool was_enabled = heap_set_enabled(false);
  heap_each_cell(note_if_instance, &census);
  Value instances = array_from_values(census.found.items, census.found.count);
  heap_set_enabled(was_enabled);
  VECTOR_FREE(&census.found);
  return instances;
}

static const MethodDef collect_methods[] = {{"garbage_collect", .fn = gc_start, .max = ARITY_UNLIMITED}, {0}};
static const MethodDef primitives[] = {{"instances_of", .fn1 = primitive_instances_of}, {0}};

static const MethodDef singleton_methods[] = {
    {"start", .fn = gc_start, .max = ARITY_UNLIMITED},
    {"enable", .fn0 = gc_enable},
    {"disable", .fn0 = gc_disable},
    {"count", .fn0 = gc_count},
    {"total_time", .fn0 = gc_total_time},
    {"stat", .fn = gc_stat, .max = 1},
    {"stress", .fn0 = gc_stress},
    {"stress=", .fn1 = gc_set_stress},
    {0},
};

void gc_init(void) {
  stress = value_from_bool(options.gc_stress > 0);
  Class *gc = define_module(classes.object, "GC");
  define_singleton_methods(gc, singleton_methods);
  define_methods(gc, collect_methods);
  Class *object_space = define_module(classes.object, "ObjectSpace");
  define_module_functions(object_space, collect_methods);
  define_primitives(primitives);
  finalizers_init(object_space);
}
