#include "object/variables.h"

#include "base/bitset.h"
#include "object/array.h"
#include "object/hash.h"
#include "object/shape.h"

static bool is_dictionary(const Object *object) { return object->header.shape_id == SHAPE_DICTIONARY; }
static Value dictionary_of(const Object *object) { return (Value)object->spill; }
static Shape shape_of(const Object *object) { return shapes[object->header.shape_id]; }
static Value *slot_at(Object *object, uint32_t index) { return object_slot(object, shape_of(object).room, index); }

static Value read_slot(Object *object, uint32_t index) {
  Value bits = *slot_at(object, index);
  return shape_is_raw_at(object->header.shape_id, index) ? value_from_double(double_from_bits(bits)) : bits;
}

static void write_slot(Object *object, uint32_t index, Value value) {
  if (shape_is_raw_at(object->header.shape_id, index))
    *slot_at(object, index) = double_bits(float_value(value));
  else
    value_store(object, slot_at(object, index), value);
}

Value variable_lookup(Value value, Symbol name) {
  if (!value_can_have_variables(value)) return VALUE_UNDEF;
  Object *object = (Object *)value;
  if (is_dictionary(object)) return hash_lookup(dictionary_of(object), value_from_symbol(name));
  int32_t index = shape_find(object->header.shape_id, name);
  return index == SHAPE_NOT_FOUND ? VALUE_UNDEF : read_slot(object, (uint32_t)index);
}

static void become_dictionary(Object *object) {
  Value names = variable_names((Value)object), dictionary = hash_new();
  for (uint32_t i = 0; i < array_size(names); i++) hash_store(dictionary, array_at(names, i), read_slot(object, i));
  object->header.shape_id = SHAPE_DICTIONARY;
  value_store(object, (Value *)&object->spill, dictionary);
}

static void make_room_for(Class *class, uint32_t count) {
  /* An odd slot would only be padding. */
  if (count > class->inline_slots)
    class->inline_slots = (uint16_t)min_int((int64_t)align_up(count, 2), SHAPE_MAX_INLINE);
}

static void grow_spill(Object *object) {
  Shape shape = shape_of(object);
  uint32_t spilled = shape.count - shape.room;
  Value *spill = heap_allocate(SPACE_WORDS, spill_capacity(spilled + 1) * sizeof(Value));
  if (spilled) memcpy(spill, object->spill, spilled * sizeof(Value));
  object->spill = spill;
  heap_note_write(object);
}

/* Later instances get the room that this one needed, within reason: one odd instance must not bloat them all. */
static void learn_size(const Object *object) {
  enum { MOST_LEARNED = 8 };
  Class *class = class_of((Value)object);
  if (object->header.type != TYPE_OBJECT || class->is_singleton || class == classes.object) return;
  uint32_t count = shape_of(object).count;
  if (count <= class->mentioned_variables.count + MOST_LEARNED || count <= shape_of(object).room + 2U)
    make_room_for(class, count);
}

/* The class remembers, so that what other classes keep under the same names does not matter. */
static uint32_t shape_to_hold(Class *class, uint32_t shape, Symbol name, bool is_float) {
  uint64_t slot = slot_bit(shapes[shape].count);
  if (is_float && !(class->boxed_slots & slot)) {
    class->raw_slots |= slot;
    return shape_extend_raw(shape, name);
  }
  if (class->raw_slots & slot) shape_retire_raw(shape, name);
  if (!(class->boxed_slots & slot)) class->boxed_slots |= slot;
  return shape_extend(shape, name);
}

static uint32_t current_form_of(Class *class, uint32_t shape) {
  Shape old = shapes[shape];
  if (!old.is_outdated) return shape;
  uint32_t parent = current_form_of(class, old.parent);
  return parent == SHAPE_DICTIONARY ? parent
                                    : shape_to_hold(class, parent, old.name, shape_is_raw_at(shape, old.count - 1U));
}

/* Every box is made before any slot changes, since the collector reads the slots by the shape. */
static void change_shape(Object *object, uint32_t shape) {
  uint64_t boxed = shape_of(object).raw_slots & ~shapes[shape].raw_slots;
  Value boxes[SHAPE_MOST_RAW];
  BITSET_EACH (index, &boxed, 1) boxes[index] = read_slot(object, (uint32_t)index);
  object->header.shape_id = shape;
  BITSET_EACH (index, &boxed, 1) write_slot(object, (uint32_t)index, boxes[index]);
}

void variables_update_shape(Value value) {
  Object *object = (Object *)value;
  if (!shape_of(object).is_outdated) return;
  uint32_t shape = current_form_of(real_class_of(value), object->header.shape_id);
  if (shape == SHAPE_DICTIONARY)
    become_dictionary(object);
  else
    change_shape(object, shape);
}

static void give_up_raw_slot(Object *object, uint32_t index) {
  uint32_t adder = object->header.shape_id;
  while (shapes[adder].count > index + 1) adder = shapes[adder].parent;
  Class *class = real_class_of((Value)object);
  class->boxed_slots |= slot_bit(index);
  shape_retire_raw(shapes[adder].parent, shapes[adder].name);
}

static void add_variable(Object *object, Symbol name, Value value) {
  uint32_t next = shape_to_hold(real_class_of((Value)object), object->header.shape_id, name, value_is_float(value));
  if (next == SHAPE_DICTIONARY) {
    become_dictionary(object);
    hash_store(dictionary_of(object), value_from_symbol(name), value);
    return;
  }
  if (shape_is_full(&shapes[object->header.shape_id])) grow_spill(object);
  object->header.shape_id = next;
  write_slot(object, shapes[next].count - 1U, value);
  if (shapes[next].count > shapes[next].room) learn_size(object);
}

void variable_set(Value target, Symbol name, Value value) {
  ASSERT(value_can_have_variables(target), "an instance variable is set on something that is always frozen");
  Object *object = (Object *)target;
  int32_t index = shape_find(object->header.shape_id, name);
  if (shape_is_raw_at(object->header.shape_id, (uint32_t)index) && !value_is_float(value))
    give_up_raw_slot(object, (uint32_t)index);
  variables_update_shape(target);
  if (is_dictionary(object))
    hash_store(dictionary_of(object), value_from_symbol(name), value);
  else if (index == SHAPE_NOT_FOUND)
    add_variable(object, name, value);
  else
    write_slot(object, (uint32_t)index, value);
}

static bool can_fill_at_once(const Object *object, uint32_t shape, Args values) {
  if (!shape || shapes[shape].room != object->header.shape_id || shapes[shape].is_outdated) return false;
  BITSET_EACH (index, &shapes[shape].raw_slots, 1)
    if (!value_is_float(args_at(values, (int)index, VALUE_NIL))) return false;
  return true;
}

void variables_fill(Value target, Symbol (*name_at)(int64_t), int64_t count, Args values) {
  Object *object = (Object *)target;
  Class *class = class_of(target);
  if (can_fill_at_once(object, class->filled_shape, values)) {
    object->header.shape_id = class->filled_shape;
    for (int i = 0; i < count; i++) write_slot(object, (uint32_t)i, args_at(values, i, VALUE_NIL));
    return;
  }
  bool was_empty = object->header.shape_id <= SHAPE_MAX_INLINE;
  for (int i = 0; i < count; i++) variable_set(target, name_at(i), args_at(values, i, VALUE_NIL));
  if (was_empty && !is_dictionary(object) && count <= shape_of(object).room)
    class->filled_shape = object->header.shape_id;
}

/* Removal is rare, and rebuilding the shape for each would let a program that churns make shapes without end. */
Value variable_remove(Value target, Symbol name) {
  if (variable_lookup(target, name) == VALUE_UNDEF) return VALUE_UNDEF;
  Object *object = (Object *)target;
  if (!is_dictionary(object)) become_dictionary(object);
  return hash_remove(dictionary_of(object), value_from_symbol(name));
}

Value variable_names(Value value) {
  if (!value_can_have_variables(value)) return array_new();
  const Object *object = (const Object *)value;
  Value names = array_with_capacity(shape_of(object).count);
  if (is_dictionary(object)) {
    for (HashCursor at = {0}; hash_next(dictionary_of(object), &at);) array_push(names, at.key);
    return names;
  }
  as_array(names)->size = shape_of(object).count;
  for (Shape at = shape_of(object); at.count; at = shapes[at.parent])
    array_put(names, at.count - 1, value_from_symbol(at.name));
  return names;
}

void variables_copy(Value to, Value from) {
  if (!value_can_have_variables(from) || value_header(from)->shape_id < SHAPE_DICTIONARY) return;
  Value names = variable_names(from);
  for (int64_t i = 0; i < array_size(names); i++) {
    Symbol name = symbol_value(array_at(names, i));
    variable_set(to, name, variable_lookup(from, name));
  }
}

static bool is_mentioned(Class *class, Symbol name) {
  EACH_ANCESTOR (at, class)
    if (table_find(&ancestor_module(at)->mentioned_variables, name.id)) return true;
  return false;
}

void variable_expect(Class *class, Symbol name) {
  if (class == classes.object || class->is_singleton || is_mentioned(class, name)) return;
  table_put(&class->mentioned_variables, name.id, true);
  uint32_t count = 0;
  EACH_ANCESTOR (at, class) count += ancestor_module(at)->mentioned_variables.count;
  make_room_for(class, count);
}

Value plain_object_allocate(Class *class) {
  Object *object = object_allocate(class, TYPE_OBJECT, sizeof(Object) + class->inline_slots * sizeof(Value));
  object->header.shape_id = class->inline_slots;
  return (Value)object;
}

static void trace_around_raw_slots(Object *object) {
  Shape shape = shape_of(object);
  if (shape.count > shape.room) heap_mark_payload(object->spill);
  for (uint32_t i = 0; i < shape.count; i++)
    if (!(shape.raw_slots & slot_bit(i))) heap_mark(*object_slot(object, shape.room, i));
}

void variables_trace(Object *object) {
  Shape shape = shape_of(object);
  if (shape.raw_slots) {
    trace_around_raw_slots(object);
  } else if (shape.count > shape.room) {
    heap_mark_range((Value *)(object + 1), shape.room);
    heap_mark_payload(object->spill);
    heap_mark_range(object->spill, shape.count - shape.room);
  } else if (is_dictionary(object)) {
    heap_mark(dictionary_of(object));
  } else {
    heap_mark_range((Value *)(object + 1), shape.count);
  }
}
