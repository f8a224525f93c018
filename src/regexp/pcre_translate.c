/* Writes a tree in PCRE2's syntax. Every class is spelled out as ranges and case is never ignored, so PCRE2's own
 * tables and version of Unicode play no part. Each function returns false for what might not mean the same. */
#include <stdio.h>

#include "regexp/compiler.h"
#include "regexp/pcre.h"

enum {
  MAX_DEPTH = 32, /* PCRE2 compiles recursively, on our stack. */
  MAX_TREE_WEIGHT = 2000,
  MAX_WIDE_RANGES = 8, /* PCRE2 tries a class's ranges above 255 one by one, where the matcher bisects. */
  FIRST_SURROGATE = 0xD800,
  LAST_SURROGATE = 0xDFFF,
  LAST_CODE_POINT = 0x10FFFF,
};

typedef struct {
  Compiler compiler; /* Only to work out sets, so that both tiers have the same members. */
  VECTOR(char) text;
  bool for_utf8;
  int depth;
} Translator;

static bool write_node(Translator *translator, Node *node);

static void write_text(Translator *translator, const char *text) {
  for (; *text; text++) VECTOR_PUSH_IN(translator->compiler.arena, &translator->text, *text);
}

/* Characters */

static void write_code(Translator *translator, uint32_t code) {
  char text[sizeof "\\x{ffffffff}"];
  snprintf(text, sizeof text, "\\x{%x}", code);
  write_text(translator, text);
}

static bool is_surrogate(uint32_t code) { return code >= FIRST_SURROGATE && code <= LAST_SURROGATE; }

/* No subject holds a surrogate, and PCRE2 refuses one as the end of a range. */
static void write_range(Translator *translator, CodeRange range) {
  uint32_t first = is_surrogate(range.first) ? LAST_SURROGATE + 1 : range.first;
  uint32_t last = is_surrogate(range.last) ? FIRST_SURROGATE - 1 : (uint32_t)min_int(range.last, LAST_CODE_POINT);
  if (first > last) return;
  write_code(translator, first);
  if (first == last) return;
  write_text(translator, "-");
  write_code(translator, last);
}

static void write_members_below(Translator *translator, const ByteSet *set, uint32_t limit) {
  for (uint32_t code = 0; code < limit; code++) {
    if (!byte_set_has(set, code)) continue;
    uint32_t first = code;
    while (code + 1 < limit && byte_set_has(set, code + 1)) code++;
    write_range(translator, (CodeRange){first, code});
  }
}

static bool write_set(Translator *translator, Node *node) {
  int32_t index = single_character_set(&translator->compiler, node);
  if (index == RX_NONE) return false;
  const CharacterSet *set = &translator->compiler.sets.items[index];
  uint32_t wide_ranges = translator->for_utf8 ? set->range_count : 0;
  if (wide_ranges > MAX_WIDE_RANGES) return false;
  write_text(translator, "[");
  uint32_t start = translator->text.count;
  write_members_below(translator, &set->low, translator->for_utf8 ? 0x100 : 0x80);
  for (uint32_t i = 0; i < wide_ranges; i++)
    write_range(translator, translator->compiler.ranges.items[set->first_range + i]);
  bool has_members = translator->text.count > start;
  write_text(translator, "]");
  return has_members;
}

/* Beyond ASCII, on either side, a run of letters can fold to one, as "ss" does to "ß". */
static bool write_character(Translator *translator, Node *node) {
  if (node->ignores_case && (translator->for_utf8 || node->code >= 0x80)) return false;
  return write_set(translator, node);
}

/* Structure */

static bool write_children(Translator *translator, const Node *node, const char *separator) {
  EACH_NODE (item, node) {
    if (!write_node(translator, item)) return false;
    if (item->next) write_text(translator, separator);
  }
  return true;
}

static bool write_bracketed(Translator *translator, const Node *node, const char *opening) {
  write_text(translator, opening);
  if (!write_children(translator, node, "|")) return false;
  write_text(translator, ")");
  return true;
}

/* PCRE2 10.42's JIT fails a repeat early if it has been further before, which is wrong after alternatives of different
 * lengths: (?:a|)a+b*a misses "aa". An empty look-ahead ends that optimisation. */
static bool write_choice(Translator *translator, const Node *node) {
  if (!write_bracketed(translator, node, "(?:")) return false;
  write_text(translator, "(?=)");
  return true;
}

/* A positive one is negated twice, since PCRE2 10.42 takes its first character to be consumed: (?=b)a?b misses "b". */
static bool write_look_ahead(Translator *translator, const Node *node) {
  if (node->captures || !write_bracketed(translator, node, node->is_negated ? "(?!" : "(?!(?!")) return false;
  if (!node->is_negated) write_text(translator, ")");
  return true;
}

static void write_counts(Translator *translator, const Node *repeat) {
  char text[sizeof "{-2147483648,-2147483648}"];
  if (repeat->max == UNBOUNDED)
    snprintf(text, sizeof text, "{%d,}", repeat->min);
  else
    snprintf(text, sizeof text, "{%d,%d}", repeat->min, repeat->max);
  write_text(translator, text);
  if (repeat->is_lazy) write_text(translator, "?");
}

/* The two engines end a loop differently after an empty turn. */
static bool write_repeat(Translator *translator, const Node *node) {
  Node *body = node->child;
  if (node->max == 0 || body->may_be_empty) return false;
  bool is_atom = node_is_one_character(body) || body->kind == NODE_GROUP;
  if (!(is_atom ? write_node(translator, body) : write_bracketed(translator, node, "(?:"))) return false;
  write_counts(translator, node);
  return true;
}

/* Only the simplest kind, a possessive repeat of one character. */
static bool write_atomic(Translator *translator, const Node *node) {
  const Node *repeat = node->child;
  if (repeat->kind != NODE_REPEAT || repeat->is_lazy || !node_is_one_character(repeat->child)) return false;
  if (!write_repeat(translator, repeat)) return false;
  write_text(translator, "+");
  return true;
}

static bool write_assertion(Translator *translator, const Node *node) {
  static const char *const spellings[] = {
      [AT_START] = "\\A",  [AT_END] = "\\z",          [AT_LAST_NEWLINE] = "\\Z", [AT_LINE_START] = "^",
      [AT_LINE_END] = "$", [AT_SEARCH_START] = "\\G", [AT_WORD_EDGE] = "\\b",    [AT_ASCII_WORD_EDGE] = "\\b",
  };
  /* PCRE2's \b knows only ASCII's words. Only word edges are ever negated. */
  if (node->assertion == AT_WORD_EDGE && translator->for_utf8) return false;
  write_text(translator, node->is_negated ? "\\B" : spellings[node->assertion]);
  return true;
}

static bool write_by_kind(Translator *translator, Node *node) {
  switch (node->kind) {
  case NODE_CHARACTER: return write_character(translator, node);
  case NODE_SET: return write_set(translator, node);
  case NODE_SEQUENCE: return write_children(translator, node, "");
  case NODE_CHOICE: return write_choice(translator, node);
  case NODE_REPEAT: return write_repeat(translator, node);
  case NODE_GROUP: return write_bracketed(translator, node, "(");
  case NODE_ATOMIC: return write_atomic(translator, node);
  case NODE_LOOK_AHEAD: return write_look_ahead(translator, node);
  case NODE_ASSERTION: return write_assertion(translator, node);
  default: return false;
  }
}

static bool write_node(Translator *translator, Node *node) {
  translator->depth++;
  bool is_written = translator->depth <= MAX_DEPTH && write_by_kind(translator, node);
  translator->depth--;
  return is_written;
}

const char *pcre_translate(Tree *tree, bool for_utf8) {
  if (tree->root->weight > MAX_TREE_WEIGHT) return NULL;
  Translator translator = {
      .compiler = {.tree = tree, .arena = &tree->arena, .program.encoding = tree->source.encoding},
      .for_utf8 = for_utf8,
  };
  write_text(&translator, for_utf8 ? "(*UTF)(*LF)(?m)" : "(*LF)(?m)");
  if (!write_node(&translator, tree->root->child)) return NULL;
  VECTOR_PUSH_IN(&tree->arena, &translator.text, '\0');
  return translator.text.items;
}
