/* A remembered object stays so while a stack points at it, so one barrier serves for all the stores that follow while
 * the code holds on to it. A constant is in no register and no frame, and so does not qualify. */
#include "jit/log/events.h"
#include "jit/passes/passes.h"

enum { MOST_TRIED = 16 };

typedef struct Earlier {
  const BasicBlock *block;
  struct Earlier *next;
} Earlier;

static bool is_covered(const Earlier *earlier, const BasicBlock *block) {
  for (int tried = 0; earlier && tried < MOST_TRIED; earlier = earlier->next, tried++)
    if (block_dominates(earlier->block, block)) return true;
  return false;
}

/* Remembering an object needlessly does no harm, so this need not run on every turn. */
static void hoist(Graph *graph, Node *barrier) {
  const Loop *outermost = NULL;
  for (const Loop *loop = barrier->block->loop; loop && !loop_contains(loop, barrier->inputs[0]->block);
       loop = loop->outer)
    outermost = loop;
  if (!outermost || barrier->block->is_cold) return;
  DECIDE_FOR_UNIT(graph, BARRIER_HOISTED);
  barrier->inputs[1] = barrier->inputs[0];
  node_remove(barrier);
  node_insert_before(loop_entry(outermost), barrier);
}

static void visit(Graph *graph, Earlier **by_owner, Node *barrier) {
  const Node *owner = node_unguarded(barrier->inputs[0]);
  if (!(barrier->inputs[1]->types & T_HEAP) || (barrier->lasts && is_covered(by_owner[owner->id], barrier->block))) {
    DECIDE_FOR_UNIT(graph, BARRIER_DROPPED);
    node_remove(barrier);
    return;
  }
  if (!barrier->lasts || node_is_constant(owner)) return;
  hoist(graph, barrier);
  Earlier *earlier = ARENA_NEW(graph->scratch, Earlier, 1);
  *earlier = (Earlier){barrier->block, by_owner[owner->id]};
  by_owner[owner->id] = earlier;
}

void pass_barriers(Graph *graph) {
  Earlier **by_owner = ARENA_NEW(graph->scratch, Earlier *, graph->node_count);
  EACH_BLOCK (block, graph)
    EACH_NODE (node, block)
      if (node->op == IR_BARRIER) visit(graph, by_owner, node);
}
