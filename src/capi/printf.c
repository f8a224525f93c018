/* printf with PRIsVALUE. Each directive but that one goes to the C library by itself, with its argument. */
#include <errno.h>

#include "capi/data.h"
#include "core/string/string.h"

enum { UNSET = -1, MAX_FLAGS = 8 };

typedef struct {
  char flags[MAX_FLAGS];
  int width, precision;
  const char *length; /* "l", "hh" and so on, followed by the conversion. */
  int length_size;
} Field;

static bool has_flag(const Field *field, char flag) { return strchr(field->flags, flag); }

static void add_flag(Field *field, char flag) {
  if (!has_flag(field, flag)) field->flags[strlen(field->flags)] = flag;
}

static int read_number(const char **at, va_list *arguments) {
  if (**at == '*') return ++*at, va_arg(*arguments, int);
  return ascii_is_digit(**at) ? (int)min_int(strtol(*at, (char **)at, 10), INT_MAX) : 0;
}

/* `at` is just after the percent sign. */
static Field read_field(const char *at, va_list *arguments) {
  Field field = {.precision = UNSET};
  for (; *at && strchr("-+ #0'", *at); at++) add_flag(&field, *at);
  field.width = read_number(&at, arguments);
  if (field.width < 0) add_flag(&field, '-');
  field.width = (int)min_int(labs(field.width), INT_MAX);
  if (*at == '.') at++, field.precision = read_number(&at, arguments);
  field.length = at;
  field.length_size = (int)strspn(at, "hlqLjzt");
  return field;
}

static void append_padded(Value text, const Field *field, Value piece) {
  int64_t padding = field->width - string_bytesize(piece);
  if (!has_flag(field, '-')) string_append_repeated(text, ' ', padding);
  if (string_common_encoding(text, piece) == ENCODING_NONE) {
    piece = rb_str_conv_enc_opts(piece, NULL, rb_enc_get(text), ECONV_UNDEF_REPLACE | ECONV_INVALID_REPLACE, VALUE_NIL);
    string_append_bytes(text, string_bytes(piece), string_bytesize(piece));
  } else {
    string_append(text, piece);
  }
  if (has_flag(field, '-')) string_append_repeated(text, ' ', padding);
}

static void append_object(Value text, const Field *field, Value object) {
  Value piece = has_flag(field, '+') ? value_inspect(object) : value_to_s(object);
  if (field->precision >= 0 && field->precision < string_bytesize(piece))
    piece = string_byte_slice(piece, 0, string_character_start(piece, field->precision));
  append_padded(text, field, piece);
}

static bool is_wide(const Field *field) { return field->length_size && *field->length != 'h'; }

static void append_field(Value text, const Field *field, va_list *arguments) {
  char conversion = field->length[field->length_size], format[32];
  snprintf(format, sizeof format, "%%%s*.*%.*s%c", field->flags, (int)min_int(field->length_size, 2), field->length,
           conversion);
#define APPEND(type) string_append_printf(text, format, field->width, field->precision, va_arg(*arguments, type))
  if (conversion == '%')
    string_append_byte(text, '%');
  else if (conversion && strchr("sp", conversion))
    APPEND(void *);
  else if (conversion && strchr("diouxXc", conversion))
    is_wide(field) ? APPEND(long) : APPEND(int);
  else if (conversion && strchr("aAeEfFgG", conversion))
    *field->length == 'L' ? APPEND(long double) : APPEND(double);
  else
    raise_error(classes.argument_error, "malformed format string - %%%s", field->length);
#undef APPEND
}

VALUE rb_str_vcatf(VALUE text, const char *format, va_list given) {
  int error = errno; /* Messages are often made between a failure and reporting it. */
  text = value_to_str(text);
  check_not_frozen(text);
  va_list arguments;
  va_copy(arguments, given);
  for (const char *percent; (percent = strchr(format, '%'));) {
    string_append_bytes(text, format, percent - format);
    Field field = read_field(percent + 1, &arguments);
    bool is_object = strncmp(field.length, PRIsVALUE, strlen(PRIsVALUE)) == 0;
    if (is_object)
      append_object(text, &field, va_arg(arguments, VALUE));
    else
      append_field(text, &field, &arguments);
    format = field.length + (is_object ? (int)strlen(PRIsVALUE) : field.length_size + 1);
  }
  va_end(arguments);
  string_append_text(text, format);
  errno = error;
  return text;
}

VALUE rb_enc_vsprintf(rb_encoding *encoding, const char *format, va_list arguments) {
  if (encoding && rb_enc_mbminlen(encoding) > 1)
    raise_error(classes.argument_error, "cannot construct wchar_t based encoding string: %s", encoding->name);
  Value text = string_with_capacity((int64_t)strlen(format) * 2, encoding_from_handle(encoding));
  return rb_str_vcatf(text, format, arguments);
}

VALUE rb_vsprintf(const char *format, va_list arguments) { return rb_enc_vsprintf(NULL, format, arguments); }

int ruby_vsnprintf(char *buffer, size_t size, const char *format, va_list arguments) {
  return vsnprintf(buffer, size, format, arguments);
}

/* The value of `call`, which may use `arguments`: those after `format`. */
#define WITH_ARGUMENTS(call)          \
  __extension__({                     \
    va_list arguments;                \
    va_start(arguments, format);      \
    __typeof__(call) result = (call); \
    va_end(arguments);                \
    result;                           \
  })

VALUE rb_sprintf(const char *format, ...) { return WITH_ARGUMENTS(rb_vsprintf(format, arguments)); }
VALUE rb_str_catf(VALUE text, const char *format, ...) { return WITH_ARGUMENTS(rb_str_vcatf(text, format, arguments)); }

VALUE rb_enc_sprintf(rb_encoding *encoding, const char *format, ...) {
  return WITH_ARGUMENTS(rb_enc_vsprintf(encoding, format, arguments));
}

void rb_enc_raise(rb_encoding *encoding, VALUE klass, const char *format, ...) {
  rb_exc_raise(rb_exc_new_str(klass, WITH_ARGUMENTS(rb_enc_vsprintf(encoding, format, arguments))));
}

int ruby_snprintf(char *buffer, size_t size, const char *format, ...) {
  return WITH_ARGUMENTS(vsnprintf(buffer, size, format, arguments));
}

VALUE rb_str_format(int argc, const VALUE *argv, VALUE format) {
  return format_values(value_to_str(format), args_from(argc, argv));
}

VALUE rb_f_sprintf(int argc, const VALUE *argv) {
  if (argc < 1) raise_error(classes.argument_error, "too few arguments");
  return rb_str_format(argc - 1, argv + 1, argv[0]);
}
