/* Encodings, the characters of encoded text, and converting between encodings. */
#ifndef RUBY_ENCODING_H
#define RUBY_ENCODING_H
#include "ruby/onigmo.h"
RUBY_SYMBOL_EXPORT_BEGIN

/* There is one for each encoding, which lasts for good. */
typedef const OnigEncodingType rb_encoding;

/* Finding one. By name, the first two give -1 and BINARY if there is none. */

int rb_enc_find_index(const char *name);
rb_encoding *rb_enc_find(const char *name);
rb_encoding *rb_enc_from_index(int index);
/* From an Encoding or a name. For an unknown name these raise, give NULL and give -1. */
rb_encoding *rb_to_encoding(VALUE encoding);
rb_encoding *rb_find_encoding(VALUE encoding);
int rb_to_encoding_index(VALUE encoding);
VALUE rb_enc_from_encoding(rb_encoding *encoding);

rb_encoding *rb_ascii8bit_encoding(void);
rb_encoding *rb_utf8_encoding(void);
rb_encoding *rb_usascii_encoding(void);
rb_encoding *rb_locale_encoding(void);
rb_encoding *rb_filesystem_encoding(void);
rb_encoding *rb_default_external_encoding(void);
rb_encoding *rb_default_internal_encoding(void);
int rb_ascii8bit_encindex(void);
int rb_utf8_encindex(void);
int rb_usascii_encindex(void);
int rb_locale_encindex(void);
int rb_filesystem_encindex(void);
VALUE rb_enc_default_external(void);
VALUE rb_enc_default_internal(void);
void rb_enc_set_default_external(VALUE encoding);
void rb_enc_set_default_internal(VALUE encoding);

/* Adding one, or a name for one. Both return the index. */
int rb_define_dummy_encoding(const char *name);
int rb_enc_alias(const char *alias, const char *name);

int rb_enc_to_index(rb_encoding *encoding);
int rb_enc_dummy_p(rb_encoding *encoding);
int rb_enc_unicode_p(rb_encoding *encoding);
static inline const char *rb_enc_name(rb_encoding *encoding) { return encoding->name; }
static inline int rb_enc_mbminlen(rb_encoding *encoding) { return encoding->min_enc_len; }
static inline int rb_enc_mbmaxlen(rb_encoding *encoding) { return encoding->max_enc_len; }
static inline bool rb_enc_asciicompat(rb_encoding *encoding) {
  return encoding->min_enc_len == 1 && !encoding->is_dummy;
}

/* The encoding of an object: -1 or NULL if it has none. Only a String's can be changed. */

int rb_enc_get_index(VALUE object);
rb_encoding *rb_enc_get(VALUE object);
static inline bool rb_enc_str_asciicompat_p(VALUE string) { return rb_enc_asciicompat(rb_enc_get(string)); }
VALUE rb_obj_encoding(VALUE object);
int rb_enc_capable(VALUE object);
void rb_enc_set_index(VALUE string, int index);
VALUE rb_enc_associate_index(VALUE string, int index);
VALUE rb_enc_associate(VALUE string, rb_encoding *encoding);
void rb_enc_copy(VALUE string, VALUE source);
/* What the two would be in if joined. If they cannot be, the first gives NULL and the second raises. */
rb_encoding *rb_enc_compatible(VALUE a, VALUE b);
rb_encoding *rb_enc_check(VALUE a, VALUE b);

static inline int RB_ENCODING_GET(VALUE object) {
  return rutile_has_layout(object, RUTILE_LAYOUT_STRING) ? RSTRING(object)->encoding : rb_enc_get_index(object);
}
#define RB_ENCODING_GET_INLINED RB_ENCODING_GET
#define RB_ENCODING_SET rb_enc_set_index
#define RB_ENCODING_SET_INLINED rb_enc_set_index
#define RB_ENCODING_IS_ASCII8BIT(object) (RB_ENCODING_GET(object) == 0)
#define ENCODING_GET RB_ENCODING_GET
#define ENCODING_GET_INLINED RB_ENCODING_GET
#define ENCODING_SET rb_enc_set_index
#define ENCODING_SET_INLINED rb_enc_set_index
#define RUBY_ENCODING_INLINE_MAX 127
#define ENCODING_INLINE_MAX RUBY_ENCODING_INLINE_MAX
#define ENCODING_IS_ASCII8BIT RB_ENCODING_IS_ASCII8BIT
#define ENCODING_MAXNAMELEN 42

/* What is known of a String's bytes */

enum ruby_coderange_type {
  RUBY_ENC_CODERANGE_UNKNOWN,
  RUBY_ENC_CODERANGE_7BIT,
  RUBY_ENC_CODERANGE_VALID,
  RUBY_ENC_CODERANGE_BROKEN,
  RUBY_ENC_CODERANGE_MASK = RUBY_ENC_CODERANGE_BROKEN
};

int rb_enc_str_coderange(VALUE string); /* Never unknown. */
int rb_enc_str_asciionly_p(VALUE string);

static inline enum ruby_coderange_type RB_ENC_CODERANGE(VALUE string) {
  return (enum ruby_coderange_type)RSTRING(string)->coderange;
}
static inline int rutile_coderange(VALUE string) {
  return RB_ENC_CODERANGE(string) ? (int)RB_ENC_CODERANGE(string) : rb_enc_str_coderange(string);
}
#ifndef RUTILE_ENGINE
#define rb_enc_str_coderange(string) rutile_coderange(string)
#endif
static inline void RB_ENC_CODERANGE_SET(VALUE string, int range) { RSTRING(string)->coderange = (unsigned char)range; }
static inline bool RB_ENC_CODERANGE_CLEAN_P(int range) {
  return range == RUBY_ENC_CODERANGE_7BIT || range == RUBY_ENC_CODERANGE_VALID;
}
/* Of two strings, joined. */
static inline int RB_ENC_CODERANGE_AND(int a, int b) {
  if (a == RUBY_ENC_CODERANGE_7BIT) return b;
  if (a != RUBY_ENC_CODERANGE_VALID) return RUBY_ENC_CODERANGE_UNKNOWN;
  return b == RUBY_ENC_CODERANGE_7BIT ? a : b;
}
static inline void RB_ENCODING_CODERANGE_SET(VALUE string, int index, int range) {
  rb_enc_set_index(string, index);
  RB_ENC_CODERANGE_SET(string, range);
}
#define RB_ENC_CODERANGE_CLEAR(string) RB_ENC_CODERANGE_SET((string), RUBY_ENC_CODERANGE_UNKNOWN)
#define RB_ENC_CODERANGE_ASCIIONLY(string) (RB_ENC_CODERANGE(string) == RUBY_ENC_CODERANGE_7BIT)
#define ENC_CODERANGE_UNKNOWN RUBY_ENC_CODERANGE_UNKNOWN
#define ENC_CODERANGE_7BIT RUBY_ENC_CODERANGE_7BIT
#define ENC_CODERANGE_VALID RUBY_ENC_CODERANGE_VALID
#define ENC_CODERANGE_BROKEN RUBY_ENC_CODERANGE_BROKEN
#define ENC_CODERANGE_MASK RUBY_ENC_CODERANGE_MASK
#define ENC_CODERANGE RB_ENC_CODERANGE
#define ENC_CODERANGE_SET RB_ENC_CODERANGE_SET
#define ENC_CODERANGE_CLEAR RB_ENC_CODERANGE_CLEAR
#define ENC_CODERANGE_CLEAN_P RB_ENC_CODERANGE_CLEAN_P
#define ENC_CODERANGE_AND RB_ENC_CODERANGE_AND
#define ENC_CODERANGE_ASCIIONLY RB_ENC_CODERANGE_ASCIIONLY
#define ENCODING_CODERANGE_SET RB_ENCODING_CODERANGE_SET

/* Strings, Symbols and Regexps. NULL for an encoding means BINARY. */

VALUE rb_enc_str_new(const char *bytes, long size, rb_encoding *encoding);
VALUE rb_enc_str_new_cstr(const char *text, rb_encoding *encoding);
VALUE rb_enc_str_new_static(const char *bytes, long size, rb_encoding *encoding);
#define rb_enc_str_new_lit(literal, encoding) rb_enc_str_new(RUTILE_LITERAL(literal), (encoding))
#define rb_enc_str_new_literal rb_enc_str_new_lit
VALUE rb_enc_interned_str(const char *bytes, long size, rb_encoding *encoding);
VALUE rb_enc_interned_str_cstr(const char *text, rb_encoding *encoding);
VALUE rb_external_str_new_with_enc(const char *bytes, long size, rb_encoding *encoding);
VALUE rb_enc_str_buf_cat(VALUE string, const char *bytes, long size, rb_encoding *encoding);
VALUE rb_enc_uint_chr(unsigned int code, rb_encoding *encoding);
RUTILE_PRINTF(2, 3) VALUE rb_enc_sprintf(rb_encoding *encoding, const char *format, ...);
RUTILE_PRINTF(2, 0) VALUE rb_enc_vsprintf(rb_encoding *encoding, const char *format, va_list arguments);
RUTILE_NORETURN RUTILE_PRINTF(3, 4) void rb_enc_raise(rb_encoding *encoding, VALUE klass, const char *format, ...);
ID rb_intern3(const char *bytes, long size, rb_encoding *encoding);
int rb_enc_symname_p(const char *name, rb_encoding *encoding);
int rb_enc_symname2_p(const char *name, long size, rb_encoding *encoding);
ID rb_check_id_cstr(const char *bytes, long size, rb_encoding *encoding);
VALUE rb_check_symbol_cstr(const char *bytes, long size, rb_encoding *encoding);
VALUE rb_enc_reg_new(const char *source, long size, rb_encoding *encoding, int options);

/* Characters */

/* Its size, or with the "precise" one a result for the MBCLEN macros. */
int rb_enc_mbclen(const char *at, const char *end, rb_encoding *encoding);
int rb_enc_precise_mbclen(const char *at, const char *end, rb_encoding *encoding);
#define rb_enc_fast_mbclen rb_enc_mbclen
#define MBCLEN_CHARFOUND_P(result) ((result) > 0)
#define MBCLEN_CHARFOUND_LEN(result) (result)
#define MBCLEN_INVALID_P(result) ((result) == -1)
#define MBCLEN_NEEDMORE_P(result) ((result) < -1)
#define MBCLEN_NEEDMORE_LEN(result) (-1 - (result))

/* Its code. The first raises ArgumentError if it is invalid, and the last gives -1 unless it is ASCII. */
unsigned int rb_enc_codepoint_len(const char *at, const char *end, int *size, rb_encoding *encoding);
unsigned int rb_enc_mbc_to_codepoint(const char *at, const char *end, rb_encoding *encoding);
int rb_enc_ascget(const char *at, const char *end, int *size, rb_encoding *encoding);
#define rb_enc_codepoint(at, end, encoding) rb_enc_codepoint_len((at), (end), NULL, (encoding))
#define rb_enc_is_newline(at, end, encoding) (rb_enc_ascget((at), (end), NULL, (encoding)) == '\n')

int rb_enc_codelen(int code, rb_encoding *encoding);
int rb_enc_mbcput(unsigned int code, void *bytes, rb_encoding *encoding);
#define rb_enc_code_to_mbclen rb_enc_codelen

long rb_enc_strlen(const char *start, const char *end, rb_encoding *encoding);
char *rb_enc_nth(const char *start, const char *end, long index, rb_encoding *encoding);
/* The offset of `needle` in `text`, or -1. */
long rb_memsearch(const void *needle, long needle_size, const void *text, long size, rb_encoding *encoding);

#define RUTILE_CHARACTER_HEAD(side, start, at, end, encoding)                                              \
  ((char *)onigenc_get_##side##_char_head((encoding), (const OnigUChar *)(start), (const OnigUChar *)(at), \
                                          (const OnigUChar *)(end)))
#define rb_enc_left_char_head(...) RUTILE_CHARACTER_HEAD(left_adjust, __VA_ARGS__)
#define rb_enc_right_char_head(...) RUTILE_CHARACTER_HEAD(right_adjust, __VA_ARGS__)
#define rb_enc_prev_char(...) RUTILE_CHARACTER_HEAD(prev, __VA_ARGS__)

#define rb_enc_isctype(code, kind, encoding) (rutile_character_is((encoding), (code), (kind)) != 0)
#define rb_enc_isascii(code, encoding) rb_enc_isctype((code), ONIGENC_CTYPE_ASCII, (encoding))
#define rb_enc_isalpha(code, encoding) rb_enc_isctype((code), ONIGENC_CTYPE_ALPHA, (encoding))
#define rb_enc_isalnum(code, encoding) rb_enc_isctype((code), ONIGENC_CTYPE_ALNUM, (encoding))
#define rb_enc_islower(code, encoding) rb_enc_isctype((code), ONIGENC_CTYPE_LOWER, (encoding))
#define rb_enc_isupper(code, encoding) rb_enc_isctype((code), ONIGENC_CTYPE_UPPER, (encoding))
#define rb_enc_iscntrl(code, encoding) rb_enc_isctype((code), ONIGENC_CTYPE_CNTRL, (encoding))
#define rb_enc_ispunct(code, encoding) rb_enc_isctype((code), ONIGENC_CTYPE_PUNCT, (encoding))
#define rb_enc_isprint(code, encoding) rb_enc_isctype((code), ONIGENC_CTYPE_PRINT, (encoding))
#define rb_enc_isspace(code, encoding) rb_enc_isctype((code), ONIGENC_CTYPE_SPACE, (encoding))
#define rb_enc_isdigit(code, encoding) rb_enc_isctype((code), ONIGENC_CTYPE_DIGIT, (encoding))
#define rb_enc_tolower(code, encoding) rb_tolower(code)
#define rb_enc_toupper(code, encoding) rb_toupper(code)

/* Converting whole strings. `options` are String#encode's, after rb_econv_prepare_opts. */

VALUE rb_str_encode(VALUE string, VALUE to, int flags, VALUE options);
/* These give the string itself if it needs no conversion, or has none. */
VALUE rb_str_conv_enc(VALUE string, rb_encoding *from, rb_encoding *to);
VALUE rb_str_conv_enc_opts(VALUE string, rb_encoding *from, rb_encoding *to, int flags, VALUE options);
VALUE rb_str_export_to_enc(VALUE string, rb_encoding *to);

/* Converting a piece at a time */

enum ruby_econv_flag_type {
  RUBY_ECONV_ERROR_HANDLER_MASK = 0xFF,
  RUBY_ECONV_INVALID_MASK = 0xF,
  RUBY_ECONV_INVALID_REPLACE = 0x2,
  RUBY_ECONV_UNDEF_MASK = 0xF0,
  RUBY_ECONV_UNDEF_REPLACE = 0x20,
  RUBY_ECONV_UNDEF_HEX_CHARREF = 0x30,
  RUBY_ECONV_DECORATOR_MASK = 0x11FF00,
  RUBY_ECONV_NEWLINE_DECORATOR_MASK = 0x7F00,
  RUBY_ECONV_UNIVERSAL_NEWLINE_DECORATOR = 0x100,
  RUBY_ECONV_CRLF_NEWLINE_DECORATOR = 0x1000,
  RUBY_ECONV_CR_NEWLINE_DECORATOR = 0x2000,
  RUBY_ECONV_LF_NEWLINE_DECORATOR = 0x4000,
  RUBY_ECONV_XML_TEXT_DECORATOR = 0x8000,
  RUBY_ECONV_XML_ATTR_CONTENT_DECORATOR = 0x10000,
  RUBY_ECONV_XML_ATTR_QUOTE_DECORATOR = 0x100000,
  RUBY_ECONV_DEFAULT_NEWLINE_DECORATOR = 0x0,
  RUBY_ECONV_PARTIAL_INPUT = 0x20000,
  RUBY_ECONV_AFTER_OUTPUT = 0x40000
};
#define ECONV_ERROR_HANDLER_MASK RUBY_ECONV_ERROR_HANDLER_MASK
#define ECONV_INVALID_MASK RUBY_ECONV_INVALID_MASK
#define ECONV_INVALID_REPLACE RUBY_ECONV_INVALID_REPLACE
#define ECONV_UNDEF_MASK RUBY_ECONV_UNDEF_MASK
#define ECONV_UNDEF_REPLACE RUBY_ECONV_UNDEF_REPLACE
#define ECONV_UNDEF_HEX_CHARREF RUBY_ECONV_UNDEF_HEX_CHARREF
#define ECONV_DECORATOR_MASK RUBY_ECONV_DECORATOR_MASK
#define ECONV_NEWLINE_DECORATOR_MASK RUBY_ECONV_NEWLINE_DECORATOR_MASK
#define ECONV_UNIVERSAL_NEWLINE_DECORATOR RUBY_ECONV_UNIVERSAL_NEWLINE_DECORATOR
#define ECONV_CRLF_NEWLINE_DECORATOR RUBY_ECONV_CRLF_NEWLINE_DECORATOR
#define ECONV_CR_NEWLINE_DECORATOR RUBY_ECONV_CR_NEWLINE_DECORATOR
#define ECONV_LF_NEWLINE_DECORATOR RUBY_ECONV_LF_NEWLINE_DECORATOR
#define ECONV_XML_TEXT_DECORATOR RUBY_ECONV_XML_TEXT_DECORATOR
#define ECONV_XML_ATTR_CONTENT_DECORATOR RUBY_ECONV_XML_ATTR_CONTENT_DECORATOR
#define ECONV_XML_ATTR_QUOTE_DECORATOR RUBY_ECONV_XML_ATTR_QUOTE_DECORATOR
#define ECONV_DEFAULT_NEWLINE_DECORATOR RUBY_ECONV_DEFAULT_NEWLINE_DECORATOR
#define ECONV_PARTIAL_INPUT RUBY_ECONV_PARTIAL_INPUT
#define ECONV_AFTER_OUTPUT RUBY_ECONV_AFTER_OUTPUT

typedef enum {
  econv_invalid_byte_sequence,
  econv_undefined_conversion,
  econv_destination_buffer_full,
  econv_source_buffer_empty,
  econv_finished,
  econv_after_output,
  econv_incomplete_input
} rb_econv_result_t;

typedef struct rb_econv_t rb_econv_t;

/* Splits a Hash of options into flags, which it returns, and what flags cannot say. */
int rb_econv_prepare_opts(VALUE hash, VALUE *options);
int rb_econv_prepare_options(VALUE hash, VALUE *options, int flags);
/* NULL if there is no such conversion. */
rb_econv_t *rb_econv_open(const char *from, const char *to, int flags);
rb_econv_t *rb_econv_open_opts(const char *from, const char *to, int flags, VALUE options);
void rb_econv_close(rb_econv_t *converter);
int rb_econv_has_convpath_p(const char *from, const char *to);
/* Moves `*source` past what it read, and `*destination` past what it wrote. */
rb_econv_result_t rb_econv_convert(rb_econv_t *converter, const unsigned char **source, const unsigned char *source_end,
                                   unsigned char **destination, unsigned char *destination_end, int flags);
/* The error of the last conversion: raised, or as an exception or nil. */
void rb_econv_check_error(rb_econv_t *converter);
VALUE rb_econv_make_exception(rb_econv_t *converter);
/* These raise the errors. `destination` may be nil. */
VALUE rb_econv_str_convert(rb_econv_t *converter, VALUE source, int flags);
VALUE rb_econv_str_append(rb_econv_t *converter, VALUE source, VALUE destination, int flags);

RUBY_SYMBOL_EXPORT_END

/* As in ruby/api/macro_names.h. */
#define RB_ENCODING_GET RB_ENCODING_GET
#define RB_ENC_CODERANGE RB_ENC_CODERANGE
#define rb_enc_asciicompat rb_enc_asciicompat
#define rb_enc_mbmaxlen rb_enc_mbmaxlen
#define rb_enc_mbminlen rb_enc_mbminlen
#define rb_enc_name rb_enc_name
#define rb_enc_str_asciicompat_p rb_enc_str_asciicompat_p
#define rb_enc_str_new rb_enc_str_new
#define rb_enc_str_new_cstr rb_enc_str_new_cstr
#endif
