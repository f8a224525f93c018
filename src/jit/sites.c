#include "jit/sites.h"

#include <xxhash.h>

typedef struct {
  Arena *arena;
  SiteTables tables;
  Table constants; /* Their bits + 1 -> their index */
  Table records;   /* Their hashes -> their place */
} Writer;

static void write_number(Writer *writer, uint32_t number) {
  Bytes *bytes = &writer->tables.descriptions;
  for (; number >= MORE_BYTES; number /= MORE_BYTES)
    VECTOR_PUSH_IN(writer->arena, bytes, (uint8_t)(number | MORE_BYTES));
  VECTOR_PUSH_IN(writer->arena, bytes, (uint8_t)number);
}

static uint32_t constant_index(Writer *writer, uint64_t bits) {
  const TableEntry *known = bits + 1 ? table_find(&writer->constants, bits + 1) : NULL;
  if (known) return (uint32_t)known->value;
  if (bits + 1) table_put(&writer->constants, bits + 1, writer->tables.constants.count);
  VECTOR_PUSH_IN(writer->arena, &writer->tables.constants, bits);
  return writer->tables.constants.count - 1;
}

static Source source_of(Writer *writer, const Node *value, Location location) {
  if (!value) return (Source){SOURCE_DEAD, 0};
  bool is_double = value->rep == REP_DOUBLE;
  uint32_t whole = (uint32_t)value->imm, block = whole + ((uint32_t)value->offset + 1) * VIRTUAL_BLOCK_STEP;
  switch (value->op) {
  case IR_CONSTANT:
    return (Source){is_double ? SOURCE_DOUBLE_CONSTANT : SOURCE_CONSTANT, constant_index(writer, (uint64_t)value->imm)};
  case IR_VIRTUAL_ENV: return (Source){SOURCE_VIRTUAL_ENV, whole};
  case IR_VIRTUAL_BLOCK: return (Source){SOURCE_VIRTUAL_ENV, block};
  case IR_VIRTUAL_CELL: return (Source){SOURCE_VIRTUAL_CELL, whole};
  case IR_VIRTUAL_CELL_BLOCK: return (Source){SOURCE_VIRTUAL_CELL, block};
  default:
    return (Source){value->may_be_nil ? SOURCE_DOUBLE_OR_NIL
                    : is_double       ? SOURCE_DOUBLE
                                      : SOURCE_WORD,
                    (uint32_t)location};
  }
}

static void write_source(Writer *writer, const Node *value, Location location) {
  Source source = source_of(writer, value, location);
  write_number(writer, source.number << SOURCE_KIND_BITS | source.kind);
}

/* Takes back the record that has been written from `start` if there is an equal one. Returns where it is. */
static uint32_t share_record(Writer *writer, uint32_t start) {
  Bytes *bytes = &writer->tables.descriptions;
  uint32_t size = bytes->count - start;
  uintptr_t hash = XXH3_64bits(bytes->items + start, size) | 1;
  const TableEntry *known = table_find(&writer->records, hash);
  if (!known) table_put(&writer->records, hash, start);
  if (!known || memcmp(bytes->items + known->value, bytes->items + start, size) != 0) return start;
  bytes->count = start;
  return (uint32_t)known->value;
}

static uint32_t depth_of(const State *state) { return state->caller ? depth_of(state->caller) + 1 : 0; }

static void write_frame(Writer *writer, const State *state, const Location *locations) {
  write_number(writer, depth_of(state));
  write_number(writer, constant_index(writer, (uintptr_t)state->routine));
  write_number(writer, state->pc);
  write_number(writer, state->count);
  for (uint32_t i = 0; i < state->count; i++) write_source(writer, state->values[i], locations[i]);
}

/* Returns how many values it took. */
static uint32_t write_cell(Writer *writer, Node *const *values, const Location *locations) {
  const CellLayout *layout = values[0]->layout;
  uint32_t slot_count = layout->size / CELL_SLOT_SIZE, filled = 0;
  write_number(writer, (uint32_t)values[0]->imm);
  write_number(writer, layout->size);
  write_number(writer, constant_index(writer, layout->header));
  write_source(writer, values[1 + slot_count], locations[1 + slot_count]);
  for (uint32_t slot = 0; slot < slot_count; slot++) filled += values[1 + slot] != NULL;
  write_number(writer, filled);
  for (uint32_t slot = 0; slot < slot_count; slot++) {
    if (!values[1 + slot]) continue;
    write_number(writer, slot * CELL_SLOT_SIZE);
    write_number(writer, layout->widths[slot]);
    write_number(writer, layout->raw_slots >> slot & 1);
    write_source(writer, values[1 + slot], locations[1 + slot]);
  }
  return slot_count + 2;
}

static void write_cells(Writer *writer, const State *state, const Location *locations) {
  uint32_t count = 0;
  for (uint32_t i = 0; i < state->count; i += state->values[i]->layout->size / CELL_SLOT_SIZE + 2) count++;
  write_number(writer, count);
  for (uint32_t i = 0; i < state->count;) i += write_cell(writer, state->values + i, locations + i);
}

static uint32_t describe(Writer *writer, const State *state, const Location *locations) {
  uint32_t link = state->caller ? describe(writer, state->caller, locations + state->count) : 0;
  uint32_t start = writer->tables.descriptions.count;
  write_number(writer, link);
  (state->routine ? write_frame : write_cells)(writer, state, locations);
  return share_record(writer, start);
}

SiteTables sites_describe(const Graph *graph, const MachineCode *code) {
  Writer writer = {.arena = graph->arena};
  VECTOR_EACH (emitted, &code->sites) {
    const Node *node = emitted->node;
    Site site = {emitted->return_offset,
                 describe(&writer, node->state, node->state_locations),
                 .reason = node->reason,
                 .is_call = node_is(node, CALLS),
                 .has_cells = !node->state->routine,
                 .catches = node->catches,
                 .ensures = node->ensures};
    if (site.is_call && node->native) site.native = constant_index(&writer, (uintptr_t)node->native) + 1;
    VECTOR_PUSH_IN(writer.arena, &writer.tables.sites, site);
  }
  table_free(&writer.constants);
  table_free(&writer.records);
  return writer.tables;
}
