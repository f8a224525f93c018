/* The methods that take character selectors: count, delete, squeeze and tr.
 *
 * A selector is never expanded, since a range may span all of Unicode. It is read again for each character
 * that is asked about, except that the answers for small codes are kept in a table. */
#include "base/stop.h"
#include "core/string/string.h"
#include "object/unicode.h"

typedef struct {
  Value text;
  int64_t offset;
  bool negated;
  CodeRange range; /* Set by next_range. */
} Selector;

static Selector selector_of(Value text) {
  int64_t after = string_skip(text, 0, '^');
  bool negated = after > 0 && after < string_bytesize(text);
  return (Selector){.text = text, .offset = negated ? after : 0, .negated = negated};
}

static inline uint32_t take(Selector *selector) {
  Character character = string_read(selector->text, selector->offset);
  selector->offset += character.size;
  return character.code;
}

static NORETURN void raise_backward(CodeRange range) {
  if (range.first >= 0x80) raise_error(classes.argument_error, "invalid range in string transliteration");
  raise_error(classes.argument_error, "invalid range \"%c-%c\" in string transliteration", (int)range.first,
              (int)range.last);
}

static inline bool next_range(Selector *selector) {
  int64_t size = string_bytesize(selector->text);
  if (selector->offset == size) return false;
  uint32_t first = take(selector);
  if (first == '\\' && selector->offset < size) first = take(selector);
  selector->range = (CodeRange){first, first};
  int64_t after_dash = string_skip(selector->text, selector->offset, '-');
  if (after_dash == selector->offset || after_dash == size) return true;
  selector->offset = after_dash;
  selector->range.last = take(selector);
  if (selector->range.last < first) raise_backward(selector->range);
  return true;
}

static int64_t range_size(CodeRange range) { return (int64_t)range.last - range.first + 1; }

/* The last position of `code` among the characters listed, or -1. */
static int64_t position_in(Selector selector, uint32_t code) {
  int64_t found = -1;
  for (int64_t passed = 0; next_range(&selector); passed += range_size(selector.range))
    if (code >= selector.range.first && code <= selector.range.last) found = passed + (code - selector.range.first);
  return found;
}

/* The character at `position` in a list that is not empty and whose last character repeats for ever. */
static uint32_t code_at(Selector selector, int64_t position) {
  for (; next_range(&selector); position -= range_size(selector.range))
    if (position < range_size(selector.range)) return selector.range.first + (uint32_t)position;
  return selector.range.last;
}

/* Raises if the selector is malformed. */
static void mark_small_codes(uint8_t *selected, Selector selector) {
  memset(selected, selector.negated, UINT8_MAX + 1);
  while (next_range(&selector))
    if (selector.range.first == selector.range.last && selector.range.first <= UINT8_MAX)
      selected[selector.range.first] = !selector.negated;
    else if (selector.range.first <= UINT8_MAX)
      memset(selected + selector.range.first, !selector.negated,
             min_int(selector.range.last, UINT8_MAX) - selector.range.first + 1);
}

void character_set_init(CharacterSet *set, Value string, Args selectors) {
  set->selectors = array_with_capacity(selectors.count);
  if (!selectors.count) memset(set->has_small, 1, sizeof set->has_small);
  for (int i = 0; i < selectors.count; i++) {
    Value text = value_to_str(selectors.values[i]);
    string_check_compatible(string, text);
    uint8_t further[UINT8_MAX + 1];
    mark_small_codes(i ? further : set->has_small, selector_of(text));
    for (int code = 0; i && code <= UINT8_MAX; code++) set->has_small[code] &= further[code];
    array_push(set->selectors, text);
  }
}

static bool all_select(Value selectors, uint32_t code) {
  for (int64_t i = 0; i < array_size(selectors); i++) {
    Selector selector = selector_of(array_at(selectors, i));
    if ((position_in(selector, code) >= 0) == selector.negated) return false;
  }
  return true;
}

bool character_set_has(CharacterSet *set, uint32_t code) {
  return code > UINT8_MAX ? all_select(set->selectors, code) : set->has_small[code];
}

/* As string_read, but any byte will do in a single-byte encoding. */
static inline Character character_at(Value string, int64_t offset) {
  return string_is_single_byte(string) ? (Character){(uint8_t)string_bytes(string)[offset], 1}
                                       : string_read(string, offset);
}

static int64_t count_bytes(Value string, const CharacterSet *set) {
  int64_t total = 0;
#pragma GCC unroll 4

  for (const char *at = string_bytes(string); at < string_end(string); at++) total += set->has_small[(uint8_t)*at];
  return total;
}

static Value count(Value self, Args args, UNUSED Block block) {
  CharacterSet set;
  character_set_init(&set, self, args);
  if (string_is_single_byte(self)) return value_from_int(count_bytes(self, &set));
  int64_t total = 0;
  for (int64_t at = 0; at < string_bytesize(self);) {
    stop_if_asked();
    Character character = character_at(self, at);
    total += character_set_has(&set, character.code);
    at += character.size;
  }
  return value_from_int(total);
}

static Value without_bytes(Value string, const CharacterSet *set, bool only_repeats) {
  int64_t size = string_bytesize(string), kept = 0;
  Value result = string_with_capacity(size, string_encoding(string));
  char *to = string_writable(result, size);
  const uint8_t *from = (const uint8_t *)string_bytes(string);

  int previous = -1;
#pragma GCC unroll 4
  for (int64_t at = 0; at < size; at++) {
    uint8_t byte = from[at];
    bool goes = set->has_small[byte] & (!only_repeats | (byte == previous));
    to[kept] = (char)byte;
    kept += !goes;
    previous = byte;
  }
  to[kept] = '\0';
  string_set_bytesize(result, kept);
  return kept == size ? VALUE_NIL : result;
}

static Value without_selected(Value string, Args selectors, bool only_repeats) {
  CharacterSet set;
  character_set_init(&set, string, selectors);
  if (string_is_single_byte(string)) return without_bytes(string, &set, only_repeats);
  Value result = string_with_capacity(string_bytesize(string), string_encoding(string));
  uint32_t previous = UINT32_MAX;
  ByteSpan kept = {0, 0};
  while (kept.end < string_bytesize(string)) {
    stop_if_asked();
    Character character = character_at(string, kept.end);
    if ((!only_repeats || character.code == previous) && character_set_has(&set, character.code)) {
      string_append_span(result, string, kept);
      kept.start = kept.end + character.size;
    }
    kept.end += character.size;
    previous = character.code;
  }
  if (kept.start == 0) return VALUE_NIL;
  string_append_span(result, string, kept);
  return result;
}

static Value delete_selected(Value string, Args args) {
  return string_bytesize(string) ? without_selected(string, args, false) : VALUE_NIL;
}

static Value squeeze(Value string, Args args) { return without_selected(string, args, true); }

static const uint32_t UNTRANSLATED = UINT32_MAX - 1;

typedef struct {
  Selector from, to;
  uint32_t known[UINT8_MAX + 1]; /* For small codes: 0 until asked, then 1 plus the answer. */
} Translation;

static uint32_t work_out(const Translation *translation, uint32_t code) {
  int64_t position = position_in(translation->from, code);
  if ((position >= 0) == translation->from.negated) return UNTRANSLATED;
  return code_at(translation->to, position < 0 ? INT64_MAX : position);
}

static uint32_t translated(Translation *translation, uint32_t code) {
  if (code > UINT8_MAX) return work_out(translation, code);
  if (!translation->known[code]) translation->known[code] = 1 + work_out(translation, code);
  return translation->known[code] - 1;
}

static void append_code(Value string, uint32_t code, bool single_byte) {
  if (single_byte && code < 0x80)
    string_append_byte(string, (int)code);
  else
    string_append_character(string, value_from_int(code));
}

static Value apply(Translation *translation, Value string, EncodingId encoding, bool squeezing) {
  Value result = string_with_capacity(string_bytesize(string), encoding);
  bool changed = false;
  uint32_t previous = UNTRANSLATED;
  for (int64_t at = 0; at < string_bytesize(string);) {
    stop_if_asked();
    Character character = character_at(string, at);
    uint32_t code = translated(translation, character.code);
    if (code == UNTRANSLATED)
      string_append_bytes(result, string_bytes(string) + at, character.size);
    else if (!squeezing || code != previous)
      append_code(result, code, character.size == 1);
    changed |= code != UNTRANSLATED;
    previous = code;
    at += character.size;
  }
  return changed ? result : VALUE_NIL;
}

/* For ASCII lists, and text in which a byte that looks like ASCII is. */
static Value translate_bytes(Value string, Selector from, Selector to) {
  enum { LISTED = 0x80 };
  uint8_t changes[UINT8_MAX + 1] = {0}, met = 0; /* The bits that differ. */
  while (next_range(&from)) {
    for (uint32_t code = from.range.first; code <= from.range.last; code++) {
      if (to.range.first < to.range.last)
        to.range.first++;
      else
        next_range(&to);
      changes[code] = LISTED | (code ^ to.range.first);
    }
  }
  Value result = string_to_overwrite(string);
  const uint8_t *bytes = (const uint8_t *)string_bytes(string);
  char *translated = as_string(result)->bytes;
  int64_t size = string_bytesize(string);
#pragma GCC unroll 4
  for (int64_t at = 0; at < size; at++) {
    uint8_t byte = bytes[at], change = changes[byte];
    met |= change;
    translated[at] = (char)(byte ^ (change & ~LISTED));
  }
  return met & LISTED ? result : VALUE_NIL;
}

static bool shows_its_ascii(Value string) {
  return string_is_single_byte(string) || (string_encoding(string) == ENCODING_UTF_8 && !string_is_broken(string));
}

static Value translate(Value string, Args args, bool squeezing) {
  Value from = value_to_str(args.values[0]);
  Value to = value_to_str(args.values[1]);
  if (string_bytesize(string) == 0) return VALUE_NIL;
  if (string_bytesize(to) == 0) return delete_selected(string, ARGS(from));
  EncodingId encoding = string_check_compatible(string, from);
  if (encoding != string_check_compatible(string, to)) encoding = string_check_compatible(from, to);
  Selector sources = selector_of(from), targets = {.text = to};
  position_in(targets, 0); /* Raises if it is malformed. */
  if (!squeezing && !sources.negated && string_is_ascii(from) && string_is_ascii(to) && shows_its_ascii(string))
    return translate_bytes(string, sources, targets);
  return apply(&(Translation){.from = sources, .to = targets}, string, encoding, squeezing);
}

static Value tr(Value string, Args args) { return translate(string, args, false); }
static Value tr_s(Value string, Args args) { return translate(string, args, true); }

static Value edit_copy(Edit edit, Value self, Args args) {
  Value edited = edit(self, args);
  return value_is_nil(edited) ? string_copy(self) : edited;
}

/* As in CRuby, a fault in the arguments comes first, and only `squeeze!` minds that an empty String is frozen. */
static Value edit_in_place(Edit edit, Value self, Args args) {
  Value edited = edit(self, args);
  if (string_bytesize(self) || edit == squeeze || !value_is_nil(edited)) check_not_frozen(self);
  if (value_is_nil(edited)) return VALUE_NIL;
  string_replace(self, edited);
  return self;
}

DEFINE_TWINS(edit, delete_selected)
DEFINE_TWINS(edit, squeeze)
DEFINE_TWINS(edit, tr)
DEFINE_TWINS(edit, tr_s)

const MethodDef string_translate_methods[] = {
    {"count", .fn = count, .min = 1, .max = ARITY_UNLIMITED},
    TWIN_ROWS("delete", delete_selected, 1, ARITY_UNLIMITED),
    TWIN_ROWS("squeeze", squeeze, 0, ARITY_UNLIMITED),
    TWIN_ROWS("tr", tr, 2, 2),
    TWIN_ROWS("tr_s", tr_s, 2, 2),
    {0},
};
