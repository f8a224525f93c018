/* A Range's storage. */
#ifndef OBJECT_RANGE_H
#define OBJECT_RANGE_H
#include "object/class.h"

typedef struct {
  Object object;
  Value begin, end;
  Value excludes_end; /* true or false; nil until initialised. */
} Range;

static inline Range *as_range(Value v) { return (Range *)v; }

/* A frozen Range. The caller has checked that the ends are comparable. */
static inline Value range_new_unchecked(Value begin, Value end, bool excludes_end) {
  Range *range = object_allocate(classes.range, TYPE_RANGE, sizeof(Range));
  range->object.header.flags |= FLAG_FROZEN;
  range->begin = begin;
  range->end = end;
  range->excludes_end = value_from_bool(excludes_end);
  return (Value)range;
}
#endif
