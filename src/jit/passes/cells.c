#include "jit/passes/cells.h"

/* Every block that stores has a copy of all the slots. */
enum { MOST_SLOTS_FOLLOWED = 2048 };

typedef struct {
  Graph *graph;
  Group **groups; /* By node id. */
  VECTOR(Node *) nodes;
} Finder;

static Group *group_of(const Finder *finder, Node *node) {
  Group *group = finder->groups[node_unguarded(node)->id];
  while (group && group->joined) group = group->joined;
  return group;
}

static void add_allocation(Finder *finder, Node *node) {
  Group *group = finder->groups[node->id] = ARENA_NEW(finder->graph->arena, Group, 1);
  group->layout = (CellLayout){.header = (uint64_t)node->imm, .size = (uint32_t)node->offset};
  group->escapes = node->must_stay || node->offset > LARGEST_VIRTUAL_CELL;
  VECTOR_PUSH_IN(finder->graph->arena, &finder->nodes, node);
}

static void join(Group *group, Group *other) {
  other->joined = group;
  group->escapes |=
      other->escapes || group->layout.header != other->layout.header || group->layout.size != other->layout.size;
}

static bool join_inputs(Finder *finder, Node *phi) {
  bool changed = false;
  for (uint32_t i = 0; i < phi->input_count; i++) {
    Group *own = group_of(finder, phi), *input = group_of(finder, phi->inputs[i]);
    if (!input || input == own) continue;
    if (own) {
      join(own, input);
    } else {
      finder->groups[phi->id] = input;
      VECTOR_PUSH_IN(finder->graph->arena, &finder->nodes, phi);
    }
    group_of(finder, phi)->has_phi = changed = true;
  }
  return changed;
}

static void join_through_phis(Finder *finder) {
  for (bool changed = true; changed;) {
    changed = false;
    EACH_BLOCK (block, finder->graph)
      for (Node *phi = block->first; phi->op == IR_PHI; phi = phi->next) changed |= join_inputs(finder, phi);
  }
}

static void note_plain_escapes(const Finder *finder) {
  EACH_BLOCK (block, finder->graph)
    EACH_NODE (node, block) {
      if (!node_is(node, CALLS) && node->op != IR_RETURN && node->op != IR_PUT_OUTGOING) continue;
      for (uint32_t i = 0; i < node->input_count; i++)
        if (group_of(finder, node->inputs[i])) group_of(finder, node->inputs[i])->escapes = true;
    }
}

static void add_cell(const Finder *finder, Cells *cells, Node *node) {
  Cell cell = {node, node_new(finder->graph, IR_VIRTUAL_CELL, NULL, NULL), group_of(finder, node),
               .first_slot = cells->slot_count};
  cell.stand_in->imm = cells->all.count;
  cell.stand_in->layout = &cell.group->layout;
  cells->slot_count += cell_other_slot(&cell) + 1;
  VECTOR_PUSH_IN(finder->graph->arena, &cells->all, cell);
}

Cells cells_find(Graph *graph) {
  Finder finder = {graph, ARENA_NEW(graph->scratch, Group *, graph->node_count), {0}};
  Cells cells = {0};
  EACH_BLOCK (block, graph)
    EACH_NODE (node, block)
      if (node->op == IR_ALLOCATE) add_allocation(&finder, node);
  if (!finder.nodes.count) return cells;
  join_through_phis(&finder);
  note_plain_escapes(&finder);
  VECTOR_EACH (node, &finder.nodes) {
    group_of(&finder, *node)->escapes |=
        cells.all.count == MOST_VIRTUAL_CELLS || cells.slot_count > MOST_SLOTS_FOLLOWED;
    if (!group_of(&finder, *node)->escapes) add_cell(&finder, &cells, *node);
  }
  return cells;
}

bool cell_outlives_merge(const Cell *input, const BasicBlock *merge) {
  const BasicBlock *home = input->node->block;
  if (home == merge || !block_dominates(home, merge)) return false;
  const Loop *around = block_is_loop_header(merge) ? merge->loop->outer : merge->loop;
  return input->last_reference >= merge->index || (around && !loop_contains(around, home));
}
