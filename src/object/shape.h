/* Shapes say where an object keeps each instance variable.
 *
 * Objects with the same inline room that gained the same names in the same order share a shape, whatever
 * their class, so one comparison proves a cached slot right. Compiled code embeds shape ids: a shape never
 * changes, and its id is never reused. Variable i is inline if i is below the room, and otherwise in the
 * object's `spill` payload.
 *
 * A slot that has only ever held Floats is raw: it holds the double itself. Storing anything else there retires
 * the shape that added the slot, which outdates it and all that grew from it. An outdated shape still describes its
 * objects rightly, but they move to a current one when next they miss a cache, so that sites end up seeing only that.
 */
#ifndef OBJECT_SHAPE_H
#define OBJECT_SHAPE_H
#include "base/table.h"
#include "object/assumption.h"
#include "object/symbol.h"

enum {
  SHAPE_MAX_INLINE = 254,
  /* The ids up to SHAPE_MAX_INLINE are the empty shapes with that much room. */
  SHAPE_DICTIONARY = SHAPE_MAX_INLINE + 1, /* `spill` is a Hash from names to values. */
  SHAPE_NOT_FOUND = -1,
  SHAPE_MOST_RAW = 64, /* No later slot is raw. */
};

typedef struct {
  uint32_t parent;
  Symbol name;    /* The last one added. */
  uint16_t count; /* How many variables it has. */
  uint16_t room;  /* How many fit inline. */
  uint16_t branches;
  bool is_outdated;
  uint64_t raw_slots;
} Shape;

extern Shape *shapes; /* By id. It moves when a shape is added. */

void shapes_init(void);
/* The index of `name`, or SHAPE_NOT_FOUND. */
int32_t shape_find(uint32_t shape, Symbol name);
/* `shape` plus `name`, which it must not have yet; SHAPE_DICTIONARY if shapes cannot go further that way. */
uint32_t shape_extend(uint32_t shape, Symbol name);
/* The same with a raw slot, unless that shape has been retired. */
uint32_t shape_extend_raw(uint32_t shape, Symbol name);
/* Retires the shape that is `shape` plus a raw slot for `name`, if there is one. */
void shape_retire_raw(uint32_t shape, Symbol name);
/* That `shape`, whose last slot is raw, is not retired. */
Assumption *shape_stays_raw(uint32_t shape);

static inline uint64_t slot_bit(uint32_t index) { return index < SHAPE_MOST_RAW ? (uint64_t)1 << index : 0; }
static inline bool shape_is_raw_at(uint32_t shape, uint32_t index) { return shapes[shape].raw_slots & slot_bit(index); }

/* How many slots the spill payload of an object with `spilled` variables in it has. */
static inline uint32_t spill_capacity(uint32_t spilled) {
  return spilled == 0 ? 0 : spilled <= 4 ? 4 : (uint32_t)1 << (32 - __builtin_clz(spilled - 1));
}

/* Whether adding one more variable needs a new spill payload. */
static inline bool shape_is_full(const Shape *shape) {
  return shape->count >= shape->room &&
         spill_capacity(shape->count - shape->room) == (uint32_t)(shape->count - shape->room);
}

static inline Value *object_slot(Object *object, uint32_t room, uint32_t index) {
  return index < room ? (Value *)(object + 1) + index : object->spill + (index - room);
}
#endif
