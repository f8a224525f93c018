/* What the files of the GC module share. */
#ifndef CORE_GC_GC_H
#define CORE_GC_GC_H
#include "core/core.h"

static inline uint64_t gc_collection_count(void) { return heap_statistics.minor_count + heap_statistics.major_count; }

/* Why a collection was a major one. */
typedef enum { MAJOR_NOT, MAJOR_FORCED, MAJOR_FOR_OLD_GROWTH, MAJOR_FOR_OUTSIDE_GROWTH } MajorReason;

typedef struct {
  MajorReason major_by;
  CollectionCause cause;
  bool waited_for_finalizers; /* `immediate_sweep` */
  bool found_finalizers;
} Collection;

/* history.c */

/* Says that the next collection to finish is one that the program asked for. */
void gc_note_request(bool waits_for_finalizers);
/* Stores what GC.latest_gc_info says of `collection`, apart from the state. */
Value gc_describe(Collection collection, Value hash);
void gc_history_init(Class *gc);

/* profiler.c. `nanoseconds` covers all the steps of the collection. Does not allocate from the heap. */
void gc_profile(Collection collection, uint64_t nanoseconds);
void gc_profiler_init(Class *gc);

/* tuning.c */
void gc_tuning_init(Class *gc);

void gc_store(Value hash, const char *key, Value value);

/* GC#garbage_collect, which ObjectSpace has too. */
extern const MethodDef gc_collect_methods[];
#endif
