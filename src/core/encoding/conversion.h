/* Converting text: between encodings, between line endings, and into XML. For String#encode, Encoding::Converter and
 * IO.
 *
 * A converter is an Encoding::Converter. It takes its input in pieces that may end anywhere. */
#ifndef CORE_ENCODING_CONVERSION_H
#define CORE_ENCODING_CONVERSION_H
#include "core/core.h"

/* With the values of Encoding::Converter's constants. */
enum {
  CONVERT_INVALID_MASK = 0xF,
  CONVERT_INVALID_REPLACE = 0x2,
  CONVERT_UNDEF_MASK = 0xF0,
  CONVERT_UNDEF_REPLACE = 0x20,
  CONVERT_UNDEF_HEX_CHARREF = 0x30,
  CONVERT_UNIVERSAL_NEWLINE = 0x100,
  CONVERT_CRLF_NEWLINE = 0x1000,
  CONVERT_CR_NEWLINE = 0x2000,
  CONVERT_LF_NEWLINE = 0x4000,
  CONVERT_XML_TEXT = 0x8000,
  CONVERT_XML_ATTR_CONTENT = 0x10000,
  CONVERT_PARTIAL_INPUT = 0x20000,
  CONVERT_AFTER_OUTPUT = 0x40000,
  CONVERT_XML_ATTR_QUOTE = 0x100000,
  CONVERT_NEWLINES = CONVERT_UNIVERSAL_NEWLINE | CONVERT_CRLF_NEWLINE | CONVERT_CR_NEWLINE | CONVERT_LF_NEWLINE,
  CONVERT_DECORATORS = CONVERT_NEWLINES | CONVERT_XML_TEXT | CONVERT_XML_ATTR_CONTENT | CONVERT_XML_ATTR_QUOTE,
};

/* Zeroed, it asks for nothing. Whoever keeps one marks its two Values. */
typedef struct {
  uint32_t flags;
  Value replacement, fallback; /* false if not given. */
} ConversionOptions;

/* Reads invalid:, undef:, replace:, fallback:, xml: and the newline options from a Hash or nil, and ignores the rest.
 */
ConversionOptions conversion_options(Value hash);

/* As String#encode. Always a new String. */
Value string_convert(Value string, EncodingId to, ConversionOptions options);

/* Raises Encoding::ConverterNotFoundError. Between an encoding and itself it only applies newline and XML options. */
Value converter_new(EncodingId from, EncodingId to, ConversionOptions options);
/* A new String of all that `piece` completes, whatever encoding `piece` has; the start of a character is kept for the
 * next call. Raises the conversion errors. */
Value converter_convert(Value converter, Value piece);
/* What ends the output. Raises if the input stopped inside a character. */
Value converter_finish(Value converter);
/* Both of those for a reader, which must not lose the text around an error. It appends to `destination` and removes
 * what it has read from `source`. Returns nil, or the exception for the error that it stopped after. */
Value converter_transfer(Value converter, Value source, Value destination, bool is_last);
#endif
