/* Character classes: brackets, POSIX names, properties, and escapes such as \d. */
#include <strings.h>

#include "object/letters.h"
#include "object/string.h"
#include "object/upcalls.h"
#include "regexp/parser.h"

static const char *const class_names[] = {
    [UNICODE_ALNUM] = "alnum", [UNICODE_ALPHA] = "alpha",   [UNICODE_ASCII] = "ascii", [UNICODE_BLANK] = "blank",
    [UNICODE_CNTRL] = "cntrl", [UNICODE_DIGIT] = "digit",   [UNICODE_GRAPH] = "graph", [UNICODE_LOWER] = "lower",
    [UNICODE_PRINT] = "print", [UNICODE_PUNCT] = "punct",   [UNICODE_SPACE] = "space", [UNICODE_UPPER] = "upper",
    [UNICODE_WORD] = "word",   [UNICODE_XDIGIT] = "xdigit",
};

Node *set_node(Parser *parser, CodeSet set) { return tree_node(parser->tree, (Node){.kind = NODE_SET, .set = set}); }

static Node *named_class_node(Parser *parser, UnicodeClass class, bool only_ascii, bool is_negated) {
  only_ascii |= class == UNICODE_ASCII || class == UNICODE_XDIGIT;
  Node *node = set_node(parser, only_ascii ? charset_ascii_part(parser->arena, unicode_class(class))
                                           : letters_class(parser->tree->source.encoding, class));
  node->crossing = only_ascii ? EMPTY_CHARSET : node->set;
  node->is_negated = is_negated;
  return node;
}

/* CRuby has these scripts in the Japanese encodings too. */
static bool is_script_not_built(EncodingId encoding, Value name) {
  static const char *const scripts[] = {"hiragana", "katakana", "han", "latin", "greek", "cyrillic"};
  for (size_t i = 0; i < COUNT_OF(scripts); i++)
    if (strcasecmp(string_bytes(name), scripts[i]) == 0) return !encoding_is_single_byte(encoding);
  return false;
}

/* \p{Age=6.0} is all that was added in that version of Unicode or an earlier one. */
static bool find_age(Parser *parser, Value name, CodeSet *found) {
  int age = unicode_find_age(string_bytes(name), string_bytesize(name));
  RangeList ranges = {0};
  for (int i = 0; i <= age; i++) charset_collect(parser->arena, &ranges, unicode_added_at_age(i));
  if (age >= 0) *found = charset_from_list(&ranges);
  return age >= 0;
}

/* NULL if there is no such property. Encodings other than Unicode's have only the POSIX names. */
static Node *property_node(Parser *parser, Value name) {
  CodeSet set;
  if (encoding_is_unicode(parser->tree->source.encoding)) {
    if (!unicode_find_property(string_bytes(name), string_bytesize(name), &set) && !find_age(parser, name, &set))
      return NULL;
    return tree_node(parser->tree, (Node){.kind = NODE_SET, .set = set, .crossing = set});
  }
  for (size_t i = 0; i < COUNT_OF(class_names); i++)
    if (strcasecmp(string_bytes(name), class_names[i]) == 0) return named_class_node(parser, i, false, false);
  if (is_script_not_built(parser->tree->source.encoding, name)) raise_not_built("\\p with a script outside Unicode");
  return NULL;
}

/* After the opening brace. */
static Node *parse_property(Parser *parser, bool is_negated) {
  is_negated ^= parser_accept(parser, '^');
  Value name = string_from_text("");
  while (!parser_at_end(parser) && parser_peek(parser) != '}') string_append_code_point(name, parser_next(parser));
  Node *node = parser_accept(parser, '}') ? property_node(parser, name) : NULL;
  if (!node) tree_fail(parser->tree, "invalid character property name {%s}", string_bytes(name));
  parser->tree->needs.has_property = true;
  node->is_negated = is_negated;
  node->ignores_case = parser->options & PATTERN_IGNORE_CASE;
  return node;
}

Node *parse_class_escape(Parser *parser) {
  const uint32_t *start = parser->at;
  uint32_t letter = parser_next(parser);
  bool is_negated = letter < 'a';
  bool only_ascii = !(parser->options & OPTION_UNICODE);
  if (letter == 'd' || letter == 'D') return named_class_node(parser, UNICODE_DIGIT, only_ascii, is_negated);
  if (letter == 's' || letter == 'S') return named_class_node(parser, UNICODE_SPACE, only_ascii, is_negated);
  if (letter == 'w' || letter == 'W') return named_class_node(parser, UNICODE_WORD, only_ascii, is_negated);
  if (letter == 'h' || letter == 'H') return named_class_node(parser, UNICODE_XDIGIT, true, is_negated);
  if ((letter == 'p' || letter == 'P') && parser_accept(parser, '{')) return parse_property(parser, is_negated);
  parser->at = start;
  return NULL;
}

/* POSIX brackets */

static bool accept_text(Parser *parser, const char *text) {
  int size = 0;
  for (; text[size]; size++)
    if (parser_peek_at(parser, size) != (uint32_t)text[size]) return false;
  parser->at += size;
  return true;
}

/* Whether the next bracket is followed by a colon, and the next closing one comes after another. */
static bool looks_like_posix_bracket(Parser *parser) {
  if (parser_peek_at(parser, 1) != ':') return false;
  const uint32_t *name = parser->at + 2,
                 *at = parser->next_closer && parser->next_closer > name ? parser->next_closer : name;
  while (at < parser->end && *at != ']') at++;
  parser->next_closer = at;
  return at < parser->end && at > name && at[-1] == ':';
}

/* NULL, having read nothing, if the bracket is only a character. */
static Node *parse_posix_bracket(Parser *parser) {
  const uint32_t *start = parser->at;
  parser->at += 2;
  bool is_negated = parser_accept(parser, '^');
  const uint32_t *name = parser->at;
  for (size_t i = 0; i < COUNT_OF(class_names); i++, parser->at = name)
    if (accept_text(parser, class_names[i]) && accept_text(parser, ":]"))
      return named_class_node(parser, i, parser->options & OPTION_ASCII, is_negated);
  while (parser_next(parser) != ':') continue;
  if (parser_peek(parser) == ']') tree_fail(parser->tree, "invalid POSIX bracket type");
  parser->at = start;
  return NULL;
}

/* Brackets */

/* The class that comes next within brackets; NULL, having read nothing, if a character does. */
static Node *parse_inner_class(Parser *parser) {
  if (parser->in_unicode_list) return NULL;
  if (parser_peek(parser) == '[' && looks_like_posix_bracket(parser)) return parse_posix_bracket(parser);
  if (parser_accept(parser, '[')) return parse_class(parser);
  if (!parser_accept(parser, '\\')) return NULL;
  Node *node = parse_class_escape(parser);
  if (!node) parser->at--;
  return node;
}

static uint32_t parse_member(Parser *parser) {
  if (parser->in_unicode_list) return parse_unicode_list_item(parser);
  if (parser_at_end(parser)) tree_fail(parser->tree, "premature end of char-class");
  if (!parser_accept(parser, '\\')) return parser_next(parser);
  return parser_accept(parser, 'b') ? '\b' : parse_escaped_character(parser);
}

static bool operand_ends_at(const Parser *parser, int ahead) {
  uint32_t code = parser_peek_at(parser, ahead);
  return !parser->in_unicode_list && (code == ']' || (code == '&' && parser_peek_at(parser, ahead + 1) == '&'));
}

static bool range_follows(const Parser *parser) {
  return !parser->in_unicode_list && parser_peek(parser) == '-' && !operand_ends_at(parser, 1);
}

static CodeRange parse_range(Parser *parser) {
  uint32_t first = parse_member(parser);
  if (!range_follows(parser) || (parser_peek_at(parser, 1) == '[' && parser_peek_at(parser, 2) != ':'))
    return (CodeRange){first, first};
  parser->at++;
  if (parse_inner_class(parser)) tree_fail(parser->tree, "char-class value at end of range");
  uint32_t last = parse_member(parser);
  if (last < first) tree_fail(parser->tree, "empty range in char class");
  return (CodeRange){first, last};
}

typedef struct {
  RangeList all, crossing;
} Members;

static void add_class(Parser *parser, Members *members, const Node *class) {
  CodeSet set = class->is_negated ? charset_complement(parser->arena, class->set) : class->set;
  charset_collect(parser->arena, &members->all, set);
  if (class->crossing.count)
    charset_collect(parser->arena, &members->crossing, class->is_negated ? set : class->crossing);
}

static void parse_item(Parser *parser, Members *members) {
  bool is_nested = parser_peek(parser) == '[' && !looks_like_posix_bracket(parser);
  Node *class = parse_inner_class(parser);
  if (class) {
    add_class(parser, members, class);
    if (!is_nested && range_follows(parser) && parser_peek_at(parser, 1) != END_OF_SOURCE)
      tree_fail(parser->tree, "unmatched range specifier in char-class");
    return;
  }
  CodeRange range = parse_range(parser);
  VECTOR_PUSH_IN(parser->arena, &members->all, range);
  VECTOR_PUSH_IN(parser->arena, &members->crossing, range);
}

/* One side of an `&&`, after any `members` that are already known. */
static Node parse_operand(Parser *parser, Members members) {
  while (!operand_ends_at(parser, 0)) parse_item(parser, &members);
  return (Node){
      .kind = NODE_SET, .set = charset_from_list(&members.all), .crossing = charset_from_list(&members.crossing)};
}

/* A closing bracket that comes first is a member, provided that there is another. */
static Members parse_leading_bracket(Parser *parser) {
  Members members = {0};
  if (parser_peek(parser) != ']') return members;
  const uint32_t *at = parser->at + 1;
  while (at < parser->end && *at != ']') at += *at == '\\' && at + 1 < parser->end ? 2 : 1;
  if (at == parser->end) tree_fail(parser->tree, "empty char-class");
  parse_item(parser, &members);
  return members;
}

Node *parse_class(Parser *parser) {
  parser_descend(parser);
  bool is_negated = parser_accept(parser, '^');
  Node *node = tree_node(parser->tree, parse_operand(parser, parse_leading_bracket(parser)));
  while (accept_text(parser, "&&")) {
    Node other = parse_operand(parser, (Members){0});
    node->set = charset_intersection(parser->arena, node->set, other.set);
    node->crossing = charset_intersection(parser->arena, node->crossing, other.crossing);
  }
  parser->at++;
  parser->depth--;
  node->is_negated = is_negated;
  node->ignores_case = parser->options & PATTERN_IGNORE_CASE;
  return node;
}
