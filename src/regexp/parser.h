/* What the parser's files share. It descends recursively over the source's code points. */
#ifndef REGEXP_PARSER_H
#define REGEXP_PARSER_H
#include "regexp/tree.h"

/* Beyond Regexp's own options: (?a) and (?u). */
enum { OPTION_ASCII = 1 << 8, OPTION_UNICODE = 1 << 9 };

#define END_OF_SOURCE UINT32_MAX

typedef struct {
  Tree *tree;
  Arena *arena;
  const uint32_t *at, *end;
  int options;
  int depth;
  bool only_names_capture;
  bool in_unicode_list;        /* Between two characters of a \u{...}. */
  const uint32_t *next_closer; /* How far a `]` has been looked for, so that no stretch is searched twice. */
} Parser;

static inline uint32_t parser_peek_at(const Parser *parser, int ahead) {
  return parser->end - parser->at > ahead ? parser->at[ahead] : END_OF_SOURCE;
}
static inline uint32_t parser_peek(const Parser *parser) { return parser_peek_at(parser, 0); }
static inline bool parser_at_end(const Parser *parser) { return parser->at == parser->end; }
static inline uint32_t parser_next(Parser *parser) { return parser_at_end(parser) ? END_OF_SOURCE : *parser->at++; }
static inline bool parser_accept(Parser *parser, uint32_t code) {
  if (parser_peek(parser) != code) return false;
  parser->at++;
  return true;
}
static inline bool is_digit(uint32_t code) { return code >= '0' && code <= '9'; }

/* parse.c */
void parser_descend(Parser *parser); /* Fails when nested too deeply. The caller takes one from `depth` after. */
/* Part of the source, as a String in its encoding. */
Value parser_text(const Parser *parser, const uint32_t *start, const uint32_t *end);
/* A decimal number, which stops growing at UNBOUNDED; -1 if there is no digit. */
int32_t parse_number(Parser *parser);
Node *parse_choice(Parser *parser);
Node *character_node(Parser *parser, uint32_t code);
Node *parent_node(Parser *parser, NodeKind kind, Node *child);

/* parse_group.c: each begins after the characters in its comment. */
Node *parse_group(Parser *parser);              /* ( */
Node *parse_back_reference(Parser *parser);     /* \k */
Node *parse_call(Parser *parser);               /* \g */
Node *parse_numbered_reference(Parser *parser); /* \ and NULL, having read nothing, if the digits are octal. */

/* parse_warnings.c */
void warn_if_nested_repeat(Parser *parser, const Node *repeat);

/* parse_escape.c */
Node *parse_escape(Parser *parser);               /* After the backslash. */
uint32_t parse_escaped_character(Parser *parser); /* Likewise. */
uint32_t parse_unicode_list_item(Parser *parser);

/* parse_class.c */
Node *parse_class(Parser *parser);        /* After the bracket. */
Node *parse_class_escape(Parser *parser); /* After the backslash; NULL, having read nothing, if it is no class. */
Node *set_node(Parser *parser, CodeSet set);
#endif
