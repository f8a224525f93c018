/* The descriptions of a unit's frames at each site, as a stream of variable-length numbers.
 *
 * A description is its number of frames, then each frame from the innermost out: the size of its values, its
 * routine, its instruction, how many values it has, and for each value a Source. The values are those of the IR's
 * State. */
#ifndef JIT_SITES_H
#define JIT_SITES_H
#include "jit/unit.h"

typedef enum {
  SOURCE_DEAD,
  SOURCE_CONSTANT, /* `number` indexes the unit's constants. */
  SOURCE_DOUBLE_CONSTANT,
  SOURCE_WORD, /* `number` is a Location. */
  SOURCE_DOUBLE,
  SOURCE_DOUBLE_OR_NIL,
  SOURCE_VIRTUAL_ENV,   /* `number` is the depth of its frame. */
  SOURCE_VIRTUAL_BLOCK, /* The same, plus its number among the children times MOST_DEPTH. */
} SourceKind;

enum { MOST_DEPTH = 32, SOURCE_KIND_BITS = 3, MORE_BYTES = 0x80 };

typedef struct {
  SourceKind kind;
  uint32_t number;
} Source;

typedef struct {
  Routine *routine;
  uint32_t pc, value_count;
  const uint8_t *values;
} DescribedFrame;

void sites_describe(Unit *unit, const MachineCode *code);

static inline uint32_t description_read(const uint8_t **cursor) {
  uint32_t number = *(*cursor)++;
  if (LIKELY(number < MORE_BYTES)) return number;
  number -= MORE_BYTES;
  for (int shift = 7;; shift += 7) {
    uint8_t byte = *(*cursor)++;
    number |= (uint32_t)(byte & ~MORE_BYTES) << shift;
    if (byte < MORE_BYTES) return number;
  }
}

/* Reads one from a frame's `values`, and moves past it. */
static inline Source source_read(const uint8_t **cursor) {
  uint32_t number = description_read(cursor);
  return (Source){number & ((1 << SOURCE_KIND_BITS) - 1), number >> SOURCE_KIND_BITS};
}

/* Where the innermost frame is described. */
static inline const uint8_t *site_frames(const Unit *unit, const Site *site, uint32_t *count) {
  const uint8_t *cursor = unit->descriptions.items + site->description;
  *count = description_read(&cursor);
  return cursor;
}

/* Reads one frame, and moves on to its caller. */
static inline DescribedFrame frame_read(const Unit *unit, const uint8_t **cursor) {
  DescribedFrame frame;
  uint32_t size = description_read(cursor);
  frame.routine = (Routine *)unit->constants.items[description_read(cursor)];
  frame.pc = description_read(cursor);
  frame.value_count = description_read(cursor);
  frame.values = *cursor;
  *cursor += size;
  return frame;
}
#endif
