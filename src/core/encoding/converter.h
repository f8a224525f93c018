/* A converter's state, for the files of this folder. */
#ifndef CORE_ENCODING_CONVERTER_H
#define CORE_ENCODING_CONVERTER_H
#include "core/encoding/step.h"

enum { MAX_HELD = 8 };

/* How the last run ended. The rest means something only after an error. */
typedef struct {
  ConversionStatus status;
  EncodingId from, to; /* Of the step that failed. */
  int size, peeked;
  char bytes[MAX_HELD]; /* Those in error, then those peeked at. */
} Report;

typedef struct {
  Data data;
  Route route;
  EncodingId from, to; /* ENCODING_NONE if it only decorates. */
  ConversionOptions options;
  Value output; /* What has been converted and not yet taken; false until the converter is open. */
  bool is_started, is_finished;
  bool keeps_ascii; /* Its steps change no ASCII character but those that decorators look for. */
  int held_size;
  char held[MAX_HELD]; /* Input that was taken but has to be read again. */
  Report report;
} Converter;

extern const DataType converter_type;
extern Class *converter_class;
static inline Converter *as_converter(Value v) { return (Converter *)v; }

/* converter.c */
Value converter_allocate(Class *class);
/* Makes it ready for use, once it has its route. False if the replacement cannot be converted. */
bool converter_open(Converter *converter, ConversionOptions options);
/* Converts from the front of `source` until `output` has more than `limit` bytes. Takes CONVERT_PARTIAL_INPUT and
 * CONVERT_AFTER_OUTPUT. */
ConversionStatus converter_run(Converter *converter, Value source, int64_t limit, uint32_t flags);
/* Moves up to `limit` bytes of the output to the end of `destination`. */
void converter_take_output(Converter *converter, Value destination, int64_t limit);
Value converter_replacement(const Converter *converter);
/* These two return false, and do nothing, if `text` cannot be converted. */
bool converter_set_replacement(Converter *converter, Value text);
bool converter_insert(Converter *converter, Value text);

/* errors.c */
void conversion_errors_init(Class *encoding_class);
/* The exception for the last run, or nil. */
Value converter_error(const Converter *converter);
/* The name that CRuby's steps have for an encoding. */
Value step_encoding_name(EncodingId encoding);
/* "UTF-8 to EUC-JP with crlf_newline". The names may be empty. */
const char *conversion_description(const char *from, const char *to, uint32_t flags);
NORETURN void raise_converter_not_found(const char *from, const char *to, uint32_t flags);
NORETURN void raise_converter_missing(const char *iconv_name);
NORETURN void raise_unconvertible_replacement(void);

/* encoding.c */
typedef struct {
  EncodingId id; /* ENCODING_NONE if there is none of that name. */
  const char *name;
} NamedEncoding;

NamedEncoding named_encoding(Value encoding_or_name);
/* Of a String, a Symbol, a Regexp or an Encoding; otherwise ENCODING_NONE. */
EncodingId encoding_carried_by(Value v);
EncodingId values_common_encoding(Value a, Value b); /* As Encoding.compatible? */
/* For C extensions. They raise ArgumentError if the name is taken. */
EncodingId encoding_define_dummy(const char *name);
void encoding_define_alias(EncodingId id, const char *alias);

/* options.c */
/* Raises unless `text` is, or converts to, a valid String. */
Value checked_replacement(Value text);

/* converter_class.c */
void converter_class_init(Class *encoding_class);
#endif
