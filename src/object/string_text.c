/* Reading a string as characters: validity, comparison, indexes and searching.
 *
 * Single-byte text needs no walk at all, and valid UTF-8 is walked a word at a time. */
#include "base/stop.h"
#include "object/hashing.h"
#include "object/string.h"
#include "object/upcalls.h"

Class *compatibility_error_class;

enum { WORD_SIZE = sizeof(uint64_t), CHUNK_SIZE = 128 };
static const uint64_t HIGH_BITS = 0x8080808080808080;

static uint64_t word_at(const char *bytes) {
  uint64_t word;
  memcpy(&word, bytes, sizeof word);
  return word;
}

static const char *skip_ascii(const char *at, const char *end) {
  while (end - at >= WORD_SIZE && !(word_at(at) & HIGH_BITS)) at += WORD_SIZE;
  while (at < end && !(*at & 0x80)) at++;
  return at;
}

static bool is_continuation(char byte) { return (byte & 0xC0) == 0x80; }

/* Passes ASCII and the UTF-8 characters whose lead byte allows any continuation, which are nearly all that text has. */
static const char *skip_common_utf8(const char *at, const char *end) {
  while (end - at >= 3) {
    uint8_t lead = *at;
    if (lead < 0x80)
      at = skip_ascii(at + 1, end);
    else if (lead >= 0xC2 && lead <= 0xDF && is_continuation(at[1]))
      at += 2;
    else if (lead > 0xE0 && lead <= 0xEF && lead != 0xED && is_continuation(at[1]) && is_continuation(at[2]))
      at += 3;
    else
      break;
  }
  return at;
}

Validity validity_of(const char *bytes, int64_t size, EncodingId encoding) {
  const char *end = bytes + size;
  bool has_ascii = encoding_is_ascii_compatible(encoding);
  const char *at = has_ascii ? skip_ascii(bytes, end) : bytes;
  if (has_ascii && at == end) return VALIDITY_ASCII;
  if (encoding_is_single_byte(encoding)) return encoding == ENCODING_US_ASCII ? VALIDITY_BROKEN : VALIDITY_VALID;
  while (at < end) {
    int character = encoding_character_size(encoding, at, end);
    if (!character) return VALIDITY_BROKEN;
    at += character;
    if (has_ascii) at = encoding == ENCODING_UTF_8 ? skip_common_utf8(at, end) : skip_ascii(at, end);
  }
  return VALIDITY_VALID;
}

Validity string_scan_validity(Value string) {
  Validity validity = validity_of(string_bytes(string), string_bytesize(string), string_encoding(string));
  as_string(string)->validity = validity;
  return validity;
}

/* Whether strings with the same bytes are the same text. */
static inline bool read_alike(Value a, Value b) {
  return string_encoding(a) == string_encoding(b) || string_bytesize(a) == 0 ||
         (string_is_ascii(a) && string_is_ascii(b));
}

bool string_equal(Value a, Value b) {
  int64_t size = string_bytesize(a);
  if (size != string_bytesize(b) || *string_bytes(a) != *string_bytes(b)) return false;
  return bytes_equal(string_bytes(a), string_bytes(b), size) && read_alike(a, b);
}

static int sign_of(int64_t n) { return (n > 0) - (n < 0); }

int string_compare(Value a, Value b) {
  /* The NUL of an empty string sorts first, as the string does. */
  int order = (uint8_t)*string_bytes(a) - (uint8_t)*string_bytes(b);
  if (!order) order = memcmp(string_bytes(a), string_bytes(b), min_int(string_bytesize(a), string_bytesize(b)));
  if (order) return sign_of(order);
  if (string_bytesize(a) != string_bytesize(b)) return sign_of(string_bytesize(a) - string_bytesize(b));
  return read_alike(a, b) ? 0 : sign_of(string_encoding(a) - string_encoding(b));
}

uint64_t string_hash(Value string) {
  uint64_t hash = hash_bytes(string_bytes(string), string_bytesize(string));
  /* UTF-8 adds nothing, so the usual key need not be scanned. */
  EncodingId encoding = string_encoding(string);
  if (encoding == ENCODING_UTF_8 || string_bytesize(string) == 0 || string_is_ascii(string)) return hash;
  return hash_combine(hash, encoding);
}

enum { UTF_32_SIZE = 4 };

/* Valid or not, each of its characters but the last is one unit. */
static bool is_utf32(Value string) {
  return string_encoding(string) != ENCODING_UTF_8 && encoding_unit_size(string_encoding(string)) == UTF_32_SIZE;
}

static bool is_valid_utf8(Value string) {
  return string_encoding(string) == ENCODING_UTF_8 && !string_is_broken(string);
}

/* How many UTF-8 characters begin in the word at `bytes`. */
static int leads_in_word(const char *bytes) {
  uint64_t word = word_at(bytes);
  uint64_t leads = ((~word | word << 1) & HIGH_BITS) >> 7;
  return (int)(leads * (HIGH_BITS >> 7) >> 56);
}

/* The same for CHUNK_SIZE bytes, in a form that compilers vectorise. */
static int leads_in_chunk(const char *bytes) {
  uint8_t leads = 0;
  for (int i = 0; i < CHUNK_SIZE; i++) leads += (int8_t)bytes[i] >= (int8_t)0xC0;
  return leads;
}

int string_character_size(Value string, int64_t offset) {
  if (as_string(string)->validity == VALIDITY_ASCII) return 1;
  if (as_string(string)->validity == VALIDITY_VALID && string_encoding(string) == ENCODING_UTF_8) {
    uint8_t lead = string_bytes(string)[offset];
    return 1 + (lead >= 0xC0) + (lead >= 0xE0) + (lead >= 0xF0);
  }
  return encoding_step(string_encoding(string), string_bytes(string) + offset, string_end(string));
}

/* How many bytes from `offset` are each a character, as far as whole words show, and at most `most`. In broken UTF-8 a
 * character is longer only if a continuation follows its first byte. */
static int64_t lone_bytes_from(Value string, int64_t offset, int64_t most) {
  if (string_encoding(string) != ENCODING_UTF_8) return 0;
  int64_t count = 0;
  const char *following = string_bytes(string) + offset + 1;
  most = min_int(most, string_bytesize(string) - offset);
  while (count + WORD_SIZE <= most && leads_in_word(following + count) == WORD_SIZE) count += WORD_SIZE;
  return count;
}

int64_t string_index_of(Value string, int64_t offset) {
  if (string_is_single_byte(string)) return offset;
  if (is_utf32(string)) return (offset + UTF_32_SIZE - 1) / UTF_32_SIZE;

  int64_t index = 0;
  int64_t at = 0;
  if (is_valid_utf8(string)) {
    const char *bytes = string_bytes(string);
    for (; at + CHUNK_SIZE <= offset; at += CHUNK_SIZE) index += leads_in_chunk(bytes + at);
    for (; at + WORD_SIZE <= offset; at += WORD_SIZE) index += leads_in_word(bytes + at);
    for (; at < offset; at++) index += !is_continuation(string_bytes(string)[at]);
  }
  while (at < offset) {
    int64_t lone = lone_bytes_from(string, at, offset - at);
    at += lone ? lone : string_character_size(string, at);
    index += lone ? lone : 1;
  }
  return index;
}

int64_t string_length(Value string) { return string_index_of(string, string_bytesize(string)); }

int64_t string_advance(Value string, int64_t offset, int64_t count) {
  int64_t size = string_bytesize(string);
  if (count >= size - offset) return size;
  if (string_is_single_byte(string)) return offset + count;
  if (is_utf32(string)) return min_int(offset + count * UTF_32_SIZE, size);

  if (is_valid_utf8(string)) {
    const char *bytes = string_bytes(string);
    for (; count >= CHUNK_SIZE && offset + CHUNK_SIZE <= size; offset += CHUNK_SIZE)
      count -= leads_in_chunk(bytes + offset);
    for (; count >= WORD_SIZE && offset + WORD_SIZE <= size; offset += WORD_SIZE)
      count -= leads_in_word(bytes + offset);
    for (; offset < size && (count > 0 || is_continuation(bytes[offset])); offset++)
      count -= !is_continuation(bytes[offset]);
  }
  while (count > 0 && offset < size) {
    int64_t lone = lone_bytes_from(string, offset, count);
    offset += lone ? lone : string_character_size(string, offset);
    count -= lone ? lone : 1;
  }
  return offset;
}

int64_t string_character_start(Value string, int64_t offset) {
  const char *bytes = string_bytes(string);
  if (as_string(string)->validity == VALIDITY_ASCII) return offset;
  return encoding_character_start(string_encoding(string), bytes, bytes + offset, string_end(string)) - bytes;
}

bool string_is_boundary(Value string, int64_t offset) {
  return offset == string_bytesize(string) || string_character_start(string, offset) == offset;
}

/* memmem begins by making a table, which a short text does not repay. */
static const char *find_bytes(const char *bytes, int64_t size, Value needle) {
  enum { SHORT_TEXT = 128 };
  const char *wanted = string_bytes(needle), *end = bytes + size;
  int64_t count = string_bytesize(needle);
  if (count <= 1) return count ? memchr(bytes, *wanted, size) : bytes;
  if (size > SHORT_TEXT) return memmem(bytes, size, wanted, count);
  for (const char *at = bytes; end - at >= count && (at = memchr(at, *wanted, end - at - count + 1)); at++)
    if (bytes_equal(at, wanted, count)) return at;
  return NULL;
}

int64_t string_find(Value string, Value needle, int64_t offset) {
  string_check_compatible(string, needle);
  if (string_is_broken(needle)) return -1;
  for (const char *bytes = string_bytes(string); offset <= string_bytesize(string); offset++) {
    const char *found = find_bytes(bytes + offset, string_bytesize(string) - offset, needle);
    if (!found) break;
    offset = found - bytes;
    if (string_is_boundary(string, offset)) return offset;
  }
  return -1;
}

int64_t string_find_last(Value string, Value needle, int64_t offset) {
  string_check_compatible(string, needle);
  if (string_is_broken(needle)) return -1;
  int64_t size = string_bytesize(needle);
  for (offset = min_int(offset, string_bytesize(string) - size); offset >= 0; offset--) {
    const char *bytes = string_bytes(string);
    const char *at = size ? memrchr(bytes, *string_bytes(needle), offset + 1) : bytes + offset;
    if (!at) break;
    offset = at - bytes;
    if (bytes_equal(at, string_bytes(needle), size) && string_is_boundary(string, offset)) return offset;
    stop_if_asked();
  }
  return -1;
}

EncodingId string_common_encoding(Value a, Value b) {
  EncodingId first = string_encoding(a);
  EncodingId second = string_encoding(b);
  if (first == second || string_bytesize(b) == 0) return first;
  if (encoding_is_ascii_compatible(first) && string_is_ascii(b)) return first;
  if (string_bytesize(a) == 0 || (encoding_is_ascii_compatible(second) && string_is_ascii(a))) return second;
  return ENCODING_NONE;
}

void raise_incompatible_encodings(EncodingId a, EncodingId b) {
  raise_error(compatibility_error_class, "incompatible character encodings: %s and %s", encoding_display_name(a),
              encoding_display_name(b));
}

EncodingId string_reconcile_encodings(Value a, Value b) {
  EncodingId encoding = string_common_encoding(a, b);
  if (encoding == ENCODING_NONE) raise_incompatible_encodings(string_encoding(a), string_encoding(b));
  return encoding;
}

void string_check_ascii_compatible(Value string) {
  if (!encoding_is_ascii_compatible(string_encoding(string)))
    raise_error(compatibility_error_class, "ASCII incompatible encoding: %s", encoding_name(string_encoding(string)));
}
