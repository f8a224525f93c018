/* The shape of a graph: what is reachable, what dominates what, and where the loops are.
 * Dominators follow Cooper, Harvey and Kennedy; with the blocks in order and no irreducible loop, one pass is enough.
 */
#include "jit/ir.h"

enum { UNREACHED = UINT32_MAX };

static void drop_predecessor(BasicBlock *block, uint32_t index) {
  uint32_t after = --block->predecessors.count - index;
  memmove(&block->predecessors.items[index], &block->predecessors.items[index + 1], after * sizeof(BasicBlock *));
  for (Node *phi = block->first; phi->op == IR_PHI; phi = phi->next) {
    memmove(&phi->inputs[index], &phi->inputs[index + 1], after * sizeof(Node *));
    phi->input_count--;
  }
}

static bool is_edge(const BasicBlock *from, const BasicBlock *to) {
  return from->index != UNREACHED && (from->successors[0] == to || from->successors[1] == to);
}

static void drop_unreachable(Graph *graph) {
  EACH_BLOCK (block, graph) block->index = UNREACHED;
  uint32_t kept = 0;
  EACH_BLOCK (block, graph) {
    bool is_reached = kept == 0;
    VECTOR_EACH (predecessor, &block->predecessors) is_reached |= is_edge(*predecessor, block);
    if (!is_reached) continue;
    block->index = kept;
    graph->blocks.items[kept++] = block;
  }
  graph->blocks.count = kept;
  EACH_BLOCK (block, graph)
    for (uint32_t i = block->predecessors.count; i--;)
      if (!is_edge(block->predecessors.items[i], block)) drop_predecessor(block, i);
}

static BasicBlock *common_dominator(BasicBlock *a, BasicBlock *b) {
  while (a != b) {
    if (a->index > b->index)
      a = a->dominator;
    else
      b = b->dominator;
  }
  return a;
}

/* Numbers the dominator tree so that a subtree is an interval. */
static void number_tree(Graph *graph) {
  uint32_t *sizes = ARENA_NEW(graph->scratch, uint32_t, graph->blocks.count);
  for (uint32_t i = graph->blocks.count; i--;) {
    sizes[i]++;
    if (i) sizes[graph->blocks.items[i]->dominator->index] += sizes[i];
  }
  EACH_BLOCK (block, graph) {
    block->tree_start = block->dominator ? block->dominator->tree_end : 0;
    block->tree_end = block->tree_start + 1;
    if (block->dominator) block->dominator->tree_end += sizes[block->index];
  }
}

static void find_dominators(Graph *graph) {
  EACH_BLOCK (block, graph) {
    block->dominator = NULL;
    block->loop = NULL;
    VECTOR_EACH (predecessor, &block->predecessors)
      if ((*predecessor)->index < block->index)
        block->dominator = block->dominator ? common_dominator(block->dominator, *predecessor) : *predecessor;
  }
  number_tree(graph);
}

typedef VECTOR(BasicBlock *) Worklist;

static Loop *outermost(Loop *loop) {
  while (loop->outer) loop = loop->outer;
  return loop;
}

static void extend_to(Loop *loop, BasicBlock *block) {
  if (block->index > loop->last->index) loop->last = block;
}

/* Walks back from the back edges in `pending`. Inner loops have been found already. */
static void collect_loop(Graph *graph, BasicBlock *header, Worklist *pending) {
  Loop *loop = ARENA_NEW(graph->arena, Loop, 1);
  *loop = (Loop){.header = header, .last = header, .index = graph->loops.count};
  VECTOR_PUSH_IN(graph->arena, &graph->loops, loop);
  header->loop = loop;
  while (pending->count) {
    BasicBlock *block = VECTOR_POP(pending);
    if (!block->loop) {
      block->loop = loop;
      extend_to(loop, block);
      VECTOR_EACH (predecessor, &block->predecessors) VECTOR_PUSH_IN(graph->arena, pending, *predecessor);
    } else if (outermost(block->loop) != loop) {
      Loop *inner = outermost(block->loop);
      inner->outer = loop;
      extend_to(loop, inner->last);
      VECTOR_PUSH_IN(graph->arena, pending, inner->header->predecessors.items[0]);
    }
  }
}

static bool find_loops(Graph *graph) {
  Worklist pending = {0};
  graph->loops.count = 0;
  for (uint32_t i = graph->blocks.count; i--;) {
    BasicBlock *header = graph->blocks.items[i];
    VECTOR_EACH (predecessor, &header->predecessors) {
      if ((*predecessor)->index < i) continue;
      if (!block_dominates(header, *predecessor)) return false;
      VECTOR_PUSH_IN(graph->arena, &pending, *predecessor);
    }
    if (pending.count) collect_loop(graph, header, &pending);
  }
  return true;
}

static void summarize_writes(Graph *graph) {
  EACH_BLOCK (block, graph)
    if (block->loop)
      EACH_NODE (node, block) block->loop->writes |= node_writes(node);
  VECTOR_EACH (loop, &graph->loops)
    if ((*loop)->outer) (*loop)->outer->writes |= (*loop)->writes;
}

bool graph_analyze(Graph *graph) {
  drop_unreachable(graph);
  find_dominators(graph);
  if (!find_loops(graph)) return false;
  summarize_writes(graph);
  return true;
}

bool loop_contains(const Loop *loop, const BasicBlock *block) {
  for (const Loop *around = block ? block->loop : NULL; around; around = around->outer)
    if (around == loop) return true;
  return false;
}

Node *loop_entry(const Loop *loop) {
  Node *node = loop->header->predecessors.items[0]->last;
  while (node->op != IR_LOOP_ENTRY) node = node->previous;
  return node;
}
