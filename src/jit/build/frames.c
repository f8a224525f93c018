/* Inlined frames: entering and leaving them, describing them to the interpreter, and their environments. */
#include "jit/build/builder.h"
#include "jit/record.h"

enum { FAILURES_BEFORE_GENERAL = 2 };

static void find_loops(const Code *code, CodeFacts *facts) {
  for (uint32_t pc = 0; pc < code->instructions.count; pc++) {
    const Instruction *instruction = &code->instructions.items[pc];
    if (op_info[instruction->op].x == ARG_TARGET) bitset_add(facts->jumped_to, instruction->x);
    if (instruction->op == OP_LOOP) facts->loop_ends[instruction->x] = pc + 1;
  }
  /* A `redo` or a `retry` may lie beyond the end of the loop that its own is inside. */
  for (uint32_t start = code->instructions.count; start--;)
    for (uint32_t pc = start + 1; pc < facts->loop_ends[start]; pc++)
      facts->loop_ends[start] = (uint32_t)max_int(facts->loop_ends[start], facts->loop_ends[pc]);
}

static const CodeFacts *facts_of(const Builder *b, const Code *code) {
  CodeFacts *facts = (CodeFacts *)table_get(b->facts, (uintptr_t)code);
  if (facts) return facts;
  facts = ARENA_NEW(b->graph->scratch, CodeFacts, 1);
  *facts = (CodeFacts){liveness_compute(code, b->graph->scratch),
                       ARENA_NEW(b->graph->scratch, uint32_t, code->instructions.count),
                       ARENA_NEW(b->graph->scratch, uint64_t, bitset_words(code->instructions.count + 1))};
  find_loops(code, facts);
  table_put(b->facts, (uintptr_t)code, (uintptr_t)facts);
  return facts;
}

uint32_t failures_here(const Builder *b) { return record_failures_at(b->frame->routine, b->frame->pc); }
bool may_guess(const Builder *b) { return !b->job->never_exits && failures_here(b) < FAILURES_BEFORE_GENERAL; }

static Node **env_slots(const Builder *b, const InlineFrame *frame) {
  return &b->slots.items[frame->base + frame->code->register_count];
}
static uint32_t virtual_slot_count(const InlineFrame *frame) {
  return frame->end - frame->base - frame->code->register_count;
}
static Node *for_state(Node *node) { return node ? node_for_state(node) : NULL; }

/* A caller's registers stay as they were at the call, but an inlined block may have changed its Env. */
static State *waiting_state(const Builder *b, InlineFrame *frame) {
  if (!frame) return NULL;
  State *state = frame->waiting, *caller = waiting_state(b, frame->caller);
  uint32_t first = STATE_FIRST_REGISTER + frame->code->register_count;
  bool is_current = state->caller == caller;
  for (uint32_t i = 0; is_current && i < virtual_slot_count(frame); i++)
    is_current = state->values[first + i] == for_state(env_slots(b, frame)[i]);
  if (is_current) return state;
  state = arena_copy(b->arena, state, sizeof(State) + state->count * sizeof(Node *));
  state->caller = caller;
  for (uint32_t i = 0; i < virtual_slot_count(frame); i++) state->values[first + i] = for_state(env_slots(b, frame)[i]);
  return frame->waiting = state;
}

static State *snapshot(const Builder *b, const uint64_t *live) {
  const InlineFrame *frame = b->frame;
  uint32_t count = STATE_FIRST_REGISTER + frame->end - frame->base;
  State *state = arena_allocate(b->arena, sizeof(State) + count * sizeof(Node *));
  *state = (State){waiting_state(b, frame->caller), frame->routine, frame->pc, count, 0};
  state->values[STATE_BLOCK] = for_state(frame->block);
  state->values[STATE_CONTEXT] = for_state(frame->context);
  state->values[STATE_PARENT] = for_state(frame->parent);
  state->values[STATE_ENV] = for_state(frame->env);
  for (uint32_t i = 0; i < frame->end - frame->base; i++)
    if (i >= frame->code->register_count || bitset_has(live, i))
      state->values[STATE_FIRST_REGISTER + i] = for_state(*register_slot(b, i));
  return state;
}

State *state_before(Builder *b) {
  if (!b->block) return NULL;
  if (!b->state) b->state = snapshot(b, liveness_before(b->frame->facts->liveness, b->frame->pc));
  return b->state;
}

State *state_during_call(Builder *b) {
  if (!b->block) return NULL;
  uint64_t live[b->frame->facts->liveness.words];
  liveness_during(b->frame->facts->liveness, b->frame->code, b->frame->pc, live);
  b->state = NULL; /* Once anything has been called, the instruction cannot be started again. */
  return snapshot(b, live);
}

static uint64_t path_of(const InlineFrame *caller, const Routine *routine) {
  return ((caller ? caller->path + caller->pc : 0) * 0x9E3779B97F4A7C15 + (uintptr_t)routine) | 1;
}

static bool needs_real_env(const Builder *b, const Routine *routine, uint64_t path) {
  return routine->keeps_env || !b->job->may_remove_envs || table_find(b->escaping, path);
}

bool has_real_env_here(const Builder *b, const Routine *callee) {
  return needs_real_env(b, callee, path_of(b->frame, callee));
}

void note_position(Builder *b) {
  const InlineFrame *frame = b->frame;
  graph_set_position(b->graph,
                     (Position){frame->routine, frame->pc, frame->depth, frame->caller ? frame->caller->position : 0});
}

static InlineFrame *push_frame(Builder *b, Routine *routine) {
  InlineFrame *caller = b->frame, *frame = ARENA_NEW(b->arena, InlineFrame, 1);
  if (caller) {
    caller->waiting = state_during_call(b);
    caller->position = b->graph->cause.position;
    VECTOR_PUSH_IN(b->arena, &b->job->inlined, routine);
  }
  *frame = (InlineFrame){caller, routine, routine->code, facts_of(b, routine->code), .base = b->slots.count};
  frame->depth = caller ? caller->depth + 1 : 0;
  frame->path = path_of(caller, routine);
  frame->labels = ARENA_NEW(b->arena, Label, routine->code->instructions.count + 1);
  for (uint32_t reg = 0; reg < frame->code->register_count; reg++) VECTOR_PUSH_IN(b->arena, &b->slots, NULL);
  frame->end = b->slots.count;
  routine_prepare(routine);
  keep_alive(b, routine);
  return b->frame = frame;
}

static Field slot_field(uint32_t slot) {
  return slot ? FIELD_FIRST_SLOT + slot % (FIELD_FIRST_VARIABLE - FIELD_FIRST_SLOT) : FIELD_CONSTANT;
}
static size_t slot_offset(uint32_t slot) { return offsetof(Env, slots) + slot * sizeof(Value); }

static Node *nil_if_missing(Builder *b, Node *value) {
  if (!(value->types & T_UNDEF)) return value;
  Label given = {0}, done = {0};
  branch(b, is_type(b, value, T_UNDEF), &given, 0.5F);
  jump(b, &done, constant(b, VALUE_NIL));
  reach(b, &given, NULL);
  return reach(b, &done, pin(b, value, T_VALUE));
}

static void make_real_env(Builder *b, InlineFrame *frame, Node *const *values, uint32_t count) {
  Node *env = frame->env = allocate(b, (Header){.type = TYPE_ENV, .shape_id = count}, slot_offset(count));
  env->must_stay = frame->routine->keeps_env;
  initialize(b, env, offsetof(Env, parent), sizeof(Env *), FIELD_CONSTANT, frame->parent);
  initialize(b, env, offsetof(Env, routine), sizeof(Routine *), FIELD_CONSTANT, cell(b, frame->routine));
  initialize(b, env, offsetof(Env, block), sizeof(Block), FIELD_CONSTANT, frame->block);
  initialize(b, env, offsetof(Env, context), sizeof(Value), FIELD_CONSTANT, frame->context);
  for (uint32_t slot = 0; slot < count; slot++)
    initialize(b, env, slot_offset(slot), sizeof(Value), slot_field(slot), values[slot]);
}

static void make_env(Builder *b, InlineFrame *frame) {
  uint32_t count = frame->code->has_env ? frame->code->local_count + 1U : 0;
  Node **values = ARENA_NEW(b->arena, Node *, count);
  for (uint32_t slot = 0; slot < count; slot++) values[slot] = nil_if_missing(b, *register_slot(b, slot));
  if (needs_real_env(b, frame->routine, frame->path)) {
    DECIDE(b, ENV_KEPT,
           .texts = {frame->routine->keeps_env ? "it sets $~ or $_, or its binding has been taken"
                     : b->job->may_remove_envs
                         ? "a block of its own is made a Proc, or is passed to a call that is not inlined"
                         : "escape analysis is off"});
    make_real_env(b, frame, values, count);
    return;
  }
  DECIDE(b, ALLOCATION_REMOVED, .texts = {"an environment"});
  frame->env = node_new(b->graph, IR_VIRTUAL_ENV, NULL, NULL);
  frame->env->imm = frame->depth;
  for (uint32_t slot = 0; slot < count; slot++) VECTOR_PUSH_IN(b->arena, &b->slots, values[slot]);
  frame->end = b->slots.count;
}

Node *build_frame(Builder *b, const Activation *activation) {
  bool was_cold = b->block->is_cold;
  float frequency = b->block->frequency, callers_frequency = b->frequency;
  InlineFrame *frame = push_frame(b, activation->routine);
  const Code *code = frame->code;
  note_position(b);
  frame->block = activation->block;
  frame->context = activation->context;
  frame->parent = activation->parent;
  *register_slot(b, 0) = activation->self;
  for (uint32_t i = 0; i < code->local_count; i++)
    *register_slot(b, i + 1) = i < code->parameters.count ? activation->parameters[i] : constant(b, VALUE_NIL);
  if (code->has_env || frame->routine->keeps_env) make_env(b, frame);
  if (!frame->caller) {
    emit_poll(b);
    b->entry_poll = b->block->last;
    emit_count(b, COUNTER_FRAMES_COMPILED);
  }
  translate(b, 0, code->instructions.count);
  b->frame = frame->caller;
  b->slots.count = frame->base;
  b->state = NULL;
  b->frequency = callers_frequency;
  if (b->frame) note_position(b);
  Node *result = reach(b, &frame->returns, constant(b, VALUE_NIL));
  if (b->block) b->block->frequency = frequency;
  if (b->block && b->block->predecessors.count > 1) b->block->is_cold = was_cold;
  return result;
}

/* What a running loop's variables are now is the best guess at what they will be next time. */
static void guess_types(Builder *b, const Frame *running) {
  for (uint32_t reg = 1; reg < b->frame->code->register_count; reg++) {
    Node *value = *register_slot(b, reg), *previous = b->block->last;
    if (!value) continue;
    if (value_is_fixnum(running->registers[reg])) check_type(b, value, T_FIXNUM, NULL);
    if (value_is_float(running->registers[reg])) check_double(b, value, NULL);
    for (Node *check = previous->next; check; check = check->next) check->reason = EXIT_HOISTED;
  }
}

void build_running_frame(Builder *b, const Frame *running) {
  Node *pointer = emit(b, IR_PARAMETER, T_ANYTHING, NULL, NULL);
  pointer->imm = PASSED_SELF;
  InlineFrame *frame = push_frame(b, running->routine);
  frame->pc = running->ip->x;
  frame->block = load(b, pointer, offsetof(Frame, block), sizeof(Block), FIELD_VOLATILE);
  frame->context = load(b, pointer, offsetof(Frame, context), sizeof(Value), FIELD_VOLATILE);
  frame->parent =
      running->parent ? load(b, pointer, offsetof(Frame, parent), sizeof(Env *), FIELD_VOLATILE) : word(b, 0);
  frame->env = load(b, pointer, offsetof(Frame, env), sizeof(Env *), FIELD_VOLATILE);
  Node *registers = load(b, pointer, offsetof(Frame, registers), sizeof(Value *), FIELD_VOLATILE);
  BITSET_EACH (reg, liveness_before(frame->facts->liveness, frame->pc), frame->facts->liveness.words)
    *register_slot(b, (uint32_t)reg) = load(b, registers, reg * sizeof(Value), sizeof(Value), FIELD_VOLATILE);
  if (b->job->may_hoist) guess_types(b, running);
  translate(b, frame->pc, frame->code->instructions.count);
}

void return_from(Builder *b, InlineFrame *frame, Node *value) {
  if (!frame->caller) {
    emit(b, IR_RETURN, T_ANYTHING, value, NULL);
    b->block = NULL;
    return;
  }
  uint32_t count = b->slots.count;
  b->slots.count = frame->base;
  jump(b, &frame->returns, value);
  b->slots.count = count;
}

InlineFrame *frame_owning(const Builder *b, Node *env) {
  InlineFrame *frame = b->frame;
  while (frame && frame->env != node_unguarded(env)) frame = frame->caller;
  return frame;
}

Node *env_out(Builder *b, uint32_t depth) {
  Node *env = b->frame->parent;
  while (--depth) {
    const InlineFrame *owner = frame_owning(b, env);
    env = owner ? owner->parent : load(b, env, offsetof(Env, parent), sizeof(Env *), FIELD_CONSTANT);
  }
  return env;
}

Node *env_get(Builder *b, Node *env, uint32_t slot) {
  const InlineFrame *owner = frame_owning(b, env);
  if (is_virtual(env)) return env_slots(b, owner)[slot];
  return owner && slot == 0 ? b->slots.items[owner->base] : load_reference(b, env, slot_offset(slot), slot_field(slot));
}

void env_set(Builder *b, Node *env, uint32_t slot, Node *value) {
  const InlineFrame *owner = frame_owning(b, env);
  if (is_virtual(env)) {
    env_slots(b, owner)[slot] = value;
    return;
  }
  store(b, env, slot_offset(slot), sizeof(Value), slot_field(slot), value);
  if (!owner) barrier(b, env, value, true); /* A running frame's Env needs none: the stack points at it. */
}

Node *env_block(Builder *b, Node *env) {
  const InlineFrame *owner = frame_owning(b, env);
  return owner ? owner->block : load(b, env, offsetof(Env, block), sizeof(Block), FIELD_CONSTANT);
}

Node *literal_block(Builder *b, uint32_t child) {
  Node *env = b->frame->env, *block = node_new(b->graph, is_virtual(env) ? IR_VIRTUAL_BLOCK : IR_BLOCK_WORD, env, NULL);
  block->types = T_BLOCK;
  block->routine = routine_block(b->frame->routine, child);
  block->offset = (int32_t)child;
  block->imm = is_virtual(env) ? env->imm : child;
  return is_virtual(env) ? block : add(b, block);
}
