/* ObjectSpace's functions: visiting the heap's objects, counting them, and finding one by its id. */
#include "core/object_space/object_space.h"

#include "core/finalizer.h"
#include "core/gc/gc.h"
#include "core/kernel/kernel.h"
#include "core/preload.h"

static Value primitive_instances_of(UNUSED Value self, Value class) {
  preload_for_subclasses(value_to_module(class));
  return census_take(as_class(class));
}

/* CRuby has a type for each of these classes. */
static const char *const class_types[][2] = {
    {"Regexp", "T_REGEXP"},   {"Struct", "T_STRUCT"},     {"Data", "T_STRUCT"},    {"IO", "T_FILE"},
    {"MatchData", "T_MATCH"}, {"Rational", "T_RATIONAL"}, {"Complex", "T_COMPLEX"}};

static const char *const type_names[] = {
    [TYPE_FLOAT] = "T_FLOAT",   [TYPE_BIGNUM] = "T_BIGNUM", [TYPE_ENV] = "T_IMEMO",     [TYPE_INTERNAL] = "T_IMEMO",
    [TYPE_OBJECT] = "T_OBJECT", [TYPE_CLASS] = "T_CLASS",   [TYPE_MODULE] = "T_MODULE", [TYPE_STRING] = "T_STRING",
    [TYPE_ARRAY] = "T_ARRAY",   [TYPE_HASH] = "T_HASH",     [TYPE_RANGE] = "T_STRUCT",  [TYPE_PROC] = "T_DATA",
    [TYPE_DATA] = "T_DATA"};

typedef struct {
  const Class *classes[COUNT_OF(class_types)]; /* NULL where there is no such class. */
  int64_t by_class[COUNT_OF(class_types)];
  int64_t by_type[COUNT_OF(type_names)];
} Tally;

static void count_cell(void *cell, void *context) {
  Tally *tally = context;
  ObjectType type = value_type((Value)cell);
  for (size_t i = 0; i < COUNT_OF(class_types) && (type == TYPE_OBJECT || type == TYPE_DATA); i++) {
    if (!tally->classes[i] || !value_is_kind_of((Value)cell, tally->classes[i])) continue;
    tally->by_class[i]++;
    return;
  }
  tally->by_type[type]++;
}

static void add_count(Value counts, const char *name, int64_t count) {
  Value before = hash_lookup(counts, value_from_symbol(symbol_from_text(name)));
  gc_store(counts, name, value_from_int((value_is_fixnum(before) ? fixnum_value(before) : 0) + count));
}

static void add_to_total(Value counts, const char *name, int64_t count) {
  if (count == 0) return;
  add_count(counts, "TOTAL", count);
  add_count(counts, name, count);
}

static Value counts_to_fill(Value given) {
  if (value_is_nil(given)) return hash_new();
  if (!value_is_hash(given)) raise_error(classes.type_error, "non-hash given");
  check_not_frozen(given);
  for (HashCursor at = {0}; hash_next(given, &at);) hash_store(given, at.key, value_from_int(0));
  return given;
}

/* Free memory is not divided into slots, so TOTAL counts none and FREE is 0. */
static Value count_objects(UNUSED Value self, Args args, UNUSED Block block) {
  Value counts = counts_to_fill(args.keywords ? hash_copy(args.values[0]) : args_at(args, 0, VALUE_NIL));
  Tally tally = {0};
  for (size_t i = 0; i < COUNT_OF(class_types); i++) {
    const Constant *constant = constant_own(classes.object, symbol_from_text(class_types[i][0]));
    if (constant && value_is_class(constant->value)) tally.classes[i] = as_class(constant->value);
  }
  heap_each_cell(count_cell, &tally);
  add_count(counts, "TOTAL", 0);
  add_count(counts, "FREE", 0);
  for (size_t i = TYPE_NONE + 1; i < COUNT_OF(type_names); i++) add_to_total(counts, type_names[i], tally.by_type[i]);
  for (size_t i = 0; i < COUNT_OF(class_types); i++) add_to_total(counts, class_types[i][1], tally.by_class[i]);
  return counts;
}

typedef struct {
  Value id;
  Value found;
} IdSearch;

static void match_id(void *cell, void *context) {
  IdSearch *search = context;
  if (object_has_id((Value)cell, search->id)) search->found = (Value)cell;
}

static bool is_immediate(Value word) {
  if (value_is_symbol(word)) return symbol_exists(word >> SYMBOL_SHIFT);
  return value_is_fixnum(word) || value_is_flonum(word) || word == VALUE_TRUE || !value_is_truthy(word);
}

/* No table of ids is kept, so that only this deprecated function pays, by searching the heap. */
static Value id_to_object(UNUSED Value self, Value id) {
  warn_deprecated("ObjectSpace._id2ref is deprecated");
  IdSearch search = {value_to_integer(id), VALUE_UNDEF};
  Value word = integer_low_bits(search.id);
  if (is_immediate(word) && values_eql(object_id(word), search.id)) return word;
  heap_each_cell(match_id, &search);
  if (search.found != VALUE_UNDEF) return search.found;
  raise_error(classes.range_error, "\"%s\" is %s", inspect_text(search.id),
              object_id_was_given(search.id) ? "a recycled object" : "not an id value");
}

static const MethodDef functions[] = {
    {"count_objects", .fn = count_objects, .max = 1},
    {"_id2ref", .fn1 = id_to_object},
    {0},
};

static const MethodDef primitives[] = {{"instances_of", .fn1 = primitive_instances_of}, {0}};

void object_space_init(void) {
  Class *object_space = define_module(classes.object, "ObjectSpace");
  define_module_functions(object_space, functions);
  define_module_functions(object_space, gc_collect_methods);
  define_primitives(primitives);
  finalizers_init(object_space);
  weak_map_init(object_space);
  weak_key_map_init(object_space);
}
