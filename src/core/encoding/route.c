/* Finding the steps from one encoding to another. The encodings form a tree with UTF-8 at its root. */
#include "core/encoding/step.h"

/* An encoding's place in the tree. */
typedef struct {
  const char *name, *parent;
  StepFunction to_parent, from_parent;
} Branch;

#define BOTH_WAYS(function) function, function

/* Any other encoding is a charset below UTF-8. */
static const Branch branches[] = {
    {"ASCII-8BIT", "UTF-8", BOTH_WAYS(step_ascii_only)},
    {"US-ASCII", "UTF-8", BOTH_WAYS(step_ascii_only)},
    {"ISO-8859-1", "UTF-8", BOTH_WAYS(step_by_code_point)},
    {"UTF-16BE", "UTF-8", BOTH_WAYS(step_by_code_point)},
    {"UTF-16LE", "UTF-8", BOTH_WAYS(step_by_code_point)},
    {"UTF-32BE", "UTF-8", BOTH_WAYS(step_by_code_point)},
    {"UTF-32LE", "UTF-8", BOTH_WAYS(step_by_code_point)},
    {"CESU-8", "UTF-8", BOTH_WAYS(step_by_code_point)},
    {"UTF-16", "UTF-8", step_read_marked, step_write_marked},
    {"UTF-32", "UTF-8", step_read_marked, step_write_marked},
    {"IBM037", "ISO-8859-1", step_decode_charset, step_encode_charset},
    {"stateless-ISO-2022-JP", "EUC-JP", step_stateless_to_euc, step_euc_to_stateless},
    {"ISO-2022-JP", "stateless-ISO-2022-JP", step_read_escapes, step_write_escapes},
    {"CP50220", "CP51932", BOTH_WAYS(step_not_built)},
    {"CP50221", "CP51932", BOTH_WAYS(step_not_built)},
    {"SJIS-DoCoMo", "UTF8-DoCoMo", BOTH_WAYS(step_not_built)},
    {"SJIS-KDDI", "UTF8-KDDI", BOTH_WAYS(step_not_built)},
    {"SJIS-SoftBank", "UTF8-SoftBank", BOTH_WAYS(step_not_built)},
    {"stateless-ISO-2022-JP-KDDI", "UTF8-KDDI", BOTH_WAYS(step_not_built)},
    {"ISO-2022-JP-KDDI", "stateless-ISO-2022-JP-KDDI", BOTH_WAYS(step_not_built)},
    /* CRuby has no converter for these. */
    {.name = "Emacs-Mule"},
    {.name = "EUC-TW"},
    {.name = "Windows-1258"},
    {.name = "GB1988"},
    {.name = "macCentEuro"},
    {.name = "macThai"},
    {.name = "ISO-2022-JP-2"},
    {.name = "MacJapanese"},
    {.name = "UTF-7"},
};

/* In the order in which they apply. */
const Decorator decorators[] = {
    {CONVERT_XML_TEXT, "xml_text_escape", "xml_text"},
    {CONVERT_XML_ATTR_CONTENT, "xml_attr_content_escape", "xml_attr_content"},
    {CONVERT_XML_ATTR_QUOTE, "xml_attr_quote", "xml_attr_quote"},
    {CONVERT_UNIVERSAL_NEWLINE, "universal_newline", "universal_newline"},
    {CONVERT_CRLF_NEWLINE, "crlf_newline", "crlf_newline"},
    {CONVERT_CR_NEWLINE, "cr_newline", "cr_newline"},
    {CONVERT_LF_NEWLINE, "lf_newline", "lf_newline"},
    {0},
};

typedef struct {
  bool is_known;
  EncodingId parent; /* ENCODING_NONE if it has none. */
  StepFunction to_parent, from_parent;
} Node;

static Node find_node(EncodingId encoding) {
  if (encoding == ENCODING_UTF_8) return (Node){.is_known = true, .parent = ENCODING_NONE};
  for (const Branch *branch = branches; branch < branches + COUNT_OF(branches); branch++) {
    if (strcmp(branch->name, encoding_name(encoding)) != 0) continue;
    Node node = {true, ENCODING_NONE, branch->to_parent, branch->from_parent};
    if (branch->parent) encoding_find(branch->parent, strlen(branch->parent), &node.parent);
    return node;
  }
  if (!charset_is_built(encoding)) return (Node){true, ENCODING_UTF_8, BOTH_WAYS(step_not_built)};
  return (Node){true, ENCODING_UTF_8, step_decode_charset, step_encode_charset};
}

static const Node *node_of(EncodingId encoding) {
  static Node nodes[ENCODING_NONE];
  if (!nodes[encoding].is_known) nodes[encoding] = find_node(encoding);
  return &nodes[encoding];
}

static bool descends_from(EncodingId encoding, EncodingId ancestor) {
  while (encoding != ancestor && encoding != ENCODING_NONE) encoding = node_of(encoding)->parent;
  return encoding == ancestor;
}

static bool add(Route *route, Step step) {
  if (route->count == MAX_STEPS) return false;
  for (int i = route->count - 1; i >= 0 && route->steps[i].decorator; i--) {
    route->steps[i].from = step.from;
    route->steps[i].to = step.to;
  }
  route->steps[route->count++] = step;
  return true;
}

static bool add_step(Route *route, StepFunction run, EncodingId from, EncodingId to) {
  return add(route, (Step){.run = run, .from = from, .to = to});
}

static bool is_shift_jis(EncodingId encoding) { return strcmp(encoding_name(encoding), "Shift_JIS") == 0; }

/* The one short cut across the tree is between Shift_JIS and EUC-JP. */
static bool add_path(Route *route, EncodingId from, EncodingId to) {
  if (from == to) return true;
  if (from == ENCODING_EUC_JP && is_shift_jis(to)) return add_step(route, step_euc_to_shift_jis, from, to);
  if (to == ENCODING_EUC_JP && is_shift_jis(from)) return add_step(route, step_shift_jis_to_euc, from, to);
  bool goes_down = descends_from(to, from) || (is_shift_jis(from) && descends_from(to, ENCODING_EUC_JP));
  const Node *node = node_of(goes_down ? to : from);
  if (node->parent == ENCODING_NONE) return false;
  if (goes_down) return add_path(route, from, node->parent) && add_step(route, node->from_parent, node->parent, to);
  return add_step(route, node->to_parent, from, node->parent) && add_path(route, node->parent, to);
}

bool route_add_conversion(Route *route, EncodingId from, EncodingId to) {
  return from != to && add_path(route, from, to);
}

bool route_add_decorator(Route *route, const Decorator *decorator) {
  return add(route, (Step){.run = step_decorate, .decorator = decorator});
}

bool route_decorate(Route *route, uint32_t flags) {
  bool has_both_xml = (flags & CONVERT_XML_TEXT) && (flags & CONVERT_XML_ATTR_CONTENT);
  if (has_both_xml || __builtin_popcount(flags & CONVERT_NEWLINES) > 1) return false;
  bool goes_before_last = route->count && !encoding_is_ascii_compatible(route->steps[route->count - 1].to);
  Step last = goes_before_last ? route->steps[--route->count] : (Step){0};
  for (const Decorator *decorator = decorators; decorator->flag; decorator++)
    if ((flags & decorator->flag) && !route_add_decorator(route, decorator)) return false;
  return !goes_before_last || add(route, last);
}

const Step *route_last_conversion(const Route *route) {
  for (int i = route->count - 1; i >= 0; i--)
    if (!route->steps[i].decorator) return &route->steps[i];
  return NULL;
}

EncodingId route_ascii_compatible_encoding(EncodingId encoding) {
  bool is_needed = !encoding_is_ascii_compatible(encoding) || strcmp(encoding_name(encoding), "CESU-8") == 0;
  return is_needed ? node_of(encoding)->parent : ENCODING_NONE;
}
