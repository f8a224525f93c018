/* Taking characters off the ends of a string.
 *
 * A trim says which bytes to keep rather than making a String, so that its `!` twin takes constant time. */
#include "core/string/string.h"
#include "vm/global.h"

typedef ByteSpan (*Trim)(Value string, Args args);

static Value trim_copy(Trim trim, Value self, Args args) { return string_span(self, trim(self, args)); }

static Value trim_in_place(Trim trim, Value self, Args args) {
  check_not_frozen(self);
  ByteSpan kept = trim(self, args);
  if (kept.end - kept.start == string_bytesize(self)) return VALUE_NIL;
  string_set_bytesize(self, kept.end);
  string_remove(self, 0, kept.start);
  return self;
}

static ByteSpan whole(Value string) { return (ByteSpan){0, string_bytesize(string)}; }

/* With no set, white space and NUL are stripped. */
static bool is_stripped(CharacterSet *set, uint32_t code) {
  return set ? character_set_has(set, code) : code == 0 || ascii_is_space(code);
}

static int64_t strip_start(Value string, CharacterSet *set) {
  int64_t start = 0;
  while (start < string_bytesize(string)) {
    Character character = string_is_single_byte(string) ? string_peek(string, start) : string_read(string, start);
    if (!character.size || !is_stripped(set, character.code)) break;
    start += character.size;
  }
  return start;
}

static int64_t strip_end(Value string, CharacterSet *set, int64_t start) {
  if (string_is_broken(string))
    raise_error(compatibility_error_class, "invalid byte sequence in %s", encoding_name(string_encoding(string)));
  int64_t end = string_bytesize(string);
  while (end > start) {
    int64_t last = string_character_start(string, end - 1);
    if (!is_stripped(set, string_peek(string, last).code)) break;
    end = last;
  }
  return end;
}

static ByteSpan strip_sides(Value string, Args selectors, bool left, bool right) {
  CharacterSet storage;
  CharacterSet *set = selectors.count ? &storage : NULL;
  if (set) character_set_init(set, string, selectors);
  int64_t start = left ? strip_start(string, set) : 0;
  return (ByteSpan){start, right ? strip_end(string, set, start) : string_bytesize(string)};
}

static ByteSpan strip(Value string, Args args) { return strip_sides(string, args, true, true); }
static ByteSpan lstrip(Value string, Args args) { return strip_sides(string, args, true, false); }
static ByteSpan rstrip(Value string, Args args) { return strip_sides(string, args, false, true); }

int64_t string_skip_line_ending(Value string, int64_t end) {
  int64_t before = string_skip_back(string, end, '\n');
  return before == end ? end : string_skip_back(string, before, '\r');
}

/* In broken UTF-8, CRuby takes all the trailing bytes and whatever comes before them. */
static int64_t start_of_last_character(Value string) {
  int64_t last = string_bytesize(string) - 1;
  if (string_encoding(string) != ENCODING_UTF_8) return string_character_start(string, last);
  while (last > 0 && (string_bytes(string)[last] & 0xC0) == 0x80) last--;
  return last;
}

static ByteSpan chop(Value string, UNUSED Args args) {
  int64_t size = string_bytesize(string);
  int64_t end = string_skip_line_ending(string, size);
  return (ByteSpan){0, end < size || size == 0 ? end : start_of_last_character(string)};
}

static ByteSpan delete_prefix(Value string, Args args) {
  Value prefix = value_to_str(args.values[0]);
  return (ByteSpan){string_has_prefix(string, prefix) ? string_bytesize(prefix) : 0, string_bytesize(string)};
}

static ByteSpan delete_suffix(Value string, Args args) {
  Value suffix = value_to_str(args.values[0]);
  if (string_is_broken(suffix) || !string_has_suffix(string, suffix)) return whole(string);
  return (ByteSpan){0, string_bytesize(string) - string_bytesize(suffix)};
}

static ByteSpan chomp_paragraph(Value string) {
  int64_t end = string_bytesize(string);
  for (int64_t shorter = 0; (shorter = string_skip_line_ending(string, end)) < end;) end = shorter;
  return (ByteSpan){0, end};
}

static ByteSpan chomp(Value string, Args args) {
  Value separator = args.count ? args.values[0] : global_get(global_find(SYM("$/")));
  if (value_is_nil(separator)) return whole(string);
  separator = value_to_str(separator);
  if (string_bytesize(separator) == 0) return chomp_paragraph(string);
  if (string_skip(separator, 0, '\n') != string_bytesize(separator)) return delete_suffix(string, ARGS(separator));
  return (ByteSpan){0, string_skip_back(string, string_skip_back(string, string_bytesize(string), '\n'), '\r')};
}

DEFINE_TWINS(trim, strip)
DEFINE_TWINS(trim, lstrip)
DEFINE_TWINS(trim, rstrip)
DEFINE_TWINS(trim, chop)
DEFINE_TWINS(trim, chomp)
DEFINE_TWINS(trim, delete_prefix)
DEFINE_TWINS(trim, delete_suffix)

const MethodDef string_trim_methods[] = {
    TWIN_ROWS("strip", strip, 0, ARITY_UNLIMITED),
    TWIN_ROWS("lstrip", lstrip, 0, ARITY_UNLIMITED),
    TWIN_ROWS("rstrip", rstrip, 0, ARITY_UNLIMITED),
    TWIN_ROWS("chop", chop, 0, 0),
    TWIN_ROWS("chomp", chomp, 0, 1),
    TWIN_ROWS("delete_prefix", delete_prefix, 1, 1),
    TWIN_ROWS("delete_suffix", delete_suffix, 1, 1),
    {0},
};
