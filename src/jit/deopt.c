/* Reading compiled frames through their descriptions: to walk the stack, and to hand them to the interpreter. */
#include "jit/deopt.h"

#include "base/options.h"
#include "jit/dump.h"
#include "jit/sites.h"
#include "vm/jit_hooks.h"

enum { EXITS_BEFORE_DROPPING = 8 };

typedef struct {
  const Unit *unit;
  const Site *site;
  const char *stack_pointer;
  const uint64_t *registers; /* NULL at a call, where everything is in the frame. */
  Env **envs;                /* By depth, those made for virtual ones. NULL unless the frames are being rebuilt. */
} Reader;

static uint64_t bits_at(const Reader *reader, uint32_t location) {
  if (location < FIRST_SLOT) return reader->registers[location];
  return ((const uint64_t *)reader->stack_pointer)[reader->unit->slot_base + location - FIRST_SLOT];
}

static Value boxed(uint64_t bits) { return value_from_double(double_from_bits(bits)); }

static inline Value read_value(const Reader *reader, Source source) {
  if (source.kind >= SOURCE_VIRTUAL_ENV && !reader->envs) return VALUE_FALSE;
  switch (source.kind) {
  case SOURCE_CONSTANT: return reader->unit->constants.items[source.number];
  case SOURCE_DOUBLE_CONSTANT: return boxed(reader->unit->constants.items[source.number]);
  case SOURCE_WORD: return bits_at(reader, source.number);
  case SOURCE_DOUBLE: return boxed(bits_at(reader, source.number));
  case SOURCE_DOUBLE_OR_NIL:
    return bits_at(reader, source.number) == DOUBLE_NIL ? VALUE_NIL : boxed(bits_at(reader, source.number));
  case SOURCE_VIRTUAL_ENV: return (Value)reader->envs[source.number];
  case SOURCE_VIRTUAL_BLOCK:
    return block_literal(reader->envs[source.number % MOST_DEPTH], source.number / MOST_DEPTH).word;
  default: return VALUE_FALSE;
  }
}

/* Everything but the registers. Returns whether none of it is virtual. */
static inline bool read_header(const Reader *reader, DescribedFrame *described, Frame *frame) {
  Value values[STATE_FIRST_REGISTER];
  bool is_real = true;
  for (int i = 0; i < STATE_FIRST_REGISTER; i++) {
    Source source = source_read(&described->values);
    is_real &= source.kind < SOURCE_VIRTUAL_ENV;
    values[i] = read_value(reader, source);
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
static void rebuild_frame(Reader *reader, DescribedFrame described, uint32_t depth, Frame *frame, Value *registers) {
  uint32_t slot_count = virtual_slot_count(&described);
  read_header(reader, &described, frame);
  frame->registers = registers;
  if (slot_count) reader->envs[depth] = frame->env = env_new(frame, slot_count);
  for (uint32_t i = 0; i < described.routine->code->register_count; i++)
    registers[i] = read_value(reader, source_read(&described.values));
  for (uint32_t i = 0; i < slot_count; i++) frame->env->slots[i] = read_value(reader, source_read(&described.values));
}

static Resumption *rebuild(Reader *reader) {
  uint32_t frame_count, register_count = 0;
  const uint8_t *cursor = site_frames(reader->unit, reader->site, &frame_count);
  DescribedFrame described[MOST_DEPTH];
  Env *envs[MOST_DEPTH] = {0};
  for (uint32_t depth = frame_count; depth--;) {
    described[depth] = frame_read(reader->unit, &cursor);
    register_count += described[depth].routine->code->register_count;
  }
  Resumption *resumption = resumption_new(frame_count, register_count);
  resumption->stack_pointer = reader->stack_pointer;
  reader->envs = envs;
  Value *registers = (Value *)(resumption->frames + frame_count);
  for (uint32_t depth = 0; depth < frame_count; depth++) {
    rebuild_frame(reader, described[depth], depth, &resumption->frames[depth], registers);
    registers += described[depth].routine->code->register_count;
  }
  reader->envs = NULL;
  return resumption;
}

/* The place in the record's list, which is innermost first, that has or would have this frame's. */
static Resumption **forced_place(CompiledRecord *record, const char *stack_pointer, void **owner) {
  Resumption **place = &record->forced;
  for (*owner = NULL; *place && (const char *)(*place)->stack_pointer < stack_pointer; place = &(*place)->next)
    *owner = *place;
  return place;
}

static Resumption *forced_frames(CompiledRecord *record, const char *stack_pointer) {
  void *owner;
  Resumption *found = *forced_place(record, stack_pointer, &owner);
  return found && found->stack_pointer == stack_pointer ? found : NULL;
}

/* The interpreter is about to run the instruction, and so improve its feedback. The failure is counted too,
 * for the guesses that no feedback records. */
static void learn_from_exit(Unit *unit, const Site *site) {
  if (site->reason >= EXIT_POLL) return;
  const uint8_t *innermost = site_frames(unit, site, &(uint32_t){0});
  DescribedFrame where = frame_read(unit, &innermost);
  dump_event(unit->routine, "exit (%s) at %s:%d", exit_reason_names[site->reason],
             symbol_text(where.routine->code->name), code_line_at(where.routine->code, where.pc));
  if (unit->is_dropped || ++unit->exit_count < min_int(EXITS_BEFORE_DROPPING, options.jit_call_threshold)) return;
  if (site->reason == EXIT_HOISTED)
    unit->routine->jit->hoisting_failed = true;
  else if (site->reason != EXIT_NEVER_RAN)
    table_put(&record_of(where.routine)->failures, where.pc + 1, record_failures_at(where.routine, where.pc) + 1);
  unit_drop(unit, "it exits too often");
}

Departure deoptimize(SavedRegisters *saved, ResumeMode mode) {
  CompiledRecord *record = (CompiledRecord *)vm.top;
  const uint8_t *address = saved->return_address - (mode == RESUME_AFTER ? PATCH_SIZE : 0);
  FoundSite found = *site_at(address);
  Unit *unit = found.unit;
  char *stack_pointer = (char *)(saved + 1), *end = stack_pointer + unit->frame_size;
  Reader reader = {unit, found.site, stack_pointer, saved->registers, NULL};
  record->anchor = end + sizeof(void *); /* From here on, a walk starts with this frame's caller. */
  Resumption *resumption = forced_frames(record, stack_pointer);
  while (record->forced && (const char *)record->forced->stack_pointer <= stack_pointer)
    record->forced = record->forced->next;
  if (!resumption) resumption = rebuild(&reader);
  resumption->mode = mode;
  value_store(resumption, &resumption->value, mode == RESUME_AT ? VALUE_NIL : saved->registers[target.result]);
  if (mode == RESUME_AT) learn_from_exit(unit, reader.site);
  return (Departure){unit->key == ENTRY_KEY ? resumption_run(resumption) : (Value)resumption, end};
}

static bool stop_at(CompiledFrame *frame, uint32_t depth) {
  DescribedFrame described = frame_read(frame->unit, &frame->caller);
  frame->values = described.values;
  frame->depth = depth;
  frame->routine = described.routine;
  frame->pc = described.pc;
  frame->native = NULL;
  return true;
}

static bool enter_physical_frame(CompiledFrame *frame, char *stack_pointer) {
  if (stack_pointer == frame->record->outermost) return false;
  const FoundSite *found = site_at(((const uint8_t **)stack_pointer)[-1]);
  uint32_t count;
  frame->stack_pointer = stack_pointer;
  frame->unit = found->unit;
  frame->site = found->site;
  frame->caller = site_frames(found->unit, found->site, &count);
  stop_at(frame, count - 1);
  if (frame->site->native) frame->native = (Target *)frame->unit->constants.items[frame->site->native - 1];
  return true;
}

bool jit_first_frame(CompiledRecord *record, CompiledFrame *frame) {
  frame->record = record;
  return enter_physical_frame(frame, record->anchor);
}

bool jit_next_frame(CompiledFrame *frame) {
  return frame->depth ? stop_at(frame, frame->depth - 1)
                      : enter_physical_frame(frame, frame->stack_pointer + frame->unit->frame_size + sizeof(void *));
}

static Reader reader_of(const CompiledFrame *frame) {
  return (Reader){frame->unit, frame->site, frame->stack_pointer, NULL, NULL};
}

bool jit_peek_frame(const CompiledFrame *frame, Frame *copy) {
  const Resumption *forced = forced_frames(frame->record, frame->stack_pointer);
  if (forced) {
    *copy = forced->frames[frame->depth];
    return true;
  }
  Reader reader = reader_of(frame);
  return read_header(&reader, &(DescribedFrame){frame->routine, frame->pc, 0, frame->values}, copy);
}

Value jit_peek_register(const CompiledFrame *frame, uint32_t reg) {
  Reader reader = reader_of(frame);
  const uint8_t *cursor = frame->values;
  for (uint32_t i = 0; i < STATE_FIRST_REGISTER + reg; i++) source_read(&cursor);
  return read_value(&reader, source_read(&cursor));
}

/* Next time the Envs that this frame can reach are real from the start, and there is no need for this. */
static void keep_envs_of(const Frame *frame) {
  Env *starts[] = {frame->env, frame->parent, block_is_literal(frame->block) ? block_env(frame->block) : NULL};
  for (size_t i = 0; i < COUNT_OF(starts); i++)
    for (const Env *env = starts[i]; env; env = env->parent) env->routine->keeps_env = true;
}

Frame *jit_force_frame(const CompiledFrame *frame, void **owner) {
  Resumption *resumption = forced_frames(frame->record, frame->stack_pointer);
  if (!resumption) {
    Reader reader = reader_of(frame);
    resumption = rebuild(&reader);
    Resumption **place = forced_place(frame->record, frame->stack_pointer, owner);
    resumption->next = *place;
    *place = resumption;
    if (*owner) heap_note_write(*owner);
    keep_envs_of(&resumption->frames[frame->depth]);
    unit_invalidate(frame->unit, "something needed the variables of a running frame");
  }
  *owner = resumption;
  return &resumption->frames[frame->depth];
}

void jit_unwind_to(const CompiledFrame *frame, Value thrown) {
  vm.top = &frame->record->record;
  target_throw_into(frame->stack_pointer, thrown);
}
