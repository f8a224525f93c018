#include "base/vector.h"

#include "base/malloc_stats.h"

enum { LEAST_WORTH_HALVING = 64 * 1024 };

/* Where there is no memory for doubling a large one, there may be for less. */
static void *extend(const char *user, void *items, uint32_t *capacity, uint32_t extra, size_t item_size) {
  void *moved = NULL;
  while (extra * item_size >= LEAST_WORTH_HALVING && extra > 1 &&
         !(moved = counted_realloc(user, items, (*capacity + extra) * item_size)))
    extra /= 2;
  if (!moved) moved = memory_resize_for(user, items, (*capacity + extra) * item_size);
  *capacity += extra;
  return moved;
}

void *vector_grow_for(const char *user, Arena *arena, void *items, uint32_t *capacity, size_t item_size) {
  if (*capacity > UINT32_MAX / 2) panic("a vector outgrew its 32-bit count");
  uint32_t extra = *capacity ? *capacity : 4;
  if (!arena) return extend(user, items, capacity, extra, item_size);
  size_t old_size = *capacity * item_size;
  void *moved = arena_allocate_for(user, arena, (*capacity + extra) * item_size);
  *capacity += extra;
  return old_size ? memcpy(moved, items, old_size) : moved;
}
