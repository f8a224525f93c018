/* Numbering functions and frames. A frame is a function, a line and a tier.
 *
 * Functions are told apart by their text, since a cell's address may be used again. Only an old cell's is remembered,
 * and only until the next major collection. */
#include <xxhash.h>

#include "jit/instruments/places.h"
#include "jit/instruments/sampler/samples.h"
#include "jit/log/format.h"
#include "object/string.h"

typedef enum { TIER_C, TIER_INTERPRETED, TIER_COMPILED, TIER_INLINED } Tier;
static const char *const tier_names[] = {"c", "interpreted", "compiled", "inlined"};

enum { LONGEST_NAME = 512, RECENT_FRAMES = 4096, TIER_BITS = 2 };

typedef struct {
  const void *cell;
  uint64_t place : 62, tier : TIER_BITS;
} FrameKey;

static Table functions; /* A hash of its name and place -> its number */
static Table frames;    /* Its function's number, its tier and its line -> its number */
static struct {
  FrameKey key;
  uint32_t number;
} recent[RECENT_FRAMES];

void frames_forget_cells(void) { memset(recent, 0, sizeof recent); }

void frames_forget_all(void) {
  table_free(&functions);
  table_free(&frames);
  frames_forget_cells();
}

static void describe_function(FILE *log, uint32_t number, const char *name, const Code *code) {
  fprintf(log, "{\"event\":\"sampling.function\",\"id\":%u", number);
  format_json_text(log, "name", name);
  if (code) {
    format_json_text(log, "file", string_bytes(code->path));
    if (value_is_string(code->real_path)) format_json_text(log, "path", string_bytes(code->real_path));
    fprintf(log, ",\"line\":%d", code->first_line);
  }
  fputs("}\n", log);
}

/* `code` is NULL for a C method. */
static uint32_t function_number(FILE *log, RoutineLabel label, const Code *code) {
  char name[LONGEST_NAME];
  label_write(label, name, sizeof name);
  uint64_t place =
      code ? XXH3_64bits_withSeed(string_bytes(code->path), (size_t)string_bytesize(code->path), code->first_line) : 0;
  uintptr_t key = XXH3_64bits_withSeed(name, strlen(name), place) | 1;
  if (!table_get(&functions, key)) {
    table_put(&functions, key, functions.count + 1);
    describe_function(log, functions.count, name, code);
  }
  return (uint32_t)table_get(&functions, key);
}

static uint32_t frame_number(FILE *log, uint32_t function, int32_t line, Tier tier) {
  uintptr_t key = ((uintptr_t)function << TIER_BITS | tier) << 32 | (uint32_t)line;
  if (!table_get(&frames, key)) {
    table_put(&frames, key, frames.count + 1);
    fprintf(log, "{\"event\":\"sampling.frame\",\"id\":%u,\"function\":%u,\"line\":%d,\"tier\":\"%s\"}\n", frames.count,
            function, line, tier_names[tier]);
  }
  return (uint32_t)table_get(&frames, key);
}

static bool is_live(const void *cell, const DataType *type) {
  return heap_has_cell_at(cell) && value_is_internal((Value)cell, type);
}

static uint32_t number_native(FILE *log, const Target *native) {
  if (!is_live(native, &target_type) || !native->method) return 0;
  return frame_number(log, function_number(log, label_of_method(native->method), NULL), 0, TIER_C);
}

/* An interpreted frame that is returning has no instruction. */
static uint32_t number_routine(FILE *log, FrameKey key) {
  const Routine *routine = key.cell;
  if (!is_live(routine, &routine_type) || !routine->code) return 0;
  const Code *code = routine->code;
  uint64_t pc = key.place;
  if (key.tier == TIER_INTERPRETED) pc = (pc - (uintptr_t)code->instructions.items) / sizeof(Instruction);
  int32_t line = pc < code->instructions.count ? line_of_instruction(code, (uint32_t)pc) : code->first_line;
  return frame_number(log, function_number(log, label_of_routine(routine), code), line, key.tier);
}

/* 0 if the cell is not what it should be. */
static uint32_t number_of(FILE *log, FrameKey key) {
  uint32_t place = table_hash((uintptr_t)key.cell + key.place * 8 + key.tier) % RECENT_FRAMES;
  if (memcmp(&recent[place].key, &key, sizeof key) == 0) return recent[place].number;
  uint32_t number = key.tier == TIER_C ? number_native(log, key.cell) : number_routine(log, key);
  if (number && heap_survives((uintptr_t)key.cell)) {
    recent[place].key = key;
    recent[place].number = number;
  }
  return number;
}

static bool add(FILE *log, FrameNumbers *numbers, FrameKey key) {
  uint32_t number = number_of(log, key);
  if (number) VECTOR_PUSH(numbers, number);
  return number;
}

static bool add_position(FILE *log, FrameNumbers *numbers, const UnitMap *map, uint32_t number) {
  Position position = map->positions[number - 1];
  bool has_callers = !position.caller || add_position(log, numbers, map, position.caller);
  return add(log, numbers, (FrameKey){position.routine, position.pc, position.caller ? TIER_INLINED : TIER_COMPILED}) &&
         has_callers;
}

static bool add_unit(FILE *log, FrameNumbers *numbers, RawFrame frame) {
  const Unit *unit = frame.cell;
  const MapEntry *entry = unit_map_find(unit->map, (uint32_t)frame.place);
  bool is_whole = entry->position ? add_position(log, numbers, unit->map, entry->position)
                                  : add(log, numbers, (FrameKey){unit->routine, UINT32_MAX, TIER_COMPILED});
  if (frame.kind == RAW_RUNNING_UNIT || !entry->native) return is_whole;
  return add(log, numbers, (FrameKey){entry->native, 0, TIER_C}) && is_whole;
}

bool frames_number(FILE *log, const RawStack *stack, FrameNumbers *numbers) {
  bool is_whole = true;
  for (uint32_t i = stack->count; i--;) {
    RawFrame frame = stack->frames[i];
    if (frame.kind == RAW_ROUTINE || frame.kind == RAW_NATIVE)
      is_whole &=
          add(log, numbers, (FrameKey){frame.cell, frame.place, frame.kind == RAW_NATIVE ? TIER_C : TIER_INTERPRETED});
    else
      is_whole &= add_unit(log, numbers, frame);
  }
  return is_whole;
}
