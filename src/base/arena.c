#include "base/arena.h"

/* Chunks are zeroed, and most arenas stay small, so they begin small and double. */
enum { FIRST_CHUNK_SIZE = 2 * 1024, LARGEST_CHUNK_SIZE = 32 * 1024 };

typedef struct ArenaChunk {
  struct ArenaChunk *next;
  char bytes[];
} ArenaChunk;

static size_t next_chunk_size(const Arena *arena) {
  if (!arena->chunks) return FIRST_CHUNK_SIZE;
  return (size_t)min_int(2 * (arena->limit - arena->chunks->bytes), LARGEST_CHUNK_SIZE);
}

void *arena_allocate_for(const char *user, Arena *arena, size_t size) {
  size = align_up(size ? size : 1, sizeof(void *));
  if (size > (size_t)(arena->limit - arena->cursor)) {
    size_t room = size > next_chunk_size(arena) ? size : next_chunk_size(arena);
    ArenaChunk *chunk = memory_allocate_for(user, sizeof(ArenaChunk) + room);
    chunk->next = arena->chunks;
    *arena = (Arena){chunk, chunk->bytes, chunk->bytes + room};
  }
  arena->cursor += size;
  return arena->cursor - size;
}

void *arena_copy_for(const char *user, Arena *arena, const void *source, size_t size) {
  void *copy = arena_allocate_for(user, arena, size);
  return size ? memcpy(copy, source, size) : copy;
}

void arena_free(Arena *arena) {
  for (ArenaChunk *chunk = arena->chunks, *next; chunk; chunk = next) {
    next = chunk->next;
    memory_free(chunk);
  }
  *arena = (Arena){0};
}
