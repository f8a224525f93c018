/* Prism's sources include this, by this name, so that --malloc-stats sees what the parser allocates. */
#ifndef BYTECODE_PRISM_XALLOCATOR_H
#define BYTECODE_PRISM_XALLOCATOR_H
#include <stddef.h>

/* In prism_xallocator.c, since our headers' names would clash with Prism's own. */
void *prism_malloc(const char *file, size_t size);
void *prism_calloc(const char *file, size_t items, size_t size);
void *prism_realloc(const char *file, void *memory, size_t size);
void prism_free(void *memory);

#define xmalloc(size) prism_malloc(__FILE__, size)
#define xcalloc(items, size) prism_calloc(__FILE__, items, size)
#define xrealloc(memory, size) prism_realloc(__FILE__, memory, size)
#define xfree prism_free
#endif
