/* String: making, comparing, joining and converting. Its other methods are in the files beside this one. */
#include "core/string/string.h"

#include <inttypes.h>

#include "base/bytes.h"
#include "base/stop.h"
#include "core/builtin.h"

void raise_invalid_bytes(Value string) {
  raise_error(classes.argument_error, "invalid byte sequence in %s", encoding_name(string_encoding(string)));
}

int64_t string_skip_back(Value string, int64_t offset, uint32_t code) {
  if (offset == 0) return offset;
  int64_t start = string_character_start(string, offset - 1);
  return string_peek(string, start).code == code ? start : offset;
}

static Value replace(Value self, Value other) {
  check_not_frozen(self);
  string_replace(self, value_to_str(other));
  return self;
}

static bool is_given(Value keyword) { return keyword != VALUE_UNDEF && !value_is_nil(keyword); }

/* A capacity is a hint, often a generous one. Beyond this, growing when the bytes come costs less than clearing room.
 */
enum { LARGEST_HINT = 1023 };

static Value initialize(Value self, Args args, UNUSED Block block) {
  static const char *const names[] = {"encoding", "capacity", NULL};
  Value options[2];
  take_keywords(&args, names, options);
  if (args.count > 1) raise_arity(args.count, 0, 1);
  if (args.count) replace(self, args.values[0]);
  if (is_given(options[0]) || is_given(options[1])) check_not_frozen(self);
  if (is_given(options[0])) string_set_encoding(self, value_to_encoding(options[0]));
  if (is_given(options[1])) string_writable(self, min_int(value_to_index(options[1]), LARGEST_HINT));
  return self;
}

static Value try_convert(UNUSED Value self, Value object) { return value_try_str(object); }

static Value duplicate(Value self) {
  if (string_is_plain(self) && KEEPS_BUILTIN(string, "initialize_copy")) return string_copy(self);
  return call_target(method_lookup(classes.kernel, SYM("dup")), self, NO_ARGS, NO_BLOCK);
}

static bool is_of_subclass(Value self) { return real_class_of(self) != classes.string; }

static Value unfrozen(Value self) {
  uint32_t flags = value_header(self)->flags;
  if (!(flags & (FLAG_FROZEN | FLAG_CHILLED)) || flags & STRING_LOCKED) return self;
  return is_of_subclass(self) ? replace(string_allocate(real_class_of(self)), self) : string_copy(self);
}

static Value deduplicated(Value self) {
  if (string_is_plain(self)) return string_deduplicated(self);
  if (value_is_frozen(self)) return self;
  Value copy = replace(string_allocate(real_class_of(self)), self);
  value_header(copy)->flags |= FLAG_FROZEN;
  return copy;
}

static Value clear(Value self) { return replace(self, string_with_capacity(0, string_encoding(self))); }

static Value length(Value self) { return value_from_int(string_length(self)); }
static Value bytesize(Value self) { return value_from_int(string_bytesize(self)); }
static Value is_empty(Value self) { return value_from_bool(string_bytesize(self) == 0); }
static Value hash(Value self) { return value_from_int((int64_t)string_hash(self) >> 1); }
static Value eql(Value self, Value other) {
  return value_from_bool(value_is_string(other) && string_equal(self, other));
}

static Value equal(Value self, Value other) {
  if (LIKELY(value_is_string(other))) return value_from_bool(string_equal(self, other));
  return value_from_bool(responds_to(other, SYM("to_str"), false) && values_equal(other, self));
}

static Value compare_reversed(Value self, Value other, bool recursive) {
  Value order = recursive ? VALUE_NIL : call_if_responds(other, SYM("<=>"), ARGS(self));
  return is_given(order) ? value_from_int(-comparison_sign(order, self, other)) : VALUE_NIL;
}

static Value compare(Value self, Value other) {
  Value string = value_try_str(other);
  if (UNLIKELY(value_is_nil(string))) return guard_recursion(SYM("<=>"), self, other, compare_reversed);
  return value_from_int(string_compare(self, string));
}

static Value join_ascii(Value a, Value b) {
  String *sum = string_for_ascii(string_bytesize(a) + string_bytesize(b), string_encoding(a));
  bytes_copy(sum->bytes, string_bytes(a), string_bytesize(a));
  bytes_copy(sum->bytes + string_bytesize(a), string_bytes(b), string_bytesize(b));
  return (Value)sum;
}

static Value plus(Value self, Value other) {
  other = value_to_str(other);
  if (as_string(self)->validity == VALIDITY_ASCII && as_string(other)->validity == VALIDITY_ASCII)
    return join_ascii(self, other);
  EncodingId encoding = string_check_compatible(self, other);
  Value sum = string_with_capacity(string_bytesize(self) + string_bytesize(other), string_encoding(self));
  string_append(sum, self);
  string_append(sum, other);
  string_set_encoding(sum, encoding);
  return sum;
}

static void append_times(Value string, Value piece, int64_t times) {
  int64_t start = string_bytesize(string);
  int64_t size = 0;
  int64_t end = 0;
  if (__builtin_mul_overflow(string_bytesize(piece), times, &size) || __builtin_add_overflow(start, size, &end))
    raise_error(classes.argument_error, "argument too big");
  if (size == 0 || (string_bytesize(piece) == 1 && size <= STOP_INTERVAL)) {
    string_append_repeated(string, *string_bytes(piece), size);
    return;
  }
  char *bytes = string_writable(string, end) + start;
  memcpy(bytes, string_bytes(piece), string_bytesize(piece));
  for (int64_t done = string_bytesize(piece), run = done; done < size; done += run) {
    if (done <= STOP_INTERVAL) run = done;
    memcpy(bytes + done, bytes, min_int(run, size - done));
    stop_if_asked();
  }
  string_set_bytesize(string, end);
}

static Value times(Value self, Value argument) {
  enum { SHORT_PRODUCT = 128 }; /* A longer one gets its room once its size has been checked. */
  int64_t count = value_to_index(argument);
  if (count < 0) raise_error(classes.argument_error, "negative argument");
  bool is_short = string_bytesize(self) <= SHORT_PRODUCT && count <= SHORT_PRODUCT;
  Value product = string_with_capacity(is_short ? string_bytesize(self) * count : 0, string_encoding(self));
  append_times(product, self, count);
  return product;
}

static Value format(Value self, Value argument) {
  Value list = convert_if_possible(argument, TYPE_ARRAY, "Array", SYM("to_ary"));
  if (value_is_nil(list)) return format_values(self, ARGS(argument));
  list = array_from_values(array_items(list), array_size(list)); /* Formatting may run code that resizes it. */
  return format_values(self, (Args){array_items(list), (int32_t)array_size(list), false});
}

void string_append_character(Value string, Value code) {
  if (!value_is_fixnum(code)) raise_error(classes.range_error, "bignum out of char range");
  int64_t n = fixnum_value(code);
  EncodingId encoding = string_encoding(string);
  if (n < 0 || n > (encoding_is_single_byte(encoding) ? UINT8_MAX : UINT32_MAX))
    raise_error(classes.range_error, "%" PRId64 " out of char range", n);
  if (encoding == ENCODING_US_ASCII && n >= 0x80) string_set_encoding(string, ENCODING_BINARY);
  if (!string_append_code_point(string, (uint32_t)n))
    raise_error(classes.range_error, "invalid codepoint 0x%" PRIX64 " in %s", n, encoding_name(encoding));
}

static ALWAYS_INLINE Value append_text_or_code(Value self, Value other) {
  if (!value_is_integer(other))
    string_append(self, other);
  else if (value_is_fixnum(other) && string_encoding(self) == ENCODING_BINARY && other <= value_from_int(UINT8_MAX))
    string_append_byte(self, (int)fixnum_value(other));
  else
    string_append_character(self, other);
  return self;
}

static bool mixes_with_wide_text(EncodingId a, EncodingId b) {
  return a != b && !(encoding_is_ascii_compatible(a) && encoding_is_ascii_compatible(b));
}

/* As in CRuby, a fault in the argument comes first, and adding nothing across such encodings is no change. */
static NOINLINE Value append_to_frozen(Value self, Value other) {
  append_text_or_code(string_copy(self), other);
  if (value_is_string(other) && !string_bytesize(other) &&
      mixes_with_wide_text(string_encoding(self), string_encoding(other)))
    return self;
  raise_frozen(self);
}

static Value append(Value self, Value other) {
  if (!value_is_integer(other)) other = value_to_str(other);
  if (UNLIKELY(value_header(self)->flags & FLAG_FROZEN)) return append_to_frozen(self, other);
  check_not_frozen(self);
  return append_text_or_code(self, other);
}

/* The arguments are joined apart, since any of them may be the receiver. */
static Value concat(Value self, Args args, UNUSED Block block) {
  check_not_frozen(self);
  if (args.count == 1) return append(self, args.values[0]);
  Value joined = string_with_capacity(0, string_encoding(self));
  for (int i = 0; i < args.count; i++) append(joined, args.values[i]);
  return append(self, joined);
}

static Value prepend(Value self, Args args, UNUSED Block block) {
  check_not_frozen(self);
  Value joined = string_with_capacity(0, string_encoding(self));
  for (int i = 0; i < args.count; i++) string_append(joined, value_to_str(args.values[i]));
  string_splice(self, 0, 0, joined);
  return self;
}

static Value append_as_bytes(Value self, Args args, UNUSED Block block) {
  Value joined = string_with_capacity(0, ENCODING_BINARY);
  for (int i = 0; i < args.count; i++) {
    Value piece = args.values[i];
    if (value_is_integer(piece))
      string_append_byte(joined, (uint8_t)integer_low_bits(piece));
    else if (value_is_string(piece))
      string_append_bytes(joined, string_bytes(piece), string_bytesize(piece));
    else
      raise_error(classes.type_error, "wrong argument type %s (expected String or Integer)", class_text(piece));
  }
  check_not_frozen(self);
  string_append_bytes(self, string_bytes(joined), string_bytesize(joined));
  return self;
}

/* `pad` is nil for an ASCII space. */
static void append_padding(Value string, Value pad, int64_t count) {
  if (value_is_nil(pad) || string_bytesize(pad) == 1) {
    string_append_repeated(string, value_is_nil(pad) ? ' ' : *string_bytes(pad), count);
    return;
  }
  int64_t pad_length = string_length(pad);
  append_times(string, pad, count / pad_length);
  string_append_bytes(string, string_bytes(pad), string_offset_of(pad, count % pad_length));
}

static Value padding_for(Value self, Args args) {
  if (args.count > 1) return value_to_str(args.values[1]);
  if (encoding_is_ascii_compatible(string_encoding(self))) return VALUE_NIL;
  Value space = string_with_capacity(0, string_encoding(self));
  string_append_code_point(space, ' ');
  return space;
}

/* How many halves of the padding go on the left. */
typedef enum { ALIGN_LEFT, ALIGN_CENTER, ALIGN_RIGHT } Alignment;

static Value justify(Value self, Args args, Alignment alignment) {
  int64_t width = value_to_index(args.values[0]);
  Value pad = padding_for(self, args);
  EncodingId encoding = value_is_nil(pad) ? string_encoding(self) : string_check_compatible(self, pad);
  if (!value_is_nil(pad) && string_bytesize(pad) == 0) raise_error(classes.argument_error, "zero width padding");
  int64_t missing = max_int(width, 0) - string_length(self);
  if (missing <= 0) return string_copy(self);
  int64_t left = (int64_t)((uint64_t)missing * alignment / 2);
  Value result = string_with_capacity(string_bytesize(self) + min_int(missing, INT16_MAX), encoding);
  append_padding(result, pad, left);
  string_append_span(result, self, (ByteSpan){0, string_bytesize(self)});
  append_padding(result, pad, missing - left);
  return result;
}

static Value ljust(Value self, Args args, UNUSED Block block) { return justify(self, args, ALIGN_LEFT); }
static Value center(Value self, Args args, UNUSED Block block) { return justify(self, args, ALIGN_CENTER); }
static Value rjust(Value self, Args args, UNUSED Block block) { return justify(self, args, ALIGN_RIGHT); }

static Value reverse(Value self) {
  int64_t size = string_bytesize(self);
  bool is_single_byte = string_is_single_byte(self);
  Value reversed = string_to_overwrite(self);
  char *to = as_string(reversed)->bytes;
  const char *from = string_bytes(self);
  if (is_single_byte) {
    for (int64_t at = 0; at < size; at++) to[size - 1 - at] = from[at];
  } else {
    for (int64_t at = 0, step = 0; at < size; at += step) {
      step = string_character_size(self, at);
      memcpy(to + size - at - step, from + at, step);
    }
  }
  return reversed;
}

static Value reverse_in_place(Value self) { return replace(self, reverse(self)); }

static Value ord(Value self) {
  if (UNLIKELY(string_bytesize(self) == 0)) raise_error(classes.argument_error, "empty string");
  return value_from_int(string_read(self, 0).code);
}

static Value chr(Value self) { return string_byte_slice(self, 0, string_offset_of(self, 1)); }

static Value sum(Value self, Args args, UNUSED Block block) {
  int64_t bits = value_to_index(args_at(args, 0, value_from_int(16)));
  uint64_t total = 0;
  for (const char *at = string_bytes(self); at < string_end(self); at++) total += (uint8_t)*at;
  return integer_from_uint64(bits > 0 && bits < 64 ? total & (((uint64_t)1 << bits) - 1) : total);
}

static Value to_s(Value self) { return is_of_subclass(self) ? string_copy(self) : self; }
static Value to_sym(Value self) { return string_to_symbol_value(self); }
static Value to_f(Value self) { return value_from_double(float_parse(self, false)); }
static Value hex(Value self) { return integer_parse(self, 16, false); }

static Value to_i(Value self, Args args, UNUSED Block block) {
  int64_t base = value_to_index(args_at(args, 0, value_from_int(10)));
  if (base < 0 || base == 1 || base > 36) raise_error(classes.argument_error, "invalid radix %" PRId64, base);
  return integer_parse(self, (int)base, false);
}

/* A leading zero may begin a prefix for another base, and otherwise means octal anyway. */
static Value oct(Value self) {
  const char *digits = string_bytes(self) + strspn(string_bytes(self), " \t\n\v\f\r+-");
  return integer_parse(self, *digits == '0' ? 0 : 8, false);
}

static Value encoding_of(Value self) { return encoding_object(string_encoding(self)); }
static Value is_ascii_only(Value self) { return value_from_bool(string_is_ascii(self)); }
static Value is_valid(Value self) { return value_from_bool(!string_is_broken(self)); }

static Value force_encoding(Value self, Value encoding) {
  check_not_frozen(self);
  string_set_encoding(self, value_to_encoding(encoding));
  return self;
}

static Value binary(Value self) {
  Value copy = string_copy(self);
  string_set_encoding(copy, ENCODING_BINARY);
  return copy;
}

static Value kernel_format(UNUSED Value self, Args args, UNUSED Block block) {
  if (args.count == 0) raise_error(classes.argument_error, "too few arguments");
  return format_values(args.values[0], args_drop(args, 1));
}

static const MethodDef methods[] = {
    {"initialize", .fn = initialize, .max = ARITY_UNLIMITED, .visibility = VISIBILITY_PRIVATE},
    {"initialize_copy", .fn1 = replace, .visibility = VISIBILITY_PRIVATE},
    {"replace", .fn1 = replace},
    {"dup", .fn0 = duplicate},
    {"+@", .fn0 = unfrozen, .effects = EFFECTS_LEAF},
    {"-@", .fn0 = deduplicated},
    {"dedup", .fn0 = deduplicated},
    {"clear", .fn0 = clear},
    {"length", .fn0 = length, .effects = EFFECTS_LEAF},
    {"size", .fn0 = length, .effects = EFFECTS_LEAF},
    {"bytesize", .fn0 = bytesize, .effects = EFFECTS_LEAF},
    {"empty?", .fn0 = is_empty, .effects = EFFECTS_LEAF},
    {"hash", .fn0 = hash, .effects = EFFECTS_LEAF},
    {"eql?", .fn1 = eql, .effects = EFFECTS_LEAF},
    {"==", .fn1 = equal},
    {"===", .fn1 = equal},
    {"<=>", .fn1 = compare},
    {"+", .fn1 = plus},
    {"*", .fn1 = times},
    {"%", .fn1 = format},
    {"<<", .fn1 = append},
    {"concat", .fn = concat, .max = ARITY_UNLIMITED},
    {"prepend", .fn = prepend, .max = ARITY_UNLIMITED},
    {"append_as_bytes", .fn = append_as_bytes, .max = ARITY_UNLIMITED},
    {"ljust", .fn = ljust, .min = 1, .max = 2},
    {"center", .fn = center, .min = 1, .max = 2},
    {"rjust", .fn = rjust, .min = 1, .max = 2},
    {"reverse", .fn0 = reverse, .effects = EFFECTS_LEAF},
    {"reverse!", .fn0 = reverse_in_place},
    {"ord", .fn0 = ord},
    {"chr", .fn0 = chr, .effects = EFFECTS_LEAF},
    {"crypt", .fn1 = string_crypt},
    {"sum", .fn = sum, .max = 1},
    {"to_s", .fn0 = to_s, .effects = EFFECTS_LEAF},
    {"to_str", .fn0 = to_s, .effects = EFFECTS_LEAF},
    {"to_sym", .fn0 = to_sym},
    {"intern", .fn0 = to_sym},
    {"to_f", .fn0 = to_f},
    {"to_i", .fn = to_i, .max = 1},
    {"hex", .fn0 = hex},
    {"oct", .fn0 = oct},
    {"encoding", .fn0 = encoding_of, .effects = EFFECTS_LEAF},
    {"ascii_only?", .fn0 = is_ascii_only, .effects = EFFECTS_LEAF},
    {"valid_encoding?", .fn0 = is_valid, .effects = EFFECTS_LEAF},
    {"force_encoding", .fn1 = force_encoding},
    {"b", .fn0 = binary, .effects = EFFECTS_LEAF},
    {0},
};

static const MethodDef singleton_methods[] = {
    {"try_convert", .fn1 = try_convert},
    {0},
};

static const MethodDef kernel_functions[] = {
    {"sprintf", .fn = kernel_format, .max = ARITY_UNLIMITED},
    {"format", .fn = kernel_format, .max = ARITY_UNLIMITED},
    {0},
};

void string_class_init(void) {
  const MethodDef *const tables[] = {methods,
                                     string_case_methods,
                                     string_element_methods,
                                     string_inspect_methods,
                                     string_search_methods,
                                     string_successor_methods,
                                     string_transcode_methods,
                                     string_translate_methods,
                                     string_trim_methods};
  classes.string->allocator = string_allocate;
  class_include(classes.string, classes.comparable);
  for (size_t i = 0; i < COUNT_OF(tables); i++) define_methods(classes.string, tables[i]);
  define_singleton_methods(classes.string, singleton_methods);
  define_module_functions(classes.kernel, kernel_functions);
  define_primitives(string_piece_primitives);
}
