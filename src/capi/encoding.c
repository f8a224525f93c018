/* Encodings for extensions: their handles, the encodings of objects, and reading characters from bare bytes. */
#include "capi/data.h"
#include "core/encoding/converter.h"
#include "core/io/io.h"
#include "core/string/string.h"
#include "object/letters.h"

/* Handles */

static int longest_character(EncodingId id) {
  if (encoding_is_single_byte(id)) return 1;
  char bytes[ENCODING_MAX_CHARACTER_SIZE];
  if (encoding_is_unicode(id)) return encoding_encode(id, UNICODE_MAX, bytes);
  static const char *const longest[] = {"\x8E\xA1\xA1\xA1", "\x81\x30\x81\x30", "\x9C\xF0\xA0\xA0", "\x8F\xA1\xA1\xA1"};
  int size = 2;
  for (size_t i = 0; i < COUNT_OF(longest); i++)
    size = (int)max_int(size, encoding_character_size(id, longest[i], longest[i] + 4));
  return size;
}

OnigEncodingType encoding_handles[ENCODING_NONE + 1];

rb_encoding *encoding_describe(EncodingId id) {
  if (id == ENCODING_NONE) return NULL;
  encoding_handles[id] = (OnigEncodingType){encoding_name(id),     longest_character(id),  encoding_unit_size(id), id,
                                            encoding_is_dummy(id), encoding_is_unicode(id)};
  return &encoding_handles[id];
}

static int index_of(EncodingId id) { return id == ENCODING_NONE ? -1 : id; }
static bool is_index(int index) { return index >= 0 && index < encoding_count; }

rb_encoding *rb_enc_from_index(int index) { return is_index(index) ? encoding_handle(index) : NULL; }
int rb_enc_find_index(const char *name) { return index_of(named_encoding(string_from_text(name)).id); }
rb_encoding *rb_enc_find(const char *name) { return encoding_handle(max_int(rb_enc_find_index(name), 0)); }
rb_encoding *rb_to_encoding(VALUE encoding) { return encoding_handle(value_to_encoding(encoding)); }
rb_encoding *rb_find_encoding(VALUE encoding) { return encoding_handle(named_encoding(encoding).id); }
int rb_enc_to_index(rb_encoding *encoding) { return encoding_from_handle(encoding); }
int rb_enc_dummy_p(rb_encoding *encoding) { return encoding->is_dummy; }
int rb_enc_unicode_p(rb_encoding *encoding) { return encoding->is_unicode; }

VALUE rb_enc_from_encoding(rb_encoding *encoding) {
  return encoding ? encoding_object(encoding_from_handle(encoding)) : VALUE_NIL;
}

int rb_to_encoding_index(VALUE encoding) {
  if (class_of(encoding) == as_class(rb_cEncoding)) return encoding_carried_by(encoding);
  Value name = value_try_str(encoding);
  bool could_be_name =
      !value_is_nil(name) && string_is_ascii(name) && strlen(string_bytes(name)) == (size_t)string_bytesize(name);
  return could_be_name ? index_of(named_encoding(name).id) : -1;
}

#define DEFINE_WELL_KNOWN(name, id)                                       \
  rb_encoding *rb_##name##_encoding(void) { return encoding_handle(id); } \
  int rb_##name##_encindex(void) { return id; }

DEFINE_WELL_KNOWN(ascii8bit, ENCODING_BINARY)
DEFINE_WELL_KNOWN(utf8, ENCODING_UTF_8)
DEFINE_WELL_KNOWN(usascii, ENCODING_US_ASCII)
DEFINE_WELL_KNOWN(locale, encoding_of_locale)
DEFINE_WELL_KNOWN(filesystem, encoding_default_external)

rb_encoding *rb_default_external_encoding(void) { return encoding_handle(encoding_default_external); }
rb_encoding *rb_default_internal_encoding(void) { return encoding_handle(encoding_default_internal); }
VALUE rb_enc_default_external(void) { return encoding_object(encoding_default_external); }
VALUE rb_enc_default_internal(void) { return encoding_object(encoding_default_internal); }

void rb_enc_set_default_external(VALUE encoding) {
  if (value_is_nil(encoding)) raise_error(classes.argument_error, "default external can not be nil");
  encoding_default_external = value_to_encoding(encoding);
}

void rb_enc_set_default_internal(VALUE encoding) {
  encoding_default_internal = value_is_nil(encoding) ? ENCODING_NONE : value_to_encoding(encoding);
}

int rb_define_dummy_encoding(const char *name) { return encoding_define_dummy(name); }

int rb_enc_alias(const char *alias, const char *name) {
  int index = rb_enc_find_index(name);
  if (index >= 0 && rb_enc_find_index(alias) != index) encoding_define_alias(index, alias);
  return index;
}

/* Of objects */

static NOINLINE EncodingId encoding_of_other(Value object) {
  if (!value_is_io(object)) return encoding_carried_by(object);
  const IO *io = (IO *)object;
  return io->readable || io->encodings.has_external ? io_text_encoding(io) : ENCODING_NONE;
}

static ALWAYS_INLINE EncodingId encoding_of(Value object) {
  return LIKELY(value_is_string(object)) ? string_encoding(object) : encoding_of_other(object);
}

int rb_enc_get_index(VALUE object) { return index_of(encoding_of(object)); }
rb_encoding *rb_enc_get(VALUE object) { return encoding_handle(encoding_of(object)); }
int rb_enc_capable(VALUE object) { return value_is_io(object) || encoding_of(object) != ENCODING_NONE; }

VALUE rb_obj_encoding(VALUE object) {
  if (encoding_of(object) == ENCODING_NONE) raise_error(classes.type_error, "unknown encoding");
  return encoding_object(encoding_of(object));
}

VALUE rb_enc_associate_index(VALUE string, int index) {
  if (value_is_frozen(string)) raise_frozen(string);
  if (!is_index(index)) raise_error(classes.encoding_error, "encoding index out of bound: %d", index);
  if (LIKELY(value_is_string(string)))
    string_set_encoding(string, index);
  else if (rb_enc_get_index(string) != index)
    raise_error(classes.argument_error, "cannot set encoding on non-encoding capable object");
  return string;
}

void rb_enc_set_index(VALUE string, int index) { rb_enc_associate_index(string, index); }

VALUE rb_enc_associate(VALUE string, rb_encoding *encoding) {
  return rb_enc_associate_index(string, encoding_from_handle(encoding));
}

void rb_enc_copy(VALUE string, VALUE source) {
  if (encoding_of(source) == ENCODING_NONE) raise_error(classes.argument_error, "unknown encoding");
  rb_enc_associate_index(string, encoding_of(source));
}

rb_encoding *rb_enc_compatible(VALUE a, VALUE b) { return encoding_handle(values_common_encoding(a, b)); }

rb_encoding *rb_enc_check(VALUE a, VALUE b) {
  rb_encoding *common = rb_enc_compatible(a, b);
  if (!common)
    raise_incompatible_encodings(encoding_carried_by(rb_obj_encoding(a)), encoding_carried_by(rb_obj_encoding(b)));
  return common;
}

int rb_enc_str_coderange(VALUE string) { return string_validity(string); }
int rb_enc_str_asciionly_p(VALUE string) { return string_is_ascii(string); }

/* Characters */

int rb_enc_precise_mbclen(const char *at, const char *end, rb_encoding *encoding) {
  enum { INVALID = -1, NEEDS_ONE_MORE = -2 };
  EncodingId id = encoding_from_handle(encoding);
  if (at >= end) return NEEDS_ONE_MORE;
  int size = encoding_character_size(id, at, end);
  if (size) return size;
  if (encoding_partial_size(id, at, end) < end - at) return INVALID;
  int needed = id == ENCODING_UTF_8 ? __builtin_clz(~((uint32_t)*at << 24)) : rb_enc_mbminlen(encoding);
  return INVALID - (int)max_int(needed - (end - at), 1);
}

int rb_enc_mbclen(const char *at, const char *end, rb_encoding *encoding) {
  int size = rb_enc_precise_mbclen(at, end, encoding);
  if (MBCLEN_CHARFOUND_P(size)) return size;
  return (int)(MBCLEN_NEEDMORE_P(size) ? end - at : min_int(end - at, rb_enc_mbminlen(encoding)));
}

unsigned int rb_enc_codepoint_len(const char *at, const char *end, int *size, rb_encoding *encoding) {
  if (at >= end) raise_error(classes.argument_error, "empty string");
  EncodingId id = encoding_from_handle(encoding);
  int found = encoding_character_size(id, at, end);
  if (!found) raise_error(classes.argument_error, "invalid byte sequence in %s", encoding_name(id));
  if (size) *size = found;
  return encoding_decode(id, at, found);
}

unsigned int rb_enc_mbc_to_codepoint(const char *at, const char *end, rb_encoding *encoding) {
  EncodingId id = encoding_from_handle(encoding);
  return at < end ? encoding_decode(id, at, rb_enc_mbclen(at, end, encoding)) : 0;
}

int rb_enc_ascget(const char *at, const char *end, int *size, rb_encoding *encoding) {
  int found = rb_enc_precise_mbclen(at, end, encoding);
  uint32_t code = found > 0 ? encoding_decode(encoding_from_handle(encoding), at, found) : UINT32_MAX;
  if (code >= 0x80) return -1;
  if (size) *size = found;
  return (int)code;
}

int rb_enc_mbcput(unsigned int code, void *bytes, rb_encoding *encoding) {
  char encoded[ENCODING_MAX_CHARACTER_SIZE] = {(char)code};
  int size =
      encoding->max_enc_len == 1 ? code <= UINT8_MAX : encoding_encode(encoding_from_handle(encoding), code, encoded);
  if (!size) raise_error(classes.range_error, "invalid codepoint 0x%X in %s", code, encoding->name);
  memcpy(bytes, encoded, size);
  return size;
}

int rb_enc_codelen(int code, rb_encoding *encoding) {
  char bytes[ENCODING_MAX_CHARACTER_SIZE];
  return rb_enc_mbcput(code, bytes, encoding);
}

VALUE rb_enc_uint_chr(unsigned int code, rb_encoding *encoding) {
  return CALL(value_from_int(code), "chr", ARGS(encoding_object(encoding_from_handle(encoding))));
}

long rb_enc_strlen(const char *start, const char *end, rb_encoding *encoding) {
  return string_length(STRING_VIEW(start, end - start, encoding_from_handle(encoding)));
}

char *rb_enc_nth(const char *start, const char *end, long index, rb_encoding *encoding) {
  for (; index > 0 && start < end; index--) start += encoding_step(encoding_from_handle(encoding), start, end);
  return (char *)start;
}

long rb_memsearch(const void *needle, long needle_size, const void *text, long size, rb_encoding *encoding) {
  const char *start = text, *end = start + size;
  for (const char *at = start; (at = memmem(at, end - at, needle, needle_size)); at++)
    if ((at - start) % rb_enc_mbminlen(encoding) == 0) return at - start;
  return -1;
}

OnigUChar *onigenc_get_left_adjust_char_head(OnigEncoding encoding, const OnigUChar *start, const OnigUChar *at,
                                             const OnigUChar *end) {
  if (at <= start || at >= end) return (OnigUChar *)at;
  return (OnigUChar *)encoding_character_start(encoding_from_handle(encoding), (const char *)start, (const char *)at,
                                               (const char *)end);
}

OnigUChar *onigenc_get_right_adjust_char_head(OnigEncoding encoding, const OnigUChar *start, const OnigUChar *at,
                                              const OnigUChar *end) {
  OnigUChar *head = onigenc_get_left_adjust_char_head(encoding, start, at, end);
  return head < at ? head + rb_enc_mbclen((const char *)head, (const char *)end, encoding) : head;
}

OnigUChar *onigenc_get_prev_char_head(OnigEncoding encoding, const OnigUChar *start, const OnigUChar *at,
                                      const OnigUChar *end) {
  return at <= start ? NULL : onigenc_get_left_adjust_char_head(encoding, start, at - 1, end);
}

int rutile_character_is(OnigEncoding encoding, OnigCodePoint code, OnigCtype kind) {
#define SAME(name) [ONIGENC_CTYPE_##name] = UNICODE_##name
  static const UnicodeClass kinds[] = {SAME(ALPHA), SAME(BLANK),  SAME(CNTRL), SAME(DIGIT), SAME(GRAPH),
                                       SAME(LOWER), SAME(PRINT),  SAME(PUNCT), SAME(SPACE), SAME(UPPER),
                                       SAME(WORD),  SAME(XDIGIT), SAME(ALNUM), SAME(ASCII)};
#undef SAME
  if (kind == ONIGENC_CTYPE_NEWLINE) return code == '\n';
  return kind < COUNT_OF(kinds) && letters_is(encoding_from_handle(encoding), kinds[kind], code);
}

int rutile_fold_character(OnigEncoding encoding, const OnigUChar **at, const OnigUChar *end, OnigUChar *folded) {
  int size = 0;
  uint32_t code = rb_enc_codepoint_len((const char *)*at, (const char *)end, &size, encoding);
  *at += size;
  uint32_t codes[UNICODE_MAX_EXPANSION] = {rb_tolower((int)code)};
  int count = code < 0x80 ? 1 : letters_map_case(encoding_from_handle(encoding), CASE_FOLD, code, codes);
  int written = 0;
  for (int i = 0; i < count; i++) written += rb_enc_mbcput(codes[i], folded + written, encoding);
  return written;
}
