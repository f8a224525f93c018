/* What is allowed in a pattern but is probably a mistake. The Tree collects the warnings; Regexp prints them. */
#include "object/array.h"
#include "object/string.h"
#include "regexp/parser.h"

enum { OPERATOR_COUNT = 6, NO_OPERATOR = -1, MOST_WARNINGS = 20 };

static const char *const operators[OPERATOR_COUNT] = {"?", "*", "+", "??", "*?", "+?"};

/* What CRuby says that an inner operator (the row) and an outer one come to. NULL if it says nothing. */
#define INNER ""
static const char *const combined[OPERATOR_COUNT][OPERATOR_COUNT] = {
    {INNER, "*", "*", "??", "*?", NULL},        {INNER, INNER, INNER, "+ and ??", "+ and ??", INNER},
    {"*", "*", INNER, NULL, "+ and ??", INNER}, {INNER, "*?", "*?", INNER, "*?", "*?"},
    {INNER, INNER, INNER, INNER, INNER, INNER}, {NULL, NULL, NULL, "*?", "*?", INNER},
};

static int operator_of(const Node *node) {
  if (node->kind != NODE_REPEAT || node->has_own_options) return NO_OPERATOR;
  int first = node->is_lazy ? OPERATOR_COUNT / 2 : 0;
  if (node->min == 0 && node->max == 1) return first;
  return node->min <= 1 && node->max == UNBOUNDED ? first + 1 + node->min : NO_OPERATOR;
}

/* Each is printed with the whole pattern, so the number of them is bounded. */
static void add_warning(Tree *tree, Value message) {
  if (value_is_nil(tree->warnings)) tree->warnings = array_new();
  if (array_size(tree->warnings) < MOST_WARNINGS) array_push(tree->warnings, message);
}

void warn_if_nested_repeat(Parser *parser, const Node *repeat) {
  int inner = operator_of(repeat->child);
  int outer = operator_of(repeat);
  const char *result = inner == NO_OPERATOR || outer == NO_OPERATOR ? NULL : combined[inner][outer];
  if (!result) return;
  add_warning(parser->tree,
              *result
                  ? string_printf("nested repeat operator '%s' and '%s' was replaced with '%s' in regular expression",
                                  operators[inner], operators[outer], result)
                  : string_printf("regular expression has redundant nested repeat operator '%s'", operators[inner]));
}
