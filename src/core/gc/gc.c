/* GC: starting, stopping and stressing the collector. */
#include "core/gc/gc.h"

#include "base/options.h"
#include "core/finalizer.h"
#include "core/kernel/kernel.h"
#include "core/object_space/object_space.h"

static Value stress;

/* Sweeping only reads bitmaps, and is always done as soon as the marking is. So all that `immediate_sweep: false`
 * puts off is the finalizers, which then run at the next poll. A minor collection is never incremental. */
static Value gc_start(UNUSED Value self, Args args, UNUSED Block block) {
  enum { FULL_MARK, IMMEDIATE_MARK, IMMEDIATE_SWEEP, FLAG_COUNT };
  Value flags[FLAG_COUNT]; /* VALUE_UNDEF counts as true. */
  take_keywords(&args, (const char *const[]){"full_mark", "immediate_mark", "immediate_sweep", NULL}, flags);
  if (args.count > 0) raise_arity(args.count, 0, 0);
  bool is_major = value_is_truthy(flags[FULL_MARK]);
  gc_note_request(value_is_truthy(flags[IMMEDIATE_SWEEP]));
  if (is_major && !value_is_truthy(flags[IMMEDIATE_MARK]))
    heap_begin_major();
  else
    heap_collect(is_major ? COLLECT_MAJOR : COLLECT_MINOR);
  if (value_is_truthy(flags[IMMEDIATE_SWEEP])) finalizers_run_pending();
  return VALUE_NIL;
}

static Value gc_enable(UNUSED Value self) { return value_from_bool(!heap_set_enabled(true)); }
static Value gc_disable(UNUSED Value self) { return value_from_bool(!heap_set_enabled(false)); }
static Value gc_stress(UNUSED Value self) { return stress; }

/* An Integer is CRuby's flags for how to collect under stress, so even 0 turns it on. */
static Value gc_set_stress(UNUSED Value self, Value setting) {
  stress = value_is_fixnum(setting) ? setting : value_from_bool(value_is_truthy(setting));
  heap_set_stress(value_is_truthy(setting));
  return setting;
}

void gc_store(Value hash, const char *key, Value value) {
  hash_store(hash, value_from_symbol(symbol_from_text(key)), value);
}

const MethodDef gc_collect_methods[] = {{"garbage_collect", .fn = gc_start, .max = ARITY_UNLIMITED}, {0}};

static const MethodDef singleton_methods[] = {
    {"start", .fn = gc_start, .max = ARITY_UNLIMITED},
    {"enable", .fn0 = gc_enable},
    {"disable", .fn0 = gc_disable},
    {"stress", .fn0 = gc_stress},
    {"stress=", .fn1 = gc_set_stress},
    /* Objects never move. */
    {"compact", .fn = unsupported_method, .max = ARITY_UNLIMITED},
    {"auto_compact", .fn = unsupported_method, .max = ARITY_UNLIMITED},
    {"auto_compact=", .fn = unsupported_method, .max = ARITY_UNLIMITED},
    {"latest_compact_info", .fn = unsupported_method, .max = ARITY_UNLIMITED},
    {"verify_compaction_references", .fn = unsupported_method, .max = ARITY_UNLIMITED},
    {0},
};

void gc_init(void) {
  stress = value_from_bool(options.gc_stress > 0);
  Class *gc = define_module(classes.object, "GC");
  define_singleton_methods(gc, singleton_methods);
  define_methods(gc, gc_collect_methods);
  gc_history_init(gc);
  gc_profiler_init(gc);
  gc_tuning_init(gc);
  object_space_init();
}
