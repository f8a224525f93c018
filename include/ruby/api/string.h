/* Strings. Those made here are BINARY unless the name says otherwise; ruby/encoding.h has the rest.
 *
 * Before writing through RSTRING_PTR to a string that it did not just make, an extension calls rb_str_modify, which
 * gives the string bytes of its own and forgets whether they were valid. */
#ifndef RUBY_API_STRING_H
#define RUBY_API_STRING_H

struct RString {
  struct RBasic basic;
  char *ptr; /* NUL-terminated. */
  long len;
  unsigned char encoding, coderange;
};

#define RSTRING(string) ((struct RString *)(string))
static inline char *RSTRING_PTR(VALUE string) { return RSTRING(string)->ptr; }
static inline long RSTRING_LEN(VALUE string) { return RSTRING(string)->len; }
static inline char *RSTRING_END(VALUE string) { return RSTRING_PTR(string) + RSTRING_LEN(string); }
static inline int RSTRING_LENINT(VALUE string) { return rb_long2int(RSTRING_LEN(string)); }
#define RSTRING_PTR RSTRING_PTR
#define RSTRING_LEN RSTRING_LEN
#define RSTRING_END RSTRING_END
#define RSTRING_LENINT RSTRING_LENINT
#define RSTRING_GETMEM(string, bytes, size) ((bytes) = RSTRING_PTR(string), (size) = RSTRING_LEN(string))

/* Converting. The first three replace the variable with what `to_str` gives. */

VALUE rb_string_value(volatile VALUE *variable);
char *rb_string_value_ptr(volatile VALUE *variable);
char *rb_string_value_cstr(volatile VALUE *variable); /* Raises ArgumentError if it has a NUL. */
VALUE rb_str_to_str(VALUE value);
VALUE rb_check_string_type(VALUE value);
VALUE rb_String(VALUE value);
VALUE rb_obj_as_string(VALUE value);

static inline VALUE rutile_string_value(volatile VALUE *variable) {
  VALUE value = *variable;
  return rutile_has_layout(value, RUTILE_LAYOUT_STRING) ? value : rb_string_value(variable);
}
#define StringValue(variable) rutile_string_value(&(variable))
#define StringValuePtr(variable) RSTRING_PTR(StringValue(variable))
#define StringValueCStr(variable) rb_string_value_cstr(&(variable))
#define SafeStringValue StringValue
#define ExportStringValue(variable) ((variable) = rb_str_export(StringValue(variable)))

/* Making. Given NULL for the bytes, the string is that many zeros. The "static" ones copy too. */

VALUE rb_str_new(const char *bytes, long size);
VALUE rb_str_new_cstr(const char *text);
VALUE rb_str_new_static(const char *bytes, long size);
VALUE rb_usascii_str_new(const char *bytes, long size);
VALUE rb_usascii_str_new_cstr(const char *text);
VALUE rb_usascii_str_new_static(const char *bytes, long size);
VALUE rb_utf8_str_new(const char *bytes, long size);
VALUE rb_utf8_str_new_cstr(const char *text);
VALUE rb_utf8_str_new_static(const char *bytes, long size);
VALUE rb_external_str_new(const char *bytes, long size);
VALUE rb_external_str_new_cstr(const char *text);
VALUE rb_locale_str_new(const char *bytes, long size);
VALUE rb_locale_str_new_cstr(const char *text);
VALUE rb_filesystem_str_new(const char *bytes, long size);
VALUE rb_filesystem_str_new_cstr(const char *text);
VALUE rb_str_new_with_class(VALUE model, const char *bytes, long size);
VALUE rb_str_buf_new(long capacity);
VALUE rb_str_buf_new_cstr(const char *text);
VALUE rb_str_tmp_new(long size); /* Hidden, as by rb_obj_hide. */
VALUE rb_interned_str(const char *bytes, long size);
VALUE rb_interned_str_cstr(const char *text);
VALUE rb_str_to_interned_str(VALUE string);

#define RUTILE_LITERAL(literal) "" literal, (long)sizeof(literal) - 1
#define rb_strlen_lit(literal) (sizeof("" literal) - 1)
#define rb_str_new_lit(literal) rb_str_new(RUTILE_LITERAL(literal))
#define rb_usascii_str_new_lit(literal) rb_usascii_str_new(RUTILE_LITERAL(literal))
#define rb_utf8_str_new_lit(literal) rb_utf8_str_new(RUTILE_LITERAL(literal))
#define rb_str_new_literal rb_str_new_lit
#define rb_usascii_str_new_literal rb_usascii_str_new_lit
#define rb_utf8_str_new_literal rb_utf8_str_new_lit

/* Copying. All but the last two keep the class. */

VALUE rb_str_dup(VALUE string);
VALUE rb_str_new_shared(VALUE string);
VALUE rb_str_new_frozen(VALUE string);
VALUE rb_str_dup_frozen(VALUE string);
VALUE rb_str_resurrect(VALUE string);
VALUE rb_str_subseq(VALUE string, long offset, long size);

/* Changing */

void rb_str_modify(VALUE string);
void rb_str_modify_expand(VALUE string, long extra);
size_t rb_str_capacity(VALUE string);
/* Within the capacity. */
void rb_str_set_len(VALUE string, long size);
VALUE rb_str_resize(VALUE string, long size);
VALUE rb_str_drop_bytes(VALUE string, long size);
VALUE rb_str_replace(VALUE string, VALUE other);
void rb_str_update(VALUE string, long index, long count, VALUE other);
VALUE rb_str_freeze(VALUE string);
/* Any change between these two raises RuntimeError. */
VALUE rb_str_locktmp(VALUE string);
VALUE rb_str_unlocktmp(VALUE string);
/* Lets go of the bytes, and leaves it empty. */
void rb_str_free(VALUE string);

VALUE rb_str_cat(VALUE string, const char *bytes, long size);
VALUE rb_str_cat_cstr(VALUE string, const char *text);
VALUE rb_str_buf_cat_ascii(VALUE string, const char *text);
VALUE rb_str_append(VALUE string, VALUE other);
VALUE rb_str_buf_append(VALUE string, VALUE other);
VALUE rb_str_concat(VALUE string, VALUE other_or_code_point);

/* Reading */

VALUE rb_str_length(VALUE string);
long rb_str_strlen(VALUE string);
long rb_str_offset(VALUE string, long index);
long rb_str_sublen(VALUE string, long offset);
/* Where `*count` characters from `index` begin, or NULL. Leaves their size in `*count`. */
char *rb_str_subpos(VALUE string, long index, long *count);
VALUE rb_str_substr(VALUE string, long index, long count);
int rb_str_cmp(VALUE a, VALUE b);
int rb_str_comparable(VALUE a, VALUE b);
VALUE rb_str_equal(VALUE string, VALUE other);
unsigned long rb_str_hash(VALUE string);
int rb_str_hash_cmp(VALUE a, VALUE b);
void rb_must_asciicompat(VALUE string);

VALUE rb_str_plus(VALUE string, VALUE other);
VALUE rb_str_times(VALUE string, VALUE count);
VALUE rb_str_split(VALUE string, const char *separator);
VALUE rb_str_succ(VALUE string);
VALUE rb_str_scrub(VALUE string, VALUE replacement);
VALUE rb_str_inspect(VALUE string);
VALUE rb_str_dump(VALUE string);
VALUE rb_str_export(VALUE string);
VALUE rb_str_export_locale(VALUE string);

#define rb_str_new2 rb_str_new_cstr
#define rb_str_new3 rb_str_new_shared
#define rb_str_new4 rb_str_new_frozen
#define rb_str_new5 rb_str_new_with_class
#define rb_usascii_str_new2 rb_usascii_str_new_cstr
#define rb_str_buf_new2 rb_str_buf_new_cstr
#define rb_str_cat2 rb_str_cat_cstr
#define rb_str_buf_cat rb_str_cat
#define rb_str_buf_cat2 rb_str_cat_cstr

/* Formatting: as printf, and also "%" PRIsVALUE for an object's `to_s`, or "%+" PRIsVALUE for its `inspect`. */

RUTILE_PRINTF(1, 2) VALUE rb_sprintf(const char *format, ...);
RUTILE_PRINTF(1, 0) VALUE rb_vsprintf(const char *format, va_list arguments);
RUTILE_PRINTF(2, 3) VALUE rb_str_catf(VALUE string, const char *format, ...);
RUTILE_PRINTF(2, 0) VALUE rb_str_vcatf(VALUE string, const char *format, va_list arguments);
RUTILE_PRINTF(3, 4) int ruby_snprintf(char *buffer, size_t size, const char *format, ...);
RUTILE_PRINTF(3, 0) int ruby_vsnprintf(char *buffer, size_t size, const char *format, va_list arguments);
/* These two are Kernel#sprintf. */
VALUE rb_str_format(int argc, const VALUE *argv, VALUE format);
VALUE rb_f_sprintf(int argc, const VALUE *argv);

int rb_memcicmp(const void *a, const void *b, long size);
int rb_uv_to_utf8(char bytes[6], unsigned long code_point);
#endif
