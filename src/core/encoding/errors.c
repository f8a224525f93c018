/* The exceptions of a conversion, which keep what went wrong in hidden variables. */
#include "core/encoding/converter.h"
#include "core/string/string.h"

static Class *undefined_conversion_error, *invalid_byte_sequence_error, *converter_not_found_error;

const char *conversion_description(const char *from, const char *to, uint32_t flags) {
  Value text = string_printf("%s%s%s", from, *from && *to ? " to " : "", to);
  const char *separator = string_bytesize(text) ? " with " : "";
  const uint32_t groups[] = {CONVERT_NEWLINES, ~(uint32_t)CONVERT_NEWLINES};
  for (size_t i = 0; i < COUNT_OF(groups); i++) {
    for (const Decorator *decorator = decorators; decorator->flag; decorator++) {
      if (!(flags & groups[i] & decorator->flag)) continue;
      string_append_printf(text, "%s%s", separator, decorator->flag_name);
      separator = ",";
    }
  }
  return string_bytesize(text) ? string_bytes(text) : "no-conversion";
}

void raise_converter_not_found(const char *from, const char *to, uint32_t flags) {
  raise_error(converter_not_found_error, "code converter not found (%s)", conversion_description(from, to, flags));
}

void raise_converter_missing(const char *iconv_name) {
  raise_error(converter_not_found_error, "code converter not found (the C library's iconv lacks %s)", iconv_name);
}

void raise_unconvertible_replacement(void) {
  raise_error(undefined_conversion_error, "replacement character setup failed");
}

Value step_encoding_name(EncodingId encoding) {
  const char *name = encoding_name(encoding);
  bool is_upcased =
      (strncmp(name, "Windows-", 8) == 0 && encoding != ENCODING_WINDOWS_31J) || strncmp(name, "mac", 3) == 0;
  Value text = string_new(name, (int64_t)strlen(name), ENCODING_US_ASCII);
  return is_upcased ? string_upcased(text, NO_ARGS) : text;
}

static const char *step_name(EncodingId encoding) { return string_bytes(step_encoding_name(encoding)); }
static Value bytes_in_error(const Report *report) { return string_new(report->bytes, report->size, ENCODING_BINARY); }
static Value bytes_peeked(const Report *report) {
  return string_new(report->bytes + report->size, report->peeked, ENCODING_BINARY);
}

static const char *dumped(Value bytes) { return string_bytes(string_dump(bytes)); }

static Value invalid_message(const Report *report) {
  Value message =
      string_printf("%s%s", report->status == STATUS_INCOMPLETE ? "incomplete " : "", dumped(bytes_in_error(report)));
  if (report->peeked) string_append_printf(message, " followed by %s", dumped(bytes_peeked(report)));
  string_append_printf(message, " on %s", step_name(report->from));
  return message;
}

static Value invalid_error(const Report *report) {
  Value error = exception_new(invalid_byte_sequence_error, invalid_message(report));
  variable_set(error, SYM("error_bytes"), bytes_in_error(report));
  variable_set(error, SYM("readagain_bytes"), report->peeked ? bytes_peeked(report) : VALUE_NIL);
  variable_set(error, SYM("incomplete_input"), value_from_bool(report->status == STATUS_INCOMPLETE));
  return error;
}

static Value undefined_message(const Converter *converter) {
  const Report *report = &converter->report;
  Value message = report->from == ENCODING_UTF_8
                      ? string_printf("U+%04X", encoding_decode(ENCODING_UTF_8, report->bytes, report->size))
                      : string_dump(bytes_in_error(report));
  if (strcmp(step_name(report->from), encoding_name(converter->from)) == 0 &&
      strcmp(step_name(report->to), encoding_name(converter->to)) == 0) {
    string_append_printf(message, " from %s to %s", step_name(report->from), step_name(report->to));
    return message;
  }
  string_append_printf(message, " to %s in conversion from %s", step_name(report->to), encoding_name(converter->from));
  for (const Step *step = converter->route.steps; step < converter->route.steps + converter->route.count; step++)
    if (!step->decorator) string_append_printf(message, " to %s", step_name(step->to));
  return message;
}

static Value undefined_error(const Converter *converter) {
  const Report *report = &converter->report;
  Value error = exception_new(undefined_conversion_error, undefined_message(converter));
  variable_set(error, SYM("error_char"), string_new(report->bytes, report->size, report->from));
  return error;
}

Value converter_error(const Converter *converter) {
  const Report *report = &converter->report;
  if (report->status < STATUS_INVALID) return VALUE_NIL;
  Value error = report->status == STATUS_UNDEFINED ? undefined_error(converter) : invalid_error(report);
  variable_set(error, SYM("source_encoding"), encoding_object(report->from));
  variable_set(error, SYM("source_encoding_name"), step_encoding_name(report->from));
  variable_set(error, SYM("destination_encoding"), encoding_object(report->to));
  variable_set(error, SYM("destination_encoding_name"), step_encoding_name(report->to));
  return error;
}

#define DEFINE_READER(name) \
  static Value name(Value self) { return variable_get(self, SYM(#name)); }
DEFINE_READER(source_encoding)
DEFINE_READER(source_encoding_name)
DEFINE_READER(destination_encoding)
DEFINE_READER(destination_encoding_name)
DEFINE_READER(error_char)
DEFINE_READER(error_bytes)
DEFINE_READER(readagain_bytes)
DEFINE_READER(incomplete_input)

static const MethodDef common_methods[] = {
    {"source_encoding", .fn0 = source_encoding},
    {"source_encoding_name", .fn0 = source_encoding_name},
    {"destination_encoding", .fn0 = destination_encoding},
    {"destination_encoding_name", .fn0 = destination_encoding_name},
    {0},
};

static const MethodDef undefined_methods[] = {{"error_char", .fn0 = error_char}, {0}};

static const MethodDef invalid_methods[] = {
    {"error_bytes", .fn0 = error_bytes},
    {"readagain_bytes", .fn0 = readagain_bytes},
    {"incomplete_input?", .fn0 = incomplete_input},
    {0},
};

static Class *define_error(Class *encoding_class, const char *name, const MethodDef *methods) {
  Class *class = define_class(encoding_class, name, classes.encoding_error);
  define_methods(class, common_methods);
  define_methods(class, methods);
  return class;
}

void conversion_errors_init(Class *encoding_class) {
  undefined_conversion_error = define_error(encoding_class, "UndefinedConversionError", undefined_methods);
  invalid_byte_sequence_error = define_error(encoding_class, "InvalidByteSequenceError", invalid_methods);
  converter_not_found_error = define_class(encoding_class, "ConverterNotFoundError", classes.encoding_error);
}
