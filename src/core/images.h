/* The Ruby half of the core library, compiled. The build generates the table, so starting up reads no file. */
#ifndef CORE_IMAGES_H
#define CORE_IMAGES_H
#include <stdint.h>

typedef struct {
  const char *name; /* "<internal:array>" for lib/core/array.rb */
  const uint8_t *bytes;
} CoreImage;

/* In the order in which they must run; ends with a row whose name is NULL. */
extern const CoreImage core_images[];
#endif
