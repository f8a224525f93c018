/* xmalloc and its kin, and scratch buffers. */
#include <malloc.h>

#include "base/malloc_stats.h"
#include "capi/wrapper.h"
#include "gc/embedder.h"
#include "vm/thread.h"

enum { REPORT_FROM = 1024 * 1024 };
static const char user[] = "C extensions";

/* What this thread has allocated and not freed since it last told the collector, which it can do only with the lock. */
static _Thread_local size_t unreported;

static void note_growth(size_t size) {
  unreported += size;
  if (LIKELY(unreported < REPORT_FROM) || !thread_has_lock() || collector_calls) return;
  heap_note_outside_growth(unreported);
  unreported = 0;
}

static void note_shrinkage(size_t size) { unreported -= size < unreported ? size : unreported; }

void rb_gc_adjust_memory_usage(ssize_t difference) {
  if (difference > 0)
    note_growth((size_t)difference);
  else
    note_shrinkage(-(size_t)difference);
}

static void raise_out_of_memory(UNUSED void *data) { embedder_out_of_memory(); }

void rb_memerror(void) {
  if (!thread_of_caller() || (thread_has_lock() && collector_calls)) rb_bug("failed to allocate memory");
  if (!thread_has_lock()) thread_with_lock(raise_out_of_memory, NULL);
  embedder_out_of_memory();
}

static void *checked(void *memory, size_t size) {
  if (UNLIKELY(!memory)) rb_memerror();
  note_growth(size);
  return memory;
}

void ruby_malloc_size_overflow(size_t count, size_t size) {
  raise_error(classes.argument_error, "integer overflow: %zu * %zu > %zu", count, size, SIZE_MAX);
}

void *ruby_xmalloc(size_t size) { return checked(counted_malloc(user, size), size); }
void *ruby_xmalloc2(size_t count, size_t size) { return ruby_xmalloc(rutile_array_bytes(count, size)); }

void *ruby_xcalloc(size_t count, size_t size) {
  size_t bytes = rutile_array_bytes(count, size);
  return checked(counted_calloc(user, 1, bytes), bytes);
}

/* realloc would take a size of 0 as a request to free. */
void *ruby_xrealloc(void *memory, size_t size) {
  size_t before = malloc_usable_size(memory);
  return checked(counted_realloc(user, memory, size ? size : 1), size > before ? size - before : 0);
}

void *ruby_xrealloc2(void *memory, size_t count, size_t size) {
  return ruby_xrealloc(memory, rutile_array_bytes(count, size));
}

/* What the collector frees was reported long ago. */
void ruby_xfree(void *memory) {
  if (!thread_has_lock() || !collector_calls) note_shrinkage(malloc_usable_size(memory));
  counted_free(memory);
}

typedef struct {
  Internal internal;
  char *memory;
  size_t size;
} Scratch;

static void trace_scratch(void *cell) {
  const Scratch *scratch = cell;
  if (scratch->memory) heap_mark_conservatively(scratch->memory, scratch->memory + scratch->size);
}

static void release_scratch(void *cell) {
  Scratch *scratch = cell;
  ruby_xfree(scratch->memory);
  scratch->memory = NULL;
}

static const DataType scratch_type = {"scratch buffer", trace_scratch, release_scratch};

void *rb_alloc_tmp_buffer(volatile VALUE *holder, long size) {
  if (size < 0) raise_error(classes.argument_error, "negative buffer size (or size too big)");
  Scratch *scratch = internal_allocate(&scratch_type, sizeof(Scratch));
  *holder = (VALUE)scratch;
  heap_add_unbarriered(scratch);
  scratch->size = align_up((size_t)size, sizeof(Value));
  return scratch->memory = ruby_xmalloc(scratch->size);
}

void *rb_alloc_tmp_buffer_with_count(volatile VALUE *holder, size_t size, UNUSED size_t words) {
  return rb_alloc_tmp_buffer(holder, (long)size);
}

void rb_free_tmp_buffer(volatile VALUE *holder) {
  if (*holder) release_scratch((void *)*holder);
  *holder = 0;
}

#if !__GLIBC_PREREQ(2, 38)
size_t strlcpy(char *destination, const char *source, size_t room) {
  size_t size = strlen(source);
  if (room) *(char *)mempcpy(destination, source, size < room ? size : room - 1) = '\0';
  return size;
}

size_t strlcat(char *destination, const char *source, size_t room) {
  size_t used = strnlen(destination, room);
  return used + strlcpy(destination + used, source, room - used);
}
#endif
