/* The primitives behind lib/core/string.rb, which divide a string into bytes, characters and lines. */
#include "core/string/string.h"
#include "object/grapheme.h"

static Value to_str(UNUSED Value self, Value object) { return value_to_str(object); }
static Value copy(UNUSED Value self, Value string) { return string_copy(string); }
static Value bytesize(UNUSED Value self, Value string) { return value_from_int(string_bytesize(string)); }
static Value common_encoding(UNUSED Value self, Value a, Value b) {
  return encoding_object(string_check_compatible(a, b));
}

static Value byte_at(UNUSED Value self, Value string, Value offset) {
  return value_from_int((uint8_t)string_bytes(string)[fixnum_value(offset)]);
}

static Value character_size(UNUSED Value self, Value string, Value offset) {
  return value_from_int(string_character_size(string, fixnum_value(offset)));
}

static Value character_at(UNUSED Value self, Value string, Value offset) {
  return string_byte_slice(string, fixnum_value(offset), string_character_size(string, fixnum_value(offset)));
}

/* Unlike \X, this parts CR from LF outside Unicode's encodings. */
static Value grapheme_at(Value self, Value string, Value offset) {
  EncodingId encoding = string_encoding(string);
  if (!encoding_is_unicode(encoding)) return character_at(self, string, offset);
  int64_t at = fixnum_value(offset);
  return string_byte_slice(string, at, grapheme_size(encoding, string_bytes(string) + at, string_end(string)));
}

static Value code_point_at(Value self, Value string, Value offset) {
  if (string_is_single_byte(string)) return byte_at(self, string, offset);
  return value_from_int(string_read(string, fixnum_value(offset)).code);
}

static Value bytes(Value self, Value string) {
  Value result = array_with_capacity(string_bytesize(string));
  for (int64_t at = 0; at < string_bytesize(string); at++)
    array_push(result, byte_at(self, string, value_from_int(at)));
  return result;
}

static ALWAYS_INLINE Value map_characters(Value string, Value (*piece_at)(Value self, Value string, Value offset)) {
  Value result = array_with_capacity(string_length(string));
  for (int64_t at = 0; at < string_bytesize(string); at += string_character_size(string, at))
    array_push(result, piece_at(VALUE_NIL, string, value_from_int(at)));
  return result;
}

static Value characters(UNUSED Value self, Value string) { return map_characters(string, character_at); }
static Value code_points(UNUSED Value self, Value string) { return map_characters(string, code_point_at); }

/* A line's own text ends at `text_end`, its separator at `end`, and the next line begins at `next`. */
typedef struct {
  int64_t text_end, end, next;
} Line;

static Line last_line(Value string) {
  int64_t size = string_bytesize(string);
  return (Line){size, size, size};
}

static Line separated_line(Value string, int64_t start, Value separator) {
  int64_t found = string_find(string, separator, start);
  if (found < 0) return last_line(string);
  int64_t end = found + string_bytesize(separator);
  bool is_newline = string_skip(separator, 0, '\n') == string_bytesize(separator);
  return (Line){is_newline ? max_int(start, string_skip_line_ending(string, end)) : found, end, end};
}

/* The offset after the line ending at `offset`, or `offset` if none is there. */
static int64_t skip_newline(Value string, int64_t offset) {
  int64_t after_return = string_skip(string, offset, '\r');
  int64_t after = string_skip(string, after_return, '\n');
  return after == after_return ? offset : after;
}

/* A paragraph keeps two line endings, and any more are dropped. */
static Line paragraph(Value string, int64_t start) {
  for (int64_t at = start; at < string_bytesize(string); at += string_character_size(string, at)) {
    int64_t first = skip_newline(string, at);
    Line line = {.text_end = at, .end = skip_newline(string, first)};
    if (first == line.end) continue;
    for (line.next = line.end; skip_newline(string, line.next) > line.next;)
      line.next = skip_newline(string, line.next);
    return line;
  }
  return last_line(string);
}

/* A copy, which a block cannot change. A newline is put in the encoding of `string`. */
static Value line_separator(UNUSED Value self, Value string, Value separator) {
  separator = value_to_str(separator);
  bool is_newline = string_bytesize(separator) == 1 && *string_bytes(separator) == '\n';
  return is_newline ? string_transcode(separator, string_encoding(string)) : string_copy(separator);
}

/* (string, cursor, separator, chomp): the line at the offset in the Array `cursor`, which it advances; nil at the end.
 */
static Value next_line(UNUSED Value self, Args args, UNUSED Block block) {
  Value string = args.values[0];
  Value cursor = args.values[1];
  Value separator = args.values[2];
  int64_t start = fixnum_value(array_at(cursor, 0));
  if (start == string_bytesize(string)) return VALUE_NIL;
  Line line = string_bytesize(separator) ? separated_line(string, start, separator) : paragraph(string, start);
  array_put(cursor, 0, value_from_int(line.next));
  return string_span(string, (ByteSpan){start, value_is_truthy(args.values[3]) ? line.text_end : line.end});
}

/* Whether String#upto reads it as a number: digits with no leading zero. */
static Value is_numeral(UNUSED Value self, Value string) {
  int64_t size = string_bytesize(string);
  bool all_digits = size > 0 && string_is_ascii(string) && (int64_t)strspn(string_bytes(string), "0123456789") == size;
  return value_from_bool(all_digits && (size == 1 || *string_bytes(string) != '0'));
}

const MethodDef string_piece_primitives[] = {
    {"string_from", .fn1 = to_str},
    {"string_copy", .fn1 = copy, .effects = EFFECTS_LEAF},
    {"string_bytesize", .fn1 = bytesize, .effects = EFFECTS_LEAF},
    {"string_common_encoding", .fn2 = common_encoding},
    {"string_byte_at", .fn2 = byte_at, .effects = EFFECTS_LEAF},
    {"string_character_size", .fn2 = character_size, .effects = EFFECTS_LEAF},
    {"string_character_at", .fn2 = character_at, .effects = EFFECTS_LEAF},
    {"string_grapheme_at", .fn2 = grapheme_at, .effects = EFFECTS_LEAF},
    {"string_code_point_at", .fn2 = code_point_at},
    {"string_bytes", .fn1 = bytes, .effects = EFFECTS_LEAF},
    {"string_characters", .fn1 = characters, .effects = EFFECTS_LEAF},
    {"string_code_points", .fn1 = code_points},
    {"string_line_separator", .fn2 = line_separator},
    {"string_next_line", .fn = next_line, .min = 4, .max = 4},
    {"string_numeral?", .fn1 = is_numeral, .effects = EFFECTS_LEAF},
    {0},
};
