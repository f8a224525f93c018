/* The state of the scan, shared by its two halves: within a block, and across edges.
 * A live value that is in no register is in its stack slot. */
#ifndef JIT_REGALLOC_SCAN_H
#define JIT_REGALLOC_SCAN_H
#include "jit/regalloc/lifetimes.h"
#include "jit/regalloc/moves.h"

typedef struct {
  Node *holders[REGISTER_COUNT];
  uint32_t saved; /* The registers whose values are in their slots too. */
} Registers;

typedef struct {
  Location slot; /* 0 until it has one. */
  Location last_register;
  uint32_t last_use;      /* Within the block being scanned. */
  uint32_t last_eviction; /* In warm code. */
} ValueNotes;

/* What the first scan found at a loop's back edge. */
typedef struct {
  bool is_known;
  uint32_t kept_count;
  struct {
    Node *value; /* A phi of the loop, or something from before it. */
    bool was_evicted;
  } kept[REGISTER_COUNT];
} LoopHabits;

typedef struct {
  Graph *graph;
  Lifetimes lifetimes;
  bool is_rehearsal; /* The first of two scans, which changes nothing. */
  ValueNotes *notes;
  Registers *at_start, *at_end; /* By block. */
  LoopHabits *habits;
  VECTOR(uint32_t) slot_ends; /* The position after which each slot is free. */
  Moves moves;
  Registers now;
  BasicBlock *block;
  uint32_t position;
} Scan;

static inline uint32_t register_bit(Location reg) { return 1U << reg; }
#define EACH_REGISTER(reg, mask) \
  for (uint32_t left_ = (mask), reg; left_ && (reg = (uint32_t)__builtin_ctz(left_), true); left_ &= left_ - 1)

/* The allocatable registers that could hold `value`. */
uint32_t registers_for(const Node *value);
/* NOWHERE if it is in none. */
Location registers_find(const Registers *registers, const Node *value);
Location scan_slot(Scan *scan, const Node *value);
Location scan_locate(Scan *scan, const Registers *registers, const Node *value);
void scan_add_move(Scan *scan, Move move);
void scan_flush_moves(Scan *scan, Node *before);

/* Sets `now` for the start of `block`, and adds the moves on the edges that have been scanned. */
void scan_enter_block(Scan *scan, BasicBlock *block);
/* Adds the moves on the edge out of `block`, if that is a back edge. */
void scan_leave_block(Scan *scan, BasicBlock *block);
#endif
