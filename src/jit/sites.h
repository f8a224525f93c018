/* The descriptions of a unit's frames at each site, as records of variable-length numbers. Equal records are shared,
 * so the frames that an inlined call waits in are described about once.
 *
 * A frame's record has the place of its caller's, its depth, its routine, its instruction, how many values it has,
 * and for each value a Source. The values are those of the IR's State.
 *
 * A record of cells has the place of the innermost frame's, and how many cells there are. Each is its number, its
 * size, its header, the Source of what it may be instead, how many slots follow, and for each a CellSlot's numbers. */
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
  /* `number` is the depth of its frame, or the number of its cell. For one of its blocks, it has that block's number
   * among the children, plus 1, times VIRTUAL_BLOCK_STEP added. */
  SOURCE_VIRTUAL_ENV,
  SOURCE_VIRTUAL_CELL,
} SourceKind;

enum { MOST_DEPTH = 32, VIRTUAL_BLOCK_STEP = MOST_VIRTUAL_CELLS, SOURCE_KIND_BITS = 3, MORE_BYTES = 0x80 };
_Static_assert((int)MOST_DEPTH <= (int)VIRTUAL_BLOCK_STEP, "a Source has room for a frame's depth");

typedef struct {
  SourceKind kind;
  uint32_t number;
} Source;

typedef struct {
  Routine *routine;
  uint32_t pc, value_count;
  const uint8_t *values;
} DescribedFrame;

typedef struct {
  uint32_t offset, width, is_raw;
  Source source;
} CellSlot;

/* A unit's tables, before there is a unit to hold them. */
typedef struct {
  VECTOR(Site) sites;
  Bytes descriptions;
  VECTOR(uint64_t) constants;
} SiteTables;

/* They are in the graph's arena. */
SiteTables sites_describe(const Graph *graph, const MachineCode *code);

static inline size_t tables_size(size_t sites, size_t description_bytes, size_t constants) {
  return sites * sizeof(Site) + description_bytes + constants * sizeof(uint64_t);
}
static inline size_t site_tables_size(const SiteTables *tables) {
  return tables_size(tables->sites.count, tables->descriptions.count, tables->constants.count);
}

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

static inline const uint8_t *record_read_link(const Unit *unit, const uint8_t **cursor) {
  return unit->descriptions.items + description_read(cursor);
}

/* Where the innermost frame is described. */
static inline const uint8_t *site_frames(const Unit *unit, const Site *site, uint32_t *count) {
  const uint8_t *cursor = unit->descriptions.items + site->description;
  const uint8_t *innermost = site->has_cells ? record_read_link(unit, &cursor) : cursor;
  cursor = innermost;
  description_read(&cursor);
  *count = description_read(&cursor) + 1;
  return innermost;
}

/* Reads one frame, and moves on to its caller. */
static inline DescribedFrame frame_read(const Unit *unit, const uint8_t **cursor) {
  const uint8_t *at = *cursor;
  DescribedFrame frame;
  *cursor = record_read_link(unit, &at);
  description_read(&at);
  frame.routine = (Routine *)unit->constants.items[description_read(&at)];
  frame.pc = description_read(&at);
  frame.value_count = description_read(&at);
  frame.values = at;
  return frame;
}
#endif
