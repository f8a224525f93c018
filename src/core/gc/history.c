/* What the collector has done: its counts, its time, and the reason for the latest collection. */
#include "core/finalizer.h"
#include "core/gc/gc.h"

static Collection latest;
static Collection requested;
static bool is_requested;

/* As they were when the latest collection had finished. */
static uint64_t nanoseconds_before;
static size_t outside_bytes_before;

static bool measures_time = true;
static uint64_t measured_nanoseconds;

void gc_note_request(bool waits_for_finalizers) {
  requested =
      (Collection){.major_by = MAJOR_FORCED, .cause = CAUSE_REQUEST, .waited_for_finalizers = waits_for_finalizers};
  is_requested = true;
}

static Collection collection_under_way(void) {
  if (is_requested) return requested;
  CollectionCause cause = heap_statistics.last_cause;
  if (cause == CAUSE_STRESS || cause == CAUSE_REQUEST) return (Collection){.major_by = MAJOR_FORCED, .cause = cause};
  bool grew_outside = heap_statistics.outside_bytes >= heap_policy.old_outside_limit;
  return (Collection){.major_by = grew_outside ? MAJOR_FOR_OUTSIDE_GROWTH : MAJOR_FOR_OLD_GROWTH, .cause = cause};
}

/* The counts that give the reason are cleared by the time of note_finish. */
static void note_reason(UNUSED void *cell, CollectionKind kind) {
  latest = collection_under_way();
  if (kind == COLLECT_MINOR) latest.major_by = MAJOR_NOT;
}

static void note_finish(UNUSED uint64_t last_pause) {
  uint64_t nanoseconds = heap_statistics.nanoseconds - nanoseconds_before;
  if (measures_time) measured_nanoseconds += nanoseconds;
  nanoseconds_before = heap_statistics.nanoseconds;
  outside_bytes_before = heap_statistics.outside_bytes;
  is_requested = false;
  latest.found_finalizers = finalizers_pending_count() > 0;
  gc_profile(latest, nanoseconds);
}

static Value name_or_nil(const char *name) { return name ? value_from_symbol(symbol_from_text(name)) : VALUE_NIL; }

Value gc_describe(Collection collection, Value hash) {
  static const char *const reasons[] = {[MAJOR_NOT] = NULL,
                                        [MAJOR_FORCED] = "force",
                                        [MAJOR_FOR_OLD_GROWTH] = "oldgen",
                                        [MAJOR_FOR_OUTSIDE_GROWTH] = "oldmalloc"};
  static const char *const causes[] = {[CAUSE_ALLOCATION] = "newobj",
                                       [CAUSE_OUTSIDE_GROWTH] = "malloc",
                                       [CAUSE_REQUEST] = "method",
                                       [CAUSE_STRESS] = "stress"};
  gc_store(hash, "major_by", name_or_nil(reasons[collection.major_by]));
  gc_store(hash, "gc_by", name_or_nil(heap_epoch ? causes[collection.cause] : NULL));
  gc_store(hash, "have_finalizer", value_from_bool(collection.found_finalizers));
  gc_store(hash, "immediate_sweep", value_from_bool(collection.waited_for_finalizers));
  return hash;
}

static Value store_latest(Value hash) {
  bool is_marking = heap_is_marking();
  gc_describe(is_marking ? collection_under_way() : latest, hash);
  gc_store(hash, "state", name_or_nil(is_marking ? "marking" : "none"));
  return hash;
}

/* A slot here is a granule, of which an object takes one or more. Those live are as of the latest collection. */
static Value store_statistics(Value hash) {
  enum { NANOSECONDS_PER_MILLISECOND = 1000000 };
  const HeapStatistics *now = &heap_statistics;
  heap_count_cells();
  const struct {
    const char *key;
    uint64_t number;
  } rows[] = {
      {"count", gc_collection_count()},
      {"time", measured_nanoseconds / NANOSECONDS_PER_MILLISECOND},
      {"heap_available_slots", now->mapped_bytes / HEAP_GRANULE},
      {"heap_live_slots", now->old_bytes / HEAP_GRANULE},
      {"heap_free_slots", (now->mapped_bytes - now->old_bytes) / HEAP_GRANULE},
      {"heap_final_slots", finalizers_pending_count()},
      {"total_allocated_objects", now->allocated_cells},
      {"total_freed_objects", now->freed_cells},
      {"malloc_increase_bytes", now->outside_bytes - outside_bytes_before},
      {"malloc_increase_bytes_limit", heap_policy.outside_limit},
      {"minor_gc_count", now->minor_count},
      {"major_gc_count", now->major_count},
      {"compact_count", 0},
      {"total_moved_objects", 0},
      {"oldmalloc_increase_bytes", now->outside_bytes},
      {"oldmalloc_increase_bytes_limit", heap_policy.old_outside_limit},
      {"old_bytes", now->old_bytes},
      {"mapped_bytes", now->mapped_bytes},
      {"allocated_bytes", now->allocated_bytes},
  };
  for (size_t i = 0; i < COUNT_OF(rows); i++) gc_store(hash, rows[i].key, integer_from_uint64(rows[i].number));
  return hash;
}

/* The argument is nothing, a key, or a Hash to fill in. */
static Value answer_query(Args args, Value (*store)(Value hash)) {
  Value key = args_at(args, 0, VALUE_NIL);
  if (value_is_nil(key)) return store(hash_new());
  if (value_is_symbol(key)) {
    Value answer = hash_lookup(store(hash_new()), key);
    if (answer == VALUE_UNDEF) raise_error(classes.argument_error, "unknown key: %s", symbol_text(symbol_value(key)));
    return answer;
  }
  if (!value_is_hash(key)) raise_error(classes.type_error, "non-hash or symbol given");
  check_not_frozen(key);
  return store(args.keywords ? hash_copy(key) : key);
}

static Value gc_stat(UNUSED Value self, Args args, UNUSED Block block) { return answer_query(args, store_statistics); }
static Value gc_latest(UNUSED Value self, Args args, UNUSED Block block) { return answer_query(args, store_latest); }
static Value gc_count(UNUSED Value self) { return integer_from_uint64(gc_collection_count()); }
static Value gc_total_time(UNUSED Value self) { return integer_from_uint64(measured_nanoseconds); }
static Value gc_measures_time(UNUSED Value self) { return value_from_bool(measures_time); }

static Value gc_set_measures_time(UNUSED Value self, Value setting) {
  measures_time = value_is_truthy(setting);
  return setting;
}

static const MethodDef singleton_methods[] = {
    {"count", .fn0 = gc_count},
    {"stat", .fn = gc_stat, .max = 1},
    {"latest_gc_info", .fn = gc_latest, .max = 1},
    {"total_time", .fn0 = gc_total_time},
    {"measure_total_time", .fn0 = gc_measures_time},
    {"measure_total_time=", .fn1 = gc_set_measures_time},
    {0},
};

void gc_history_init(Class *gc) {
  define_singleton_methods(gc, singleton_methods);
  heap_purge_after_marking(gc, note_reason);
  heap_policy.did_collect = note_finish;
}
