/* Converting an IO's text as it is read and written, and byte order marks.
 *
 * An IO that converts what it reads has a third buffer, of text that has been converted. It is filled no further than
 * the end of a line, so that the position and the bytes that follow stay as the program expects. */
#include "core/io/io.h"

static const uint32_t writing_only = CONVERT_DECORATORS & ~CONVERT_UNIVERSAL_NEWLINE;

EncodingId io_read_encoding(const IO *io) {
  return io->encodings.has_external ? io->encodings.external : encoding_default_external;
}

static Value decoder_of(IO *io) {
  ConversionOptions options = io->conversion;
  options.flags &= ~writing_only;
  if (!io->decoder) value_store(io, &io->decoder, converter_new(io_read_encoding(io), io_text_encoding(io), options));
  return io->decoder;
}

static int64_t next_piece_size(const IO *io, TextExtent extent) {
  const char *bytes = io->input.bytes + io->input.start;
  int64_t size = io_buffer_size(&io->input);
  if (extent == TEXT_CHARACTER) return 1;
  const char *newline = extent == TEXT_LINE ? memchr(bytes, '\n', size) : NULL;
  return newline ? newline + 1 - bytes : size;
}

bool io_decode(IO *io, TextExtent extent) {
  for (;;) {
    bool is_last = !io_buffer_size(&io->input) && !io_fill(io);
    int64_t size = is_last ? 0 : next_piece_size(io, extent);
    Value piece = string_new(size ? io->input.bytes + io->input.start : "", size, ENCODING_BINARY);
    Value text = string_with_capacity(size, ENCODING_BINARY);
    Value error = converter_transfer(decoder_of(io), piece, text, is_last);
    io->input.start += min_int(size - string_bytesize(piece), io_buffer_size(&io->input));
    io_buffer_append(&io->text, string_bytes(text), string_bytesize(text));
    if (is_last) io->decoder = VALUE_FALSE; /* The file may yet grow. */
    if (!value_is_nil(error)) raise_exception(error);
    if (is_last || string_bytesize(text)) return string_bytesize(text);
  }
}

void io_forget_text(IO *io) {
  io->text.start = io->text.end;
  io->decoder = VALUE_FALSE;
}

/* An encoding with a state, such as UTF-16 with its mark, needs one converter for all that is written. */
static Value encode_with_state(IO *io, Value string, ConversionOptions options) {
  if (!io->encoder) value_store(io, &io->encoder, converter_new(ENCODING_UTF_8, io->encodings.external, options));
  options.flags &= ~CONVERT_DECORATORS;
  return converter_convert(io->encoder, string_convert(string, ENCODING_UTF_8, options));
}

Value io_encode(IO *io, Value string) {
  ConversionOptions options = io->conversion;
  options.flags &= ~CONVERT_UNIVERSAL_NEWLINE;
  EncodingId own = string_encoding(string), wanted = io->encodings.external;
  if (!io->encodings.has_external || wanted == ENCODING_BINARY) wanted = own;
  if (wanted == own) options.flags &= CONVERT_DECORATORS;
  bool is_ready = wanted == own || (string_is_ascii(string) && encoding_is_ascii_compatible(wanted));
  if (LIKELY(is_ready && !(options.flags & CONVERT_DECORATORS))) return string;
  return wanted != own && encoding_is_dummy(wanted) ? encode_with_state(io, string, options)
                                                    : string_convert(string, wanted, options);
}

void io_finish_encoding(IO *io) {
  Value encoder = io->encoder;
  if (!encoder) return;
  io->encoder = VALUE_FALSE;
  Value ending = converter_finish(encoder);
  io_write_bytes(io, string_bytes(ending), string_bytesize(ending));
}

/* Reads no further than it must to tell, since the rest may not have been written yet. */
static bool input_starts_with(IO *io, const char *prefix, int size) {
  for (int i = 0; i < size; i++)
    if ((io_buffer_size(&io->input) <= i && !io_fill(io)) || io->input.bytes[io->input.start + i] != prefix[i])
      return false;
  return true;
}

EncodingId io_take_byte_order_mark(IO *io) {
  static const struct {
    const char *bytes;
    int size;
    EncodingId encoding;
  } marks[] = {{"\xEF\xBB\xBF", 3, ENCODING_UTF_8},
               {"\xFF\xFE\0\0", 4, ENCODING_UTF_32LE},
               {"\xFF\xFE", 2, ENCODING_UTF_16LE},
               {"\xFE\xFF", 2, ENCODING_UTF_16BE},
               {"\0\0\xFE\xFF", 4, ENCODING_UTF_32BE}};
  for (size_t i = 0; io->readable && i < COUNT_OF(marks); i++) {
    if (!input_starts_with(io, marks[i].bytes, marks[i].size)) continue;
    io->input.start += marks[i].size;
    return marks[i].encoding;
  }
  return ENCODING_NONE;
}
