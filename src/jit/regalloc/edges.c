/* Where blocks meet: choosing the registers that a block starts with, and making each predecessor end so. */
#include "jit/backend.h"
#include "jit/regalloc/scan.h"

static bool is_phi_of(const Node *value, const BasicBlock *block) {
  return value->op == IR_PHI && value->block == block;
}

static bool is_live_in(const Scan *scan, const BasicBlock *block, const Node *value) {
  return value && lifetimes_has(&scan->lifetimes, scan->lifetimes.blocks[block->index].live_in, value);
}

static void resolve_edge(Scan *scan, BasicBlock *block, uint32_t index) {
  if (scan->is_rehearsal) return;
  BasicBlock *predecessor = block->predecessors.items[index];
  const Registers *from = &scan->at_end[predecessor->index], *to = &scan->at_start[block->index];
  EACH_REGISTER(reg, backend.machine.allocatable) {
    Node *wanted = to->holders[reg], *held = from->holders[reg];
    if (wanted && !is_phi_of(wanted, block))
      scan_add_move(scan, (Move){wanted, scan_locate(scan, from, wanted), (Location)reg});
    if (!is_live_in(scan, block, held) || from->saved & 1U << reg) continue;
    Location then = registers_find(to, held);
    if (then == NOWHERE || to->saved & register_bit(then))
      scan_add_move(scan, (Move){held, (Location)reg, scan_slot(scan, held)});
  }
  for (Node *phi = block->first; phi->op == IR_PHI; phi = phi->next) {
    phi->location = scan_locate(scan, to, phi);
    scan_add_move(scan, (Move){phi->inputs[index], scan_locate(scan, from, phi->inputs[index]), phi->location});
  }
  scan_flush_moves(scan, predecessor->last);
}

static void hold(Registers *registers, Location reg, Node *value, bool is_saved) {
  registers->holders[reg] = value;
  registers->saved = (registers->saved & ~register_bit(reg)) | (uint32_t)is_saved << reg;
}

static void hold_anywhere(Registers *registers, Node *value, bool is_saved) {
  if (registers_find(registers, value) != NOWHERE) return;
  EACH_REGISTER(reg, registers_for(value))
  if (!registers->holders[reg]) {
    hold(registers, (Location)reg, value, is_saved);
    return;
  }
}

/* Gives `value` the register that `source` is in as the predecessor ends, if that is still free. */
static void hold_in_place(Registers *registers, const Registers *before, Node *value, const Node *source,
                          bool is_saved) {
  Location reg = registers_find(before, source);
  if (reg != NOWHERE && !registers->holders[reg])
    hold(registers, reg, value, is_saved || (value == source && before->saved & register_bit(reg)));
}

static void follow_predecessor(Scan *scan, BasicBlock *block, uint32_t index) {
  const Registers *before = &scan->at_end[block->predecessors.items[index]->index];
  EACH_REGISTER(reg, backend.machine.allocatable)
  if (is_live_in(scan, block, before->holders[reg]))
    hold(&scan->now, (Location)reg, before->holders[reg], before->saved & 1U << reg);
  for (Node *phi = block->first; phi->op == IR_PHI; phi = phi->next)
    hold_in_place(&scan->now, before, phi, phi->inputs[index], false);
  for (Node *phi = block->first; phi->op == IR_PHI; phi = phi->next) hold_anywhere(&scan->now, phi, false);
}

static void follow_habits(Scan *scan, BasicBlock *header, const LoopHabits *habits) {
  const Registers *before = &scan->at_end[header->predecessors.items[0]->index];
  for (uint32_t i = 0; i < habits->kept_count; i++) {
    Node *value = habits->kept[i].value;
    hold_in_place(&scan->now, before, value, is_phi_of(value, header) ? value->inputs[0] : value,
                  habits->kept[i].was_evicted);
  }
  for (uint32_t i = 0; i < habits->kept_count; i++) {
    Node *value = habits->kept[i].value;
    bool is_in_slot = !is_phi_of(value, header) && registers_find(before, value) == NOWHERE;
    if (!is_in_slot || lifetimes_used_in(&scan->lifetimes, value, header->loop))
      hold_anywhere(&scan->now, value, is_in_slot || habits->kept[i].was_evicted);
  }
}

static uint32_t busiest_predecessor(const BasicBlock *block) {
  uint32_t best = 0;
  for (uint32_t i = 1; i < block->predecessors.count && !block_is_loop_header(block); i++) {
    const BasicBlock *candidate = block->predecessors.items[i], *so_far = block->predecessors.items[best];
    if (candidate->is_cold != so_far->is_cold ? so_far->is_cold : candidate->frequency > so_far->frequency) best = i;
  }
  return best;
}

void scan_enter_block(Scan *scan, BasicBlock *block) {
  scan->now = (Registers){0};
  if (block_is_loop_header(block) && scan->habits[block->loop->index].is_known)
    follow_habits(scan, block, &scan->habits[block->loop->index]);
  else if (block->predecessors.count)
    follow_predecessor(scan, block, busiest_predecessor(block));
  scan->at_start[block->index] = scan->now;
  if (block->predecessors.count < 2 && block->first->op != IR_PHI) return;
  for (uint32_t i = 0; i < block->predecessors.count; i++)
    if (block->predecessors.items[i]->index < block->index) resolve_edge(scan, block, i);
}

static void keep(LoopHabits *habits, Node *value, bool was_evicted) {
  if (habits->kept_count == REGISTER_COUNT) return;
  habits->kept[habits->kept_count].value = value;
  habits->kept[habits->kept_count++].was_evicted = was_evicted;
}

static void learn_habits(Scan *scan, BasicBlock *header, uint32_t index) {
  LoopHabits *habits = &scan->habits[header->loop->index];
  uint32_t start = scan->lifetimes.blocks[header->index].start;
  if (habits->is_known && scan->block->is_cold) return;
  *habits = (LoopHabits){.is_known = true};
  for (Node *phi = header->first; phi->op == IR_PHI; phi = phi->next) {
    bool comes_in_register = registers_find(&scan->now, phi->inputs[index]) != NOWHERE;
    bool stays = scan->notes[phi->id].last_eviction < start;
    if (lifetimes_used_in(&scan->lifetimes, phi, header->loop) ? comes_in_register || stays
                                                               : comes_in_register && stays)
      keep(habits, phi, false);
  }
  EACH_REGISTER(reg, backend.machine.allocatable) {
    Node *value = scan->now.holders[reg];
    if (is_live_in(scan, header, value)) keep(habits, value, scan->notes[value->id].last_eviction >= start);
  }
}

void scan_leave_block(Scan *scan, BasicBlock *block) {
  BasicBlock *next = block->successors[0];
  scan->at_end[block->index] = scan->now;
  if (!next || next->index > block->index) return;
  if (scan->is_rehearsal)
    learn_habits(scan, next, block_predecessor_index(next, block));
  else
    resolve_edge(scan, next, block_predecessor_index(next, block));
}
