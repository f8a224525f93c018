#include "jit/rebuild.h"

#include "jit/runtime.h"

static uint64_t bits_of(const Reader *reader, Source source) {
  if (source.kind <= SOURCE_DOUBLE_CONSTANT) return reader->unit->constants.items[source.number];
  if (source.number < FIRST_SLOT) return reader->registers[source.number];
  return ((const uint64_t *)reader->stack_pointer)[reader->unit->slot_base + source.number - FIRST_SLOT];
}

static Value read_virtual(const Reader *reader, Source source) {
  if (!reader->envs) return VALUE_FALSE;
  uint32_t index = source.number % VIRTUAL_BLOCK_STEP, block = source.number / VIRTUAL_BLOCK_STEP;
  Value whole = source.kind == SOURCE_VIRTUAL_ENV ? (Value)reader->envs[index] : reader->cells[index];
  return block ? block_literal((Env *)whole, block - 1).word : whole;
}

Value rebuild_value(const Reader *reader, Source source) {
  if (source.kind == SOURCE_DEAD) return VALUE_FALSE;
  if (source_is_virtual(source)) return read_virtual(reader, source);
  uint64_t bits = bits_of(reader, source);
  if (source.kind == SOURCE_CONSTANT || source.kind == SOURCE_WORD) return bits;
  return source.kind == SOURCE_DOUBLE_OR_NIL && bits == DOUBLE_NIL ? VALUE_NIL
                                                                   : value_from_double(double_from_bits(bits));
}

/* Cells */

static CellSlot slot_read(const uint8_t **cursor) {
  CellSlot slot;
  slot.offset = description_read(cursor);
  slot.width = description_read(cursor);
  slot.is_raw = description_read(cursor);
  slot.source = source_read(cursor);
  return slot;
}

static Value empty_cell(uint32_t size, uint64_t header) {
  uint64_t *cell = heap_allocate(SPACE_CELLS, size);
  *cell = header;
  if (inline_contents_of(header))
    cell[CONTENTS_POINTER / sizeof *cell] = (uintptr_t)cell + (uintptr_t)inline_contents_of(header);
  return (Value)cell;
}

/* Cells may refer to one another, so the record is read twice: to allocate them all, and to fill them in. */
static void read_cell(const Reader *reader, const uint8_t **cursor, bool fills) {
  uint32_t number = description_read(cursor), size = description_read(cursor);
  uint64_t header = reader->unit->constants.items[description_read(cursor)];
  Source other = source_read(cursor);
  bool is_cell = other.kind == SOURCE_DEAD || bits_of(reader, other) == IS_THE_CELL;
  if (!fills) reader->cells[number] = is_cell ? empty_cell(size, header) : rebuild_value(reader, other);
  for (uint32_t count = description_read(cursor); count--;) {
    CellSlot slot = slot_read(cursor);
    if (!fills || !is_cell) continue;
    uint64_t bits = slot.is_raw ? bits_of(reader, slot.source) : rebuild_value(reader, slot.source);
    memcpy((char *)reader->cells[number] + slot.offset, &bits, slot.width);
  }
}

static void rebuild_cells(const Reader *reader) {
  bool collector_was_enabled = heap_set_enabled(false);
  for (int fills = false; fills <= true; fills++) {
    const uint8_t *cursor = reader->unit->descriptions.items + reader->site->description;
    record_read_link(reader->unit, &cursor);
    for (uint32_t count = description_read(&cursor); count--;) read_cell(reader, &cursor, fills);
  }
  heap_set_enabled(collector_was_enabled);
}

/* Frames */

bool rebuild_header(const Reader *reader, DescribedFrame *described, Frame *frame) {
  Value values[STATE_FIRST_REGISTER];
  bool is_real = true;
  for (int i = 0; i < STATE_FIRST_REGISTER; i++) {
    Source source = source_read(&described->values);
    is_real &= !source_is_virtual(source);
    values[i] = rebuild_value(reader, source);
  }
  *frame = (Frame){.routine = described->routine,
                   .ip = described->routine->code->instructions.items + described->pc,
                   .env = (Env *)values[STATE_ENV],
                   .parent = (Env *)values[STATE_PARENT],
                   .block = {values[STATE_BLOCK]},
                   .context = values[STATE_CONTEXT]};
  return is_real;
}

static uint32_t virtual_slot_count(const DescribedFrame *described) {
  return described->value_count - STATE_FIRST_REGISTER - described->routine->code->register_count;
}

/* A frame refers only to its own Env and those of frames further out, which have been made already. */
static void rebuild_frame(const Reader *reader, DescribedFrame described, uint32_t depth, Frame *frame,
                          Value *registers) {
  uint32_t slot_count = virtual_slot_count(&described);
  rebuild_header(reader, &described, frame);
  frame->registers = registers;
  if (slot_count) reader->envs[depth] = frame->env = env_new(frame, slot_count);
  for (uint32_t i = 0; i < described.routine->code->register_count; i++)
    registers[i] = rebuild_value(reader, source_read(&described.values));
  for (uint32_t i = 0; i < slot_count; i++)
    frame->env->slots[i] = rebuild_value(reader, source_read(&described.values));
}

Resumption *rebuild_frames(Reader reader) {
  uint32_t frame_count, register_count = 0;
  const uint8_t *cursor = site_frames(reader.unit, reader.site, &frame_count);
  DescribedFrame described[MOST_DEPTH];
  Env *envs[MOST_DEPTH] = {0};
  Value cells[MOST_VIRTUAL_CELLS];
  for (uint32_t depth = frame_count; depth--;) {
    described[depth] = frame_read(reader.unit, &cursor);
    register_count += described[depth].routine->code->register_count;
  }
  Resumption *resumption = resumption_new(frame_count, register_count);
  resumption->stack_pointer = reader.stack_pointer;
  reader.envs = envs;
  reader.cells = cells;
  if (reader.site->has_cells) rebuild_cells(&reader);
  Value *registers = (Value *)(resumption->frames + frame_count);
  for (uint32_t depth = 0; depth < frame_count; depth++) {
    rebuild_frame(&reader, described[depth], depth, &resumption->frames[depth], registers);
    registers += described[depth].routine->code->register_count;
  }
  return resumption;
}
