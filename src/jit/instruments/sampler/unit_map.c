/* From an offset in a unit's code to the inlined frames that it was compiled for. Only the positions that have code
 * are kept, with those of their callers. */
#include "jit/instruments/places.h"
#include "jit/instruments/sampler/samples.h"

typedef struct {
  const Graph *graph;
  uint32_t *numbers; /* In the map, for each of the graph's positions; or 0. */
  VECTOR(Position) kept;
} Mapper;

static uint32_t keep_position(Mapper *mapper, uint32_t number) {
  if (!number || mapper->numbers[number]) return mapper->numbers[number];
  Position position = mapper->graph->positions.items[number - 1];
  position.caller = keep_position(mapper, position.caller);
  VECTOR_PUSH_IN(mapper->graph->arena, &mapper->kept, position);
  return mapper->numbers[number] = mapper->kept.count;
}

static MapEntry entry_for(Mapper *mapper, const EmittedNode *emitted, uint32_t previous_position) {
  const Node *node = emitted->node;
  bool is_call = node->op == IR_CALL_C || node->op == IR_CALL_COMPILED;
  uint32_t position = keep_position(mapper, emitted->cause.position);
  return (MapEntry){emitted->offset, position ? position : previous_position, emitted->cause.purpose,
                    node->block->loop != NULL, is_call ? node->native : NULL};
}

static bool say_the_same(const MapEntry *a, const MapEntry *b) {
  return a->position == b->position && a->purpose == b->purpose && a->is_in_loop == b->is_in_loop &&
         a->native == b->native;
}

UnitMap *unit_map_new(const Graph *graph, const MachineCode *code) {
  Mapper mapper = {graph, .numbers = ARENA_NEW(graph->arena, uint32_t, graph->positions.count + 1)};
  MapEntry *entries = ARENA_NEW(graph->arena, MapEntry, code->nodes.count + 1);
  uint32_t count = 1; /* The first is the way in, which has no position. */
  VECTOR_EACH (emitted, &code->nodes) {
    MapEntry entry = entry_for(&mapper, emitted, entries[count - 1].position);
    if (entry.offset == entries[count - 1].offset) count--;
    if (!count || !say_the_same(&entry, &entries[count - 1])) entries[count++] = entry;
  }
  UnitMap map = {count, mapper.kept.count, graph->outgoing_words + graph->slot_count, mapper.kept.items, entries};
  return arena_copy(graph->arena, &map, sizeof map);
}

UnitMap *unit_map_copy(const UnitMap *map) {
  size_t entries_size = map->count * sizeof(MapEntry), positions_size = map->position_count * sizeof(Position);
  UnitMap *copy = memory_allocate(sizeof(UnitMap) + entries_size + positions_size);
  *copy = *map;
  copy->entries = memcpy(copy + 1, map->entries, entries_size);
  copy->positions = (Position *)(copy->entries + map->count);
  if (positions_size) memcpy(copy->positions, map->positions, positions_size);
  return copy;
}

const MapEntry *unit_map_find(const UnitMap *map, uint32_t offset) {
  return &map->entries[count_started(map->entries, map->count, sizeof(MapEntry), offset) - 1];
}
