/* What every file needs: the standard types, compiler attributes and assertions. */
#ifndef BASE_BASE_H
#define BASE_BASE_H
#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>
#include <string.h>

#define LIKELY(condition) __builtin_expect(!!(condition), 1)
#define UNLIKELY(condition) __builtin_expect(!!(condition), 0)
#define NORETURN __attribute__((noreturn))
#define NOINLINE __attribute__((noinline))
#define ALWAYS_INLINE inline __attribute__((always_inline))
#define UNUSED __attribute__((unused))
/* For reading whole stacks, which have guard zones, and may belong to a thread that runs without the lock. */
#define READS_ANY_MEMORY __attribute__((no_sanitize("address", "thread")))
#define PRINTF_LIKE(format_index) __attribute__((format(printf, format_index, (format_index) + 1)))
#define COUNT_OF(array) (sizeof(array) / sizeof((array)[0]))

#ifndef RUTILE_DEBUG
#define RUTILE_DEBUG 0
#endif

/* Reports a fault in Rutile itself and aborts. Never for a Ruby program's mistakes. */
NORETURN PRINTF_LIKE(1) void panic(const char *format, ...);

/* Checked in debug builds only. The message says what broke. */
#define ASSERT(condition, message) \
  ((RUTILE_DEBUG && !(condition)) ? panic("%s:%d: %s", __FILE__, __LINE__, message) : (void)0)

static inline int64_t min_int(int64_t a, int64_t b) { return a < b ? a : b; }
static inline int64_t max_int(int64_t a, int64_t b) { return a > b ? a : b; }
static inline size_t align_up(size_t size, size_t power_of_two) {
  return (size + power_of_two - 1) & ~(power_of_two - 1);
}
static inline bool fits_int32(int64_t n) { return n == (int32_t)n; }

/* Whom --malloc-stats charges. The instrument's own files define it as NULL, before they include anything. */
#ifndef MEMORY_USER
#define MEMORY_USER __FILE__
#endif

/* malloc and its kin for the engine's own bookkeeping; they abort when memory runs out.
 * A raise skips free(), so code that can raise keeps its buffers in the collected heap. */
#define memory_allocate(size) memory_allocate_for(MEMORY_USER, size) /* Zeroed. */
#define memory_resize(...) memory_resize_for(MEMORY_USER, __VA_ARGS__)
#define memory_copy(...) memory_copy_for(MEMORY_USER, __VA_ARGS__)
void *memory_allocate_for(const char *user, size_t size);
void *memory_resize_for(const char *user, void *memory, size_t size);
void *memory_copy_for(const char *user, const void *source, size_t size);
void memory_free(void *memory);

/* Nanoseconds on the monotonic clock. */
uint64_t clock_nanoseconds(void);
#endif
