/* Growable arrays of any type, in malloc's memory or in an arena. A zeroed vector is empty. */
#ifndef BASE_VECTOR_H
#define BASE_VECTOR_H
#include "base/arena.h"

#define VECTOR(type)          \
  struct {                    \
    type *items;              \
    uint32_t count, capacity; \
  }

/* `items`, moved to twice the room. `arena` is NULL for malloc's memory. */
#define vector_grow(...) vector_grow_for(MEMORY_USER, __VA_ARGS__)
void *vector_grow_for(const char *user, Arena *arena, void *items, uint32_t *capacity, size_t item_size);

/* The item is evaluated first, so computing it may push to the same vector. */
#define VECTOR_PUSH_IN(arena, vector, ...)                                                                         \
  do {                                                                                                             \
    __typeof__(*(vector)->items) pushed_item = (__VA_ARGS__);                                                      \
    if (UNLIKELY((vector)->count == (vector)->capacity))                                                           \
      (vector)->items = vector_grow(arena, (vector)->items, &(vector)->capacity, sizeof(__typeof__(pushed_item))); \
    (vector)->items[(vector)->count++] = pushed_item;                                                              \
  } while (0)
#define VECTOR_PUSH(vector, ...) VECTOR_PUSH_IN(NULL, vector, __VA_ARGS__)
#define VECTOR_POP(vector) ((vector)->items[--(vector)->count])
#define VECTOR_LAST(vector) ((vector)->items[(vector)->count - 1])
#define VECTOR_FREE(vector) (memory_free((vector)->items), memset(vector, 0, sizeof *(vector)))

/* `item` points at each element in turn. The vector must not grow meanwhile. */
#define VECTOR_EACH(item, vector) \
  for (__typeof__(*(vector)->items) *item = (vector)->items; item && item < (vector)->items + (vector)->count; item++)
#endif
