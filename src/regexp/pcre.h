/* The second tier: a hot pattern that means exactly the same to PCRE2 runs under PCRE2's JIT. It only ever saves
 * time: whatever it declines, the matcher does. */
#ifndef REGEXP_PCRE_H
#define REGEXP_PCRE_H
#include "regexp/tree.h"

/* pcre.c: false if the matcher has to do this search. Otherwise `spans` is what pattern_search returns. */
bool pcre_tier_search(Pattern *pattern, const Search *search, const MatchSpan **spans);

/* pcre_translate.c: the pattern in PCRE2's syntax, in the tree's arena, or NULL if anything in it might differ.
 * It is for subjects that are all ASCII or, with `for_utf8`, valid UTF-8. */
const char *pcre_translate(Tree *tree, bool for_utf8);

/* pcre_linear.c: whether plain backtracking is sure to search in linear time. The tree has a translation. */
bool pcre_is_linear(const Tree *tree);

static inline bool node_is_one_character(const Node *node) {
  return node->kind == NODE_CHARACTER || node->kind == NODE_SET;
}
#endif
