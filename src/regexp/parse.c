/* The outline of the grammar: choices of sequences of repeated atoms. */
#include "object/string.h"
#include "object/upcalls.h"
#include "regexp/parser.h"

enum { MAX_DEPTH = 4095, MAX_REPEAT = 100000 };

void parser_descend(Parser *parser) {
  check_stack();
  if (++parser->depth > MAX_DEPTH) tree_fail(parser->tree, "parse depth limit over");
}

Value parser_text(const Parser *parser, const uint32_t *start, const uint32_t *end) {
  Value text = string_with_capacity(end - start, string_encoding(parser->tree->source.text));
  for (const uint32_t *at = start; at < end; at++) string_append_code_point(text, *at);
  return text;
}

int32_t parse_number(Parser *parser) {
  if (!is_digit(parser_peek(parser))) return -1;
  int64_t number = 0;
  while (is_digit(parser_peek(parser))) number = min_int(number * 10 + (parser_next(parser) - '0'), UNBOUNDED);
  return (int32_t)number;
}

Node *character_node(Parser *parser, uint32_t code) {
  bool ignores_case = parser->options & PATTERN_IGNORE_CASE;
  return tree_node(parser->tree, (Node){.kind = NODE_CHARACTER, .code = code, .ignores_case = ignores_case});
}

Node *parent_node(Parser *parser, NodeKind kind, Node *child) {
  return tree_node(parser->tree, (Node){.kind = kind, .child = child});
}

static bool skip_comment_group(Parser *parser) {
  if (parser_peek(parser) != '(' || parser_peek_at(parser, 1) != '?' || parser_peek_at(parser, 2) != '#') return false;
  while (!parser_accept(parser, ')')) {
    if (parser_at_end(parser)) tree_fail(parser->tree, "end pattern in group");
    if (parser_next(parser) == '\\') parser_next(parser);
  }
  return true;
}

static bool skip_extended_space(Parser *parser) {
  if (!(parser->options & PATTERN_EXTENDED)) return false;
  if (parser_accept(parser, '#')) {
    while (!parser_at_end(parser) && parser_next(parser) != '\n') continue;
    return true;
  }
  uint32_t code = parser_peek(parser);
  return (code == ' ' || code == '\t' || code == '\n' || code == '\r' || code == '\f') && parser_accept(parser, code);
}

static void skip_ignored(Parser *parser) {
  while (skip_comment_group(parser) || skip_extended_space(parser)) continue;
}

typedef struct {
  int32_t min, max;
  bool is_lazy, is_possessive;
} Quantifier;

/* Braces that do not hold an interval are plain characters. */
static bool parse_interval(Parser *parser, Quantifier *quantifier) {
  const uint32_t *start = parser->at++;
  int32_t min = parse_number(parser);
  bool is_range = parser_accept(parser, ',');
  int32_t max = is_range ? parse_number(parser) : min;
  if (min > MAX_REPEAT || max > MAX_REPEAT) tree_fail(parser->tree, "too big number for repeat range");
  if ((min < 0 && max < 0) || !parser_accept(parser, '}')) {
    parser->at = start;
    return false;
  }
  *quantifier = (Quantifier){.min = min < 0 ? 0 : min, .max = max < 0 ? UNBOUNDED : max};
  if (quantifier->max < quantifier->min) tree_fail(parser->tree, "upper is smaller than lower in repeat range");
  quantifier->is_lazy = is_range && parser_accept(parser, '?');
  return true;
}

static bool parse_quantifier(Parser *parser, Quantifier *quantifier) {
  uint32_t code = parser_peek(parser);
  if (code == '{') return parse_interval(parser, quantifier);
  if (code != '*' && code != '+' && code != '?') return false;
  parser->at++;
  *quantifier = (Quantifier){.min = code == '+', .max = code == '?' ? 1 : UNBOUNDED};
  quantifier->is_lazy = parser_accept(parser, '?');
  quantifier->is_possessive = !quantifier->is_lazy && parser_accept(parser, '+');
  return true;
}

static Node *dot_node(Parser *parser) {
  bool takes_newline = parser->options & PATTERN_MULTILINE;
  Node *node = set_node(parser, takes_newline ? EMPTY_CHARSET : charset_of_range(parser->arena, '\n', '\n'));
  node->is_negated = true;
  return node;
}

static Node *parse_atom(Parser *parser) {
  if (parser->in_unicode_list) return character_node(parser, parse_unicode_list_item(parser));
  if (parse_quantifier(parser, &(Quantifier){0})) tree_fail(parser->tree, "target of repeat operator is not specified");
  if (parser_accept(parser, '(')) return parse_group(parser);
  if (parser_accept(parser, '[')) return parse_class(parser);
  if (parser_accept(parser, '\\')) return parse_escape(parser);
  if (parser_accept(parser, '.')) return dot_node(parser);
  if (parser_accept(parser, '^'))
    return tree_node(parser->tree, (Node){.kind = NODE_ASSERTION, .assertion = AT_LINE_START});
  if (parser_accept(parser, '$'))
    return tree_node(parser->tree, (Node){.kind = NODE_ASSERTION, .assertion = AT_LINE_END});
  return character_node(parser, parser_next(parser));
}

static Node *repeat_node(Parser *parser, Node *body, Quantifier quantifier) {
  Node *node = parent_node(parser, NODE_REPEAT, body);
  node->min = quantifier.min;
  node->max = quantifier.max;
  node->is_lazy = quantifier.is_lazy;
  warn_if_nested_repeat(parser, node);
  return quantifier.is_possessive ? parent_node(parser, NODE_ATOMIC, node) : node;
}

static Node *parse_term(Parser *parser) {
  Node *node = parse_atom(parser);
  if (parser->in_unicode_list) return node;
  Quantifier quantifier;
  for (skip_ignored(parser); parse_quantifier(parser, &quantifier); skip_ignored(parser))
    node = repeat_node(parser, node, quantifier);
  return node;
}

static bool at_end_of_sequence(const Parser *parser) {
  if (parser->in_unicode_list) return false;
  return parser_at_end(parser) || parser_peek(parser) == '|' || parser_peek(parser) == ')';
}

static Node *parse_sequence(Parser *parser) {
  Node *first = NULL;
  skip_ignored(parser);
  for (Node **link = &first; !at_end_of_sequence(parser); link = &(*link)->next) *link = parse_term(parser);
  return first && !first->next ? first : parent_node(parser, NODE_SEQUENCE, first);
}

Node *parse_choice(Parser *parser) {
  parser_descend(parser);
  Node *first = parse_sequence(parser);
  for (Node *last = first; parser_accept(parser, '|'); last = last->next) last->next = parse_sequence(parser);
  parser->depth--;
  return first->next ? parent_node(parser, NODE_CHOICE, first) : first;
}

static Parser parser_new(Tree *tree) {
  Value text = tree->source.text;
  EncodingId encoding = string_encoding(text);
  const char *end = string_bytes(text) + string_bytesize(text);
  uint32_t *codes = ARENA_NEW(&tree->arena, uint32_t, string_bytesize(text));
  size_t count = 0;
  for (const char *at = string_bytes(text); at < end;) {
    int size = encoding_step(encoding, at, end);
    codes[count] = encoding_decode(encoding, at, size);
    tree->needs.has_non_ascii |= codes[count++] >= 0x80;
    at += size;
  }
  return (Parser){.tree = tree,
                  .arena = &tree->arena,
                  .at = codes,
                  .end = codes + count,
                  .options = tree->source.options & PATTERN_OPTIONS};
}

static void parse_root(Parser parser) {
  Tree *tree = parser.tree;
  tree->groups.count = tree->references.count = 0;
  table_free(&tree->names);
  tree->warnings = VALUE_NIL;
  tree->root = parent_node(&parser, NODE_GROUP, NULL);
  VECTOR_PUSH_IN(parser.arena, &tree->groups, tree->root);
  tree->root->child = parse_choice(&parser);
  if (!parser_at_end(&parser)) tree_fail(tree, "unmatched close parenthesis");
}

void tree_parse(Tree *tree) {
  Parser parser = parser_new(tree);
  parse_root(parser);
  /* One named group, wherever it is, stops all plain parentheses from capturing. */
  parser.only_names_capture = true;
  if (tree->has_names) parse_root(parser);
}
