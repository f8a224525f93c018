/* Liveness by walking back from each use to the definition, which costs what the live ranges cover. */
#include "jit/regalloc/lifetimes.h"

enum { AFTER_THE_LOOP = 1 << 20 };

typedef struct {
  Graph *graph;
  Lifetimes lifetimes;
  uint32_t bit_count;
  VECTOR(const BasicBlock *) pending;
} Tracer;

/* `at_end` is for the input of a phi, which is used as its predecessor ends. */
typedef void (*UseVisitor)(Tracer *tracer, const Node *value, const BasicBlock *block, uint32_t position, bool at_end);

static void visit_uses(Tracer *tracer, UseVisitor visit) {
  Graph *graph = tracer->graph;
  EACH_BLOCK (block, graph) {
    graph->visit++;
    uint32_t position = tracer->lifetimes.blocks[block->index].end;
    for (const Node *node = block->last; node; node = node->previous, position--) {
      for (uint32_t i = 0; i < node->input_count; i++) {
        const BasicBlock *from = node->op == IR_PHI ? block->predecessors.items[i] : block;
        if (needs_location(node->inputs[i]))
          visit(tracer, node->inputs[i], from,
                node->op == IR_PHI ? tracer->lifetimes.blocks[from->index].end : position, node->op == IR_PHI);
      }
      for (State *state = node->state; state && state->visit != graph->visit; state = state->caller) {
        state->visit = graph->visit;
        for (uint32_t i = 0; i < state->count; i++)
          if (needs_location(state->values[i])) visit(tracer, state->values[i], block, position, false);
      }
    }
  }
}

static void extend(Lifetime *life, uint32_t position) {
  if (position < life->start) life->start = position;
  if (position > life->end) life->end = position;
}

static void number_if_shared(Tracer *tracer, const Node *value, const BasicBlock *block, uint32_t position,
                             bool at_end) {
  Lifetime *life = &tracer->lifetimes.values[value->id];
  extend(life, position);
  if (!life->bit && (at_end || block != value->block)) life->bit = ++tracer->bit_count;
}

static void trace_back(Tracer *tracer, const Node *value, const BasicBlock *block, UNUSED uint32_t position,
                       bool at_end) {
  Lifetime *life = &tracer->lifetimes.values[value->id];
  if (at_end) bitset_add(tracer->lifetimes.blocks[block->index].live_out, life->bit);
  for (;; block = VECTOR_POP(&tracer->pending)) {
    uint64_t *live_in = tracer->lifetimes.blocks[block->index].live_in;
    if (block != value->block && !bitset_has(live_in, life->bit)) {
      bitset_add(live_in, life->bit);
      VECTOR_EACH (predecessor, &block->predecessors) {
        const BlockLife *before = &tracer->lifetimes.blocks[(*predecessor)->index];
        bitset_add(before->live_out, life->bit);
        extend(life, before->end);
        VECTOR_PUSH_IN(tracer->graph->arena, &tracer->pending, *predecessor);
      }
    }
    if (!tracer->pending.count) return;
  }
}

static void add_use(Tracer *tracer, const Node *value, uint32_t position) {
  if (needs_location(value)) VECTOR_PUSH_IN(tracer->graph->arena, &tracer->lifetimes.values[value->id].uses, position);
}

static void number_nodes(Tracer *tracer) {
  uint32_t position = 0;
  EACH_BLOCK (block, tracer->graph) {
    tracer->lifetimes.blocks[block->index].start = position + 1;
    EACH_NODE (node, block) {
      Lifetime *life = &tracer->lifetimes.values[node->id];
      life->start = life->end = ++position;
      bool wants_registers = node->op != IR_PHI && !node_is(node, CALLS) && !block->is_cold;
      for (uint32_t i = 0; wants_registers && i < node->input_count; i++) add_use(tracer, node->inputs[i], position);
    }
    tracer->lifetimes.blocks[block->index].end = position;
  }
}

/* A phi's slot is written as each predecessor ends. */
static void cover_phis(Tracer *tracer) {
  EACH_BLOCK (block, tracer->graph)
    for (const Node *phi = block->first; phi->op == IR_PHI; phi = phi->next)
      for (uint32_t i = 0; i < phi->input_count; i++) {
        extend(&tracer->lifetimes.values[phi->id], tracer->lifetimes.blocks[block->predecessors.items[i]->index].end);
        tracer->lifetimes.values[phi->inputs[i]->id].phi = phi;
      }
}

Lifetimes lifetimes_compute(Graph *graph) {
  Tracer tracer = {.graph = graph,
                   .lifetimes = {ARENA_NEW(graph->arena, Lifetime, graph->node_count),
                                 ARENA_NEW(graph->arena, BlockLife, graph->blocks.count)}};
  number_nodes(&tracer);
  cover_phis(&tracer);
  visit_uses(&tracer, number_if_shared);
  size_t words = bitset_words(tracer.bit_count + 1);
  for (uint32_t i = 0; i < graph->blocks.count; i++) {
    tracer.lifetimes.blocks[i].live_in = ARENA_NEW(graph->arena, uint64_t, words);
    tracer.lifetimes.blocks[i].live_out = ARENA_NEW(graph->arena, uint64_t, words);
  }
  visit_uses(&tracer, trace_back);
  return tracer.lifetimes;
}

/* UINT32_MAX if there is none. */
static uint32_t first_use_from(const Lifetime *life, uint32_t position) {
  uint32_t low = 0, high = life->uses.count;
  while (low < high) {
    uint32_t middle = (low + high) / 2;
    if (life->uses.items[middle] < position)
      low = middle + 1;
    else
      high = middle;
  }
  return low < life->uses.count ? life->uses.items[low] : UINT32_MAX;
}

uint32_t lifetimes_next_use(const Lifetimes *lifetimes, const Node *value, const BasicBlock *block, uint32_t position) {
  const Lifetime *life = &lifetimes->values[value->id];
  uint32_t next = first_use_from(life, position), penalty = 0;
  for (const Loop *loop = block->loop; loop; loop = loop->outer, penalty += AFTER_THE_LOOP) {
    uint32_t start = lifetimes->blocks[loop->header->index].start, end = lifetimes->blocks[loop->last->index].end;
    if (next <= end) break;
    /* On the next turn it is wanted as itself if it comes from before the loop, and otherwise as its phi. */
    const Lifetime *then = life->start < start && value->block != loop->header ? life
                           : life->phi                                         ? &lifetimes->values[life->phi->id]
                                                                               : NULL;
    uint32_t again = then ? first_use_from(then, start) : UINT32_MAX;
    if (again <= end) return penalty + (end - position) + (again - start);
  }
  if (next == UINT32_MAX && life->phi) next = first_use_from(&lifetimes->values[life->phi->id], position);
  return next == UINT32_MAX ? next : penalty + (next - position);
}

bool lifetimes_used_in(const Lifetimes *lifetimes, const Node *value, const Loop *loop) {
  return first_use_from(&lifetimes->values[value->id], lifetimes->blocks[loop->header->index].start) <=
         lifetimes->blocks[loop->last->index].end;
}
