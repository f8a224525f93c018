/* GC::Profiler: a record of each collection that finishes while it is enabled. */
#include <time.h>

#include "core/gc/gc.h"
#include "vm/global.h"

#define NANOSECONDS_PER_SECOND 1e9
#define MILLISECONDS_PER_SECOND 1e3

typedef struct {
  Collection collection;
  double seconds;
  double began_at; /* In the processor time of the process. */
  size_t used_bytes, mapped_bytes;
} Entry;

static VECTOR(Entry) entries;
static bool is_enabled;

void gc_profile(Collection collection, uint64_t nanoseconds) {
  if (!is_enabled) return;
  double seconds = (double)nanoseconds / NANOSECONDS_PER_SECOND;
  double began_at = (double)clock() / CLOCKS_PER_SEC - seconds;
  VECTOR_PUSH(&entries, (Entry){collection, seconds, began_at > 0 ? began_at : 0, heap_statistics.old_bytes,
                                heap_statistics.mapped_bytes});
}

static Value profiler_is_enabled(UNUSED Value self) { return value_from_bool(is_enabled); }

static Value profiler_enable(UNUSED Value self) {
  is_enabled = true;
  return VALUE_NIL;
}

static Value profiler_disable(UNUSED Value self) {
  is_enabled = false;
  return VALUE_NIL;
}

static Value profiler_clear(UNUSED Value self) {
  VECTOR_FREE(&entries);
  return VALUE_NIL;
}

static Value profiler_total_time(UNUSED Value self) {
  double seconds = 0;
  if (is_enabled)
    VECTOR_EACH (entry, &entries) seconds += entry->seconds;
  return value_from_double(seconds);
}

static Value entry_to_hash(Entry entry) {
  Value hash = hash_new();
  gc_store(hash, "GC_FLAGS", gc_describe(entry.collection, hash_new()));
  gc_store(hash, "GC_TIME", value_from_double(entry.seconds));
  gc_store(hash, "GC_INVOKE_TIME", value_from_double(entry.began_at));
  gc_store(hash, "HEAP_USE_SIZE", integer_from_uint64(entry.used_bytes));
  gc_store(hash, "HEAP_TOTAL_SIZE", integer_from_uint64(entry.mapped_bytes));
  gc_store(hash, "GC_IS_MARKED", VALUE_TRUE);
  return hash;
}

/* Describing the entries may add more, and move them. */
static Value profiler_raw_data(UNUSED Value self) {
  if (!is_enabled) return VALUE_NIL;
  uint32_t count = entries.count;
  Value list = array_with_capacity(count);
  for (uint32_t i = 0; i < count; i++) array_push(list, entry_to_hash(entries.items[i]));
  return list;
}

static Value profiler_result(UNUSED Value self) {
  uint32_t count = entries.count;
  if (!is_enabled || count == 0) return string_from_text("");
  Value text = string_printf("GC %lu invokes.\n%5s %19s %20s %20s %30s\n", gc_collection_count(), "Index",
                             "Invoke Time(sec)", "Use Size(byte)", "Total Size(byte)", "GC Time(ms)");
  for (uint32_t i = 0; i < count; i++) {
    Entry entry = entries.items[i];
    string_append_printf(text, "%5u %19.3f %20zu %20zu %30.6f\n", i + 1, entry.began_at, entry.used_bytes,
                         entry.mapped_bytes, entry.seconds * MILLISECONDS_PER_SECOND);
  }
  return text;
}

static Value profiler_report(Value self, Args args, UNUSED Block block) {
  Value text = profiler_result(self);
  Value output = args_at(args, 0, global_get(global_find(SYM("$stdout"))));
  if (string_bytesize(text) > 0) call1(output, SYM("write"), text);
  return VALUE_NIL;
}

static const MethodDef singleton_methods[] = {
    {"enabled?", .fn0 = profiler_is_enabled},
    {"enable", .fn0 = profiler_enable},
    {"disable", .fn0 = profiler_disable},
    {"clear", .fn0 = profiler_clear},
    {"total_time", .fn0 = profiler_total_time},
    {"raw_data", .fn0 = profiler_raw_data},
    {"result", .fn0 = profiler_result},
    {"report", .fn = profiler_report, .max = 1},
    {0},
};

void gc_profiler_init(Class *gc) { define_singleton_methods(define_module(gc, "Profiler"), singleton_methods); }
