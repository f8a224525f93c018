/* Reading compiled frames through their descriptions: to walk the stack, and to hand them to the interpreter. */
#include "jit/deopt.h"

#include "base/options.h"
#include "jit/backend.h"
#include "jit/log/events.h"
#include "jit/rebuild.h"
#include "jit/runtime.h"
#include "jit/stress.h"
#include "vm/jit_hooks.h"
#include "vm/unwind.h"

enum { EXITS_BEFORE_DROPPING = 8 };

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

/* The frames from `stack_pointer` inward are being left. */
static void forget_forced_frames(CompiledRecord *record, const char *stack_pointer) {
  while (record->forced && (const char *)record->forced->stack_pointer <= stack_pointer)
    record->forced = record->forced->next;
}

/* An exit that goes on happening is logged ever more seldom. */
static void note_exit(Unit *unit, const Site *site, ExitReason reason, Position where) {
  Event event = {.kind = FIRST_EXIT + reason};
  if (events_are_logged) {
    event.numbers[0] = (int64_t)table_get(&unit->exits_by_site, (uintptr_t)site) + 1;
    table_put(&unit->exits_by_site, (uintptr_t)site, (uintptr_t)event.numbers[0]);
  }
  if (event.numbers[0] <= EXITS_BEFORE_DROPPING || __builtin_popcountll((uint64_t)event.numbers[0]) == 1)
    event_of_unit(unit, event, where);
  else
    count_always(event.kind, 1);
}

static void drop(Unit *unit) {
  if (!unit->is_dropped) event_of_unit(unit, EVENT(DROPPED, .numbers = {max_int(unit->exit_count, 1)}), (Position){0});
  unit_drop(unit);
}

/* The interpreter is about to run the instruction, and so improve its feedback. The failure is counted too,
 * for the guesses that no feedback records. */
static void learn_from_exit(Unit *unit, const Site *site, ExitReason reason) {
  const uint8_t *innermost = site_frames(unit, site, &(uint32_t){0});
  DescribedFrame where = frame_read(unit, &innermost);
  note_exit(unit, site, reason, (Position){where.routine, where.pc, 0, 0});
  if (reason >= EXIT_POLL || unit->is_dropped || (unit->never_exits && reason == EXIT_HANDLER)) return;
  if (++unit->exit_count < min_int(EXITS_BEFORE_DROPPING, options.jit_call_threshold)) return;
  if (reason == EXIT_HOISTED)
    unit->routine->jit->hoisting_failed = true;
  else if (reason != EXIT_NEVER_RAN && reason != EXIT_HANDLER)
    table_put(&record_of(where.routine)->failures, where.pc + 1, record_failures_at(where.routine, where.pc) + 1);
  drop(unit);
}

Value deoptimize(char *stack_pointer, const uint64_t *registers, ResumeMode mode) {
  CompiledRecord *record = (CompiledRecord *)vm.top;
  FoundSite found = *site_at(frame_site_address(stack_pointer));
  Unit *unit = found.unit;

  record->anchor = frame_caller(stack_pointer, unit); /* From here on, a walk starts with this frame's caller. */
  Resumption *resumption = forced_frames(record, stack_pointer);
  forget_forced_frames(record, stack_pointer);
  if (!resumption) resumption = rebuild_frames((Reader){unit, found.site, stack_pointer, registers, NULL, NULL});
  resumption->mode = mode;
  value_store(resumption, &resumption->value, mode == RESUME_AT ? VALUE_NIL : registers[backend.machine.result]);
  if (mode == RESUME_AT) learn_from_exit(unit, found.site, found.site->reason);
  stress_note_exit();

  return unit->key == ENTRY_KEY ? resumption_run(resumption) : (Value)resumption;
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
  const FoundSite *found = site_at(frame_site_address(stack_pointer));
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
                      : enter_physical_frame(frame, frame_caller(frame->stack_pointer, frame->unit));
}

static Reader reader_of(const CompiledFrame *frame) {
  return (Reader){frame->unit, frame->site, frame->stack_pointer, NULL, NULL, NULL};
}

bool jit_peek_frame(const CompiledFrame *frame, Frame *copy) {
  const Resumption *forced = forced_frames(frame->record, frame->stack_pointer);
  if (forced) {
    *copy = forced->frames[frame->depth];
    return true;
  }
  Reader reader = reader_of(frame);
  return rebuild_header(&reader, &(DescribedFrame){frame->routine, frame->pc, 0, frame->values}, copy);
}

static void note_program_env(FoundSite *found, DescribedFrame frame) {
  Source header[STATE_FIRST_REGISTER];
  for (int i = 0; i < STATE_FIRST_REGISTER; i++) header[i] = source_read(&frame.values);
  CodeKind kind = frame.routine->code->kind;
  Source env = header[kind == CODE_BLOCK ? STATE_PARENT : STATE_ENV];
  found->program = env.kind != SOURCE_WORD || kind == CODE_EVAL ? PROGRAM_HAS_NEITHER
                   : kind == CODE_BLOCK                         ? PROGRAM_HAS_PARENT
                                                                : PROGRAM_HAS_ENV;
  found->program_slot = found->unit->slot_base + env.number - FIRST_SLOT;
}

static void find_program_frame(FoundSite *found) {
  uint32_t count;
  const uint8_t *cursor = site_frames(found->unit, found->site, &count);
  found->program = PROGRAM_FURTHER_OUT;
  while (count-- && found->program == PROGRAM_FURTHER_OUT) {
    DescribedFrame frame = frame_read(found->unit, &cursor);
    if (!frame.routine->code->is_core) note_program_env(found, frame);
  }
}

Env *jit_find_program_env(const CompiledRecord *record, bool *is_parent) {
  for (char *stack_pointer = record->anchor; stack_pointer != record->outermost && !record->forced;) {
    FoundSite *found = site_at(frame_site_address(stack_pointer));
    if (found->program == PROGRAM_UNKNOWN) find_program_frame(found);
    if (found->program == PROGRAM_HAS_NEITHER) return NULL;
    *is_parent = found->program == PROGRAM_HAS_PARENT;
    if (found->program != PROGRAM_FURTHER_OUT) return ((Env **)stack_pointer)[found->program_slot];
    stack_pointer = frame_caller(stack_pointer, found->unit);
  }
  return NULL;
}

Value jit_peek_register(const CompiledFrame *frame, uint32_t reg) {
  const Resumption *forced = forced_frames(frame->record, frame->stack_pointer);
  if (forced) return forced->frames[frame->depth].registers[reg];
  Reader reader = reader_of(frame);
  const uint8_t *cursor = frame->values;
  for (uint32_t i = 0; i < STATE_FIRST_REGISTER + reg; i++) source_read(&cursor);
  Source source = source_read(&cursor);
  return source_is_virtual(source) ? VALUE_UNDEF : rebuild_value(&reader, source);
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
    resumption = rebuild_frames(reader_of(frame));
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

/* The call that the frame at `stack_pointer` is waiting on ends with `value`, whatever is below it. */
static NORETURN void return_into(CompiledRecord *record, char *stack_pointer, Value value) {
  vm.top = &record->record;
  forget_forced_frames(record, stack_pointer - 1);
  backend.return_into(stack_pointer, value);
}

void jit_try_to_handle(const CompiledFrame *frame, Value thrown) {
  if (frame->unit->is_invalid || !(thrown_is_exception(thrown) ? frame->site->catches : frame->site->ensures)) return;
  jit_thrown = thrown;
  return_into(frame->record, frame->stack_pointer, VALUE_NIL);
}

void jit_unwind_to(const CompiledFrame *frame, Value thrown, bool is_news) {
  Unit *unit = frame->unit;
  if (!unit->is_invalid) {
    bool may_be_handled = thrown_is_exception(thrown) && !frame->site->catches;
    learn_from_exit(unit, frame->site, may_be_handled ? EXIT_HANDLER : EXIT_UNWINDS);
    if (is_news) drop(unit);
  }
  vm.top = &frame->record->record;
  backend.throw_into(frame->stack_pointer, thrown);
}

void jit_try_to_end_call(const CompiledFrame *frame, Value value) {
  uint32_t count;
  site_frames(frame->unit, frame->site, &count);
  if (frame->depth + 1 == count) return_into(frame->record, frame->stack_pointer, value);
}

void jit_try_to_end_frame(const CompiledFrame *frame, Value value) {
  if (frame->depth) return;
  vm.top = &frame->record->record;
  forget_forced_frames(frame->record, frame->stack_pointer);
  backend.return_from(frame->stack_pointer, value);
}
