/* The one registry of counters. A row is a constant's name, the name that users see, and its meaning.
 *
 * The debug counters count only under --debug-counters, and begin again at 0 in a forked child. */
#ifndef BASE_COUNTERS_H
#define BASE_COUNTERS_H
#include "base/jit_counters.h"
#include "base/options.h"

// clang-format off
#define CELL_TYPES(X, ...) /* In the order of ObjectType. */ \
  X(__VA_ARGS__, FLOAT, "float", "Floats that are not immediates") \
  X(__VA_ARGS__, BIGNUM, "bignum", "Integers beyond 63 bits") \
  X(__VA_ARGS__, ENV, "env", "locals of scopes with blocks") \
  X(__VA_ARGS__, INTERNAL, "internal", "bytecode, methods, backtraces and the like") \
  X(__VA_ARGS__, OBJECT, "object", "plain objects") \
  X(__VA_ARGS__, CLASS, "class", "classes, singleton ones too") \
  X(__VA_ARGS__, MODULE, "module", "modules") \
  X(__VA_ARGS__, STRING, "string", "Strings") \
  X(__VA_ARGS__, ARRAY, "array", "Arrays") \
  X(__VA_ARGS__, HASH, "hash", "Hashes") \
  X(__VA_ARGS__, RANGE, "range", "Ranges") \
  X(__VA_ARGS__, PROC, "proc", "Procs") \
  X(__VA_ARGS__, DATA, "data", "other objects, such as MatchData, Time and IO")

#define AS_TYPE_COUNTER(X, FAMILY, family, TYPE, type, meaning) X(FAMILY##_##TYPE, family "." type, meaning)
#define CELL_COUNTERS(X, FAMILY, family) \
  X(FAMILY##_TOTAL, family ".total", "objects " family) \
  X(FAMILY##_INLINE, family ".inline", "those with all their contents in one cell") \
  X(FAMILY##_NOT_INLINE, family ".not_inline", "those with a payload too") \
  CELL_TYPES(AS_TYPE_COUNTER, X, FAMILY, family)

/* The totals of frames, collections and barriers are sums of the rows after them, made when they are read. */
#define DEBUG_COUNTERS(X) \
  X(FRAMES_TOTAL, "frames.total", "frames pushed") \
  X(FRAMES_METHOD, "frames.method", "interpreted methods") \
  X(FRAMES_BLOCK, "frames.block", "interpreted blocks") \
  X(FRAMES_CLASS, "frames.class", "class and module bodies") \
  X(FRAMES_FILE, "frames.file", "the program and the files that it loads") \
  X(FRAMES_EVAL, "frames.eval", "evaluated strings") \
  X(FRAMES_NATIVE, "frames.native", "methods written in C") \
  X(FRAMES_COMPILED, "frames.compiled", "compiled methods and blocks, unless inlined") \
  X(FRAMES_REBUILT, "frames.rebuilt", "frames that compiled code handed to the interpreter") \
  X(METHOD_CACHE_HITS, "method_cache.hits", "calls whose site knew the method") \
  X(METHOD_CACHE_MISSES, "method_cache.misses", "calls whose site did not") \
  X(METHOD_CACHE_MEGAMORPHIC, "method_cache.megamorphic", "those misses that left nothing cached, for lack of room") \
  X(METHOD_CACHE_SEARCHES, "method_cache.searches", "searches through a class's ancestors") \
  X(CONSTANT_CACHE_HITS, "constant_cache.hits", "constants whose site knew the value") \
  X(CONSTANT_CACHE_MISSES, "constant_cache.misses", "constants that were looked up") \
  X(IVAR_CACHE_HITS, "ivar_cache.hits", "instance variables whose site knew the slot") \
  X(IVAR_CACHE_MISSES, "ivar_cache.misses", "instance variables that were looked up") \
  CELL_COUNTERS(X, ALLOCATED, "allocated") \
  CELL_COUNTERS(X, FREED, "freed") \
  X(HEAP_PAYLOADS, "heap.payloads", "payloads allocated") \
  X(HEAP_BYTES, "heap.bytes", "bytes allocated, in cells and payloads") \
  X(COLLECTIONS_TOTAL, "collections.total", "collections finished") \
  X(COLLECTIONS_MINOR, "collections.minor", "of young objects") \
  X(COLLECTIONS_MAJOR, "collections.major", "of the whole heap") \
  X(COLLECTIONS_FOR_ALLOCATION, "collections.for_allocation", "because the nursery was full") \
  X(COLLECTIONS_FOR_OUTSIDE_GROWTH, "collections.for_outside_growth", "because of memory held outside the heap") \
  X(COLLECTIONS_FOR_REQUEST, "collections.for_request", "for GC.start, or when a resource ran out") \
  X(COLLECTIONS_FOR_STRESS, "collections.for_stress", "for GC.stress and --gc-stress") \
  X(BARRIERS_TOTAL, "barriers.total", "stores that took the write barrier's slow path") \
  X(BARRIERS_OBJECT, "barriers.object", "those that remembered an old object") \
  X(BARRIERS_CARD, "barriers.card", "those that marked a card of a large array")
// clang-format on

#define COUNTERS(X) DEBUG_COUNTERS(X) JIT_COUNTERS(X)

#define COUNTER_AS_ENUM(name, ...) COUNTER_##name,
typedef enum { COUNTERS(COUNTER_AS_ENUM) COUNTER_COUNT } CounterId;

#define COUNTER_AS_RANK(name, ...) COUNTER_RANK_OF_##name,
enum { DEBUG_COUNTERS(COUNTER_AS_RANK) DEBUG_COUNTER_COUNT };

typedef struct {
  const char *name, *meaning;
} CounterInfo;

extern const CounterInfo counter_info[COUNTER_COUNT];
extern uint64_t counters[COUNTER_COUNT];

/* Only with the global lock. */
static inline void count(CounterId counter) {
  if (UNLIKELY(options.debug_counters)) counters[counter]++;
}

/* From any thread. */
static inline void count_always(CounterId counter, uint64_t amount) {
  __atomic_fetch_add(&counters[counter], amount, __ATOMIC_RELAXED);
}

static inline uint64_t counter_value(CounterId counter) {
  return __atomic_load_n(&counters[counter], __ATOMIC_RELAXED);
}

/* Whether it is a row of base/jit_counters.h. */
static inline bool counter_is_of_jit(CounterId counter) { return (int)counter >= DEBUG_COUNTER_COUNT; }
#endif
