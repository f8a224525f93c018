/* The Ruby half of the core library, embedded in the executable.
 *
 * The build generates the table from lib/core/load_order.txt (see tools/embed-core), so starting up reads no file. */
#ifndef CORE_SOURCES_H
#define CORE_SOURCES_H
#include <stddef.h>

typedef struct {
  const char *name; /* "<internal:array>" for lib/core/array.rb */
  const char *text; /* NUL-terminated */
  size_t size;      /* without the NUL */
} CoreSource;

/* In the order in which they must run; ends with a row whose name is NULL. */
extern const CoreSource core_sources[];

#endif
