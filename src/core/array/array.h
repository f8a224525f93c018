/* What the files of Array's C half share.
 *
 * Converting an argument, comparing and yielding all run Ruby code, which may resize or freeze the array. So a
 * method converts first and reads the size afterwards, and a loop that calls anything reads the size on each turn. */
#ifndef CORE_ARRAY_ARRAY_H
#define CORE_ARRAY_ARRAY_H
#include "core/core.h"

#define ARRAY_PARTS(X) \
  X(access) X(change) X(compare) X(search) X(sets) X(nested) X(text) X(sort) X(sum) X(pack) X(unpack)

#define AS_DECLARATION(name) void array_##name##_init(void);
ARRAY_PARTS(AS_DECLARATION)
#undef AS_DECLARATION

static inline Value array_if_convertible(Value v) {
  return value_is_array(v) ? v : convert_if_possible(v, TYPE_ARRAY, "Array", SYM("to_ary"));
}

/* A new plain Array of up to `count` items from `start`, which is within 0..size. */
static inline Value array_part(Value array, int64_t start, int64_t count) {
  return array_slice(array, start, min_int(count, array_size(array) - start));
}

static inline void array_take_items_of(Value array, Value other) {
  array_splice(array, 0, array_size(array), array_items(other), array_size(other));
}

/* A number, symbol, string, nil or boolean: nothing through which an array could contain itself. */
static inline bool value_is_leaf(Value v) { return value_type(v) < TYPE_OBJECT || value_is_string(v); }

/* Adds the items from `start` on to the fixnum `total`, while they and it are fixnums. Answers where it stopped. */
int64_t array_add_fixnums(Value array, int64_t start, Value *total);

/* An argument that says how many items to take. Raises ArgumentError if it is negative. */
int64_t value_to_item_count(Value count);

/* Sets the items in `start...end`, which are within the array. */
void array_set_run(Value array, int64_t start, int64_t end, Value item);

/* Array#at */
Value array_item_at(Value self, Value index);

/* What the arguments of Array#[] and #slice! select: one index, a Range, or a start and a length. */
typedef struct {
  enum { SELECTS_NOTHING, SELECTS_ITEM, SELECTS_RUN } kind;
  int64_t start, count; /* Within the array. */
} Selection;
Selection array_select_part(Value array, Args args);

Value array_join(Value array, Value separator);
#endif
