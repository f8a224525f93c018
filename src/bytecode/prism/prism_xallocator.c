#include "bytecode/prism/prism_xallocator.h"

#include "base/base.h"

/* Prism would abort if one of these failed. */
void *prism_malloc(const char *file, size_t size) { return memory_resize_for(file, NULL, size); }
void *prism_calloc(const char *file, size_t items, size_t size) { return memory_allocate_for(file, items * size); }
void *prism_realloc(const char *file, void *memory, size_t size) { return memory_resize_for(file, memory, size); }
void prism_free(void *memory) { memory_free(memory); }
