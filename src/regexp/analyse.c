/* What can be known only once the whole tree is there: what references mean, whether look-behinds have a fixed
 * length and recursions an end, and the measures that the compiler chooses by. */
#include "object/upcalls.h"
#include "regexp/tree.h"

/* References */

static int32_t called_group(Tree *tree, Symbol name) {
  const Node *group = tree_named_group(tree, name);
  if (group->namesake) tree_fail(tree, "multiplex definition name <%s> call", symbol_text(name));
  return group->group;
}

static void resolve_reference(Tree *tree, Node *node) {
  bool is_call = node->kind == NODE_CALL;
  if (is_call && node->name.id) node->group = called_group(tree, node->name);
  if (!node->name.id && node->group && tree->has_names)
    tree_fail(tree, "numbered backref/call is not allowed. (use name)");
  bool exists = (uint32_t)node->group < tree->groups.count;
  if (is_call && !exists) tree_fail(tree, "undefined group <%d> reference", node->group);
  if (!is_call && (!exists || !node->group)) tree_fail(tree, "invalid backref number/name");
  tree->groups.items[node->group]->is_subroutine |= is_call;
}

/* Recursion */

/* The least that a node can do, in increasing order. */
typedef enum { REACH_EMPTY, REACH_CONSUMES, REACH_ENDLESS } Reach;
typedef enum { UNVISITED, VISITING, VISITED } Visit;

typedef struct {
  Tree *tree;
  Reach *reaches; /* By group. */
  Visit *visits;
} Recursion;

static Reach reach_of(const Recursion *recursion, const Node *node) {
  check_stack();
  Reach reach = REACH_EMPTY;
  switch (node->kind) {
  case NODE_CHARACTER:
  case NODE_GRAPHEME:
  case NODE_SET: return REACH_CONSUMES;
  case NODE_GROUP:
  case NODE_CALL: return recursion->reaches[node->group];
  case NODE_ATOMIC: return reach_of(recursion, node->child);
  case NODE_REPEAT: return node->min ? reach_of(recursion, node->child) : REACH_EMPTY;
  case NODE_LOOK_AHEAD: return reach_of(recursion, node->child) == REACH_ENDLESS ? REACH_ENDLESS : REACH_EMPTY;
  case NODE_SEQUENCE:
    EACH_NODE (item, node) reach = max_int(reach, reach_of(recursion, item));
    return reach;
  case NODE_CHOICE:
  case NODE_CONDITION:
    reach = REACH_ENDLESS;
    EACH_NODE (item, node) reach = min_int(reach, reach_of(recursion, item));
    return reach;
  default: return REACH_EMPTY;
  }
}

/* Starts from "no group ends" and improves on that until nothing changes. A chain of calls may run either way, and a
 * sweep against it would settle only one link, so the sweeps go to and fro. */
static void find_reaches(const Recursion *recursion) {
  const Tree *tree = recursion->tree;
  uint32_t count = tree->groups.count;
  for (uint32_t i = 0; i < count; i++) recursion->reaches[i] = REACH_ENDLESS;
  for (bool changed = true, backward = true; changed; backward = !backward) {
    changed = false;
    for (uint32_t i = 0; i < count; i++) {
      const Node *group = tree->groups.items[backward ? count - 1 - i : i];
      Reach reach = reach_of(recursion, group->child);
      changed |= reach != recursion->reaches[group->group];
      recursion->reaches[group->group] = reach;
    }
  }
}

/* Fails if a group can be entered from within itself with nothing consumed in between. */
static void check_left_recursion(const Recursion *recursion, const Node *node) {
  check_stack();
  if (node->kind == NODE_GROUP || node->kind == NODE_CALL) {
    Visit *visit = &recursion->visits[node->group];
    if (*visit == VISITING) tree_fail(recursion->tree, "never ending recursion");
    if (*visit == VISITED) return;
    *visit = VISITING;
    check_left_recursion(recursion, recursion->tree->groups.items[node->group]->child);
    *visit = VISITED;
    return;
  }
  if (node->kind == NODE_REPEAT && node->max == 0) return;
  EACH_NODE (item, node) {
    check_left_recursion(recursion, item);
    if (node->kind == NODE_SEQUENCE && reach_of(recursion, item) != REACH_EMPTY) return;
  }
}

static void check_recursion(Tree *tree) {
  uint32_t count = tree->groups.count;
  Recursion recursion = {tree, ARENA_NEW(&tree->arena, Reach, count), ARENA_NEW(&tree->arena, Visit, count)};
  find_reaches(&recursion);
  VECTOR_EACH (group, &tree->groups) {
    if (recursion.reaches[(*group)->group] == REACH_ENDLESS) tree_fail(tree, "never ending recursion");
    check_left_recursion(&recursion, *group);
  }
}

/* Look-behind */

enum { VARIABLE = -1 };

static int32_t fixed_length(Tree *tree, Node *node, bool may_capture);

static int32_t sequence_length(Tree *tree, const Node *node, bool may_capture) {
  int64_t total = 0;
  EACH_NODE (item, node) {
    int32_t length = fixed_length(tree, item, may_capture);
    if (length == VARIABLE) return VARIABLE;
    total = min_int(total + length, INT32_MAX);
  }
  return (int32_t)total;
}

static int32_t choice_length(Tree *tree, const Node *node, bool may_capture) {
  int32_t length = fixed_length(tree, node->child, may_capture);
  for (Node *item = node->child->next; item; item = item->next)
    if (fixed_length(tree, item, may_capture) != length) return VARIABLE;
  return length;
}

/* The body keeps its length for other calls. It is VARIABLE meanwhile, which is what a recursion finds. */
static int32_t called_length(Tree *tree, const Node *call) {
  Node *body = tree->groups.items[call->group]->child;
  if (body->is_measured) return body->length;
  body->is_measured = true;
  body->length = VARIABLE;
  body->length = fixed_length(tree, body, true);
  return body->length;
}

/* In characters; VARIABLE too for what a look-behind may not contain. */
static int32_t fixed_length(Tree *tree, Node *node, bool may_capture) {
  check_stack();
  switch (node->kind) {
  case NODE_CHARACTER:
  case NODE_SET: return 1;
  case NODE_SEQUENCE: return sequence_length(tree, node, may_capture);
  case NODE_CHOICE: return choice_length(tree, node, may_capture);
  case NODE_GROUP: return may_capture ? fixed_length(tree, node->child, true) : VARIABLE;
  case NODE_CALL: return called_length(tree, node);
  case NODE_ASSERTION: return node->assertion == AT_END || node->assertion == AT_LAST_NEWLINE ? VARIABLE : 0;
  case NODE_KEEP: return 0;
  case NODE_LOOK_BEHIND:
    EACH_NODE (item, node)
      if (fixed_length(tree, item, may_capture) == VARIABLE) return VARIABLE;
    return 0;
  case NODE_REPEAT: {
    int64_t length = node->min == node->max ? fixed_length(tree, node->child, may_capture) : VARIABLE;
    return length == VARIABLE ? VARIABLE : (int32_t)min_int(length * node->min, INT32_MAX);
  }
  default: return VARIABLE;
  }
}

static void measure_look_behind(Tree *tree, const Node *node) {
  EACH_NODE (item, node) {
    item->length = fixed_length(tree, item, !node->is_negated);
    if (item->length == VARIABLE) tree_fail(tree, "invalid pattern in look-behind");
  }
}

/* Measures */

enum { MAX_MEMOISING_SIZE = 2 * MAX_WEIGHT };

static bool may_be_empty(const Node *node, bool any_child, bool every_child) {
  switch (node->kind) {
  case NODE_CHARACTER:
  case NODE_GRAPHEME:
  case NODE_SET: return false;
  case NODE_SEQUENCE:
  case NODE_GROUP:
  case NODE_ATOMIC: return every_child;
  case NODE_CHOICE:
  case NODE_CONDITION: return any_child;
  case NODE_REPEAT: return node->min == 0 || any_child;
  default: return true;
  }
}

/* At most how many instructions a node is by itself. With case ignored, each member of a set that folds to several
 * characters is an alternative. */
static int64_t own_size(const Node *node) {
  enum { EACH_ALTERNATIVE = 4 };
  if (node->kind != NODE_SET || !node->ignores_case || node->is_negated || charset_is_ascii(node->set)) return 1;
  CodeSet expanding = charset_of_expanding_folds();
  int64_t alternatives = 1;
  for (const CodeRange *range = expanding.ranges; range < expanding.ranges + expanding.count; range++)
    for (uint32_t code = range->first; code <= range->last; code++) alternatives += code_set_has(node->set, code);
  return alternatives * EACH_ALTERNATIVE;
}

/* The most copies of its body that a repeat is written out with. */
static int64_t copies_of(const Node *node) {
  if (node->max != UNBOUNDED) return node->max;
  return max_int(1, node->min + (node->child->may_be_empty && repeat_is_small(node)));
}

static void learn_from_child(Node *node, const Node *child) {
  node->captures |= child->captures;
  node->has_own_group |= child->has_own_group && node->kind != NODE_LOOK_AHEAD && node->kind != NODE_LOOK_BEHIND;
}

/* Returns a bound on the size of its memoising code, or on its memo if that is more. Unlike the weight, which
 * decides what an empty turn means, this has to allow for all that compiling multiplies. */
static int64_t measure(Tree *tree, Node *node) {
  check_stack();
  bool any_empty = false;
  bool all_empty = true;
  int64_t weight = 1, size = own_size(node);
  EACH_NODE (item, node) {
    size += measure(tree, item);
    any_empty |= item->may_be_empty;
    all_empty &= item->may_be_empty;
    learn_from_child(node, item);
    weight += item->weight;
  }
  if (node->kind == NODE_REPEAT) weight *= max_int(1, node->max == UNBOUNDED ? node->min : node->max);
  if (node->kind == NODE_LOOK_BEHIND) measure_look_behind(tree, node);
  node->weight = (int32_t)min_int(weight, MAX_WEIGHT);
  node->may_be_empty = may_be_empty(node, any_empty, all_empty);
  node->has_own_group |= node->kind == NODE_GROUP || node->kind == NODE_CALL;
  node->captures |= node->has_own_group || node->kind == NODE_KEEP;
  if (node->kind == NODE_REPEAT) size *= copies_of(node);
  if (node->kind == NODE_ATOMIC) size += node->weight; /* Each memo point inside has one more outcome. */
  tree->can_memoise &= node->kind != NODE_ABSENT && weight < MAX_WEIGHT && size < MAX_MEMOISING_SIZE;
  tree->captures_ahead |= node->kind == NODE_LOOK_AHEAD && !node->is_negated && node->captures;
  return min_int(size, MAX_MEMOISING_SIZE);
}

void tree_analyse(Tree *tree) {
  VECTOR_EACH (reference, &tree->references) resolve_reference(tree, *reference);
  if (tree->references.count) check_recursion(tree);
  tree->can_memoise = !tree->references.count;
  measure(tree, tree->root);
}
