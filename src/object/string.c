/* Making and changing strings.
 *
 * Short contents follow the String in its cell; longer ones are a payload. A copy or a long tail points into
 * the same payload, which from then on nobody writes to or moves: every sharer has a capacity of 0. Since
 * only ends are shared, each sharer finds its NUL in place. */
#include "object/string.h"

#include <stdio.h>

#include "base/bytes.h"
#include "object/upcalls.h"

enum {
  MAX_INLINE = 135,
  MIN_GROWN = 63,
  MIN_REMAPPED = 1 << 16, /* Below this, growing a payload would copy it anyway. */
};

_Static_assert((sizeof(String) + MAX_INLINE + 1) % HEAP_GRANULE == 0,
               "no cell has slack for a string to grow beyond MAX_INLINE in, since only a payload may be shared");

static const int64_t MAX_CAPACITY = ((int64_t)1 << 47) - 1;

static int64_t capacity_of(const String *string) { return string_capacity((Value)string); }

static void set_capacity(String *string, int64_t capacity) {
  string->capacity_high = (uint16_t)(capacity >> 32);
  string->capacity_low = (uint32_t)capacity;
}

static ALWAYS_INLINE String *allocate(const Class *class, int64_t inline_capacity, EncodingId encoding) {
  size_t size = align_up(sizeof(String) + inline_capacity + 1, HEAP_GRANULE);
  String *string = object_allocate(class, TYPE_STRING, size);
  string->bytes = string->inline_bytes;
  string->encoding = encoding;
  set_capacity(string, (int64_t)(size - sizeof(String) - 1));
  return string;
}

static void point_at(String *string, char *bytes, int64_t capacity) {
  string->bytes = bytes;
  set_capacity(string, capacity);
  heap_note_write(string);
}

static bool can_remap(const String *string) {
  return capacity_of(string) >= MIN_REMAPPED && heap_start_of(string->bytes) == string->bytes;
}

/* Gives the string a payload of its own. `capacity` is at least its size. */
static NOINLINE void reallocate(String *string, int64_t capacity) {
  if (capacity > MAX_CAPACITY) raise_error(classes.no_memory_error, "failed to allocate memory");
  size_t size = heap_rounded_size(capacity + 1);
  char *payload = can_remap(string) ? heap_grow_payload(SPACE_BYTES, string->bytes, string->size + 1, size)
                                    : memcpy(heap_allocate(SPACE_BYTES, size), string->bytes, string->size);
  point_at(string, payload, (int64_t)size - 1);
}

/* Growth doubles, so that appending is amortised O(1). */
static inline void reserve(String *string, int64_t capacity) {
  if (LIKELY(capacity <= capacity_of(string) && capacity_of(string))) return;
  reallocate(string, capacity > string->size ? max_int(max_int(capacity, MIN_GROWN), string->size * 2) : string->size);
}

static inline void terminate(String *string, int64_t size) {
  string->size = size;
  string->bytes[size] = '\0';
}

Value string_allocate(Class *class) { return (Value)allocate(class, 0, ENCODING_BINARY); }

Value string_with_capacity(int64_t capacity, EncodingId encoding) {
  if (LIKELY(capacity <= MAX_INLINE)) return (Value)allocate(classes.string, max_int(capacity, 0), encoding);
  String *string = allocate(classes.string, 0, encoding);
  reallocate(string, capacity);
  return (Value)string;
}

static ALWAYS_INLINE String *with_size(int64_t size, EncodingId encoding) {
  String *string = LIKELY(size <= MAX_INLINE) ? allocate(classes.string, size, encoding)
                                              : as_string(string_with_capacity(size, encoding));
  string->size = size;
  return string;
}

static ALWAYS_INLINE String *with_bytes(const char *bytes, int64_t size, EncodingId encoding) {
  String *string = with_size(size, encoding);
  __asm__("" : "+r"(size)); /* Knowing a bound, gcc would copy with `rep movs`, which is slow to start. */
  bytes_copy(string->bytes, bytes, size);
  return string;
}

String *string_for_ascii(int64_t size, EncodingId encoding) {
  String *string = with_size(size, encoding);
  string->validity = VALIDITY_ASCII;
  return string;
}

Value string_to_overwrite(Value model) {
  String *string = with_size(string_bytesize(model), string_encoding(model));
  if (as_string(model)->validity == VALIDITY_ASCII) string->validity = VALIDITY_ASCII;
  return (Value)string;
}

Value string_new(const char *bytes, int64_t size, EncodingId encoding) {
  return (Value)with_bytes(bytes, size, encoding);
}

Value string_from_text(const char *text) { return string_new(text, (int64_t)strlen(text), ENCODING_UTF_8); }

Value string_from_symbol(Symbol symbol) {
  SymbolName name = symbol_name(symbol);
  String *string = with_bytes(name.text, name.size, name.encoding);
  if (name.is_ascii) string->validity = VALIDITY_ASCII;
  return (Value)string;
}

Symbol string_to_symbol(Value string) { return symbol_keep(symbol_value(string_to_symbol_value(string))); }

Value string_to_symbol_value(Value string) {
  if (UNLIKELY(string_is_broken(string)))
    raise_error(classes.encoding_error, "invalid symbol in encoding %s :%s", encoding_name(string_encoding(string)),
                string_bytes(call0(string_copy(string), SYM("inspect"))));
  return symbol_intern_value(string_bytes(string), string_bytesize(string),
                             string_is_ascii(string) ? ENCODING_US_ASCII : string_encoding(string));
}

static void share_tail(String *string, String *source, int64_t offset) {
  set_capacity(source, 0);
  string->size = source->size - offset;
  point_at(string, source->bytes + offset, 0);
}

/* Sharing makes the source's next write copy all of it, so a tail of less than half is cheaper copied. */
static bool is_worth_sharing(const String *source, int64_t offset, int64_t size) {
  return size > MAX_INLINE && offset + size == source->size && size >= offset;
}

static bool splits_utf8(const String *string, int64_t offset) { return (string->bytes[offset] & 0xC0) == 0x80; }

/* Of the `size` bytes from `offset`, as far as a glance shows. Rescanning what is left of a long string after each
 * bite would be quadratic. */
static inline Validity validity_of_part(const String *string, int64_t offset, int64_t size) {
  enum { GLANCE = 256 };
  if (string->validity == VALIDITY_ASCII || size == string->size) return string->validity;
  if (size <= GLANCE || string->validity != VALIDITY_VALID || string->encoding != ENCODING_UTF_8)
    return VALIDITY_UNKNOWN;
  if (splits_utf8(string, offset) || splits_utf8(string, offset + size)) return VALIDITY_UNKNOWN;
  return validity_of(string->bytes + offset, GLANCE, ENCODING_US_ASCII) == VALIDITY_ASCII ? VALIDITY_UNKNOWN
                                                                                          : VALIDITY_VALID;
}

static NOINLINE Value long_slice(String *source, int64_t offset, int64_t size) {
  String *slice;
  if (is_worth_sharing(source, offset, size)) {
    slice = allocate(classes.string, 0, source->encoding);
    share_tail(slice, source, offset);
  } else {
    slice = with_bytes(source->bytes + offset, size, source->encoding);
  }
  slice->validity = validity_of_part(source, offset, size);
  return (Value)slice;
}

Value string_byte_slice(Value string, int64_t offset, int64_t size) {
  String *source = as_string(string);
  if (size > MAX_INLINE) return long_slice(source, offset, size);
  /* One character is by far the commonest slice, and a constant size makes it a few instructions. */
  String *slice = size == 1 ? with_bytes(source->bytes + offset, 1, source->encoding)
                            : with_bytes(source->bytes + offset, size, source->encoding);
  slice->validity = validity_of_part(source, offset, size);
  return (Value)slice;
}

Value string_copy(Value string) {
  /* A literal is copied again and again, so its copies should not each have to be scanned. */
  if (string_bytesize(string) <= MAX_INLINE && string_encoding(string) == ENCODING_UTF_8) string_validity(string);
  return string_byte_slice(string, 0, string_bytesize(string));
}

Value string_from_literal(Value literal) {
  Value copy = string_copy(literal);
  value_header(copy)->flags |= value_header(literal)->flags & FLAG_CHILLED;
  return copy;
}

Value string_frozen(Value string) {
  if (value_is_frozen(string)) return string;
  Value copy = string_copy(string);
  value_header(copy)->flags |= FLAG_FROZEN;
  return copy;
}

char *string_writable(Value string, int64_t capacity) {
  reserve(as_string(string), capacity);
  as_string(string)->validity = VALIDITY_UNKNOWN;
  return as_string(string)->bytes;
}

void string_set_bytesize(Value value, int64_t size) {
  String *string = as_string(value);
  ASSERT(size <= max_int(string->size, capacity_of(string)), "a string's size is beyond its capacity");
  if (size == string->size) return;
  string->validity = size > string->size ? VALIDITY_UNKNOWN : validity_of_part(string, 0, size);
  string->size = size;
  if (!capacity_of(string)) reallocate(string, size);
  terminate(string, size);
}

void string_trim_capacity(Value value) {
  enum { SLACK = 1024 };
  String *string = as_string(value);
  if (capacity_of(string) <= string->size * 2 + SLACK) return;
  set_capacity(string, 0);
  reallocate(string, string->size);
}

void string_set_byte(Value value, int64_t offset, uint8_t byte) {
  String *string = as_string(value);
  reserve(string, 0);
  string->bytes[offset] = (char)byte;
  if (byte >= 0x80 || string->validity != VALIDITY_ASCII) string->validity = VALIDITY_UNKNOWN;
}

void string_set_encoding(Value value, EncodingId encoding) {
  String *string = as_string(value);
  if (string->encoding == encoding) return;
  if (string->validity != VALIDITY_ASCII || !encoding_is_ascii_compatible(encoding))
    string->validity = VALIDITY_UNKNOWN;
  string->encoding = encoding;
}

void string_replace(Value value, Value other) {
  String *string = as_string(value);
  String *source = as_string(other);
  if (string == source) return;
  if (is_worth_sharing(source, 0, source->size)) {
    share_tail(string, source, 0);
  } else {
    string->size = 0;
    if (capacity_of(string) >= MIN_REMAPPED) set_capacity(string, 0); /* Lets go of a large payload. */
    reserve(string, source->size);
    memcpy(string->bytes, source->bytes, source->size);
    terminate(string, source->size);
  }
  string->encoding = source->encoding;
  string->validity = source->validity;
}

void string_remove(Value value, int64_t offset, int64_t size) {
  String *string = as_string(value);
  if (size == 0) return;
  if (offset + size == string->size) {
    string_set_bytesize(value, offset);
    return;
  }
  bool keeps_validity = offset == 0 || string->validity == VALIDITY_ASCII;
  string->validity = keeps_validity ? validity_of_part(string, size, string->size - size) : VALIDITY_UNKNOWN;
  if (offset == 0) {
    string->bytes += size;
    if (capacity_of(string)) set_capacity(string, capacity_of(string) - size);
  } else {
    reserve(string, 0);
    memmove(string->bytes + offset, string->bytes + offset + size, string->size - offset - size + 1);
  }
  string->size -= size;
}

/* Of two pieces in one encoding, joined at a boundary. Broken pieces may make a whole. */
static Validity joined_validity(Validity a, Validity b) {
  if (a == VALIDITY_ASCII && b == VALIDITY_ASCII) return VALIDITY_ASCII;
  bool whole = (a == VALIDITY_ASCII || a == VALIDITY_VALID) && (b == VALIDITY_ASCII || b == VALIDITY_VALID);
  return whole ? VALIDITY_VALID : VALIDITY_UNKNOWN;
}

void string_splice(Value value, int64_t offset, int64_t size, Value other) {
  EncodingId encoding = string_check_compatible(value, other);
  if (other == value) other = string_copy(other);
  String *string = as_string(value);
  int64_t added = string_bytesize(other);
  if (added == 0) {
    string_remove(value, offset, size);
    return;
  }
  bool stays_ascii = string->validity == VALIDITY_ASCII && string_is_ascii(other);
  char *bytes = string_writable(value, string->size - size + added);
  if (added != size) memmove(bytes + offset + added, bytes + offset + size, string->size - offset - size);
  memcpy(bytes + offset, string_bytes(other), added);
  terminate(string, string->size - size + added);
  string->encoding = encoding;
  if (stays_ascii) string->validity = VALIDITY_ASCII;
}

static ALWAYS_INLINE void append_in_room(String *string, const char *bytes, int64_t size) {
  char *end = string->bytes + string->size;
  string->size += size;
  end[size] = '\0';
  bytes_copy(end, bytes, size);
}

static ALWAYS_INLINE void append(String *string, const char *bytes, int64_t size) {
  if (UNLIKELY(string->size + size > capacity_of(string))) {
    uintptr_t offset = (uintptr_t)bytes - (uintptr_t)string->bytes;
    reserve(string, string->size + size);
    if (offset < (uintptr_t)string->size) bytes = string->bytes + offset; /* The source moved with it. */
  }
  append_in_room(string, bytes, size);
}

/* Looks only at the new bytes, and only if there is a validity to keep. */
void string_append_bytes(Value value, const char *bytes, int64_t size) {
  if (size == 0) return;
  String *string = as_string(value);
  Validity added = string->validity ? validity_of(bytes, size, string->encoding) : VALIDITY_UNKNOWN;
  append(string, bytes, size);
  string->validity = joined_validity(string->validity, added);
}

void string_append_unread(Value string, const char *bytes, int64_t size) {
  if (size == 0) return;
  append(as_string(string), bytes, size);
  as_string(string)->validity = VALIDITY_UNKNOWN;
}

static NOINLINE void append_reconciling(Value value, Value other) {
  String *string = as_string(value);
  const String *source = as_string(other);
  bool keeps_encoding = string->encoding == source->encoding ||
                        (string->encoding == ENCODING_UTF_8 && source->validity == VALIDITY_ASCII);
  EncodingId encoding = LIKELY(keeps_encoding) ? string->encoding : string_check_compatible(value, other);
  Validity validity = source->validity;
  if (!string->size && source->size <= MAX_INLINE) validity = string_validity(other); /* It quickens later appends. */
  if (string->size)
    validity = string->validity ? joined_validity(string->validity, string_validity(other)) : VALIDITY_UNKNOWN;
  append(string, source->bytes, source->size);
  string->encoding = encoding;
  string->validity = validity;
}

static bool is_ascii_so_far(const String *string) {
  return string->validity == VALIDITY_ASCII || (string->size == 0 && string->encoding <= ENCODING_US_ASCII);
}

/* False, with nothing done, unless both are ASCII and there is room. */
static ALWAYS_INLINE bool append_ascii(String *string, const String *source, int64_t offset, int64_t size) {
  if (source->validity != VALIDITY_ASCII || !is_ascii_so_far(string) || string->size + size > capacity_of(string))
    return false;
  string->validity = VALIDITY_ASCII;
  append_in_room(string, source->bytes + offset, size);
  return true;
}

void string_append(Value string, Value other) {
  int64_t size = string_bytesize(other);
  if (size && !append_ascii(as_string(string), as_string(other), 0, size)) append_reconciling(string, other);
}

void string_append_part(Value string, Value source, int64_t offset, int64_t size) {
  if (size && !append_ascii(as_string(string), as_string(source), offset, size))
    string_append_bytes(string, string_bytes(source) + offset, size);
}

/* What begins with such text is being built of small pieces, for which a known validity is the quick way. */
void string_append_text(Value string, const char *text) {
  if (is_ascii_so_far(as_string(string))) as_string(string)->validity = VALIDITY_ASCII;
  string_append_bytes(string, text, (int64_t)strlen(text));
}

static NOINLINE void append_byte_with_more_room(Value string, int byte) {
  reserve(as_string(string), string_bytesize(string) + 1);
  string_append_byte(string, byte);
}

void string_append_byte(Value value, int byte) {
  String *string = as_string(value);
  if (UNLIKELY(string->size >= capacity_of(string))) {
    append_byte_with_more_room(value, byte);
    return;
  }
  append_in_room(string, &(char){(char)byte}, 1);
  bool survives_ascii =
      string->validity == VALIDITY_ASCII || (string->validity == VALIDITY_VALID && string->encoding == ENCODING_UTF_8);
  if ((byte & 0x80) || !survives_ascii) string->validity = VALIDITY_UNKNOWN;
}

void string_append_repeated(Value string, int byte, int64_t count) {
  if (count <= 0) return;
  int64_t size = string_bytesize(string);
  bool stays_ascii = !(byte & 0x80) && is_ascii_so_far(as_string(string));
  memset(string_writable(string, size + min_int(count, MAX_CAPACITY + 1)) + size, byte, count);
  terminate(as_string(string), size + count);
  if (stays_ascii) as_string(string)->validity = VALIDITY_ASCII;
}

bool string_append_code_point(Value string, uint32_t code_point) {
  if (code_point < 0x80 && string_encoding(string) == ENCODING_UTF_8) {
    string_append_byte(string, (int)code_point);
    return true;
  }
  char bytes[ENCODING_MAX_CHARACTER_SIZE];
  int size = encoding_encode(string_encoding(string), code_point, bytes);
  string_append_bytes(string, bytes, size);
  return size != 0;
}

/* Formats apart from the string, since an argument may point into it. */
void string_append_vprintf(Value string, const char *format, va_list arguments) {
  char buffer[256];
  va_list again;
  va_copy(again, arguments);
  int size = vsnprintf(buffer, sizeof buffer, format, arguments);
  char *text = size < (int)sizeof buffer ? buffer : heap_allocate(SPACE_BYTES, (size_t)size + 1);
  if (text != buffer) size = vsnprintf(text, (size_t)size + 1, format, again);
  va_end(again);
  if (size < 0) raise_error(classes.argument_error, "formatted text is too long");
  string_append_bytes(string, text, size);
}

void string_append_printf(Value string, const char *format, ...) {
  va_list arguments;
  va_start(arguments, format);
  string_append_vprintf(string, format, arguments);
  va_end(arguments);
}

Value string_printf(const char *format, ...) {
  Value string = string_with_capacity((int64_t)strlen(format), ENCODING_UTF_8);
  va_list arguments;
  va_start(arguments, format);
  string_append_vprintf(string, format, arguments);
  va_end(arguments);
  return string;
}
