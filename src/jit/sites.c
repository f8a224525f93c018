#include "jit/sites.h"

typedef struct {
  Unit *unit;
  Bytes values;    /* Of the frame being written. */
  Table constants; /* Their bits + 1 -> their index */
} Writer;

static void write_number(Bytes *bytes, uint32_t number) {
  for (; number >= MORE_BYTES; number /= MORE_BYTES) VECTOR_PUSH(bytes, (uint8_t)(number | MORE_BYTES));
  VECTOR_PUSH(bytes, (uint8_t)number);
}

static uint32_t constant_index(Writer *writer, uint64_t bits) {
  const TableEntry *known = bits + 1 ? table_find(&writer->constants, bits + 1) : NULL;
  if (known) return (uint32_t)known->value;
  if (bits + 1) table_put(&writer->constants, bits + 1, writer->unit->constants.count);
  VECTOR_PUSH(&writer->unit->constants, bits);
  return writer->unit->constants.count - 1;
}

static Source source_of(Writer *writer, const Node *value, Location location) {
  if (!value) return (Source){SOURCE_DEAD, 0};
  bool is_double = value->rep == REP_DOUBLE;
  switch (value->op) {
  case IR_CONSTANT:
    return (Source){is_double ? SOURCE_DOUBLE_CONSTANT : SOURCE_CONSTANT, constant_index(writer, (uint64_t)value->imm)};
  case IR_VIRTUAL_ENV: return (Source){SOURCE_VIRTUAL_ENV, (uint32_t)value->imm};
  case IR_VIRTUAL_BLOCK:
    return (Source){SOURCE_VIRTUAL_BLOCK, (uint32_t)value->imm + (uint32_t)value->offset * MOST_DEPTH};
  default:
    return (Source){value->may_be_nil ? SOURCE_DOUBLE_OR_NIL
                    : is_double       ? SOURCE_DOUBLE
                                      : SOURCE_WORD,
                    (uint32_t)location};
  }
}

static void describe_frame(Writer *writer, const State *state, const Location *locations) {
  Bytes *out = &writer->unit->descriptions;
  writer->values.count = 0;
  for (uint32_t i = 0; i < state->count; i++) {
    Source source = source_of(writer, state->values[i], locations[i]);
    write_number(&writer->values, source.number << SOURCE_KIND_BITS | source.kind);
  }
  write_number(out, writer->values.count);
  write_number(out, constant_index(writer, (uintptr_t)state->routine));
  write_number(out, state->pc);
  write_number(out, state->count);
  VECTOR_EACH (byte, &writer->values) VECTOR_PUSH(out, *byte);
}

static void describe(Writer *writer, const Node *node) {
  uint32_t frame_count = 0;
  for (const State *state = node->state; state; state = state->caller) frame_count++;
  write_number(&writer->unit->descriptions, frame_count);
  const Location *locations = node->state_locations;
  for (const State *state = node->state; state; locations += state->count, state = state->caller)
    describe_frame(writer, state, locations);
}

/* The guards of one instruction usually have the same description. */
static uint32_t share_with_previous(Unit *unit, uint32_t start) {
  uint32_t previous = unit->sites.count ? VECTOR_LAST(&unit->sites).description : start,
           size = unit->descriptions.count - start;
  if (start - previous != size ||
      memcmp(unit->descriptions.items + previous, unit->descriptions.items + start, size) != 0)
    return start;
  unit->descriptions.count = start;
  return previous;
}

void sites_describe(Unit *unit, const MachineCode *code) {
  Writer writer = {.unit = unit};
  VECTOR_EACH (emitted, &code->sites) {
    const Node *node = emitted->node;
    uint32_t start = unit->descriptions.count;
    describe(&writer, node);
    Site site = {emitted->return_offset, share_with_previous(unit, start), .reason = node->reason,
                 .is_call = node_is(node, CALLS)};
    if (site.is_call && node->native) site.native = constant_index(&writer, (uintptr_t)node->native) + 1;
    VECTOR_PUSH(&unit->sites, site);
  }
  table_free(&writer.constants);
  VECTOR_FREE(&writer.values);
}
