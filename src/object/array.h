/* An Array's storage. Shifting moves `items` forward within the payload, so both ends are amortised O(1).
 * A long copy or slice shares its source's payload until either is written. Nothing here checks for a frozen array. */
#ifndef OBJECT_ARRAY_H
#define OBJECT_ARRAY_H
#include "object/class.h"

enum { ARRAY_MAX_SIZE = INT32_MAX, ARRAY_MAX_INLINE = 12, ARRAY_SHARED = FLAG_FIRST_OWN };

typedef struct {
  Object object;
  Value *items;      /* Into `inline_items` or a payload. */
  uint32_t size;     /* Only this many are traced. */
  uint32_t capacity; /* Counted from `items`. 0 while the payload is shared. */
  Value inline_items[];
} Array;

static inline Array *as_array(Value v) { return (Array *)v; }
static inline int64_t array_size(Value v) { return as_array(v)->size; }
/* Stale once anything changes the array's size, which any Ruby code may. */
static inline const Value *array_items(Value v) { return as_array(v)->items; }
/* nil outside 0...size. */
static inline Value array_at(Value v, int64_t index) {
  return (uint64_t)index < as_array(v)->size ? as_array(v)->items[index] : VALUE_NIL;
}

static inline bool array_is_shared(Value v) { return value_header(v)->flags & ARRAY_SHARED; }
void array_unshare(Value array);

/* May collect. The caller sees to the barrier. */
static inline Value *array_writable_items(Value v) {
  if (UNLIKELY(array_is_shared(v))) array_unshare(v);
  return as_array(v)->items;
}

/* `index` is within 0...size. */
static inline void array_put(Value v, int64_t index, Value item) {
  Value *slot = &array_writable_items(v)[index];
  *slot = item;
  if (value_is_heap(item)) heap_note_slot_write(as_array(v), slot);
}

/* The size of the cell of an array that is made with room for `count` items inline. */
static inline size_t array_inline_size(int64_t count) {
  enum { ROOM_WHEN_EMPTY = 4 };
  return align_up(sizeof(Array) + (size_t)(count > 0 ? count : ROOM_WHEN_EMPTY) * sizeof(Value), HEAP_GRANULE);
}

Value array_with_capacity(int64_t capacity);
Value array_from_values(const Value *values, int64_t count);
static inline Value array_new(void) { return array_with_capacity(0); }
static inline Value array_from_args(Args args) { return array_from_values(args.values, args.count); }
#define ARRAY_OF(...) array_from_args(ARGS(__VA_ARGS__))
/* A new plain Array with the same items. */
static inline Value array_copy(Value v) { return array_from_values(array_items(v), array_size(v)); }
/* A new plain Array of `count` items from `start`, which are within `array`. It may leave `array` shared. */
Value array_slice(Value array, int64_t start, int64_t count);
/* The Allocator of Array and its subclasses. */
Value array_allocate(Class *class);

void array_remember_stores(Value array, int64_t start, int64_t count);

/* The barrier for `count` items that were stored or moved without array_put. */
static inline void array_note_stores(Value v, int64_t start, int64_t count) {
  if (UNLIKELY(heap_is_watched(as_array(v)))) array_remember_stores(v, start, count);
}

/* Makes room for `extra` more at the end. Raises if that is beyond ARRAY_MAX_SIZE. */
void array_reserve(Value array, int64_t extra);
/* Cuts it short, or pads it with nil. */
void array_resize(Value array, int64_t size);
/* Keeps the room, unless that is huge. */
void array_clear(Value array);
/* `count` is at most the size. */
void array_drop_front(Value array, int64_t count);

/* In these three, `values` may be the array's own items. */
void array_append_values(Value array, const Value *values, int64_t count);
void array_prepend_values(Value array, const Value *values, int64_t count);
/* Puts `values` in place of the `removed` items from `start`, which are all within the array. */
void array_splice(Value array, int64_t start, int64_t removed, const Value *values, int64_t count);

static inline void array_append(Value v, Value other) { array_append_values(v, array_items(other), array_size(other)); }

static inline void array_push(Value v, Value item) {
  if (UNLIKELY(as_array(v)->size >= as_array(v)->capacity)) array_reserve(v, 1);
  array_put(v, as_array(v)->size++, item);
}

/* nil if it is empty. */
static inline Value array_pop(Value v) {
  return as_array(v)->size ? as_array(v)->items[--as_array(v)->size] : VALUE_NIL;
}
#endif
