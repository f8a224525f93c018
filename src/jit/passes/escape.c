/* Escape analysis: an object, Array, String, Hash, Range, Proc or Env that nothing outside the unit can see is never
 * made.
 *
 * A walk over the graph supposes that no cell escapes and follows what each slot holds, so that a load stands for
 * the value stored, which may be another cell. It is repeated until it learns nothing, and then what it found is
 * applied. A state that refers to a cell gets the cell's contents at its head, from which an exit makes it. */
#include "base/bitset.h"
#include "jit/log/events.h"
#include "jit/passes/cells.h"
#include "jit/passes/passes.h"

#include "jit/runtime.h"

enum { MOST_WALKS = 10 };

typedef struct {
  Node *phi;
  BasicBlock *block;
  const Cell *cell;
  uint32_t slot;
} SlotPhi;

/* What one walk finds. The first three are by node id. */
typedef struct {
  Node **aliases;
  State **states;
  bool *is_needless;
  Node ***at_end; /* By block. Blocks that store nothing share their predecessor's. */
  VECTOR(SlotPhi) phis;
} Findings;

typedef struct {
  Graph *graph;
  Cells cells;
  uint32_t node_count;
  uint32_t *last_stores; /* By slot, 1 + the index of a block. */
  Findings found;
  bool has_learned;
  BasicBlock *block;
  Node **slots; /* NULL where nothing has been stored. */
  bool owns_slots;
} Walker;

static Node *current(const Walker *walker, Node *node) {
  Node *alias = node && node->id < walker->node_count ? walker->found.aliases[node->id] : NULL;
  return alias ? alias : node;
}

/* `value` is current. It may point into the cell, or be one of its blocks. */
static Cell *cell_of(const Walker *walker, const Node *value) {
  bool is_cell = value && (value->op == IR_VIRTUAL_CELL || value->op == IR_VIRTUAL_CELL_BLOCK);
  return is_cell ? &walker->cells.all.items[value->imm] : NULL;
}

static void learn(Walker *walker, bool *fact) {
  walker->has_learned |= !*fact;
  *fact = true;
}

static void escape(Walker *walker, const Node *value) {
  if (cell_of(walker, value)) learn(walker, &cell_of(walker, value)->group->escapes);
}

static void note_reference(Walker *walker, const Node *value) {
  Cell *cell = cell_of(walker, value);
  if (cell && cell->last_reference < walker->block->index) cell->last_reference = walker->block->index;
}

static void set_slot(Walker *walker, const Cell *cell, uint32_t slot, Node *value) {
  if (walker->slots[cell->first_slot + slot] == value) return;
  if (!walker->owns_slots)
    walker->slots = arena_copy(walker->graph->scratch, walker->slots, walker->cells.slot_count * sizeof(Node *));
  walker->owns_slots = true;
  walker->slots[cell->first_slot + slot] = value;
}

static Node *header_part(const Walker *walker, const Cell *cell, int64_t offset, int width) {
  return graph_word(walker->graph, header_bits(cell->group->layout.header, offset, width));
}

/* What a slot holds before any store. A String's last byte is among those that are left zero. */
static Node *first_contents(const Walker *walker, const Cell *cell, uint32_t slot) {
  const CellLayout *layout = &cell->group->layout;
  if (slot == cell_other_slot(cell)) return graph_word(walker->graph, IS_THE_CELL);
  if (slot * CELL_SLOT_SIZE < sizeof(Header))
    return header_part(walker, cell, (int64_t)slot * CELL_SLOT_SIZE, layout->widths[slot]);
  if (layout->raw_slots >> slot & 1) return graph_double(walker->graph, 0);
  return layout->widths[slot] == sizeof(Value) ? graph_value(walker->graph, VALUE_FALSE) : graph_word(walker->graph, 0);
}

/* For where a mixed cell is not the cell. Nothing reads it, and with nil a phi of Floats can still be unboxed. */
static Node *no_contents(const Walker *walker, const Cell *cell, uint32_t slot) {
  Node *first = first_contents(walker, cell, slot);
  return first->types == T_FALSE ? graph_value(walker->graph, VALUE_NIL) : first;
}

static bool is_followed(const Cell *cell, uint32_t slot) {
  return slot == cell_other_slot(cell) ? cell->is_mixed : cell->group->layout.widths[slot] != 0;
}

/* Merges */

static bool is_phi_of(const Cell *cell, const BasicBlock *block) {
  return cell->node->op == IR_PHI && cell->node->block == block;
}

/* The cell that flows into `phi` along an edge, if it is one of the phi's own group. */
static Cell *flowing_into(const Walker *walker, const Cell *phi, uint32_t edge) {
  Node *input = phi->node->inputs[edge];
  Cell *cell = cell_of(walker, current(walker, input));
  return cell && cell->group == phi->group && cell->node == node_unguarded(input) ? cell : NULL;
}

static Node *incoming(const Walker *walker, const BasicBlock *block, uint32_t edge, const Cell *cell, uint32_t slot) {
  const Cell *source = is_phi_of(cell, block) ? flowing_into(walker, cell, edge) : cell;
  if (!source)
    return slot == cell_other_slot(cell) ? current(walker, cell->node->inputs[edge]) : no_contents(walker, cell, slot);
  Node *value = walker->found.at_end[block->predecessors.items[edge]->index][source->first_slot + slot];
  return value ? value : first_contents(walker, cell, slot);
}

static Node *new_phi(Walker *walker, const Cell *cell, uint32_t slot) {
  Node *phi = node_new(walker->graph, IR_PHI, NULL, NULL);
  phi->rep = first_contents(walker, cell, slot)->rep;
  VECTOR_PUSH_IN(walker->graph->scratch, &walker->found.phis, (SlotPhi){phi, walker->block, cell, slot});
  return phi;
}

static Node *merged(Walker *walker, const Cell *cell, uint32_t slot) {
  const BasicBlock *block = walker->block;
  Node *first = incoming(walker, block, 0, cell, slot);
  if (block_is_loop_header(block))
    return is_phi_of(cell, block) || walker->last_stores[cell->first_slot + slot] > block->index
               ? new_phi(walker, cell, slot)
               : first;
  for (uint32_t edge = 1; edge < block->predecessors.count; edge++)
    if (incoming(walker, block, edge, cell, slot) != first) return new_phi(walker, cell, slot);
  return first;
}

static bool edges_agree(const Walker *walker, const BasicBlock *block) {
  VECTOR_EACH (predecessor, &block->predecessors)
    if (walker->found.at_end[(*predecessor)->index] != walker->slots) return false;
  return true;
}

static void enter_block(Walker *walker, BasicBlock *block) {
  walker->block = block;
  walker->owns_slots = false;
  if (!block->predecessors.count) return;
  walker->slots = walker->found.at_end[block->predecessors.items[0]->index];
  bool agree = edges_agree(walker, block);
  if (agree && block->first->op != IR_PHI) return;
  VECTOR_EACH (cell, &walker->cells.all) {
    bool is_inherited = !agree && cell->node->block != block && block_dominates(cell->node->block, block);
    if (cell->group->escapes || !(is_inherited || is_phi_of(cell, block))) continue;
    for (uint32_t slot = 0; slot <= cell_other_slot(cell); slot++)
      if (is_followed(cell, slot)) set_slot(walker, cell, slot, merged(walker, cell, slot));
  }
}

static void fill_in_phi(Walker *walker, const SlotPhi *made) {
  Node *phi = made->phi;
  phi->inputs = ARENA_NEW(walker->graph->arena, Node *, made->block->predecessors.count);
  for (; phi->input_count < made->block->predecessors.count; phi->input_count++)
    escape(walker,
           phi->inputs[phi->input_count] = incoming(walker, made->block, phi->input_count, made->cell, made->slot));
}

static bool flows_into_two(const Walker *walker, const Node *phi, uint32_t edge) {
  for (const Node *other = phi->next; other->op == IR_PHI; other = other->next)
    if (current(walker, other->inputs[edge]) == current(walker, phi->inputs[edge])) return true;
  return false;
}

/* This waits for the end of the walk, when the back edges' values are known. */
static void check_phi(Walker *walker, Node *phi) {
  Cell *own = cell_of(walker, current(walker, phi));
  for (uint32_t edge = 0; edge < phi->input_count; edge++) {
    Cell *input = own ? flowing_into(walker, own, edge) : NULL;
    if (!input || flows_into_two(walker, phi, edge) || cell_outlives_merge(input, phi->block))
      escape(walker, current(walker, phi->inputs[edge]));
    if (own && (!input || input->is_mixed)) learn(walker, &own->is_mixed);
  }
}

/* Uses */

static void stand_for(Walker *walker, const Node *node, Node *value) {
  walker->found.aliases[node->id] = value;
  walker->found.is_needless[node->id] = true;
}

static Node *derived_from(const Walker *walker, const Node *base, IrOp op, int64_t offset) {
  Node *derived = node_new(walker->graph, op, NULL, NULL);
  derived->imm = base->imm;
  derived->layout = base->layout;
  derived->offset = (int32_t)offset;
  return derived;
}

/* Where in its cell a load or a store is, or -1. Its address starts at input number `first`. */
static int64_t offset_in_cell(const Walker *walker, const Node *access, uint32_t first) {
  const Node *base = current(walker, access->inputs[first]);
  const Node *index = first + 1 < access->input_count ? node_unguarded(access->inputs[first + 1]) : NULL;
  if (base->op != IR_VIRTUAL_CELL || cell_of(walker, base)->is_mixed) return -1;
  if (index && !(node_is_constant(index) && fits_int32(index->imm))) return -1;
  int64_t offset = base->offset + access->offset + (index ? index->imm * (1 << access->scale) : 0);
  return offset >= 0 && offset + access->width <= base->layout->size ? offset : -1;
}

/* False if the slot has been used in another way. */
static bool use_slot(Walker *walker, const Cell *cell, int64_t offset, uint8_t width, Rep rep) {
  CellLayout *layout = &cell->group->layout;
  int64_t slot = offset / CELL_SLOT_SIZE;
  bool overlaps =
      (slot && layout->widths[slot - 1] > CELL_SLOT_SIZE) || (width > CELL_SLOT_SIZE && layout->widths[slot + 1]);
  if (offset % CELL_SLOT_SIZE || overlaps) return false;
  if (layout->widths[slot])
    return layout->widths[slot] == width && (layout->raw_slots >> slot & 1) == (rep == REP_DOUBLE);
  layout->widths[slot] = width;
  layout->raw_slots |= (uint64_t)(rep == REP_DOUBLE) << slot;
  walker->has_learned |= cell->group->has_phi;
  return true;
}

/* Only a call can move the contents of an Array, a String or a Hash out of it. */
static bool is_own_storage(const Cell *cell, int64_t offset) {
  return offset == CONTENTS_POINTER && inline_contents_of(cell->group->layout.header);
}

/* A byte from within a slot that holds a constant. */
static Node *part_of_slot(const Walker *walker, const Cell *cell, int64_t offset) {
  const Node *whole = walker->slots[cell->first_slot + offset / CELL_SLOT_SIZE];
  if (!whole || !node_is_constant(whole) || whole->rep != REP_WORD) return NULL;
  return graph_word(walker->graph, header_bits((uint64_t)whole->imm, offset % CELL_SLOT_SIZE, 1));
}

static Node *loaded(Walker *walker, const Node *load, const Cell *cell) {
  int64_t offset = offset_in_cell(walker, load, 0);
  if (offset < 0) return NULL;
  if (offset == HEADER_CLASS_OFFSET || (offset == HEADER_TYPE_OFFSET && load->width == 1))
    return header_part(walker, cell, offset, load->width);
  if (is_own_storage(cell, offset))
    return derived_from(walker, cell->stand_in, IR_VIRTUAL_CELL, inline_contents_of(cell->group->layout.header));
  if (!use_slot(walker, cell, offset, load->width, load->rep))
    return load->width == 1 ? part_of_slot(walker, cell, offset) : NULL;
  Node *value = walker->slots[cell->first_slot + offset / CELL_SLOT_SIZE];
  return value ? value : first_contents(walker, cell, (uint32_t)(offset / CELL_SLOT_SIZE));
}

static bool follow_store(Walker *walker, const Node *store, const Cell *cell) {
  int64_t offset = offset_in_cell(walker, store, 1);
  Node *value = current(walker, store->inputs[0]);
  if (is_own_storage(cell, offset)) return store->initializes;
  if (offset < 0 || !use_slot(walker, cell, offset, store->width, value->rep)) return false;
  const Cell *stored = cell_of(walker, value);
  if (stored && (stored->group->has_phi || (value->op == IR_VIRTUAL_CELL && value->offset))) escape(walker, value);
  uint32_t slot = (uint32_t)offset / CELL_SLOT_SIZE, *last_store = &walker->last_stores[cell->first_slot + slot];
  if (*last_store <= walker->block->index && walker->block->loop != cell->node->block->loop) {
    *last_store = walker->block->index + 1;
    walker->has_learned = true;
  }
  set_slot(walker, cell, slot, value);
  return true;
}

/* The tests by which a block or a Proc is recognised. */
static Node *fact_about(const Walker *walker, const Node *node, const Node *base, const Cell *cell) {
  bool is_block = base->op == IR_VIRTUAL_CELL_BLOCK;
  Value tag = is_block ? block_literal(NULL, (uint32_t)base->offset).word : 0;
  if (node->op == IR_IS_TYPE) return graph_test(walker->graph, (node->imm & T_HEAP) != 0);
  if (node->input_count != 2 || !node_is_constant(node->inputs[1])) return NULL;
  if (node->op == IR_XOR && is_block && (Value)node->inputs[1]->imm == tag) return cell->stand_in;
  if (node->op != IR_SHR || node->inputs[1]->imm != HEAP_ADDRESS_BITS) return NULL;
  return graph_word(walker->graph, (int64_t)(tag >> HEAP_ADDRESS_BITS));
}

/* What the node gives, if its input `base` is a cell and that does not escape by it. */
static Node *result_of(Walker *walker, const Node *node, Node *base, const Cell *cell) {
  switch (node->op) {
  case IR_PIN:
  case IR_GUARD: return base;
  case IR_LOAD: return loaded(walker, node, cell);
  case IR_STORE: return follow_store(walker, node, cell) ? base : NULL;
  case IR_BARRIER: return base;
  case IR_BLOCK_WORD: return cell->is_mixed ? NULL : derived_from(walker, base, IR_VIRTUAL_CELL_BLOCK, node->imm);
  case IR_ADD:
    return base->op == IR_VIRTUAL_CELL && node_is_constant(node->inputs[1]) && fits_int32(node->inputs[1]->imm)
               ? derived_from(walker, base, IR_VIRTUAL_CELL, base->offset + node->inputs[1]->imm)
               : NULL;
  default: return cell->is_mixed ? NULL : fact_about(walker, node, base, cell);
  }
}

static void follow_uses(Walker *walker, const Node *node) {
  uint32_t first = node->op == IR_STORE || node->op == IR_GUARD;
  Node *base = first < node->input_count ? current(walker, node->inputs[first]) : NULL;
  Node *result = cell_of(walker, base) ? result_of(walker, node, base, cell_of(walker, base)) : NULL;
  if (result) stand_for(walker, node, result);
  for (uint32_t i = 0; i < node->input_count; i++) {
    note_reference(walker, current(walker, node->inputs[i]));
    if (!result) escape(walker, current(walker, node->inputs[i]));
  }
}

/* States */

typedef struct {
  VECTOR(Node *) values;
  uint64_t described[MOST_VIRTUAL_CELLS / 64];
} Head;

static void describe_cell(Walker *walker, Head *head, const Node *value) {
  const Cell *cell = cell_of(walker, value);
  if (!cell || bitset_has(head->described, (size_t)value->imm)) return;
  bitset_add(head->described, (size_t)value->imm);
  note_reference(walker, value);
  Node **slots = walker->slots + cell->first_slot;
  VECTOR_PUSH_IN(walker->graph->scratch, &head->values, cell->stand_in);
  for (uint32_t slot = 0; slot <= cell_other_slot(cell); slot++)
    VECTOR_PUSH_IN(walker->graph->scratch, &head->values, is_followed(cell, slot) ? slots[slot] : NULL);
  for (uint32_t slot = 0; slot < cell_other_slot(cell); slot++) describe_cell(walker, head, slots[slot]);
}

static void follow_state(Walker *walker, const Node *node) {
  Head head = {0};
  for (const State *state = node->state; state; state = state->caller)
    for (uint32_t i = 0; i < state->count; i++) describe_cell(walker, &head, current(walker, state->values[i]));
  if (!head.values.count) return;
  State *state = arena_allocate(walker->graph->arena, sizeof(State) + head.values.count * sizeof(Node *));
  *state = (State){.caller = node->state, .count = head.values.count};
  memcpy(state->values, head.values.items, head.values.count * sizeof(Node *));
  walker->found.states[node->id] = state;
}

/* The walk */

static void visit(Walker *walker, Node *node) {
  const Cell *made = node->op == IR_ALLOCATE ? cell_of(walker, current(walker, node)) : NULL;
  for (uint32_t slot = 0; made && slot <= cell_other_slot(made); slot++) set_slot(walker, made, slot, NULL);
  if (node->op != IR_PHI) follow_uses(walker, node);
  if (node->state) follow_state(walker, node);
}

static void note_phi_references(Walker *walker, const BasicBlock *next) {
  if (!next || next->first->op != IR_PHI) return;
  uint32_t edge = block_predecessor_index(next, walker->block);
  for (const Node *phi = next->first; phi->op == IR_PHI; phi = phi->next)
    note_reference(walker, current(walker, phi->inputs[edge]));
}

/* False if every cell escapes. */
static bool begin_walk(Walker *walker) {
  Arena *arena = walker->graph->scratch;
  bool has_hope = false;
  VECTOR_EACH (cell, &walker->cells.all) has_hope |= !cell->group->escapes;
  if (!has_hope) return false;
  walker->found = (Findings){ARENA_NEW(arena, Node *, walker->node_count),
                             ARENA_NEW(arena, State *, walker->node_count),
                             ARENA_NEW(arena, bool, walker->node_count),
                             ARENA_NEW(arena, Node **, walker->graph->blocks.count),
                             {0}};
  walker->slots = ARENA_NEW(arena, Node *, walker->cells.slot_count);
  walker->has_learned = false;
  VECTOR_EACH (cell, &walker->cells.all)
    if (!cell->group->escapes) stand_for(walker, cell->node, cell->stand_in);
  return true;
}

static void walk(Walker *walker) {
  EACH_BLOCK (block, walker->graph) {
    enter_block(walker, block);
    EACH_NODE (node, block) visit(walker, node);
    note_phi_references(walker, block->successors[0]);
    walker->found.at_end[block->index] = walker->slots;
  }
  VECTOR_EACH (made, &walker->found.phis) fill_in_phi(walker, made);
  EACH_BLOCK (block, walker->graph)
    for (Node *phi = block->first; phi->op == IR_PHI; phi = phi->next) check_phi(walker, phi);
}

/* A guard's test may be of something else than the cell that it gives back. */
static void keep_test_of(Graph *graph, Node *guard) {
  Node *bare = node_insert_before(guard, node_new(graph, IR_GUARD, guard->inputs[0], NULL));
  bare->rep = REP_NONE;
  bare->sense = guard->sense;
  bare->reason = guard->reason;
  bare->state = guard->state;
}

static void apply(const Walker *walker) {
  const Findings *found = &walker->found;
  EACH_BLOCK (block, walker->graph)
    EACH_NODE (node, block) {
      if (found->states[node->id]) node->state = found->states[node->id];
      if (!found->is_needless[node->id]) continue;
      if (node->op == IR_GUARD) keep_test_of(walker->graph, node);
      if (node->op == IR_ALLOCATE)
        DECIDE_AT(walker->graph, node, ALLOCATION_REMOVED, .texts = {cell_kind_name((uint64_t)node->imm)});
      node_replace(node, found->aliases[node->id]);
    }
  VECTOR_EACH (made, &found->phis) node_insert_before(made->block->first, made->phi);
  walker->graph->has_virtual_cells = true;
  graph_update(walker->graph);
}

void pass_escape(Graph *graph) {
  Walker walker = {.graph = graph, .cells = cells_find(graph)};
  walker.node_count = graph->node_count;
  walker.last_stores = ARENA_NEW(graph->scratch, uint32_t, walker.cells.slot_count);
  for (int walks = 0; walks < MOST_WALKS && begin_walk(&walker); walks++) {
    walk(&walker);
    if (walker.has_learned) continue;
    apply(&walker);
    return;
  }
}
