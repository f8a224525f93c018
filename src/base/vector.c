#include "base/vector.h"

void *vector_grow_for(const char *user, Arena *arena, void *items, uint32_t *capacity, size_t item_size) {
  size_t old_size = *capacity * item_size;
  if (*capacity > UINT32_MAX / 2) panic("a vector outgrew its 32-bit count");
  *capacity = *capacity ? *capacity * 2 : 4;
  if (!arena) return memory_resize_for(user, items, *capacity * item_size);
  void *moved = arena_allocate_for(user, arena, *capacity * item_size);
  return old_size ? memcpy(moved, items, old_size) : moved;
}
