/* Making and changing Strings for extensions.
 *
 * An extension may have written through RSTRING_PTR, so whatever sets a size forgets the validity. */
#include "core/string/string.h"
#include "capi/data.h"
#include "core/io/io.h"

_Static_assert(offsetof(struct RString, ptr) == offsetof(String, bytes) &&
                   offsetof(struct RString, len) == offsetof(String, size) &&
                   offsetof(struct RString, encoding) == offsetof(String, encoding) &&
                   offsetof(struct RString, coderange) == offsetof(String, validity),
               "struct RString is the start of a String");
_Static_assert((int)ENC_CODERANGE_7BIT == VALIDITY_ASCII && (int)ENC_CODERANGE_VALID == VALIDITY_VALID &&
                   (int)ENC_CODERANGE_BROKEN == VALIDITY_BROKEN,
               "a code range is a Validity");

/* CRuby shares no string shorter than this, so extensions get away with writing to such copies. */
enum { SHORTEST_SHARED = 616 };

static void check_size(long size) {
  if (UNLIKELY(size < 0)) raise_error(classes.argument_error, "negative string size (or size too big)");
}

static long text_size(const char *text) {
  if (UNLIKELY(!text)) raise_error(classes.argument_error, "NULL pointer given");
  return (long)strlen(text);
}

static NOINLINE void terminate_widely(Value string) {
  int unit = encoding_unit_size(string_encoding(string));
  int64_t size = string_bytesize(string);
  if (unit > 1) memset(string_writable(string, size + unit) + size, 0, unit);
}

/* C code expects UTF-16 and UTF-32 to end in a whole NUL character. */
static inline Value widely_terminated(Value string) {
  if (UNLIKELY(string_encoding(string) > ENCODING_US_ASCII)) terminate_widely(string);
  return string;
}

/* string_writable, without the call when there is room. */
static inline void make_room(Value string, int64_t size) {
  if (UNLIKELY(size >= string_capacity(string))) string_writable(string, size);
  as_string(string)->validity = VALIDITY_UNKNOWN;
}

/* Making */

static inline Value make(const char *bytes, long size, EncodingId encoding) {
  check_size(size);
  if (LIKELY(bytes)) return string_new(bytes, size, encoding);
  Value zeros = string_with_capacity(size, encoding);
  as_string(zeros)->size = size;
  return zeros;
}

static Value make_external(const char *bytes, long size, EncodingId encoding) {
  check_size(size);
  return bytes ? string_from_outside(bytes, size, encoding) : make(NULL, size, encoding);
}

#define DEFINE_MAKERS(prefix, maker, encoding)                                                 \
  VALUE prefix##str_new(const char *bytes, long size) { return maker(bytes, size, encoding); } \
  VALUE prefix##str_new_cstr(const char *text) { return maker(text, text_size(text), encoding); }

DEFINE_MAKERS(rb_, make, ENCODING_BINARY)
DEFINE_MAKERS(rb_usascii_, make, ENCODING_US_ASCII)
DEFINE_MAKERS(rb_utf8_, make, ENCODING_UTF_8)
DEFINE_MAKERS(rb_external_, make_external, encoding_default_external)
DEFINE_MAKERS(rb_filesystem_, make_external, encoding_default_external)
DEFINE_MAKERS(rb_locale_, make_external, encoding_of_locale)

VALUE rb_str_new_static(const char *bytes, long size) { return rb_str_new(bytes, size); }
VALUE rb_usascii_str_new_static(const char *bytes, long size) { return rb_usascii_str_new(bytes, size); }
VALUE rb_utf8_str_new_static(const char *bytes, long size) { return rb_utf8_str_new(bytes, size); }

VALUE rb_enc_str_new(const char *bytes, long size, rb_encoding *encoding) {
  return widely_terminated(make(bytes, size, encoding_from_handle(encoding)));
}

VALUE rb_enc_str_new_static(const char *bytes, long size, rb_encoding *encoding) {
  return rb_enc_str_new(bytes, size, encoding);
}

static long narrow_text_size(const char *text, rb_encoding *encoding) {
  if (encoding && rb_enc_mbminlen(encoding) > 1) raise_error(classes.argument_error, "wchar encoding given");
  return text_size(text);
}

VALUE rb_enc_str_new_cstr(const char *text, rb_encoding *encoding) {
  return rb_enc_str_new(text, narrow_text_size(text, encoding), encoding);
}

VALUE rb_external_str_new_with_enc(const char *bytes, long size, rb_encoding *encoding) {
  return make_external(bytes, size, encoding_from_handle(encoding));
}

static Value of_class_of(Value model, Value string) {
  value_header(string)->class_id = real_class_of(model)->id;
  return string;
}

VALUE rb_str_new_with_class(VALUE model, const char *bytes, long size) {
  return of_class_of(model, rb_str_new(bytes, size));
}

VALUE rb_str_buf_new(long capacity) { return string_with_capacity(capacity, ENCODING_BINARY); }
VALUE rb_str_buf_new_cstr(const char *text) { return rb_str_new_cstr(text); }
VALUE rb_str_tmp_new(long size) { return rb_obj_hide(rb_str_new(NULL, size)); }

VALUE rb_enc_interned_str(const char *bytes, long size, rb_encoding *encoding) {
  check_size(size);
  return string_deduplicated_bytes(size ? bytes : "", size, encoding_from_handle(encoding));
}

VALUE rb_enc_interned_str_cstr(const char *text, rb_encoding *encoding) {
  return rb_enc_interned_str(text, text_size(text), encoding);
}

VALUE rb_interned_str(const char *bytes, long size) {
  bool is_ascii = size <= 0 || validity_of(bytes, size, ENCODING_US_ASCII) == VALIDITY_ASCII;
  return rb_enc_interned_str(bytes, size, is_ascii ? rb_usascii_encoding() : NULL);
}

VALUE rb_interned_str_cstr(const char *text) { return rb_interned_str(text, text_size(text)); }
VALUE rb_str_to_interned_str(VALUE string) { return string_deduplicated(string); }

/* Copying */

VALUE rb_str_resurrect(VALUE string) {
  if (string_bytesize(string) >= SHORTEST_SHARED) return string_copy(string);
  Value copy = string_new(string_bytes(string), string_bytesize(string), string_encoding(string));
  as_string(copy)->validity = as_string(string)->validity;
  return copy;
}

VALUE rb_str_dup(VALUE string) { return of_class_of(string, rb_str_resurrect(string)); }
VALUE rb_str_new_shared(VALUE string) { return rb_str_dup(string); }
VALUE rb_str_dup_frozen(VALUE string) { return rb_str_new_frozen(string); }

VALUE rb_str_new_frozen(VALUE string) {
  return value_is_frozen(string) ? string : rb_str_freeze(of_class_of(string, string_copy(string)));
}

VALUE rb_str_subseq(VALUE string, long offset, long size) {
  if (offset < 0 || size < 0 || size > string_bytesize(string) - offset)
    raise_error(classes.index_error, "%ld bytes from %ld are outside the string", size, offset);
  return string_byte_slice(string, offset, size);
}

/* Converting */

VALUE rb_str_to_str(VALUE value) { return value_to_str(value); }
VALUE rb_check_string_type(VALUE value) { return value_try_str(value); }
VALUE rb_obj_as_string(VALUE value) { return value_to_s(value); }
VALUE rb_string_value(volatile VALUE *variable) { return *variable = value_to_str(*variable); }
char *rb_string_value_ptr(volatile VALUE *variable) { return RSTRING_PTR(rb_string_value(variable)); }

VALUE rb_String(VALUE value) {
  Value string = value_try_str(value);
  if (!value_is_nil(string)) return string;
  if (!responds_to(value, SYM("to_s"), true))
    raise_error(classes.type_error, "can't convert %s into String", described_text(value));
  return convert_to(value, TYPE_STRING, "String", SYM("to_s"));
}

static bool has_wide_nul(Value string, int unit) {
  for (int64_t at = 0; at + unit <= string_bytesize(string); at += unit)
    if (memcmp(string_bytes(string) + at, &(uint32_t){0}, unit) == 0) return true;
  return false;
}

char *rb_string_value_cstr(volatile VALUE *variable) {
  Value string = rb_string_value(variable);
  int unit = encoding_unit_size(string_encoding(string));
  if (unit > 1 ? has_wide_nul(string, unit) : memchr(string_bytes(string), 0, string_bytesize(string)) != NULL)
    raise_error(classes.argument_error, "string contains null %s", unit > 1 ? "char" : "byte");
  /* The extension may have written over the NUL. */
  if (*string_end(string)) string_writable(string, 0)[string_bytesize(string)] = '\0';
  return RSTRING_PTR(widely_terminated(string));
}

/* Changing */

void rb_str_modify(VALUE string) {
  check_not_frozen(string);
  make_room(string, 0);
}

void rb_str_modify_expand(VALUE string, long extra) {
  if (extra < 0) raise_error(classes.argument_error, "negative expanding string size");
  if (extra >= LONG_MAX - string_bytesize(string)) raise_error(classes.argument_error, "string size too big");
  check_not_frozen(string);
  string_writable(string, string_bytesize(string) + extra);
}

size_t rb_str_capacity(VALUE string) { return max_int(string_capacity(string), string_bytesize(string)); }

static inline void set_size(Value string, long size) {
  String *storage = as_string(string);
  storage->validity = VALIDITY_UNKNOWN;
  if (UNLIKELY(!string_capacity(string))) {
    string_set_bytesize(string, size);
  } else {
    storage->size = size;
    storage->bytes[size] = '\0';
  }
}

void rb_str_set_len(VALUE string, long size) {
  check_not_frozen(string);
  if (UNLIKELY((size_t)size > rb_str_capacity(string)))
    raise_error(classes.argument_error, "probable buffer overflow: %ld for %zu", size, rb_str_capacity(string));
  set_size(string, size);
  widely_terminated(string);
}

VALUE rb_str_resize(VALUE string, long size) {
  check_size(size);
  check_not_frozen(string);
  bool shrinks = size < string_bytesize(string);
  if (!shrinks) make_room(string, size);
  set_size(string, size);
  if (shrinks) string_trim_capacity(string);
  return widely_terminated(string);
}

VALUE rb_str_drop_bytes(VALUE string, long size) {
  check_size(size);
  check_not_frozen(string);
  string_remove(string, 0, min_int(size, string_bytesize(string)));
  return string;
}

VALUE rb_str_replace(VALUE string, VALUE other) {
  other = value_to_str(other);
  check_not_frozen(string);
  string_replace(string, other);
  return string;
}

void rb_str_update(VALUE string, long index, long count, VALUE other) {
  CALL(string, "[]=", ARGS(LONG2NUM(index), LONG2NUM(count), other));
}

VALUE rb_str_freeze(VALUE string) { return rb_obj_freeze(string); }

VALUE rb_str_locktmp(VALUE string) {
  string_lock(string);
  return string;
}

VALUE rb_str_unlocktmp(VALUE string) {
  if (value_is_frozen(string)) raise_frozen(string);
  if (!(value_header(string)->flags & STRING_LOCKED))
    raise_error(classes.runtime_error, "temporal unlocking already unlocked string");
  string_unlock(string);
  return string;
}

void rb_str_free(VALUE string) {
  set_size(string, 0);
  string_trim_capacity(string);
}

/* Appending */

VALUE rb_str_cat(VALUE string, const char *bytes, long size) {
  if (size == 0) return string;
  check_size(size);
  check_not_frozen(string);
  if (LIKELY(bytes))
    string_append_unread(string, bytes, size);
  else
    string_append_repeated(string, 0, size);
  return string;
}

VALUE rb_str_cat_cstr(VALUE string, const char *text) { return rb_str_cat(string, text, text_size(text)); }

VALUE rb_str_buf_cat_ascii(VALUE string, const char *text) {
  check_not_frozen(string);
  while (*text) string_append_code_point(string, (uint8_t)*text++);
  return string;
}

VALUE rb_str_buf_append(VALUE string, VALUE other) {
  check_not_frozen(string);
  string_append(string, other);
  return string;
}

VALUE rb_str_append(VALUE string, VALUE other) { return rb_str_buf_append(string, value_to_str(other)); }

VALUE rb_enc_str_buf_cat(VALUE string, const char *bytes, long size, rb_encoding *encoding) {
  check_size(size);
  return rb_str_buf_append(string, STRING_VIEW(bytes, size, encoding_from_handle(encoding)));
}

VALUE rb_str_concat(VALUE string, VALUE other) {
  if (!value_is_integer(other)) return rb_str_append(string, other);
  check_not_frozen(string);
  string_append_character(string, other);
  return string;
}
