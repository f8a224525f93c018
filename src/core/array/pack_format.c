/* Reading the templates of Array#pack and String#unpack. */
#include "core/array/pack_format.h"

#include <ctype.h>

#define NATIVE_ORDER (__BYTE_ORDER__ == __ORDER_BIG_ENDIAN__)

typedef struct {
  FieldKind kind;
  uint8_t width;
  bool is_big_endian;
  uint8_t native_width; /* With `!` or `_`. 0 if it takes no modifiers. */
} Letter;

// clang-format off
static const Letter letters[256] = {
  ['c'] = {FIELD_SIGNED, 1, false, 0},
  ['C'] = {FIELD_UNSIGNED, 1, false, 0},
  ['s'] = {FIELD_SIGNED, 2, NATIVE_ORDER, sizeof(short)},
  ['S'] = {FIELD_UNSIGNED, 2, NATIVE_ORDER, sizeof(short)},
  ['i'] = {FIELD_SIGNED, sizeof(int), NATIVE_ORDER, sizeof(int)},
  ['I'] = {FIELD_UNSIGNED, sizeof(int), NATIVE_ORDER, sizeof(int)},
  ['l'] = {FIELD_SIGNED, 4, NATIVE_ORDER, sizeof(long)},
  ['L'] = {FIELD_UNSIGNED, 4, NATIVE_ORDER, sizeof(long)},
  ['q'] = {FIELD_SIGNED, 8, NATIVE_ORDER, sizeof(long long)},
  ['Q'] = {FIELD_UNSIGNED, 8, NATIVE_ORDER, sizeof(long long)},
  ['j'] = {FIELD_SIGNED, sizeof(intptr_t), NATIVE_ORDER, sizeof(intptr_t)},
  ['J'] = {FIELD_UNSIGNED, sizeof(intptr_t), NATIVE_ORDER, sizeof(intptr_t)},
  ['n'] = {FIELD_UNSIGNED, 2, true, 0},
  ['N'] = {FIELD_UNSIGNED, 4, true, 0},
  ['v'] = {FIELD_UNSIGNED, 2, false, 0},
  ['V'] = {FIELD_UNSIGNED, 4, false, 0},
  ['f'] = {FIELD_FLOAT, 4, NATIVE_ORDER, 0},
  ['F'] = {FIELD_FLOAT, 4, NATIVE_ORDER, 0},
  ['d'] = {FIELD_FLOAT, 8, NATIVE_ORDER, 0},
  ['D'] = {FIELD_FLOAT, 8, NATIVE_ORDER, 0},
  ['e'] = {FIELD_FLOAT, 4, false, 0},
  ['E'] = {FIELD_FLOAT, 8, false, 0},
  ['g'] = {FIELD_FLOAT, 4, true, 0},
  ['G'] = {FIELD_FLOAT, 8, true, 0},
  ['b'] = {FIELD_DIGITS, 1, false, 0},
  ['B'] = {FIELD_DIGITS, 1, true, 0},
  ['h'] = {FIELD_DIGITS, 4, false, 0},
  ['H'] = {FIELD_DIGITS, 4, true, 0},
  ['U'] = {.kind = FIELD_UTF_8},
  ['w'] = {.kind = FIELD_BER},
  ['a'] = {.kind = FIELD_STRING},
  ['A'] = {.kind = FIELD_STRING},
  ['Z'] = {.kind = FIELD_STRING},
  ['m'] = {.kind = FIELD_BASE64},
  ['u'] = {.kind = FIELD_UUENCODED},
  ['M'] = {.kind = FIELD_QUOTED_PRINTABLE},
  ['x'] = {.kind = FIELD_SKIP},
  ['X'] = {.kind = FIELD_BACK},
  ['@'] = {.kind = FIELD_POSITION},
  ['p'] = {FIELD_POINTER, sizeof(void *), NATIVE_ORDER, 0},
  ['P'] = {FIELD_POINTER, sizeof(void *), NATIVE_ORDER, 0},
};
// clang-format on

enum { END_OF_FORMAT = -1 };

static int peek(const PackFormat *format) {
  return format->position < string_bytesize(format->text) ? (uint8_t)string_bytes(format->text)[format->position]
                                                          : END_OF_FORMAT;
}

static void skip_space_and_comments(PackFormat *format) {
  bool in_comment = false;
  for (int next; (next = peek(format)) != END_OF_FORMAT; format->position++) {
    in_comment = next == '#' || (in_comment && next != '\n');
    if (!in_comment && !isspace(next)) return;
  }
}

static void append_visibly(Value text, uint8_t byte) {
  string_append_printf(text, isprint(byte) ? "%c" : "\\x%02X", byte);
}

static NORETURN void raise_unknown(const PackFormat *format, uint8_t letter) {
  Value message = string_printf("unknown %s directive '", format->method);
  append_visibly(message, letter);
  string_append_text(message, "' in '");
  for (int64_t i = 0; i < string_bytesize(format->text); i++) append_visibly(message, string_bytes(format->text)[i]);
  raise_error(classes.argument_error, "%s'", string_bytes(message));
}

static void read_modifiers(PackFormat *format, Directive *directive, const Letter *letter) {
  bool has_order = false;
  for (int next; (next = peek(format)) > 0 && strchr("_!<>", next); format->position++) {
    if (!letter->native_width) raise_error(classes.argument_error, "'%c' allowed only after types sSiIlLqQjJ", next);
    if (next == '_' || next == '!') {
      directive->width = letter->native_width;
      continue;
    }
    if (has_order) raise_error(classes.range_error, "Can't use both '<' and '>'");
    has_order = true;
    directive->is_big_endian = next == '>';
  }
}

static void read_count(PackFormat *format, Directive *directive) {
  directive->has_star = peek(format) == '*';
  directive->has_count = isdigit(peek(format));
  directive->count = directive->has_count ? 0 : 1;
  format->position += directive->has_star;
  for (; directive->has_count && isdigit(peek(format)); format->position++)
    if (__builtin_mul_overflow(directive->count, 10, &directive->count) ||
        __builtin_add_overflow(directive->count, peek(format) - '0', &directive->count))
      raise_error(classes.range_error, "pack length too big");
}

bool pack_format_next(PackFormat *format, Directive *directive) {
  skip_space_and_comments(format);
  int next = peek(format);
  if (next == END_OF_FORMAT) return false;
  format->position++;
  const Letter *letter = &letters[next];
  *directive = (Directive){
      .kind = letter->kind, .letter = (char)next, .width = letter->width, .is_big_endian = letter->is_big_endian};
  read_modifiers(format, directive, letter);
  read_count(format, directive);
  if (next == '%') raise_error(classes.argument_error, "%% is not supported");
  if (letter->kind == FIELD_UNKNOWN) raise_unknown(format, next);
  return true;
}
