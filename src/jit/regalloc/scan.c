/* Within a block: bringing each node's inputs into registers, and finding one for its result. */
#include "jit/regalloc/scan.h"

#include "base/options.h"
#include "jit/stress.h"

#include "jit/backend.h"
#include "jit/regalloc/regalloc.h"

uint32_t registers_for(const Node *value) {
  uint32_t words = register_bit(FIRST_DOUBLE_REGISTER) - 1;
  uint32_t registers = backend.machine.allocatable & (value->rep == REP_DOUBLE ? ~words : words);
  return UNLIKELY(options.jit_stress) && stress_is_on(STRESS_REGISTERS) ? stress_few_of(registers) : registers;
}

Location registers_find(const Registers *registers, const Node *value) {
  int first = value->rep == REP_DOUBLE ? FIRST_DOUBLE_REGISTER : 0;
  for (int reg = first; reg < first + FIRST_DOUBLE_REGISTER; reg++)
    if (registers->holders[reg] == value) return (Location)reg;
  return NOWHERE;
}

static Location register_now(const Scan *scan, const Node *value) {
  Location reg = scan->notes[value->id].last_register;
  return scan->now.holders[reg] == value ? reg : NOWHERE;
}

Location scan_slot(Scan *scan, const Node *value) {
  ValueNotes *notes = &scan->notes[value->id];
  if (scan->is_rehearsal) return FIRST_SLOT;
  if (notes->slot) return notes->slot;
  const Lifetime *life = &scan->lifetimes.values[value->id];
  uint32_t slot = 0;
  while (slot < scan->slot_ends.count && slot < MOST_SLOTS && scan->slot_ends.items[slot] >= life->start) slot++;
  if (slot == scan->slot_ends.count) VECTOR_PUSH_IN(scan->graph->arena, &scan->slot_ends, 0);
  scan->slot_ends.items[slot] = life->end;
  return notes->slot = (Location)(FIRST_SLOT + slot);
}

Location scan_locate(Scan *scan, const Registers *registers, const Node *value) {
  if (!needs_location(value)) return NOWHERE;
  Location reg = registers == &scan->now ? register_now(scan, value) : registers_find(registers, value);
  return reg != NOWHERE ? reg : scan_slot(scan, value);
}

void scan_add_move(Scan *scan, Move move) {
  if (!scan->is_rehearsal && move.from != move.to) VECTOR_PUSH_IN(scan->graph->arena, &scan->moves, move);
}

void scan_flush_moves(Scan *scan, Node *before) { moves_insert(scan->graph, before, &scan->moves); }

static bool is_live_after(const Scan *scan, const Node *value, uint32_t position) {
  return value && (scan->notes[value->id].last_use > position ||
                   lifetimes_has(&scan->lifetimes, scan->lifetimes.blocks[scan->block->index].live_out, value));
}

static void save(Scan *scan, Node *before, Location reg) {
  Node *value = scan->now.holders[reg];
  if (!scan->block->is_cold) scan->notes[value->id].last_eviction = scan->position;
  if (scan->is_rehearsal || scan->now.saved & register_bit(reg)) return;
  move_insert(scan->graph, before, (Move){value, reg, scan_slot(scan, value)});
  scan->now.saved |= register_bit(reg);
}

static void assign(Scan *scan, Location reg, Node *value, bool is_saved) {
  scan->now.holders[reg] = value;
  scan->now.saved = (scan->now.saved & ~register_bit(reg)) | (uint32_t)is_saved << reg;
  scan->notes[value->id].last_register = reg;
}

static Location evict(Scan *scan, Node *before, uint32_t candidates) {
  Location victim = NOWHERE;
  uint32_t furthest = 0;
  EACH_REGISTER(reg, candidates) {
    uint32_t distance = lifetimes_next_use(&scan->lifetimes, scan->now.holders[reg], scan->block, scan->position);
    if (victim != NOWHERE && distance <= furthest) continue;
    victim = (Location)reg;
    furthest = distance;
  }
  save(scan, before, victim);
  return victim;
}

/* The register that the phi which `value` feeds already has, as a mask. */
static uint32_t phi_register(const Scan *scan, const Node *value) {
  const Node *phi = scan->lifetimes.values[value->id].phi;
  if (!phi || phi->block->index > scan->block->index) return 0;
  Location reg = registers_find(&scan->at_start[phi->block->index], phi);
  return reg == NOWHERE ? 0 : register_bit(reg);
}

/* `reusable` are registers whose values this node is the last to need. `locked` are not to be evicted. */
static Location find_register(Scan *scan, Node *before, const Node *value, uint32_t reusable, uint32_t locked) {
  uint32_t candidates = registers_for(value), available = reusable & candidates;
  EACH_REGISTER(reg, candidates & ~available)
  if (!is_live_after(scan, scan->now.holders[reg], scan->position - 1)) available |= 1U << reg;
  if (!available) return evict(scan, before, candidates & ~locked);
  if (available & phi_register(scan, value)) return (Location)__builtin_ctz(phi_register(scan, value));
  if (available & reusable) return (Location)__builtin_ctz(available & reusable);
  return (Location)(31 - __builtin_clz(available)); /* The low ones are those that calls pass values in. */
}

/* Returns the registers that they are in. */
static uint32_t load_inputs(Scan *scan, Node *node) {
  uint32_t locked = 0;
  for (uint32_t i = 0; i < node->input_count; i++)
    if (needs_location(node->inputs[i]) && register_now(scan, node->inputs[i]) != NOWHERE)
      locked |= register_bit(register_now(scan, node->inputs[i]));
  for (uint32_t i = 0; i < node->input_count; i++) {
    Node *input = node->inputs[i];
    if (!needs_location(input) || register_now(scan, input) != NOWHERE) continue;
    Location reg = find_register(scan, node, input, 0, locked);
    if (!scan->is_rehearsal) move_insert(scan->graph, node, (Move){input, scan_slot(scan, input), reg});
    assign(scan, reg, input, true);
    locked |= register_bit(reg);
  }
  return locked;
}

static uint32_t registers_in_state(const Scan *scan, const Node *node) {
  uint32_t registers = 0;
  for (const State *state = node->state; state; state = state->caller)
    for (uint32_t i = 0; i < state->count; i++)
      if (needs_location(state->values[i]) && register_now(scan, state->values[i]) != NOWHERE)
        registers |= register_bit(register_now(scan, state->values[i]));
  return registers;
}

static void record_inputs(Scan *scan, Node *node) {
  if (scan->is_rehearsal) return;
  node->locations = ARENA_NEW(scan->graph->arena, Location, node->input_count);
  for (uint32_t i = 0; i < node->input_count; i++) node->locations[i] = scan_locate(scan, &scan->now, node->inputs[i]);
}

static void record_state(Scan *scan, Node *node) {
  if (scan->is_rehearsal || !node->state) return;
  uint32_t count = 0;
  for (const State *state = node->state; state; state = state->caller) count += state->count;
  Location *location = node->state_locations = ARENA_NEW(scan->graph->arena, Location, count);
  for (const State *state = node->state; state; state = state->caller)
    for (uint32_t i = 0; i < state->count; i++) *location++ = scan_locate(scan, &scan->now, state->values[i]);
}

/* Most instructions overwrite their first operand, so its register is the one to take over. */
static uint32_t reusable_input(const Scan *scan, const Node *node) {
  uint32_t first = node->op == IR_SELECT ? 3 : 0, last = node_is(node, COMMUTES) ? 1 : first;
  for (uint32_t i = first; i <= last && i < node->input_count; i++) {
    const Node *input = node->inputs[i];
    if (!needs_location(input) || is_live_after(scan, input, scan->position)) continue;
    uint32_t reg = register_bit(register_now(scan, input)) & ~registers_in_state(scan, node);
    if (reg) return reg;
  }
  return 0;
}

static bool doubles_are_in_use(const Scan *scan) {
  for (int reg = FIRST_DOUBLE_REGISTER; reg < REGISTER_COUNT; reg++)
    if (is_live_after(scan, scan->now.holders[reg], scan->position)) return true;
  return false;
}

static void scan_operation(Scan *scan, Node *node) {
  if (node->op == IR_CALL_QUIETLY || node->op == IR_CALL_QUIETLY_IF) node->keeps_doubles = doubles_are_in_use(scan);
  uint32_t locked = load_inputs(scan, node);
  record_inputs(scan, node);
  if (node->rep != REP_NONE) {
    node->location = find_register(scan, node, node, reusable_input(scan, node), locked);
    assign(scan, node->location, node, false);
  }
  record_state(scan, node);
}

static Location argument_register(const Node *call, uint32_t index) {
  if (call->op == IR_CALL_COMPILED) return backend.machine.passed[index];
  return call->inputs[index]->rep == REP_DOUBLE ? backend.machine.double_result : backend.machine.c_arguments[index];
}

static void scan_call(Scan *scan, Node *call) {
  uint32_t in_state = registers_in_state(scan, call);
  EACH_REGISTER(reg, backend.machine.allocatable)
  if (in_state & 1U << reg || is_live_after(scan, scan->now.holders[reg], scan->position))
    save(scan, call, (Location)reg);
  for (uint32_t i = 0; i < call->input_count; i++)
    scan_add_move(scan,
                  (Move){call->inputs[i], scan_locate(scan, &scan->now, call->inputs[i]), argument_register(call, i)});
  scan_flush_moves(scan, call);
  scan->now = (Registers){0};
  record_state(scan, call);
  call->location = call->rep == REP_DOUBLE ? backend.machine.double_result : backend.machine.result;
  assign(scan, call->location, call, false);
}

static void note_last_uses(Scan *scan, const BasicBlock *block) {
  uint32_t position = scan->lifetimes.blocks[block->index].start;
  for (const Node *node = block->first; node; node = node->next, position++) {
    for (uint32_t i = 0; node->op != IR_PHI && i < node->input_count; i++)
      scan->notes[node->inputs[i]->id].last_use = position;
    for (const State *state = node->state; state; state = state->caller)
      for (uint32_t i = 0; i < state->count; i++)
        if (state->values[i]) scan->notes[state->values[i]->id].last_use = position;
  }
}

static void scan_block(Scan *scan, BasicBlock *block) {
  scan->block = block;
  scan->position = scan->lifetimes.blocks[block->index].start;
  note_last_uses(scan, block);
  scan_enter_block(scan, block);
  EACH_REGISTER(reg, backend.machine.allocatable)
  if (scan->now.holders[reg]) scan->notes[scan->now.holders[reg]->id].last_register = (Location)reg;
  EACH_NODE (node, block) {
    if (node->op == IR_PARAMETER)
      assign(scan, node->location = backend.machine.passed[node->imm], node, false);
    else if (node_is(node, CALLS))
      scan_call(scan, node);
    else if (node->op != IR_PHI)
      scan_operation(scan, node);
    scan->position++;
  }
  scan_leave_block(scan, block);
}

bool graph_allocate_registers(Graph *graph) {
  Scan scan = {.graph = graph, .lifetimes = lifetimes_compute(graph)};
  scan.at_start = ARENA_NEW(graph->arena, Registers, graph->blocks.count);
  scan.at_end = ARENA_NEW(graph->arena, Registers, graph->blocks.count);
  scan.habits = ARENA_NEW(graph->arena, LoopHabits, graph->loops.count);
  for (int scans_left = graph->loops.count ? 2 : 1; scans_left--;) {
    scan.is_rehearsal = scans_left > 0;
    scan.notes = ARENA_NEW(graph->arena, ValueNotes, graph->node_count);
    EACH_BLOCK (block, graph) scan_block(&scan, block);
  }
  graph->slot_count = scan.slot_ends.count;
  graph->is_allocated = true;
  return graph->slot_count <= MOST_SLOTS;
}
