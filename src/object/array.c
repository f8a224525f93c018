/* Making, growing and splicing an Array's storage.
 *
 * Inline items always begin at `inline_items`. In a payload `items` may be anywhere, but never at the very end,
 * since the collector finds the payload through it: an array that is shifted empty goes back to the start. */
#include "object/array.h"

#include "object/upcalls.h"

enum {
  SMALLEST_GROWN_ROOM = 16,
  SHORTEST_SHARED = 128,
  DOUBLING_LIMIT = 1 << 16, /* Larger arrays grow by half. */
  LARGEST_KEPT_ROOM = 1 << 20,
  SHORT_MOVE = 32, /* Moving this many costs less than making room in front. */
};

static bool is_inline(const Array *array) { return array->items == array->inline_items; }

static int64_t room_in_front(const Array *array) {
  return is_inline(array) ? 0 : array->items - (Value *)heap_start_of(array->items);
}

static ALWAYS_INLINE void move_values(Value *to, const Value *from, int64_t count) {
  enum { FEW = 4 };
  if (count > FEW) {
    memmove(to, from, count * sizeof(Value));
  } else if (count > 0) {
    Value first = from[0], second = from[count / 2], third = from[(count - 1) / 2], last = from[count - 1];
    to[0] = first;
    to[count / 2] = second;
    to[(count - 1) / 2] = third;
    to[count - 1] = last;
  }
}

static bool is_own_item(const Array *array, const Value *pointer) {
  return (uintptr_t)pointer - (uintptr_t)array->items < array->size * sizeof(Value);
}

static void check_room(int64_t size, int64_t extra) {
  if (UNLIKELY(extra > ARRAY_MAX_SIZE - size)) raise_error(classes.argument_error, "array size too big");
}

static int64_t rounded_room(int64_t room) { return (int64_t)(heap_rounded_size(room * sizeof(Value)) / sizeof(Value)); }

static void place_items(Array *array, Value *items, int64_t capacity) {
  array->items = items;
  array->capacity = min_int(capacity, ARRAY_MAX_SIZE);
}

/* Copies the items to a new payload, with `front` free slots before them and `capacity` from there on. */
static void move_to_new_payload(Array *array, int64_t front, int64_t capacity) {
  int64_t room = rounded_room(front + capacity);
  Value *payload = heap_allocate(SPACE_WORDS, room * sizeof(Value));
  move_values(payload + front, array->items, array->size);
  place_items(array, payload + front, room - front);
  heap_note_write(array);
}

static void grow_payload(Array *array, int64_t front, int64_t capacity) {
  int64_t room = rounded_room(front + capacity);
  size_t kept = (front + array->size) * sizeof(Value);
  Value *payload = heap_grow_payload(SPACE_WORDS, array->items - front, kept, room * sizeof(Value));
  place_items(array, payload + front, room - front);
  heap_note_write(array);
}

static void slide_back(Array *array, int64_t distance) {
  move_values(array->items - distance, array->items, array->size);
  place_items(array, array->items - distance, array->capacity + distance);
  array_note_stores((Value)array, 0, array->size);
}

static ALWAYS_INLINE Array *allocate_inline(const Class *class, int64_t capacity) {
  size_t size = array_inline_size(capacity);
  Array *array = object_allocate(class, TYPE_ARRAY, size);
  array->items = array->inline_items;
  array->capacity = (size - sizeof(Array)) / sizeof(Value);
  return array;
}

Value array_allocate(Class *class) { return (Value)allocate_inline(class, 0); }

Value array_with_capacity(int64_t capacity) {
  if (capacity <= ARRAY_MAX_INLINE) return (Value)allocate_inline(classes.array, capacity);
  check_room(0, capacity);
  Array *array = allocate_inline(classes.array, 1);
  move_to_new_payload(array, 0, capacity);
  return (Value)array;
}

Value array_from_values(const Value *values, int64_t count) {
  Array *array = as_array(array_with_capacity(count));
  move_values(array->items, values, count);
  array->size = count;
  heap_note_write(array);
  return (Value)array;
}

/* Sharing less than half could make the source's next write copy much more than was saved. */
Value array_slice(Value array, int64_t start, int64_t count) {
  Array *source = as_array(array);
  if (count < SHORTEST_SHARED || count < source->size / 2) return array_from_values(source->items + start, count);
  Array *slice = allocate_inline(classes.array, 1);
  slice->items = source->items + start;
  slice->size = count;
  slice->capacity = source->capacity = 0;
  slice->object.header.flags |= ARRAY_SHARED;
  source->object.header.flags |= ARRAY_SHARED;
  return (Value)slice;
}

/* The room is at both ends, so that a splice need not copy it again. */
static void unshare_with_room(Array *array, int64_t room) {
  check_room(array->size, room);
  move_to_new_payload(array, room, array->size + room + 1);
  array->object.header.flags &= ~ARRAY_SHARED;
}

void array_unshare(Value array) { unshare_with_room(as_array(array), 0); }

void array_remember_stores(Value array, int64_t start, int64_t count) {
  Array *owner = as_array(array);
  /* Rescanning everything is in proportion to the work just done. */
  if (count >= owner->size / 4) {
    heap_remember(owner);
    return;
  }
  for (const Value *slot = owner->items + start; slot < owner->items + start + count; slot++)
    if (value_is_heap(*slot)) heap_note_slot_write(owner, slot);
}

void array_reserve(Value array, int64_t extra) {
  Array *owner = as_array(array);
  if (array_is_shared(array)) array_unshare(array);
  if (extra <= (int64_t)owner->capacity - owner->size) return;
  check_room(owner->size, extra);
  int64_t needed = owner->size + extra, front = room_in_front(owner);
  int64_t grown = owner->size + (int64_t)(owner->size < DOUBLING_LIMIT ? owner->size : owner->size / 2);
  int64_t capacity = owner->size ? max_int(needed, max_int(grown, SMALLEST_GROWN_ROOM)) : needed;
  /* Sliding leaves some room in front, or pushing and unshifting by turns would move everything each time. */
  int64_t slide = front - front / 4;
  if (slide >= needed)
    slide_back(owner, slide);
  else if (is_inline(owner))
    move_to_new_payload(owner, 0, capacity);
  else
    grow_payload(owner, front, capacity);
}

void array_resize(Value array, int64_t size) {
  Array *owner = as_array(array);
  array_reserve(array, size - owner->size);
  for (int64_t i = owner->size; i < size; i++) owner->items[i] = VALUE_NIL;
  owner->size = size;
}

void array_clear(Value array) {
  Array *owner = as_array(array);
  owner->size = 0;
  if (array_is_shared(array)) array_unshare(array);
  int64_t front = room_in_front(owner);
  if (front + owner->capacity > LARGEST_KEPT_ROOM)
    move_to_new_payload(owner, 0, SMALLEST_GROWN_ROOM);
  else
    place_items(owner, owner->items - front, owner->capacity + front);
}

void array_drop_front(Value array, int64_t count) {
  Array *owner = as_array(array);
  if (count == owner->size) {
    array_clear(array);
    return;
  }
  owner->size -= count;
  if (is_inline(owner))
    move_values(owner->items, owner->items + count, owner->size);
  else
    place_items(owner, owner->items + count, max_int(owner->capacity - count, 0));
}

void array_append_values(Value array, const Value *values, int64_t count) {
  Array *owner = as_array(array);
  if (UNLIKELY(count > (int64_t)owner->capacity - owner->size)) {
    int64_t own_index = is_own_item(owner, values) ? values - owner->items : -1;
    array_reserve(array, count);
    if (own_index >= 0) values = owner->items + own_index;
  }
  move_values(owner->items + owner->size, values, count);
  owner->size += count;
  array_note_stores(array, owner->size - count, count);
}

/* Opens a gap of `count` stale slots at `index` by moving what is before it. The caller must fill them before
 * anything allocates. */
static void open_gap_backward(Array *array, int64_t index, int64_t count) {
  if (room_in_front(array) < count) {
    check_room(array->size, count);
    move_to_new_payload(array, count + array->size / 2, min_int(array->capacity, 2 * (int64_t)array->size) + 1);
  }
  place_items(array, array->items - count, array->capacity + count);
  array->size += count;
  move_values(array->items, array->items + count, index);
  array_note_stores((Value)array, 0, index);
}

/* The same, by moving what is after it. */
static void open_gap_forward(Array *array, int64_t index, int64_t count) {
  int64_t after = array->size - index;
  if (count > array->capacity - array->size) array_reserve((Value)array, count);
  move_values(array->items + index + count, array->items + index, after);
  array->size += count;
  array_note_stores((Value)array, index + count, after);
}

static void open_gap(Array *array, int64_t index, int64_t count) {
  if (array->size - index > index + SHORT_MOVE)
    open_gap_backward(array, index, count);
  else
    open_gap_forward(array, index, count);
}

static void close_gap(Array *array, int64_t index, int64_t count) {
  int64_t after = array->size - index - count;
  if (after > index + SHORT_MOVE) {
    move_values(array->items + count, array->items, index);
    array_drop_front((Value)array, count);
    array_note_stores((Value)array, 0, index);
  } else {
    move_values(array->items + index, array->items + index + count, after);
    array->size -= count;
    array_note_stores((Value)array, index, after);
  }
}

void array_splice(Value array, int64_t start, int64_t removed, const Value *values, int64_t count) {
  Array *owner = as_array(array);
  if (array_is_shared(array)) unshare_with_room(owner, max_int(count - removed, 0));
  if (count != removed) {
    if (count && is_own_item(owner, values))
      values = memcpy(heap_allocate(SPACE_WORDS, count * sizeof(Value)), values, count * sizeof(Value));
    if (count > removed)
      open_gap(owner, start + removed, count - removed);
    else
      close_gap(owner, start + count, removed - count);
  }
  move_values(owner->items + start, values, count);
  array_note_stores(array, start, count);
}

void array_prepend_values(Value array, const Value *values, int64_t count) { array_splice(array, 0, 0, values, count); }
