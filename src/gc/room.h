/* What the heap does when the system has no more memory to give. */
#ifndef GC_ROOM_H
#define GC_ROOM_H
#include "base/base.h"

/* No request for this much can succeed. */
#define ABSURD_SIZE ((size_t)1 << 46)

/* Collects, unless that is disabled, and gives the system all the memory that holds nothing. */
void heap_make_room(void);
/* For when the process has limited its own address space. */
void heap_notice_limit(void);
bool heap_is_collecting(void);

/* realloc, for a size that the program chose. It makes room if it must, so it may collect; NULL if that was no help. */
#define memory_try_resize(...) memory_try_resize_for(MEMORY_USER, __VA_ARGS__)
void *memory_try_resize_for(const char *user, void *memory, size_t size);
#endif
