/* Everything in parentheses, and the references to groups. */
#include "object/string.h"
#include "object/upcalls.h"
#include "regexp/parser.h"

enum { MAX_GROUPS = 32767, MAX_NUMBERED_REFERENCE = 1000 };

/* Up to and including the closing parenthesis. */
static Node *parse_body(Parser *parser) {
  Node *body = parse_choice(parser);
  if (!parser_accept(parser, ')')) tree_fail(parser->tree, "end pattern with unmatched parenthesis");
  return body;
}

static void record_name(Tree *tree, Node *group) {
  const Node *namesake = (const Node *)table_get(&tree->names, group->name.id);
  group->namesake = namesake ? namesake->group : 0;
  group->first_namesake = namesake ? namesake->first_namesake : group->group;
  table_put(&tree->names, group->name.id, (uintptr_t)group);
}

static Node *parse_capture(Parser *parser, Symbol name) {
  Tree *tree = parser->tree;
  if (tree->groups.count > MAX_GROUPS) tree_fail(tree, "too many capture groups are specified");
  Node *node = tree_node(tree, (Node){.kind = NODE_GROUP, .group = (int32_t)tree->groups.count, .name = name});
  VECTOR_PUSH_IN(parser->arena, &tree->groups, node);
  if (name.id) record_name(tree, node);
  node->child = parse_body(parser);
  return node;
}

static Node *parse_look(Parser *parser, NodeKind kind, bool is_negated) {
  Node *body = parse_body(parser);
  Node *node = parent_node(parser, kind, kind == NODE_LOOK_BEHIND && body->kind == NODE_CHOICE ? body->child : body);
  node->is_negated = is_negated;
  return node;
}

/* Names */

typedef struct {
  const uint32_t *start, *end;
} Name;

static NORETURN void fail_on_name(Parser *parser, Name name) {
  tree_fail(parser->tree, "invalid group name <%s>", string_bytes(parser_text(parser, name.start, name.end)));
}

/* What is between angle brackets or quotes, the first of which is next. */
static Name parse_name(Parser *parser) {
  uint32_t closer = parser_next(parser) == '<' ? '>' : '\'';
  Name name = {parser->at, parser->at};
  while (!parser_at_end(parser) && parser_peek(parser) != closer && parser_peek(parser) != ')') name.end = ++parser->at;
  if (name.start == name.end && parser_peek(parser) != ')') tree_fail(parser->tree, "group name is empty");
  if (!parser_accept(parser, closer)) fail_on_name(parser, name);
  return name;
}

static Symbol intern_name(Parser *parser, Name name) {
  if (is_digit(*name.start) || *name.start == '-') fail_on_name(parser, name);
  return string_to_symbol(parser_text(parser, name.start, name.end));
}

static Node *parse_named_capture(Parser *parser) {
  parser->tree->has_names = true;
  return parse_capture(parser, intern_name(parser, parse_name(parser)));
}

/* References */

static Node *reference_node(Parser *parser, NodeKind kind, int32_t group, Symbol name) {
  bool ignores_case = parser->options & PATTERN_IGNORE_CASE;
  Node *node =
      tree_node(parser->tree, (Node){.kind = kind, .group = group, .name = name, .ignores_case = ignores_case});
  VECTOR_PUSH_IN(parser->arena, &parser->tree->references, node);
  return node;
}

/* A signed number counts from the groups opened so far. False if `name` is not a number. */
static bool group_number(Parser *parser, Name name, bool may_look_ahead, int32_t *group) {
  Parser digits = {.at = name.start, .end = name.end};
  bool is_behind = parser_accept(&digits, '-');
  bool is_ahead = !is_behind && may_look_ahead && parser_accept(&digits, '+');
  int64_t number = parse_number(&digits);
  if (number < 0 || !parser_at_end(&digits)) return false;
  if (number == 0 && (is_behind || is_ahead)) fail_on_name(parser, name);
  int64_t opened = parser->tree->groups.count;
  if (is_behind && number >= opened) tree_fail(parser->tree, "invalid backref number/name");
  if (is_behind) number = opened - number;
  if (is_ahead) number += opened - 1;
  *group = (int32_t)min_int(number, UNBOUNDED);
  return true;
}

/* Takes a level such as the `+1` of \k<name+1> off the end of `name`, if it has one. */
static bool take_level(Parser *parser, Name *name, int32_t *level) {
  const uint32_t *sign = name->start + 1;
  while (sign < name->end && *sign != '+' && *sign != '-') sign++;
  if (sign >= name->end) return false;
  Parser digits = {.at = sign + 1, .end = name->end};
  int32_t number = parse_number(&digits);
  if (number < 0 || !parser_at_end(&digits)) fail_on_name(parser, *name);
  *level = *sign == '-' ? -number : number;
  name->end = sign;
  return true;
}

/* Of several groups with one name, a condition asks about the first. A back reference tries each, the latest first. */
static Node *reference_to(Parser *parser, NodeKind kind, Name name) {
  int32_t group = 0;
  if (group_number(parser, name, false, &group)) {
    if (group == 0) fail_on_name(parser, name);
    return reference_node(parser, kind, group, NO_SYMBOL);
  }
  const Node *latest = tree_named_group(parser->tree, intern_name(parser, name));
  return reference_node(parser, kind, kind == NODE_CONDITION ? latest->first_namesake : latest->group, latest->name);
}

Node *parse_back_reference(Parser *parser) {
  Name name = parse_name(parser);
  int32_t level = 0;
  bool has_level = take_level(parser, &name, &level);
  Node *node = reference_to(parser, NODE_BACK_REFERENCE, name);
  node->has_level = has_level;
  node->level = level;
  return node;
}

Node *parse_numbered_reference(Parser *parser) {
  const uint32_t *start = parser->at;
  int32_t group = parse_number(parser);
  if (group <= 9 || (group <= MAX_NUMBERED_REFERENCE && (uint32_t)group < parser->tree->groups.count))
    return reference_node(parser, NODE_BACK_REFERENCE, group, NO_SYMBOL);
  parser->at = start;
  return NULL;
}

Node *parse_call(Parser *parser) {
  Name name = parse_name(parser);
  int32_t group = 0;
  if (group_number(parser, name, true, &group)) return reference_node(parser, NODE_CALL, group, NO_SYMBOL);
  return reference_node(parser, NODE_CALL, 0, intern_name(parser, name));
}

/* The test of a conditional. */
static Node *parse_condition(Parser *parser) {
  if (parser_at_end(parser)) tree_fail(parser->tree, "undefined group option");
  if (is_digit(parser_peek(parser))) return reference_node(parser, NODE_CONDITION, parse_number(parser), NO_SYMBOL);
  if (parser_peek(parser) != '<' && parser_peek(parser) != '\'') tree_fail(parser->tree, "invalid conditional pattern");
  Name name = parse_name(parser);
  take_level(parser, &name, &(int32_t){0}); /* CRuby accepts one here, and ignores it. */
  return reference_to(parser, NODE_CONDITION, name);
}

static Node *parse_conditional(Parser *parser) {
  Node *node = parse_condition(parser);
  if (!parser_accept(parser, ')')) tree_fail(parser->tree, "undefined group option");
  Node *body = parse_body(parser);
  node->child = body->kind == NODE_CHOICE ? body->child : body;
  if (!node->child->next) node->child->next = parent_node(parser, NODE_SEQUENCE, NULL);
  if (node->child->next->next) tree_fail(parser->tree, "invalid conditional pattern");
  return node;
}

/* Options */

static int option_for(uint32_t letter) {
  switch (letter) {
  case 'i': return PATTERN_IGNORE_CASE;
  case 'x': return PATTERN_EXTENDED;
  case 'm': return PATTERN_MULTILINE;
  case 'a': return OPTION_ASCII;
  case 'u': return OPTION_UNICODE;
  default: return 0;
  }
}

static void apply_option(Parser *parser, uint32_t letter, bool turns_off) {
  int option = option_for(letter);
  if (letter == END_OF_SOURCE) tree_fail(parser->tree, "end pattern in group");
  if (option & PATTERN_OPTIONS)
    parser->options = turns_off ? parser->options & ~option : parser->options | option;
  else if (!turns_off && (option || letter == 'd'))
    parser->options = (parser->options & PATTERN_OPTIONS) | option;
  else
    tree_fail(parser->tree, "undefined group option");
}

/* Options with no body of their own take the rest of the group around them, later alternatives included. */
static Node *parse_options(Parser *parser) {
  int outer = parser->options;
  bool turns_off = false;
  do {
    if (parser_accept(parser, '-'))
      turns_off = true;
    else
      apply_option(parser, parser_next(parser), turns_off);
  } while (parser_peek(parser) != ':' && parser_peek(parser) != ')');
  Node *body = parser_next(parser) == ':' ? parse_body(parser) : parse_choice(parser);
  parser->options = outer;
  body->has_own_options = true;
  return body->kind == NODE_CHOICE ? parent_node(parser, NODE_SEQUENCE, body) : body;
}

Node *parse_group(Parser *parser) {
  if (!parser_accept(parser, '?'))
    return parser->only_names_capture ? parse_body(parser) : parse_capture(parser, NO_SYMBOL);
  if (parser_accept(parser, ':')) return parse_body(parser);
  if (parser_accept(parser, '=')) return parse_look(parser, NODE_LOOK_AHEAD, false);
  if (parser_accept(parser, '!')) return parse_look(parser, NODE_LOOK_AHEAD, true);
  if (parser_accept(parser, '>')) return parent_node(parser, NODE_ATOMIC, parse_body(parser));
  if (parser_accept(parser, '~')) return parent_node(parser, NODE_ABSENT, parse_body(parser));
  if (parser_accept(parser, '(')) return parse_conditional(parser);
  uint32_t second = parser_peek_at(parser, 1);
  if (parser_peek(parser) == '<' && (second == '=' || second == '!' || second == END_OF_SOURCE)) {
    parser->at++;
    return parse_look(parser, NODE_LOOK_BEHIND, parser_next(parser) == '!');
  }
  if (parser_peek(parser) == '<' || parser_peek(parser) == '\'') return parse_named_capture(parser);
  return parse_options(parser);
}
