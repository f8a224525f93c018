/* Heap objects whose layout only their own module knows. */
#ifndef OBJECT_DATA_H
#define OBJECT_DATA_H
#include "object/class.h"

typedef struct {
  const char *name;
  void (*trace)(void *object);   /* Marks its references, which may still be zero. NULL if it has none. */
  void (*release)(void *object); /* As embedder_release. NULL, and cheaper, if it owns nothing outside the heap. */
} DataType;

/* The first member of a struct that is a Ruby object, such as an IO or a Regexp. */
typedef struct {
  Object object;
  const DataType *type;
} Data;

/* The first member of a struct that programs never see, such as a Method entry or bytecode. */
typedef struct {
  Header header;
  const DataType *type;
} Internal;

/* Zeroed, apart from the first member. */
void *data_allocate(Class *class, const DataType *type, size_t size);
void *internal_allocate(const DataType *type, size_t size);

static inline bool value_is_data(Value v, const DataType *type) {
  return value_has_type(v, TYPE_DATA) && ((Data *)v)->type == type;
}
static inline bool value_is_internal(Value v, const DataType *type) {
  return value_has_type(v, TYPE_INTERNAL) && ((Internal *)v)->type == type;
}
#endif
