#include "vm/unwind.h"

#include "vm/call.h"
#include "vm/errors.h"
#include "vm/guard_zones.h"
#include "vm/jumps.h"
#include "vm/trace.h"
#include "vm/walk.h"

static void trace_jump(void *cell) {
  const Jump *jump = cell;
  heap_mark_cell(jump->env);
  heap_mark(jump->value);
}

const DataType jump_type = {.name = "jump", .trace = trace_jump};

static NORETURN void jump_to(Jump destination) {
  Jump *jump = internal_allocate(&jump_type, sizeof(Jump));
  destination.internal = jump->internal;
  *jump = destination;
  unwind((Value)jump);
}

static const Record beyond_every_stack;

void unwind_to_end(Value victim) { jump_to((Jump){.record = &beyond_every_stack, .value = victim}); }

bool thrown_ends(Value thrown, Value victim) {
  const Jump *jump = (const Jump *)thrown;
  return !thrown_is_exception(thrown) && jump->record == &beyond_every_stack && jump->value == victim;
}

const Handler *code_handler_at(const Code *code, uint32_t pc, bool is_jump) {
  VECTOR_EACH (handler, &code->handlers)
    if (pc >= handler->start && pc < handler->end &&
        (handler->kind == HANDLER_ENSURE || (handler->kind == HANDLER_RESCUE && !is_jump)))
      return handler;
  return NULL;
}

bool code_passes_block_at(const Code *code, uint32_t pc, const Code *block) {
  const Instruction *instruction = &code->instructions.items[pc];
  uint32_t child = op_info[instruction->op].x == ARG_CALL ? code->calls.items[instruction->x].literal_block : 0;
  return child && code->children.items[child - 1] == block;
}

static bool ends_at(const Jump *jump, const Walk *walk) {
  if (jump->record) return jump->record == walk->record;
  return walk->routine == jump->env->routine && walk_env(walk) == jump->env;
}

static NORETURN void land(Frame *frame, const Instruction *ip) {
  frame->ip = ip;
  vm.top = &frame->record;
  guard_zones_note_jump(frame);
  _longjmp(*frame->landing, 1);
}

typedef enum { LANDS_AFTER_CALL, LANDS_IN_HANDLER, LANDS_AT_END } Landing;

/* Where the interpreter has to take over, the routine notes what would have let compiled code do it. */
static NORETURN void land_in_compiled(const Walk *walk, Landing landing, Value thrown) {
  const CompiledFrame *frame = &walk->compiled;
  guard_zones_note_jump(frame->stack_pointer);
  if (landing == LANDS_IN_HANDLER)
    jit_try_to_handle(frame, thrown);
  else
    (landing == LANDS_AT_END ? jit_try_to_end_frame : jit_try_to_end_call)(frame, ((const Jump *)thrown)->value);
  Routine *routine = walk->routine;
  bool *need = landing == LANDS_IN_HANDLER ? &routine->has_caught
               : landing == LANDS_AT_END   ? &routine->is_returned_from
                                           : &routine->is_broken_into;
  bool is_news = !*need;
  *need = true;
  jit_unwind_to(frame, thrown, is_news);
}

static void offer_to_frame(const Walk *walk, Value thrown) {
  const Code *code = walk->routine->code;
  const Jump *jump = thrown_is_exception(thrown) ? NULL : (const Jump *)thrown;
  const Handler *handler = code_handler_at(code, walk->pc, jump != NULL);
  bool ends_here = jump && ends_at(jump, walk);
  if (!handler && !ends_here) return;
  Landing landing = ends_here && jump->broken_block ? LANDS_AFTER_CALL : handler ? LANDS_IN_HANDLER : LANDS_AT_END;
  if (walk_is_compiled(walk)) land_in_compiled(walk, landing, thrown);
  Frame *frame = (Frame *)walk->record;
  if (!frame->landing) return; /* It was interrupted on entry, before its first instruction. */
  if (landing == LANDS_AFTER_CALL) {
    frame->registers[frame->ip->a] = jump->value;
    land(frame, frame->ip + 1);
  }
  if (handler) {
    frame->routine->has_caught = true;
    frame->registers[handler->reg] = thrown;
    land(frame, code->instructions.items + handler->target);
  }
  vm.top = &frame->record;
  trace_return(frame, jump->value);
  frame->result = jump->value;
  land(frame, NULL);
}

/* Compiled code made the jump, and then handed its frames to the interpreter, so now they have addresses. */
static void find_destination(Jump *jump) {
  Walk walk = {0};
  for (uint32_t left = jump->frames_out + 1; left && walk_next(&walk);) left -= walk.routine != NULL;
  jump->record = walk.record;
}

void unwind(Value thrown) {
  if (!thrown_is_exception(thrown) && !((Jump *)thrown)->record && !((Jump *)thrown)->env)
    find_destination((Jump *)thrown);
  for (Walk walk = {0}; walk_next(&walk);) {
    if (walk.routine && walk.routine->code->needs_landing) offer_to_frame(&walk, thrown);
    if (UNLIKELY(vm.traced_events) && walk.record->kind == RECORD_INTERPRETED) {
      vm.top = walk.record;
      trace_return((Frame *)walk.record, VALUE_NIL);
    }
    if (walk.record->kind != RECORD_PROTECT) continue;
    ProtectRecord *record = (ProtectRecord *)walk.record;
    record->thrown = thrown;
    guard_zones_note_jump(record);
    _longjmp(record->landing, 1);
  }
  panic("an exception was raised outside any protected call");
}

static bool is_reachable(const Jump *jump) {
  for (Walk walk = {0}; walk_next(&walk);) {
    if (!walk.routine || !ends_at(jump, &walk)) continue;
    if (jump->broken_block) return code_passes_block_at(walk.routine->code, walk.pc, jump->broken_block);
    if (!walk.routine->code->needs_landing) raise_not_built("`return` from an eval that was not called by name");
    return true;
  }
  return false;
}

static Value leave_lambda(Frame *frame, Value value) {
  if (code_handler_at(frame->routine->code, frame_pc(frame), true))
    jump_to((Jump){.record = &frame->record, .value = value});
  trace_return(frame, value);
  return value;
}

void jump_out_of_call(Env *parent, const Code *block, Value value) {
  Jump jump = {.env = parent, .broken_block = block, .value = value};
  if (!is_reachable(&jump)) raise_local_jump("break from proc-closure", SYM("break"), value);
  jump_to(jump);
}

void jump_out_of_home(Env *parent, const Code *code, Value value) {
  Env *home = parent;
  while (home->parent && !context_is_lambda(home->context)) home = home->parent;
  Jump jump = {.env = home, .value = value};
  CodeKind kind = home->routine->code->kind;
  if (kind == CODE_CLASS || (kind == CODE_TOP && code->kind == CODE_EVAL) || !is_reachable(&jump))
    raise_local_jump("unexpected return", SYM("return"), value);
  jump_to(jump);
}

Value jump_break(Frame *frame, Value value) {
  if (!context_is_lambda(frame->context)) jump_out_of_call(frame->parent, frame->routine->code, value);
  return leave_lambda(frame, value);
}

Value jump_return(Frame *frame, Value value) {
  if (!context_is_lambda(frame->context) && frame->parent) jump_out_of_home(frame->parent, frame->routine->code, value);
  return leave_lambda(frame, value);
}

Value protect(ProtectedFunction body, void *data, Value *thrown) {
  ProtectRecord record;
  record.record = (Record){vm.top, RECORD_PROTECT};
  vm.top = &record.record;
  if (_setjmp(record.landing)) {
    vm.top = record.record.previous;
    *thrown = record.thrown;
    return VALUE_UNDEF;
  }
  Value result = body(data);
  vm.top = record.record.previous;
  return result;
}

static Value with_record(RecordKind kind, Value value, ProtectedFunction body, void *data) {
  ValueRecord record = {{vm.top, kind}, value};
  vm.top = &record.record;
  Value result = body(data);
  vm.top = record.record.previous;
  return result;
}

Value with_current_exception(Value exception, ProtectedFunction body, void *data) {
  return with_record(RECORD_HANDLING, exception, body, data);
}

Value ensure(ProtectedFunction body, void (*cleanup)(void *data), void *data) {
  Value thrown = VALUE_UNDEF, result = protect(body, data, &thrown);
  cleanup(data);
  if (thrown != VALUE_UNDEF) unwind(thrown);
  return result;
}

Value rescue(ProtectedFunction body, void *data, Class *class, Value *exception) {
  Value thrown = VALUE_UNDEF, result = protect(body, data, &thrown);
  if (thrown == VALUE_UNDEF) return result;
  if (!thrown_is_exception(thrown) || !value_is_kind_of(thrown, class)) unwind(thrown);
  *exception = thrown;
  return VALUE_UNDEF;
}

typedef struct {
  Value tag;
  Block block;
  const Record *record;
} Catch;

static Value run_catch_block(void *data) {
  Catch *catcher = data;
  catcher->record = vm.top;
  return yield1(catcher->block, catcher->tag);
}

static Value run_catch(void *data) { return with_record(RECORD_CATCH, ((Catch *)data)->tag, run_catch_block, data); }

Value catch_tag(Value tag, Block block) {
  Catch catcher = {tag, block, NULL};
  Value thrown = VALUE_UNDEF, result = protect(run_catch, &catcher, &thrown);
  if (thrown == VALUE_UNDEF) return result;
  if (thrown_is_exception(thrown) || ((Jump *)thrown)->record != catcher.record) unwind(thrown);
  return ((Jump *)thrown)->value;
}

void throw_tag(Value tag, Value value) {
  for (const Record *record = vm.top; record; record = record->previous)
    if (record->kind == RECORD_CATCH && ((const ValueRecord *)record)->value == tag)
      jump_to((Jump){.record = record, .value = value});
}
