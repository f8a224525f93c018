/* The cells that escape analysis follows: allocations, and the phis that they flow into.
 *
 * Such a phi is a cell in its own right, whose slots are phis of its inputs' slots. That copies an object, which is
 * right only if nothing refers to the original afterwards. Cells that phis join are one group, with one layout,
 * and all go or all stay. */
#ifndef JIT_PASSES_CELLS_H
#define JIT_PASSES_CELLS_H
#include "jit/ir.h"

typedef struct Group {
  struct Group *joined; /* The group that it has become part of. */
  CellLayout layout;
  bool has_phi, escapes;
} Group;

typedef struct {
  Node *node;
  Node *stand_in; /* Its VIRTUAL_CELL. */
  Group *group;
  uint32_t first_slot;     /* Among all the cells'. After its last comes one for what a mixed cell is instead. */
  uint32_t last_reference; /* The index of a block. */
  bool is_mixed;           /* A phi with an input that is no cell, such as the nil of a local not yet assigned. */
} Cell;

typedef struct {
  VECTOR(Cell) all;
  uint32_t slot_count;
} Cells;

/* Leaves out those that plainly escape. */
Cells cells_find(Graph *graph);

static inline uint32_t cell_other_slot(const Cell *cell) { return cell->group->layout.size / CELL_SLOT_SIZE; }
/* Whether `input` may still be referred to after it has flowed into a phi of `merge`. */
bool cell_outlives_merge(const Cell *input, const BasicBlock *merge);
#endif
