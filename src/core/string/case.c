/* Changing and ignoring case. */
#include "base/stop.h"
#include "core/string/string.h"
#include "object/letters.h"

typedef enum { UPCASE, DOWNCASE, CAPITALIZE, SWAPCASE } Change;

typedef struct {
  Change change;
  bool ascii, turkic, fold;
  EncodingId encoding;
} Rules;

enum { DOTTED_CAPITAL_I = 0x130, DOTLESS_SMALL_I = 0x131 };

static bool is_option(Value option, Symbol name) { return option == value_from_symbol(name); }

/* As in CRuby, :lithuanian is accepted and changes nothing. */
static bool is_turkic(Args options) {
  bool turkic_first = is_option(options.values[0], SYM("turkic"));
  if (options.count == 1) return turkic_first;
  if (is_option(options.values[1], turkic_first ? SYM("lithuanian") : SYM("turkic"))) return true;
  raise_error(classes.argument_error, "invalid second option: %s", string_bytes(value_to_s(options.values[1])));
}

static Rules rules_from(Change change, Args options) {
  Rules rules = {.change = change};
  Value first = options.values[0];
  if (options.count > 2) raise_error(classes.argument_error, "too many options");
  if (!value_is_symbol(first))
    raise_error(classes.type_error, "wrong argument type %s (expected Symbol)", described_text(first));
  if (is_option(first, SYM("turkic")) || is_option(first, SYM("lithuanian"))) {
    rules.turkic = is_turkic(options);
    return rules;
  }
  if (options.count > 1)
    raise_error(classes.argument_error, "no option after :%s expected", symbol_text(symbol_value(first)));
  rules.ascii = is_option(first, SYM("ascii"));
  rules.fold = is_option(first, SYM("fold"));
  if (rules.fold && change != DOWNCASE) raise_error(classes.argument_error, "option :fold only allowed for downcasing");
  if (!rules.ascii && !rules.fold)
    raise_error(classes.argument_error, "invalid option: %s", symbol_text(symbol_value(first)));
  return rules;
}

static uint32_t ascii_downcase(uint32_t code) { return ascii_is_upper(code) ? code + ('a' - 'A') : code; }
static uint32_t ascii_upcase(uint32_t code) { return ascii_is_lower(code) ? code - ('a' - 'A') : code; }

static inline uint32_t change_ascii(Change change, uint32_t code, bool first) {
  bool up = change == UPCASE || (change == CAPITALIZE && first) || (change == SWAPCASE && ascii_is_lower(code));
  return up ? ascii_upcase(code) : ascii_downcase(code);
}

enum { CASE_BIT = 'a' - 'A', CHUNK_SIZE = 16 };

/* Flips the bytes that, with the `ignored` bit set, are in the alphabet from `first`. Compilers vectorise a chunk. */
static ALWAYS_INLINE void flip_letters(char *restrict to, const char *restrict from, int64_t size, uint8_t ignored,
                                       uint8_t first) {
  for (int64_t at = 0; at < size; at++)
    to[at] = (char)(from[at] ^ ((uint8_t)((from[at] | ignored) - first) <= 'z' - 'a' ? CASE_BIT : 0));
}

/* For text in which a byte that looks like a letter is one. */
static Value change_bytes(Value string, Change change) {
  Value result = string_to_overwrite(string);
  char *to = as_string(result)->bytes;
  const char *from = string_bytes(string);
  uint8_t ignored = change == SWAPCASE ? CASE_BIT : 0, first = change == UPCASE || change == SWAPCASE ? 'a' : 'A';
  int64_t at = 0, size = string_bytesize(string);
  for (; at + CHUNK_SIZE <= size; at += CHUNK_SIZE) flip_letters(to + at, from + at, CHUNK_SIZE, ignored, first);
  flip_letters(to + at, from + at, size - at, ignored, first);
  if (change == CAPITALIZE) to[0] = (char)ascii_upcase((uint8_t)from[0]);
  return result;
}

static bool changes(Rules rules, CaseMapping mapping, uint32_t code) {
  uint32_t mapped[UNICODE_MAX_EXPANSION];
  return letters_map_case(rules.encoding, mapping, code, mapped) > 1 || mapped[0] != code;
}

/* A title-case character is a capital and then small letters, and each of those is swapped. */
static int swap_title_case(uint32_t code, uint32_t mapped[UNICODE_MAX_EXPANSION]) {
  static const uint32_t digraphs[][3] = {{0x1C5, 'd', 0x17D}, {0x1C8, 'l', 'J'}, {0x1CB, 'n', 'J'}, {0x1F2, 'd', 'Z'}};
  for (size_t i = 0; i < COUNT_OF(digraphs); i++) {
    if (digraphs[i][0] != code) continue;
    memcpy(mapped, digraphs[i] + 1, 2 * sizeof(uint32_t));
    return 2;
  }
  int count = unicode_map_case(CASE_UPPER, code, mapped);
  mapped[0] = unicode_fold(mapped[0]);
  return count;
}

static CaseMapping mapping_for(Rules rules, uint32_t code, bool first) {
  switch (rules.change) {
  case UPCASE: return CASE_UPPER;
  case DOWNCASE: return rules.fold ? CASE_FOLD : CASE_LOWER;
  case CAPITALIZE: return first ? CASE_TITLE : CASE_LOWER;
  default: return changes(rules, CASE_LOWER, code) ? CASE_LOWER : CASE_UPPER;
  }
}

static uint32_t turkic_mapping(CaseMapping mapping, uint32_t code) {
  if (mapping != CASE_LOWER) return code == 'i' ? DOTTED_CAPITAL_I : 0;
  if (code == 'I') return DOTLESS_SMALL_I;
  return code == DOTTED_CAPITAL_I ? 'i' : 0;
}

static int map_character(Rules rules, uint32_t code, bool first, uint32_t mapped[UNICODE_MAX_EXPANSION]) {
  if (rules.ascii || (code < 0x80 && !rules.turkic)) {
    mapped[0] = change_ascii(rules.change, code, first);
    return 1;
  }
  CaseMapping mapping = mapping_for(rules, code, first);
  if (rules.change == SWAPCASE && mapping == CASE_LOWER && changes(rules, CASE_UPPER, code))
    return swap_title_case(code, mapped);
  mapped[0] = rules.turkic ? turkic_mapping(mapping, code) : 0;
  return mapped[0] ? 1 : letters_map_case(rules.encoding, mapping, code, mapped);
}

/* Returns how many bytes it took. */
static int64_t append_ascii_run(Value result, Value string, int64_t start, Change change) {
  char changed[CHUNK_SIZE * 4];
  const uint8_t *bytes = (const uint8_t *)string_bytes(string) + start;
  int64_t size = 0, most = min_int(string_bytesize(string) - start, sizeof changed);
  for (; size < most && bytes[size] < 0x80; size++)
    changed[size] = (char)change_ascii(change, bytes[size], start + size == 0);
  if (size) string_append_bytes(result, changed, size);
  return size;
}

static NOINLINE Value change_characters(Value string, Rules rules) {
  EncodingId encoding = string_encoding(string);
  if (string_is_broken(string)) raise_error(classes.argument_error, "input string invalid");
  if (rules.turkic && !encoding_is_unicode(encoding))
    raise_not_built(string_bytes(string_printf("the option :turkic in %s", encoding_name(encoding))));
  rules.encoding = encoding;
  Value result = string_with_capacity(string_bytesize(string), encoding);
  for (int64_t at = 0; at < string_bytesize(string);) {
    stop_if_asked();
    int64_t run = encoding == ENCODING_UTF_8 && !rules.turkic ? append_ascii_run(result, string, at, rules.change) : 0;
    at += run;
    if (run) continue;
    Character character = string_peek(string, at);
    uint32_t mapped[UNICODE_MAX_EXPANSION];
    int count = map_character(rules, character.code, at == 0, mapped);
    for (int i = 0; i < count; i++) string_append_code_point(result, mapped[i]);
    at += character.size;
  }
  return result;
}

static bool has_only_ascii_letters(Value string, Rules rules) {
  EncodingId encoding = string_encoding(string);
  if (encoding == ENCODING_BINARY || encoding == ENCODING_US_ASCII) return true;
  return rules.ascii && (encoding == ENCODING_UTF_8 || encoding_is_single_byte(encoding));
}

static Value changed_case(Value string, Rules rules) {
  if (string_is_ascii(string) && !rules.turkic) return change_bytes(string, rules.change);
  if (encoding_is_dummy(string_encoding(string)))
    raise_error(compatibility_error_class, "incompatible encoding with this operation: %s",
                encoding_name(string_encoding(string)));
  return has_only_ascii_letters(string, rules) ? change_bytes(string, rules.change) : change_characters(string, rules);
}

static ALWAYS_INLINE Value change_case(Value string, Change change, Args options) {
  return changed_case(string, options.count ? rules_from(change, options) : (Rules){.change = change});
}

Value string_upcased(Value string, Args options) { return change_case(string, UPCASE, options); }
Value string_downcased(Value string, Args options) { return change_case(string, DOWNCASE, options); }
Value string_capitalized(Value string, Args options) { return change_case(string, CAPITALIZE, options); }
Value string_swapcased(Value string, Args options) { return change_case(string, SWAPCASE, options); }

static Value recase_copy(Edit edit, Value self, Args args) { return edit(self, args); }

static Value recase_in_place(Edit edit, Value self, Args args) {
  check_not_frozen(self);
  Value result = edit(self, args);
  if (string_equal(result, self)) return VALUE_NIL;
  string_replace(self, result);
  return self;
}

/* nil unless `other` is text that can be compared with `self`. */
static Value comparable_text(Value self, Value other) {
  other = value_try_str(other);
  return value_is_nil(other) || string_common_encoding(self, other) == ENCODING_NONE ? VALUE_NIL : other;
}

/* The order of the characters at `offset`, which are of one size if it is 0. */
static int compare_ignoring_ascii_case(Value a, Value b, int64_t offset) {
  uint32_t left = string_peek(a, offset).code;
  uint32_t right = string_peek(b, offset).code;
  if (left < 0x80 && right < 0x80) return (int)ascii_downcase(left) - (int)ascii_downcase(right);
  int left_size = string_character_size(a, offset);
  int right_size = string_character_size(b, offset);
  int order = memcmp(string_bytes(a) + offset, string_bytes(b) + offset, min_int(left_size, right_size));
  return order ? order : left_size - right_size;
}

Value string_casecmp(Value self, Value other) {
  other = comparable_text(self, other);
  if (value_is_nil(other)) return VALUE_NIL;
  int64_t common = min_int(string_bytesize(self), string_bytesize(other));
  int64_t order = 0;
  for (int64_t at = 0; !order && at < common; at += string_character_size(self, at))
    order = compare_ignoring_ascii_case(self, other, at);
  if (!order) order = string_bytesize(self) - string_bytesize(other);
  return value_from_int((order > 0) - (order < 0));
}

Value string_casecmp_equal(Value self, Value other) {
  other = comparable_text(self, other);
  if (value_is_nil(other)) return VALUE_NIL;
  Rules folding = {.change = DOWNCASE, .fold = true};
  return value_from_bool(string_equal(changed_case(self, folding), changed_case(other, folding)));
}

DEFINE_TWINS(recase, string_upcased)
DEFINE_TWINS(recase, string_downcased)
DEFINE_TWINS(recase, string_capitalized)
DEFINE_TWINS(recase, string_swapcased)

const MethodDef string_case_methods[] = {
    TWIN_ROWS("upcase", string_upcased, 0, ARITY_UNLIMITED),
    TWIN_ROWS("downcase", string_downcased, 0, ARITY_UNLIMITED),
    TWIN_ROWS("capitalize", string_capitalized, 0, ARITY_UNLIMITED),
    TWIN_ROWS("swapcase", string_swapcased, 0, ARITY_UNLIMITED),
    {"casecmp", .fn1 = string_casecmp},
    {"casecmp?", .fn1 = string_casecmp_equal},
    {0},
};
