/* Converting between encodings for extensions. An rb_econv_t keeps an Encoding::Converter alive. */
#include "capi/data.h"
#include "core/encoding/converter.h"
#include "vm/unwind.h"

_Static_assert((int)ECONV_PARTIAL_INPUT == CONVERT_PARTIAL_INPUT && (int)ECONV_UNDEF_REPLACE == CONVERT_UNDEF_REPLACE &&
                   (int)ECONV_XML_ATTR_QUOTE_DECORATOR == CONVERT_XML_ATTR_QUOTE,
               "the flags are Encoding::Converter's");

struct rb_econv_t {
  Value converter;
};

static ConversionOptions options_from(int flags, Value options) {
  if (!value_is_nil(options) && !(value_is_hash(options) && value_is_frozen(options)))
    raise_error(classes.argument_error, "expected options from rb_econv_prepare_opts");
  ConversionOptions parsed = conversion_options(options);
  parsed.flags = flags;
  return parsed;
}

int rb_econv_prepare_options(VALUE hash, VALUE *options, int flags) {
  ConversionOptions parsed = conversion_options(hash);
  Value rest = hash_new();
  if (parsed.replacement) hash_store(rest, value_from_symbol(SYM("replace")), parsed.replacement);
  if (parsed.fallback) hash_store(rest, value_from_symbol(SYM("fallback")), parsed.fallback);
  *options = hash_size(rest) ? rb_hash_freeze(rest) : VALUE_NIL;
  return flags | (int)parsed.flags;
}

int rb_econv_prepare_opts(VALUE hash, VALUE *options) { return rb_econv_prepare_options(hash, options, 0); }

/* Whole strings */

VALUE rb_str_encode(VALUE string, VALUE to, int flags, VALUE options) {
  NamedEncoding target = named_encoding(to);
  if (target.id == ENCODING_NONE) raise_converter_not_found(encoding_name(string_encoding(string)), target.name, flags);
  return string_convert(string, target.id, options_from(flags, options));
}

typedef struct {
  Value string;
  EncodingId from, to;
  ConversionOptions options;
} Request;

static Value convert(void *data) {
  const Request *request = data;
  Value source = string_copy(request->string);
  string_set_encoding(source, request->from);
  return string_convert(source, request->to, request->options);
}

/* VALUE_UNDEF after an EncodingError. */
static Value attempt(ProtectedFunction body, Request request) {
  Value error = VALUE_NIL;
  return rescue(body, &request, classes.encoding_error, &error);
}

VALUE rb_str_conv_enc_opts(VALUE string, rb_encoding *from, rb_encoding *to, int flags, VALUE options) {
  if (!from) from = rb_enc_get(string);
  if (!to || from == to) return string;
  EncodingId target = encoding_from_handle(to);
  if (target == ENCODING_BINARY || (rb_enc_asciicompat(to) && string_is_ascii(string)))
    return string_encoding(string) == target ? string : rb_enc_associate(rb_str_dup(string), to);
  Value result = attempt(convert, (Request){string, encoding_from_handle(from), target, options_from(flags, options)});
  return result == VALUE_UNDEF ? string : result;
}

VALUE rb_str_conv_enc(VALUE string, rb_encoding *from, rb_encoding *to) {
  return rb_str_conv_enc_opts(string, from, to, 0, VALUE_NIL);
}

VALUE rb_str_export_to_enc(VALUE string, rb_encoding *to) { return rb_str_conv_enc(string, NULL, to); }
VALUE rb_str_export(VALUE string) { return rb_str_export_to_enc(string, rb_default_external_encoding()); }
VALUE rb_str_export_locale(VALUE string) { return rb_str_export_to_enc(string, rb_locale_encoding()); }

/* Converters */

static Value open_converter(void *data) {
  const Request *request = data;
  return converter_new(request->from, request->to, request->options);
}

/* VALUE_UNDEF if there is none. Two empty names ask only for decorators. */
static Value converter_between(const char *from, const char *to, ConversionOptions options) {
  int source = *from || *to ? rb_enc_find_index(from) : ENCODING_BINARY;
  int target = *from || *to ? rb_enc_find_index(to) : ENCODING_BINARY;
  return source < 0 || target < 0 ? VALUE_UNDEF
                                  : attempt(open_converter, (Request){VALUE_NIL, source, target, options});
}

rb_econv_t *rb_econv_open_opts(const char *from, const char *to, int flags, VALUE options) {
  Value converter = converter_between(from, to, options_from(flags, options));
  if (converter == VALUE_UNDEF) return NULL;
  rb_econv_t *handle = memory_allocate(sizeof *handle);
  handle->converter = converter;
  rb_gc_register_address(&handle->converter);
  return handle;
}

rb_econv_t *rb_econv_open(const char *from, const char *to, int flags) {
  return rb_econv_open_opts(from, to, flags, VALUE_NIL);
}

void rb_econv_close(rb_econv_t *handle) {
  if (!handle) return;
  rb_gc_unregister_address(&handle->converter);
  memory_free(handle);
}

int rb_econv_has_convpath_p(const char *from, const char *to) {
  return converter_between(from, to, (ConversionOptions){0}) != VALUE_UNDEF;
}

rb_econv_result_t rb_econv_convert(rb_econv_t *handle, const unsigned char **source, const unsigned char *source_end,
                                   unsigned char **destination, unsigned char *destination_end, int flags) {
  static const rb_econv_result_t results[] = {
      [STATUS_SOURCE_EMPTY] = econv_source_buffer_empty,
      [STATUS_FINISHED] = econv_finished,
      [STATUS_DESTINATION_FULL] = econv_destination_buffer_full,
      [STATUS_AFTER_OUTPUT] = econv_after_output,
      [STATUS_INVALID] = econv_invalid_byte_sequence,
      [STATUS_INCOMPLETE] = econv_incomplete_input,
      [STATUS_UNDEFINED] = econv_undefined_conversion,
  };
  Converter *converter = as_converter(handle->converter);
  int64_t size = source ? source_end - *source : 0, room = destination ? destination_end - *destination : 0;
  Value input = rb_str_new(size ? (const char *)*source : "", size), output = rb_str_buf_new(0);
  ConversionStatus status = converter_run(converter, input, room, flags);
  converter_take_output(converter, output, room);
  if (size) *source += max_int(size - string_bytesize(input), 0);
  if (room) *destination = mempcpy(*destination, string_bytes(output), string_bytesize(output));
  return results[status];
}

VALUE rb_econv_make_exception(rb_econv_t *handle) { return converter_error(as_converter(handle->converter)); }

void rb_econv_check_error(rb_econv_t *handle) {
  Value error = rb_econv_make_exception(handle);
  if (!value_is_nil(error)) raise_exception(error);
}

VALUE rb_econv_str_append(rb_econv_t *handle, VALUE source, VALUE destination, int flags) {
  if (value_is_nil(destination)) destination = string_with_capacity(0, as_converter(handle->converter)->to);
  check_not_frozen(destination);
  converter_transfer(handle->converter, string_copy(source), destination, !(flags & ECONV_PARTIAL_INPUT));
  rb_econv_check_error(handle);
  return destination;
}

VALUE rb_econv_str_convert(rb_econv_t *handle, VALUE source, int flags) {
  return rb_econv_str_append(handle, source, VALUE_NIL, flags);
}
