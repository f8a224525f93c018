/* Memory that is handed out piece by piece and freed all at once. A zeroed Arena is empty. */
#ifndef BASE_ARENA_H
#define BASE_ARENA_H
#include "base/base.h"

typedef struct Arena {
  struct ArenaChunk *chunks;
  char *cursor, *limit;
} Arena;

/* Zeroed and aligned for any pointer or number. */
#define arena_allocate(...) arena_allocate_for(MEMORY_USER, __VA_ARGS__)
#define arena_copy(...) arena_copy_for(MEMORY_USER, __VA_ARGS__)
void *arena_allocate_for(const char *user, Arena *arena, size_t size);
void *arena_copy_for(const char *user, Arena *arena, const void *source, size_t size);
void arena_free(Arena *arena);

#define ARENA_NEW(arena, type, count) ((type *)arena_allocate(arena, sizeof(type) * (size_t)(count)))
#endif
