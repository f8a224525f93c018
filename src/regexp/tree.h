/* A parsed pattern. Options have been applied to the nodes that they affect, so no node depends on its context. */
#ifndef REGEXP_TREE_H
#define REGEXP_TREE_H
#include "base/table.h"
#include "regexp/charset.h"
#include "regexp/pattern.h"

typedef enum {
  NODE_CHARACTER,
  NODE_SET,
  NODE_GRAPHEME,
  NODE_SEQUENCE,
  NODE_CHOICE,
  NODE_REPEAT,
  NODE_GROUP, /* One that captures. */
  NODE_ATOMIC,
  NODE_LOOK_AHEAD,
  NODE_LOOK_BEHIND, /* Its children are alternatives. */
  NODE_ASSERTION,
  NODE_KEEP,
  NODE_BACK_REFERENCE,
  NODE_CONDITION, /* Its two children are for a group that has matched and for one that has not. */
  NODE_CALL,
  NODE_ABSENT,
} NodeKind;

typedef enum {
  AT_START,
  AT_END,
  AT_LAST_NEWLINE, /* \Z */
  AT_LINE_START,
  AT_LINE_END,
  AT_SEARCH_START,
  AT_WORD_EDGE,
  AT_ASCII_WORD_EDGE,
} Assertion;

enum { UNBOUNDED = INT32_MAX };

typedef struct Node {
  NodeKind kind;
  bool ignores_case, is_negated, is_lazy;
  bool has_own_options; /* It is the body of a group such as (?i:...). */
  struct Node *child, *next;
  union {
    uint32_t code;
    Assertion assertion;
    struct {
      CodeSet set;      /* Before case folding and negation. */
      CodeSet crossing; /* See charset_with_unicode_cases. */
    };
    struct {
      int32_t min, max;
    };
    struct {
      int32_t group;
      Symbol name; /* NO_SYMBOL if there is only a number. */
      bool has_level;
      int32_t level;                    /* Of a back reference, as in \k<name-1>. */
      int32_t namesake, first_namesake; /* Of a named group: the one before with its name, or 0; and the first. */
    };
  };

  /* The analysis fills these in. */
  bool may_be_empty;
  bool captures;      /* It contains a group or a \K. */
  bool has_own_group; /* It contains a group or a call, other than within a look-around. */
  bool is_subroutine; /* A group that is called. */
  bool is_measured;   /* Of a called group's body: it has its `length`. */
  int32_t weight;     /* About how many instructions it is with every repeat written out; at most MAX_WEIGHT. */
  int32_t length;     /* Of an alternative of a look-behind, in characters. */

  int32_t compiled_set; /* One more than its index in the program, once it has one. */
} Node;

enum { MAX_WEIGHT = 1 << 20 };

/* Whether even a plain program writes it out. An endless one then has its body once more, in the loop. */
static inline bool repeat_is_small(const Node *node) {
  enum { MOST_WEIGHT = 24 };
  return node->max <= 1 || node->weight * (node->max == UNBOUNDED ? 2 : 1) <= MOST_WEIGHT;
}

#define EACH_NODE(item, parent) for (Node *item = (parent)->child; item; item = item->next)

typedef struct {
  PatternSource source;
  Arena arena;
  Node *root;                /* Group 0. */
  VECTOR(Node *) groups;     /* By number. */
  VECTOR(Node *) references; /* Back references, conditions and calls. */
  Table names;               /* From the id of each to the latest group that has it. */
  EncodingNeeds needs;
  bool has_names;
  bool can_memoise;    /* Whether a match can go on depends only on the place in the pattern and in the subject. */
  bool captures_ahead; /* A look-ahead captures, so it has to run in full even when its result is known. */
  Value warnings;      /* nil, or an Array of Strings. */
  Value error;         /* Why it could not be built. */
} Tree;

/* Builds the tree of `source` and gives it to `use`; it is freed afterwards. Returns nil, or the reason why the
 * source is wrong as a String. */
Value tree_with(PatternSource source, void (*use)(Tree *tree, void *context), void *context);
NORETURN PRINTF_LIKE(2) void tree_fail(Tree *tree, const char *format, ...);
Node *tree_node(Tree *tree, Node contents);

/* The latest group so far that has `name`. Fails if there is none. */
const Node *tree_named_group(Tree *tree, Symbol name);

/* The two steps of building one. */
void tree_parse(Tree *tree);
void tree_analyse(Tree *tree);
#endif
