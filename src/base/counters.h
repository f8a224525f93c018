/* The one registry of counters. A row is a constant's name, the name that users see, and its meaning.
 *
 * The debug counters count only under --debug-counters, and begin again at 0 in a forked child. */
#ifndef BASE_COUNTERS_H
#define BASE_COUNTERS_H
#include "base/jit_counters.h"
#include "base/options.h"

#define DEBUG_COUNTERS(X)                                                                        \
  X(FRAMES_COMPILED, "frames.compiled", "entries to compiled code; inlined calls push no frame") \
  X(METHOD_CACHE_HITS, "method_cache.hits", "sends that found their method at the call site")    \
  X(CONSTANT_CACHE_HITS, "constant_cache.hits", "constants read from the site's cache")          \
  X(IVAR_CACHE_HITS, "ivar_cache.hits", "instance variables whose slot the site knew")

#define COUNTERS(X) DEBUG_COUNTERS(X) JIT_COUNTERS(X)

#define COUNTER_AS_ENUM(name, ...) COUNTER_##name,
typedef enum { COUNTERS(COUNTER_AS_ENUM) COUNTER_COUNT } CounterId;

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
bool counter_is_of_jit(CounterId counter);
#endif
