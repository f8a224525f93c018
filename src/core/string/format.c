/* Kernel#sprintf: reading directives and choosing their arguments. Numbers are written in format_number.c. */
#include "core/string/format.h"

#include <inttypes.h>

#include "vm/global.h"

/* One format may take its arguments in only one of these ways. */
typedef enum { ADDRESSING_UNDECIDED, ADDRESSING_IN_TURN, ADDRESSING_NUMBERED, ADDRESSING_NAMED } Addressing;

typedef struct {
  Value source; /* Frozen, so the pointers into it hold while Ruby code runs. */
  const char *at, *end;
  Args args;
  Addressing addressing;
  int taken;   /* By ADDRESSING_IN_TURN. */
  Value names; /* The Hash for ADDRESSING_NAMED. */
  Value text;
  Directive directive;
  Value chosen; /* The argument that the directive has named or numbered, or VALUE_UNDEF. */
} Formatter;

#define MALFORMED(...) raise_error(classes.argument_error, __VA_ARGS__)

static Value argument_at(const Formatter *formatter, int64_t index) {
  if (index >= formatter->args.count) MALFORMED("too few arguments");
  return formatter->args.values[index];
}

static Value next_argument(Formatter *formatter) {
  if (formatter->addressing > ADDRESSING_IN_TURN)
    MALFORMED("unnumbered(%d) mixed with %s", formatter->taken + 1,
              formatter->addressing == ADDRESSING_NAMED ? "named" : "numbered");
  formatter->addressing = ADDRESSING_IN_TURN;
  return argument_at(formatter, formatter->taken++);
}

static Value numbered_argument(Formatter *formatter, int number) {
  if (formatter->addressing == ADDRESSING_IN_TURN)
    MALFORMED("numbered(%d) after unnumbered(%d)", number, formatter->taken);
  if (formatter->addressing == ADDRESSING_NAMED) MALFORMED("numbered(%d) after named", number);
  if (number < 1) MALFORMED("invalid index - %d$", number);
  formatter->addressing = ADDRESSING_NUMBERED;
  return argument_at(formatter, number - 1);
}

/* `label` is the name with its brackets. */
static void begin_naming(Formatter *formatter, Value label) {
  if (formatter->addressing == ADDRESSING_IN_TURN)
    MALFORMED("named%s after unnumbered(%d)", string_bytes(label), formatter->taken);
  if (formatter->addressing == ADDRESSING_NUMBERED) MALFORMED("named%s after numbered", string_bytes(label));
  formatter->addressing = ADDRESSING_NAMED;
  if (formatter->args.count == 1)
    formatter->names = convert_if_possible(formatter->args.values[0], TYPE_HASH, "Hash", SYM("to_hash"));
  if (value_is_nil(formatter->names)) MALFORMED("one hash required");
}

static Value named_argument(Formatter *formatter, char closer) {
  const char *start = formatter->at - 1;
  const char *last = memchr(start, closer, formatter->end - start);
  if (!last) MALFORMED("malformed name - unmatched parenthesis");
  formatter->at = last + 1;
  Value label = string_new(start, formatter->at - start, string_encoding(formatter->source));
  if (formatter->addressing != ADDRESSING_NAMED) begin_naming(formatter, label);
  if (formatter->chosen != VALUE_UNDEF) MALFORMED("named%s after named", string_bytes(label));
  Value key = string_to_symbol_value(string_byte_slice(label, 1, string_bytesize(label) - 2));
  Value value = hash_lookup(formatter->names, key);
  if (value != VALUE_UNDEF) return value;
  value = call1(formatter->names, SYM("default"), key);
  if (value_is_nil(value))
    raise_key_error(formatter->names, key, string_printf("key%s not found", string_bytes(label)));
  return value;
}

static Value take_argument(Formatter *formatter) {
  return formatter->chosen == VALUE_UNDEF ? next_argument(formatter) : formatter->chosen;
}

static bool accept(Formatter *formatter, char expected) {
  if (*formatter->at != expected) return false;
  formatter->at++;
  return true;
}

static int read_number(Formatter *formatter, const char *what) {
  int64_t number = 0;
  while (ascii_is_digit(*formatter->at)) {
    number = number * 10 + (*formatter->at++ - '0');
    if (number > INT32_MAX) MALFORMED("%s too big", what);
  }
  if (formatter->at == formatter->end) MALFORMED("malformed format string - %%*[0-9]");
  return (int)number;
}

/* What follows a `*`: the number is an argument. */
static int64_t read_star(Formatter *formatter) {
  const char *start = formatter->at;
  int number = read_number(formatter, "val");
  bool is_numbered = accept(formatter, '$');
  if (!is_numbered) formatter->at = start;
  return value_to_int32(is_numbered ? numbered_argument(formatter, number) : next_argument(formatter));
}

static void set_flag(const Directive *directive, bool *flag) {
  if (directive->precision != UNSPECIFIED) MALFORMED("flag after precision");
  if (directive->width != UNSPECIFIED) MALFORMED("flag after width");
  *flag = true;
}

static void set_width(Directive *directive, int64_t width) {
  if (directive->width != UNSPECIFIED) MALFORMED("width given twice");
  if (directive->precision != UNSPECIFIED) MALFORMED("width after precision");
  if (width == INT32_MIN) MALFORMED("width too big");
  directive->left |= width < 0;
  directive->width = width < 0 ? -width : width;
}

static void read_width_or_position(Formatter *formatter) {
  formatter->at--;
  int number = read_number(formatter, "width");
  if (!accept(formatter, '$'))
    set_width(&formatter->directive, number);
  else if (formatter->chosen != VALUE_UNDEF)
    MALFORMED("value given twice - %d$", number);
  else
    formatter->chosen = numbered_argument(formatter, number);
}

static void read_precision(Formatter *formatter) {
  if (formatter->directive.precision != UNSPECIFIED) MALFORMED("precision given twice");
  formatter->directive.precision =
      accept(formatter, '*') ? max_int(read_star(formatter), UNSPECIFIED) : read_number(formatter, "precision");
}

/* Reads one part of a directive. False once that was its last. */
static bool read_part(Formatter *formatter) {
  Directive *directive = &formatter->directive;
  char c = *formatter->at++; /* At the end this is the NUL, which is no conversion. */
  switch (c) {
  case '-': set_flag(directive, &directive->left); return true;
  case '0': set_flag(directive, &directive->zero); return true;
  case '+': set_flag(directive, &directive->plus); return true;
  case ' ': set_flag(directive, &directive->space); return true;
  case '#': set_flag(directive, &directive->alternate); return true;
  case '1' ... '9': read_width_or_position(formatter); return true;
  case '*': set_width(directive, read_star(formatter)); return true;
  case '.': read_precision(formatter); return true;
  case '<': formatter->chosen = named_argument(formatter, '>'); return true;
  case '{':
    formatter->chosen = named_argument(formatter, '}');
    directive->conversion = 's';
    return false;
  default: directive->conversion = c; return false;
  }
}

static void append_padded(Formatter *formatter, Value string) {
  Directive directive = formatter->directive;
  if (directive.precision != UNSPECIFIED)
    string = string_byte_slice(string, 0, string_offset_of(string, directive.precision));
  int64_t padding = directive.width == UNSPECIFIED ? 0 : directive.width - string_length(string);
  if (!directive.left) string_append_repeated(formatter->text, ' ', padding);
  string_append(formatter->text, string);
  if (directive.left) string_append_repeated(formatter->text, ' ', padding);
}

static void append_character(Formatter *formatter, Value value) {
  Value string = value_try_str(value);
  if (value_is_nil(string)) {
    int64_t code = value_to_index(value);
    string = string_with_capacity(0, string_encoding(formatter->text));
    if (code < 0) MALFORMED("invalid character");
    string_append_character(string, integer_from_int64(code));
  }
  formatter->directive.precision = 1;
  append_padded(formatter, string);
}

static void append_percent(Formatter *formatter) {
  Directive directive = formatter->directive;
  bool has_flag = directive.left || directive.zero || directive.plus || directive.space || directive.alternate;
  if (has_flag || directive.width != UNSPECIFIED || directive.precision != UNSPECIFIED)
    MALFORMED("invalid format character - %%");
  string_append_byte(formatter->text, '%');
}

static void append_directive(Formatter *formatter) {
  if (formatter->at == formatter->end) MALFORMED("incomplete format specifier; use %%%% (double %%) instead");
  formatter->directive = (Directive){.width = UNSPECIFIED, .precision = UNSPECIFIED};
  formatter->chosen = VALUE_UNDEF;
  while (read_part(formatter)) continue;
  char c = formatter->directive.conversion;
  if (!ascii_is_printable(c)) MALFORMED("malformed format string");
  switch (c) {
  case 's': append_padded(formatter, value_to_s(take_argument(formatter))); break;
  case 'p': append_padded(formatter, value_inspect(take_argument(formatter))); break;
  case 'c': append_character(formatter, take_argument(formatter)); break;
  case '%': append_percent(formatter); break;
  case 'd':
  case 'i':
  case 'u':
  case 'x':
  case 'X':
  case 'o':
  case 'b':
  case 'B': format_integer(formatter->text, formatter->directive, take_argument(formatter)); break;
  case 'e' ... 'g':
  case 'E':
  case 'G':
  case 'a':
  case 'A': format_float(formatter->text, formatter->directive, take_argument(formatter)); break;
  default: MALFORMED("malformed format string - %%%c", c);
  }
}

static void append_literal(Formatter *formatter, const char *end) {
  EncodingId encoding = string_encoding(formatter->source);
  if (encoding == string_encoding(formatter->text))
    string_append_part(formatter->text, formatter->source, formatter->at - string_bytes(formatter->source),
                       end - formatter->at);
  else
    string_append(formatter->text, string_new(formatter->at, end - formatter->at, encoding));
  formatter->at = end;
}

static void check_all_used(const Formatter *formatter) {
  Args args = formatter->args;
  if (formatter->addressing > ADDRESSING_IN_TURN || formatter->taken == args.count) return;
  if (args.count == 1 && value_is_hash(args.values[0])) return;
  if (value_is_truthy(global_get(global_find(SYM("$DEBUG"))))) MALFORMED("too many arguments for format string");
  if (value_is_truthy(global_get(global_find(SYM("$VERBOSE"))))) warn("too many arguments for format string");
}

Value format_values(Value format, Args args) {
  Value source = string_frozen(value_to_str(format));
  string_check_ascii_compatible(source);
  Formatter formatter = {
      .source = source, .at = string_bytes(source), .end = string_end(source), .args = args, .names = VALUE_NIL};
  formatter.text = string_with_capacity(string_bytesize(source) * 2, string_encoding(source));
  while (formatter.at < formatter.end) {
    const char *percent = memchr(formatter.at, '%', formatter.end - formatter.at);
    append_literal(&formatter, percent ? percent : formatter.end);
    if (accept(&formatter, '%')) append_directive(&formatter);
  }
  check_all_used(&formatter);
  return formatter.text;
}
