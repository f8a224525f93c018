/* What follows a backslash, other than classes and references to groups. */
#include "object/upcalls.h"
#include "regexp/parser.h"

static int digit_value(uint32_t code) {
  if (is_digit(code)) return (int)(code - '0');
  uint32_t lower = code | 0x20;
  return lower >= 'a' && lower <= 'f' ? (int)(lower - 'a') + 10 : INT8_MAX;
}

/* Reads at most `limit` digits, and returns how many there were. */
static int parse_digits(Parser *parser, int base, int limit, uint32_t *value) {
  int count = 0;
  for (*value = 0; count < limit && digit_value(parser_peek(parser)) < base; count++)
    *value = *value * base + digit_value(parser_next(parser));
  return count;
}

/* Unicode escapes */

static uint32_t checked_code_point(Parser *parser, uint32_t code) {
  if (code > UNICODE_MAX || (code >= 0xD800 && code <= 0xDFFF)) tree_fail(parser->tree, "invalid Unicode range");
  parser->tree->needs.has_unicode_escape |= code >= 0x80;
  return code;
}

static void skip_list_space(Parser *parser) {
  while (parser_peek(parser) == ' ' || (parser_peek(parser) >= '\t' && parser_peek(parser) <= '\r')) parser->at++;
}

uint32_t parse_unicode_list_item(Parser *parser) {
  uint32_t code = 0;
  int digits = parse_digits(parser, 16, 7, &code);
  if (digits == 0) tree_fail(parser->tree, "invalid Unicode list");
  code = checked_code_point(parser, digits > 6 ? UINT32_MAX : code);
  skip_list_space(parser);
  parser->in_unicode_list = !parser_accept(parser, '}');
  return code;
}

static uint32_t parse_unicode_escape(Parser *parser) {
  if (parser_at_end(parser)) tree_fail(parser->tree, "too short escape sequence");
  if (parser_accept(parser, '{')) {
    skip_list_space(parser);
    return parse_unicode_list_item(parser);
  }
  uint32_t code = 0;
  if (parse_digits(parser, 16, 4, &code) != 4) tree_fail(parser->tree, "invalid Unicode escape");
  return checked_code_point(parser, code);
}

/* Escapes that stand for one byte */

enum { NOT_A_BYTE = -1, PREFIX_CONTROL = 1, PREFIX_META = 2 };

static int parse_byte(Parser *parser, int prefixes);

/* What \c, \C- or \M- applies to. `prefixes` are those already seen. */
static int parse_prefixed_byte(Parser *parser, int prefix, int prefixes, bool has_dash) {
  const char *name = prefix == PREFIX_META ? "meta" : "control";
  if (prefixes & prefix) tree_fail(parser->tree, "duplicate %s escape", name);
  if ((has_dash && !parser_accept(parser, '-')) || parser_peek(parser) >= 0x80)
    tree_fail(parser->tree, "too short %s escape", name);
  bool is_meta = prefix == PREFIX_META || (parser_peek(parser) == '\\' && parser_peek_at(parser, 1) == 'M');
  int byte = parser_accept(parser, '\\') ? parse_byte(parser, prefixes | prefix) : (int)parser_next(parser);
  if (byte == NOT_A_BYTE) tree_fail(parser->tree, "unexpected escape sequence");
  return (prefix == PREFIX_CONTROL ? byte & 0x1f : byte) | (is_meta ? 0x80 : 0);
}

static int parse_byte(Parser *parser, int prefixes) {
  if (parser_at_end(parser)) tree_fail(parser->tree, "too short escape sequence");
  uint32_t value = 0;
  if (parse_digits(parser, 8, 3, &value)) {
    if (value > UINT8_MAX) tree_fail(parser->tree, "invalid escape code");
    return (int)value;
  }
  switch (parser_next(parser)) {
  case '\\': return '\\';
  case 'n': return '\n';
  case 't': return '\t';
  case 'r': return '\r';
  case 'f': return '\f';
  case 'v': return '\v';
  case 'a': return '\a';
  case 'e': return '\033';
  case 'c': return parse_prefixed_byte(parser, PREFIX_CONTROL, prefixes, false);
  case 'C': return parse_prefixed_byte(parser, PREFIX_CONTROL, prefixes, true);
  case 'M': return parse_prefixed_byte(parser, PREFIX_META, prefixes, true);
  case 'x':
    if (!parse_digits(parser, 16, 2, &value)) tree_fail(parser->tree, "invalid hex escape");
    return (int)value;
  default: parser->at--; return NOT_A_BYTE;
  }
}

/* The character that begins with an escaped byte beyond ASCII. Its other bytes must be escaped too. */
static uint32_t parse_escaped_bytes(Parser *parser, int first) {
  EncodingId encoding = parser->tree->source.encoding;
  parser->tree->needs.has_high_byte = true;
  if (encoding_is_single_byte(encoding)) return first;
  char bytes[ENCODING_MAX_CHARACTER_SIZE] = {(char)first};
  int size = 1;
  while (!encoding_character_size(encoding, bytes, bytes + size)) {
    if (size == ENCODING_MAX_CHARACTER_SIZE || encoding_partial_size(encoding, bytes, bytes + size) < size)
      tree_fail(parser->tree, "invalid multibyte escape");
    if (!parser_accept(parser, '\\')) tree_fail(parser->tree, "too short escaped multibyte character");
    int byte = parse_byte(parser, 0);
    if (byte == NOT_A_BYTE) tree_fail(parser->tree, "unexpected escape sequence");
    bytes[size++] = (char)byte;
  }
  return encoding_decode(encoding, bytes, size);
}

uint32_t parse_escaped_character(Parser *parser) {
  if (parser_accept(parser, 'u')) return parse_unicode_escape(parser);
  int byte = parse_byte(parser, 0);
  if (byte == NOT_A_BYTE) return parser_next(parser);
  return byte < 0x80 ? (uint32_t)byte : parse_escaped_bytes(parser, byte);
}

/* Escapes that are not characters */

static Node *assertion_node(Parser *parser, Assertion assertion, bool is_negated) {
  return tree_node(parser->tree, (Node){.kind = NODE_ASSERTION, .assertion = assertion, .is_negated = is_negated});
}

/* \R is (?>\r\n|[\n-\r\u0085\u2028\u2029]). */
static Node *line_break_node(Parser *parser) {
  static const CodeRange breaks[] = {{'\n', '\r'}, {0x85, 0x85}, {0x2028, 0x2029}};
  Node *pair = parent_node(parser, NODE_SEQUENCE, character_node(parser, '\r'));
  pair->child->next = character_node(parser, '\n');
  pair->next =
      set_node(parser, (CodeSet){breaks, encoding_is_unicode(parser->tree->source.encoding) ? COUNT_OF(breaks) : 1});
  return parent_node(parser, NODE_ATOMIC, parent_node(parser, NODE_CHOICE, pair));
}

static bool name_follows(const Parser *parser) { return parser_peek(parser) == '<' || parser_peek(parser) == '\''; }

static Node *parse_letter_escape(Parser *parser) {
  Assertion word_edge = parser->options & OPTION_ASCII ? AT_ASCII_WORD_EDGE : AT_WORD_EDGE;
  switch (parser_next(parser)) {
  case 'A': return assertion_node(parser, AT_START, false);
  case 'z': return assertion_node(parser, AT_END, false);
  case 'Z': return assertion_node(parser, AT_LAST_NEWLINE, false);
  case 'G': return assertion_node(parser, AT_SEARCH_START, false);
  case 'b': return assertion_node(parser, word_edge, false);
  case 'B': return assertion_node(parser, word_edge, true);
  case 'K': return parent_node(parser, NODE_KEEP, NULL);
  case 'R': return line_break_node(parser);
  case 'X': return parent_node(parser, NODE_GRAPHEME, NULL);
  case 'k': return name_follows(parser) ? parse_back_reference(parser) : NULL;
  case 'g': return name_follows(parser) ? parse_call(parser) : NULL;
  default: return NULL;
  }
}

Node *parse_escape(Parser *parser) {
  const uint32_t *start = parser->at;
  bool is_number = is_digit(parser_peek(parser)) && parser_peek(parser) != '0';
  Node *node = is_number ? parse_numbered_reference(parser) : parse_class_escape(parser);
  if (!node) node = parse_letter_escape(parser);
  if (node) return node;
  parser->at = start;
  return character_node(parser, parse_escaped_character(parser));
}
