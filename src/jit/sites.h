/* The descriptions of a unit's frames at each site, as a stream of variable-length numbers.
 *
 * A description is its number of frames, then each frame from the innermost out: its routine, its instruction,
 * how many values it has, and for each value a Source. The values are those of the IR's State. */
#ifndef JIT_SITES_H
#define JIT_SITES_H
#include "jit/unit.h"

typedef enum {
  SOURCE_DEAD,
  SOURCE_CONSTANT, /* `number` indexes the unit's constants. */
  SOURCE_DOUBLE_CONSTANT,
  SOURCE_WORD, /* `number` is a Location. */
  SOURCE_DOUBLE,
  SOURCE_VIRTUAL_ENV,   /* `number` is the depth of its frame. */
  SOURCE_VIRTUAL_BLOCK, /* The same, plus its number among the children times MOST_DEPTH. */
} SourceKind;

enum { MOST_DEPTH = 32 };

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

uint32_t site_frame_count(const Unit *unit, const Site *site);
/* Depth 0 is the outermost. */
DescribedFrame site_frame(const Unit *unit, const Site *site, uint32_t depth);
/* Reads one from a frame's `values`, and moves past it. */
Source source_read(const uint8_t **cursor);
#endif
