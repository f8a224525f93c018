/* Numbers, strings, symbols, regexps and ranges. */
#include "bytecode/compiler.h"
#include "object/array.h"
#include "object/range.h"
#include "object/string.h"

enum {
  OPTION_IGNORE_CASE = 1,
  OPTION_EXTENDED = 2,
  OPTION_MULTILINE = 4,
  OPTION_FIXED_ENCODING = 16,
  OPTION_NO_ENCODING = 32
};

static Value integer_literal(const pm_integer_t *integer) {
  if (integer->values) return integer_from_words(integer->values, integer->length, integer->negative);
  return value_from_int(integer->negative ? -(int64_t)integer->value : (int64_t)integer->value);
}

static Value rational_literal(const pm_rational_node_t *node) {
  return rational_new(integer_literal(&node->numerator), integer_literal(&node->denominator));
}

_Static_assert((int)PM_ENCODING_FLAGS_FORCED_UTF8_ENCODING == (int)PM_STRING_FLAGS_FORCED_UTF8_ENCODING &&
                   (int)PM_ENCODING_FLAGS_FORCED_UTF8_ENCODING == (int)PM_SYMBOL_FLAGS_FORCED_UTF8_ENCODING &&
                   (int)PM_ENCODING_FLAGS_FORCED_BINARY_ENCODING == (int)PM_STRING_FLAGS_FORCED_BINARY_ENCODING &&
                   (int)PM_ENCODING_FLAGS_FORCED_BINARY_ENCODING == (int)PM_SYMBOL_FLAGS_FORCED_BINARY_ENCODING,
               "strings, symbols and commands share their encoding flags");

static EncodingId text_encoding(const Compiler *c, const void *node) {
  if (node_has(node, PM_ENCODING_FLAGS_FORCED_UTF8_ENCODING)) return ENCODING_UTF_8;
  return node_has(node, PM_ENCODING_FLAGS_FORCED_BINARY_ENCODING) ? ENCODING_BINARY : c->unit->encoding;
}

static const char *bytes_of(const pm_string_t *text) { return text->length ? (const char *)text->source : ""; }

static Value text_of(const pm_string_t *text, EncodingId encoding) {
  return string_new(bytes_of(text), (int64_t)text->length, encoding);
}

static Value string_literal(const Compiler *c, const pm_string_node_t *node) {
  return text_of(&node->unescaped, text_encoding(c, node));
}

static Value symbol_literal(const Compiler *c, const pm_symbol_node_t *node) {
  return value_from_symbol(symbol_intern(bytes_of(&node->unescaped), node->unescaped.length, text_encoding(c, node)));
}

static bool is_fixed_range_end(Node *node) {
  return !node || node_is(node, PM_INTEGER_NODE) || node_is(node, PM_NIL_NODE);
}

Value constant_value(Compiler *c, Node *node) {
  switch (node ? node->type : PM_NIL_NODE) {
  case PM_NIL_NODE: return VALUE_NIL;
  case PM_TRUE_NODE: return VALUE_TRUE;
  case PM_FALSE_NODE: return VALUE_FALSE;
  case PM_INTEGER_NODE: return integer_literal(&AS(integer, node)->value);
  case PM_FLOAT_NODE: return value_from_double(AS(float, node)->value);
  case PM_RATIONAL_NODE: return rational_literal(AS(rational, node));
  case PM_IMAGINARY_NODE: return complex_new(value_from_int(0), constant_value(c, AS(imaginary, node)->numeric));
  case PM_SYMBOL_NODE: return symbol_literal(c, AS(symbol, node));
  case PM_SOURCE_LINE_NODE: return value_from_int(line_of(c, node));
  default: return VALUE_UNDEF;
  }
}

static void load_frozen_string(Compiler *c, Register destination, Value string) {
  load_value(c, destination, string_deduplicated(string));
}

/* A literal is chilled unless its file says whether literals are frozen. */
static void load_string(Compiler *c, Register destination, Value string, bool is_frozen) {
  if (is_frozen) {
    load_frozen_string(c, destination, string);
    return;
  }
  bool is_chilled = !c->unit->source->is_core && !pm_parser_frozen_string_literal(c->unit->parser);
  if (is_chilled) value_header(string)->flags |= FLAG_CHILLED;
  emit_op(c, OP_NEW_STRING, destination, 0, 0, add_literal(c, string));
}

void compile_string(Compiler *c, const pm_string_node_t *node, Register destination) {
  load_string(c, destination, string_literal(c, node), node_has(node, PM_STRING_FLAGS_FROZEN));
}

void compile_read_only(Compiler *c, Node *node, Register destination) {
  if (node_is(node, PM_STRING_NODE))
    load_frozen_string(c, destination, string_literal(c, AS(string, node)));
  else
    compile_into(c, node, destination);
}

void compile_source_file(Compiler *c, const pm_source_file_node_t *node, Register destination) {
  load_string(c, destination, string_copy(c->code->path), node_has(node, PM_STRING_FLAGS_FROZEN));
}

void compile_source_encoding(Compiler *c, UNUSED const pm_source_encoding_node_t *node, Register destination) {
  call_runtime(c, RUNTIME_SOURCE_ENCODING, destination, push_value(c, value_from_int(c->unit->encoding)));
}

/* An interpolation being compiled. Text is gathered until a part has to be computed. Such a part is kept beside
 * what its `to_s` gave, since its own description stands in for a result that is not a String. */
typedef struct {
  RuntimeFunction join;
  Register first;
  Value text;          /* Not pushed yet, or nil. */
  bool keeps_encoding; /* A regexp's option has settled it. */
} Interpolation;

static void push_gathered_text(Compiler *c, Interpolation *interpolation) {
  push_value(c, interpolation->text);
  interpolation->text = VALUE_NIL;
}

static void gather_text(Compiler *c, Interpolation *interpolation, const pm_string_node_t *node, EncodingId encoding) {
  Value text = text_of(&node->unescaped, interpolation->keeps_encoding ? encoding : text_encoding(c, node));
  if (value_is_nil(interpolation->text))
    interpolation->text = text;
  else
    string_append(interpolation->text, text);
}

static void push_computed_part(Compiler *c, Interpolation *interpolation, Node *part) {
  push_gathered_text(c, interpolation);
  if (c->next_register - interpolation->first >= MAX_LIST_REGISTERS)
    reduce_by_runtime(c, interpolation->join, interpolation->first);
  Register value = push_node(c, part);
  emit_op(c, OP_TO_STRING, new_temporary(c), value, 0,
          add_call(c, (CallInfo){.name = SYM("to_s"), .flags = CALL_ON_SELF}));
}

static void add_parts(Compiler *c, Interpolation *interpolation, NodeList *parts, EncodingId encoding) {
  EACH_NODE (part, parts) {
    if (node_is(part, PM_STRING_NODE))
      gather_text(c, interpolation, AS(string, part), encoding);
    else if (node_is(part, PM_INTERPOLATED_STRING_NODE))
      add_parts(c, interpolation, &AS(interpolated_string, part)->parts, encoding);
    else
      push_computed_part(c, interpolation, part);
  }
}

/* The first operand is always text, which gives the result its encoding. */
static Interpolation push_parts(Compiler *c, NodeList *parts, EncodingId encoding, RuntimeFunction join) {
  Interpolation interpolation = {join, c->next_register, string_new("", 0, encoding), encoding != c->unit->encoding};
  add_parts(c, &interpolation, parts, encoding);
  return interpolation;
}

static Register push_joined(Compiler *c, NodeList *parts, EncodingId encoding, RuntimeFunction join) {
  Interpolation interpolation = push_parts(c, parts, encoding, join);
  push_gathered_text(c, &interpolation);
  return reduce_by_runtime(c, join, interpolation.first);
}

static Register push_interpolated(Compiler *c, NodeList *parts, EncodingId encoding) {
  return push_joined(c, parts, encoding, RUNTIME_CONCATENATE);
}

void compile_interpolated_string(Compiler *c, const pm_interpolated_string_node_t *node, Register destination) {
  Interpolation interpolation = push_parts(c, &node->parts, c->unit->encoding, RUNTIME_CONCATENATE);
  if (c->next_register == interpolation.first) {
    load_string(c, destination, interpolation.text, node_has(node, PM_INTERPOLATED_STRING_NODE_FLAGS_FROZEN));
    return;
  }
  push_gathered_text(c, &interpolation);
  call_runtime(c, RUNTIME_CONCATENATE, destination, interpolation.first);
}

void compile_interpolated_symbol(Compiler *c, const pm_interpolated_symbol_node_t *node, Register destination) {
  call_runtime(c, RUNTIME_INTERN, destination, push_interpolated(c, &node->parts, c->unit->encoding));
}

void compile_command(Compiler *c, const pm_x_string_node_t *node, Register destination) {
  Register command = push_value(c, string_deduplicated(text_of(&node->unescaped, text_encoding(c, node))));
  emit_binary(c, SYM("`"), CALL_ON_SELF, destination, SELF, command);
}

void compile_interpolated_command(Compiler *c, const pm_interpolated_x_string_node_t *node, Register destination) {
  emit_binary(c, SYM("`"), CALL_ON_SELF, destination, SELF, push_interpolated(c, &node->parts, c->unit->encoding));
}

static int regexp_options(Node *node) {
  pm_node_flags_t fixing =
      PM_REGULAR_EXPRESSION_FLAGS_EUC_JP | PM_REGULAR_EXPRESSION_FLAGS_WINDOWS_31J | PM_REGULAR_EXPRESSION_FLAGS_UTF_8;
  return (node_has(node, PM_REGULAR_EXPRESSION_FLAGS_IGNORE_CASE) ? OPTION_IGNORE_CASE : 0) |
         (node_has(node, PM_REGULAR_EXPRESSION_FLAGS_EXTENDED) ? OPTION_EXTENDED : 0) |
         (node_has(node, PM_REGULAR_EXPRESSION_FLAGS_MULTI_LINE) ? OPTION_MULTILINE : 0) |
         (node_has(node, fixing) ? OPTION_FIXED_ENCODING : 0) |
         (node_has(node, PM_REGULAR_EXPRESSION_FLAGS_ASCII_8BIT) ? OPTION_NO_ENCODING : 0);
}

static EncodingId encoding_named(const char *name) {
  EncodingId encoding = 0;
  if (!encoding_find(name, strlen(name), &encoding)) raise_not_built(name);
  return encoding;
}

static EncodingId regexp_encoding(const Compiler *c, Node *node) {
  if (node_has(node, PM_REGULAR_EXPRESSION_FLAGS_UTF_8)) return ENCODING_UTF_8;
  if (node_has(node, PM_REGULAR_EXPRESSION_FLAGS_ASCII_8BIT)) return ENCODING_BINARY;
  if (node_has(node, PM_REGULAR_EXPRESSION_FLAGS_EUC_JP)) return encoding_named("EUC-JP");
  if (node_has(node, PM_REGULAR_EXPRESSION_FLAGS_WINDOWS_31J)) return encoding_named("Windows-31J");
  return c->unit->encoding;
}

static void load_regexp(Compiler *c, Node *node, const pm_string_t *text, Register destination) {
  Value source = text_of(text, regexp_encoding(c, node));
  Value regexp = regexp_literal_new(source, regexp_options(node), c->code->path, line_of(c, node));
  if (value_is_string(regexp)) compile_error(c, string_bytes(regexp));
  if (!value_is_nil(regexp)) {
    load_value(c, destination, regexp);
    return;
  }
  Register first = push_value(c, source);
  push_value(c, value_from_int(regexp_options(node)));
  call_runtime(c, RUNTIME_NEW_REGEXP, destination, first);
}

void compile_regexp(Compiler *c, const pm_regular_expression_node_t *node, Register destination) {
  load_regexp(c, &node->base, &node->unescaped, destination);
}

static Register push_new_regexp(Compiler *c, Node *node, NodeList *parts) {
  bool has_encoding = regexp_options(node) & OPTION_FIXED_ENCODING;
  Register first =
      push_joined(c, parts, regexp_encoding(c, node), has_encoding ? RUNTIME_CONCATENATE : RUNTIME_CONCATENATE_PATTERN);
  push_value(c, value_from_int(regexp_options(node)));
  return reduce_by_runtime(c, RUNTIME_NEW_REGEXP, first);
}

/* With the `o` option, the first result is kept in an Array among the literals. */
static void build_regexp(Compiler *c, Node *node, NodeList *parts, Register destination) {
  if (!node_has(node, PM_REGULAR_EXPRESSION_FLAGS_ONCE)) {
    deliver(c, destination, push_new_regexp(c, node, parts));
    return;
  }
  Label made = {0};
  Register zero = push_value(c, value_from_int(0));
  Register kept = push_value(c, array_new());
  emit_op(c, OP_ARRAY_AT, destination, kept, zero, 0);
  jump_on(c, OP_JUMP_IF, destination, &made);
  push_new_regexp(c, node, parts);
  emit_op(c, OP_ARRAY_AT, destination, reduce_by_runtime(c, RUNTIME_APPEND_ITEMS, kept), zero, 0);
  place_label(c, &made);
}

void compile_interpolated_regexp(Compiler *c, const pm_interpolated_regular_expression_node_t *node,
                                 Register destination) {
  build_regexp(c, &node->base, &node->parts, destination);
}

static void match_against_last_line(Compiler *c, Register regexp, Register destination) {
  Register line = new_temporary(c);
  emit_named(c, OP_GET_GLOBAL, line, 0, SYM("$_"));
  emit_binary(c, SYM("=~"), 0, destination, regexp, line);
}

void compile_match_last_line(Compiler *c, const pm_match_last_line_node_t *node, Register destination) {
  Register regexp = new_temporary(c);
  load_regexp(c, &node->base, &node->unescaped, regexp);
  match_against_last_line(c, regexp, destination);
}

void compile_interpolated_match_last_line(Compiler *c, const pm_interpolated_match_last_line_node_t *node,
                                          Register destination) {
  Register regexp = new_temporary(c);
  build_regexp(c, &node->base, &node->parts, regexp);
  match_against_last_line(c, regexp, destination);
}

void compile_range(Compiler *c, const pm_range_node_t *node, Register destination) {
  bool excludes_end = node_has(node, PM_RANGE_FLAGS_EXCLUDE_END);
  if (is_fixed_range_end(node->left) && is_fixed_range_end(node->right)) {
    load_value(c, destination,
               range_new_unchecked(constant_value(c, node->left), constant_value(c, node->right), excludes_end));
    return;
  }
  Register first = push_node(c, node->left);
  push_node(c, node->right);
  push_value(c, value_from_bool(excludes_end));
  call_runtime(c, RUNTIME_NEW_RANGE, destination, first);
}
