#include "base/base.h"

#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>
#include <time.h>

#include "base/malloc_stats.h"
#include "base/reserve.h"

void panic(const char *format, ...) {
  va_list arguments;
  va_start(arguments, format);
  fputs("rutile: [BUG] ", stderr);
  vfprintf(stderr, format, arguments);
  fputc('\n', stderr);
  va_end(arguments);
  abort();
}

void *memory_allocate_for(const char *user, size_t size) {
  void *memory;
  while (UNLIKELY(!(memory = counted_calloc(user, 1, size ? size : 1)))) reserve_draw_for(size);
  return memory;
}

void memory_free(void *memory) { counted_free(memory); }

void *memory_resize_for(const char *user, void *memory, size_t size) {
  void *resized;
  while (UNLIKELY(!(resized = counted_realloc(user, memory, size ? size : 1)))) reserve_draw_for(size);
  return resized;
}

void *memory_copy_for(const char *user, const void *source, size_t size) {
  void *copy = memory_resize_for(user, NULL, size);
  return size ? memcpy(copy, source, size) : copy;
}

uint64_t clock_nanoseconds(void) {
  struct timespec now;
  clock_gettime(CLOCK_MONOTONIC, &now);
  return (uint64_t)now.tv_sec * 1000000000 + (uint64_t)now.tv_nsec;
}
