/* Shapes say where an object keeps each instance variable.
 *
 * Objects with the same inline room that gained the same names in the same order share a shape, whatever
 * their class, so one comparison proves a cached slot right. Compiled code embeds shape ids: a shape never
 * changes, and its id is never reused. Variable i is inline if i is below the room, and otherwise in the
 * object's `spill` payload. */
#ifndef OBJECT_SHAPE_H
#define OBJECT_SHAPE_H
#include "base/table.h"
#include "object/symbol.h"

enum {
  SHAPE_MAX_INLINE = 254,
  /* The ids up to SHAPE_MAX_INLINE are the empty shapes with that much room. */
  SHAPE_DICTIONARY = SHAPE_MAX_INLINE + 1, /* `spill` is a Hash from names to values. */
  SHAPE_NOT_FOUND = -1,
};

typedef struct {
  uint32_t parent;
  Symbol name;    /* The last one added. */
  uint16_t count; /* How many variables it has. */
  uint16_t room;  /* How many fit inline. */
  uint32_t branches;
} Shape;

extern Shape *shapes; /* By id. It moves when a shape is added. */

void shapes_init(void);
/* The index of `name`, or SHAPE_NOT_FOUND. */
int32_t shape_find(uint32_t shape, Symbol name);
/* `shape` plus `name`, which it must not have yet; SHAPE_DICTIONARY if shapes cannot go further that way. */
uint32_t shape_extend(uint32_t shape, Symbol name);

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
