/* A proof that backtracking with no memo searches in linear time.
 *
 * Call an endless repeat of one character a run. Leaving runs aside, a pattern must have few ways to match and be
 * small, so that an attempt costs a constant. It may then have one run, if that ends the pattern, so that the first
 * attempt to get far into it succeeds, or if the pattern is anchored, so that there is only one attempt. */
#include "regexp/pcre.h"

/* The most steps allowed for each character: ways times weight. */
enum { MAX_STEPS = 512, TOO_MANY = MAX_STEPS + 1 };

static bool is_run(const Node *node) {
  return node->kind == NODE_REPEAT && node->max == UNBOUNDED && node_is_one_character(node->child);
}

/* A run that is repeated counts as several. */
static int count_runs(const Node *node) {
  int runs = is_run(node);
  EACH_NODE (item, node) runs += count_runs(item);
  return runs && node->kind == NODE_REPEAT && !is_run(node) && node->max > 1 ? 2 : runs;
}

static int64_t ways_to_repeat(const Node *node, int64_t body_ways) {
  if (node->max == UNBOUNDED) return is_run(node) ? 1 : TOO_MANY;
  int64_t ways = node->max - node->min + 1;
  for (int32_t turn = 0; turn < node->max && ways < TOO_MANY; turn++) ways *= body_ways;
  return ways;
}

/* At most TOO_MANY. */
static int64_t count_ways(const Node *node) {
  bool is_choice = node->kind == NODE_CHOICE;
  int64_t ways = is_choice ? 0 : 1;
  EACH_NODE (item, node) ways = min_int(is_choice ? ways + count_ways(item) : ways * count_ways(item), TOO_MANY);
  return node->kind == NODE_REPEAT ? min_int(ways_to_repeat(node, ways), TOO_MANY) : ways;
}

static bool is_transparent(const Node *node) {
  return node->child && (node->kind == NODE_SEQUENCE || node->kind == NODE_GROUP || node->kind == NODE_ATOMIC);
}

static bool ends_with_run(const Node *node) {
  while (is_transparent(node))
    for (node = node->child; node->next;) node = node->next;
  return is_run(node);
}

static bool is_anchored(const Node *node) {
  while (is_transparent(node)) node = node->child;
  return node->kind == NODE_ASSERTION && (node->assertion == AT_START || node->assertion == AT_SEARCH_START);
}

bool pcre_is_linear(const Tree *tree) {
  const Node *root = tree->root;
  if (count_ways(root) * root->weight > MAX_STEPS) return false;
  int runs = count_runs(root);
  return runs == 0 || (runs == 1 && (ends_with_run(root) || is_anchored(root)));
}
