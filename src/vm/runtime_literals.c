/* The runtime functions that build strings, regexps, ranges, arrays and hashes. */
#include "base/ascii.h"
#include "core/builtin.h"
#include "vm/runtime_handlers.h"
#include "vm/unwind.h"

HANDLER(new_range) { return range_new(arguments[0], arguments[1], value_is_truthy(arguments[2])); }

HANDLER(concatenate) {
  int64_t size = string_bytesize(arguments[0]);
  for (const Value *part = arguments + 1; part < arguments + count; part += 3) {
    if (value_is_string(part[1])) size += string_bytesize(part[1]);
    if (!value_is_nil(part[2])) size += string_bytesize(part[2]);
  }
  Value result = string_with_capacity(size, string_encoding(arguments[0]));
  string_append(result, arguments[0]);
  for (const Value *part = arguments + 1; part < arguments + count; part += 3) {
    string_append(result, value_is_string(part[1]) ? part[1] : value_default_to_s(part[0]));
    if (!value_is_nil(part[2])) string_append(result, part[2]);
  }
  return result;
}

/* \x80 and above, or \200 and above. */
static bool escapes_high_byte(Value pattern) {
  for (const char *at = string_bytes(pattern); at + 3 < string_end(pattern); at++) {
    if (*at != '\\') continue;
    at++;
    if (at[0] == 'x' && at[1] >= '8' && strspn(at + 1, "0123456789abcdefABCDEF") >= 2) return true;
    if ((at[0] == '2' || at[0] == '3') && ascii_is_digit(at[1]) && ascii_is_digit(at[2])) return true;
  }
  return false;
}

/* Such an escape is ASCII, but means a character only in the encoding of the part that has it. */
HANDLER(concatenate_pattern) {
  Value result = runtime_concatenate(routine, arguments, count);
  for (const Value *part = arguments + 1; part < arguments + count && string_is_ascii(result); part += 3)
    if (value_is_string(part[1]) && string_encoding(part[1]) != ENCODING_US_ASCII && escapes_high_byte(part[1]))
      string_set_encoding(result, string_encoding(part[1]));
  return result;
}

HANDLER(intern) { return string_to_symbol_value(arguments[0]); }

HANDLER(new_regexp) { return regexp_new(arguments[0], (int)fixnum_value(arguments[1])); }

HANDLER(freeze_literal) {
  return KEEPS_BUILTIN(string, "freeze") ? arguments[0] : call0(string_copy(arguments[0]), SYM("freeze"));
}

HANDLER(source_encoding) { return encoding_object((EncodingId)fixnum_value(arguments[0])); }

HANDLER(copy_array) { return array_copy(arguments[0]); }

HANDLER(append_items) {
  array_append_values(arguments[0], arguments + 1, count - 1);
  return arguments[0];
}

HANDLER(append_array) {
  array_append(arguments[0], arguments[1]);
  return arguments[0];
}

HANDLER(slice) {
  int64_t before = fixnum_value(arguments[1]);
  int64_t size = array_size(arguments[0]) - before - fixnum_value(arguments[2]);
  return size > 0 ? array_from_values(array_items(arguments[0]) + before, size) : array_new();
}

HANDLER(item_after_slice) {
  int64_t slice_end = max_int(fixnum_value(arguments[1]), array_size(arguments[0]) - fixnum_value(arguments[2]));
  return array_at(arguments[0], slice_end + fixnum_value(arguments[3]));
}

static Value store_pairs(Value hash, const Value *pairs, uint32_t count) {
  hash_store_pairs(hash, pairs, count);
  return hash;
}

HANDLER(new_hash) { return store_pairs(hash_with_capacity(count / 2), arguments, count); }

HANDLER(add_pairs) { return store_pairs(arguments[0], arguments + 1, count - 1); }

HANDLER(add_hash) {
  if (value_is_nil(arguments[1])) return arguments[0];
  Value other = value_to_hash(arguments[1]);
  for (HashCursor at = {0}; hash_next(other, &at);) hash_store(arguments[0], at.key, at.value);
  return arguments[0];
}

HANDLER(to_keywords) { return value_is_nil(arguments[0]) ? hash_new() : value_to_hash(arguments[0]); }
