/* Reading and replacing parts of a string, by character or by byte.
 *
 * Converting an argument may run code that resizes the string, so spans are clipped just before they are used. */
#include <inttypes.h>

#include "core/regexp/regexp.h"
#include "core/string/string.h"

static const ByteSpan NOWHERE = {-1, -1};

static bool is_found(ByteSpan span) { return span.start >= 0; }

static ByteSpan clipped(Value self, ByteSpan span) {
  return (ByteSpan){min_int(span.start, string_bytesize(self)), min_int(span.end, string_bytesize(self))};
}

static ByteSpan locate_bytes(Value self, int64_t offset, int64_t count) {
  int64_t size = string_bytesize(self);
  if (offset < 0) offset += size;
  if (offset < 0 || offset > size || count < 0) return NOWHERE;
  return (ByteSpan){offset, offset + min_int(count, size - offset)};
}

/* -1 outside -length..length. A negative index walks from the end, so that the last characters are quick to reach. */
static int64_t offset_of_index(Value self, int64_t index) {
  int64_t offset = string_bytesize(self);
  if (index < 0) {
    for (; index < 0 && offset > 0; index++) offset = string_character_start(self, offset - 1);
    return index < 0 ? -1 : offset;
  }
  offset = string_offset_of(self, index);
  return offset < string_bytesize(self) || index == string_length(self) ? offset : -1;
}

static ByteSpan locate_characters(Value self, int64_t index, int64_t count) {
  if (string_is_single_byte(self)) return locate_bytes(self, index, count);
  int64_t start = offset_of_index(self, index);
  return start < 0 || count < 0 ? NOWHERE : (ByteSpan){start, string_advance(self, start, count)};
}

static ByteSpan locate_range(Value self, Value range) {
  int64_t index = 0;
  int64_t count = 0;
  return range_to_span(range, string_length(self), &index, &count) ? locate_characters(self, index, count) : NOWHERE;
}

static ByteSpan locate_byte_range(Value self, Value range) {
  int64_t offset = 0;
  int64_t count = 0;
  return range_to_span(range, string_bytesize(self), &offset, &count) ? locate_bytes(self, offset, count) : NOWHERE;
}

static ByteSpan locate_string(Value self, Value needle) {
  int64_t start = string_find(self, needle, 0);
  return (ByteSpan){start, start + string_bytesize(needle)};
}

/* -1 if there is no such group. Counting from the end never reaches the whole match. */
static int64_t group_from_index(Value match, int64_t index) {
  if (index >= 0) return index < match_group_count(match) ? index : -1;
  return index + match_group_count(match) > 0 ? index + match_group_count(match) : -1;
}

static ByteSpan group_span(Value match, int64_t group) {
  MatchSpan span = match_span(match, group);
  return (ByteSpan){span.start, span.end};
}

static ByteSpan locate_match(Value self, Args args) {
  Value match = regexp_search(args.values[0], self, 0, SEARCH_FORWARD);
  if (value_is_nil(match)) return NOWHERE;
  return group_span(match, group_from_index(match, match_group_index(match, args_at(args, 1, value_from_int(0)))));
}

static ByteSpan unless_empty(ByteSpan span) { return span.start == span.end ? NOWHERE : span; }

/* What the arguments of `[]` select. */
static ByteSpan locate(Value self, Args args) {
  Value first = args.values[0];
  if (value_is_regexp(first)) return clipped(self, locate_match(self, args));
  if (args.count == 1 && value_is_string(first)) return locate_string(self, first);
  if (args.count == 1 && value_is_range(first)) return locate_range(self, first);
  int64_t index = value_to_index(first);
  if (args.count == 1) return unless_empty(locate_characters(self, index, 1));
  return locate_characters(self, index, value_to_index(args.values[1]));
}

static Value span_or_nil(Value self, ByteSpan span) { return is_found(span) ? string_span(self, span) : VALUE_NIL; }

Value string_element(Value self, Args args, UNUSED Block block) {
  Value first = args.values[0];
  if (args.count == 1 && value_is_fixnum(first) && as_string(self)->validity == VALIDITY_ASCII &&
      (uint64_t)fixnum_value(first) < (uint64_t)string_bytesize(self))
    return string_byte_slice(self, fixnum_value(first), 1);
  ByteSpan span = locate(self, args);
  return is_found(span) && value_is_string(first) ? string_copy(first) : span_or_nil(self, span);
}

static Value slice_in_place(Value self, Args args, UNUSED Block block) {
  check_not_frozen(self);
  ByteSpan span = locate(self, args);
  if (!is_found(span)) return VALUE_NIL;
  /* Not a slice, which might share, and so make the removal copy the whole string. */
  Value removed = value_is_string(args.values[0])
                      ? string_copy(args.values[0])
                      : string_new(string_bytes(self) + span.start, span.end - span.start, string_encoding(self));
  string_remove(self, span.start, span.end - span.start);
  return removed;
}

static NORETURN void raise_outside(int64_t index) {
  raise_error(classes.index_error, "index %" PRId64 " out of string", index);
}

static ByteSpan require_run(ByteSpan span, int64_t index, int64_t count) {
  if (count < 0) raise_error(classes.index_error, "negative length %" PRId64, count);
  if (!is_found(span)) raise_outside(index);
  return span;
}

static ByteSpan require_range(ByteSpan span, Value range) {
  if (!is_found(span)) raise_error(classes.range_error, "%s out of range", inspect_text(range));
  return span;
}

static ByteSpan require_match(Value self, Args args) {
  Value match = regexp_search(args.values[0], self, 0, SEARCH_FORWARD);
  if (value_is_nil(match)) raise_error(classes.index_error, "regexp not matched");
  int64_t index = match_group_index(match, args_at(args, 1, value_from_int(0)));
  int64_t group = group_from_index(match, index);
  if (group < 0) raise_error(classes.index_error, "index %" PRId64 " out of regexp", index);
  ByteSpan span = group_span(match, group);
  if (!is_found(span)) raise_error(classes.index_error, "regexp group %" PRId64 " not matched", group);
  return span;
}

/* What the arguments of `[]=` select. */
static ByteSpan require(Value self, Args args) {
  Value first = args.values[0];
  if (value_is_regexp(first)) return require_match(self, args);
  if (args.count == 1 && value_is_range(first)) return require_range(locate_range(self, first), first);
  if (args.count == 1 && value_is_string(first)) {
    ByteSpan span = locate_string(self, first);
    if (!is_found(span)) raise_error(classes.index_error, "string not matched");
    return span;
  }
  int64_t index = value_to_index(first);
  int64_t count = value_to_index(args_at(args, 1, value_from_int(1)));
  return require_run(locate_characters(self, index, count), index, count);
}

static Value splice(Value self, ByteSpan span, Value replacement) {
  replacement = value_to_str(replacement);
  string_check_compatible(self, replacement);
  check_not_frozen(self);
  span = clipped(self, span);
  string_splice(self, span.start, span.end - span.start, replacement);
  return self;
}

static Value set_element(Value self, Args args, UNUSED Block block) {
  Value replacement = args.values[--args.count];
  splice(self, require(self, args), replacement);
  return replacement;
}

/* A negative index inserts after its character. */
static Value insert(Value self, Value position, Value other) {
  int64_t index = value_to_index(position);
  other = value_to_str(other);
  if (index == -1) return splice(self, (ByteSpan){INT64_MAX, INT64_MAX}, other);
  index += index < 0;
  return splice(self, require_run(locate_characters(self, index, 0), index, 0), other);
}

static Value getbyte(Value self, Value position) {
  int64_t offset = value_to_index(position);
  if (offset < 0) offset += string_bytesize(self);
  return (uint64_t)offset < (uint64_t)string_bytesize(self) ? value_from_int((uint8_t)string_bytes(self)[offset])
                                                            : VALUE_NIL;
}

static Value setbyte(Value self, Value position, Value byte) {
  int64_t index = value_to_index(position);
  uint8_t bits =
      value_is_fixnum(byte) ? (uint8_t)fixnum_value(byte) : (uint8_t)integer_low_bits(value_to_integer(byte));
  int64_t offset = index < 0 ? index + string_bytesize(self) : index;
  if ((uint64_t)offset >= (uint64_t)string_bytesize(self)) raise_outside(index);
  check_not_frozen(self);
  string_set_byte(self, offset, bits);
  return byte;
}

static Value byteslice(Value self, Args args, UNUSED Block block) {
  if (args.count == 1 && value_is_range(args.values[0]))
    return span_or_nil(self, locate_byte_range(self, args.values[0]));
  int64_t offset = value_to_index(args.values[0]);
  if (args.count == 1) return span_or_nil(self, unless_empty(locate_bytes(self, offset, 1)));
  return span_or_nil(self, locate_bytes(self, offset, value_to_index(args.values[1])));
}

void string_check_boundary(Value string, int64_t offset) {
  if (!string_is_boundary(string, offset))
    raise_error(classes.index_error, "offset %" PRId64 " does not land on character boundary", offset);
}

static ByteSpan require_byte_span(Value string, const Value *place, bool is_range) {
  if (is_range && !value_is_range(place[0]))
    raise_error(classes.type_error, "wrong argument type %s (expected Range)", described_text(place[0]));
  if (is_range) return require_range(locate_byte_range(string, place[0]), place[0]);
  int64_t offset = value_to_index(place[0]);
  int64_t count = value_to_index(place[1]);
  return require_run(locate_bytes(string, offset, count), offset, count);
}

/* `place` is a Range, or an offset and a size. */
static ByteSpan require_whole_characters(Value string, const Value *place, bool is_range) {
  ByteSpan span = require_byte_span(string, place, is_range);
  string_check_boundary(string, span.start);
  string_check_boundary(string, span.end);
  return span;
}

static Value bytesplice(Value self, Args args, UNUSED Block block) {
  if (args.count != 2 && args.count != 3 && args.count != 5)
    raise_error(classes.argument_error, "wrong number of arguments (given %d, expected 2, 3, or 5)", args.count);
  bool by_range = args.count == 2 || (args.count == 3 && !value_is_integer(args.values[0]));
  ByteSpan span = require_whole_characters(self, args.values, by_range);
  Args rest = args_drop(args, by_range ? 1 : 2);
  Value source = value_to_str(rest.values[0]);
  if (rest.count > 1) source = string_span(source, require_whole_characters(source, rest.values + 1, by_range));
  check_not_frozen(self);
  return splice(self, span, source);
}

const MethodDef string_element_methods[] = {
    {"[]", .fn = string_element, .min = 1, .max = 2},
    {"slice", .fn = string_element, .min = 1, .max = 2},
    {"slice!", .fn = slice_in_place, .min = 1, .max = 2},
    {"[]=", .fn = set_element, .min = 2, .max = 3},
    {"insert", .fn2 = insert},
    {"getbyte", .fn1 = getbyte},
    {"setbyte", .fn2 = setbyte},
    {"byteslice", .fn = byteslice, .min = 1, .max = 2},
    {"bytesplice", .fn = bytesplice, .max = ARITY_UNLIMITED},
    {0},
};
