#include "bytecode/prism/prism_xallocator.h"

#include "base/malloc_stats.h"

void *prism_malloc(const char *file, size_t size) { return counted_malloc(file, size); }
void *prism_calloc(const char *file, size_t items, size_t size) { return counted_calloc(file, items, size); }
void *prism_realloc(const char *file, void *memory, size_t size) { return counted_realloc(file, memory, size); }
void prism_free(void *memory) { counted_free(memory); }
