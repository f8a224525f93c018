/* Adjusting the heap's policy: GC.config, and those of CRuby's RUBY_GC_* variables that mean something here. */
#include <stdlib.h>

#include "core/gc/gc.h"

/* More than any heap reaches, and small enough to add to. */
#define NEVER ((size_t)1 << 56)

/* The variables count slots, which are of this size in CRuby's first heap and double in each next one. */
enum { SLOT_SIZE = 40 };

/* As on CRuby, a setting that is not a number above `floor` is ignored. Gives 0 then. */
static double number_from_environment(const char *name, double floor) {
  const char *text = getenv(name);
  if (!text) return 0;
  char *end = NULL;
  double number = strtod(text, &end);
  return !*end && number > floor && number < (double)NEVER / (SLOT_SIZE * SLOT_SIZE) ? number : 0;
}

static size_t size_from_environment(const char *name, size_t fallback) {
  size_t size = (size_t)number_from_environment(name, 0);
  return size ? size : fallback;
}

/* How much the program wants to allocate without a collection. */
static size_t room_from_environment(void) {
  static const char *const heaps[] = {"RUBY_GC_HEAP_0_INIT_SLOTS", "RUBY_GC_HEAP_1_INIT_SLOTS",
                                      "RUBY_GC_HEAP_2_INIT_SLOTS", "RUBY_GC_HEAP_3_INIT_SLOTS",
                                      "RUBY_GC_HEAP_4_INIT_SLOTS"};
  size_t initial = 0;
  for (size_t i = 0; i < COUNT_OF(heaps); i++) initial += size_from_environment(heaps[i], 0) * SLOT_SIZE << i;
  size_t spare = size_from_environment("RUBY_GC_HEAP_FREE_SLOTS", 0) * SLOT_SIZE;
  return initial > spare ? initial : spare;
}

static void raise_to(size_t *setting, size_t least) {
  if (*setting < least) *setting = least;
}

static void read_environment(void) {
  size_t room = room_from_environment();
  raise_to(&heap_policy.smallest_nursery, room);
  raise_to(&heap_policy.largest_nursery, room);
  raise_to(&heap_policy.smallest_old_growth, room);
  heap_policy.outside_limit = size_from_environment("RUBY_GC_MALLOC_LIMIT", heap_policy.outside_limit);
  heap_policy.old_outside_limit = size_from_environment("RUBY_GC_OLDMALLOC_LIMIT", heap_policy.old_outside_limit);
  enum { LARGEST_FACTOR = 10000 }; /* The heap's size times this must not overflow. */
  double factor = number_from_environment("RUBY_GC_HEAP_OLDOBJECT_LIMIT_FACTOR", 0);
  if (factor > 0) heap_policy.old_growth_factor = factor < LARGEST_FACTOR ? factor : LARGEST_FACTOR;
}

static HeapPolicy usual_policy;

/* Whether the heap may decide on a major collection by itself. */
static bool allows_major(void) { return heap_policy.smallest_old_growth != NEVER; }

static void set_allows_major(bool allowed) {
  heap_policy.smallest_old_growth = allowed ? usual_policy.smallest_old_growth : NEVER;
  heap_policy.old_outside_limit = allowed ? usual_policy.old_outside_limit : NEVER;
}

static void configure(Value settings) {
  if (!value_is_hash(settings)) raise_error(classes.argument_error, "ArgumentError");
  if (hash_lookup(settings, value_from_symbol(SYM("implementation"))) != VALUE_UNDEF)
    raise_error(classes.argument_error, "Attempting to set read-only key \"Implementation\"");
  Value allowed = hash_lookup(settings, value_from_symbol(SYM("rgengc_allow_full_mark")));
  if (allowed != VALUE_UNDEF) set_allows_major(value_is_truthy(allowed));
}

static Value gc_config(UNUSED Value self, Args args, UNUSED Block block) {
  if (!value_is_nil(args_at(args, 0, VALUE_NIL))) configure(args.values[0]);
  Value settings = hash_new();
  gc_store(settings, "rgengc_allow_full_mark", value_from_bool(allows_major()));
  gc_store(settings, "implementation", string_from_text("rutile"));
  return settings;
}

static const MethodDef singleton_methods[] = {{"config", .fn = gc_config, .max = 1}, {0}};

void gc_tuning_init(Class *gc) {
  read_environment();
  usual_policy = heap_policy;
  define_singleton_methods(gc, singleton_methods);
}
