#include "vm/trace.h"
#include "vm/counting.h"

#include "vm/caller.h"
#include "vm/jit_hooks.h"
#include "vm/operators.h"
#include "vm/walk.h"

enum { WITHIN_FRAMES = (1 << EVENT_CLASS) - 1 }; /* The kinds that come before it in the table. */

enum { COUNTING = 1 << EVENT_COUNT }; /* No event, but it brings every call of a C method here. */

static bool serves_instruments;
static int allocation_followers;
static void (*tell)(const TraceEvent *event);

bool trace_needs_interpreter(void) { return vm.traced_events & WITHIN_FRAMES || allocation_followers; }

static void change_tier(bool was_watching) {
  if (was_watching == trace_needs_interpreter()) return;
  interpreter_watch_instructions(!was_watching || serves_instruments);
  if (!was_watching) jit_discard_all();
}

void trace_listen(uint32_t kinds, void (*listener)(const TraceEvent *event)) {
  bool was_watching = trace_needs_interpreter();
  vm.traced_events = kinds | (vm.traced_events & COUNTING);
  tell = listener;
  operators_set_traced(trace_wants(EVENT_C_CALL) || trace_wants(EVENT_C_RETURN));

  change_tier(was_watching);
}

void trace_allocations_begin(HeapObserver *observer) {
  bool was_watching = trace_needs_interpreter();
  allocation_followers++;
  change_tier(was_watching);
  heap_add_observer(observer);
}

void trace_allocations_end(const HeapObserver *observer) {
  heap_remove_observer(observer);
  allocation_followers--;
  change_tier(true);
}

bool allocation_has_a_place(NewMemory memory) {
  return memory.space == SPACE_CELLS && memory.may_raise && vm.top && vm.top->kind != RECORD_COMPILED;
}

void trace_for_instruments(void) {
  serves_instruments = true;
  if (options.debug_counters) vm.traced_events |= COUNTING;
  interpreter_watch_instructions(true);
}

static TraceEvent at_caller(EventKind kind, Value self, Value value) {
  const Routine *routine = caller_routine();
  return (TraceEvent){kind, self, value, routine ? routine->code : NULL, caller_line(), NULL, NULL};
}

/* NULL if it is compiled, or if there is none. */
static Frame *interpreted_caller(void) {
  for (Walk walk = {0}; walk_next(&walk);)
    if (walk.routine && !walk.routine->code->is_core) return walk_is_compiled(&walk) ? NULL : (Frame *)walk.record;
  return NULL;
}

void trace_here(EventKind kind, Value value) {
  TraceEvent event = at_caller(kind, caller_self(), value);
  event.target = caller_target();
  event.frame = interpreted_caller();
  tell(&event);
}

void trace_thread(EventKind kind, Value thread) {
  TraceEvent event = at_caller(kind, thread, VALUE_UNDEF);
  Walk walk = {0};
  while (walk_next(&walk) && !walk.native && !walk.routine) continue;
  event.target = walk.native;
  event.frame = interpreted_caller();
  tell(&event);
}

/* While instructions are watched, the body's own frame tells of these, and so they have a Binding. */
void trace_class_body(EventKind kind, const Code *body, Value self) {
  if (trace_wants(kind) && !body->is_core && !trace_needs_interpreter())
    tell(&(TraceEvent){kind, self, VALUE_UNDEF, body, kind == EVENT_CLASS ? body->first_line : body->last_line, NULL,
                       NULL});
}

/* The method's own record is the top one. As on CRuby, the listener runs as if from outside it. */
static void tell_of_core_method(EventKind kind, const Target *target, Value self, Value value) {
  if (!trace_wants(kind)) return;
  TraceEvent event = at_caller(kind, self, value);
  event.target = target;
  Record *own = vm.top;
  vm.top = own->previous;
  tell(&event);
  vm.top = own;
}

/* What the Ruby half of the core calls is its own business, as it would be if it were C. */
void trace_native(EventKind kind, const Target *target, Value self, Value value) {
  if (kind == EVENT_C_CALL) count(COUNTER_FRAMES_NATIVE);
  if (!trace_wants(kind)) return;
  Walk walk = {0};
  while (walk_next(&walk) && !walk.routine) continue;
  if (!walk.routine || !walk.routine->code->is_core) tell_of_core_method(kind, target, self, value);
}

static void tell_of_frame(EventKind kind, Frame *frame, int32_t line, Value value) {
  if (trace_wants(kind))
    tell(&(TraceEvent){kind, frame->registers[0], value, frame->routine->code, line,
                       context_target(frame->context, frame->parent), frame});
}

/* A block that define_method has made a method is both. */
static void trace_entry(Frame *frame) {
  const Code *code = frame->routine->code;
  bool is_method = value_is_internal(frame->context, &target_type);
  if (code->is_core && is_method)
    tell_of_core_method(EVENT_C_CALL, (Target *)frame->context, frame->registers[0], VALUE_UNDEF);
  if (code->is_core) return;
  if (code->kind == CODE_CLASS) tell_of_frame(EVENT_CLASS, frame, code->first_line, VALUE_UNDEF);
  if (is_method) tell_of_frame(EVENT_CALL, frame, code->first_line, VALUE_UNDEF);
  if (code->kind == CODE_BLOCK) tell_of_frame(EVENT_B_CALL, frame, code->first_line, VALUE_UNDEF);
}

static void trace_exit(Frame *frame, int32_t line, Value value) {
  const Code *code = frame->routine->code;
  bool is_method = value_is_internal(frame->context, &target_type);
  if (frame->traced == TRACED_EXIT) return;
  frame->traced = TRACED_EXIT;
  if (code->is_core && is_method)
    tell_of_core_method(EVENT_C_RETURN, (Target *)frame->context, frame->registers[0], value);
  if (code->is_core) return;
  if (code->kind == CODE_BLOCK) tell_of_frame(EVENT_B_RETURN, frame, line, value);
  if (code->kind == CODE_CLASS && trace_needs_interpreter()) tell_of_frame(EVENT_END, frame, line, VALUE_UNDEF);
  if (is_method) tell_of_frame(EVENT_RETURN, frame, line, value);
}

void trace_return(Frame *frame, Value value) {
  if (trace_needs_interpreter()) trace_exit(frame, code_line_at(frame->routine->code, frame_pc(frame)), value);
}

void trace_instruction(Frame *frame) {
  if (options.debug_counters) count_instruction(frame);
  if (!trace_needs_interpreter()) return;
  const Code *code = frame->routine->code;
  if (frame->traced < TRACED_ENTRY) {
    frame->traced = TRACED_ENTRY;
    if (frame_pc(frame) == 0) trace_entry(frame);
  }
  const Statement *statement = code_statement_at(code, frame_pc(frame));
  if (statement) tell_of_frame(EVENT_LINE, frame, statement->line, VALUE_UNDEF);
  if (frame->ip->op != OP_RETURN) return;
  int32_t line = frame->ip->b == RETURN_IS_WRITTEN ? code_line_at(code, frame_pc(frame)) : code->last_line;
  trace_exit(frame, line, frame->registers[frame->ip->a]);
}
