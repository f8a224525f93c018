/* Reading bytes, characters and lines. Each fills the input buffer until it holds the whole answer and only then
 * takes it, so an interrupt in the middle loses no input. */

#include "core/io/io.h"
#include "gc/embedder.h"
#include "gc/room.h"
#include "vm/caller.h"
#include "vm/constant_lookup.h"
#include "vm/global.h"

#define NO_LIMIT INT64_MAX

enum { LARGEST_DIRECT_READ = 1 << 17 };

static Global *record_separator, *last_line_number;

/* Text comes from the input buffer itself unless it has to be converted. */
static IOBuffer *text_of(IO *io) { return io_decodes(io) ? &io->text : &io->input; }
static const char *waiting_text(IO *io) { return text_of(io)->bytes + text_of(io)->start; }
static int64_t text_size(IO *io) { return io_buffer_size(text_of(io)); }
static bool read_more_text(IO *io, TextExtent extent) { return io_decodes(io) ? io_decode(io, extent) : io_fill(io); }

/* How many bytes of text are buffered, up to `wanted`. Fewer means the file has ended. */
static int64_t buffer_text(IO *io, int64_t wanted) {
  while (text_size(io) < wanted && read_more_text(io, wanted == NO_LIMIT ? TEXT_ALL : TEXT_CHARACTER)) continue;
  return min_int(text_size(io), wanted);
}

/* The same for bytes. */
static int64_t buffer_bytes(IO *io, int64_t wanted) {
  while (io_buffer_size(&io->input) < wanted && io_fill_sparingly(io, wanted - io_buffer_size(&io->input))) continue;
  return min_int(io_buffer_size(&io->input), wanted);
}

static Value take(IOBuffer *buffer, int64_t size, EncodingId encoding) {
  Value string = string_new(size ? buffer->bytes + buffer->start : "", size, encoding);
  buffer->start += size;
  return string;
}

static Value take_text(IO *io, int64_t size) { return take(text_of(io), size, io_text_encoding(io)); }

static IO *text_reader(Value self) {
  IO *io = io_for_reading(self);
  io->shows_input = true;
  return io;
}

static IO *byte_reader(Value self) {
  IO *io = io_for_reading(self);
  if (io_buffer_size(&io->text)) raise_error(classes.io_error, "byte oriented read for character buffered IO");
  if (!io_buffer_size(&io->input)) io->shows_input = false;
  return io;
}

static Value or_end_of_file(Value result) {
  if (value_is_nil(result)) raise_error(classes.eof_error, "end of file reached");
  return result;
}

int64_t io_length_from(Value length) {
  int64_t size = value_to_index(length);
  if (size < 0) raise_error(classes.argument_error, "negative length %lld given", (long long)size);
  return size;
}

Value io_destination_from(Args args, int index) {
  Value destination = args_at(args, index, VALUE_NIL);
  if (value_is_nil(destination)) return destination;
  destination = value_to_str(destination);
  check_not_frozen(destination);
  return destination;
}

static Value deliver(Value string, Value destination) {
  return value_is_nil(destination) ? string : call1(destination, SYM("replace"), string);
}

Value io_deliver_bytes(Value bytes, Value destination) {
  if (!value_is_nil(destination)) string_set_encoding(bytes, string_encoding(destination));
  return deliver(bytes, destination);
}

/* nil if bytes were wanted and there are none. */
static Value take_bytes(IO *io, int64_t size, int64_t wanted, Value destination) {
  Value string = io_deliver_bytes(take(&io->input, size, ENCODING_BINARY), destination);
  return size == 0 && wanted > 0 ? VALUE_NIL : string;
}

static Value io_read(Value self, Args args, UNUSED Block block) {
  Value length = args_at(args, 0, VALUE_NIL);
  int64_t wanted = value_is_nil(length) ? NO_LIMIT : io_length_from(length);
  if (!value_is_nil(length) && (size_t)wanted >= ABSURD_SIZE) embedder_out_of_memory();
  Value destination = io_destination_from(args, 1);
  IO *io = value_is_nil(length) ? text_reader(self) : wanted ? byte_reader(self) : io_for_reading(self);
  if (value_is_nil(length)) return deliver(take_text(io, buffer_text(io, NO_LIMIT)), destination);
  if (wanted && io->is_socket && !io_buffer_size(&io->input) && wanted <= LARGEST_DIRECT_READ) {
    /* Often it all comes at once, and need not be copied. */
    Value bytes = io_read_directly(io, wanted, destination);
    if (string_bytesize(bytes) == wanted) return bytes;
    if (!string_bytesize(bytes)) return VALUE_NIL;
    io_buffer_append(&io->input, string_bytes(bytes), string_bytesize(bytes));
  }
  return take_bytes(io, buffer_bytes(io, wanted), wanted, destination);
}

static Value io_readpartial(Value self, Args args, UNUSED Block block) {
  int64_t wanted = io_length_from(args.values[0]);
  Value destination = io_destination_from(args, 1);
  IO *io = byte_reader(self);
  if (wanted && !io_buffer_size(&io->input) && io->is_socket) {
    Value bytes = io_read_directly(io, wanted, destination);
    return or_end_of_file(string_bytesize(bytes) ? bytes : VALUE_NIL);
  }
  if (wanted && !io_buffer_size(&io->input)) io_fill_sparingly(io, wanted);
  return or_end_of_file(take_bytes(io, min_int(wanted, io_buffer_size(&io->input)), wanted, destination));
}

static bool has_input(IO *io) {
  io->shows_input = true;
  return io_buffer_size(&io->input) || io_fill(io);
}

static Value io_getbyte(Value self) {
  IO *io = byte_reader(self);
  return has_input(io) ? value_from_int((uint8_t)io->input.bytes[io->input.start++]) : VALUE_NIL;
}

/* The size of the character `offset` bytes into the text, which is buffered; 1 for a byte that begins none. */
static int64_t character_size_at(IO *io, int64_t offset) {
  EncodingId encoding = io_text_encoding(io);
  for (int wanted = encoding_unit_size(encoding); wanted <= ENCODING_MAX_CHARACTER_SIZE; wanted++) {
    if (buffer_text(io, offset + wanted) < offset + wanted) break;
    const char *bytes = waiting_text(io) + offset;
    if (encoding_character_size(encoding, bytes, bytes + wanted)) return wanted;
  }
  return encoding_unit_size(encoding);
}

static Value io_getc(Value self) {
  IO *io = text_reader(self);
  if (!buffer_text(io, 1)) return VALUE_NIL;
  int64_t size = character_size_at(io, 0);
  return take_text(io, min_int(size, text_size(io)));
}

static Value io_readbyte(Value self) { return or_end_of_file(io_getbyte(self)); }
static Value io_readchar(Value self) { return or_end_of_file(io_getc(self)); }

static Value io_is_eof(Value self) {
  IO *io = io_for_reading(self);
  return value_from_bool(!io_buffer_size(&io->text) && !has_input(io));
}

static Value io_ungetbyte(Value self, Value byte) {
  byte_reader(self);
  if (value_is_nil(byte)) return VALUE_NIL;
  Value bytes = value_is_integer(byte) ? string_new(&(char){(char)integer_low_bits(byte)}, 1, ENCODING_BINARY)
                                       : value_to_str(byte);
  io_buffer_prepend(&text_reader(self)->input, string_bytes(bytes), string_bytesize(bytes));
  return VALUE_NIL;
}

static Value io_ungetc(Value self, Value character) {
  Value encoding = encoding_object(io_text_encoding(text_reader(self)));
  Value text = value_to_str(value_is_integer(character) ? call1(character, SYM("chr"), encoding) : character);
  io_buffer_prepend(text_of(text_reader(self)), string_bytes(text), string_bytesize(text));
  return VALUE_NIL;
}

typedef struct {
  Value separator; /* A String that is not empty, or nil. */
  int64_t limit;
  bool chomps, by_paragraph;
} LineFormat;

static int64_t limit_from(Value limit) {
  int64_t size = value_is_nil(limit) ? -1 : value_to_index(limit);
  return size < 0 ? NO_LIMIT : size;
}

/* From (separator = $/, limit = nil), either of which may be left out. */
static LineFormat line_format_from(Args args, bool chomps) {
  if (args.count > 2) raise_arity(args.count, 0, 2);
  LineFormat format = {record_separator->value, NO_LIMIT, chomps, false};
  if (args.count == 2) {
    format.separator = value_is_nil(args.values[0]) ? VALUE_NIL : value_to_str(args.values[0]);
    format.limit = limit_from(args.values[1]);
  } else if (args.count == 1) {
    Value only = args.values[0];
    Value text = value_is_nil(only) ? only : convert_if_possible(only, TYPE_STRING, "String", SYM("to_str"));
    if (value_is_nil(text) && !value_is_nil(only))
      format.limit = limit_from(only);
    else
      format.separator = text;
  }
  format.by_paragraph = !value_is_nil(format.separator) && string_bytesize(format.separator) == 0;
  if (format.by_paragraph) format.separator = string_from_text("\n\n");
  return format;
}

static void skip_newlines(IO *io) {
  while (buffer_text(io, 1) && *waiting_text(io) == '\n') text_of(io)->start++;
}

/* A separator that begins inside one of UTF-16's or UTF-32's units is not one. */
static const char *find_separator(IO *io, int64_t from, int64_t to, Value separator) {
  const char *text = waiting_text(io), *found = NULL;
  int unit = encoding_unit_size(io_text_encoding(io));
  for (; from < to; from = found + 1 - text) {
    found = memmem(text + from, to - from, string_bytes(separator), string_bytesize(separator));
    if (!found || unit == 1 || (found - text) % unit == 0) return found;
  }
  return NULL;
}

/* The size of the next line with its separator; 0 if the limit or the end of the file comes first. */
static int64_t find_line_end(IO *io, const LineFormat *format) {
  for (int64_t searched = 0;;) {
    int64_t size = min_int(text_size(io), format->limit), separator_size = string_bytesize(format->separator);
    const char *found = size ? find_separator(io, searched, size, format->separator) : NULL;
    if (found) return found - waiting_text(io) + separator_size;
    if (size == format->limit || !read_more_text(io, TEXT_LINE)) return 0;
    searched = max_int(0, size - separator_size + 1);
  }
}

/* A limit never splits a character. */
static int64_t size_within_limit(IO *io, int64_t limit) {
  int64_t size = 0;
  while (size < limit && buffer_text(io, size + 1) > size) size += character_size_at(io, size);
  return min_int(size, text_size(io));
}

static int64_t chomped_size(IO *io, const LineFormat *format, int64_t size) {
  int64_t kept = size - string_bytesize(format->separator);
  bool is_newline = string_bytesize(format->separator) == 1 && *string_bytes(format->separator) == '\n';
  return is_newline && kept > 0 && waiting_text(io)[kept - 1] == '\r' ? kept - 1 : kept;
}

static Value counted(IO *io, Value line) {
  last_line_number->value = value_from_int(++io->line_number);
  return line;
}

static Value read_unterminated_line(IO *io, const LineFormat *format) {
  int64_t size = value_is_nil(format->separator) ? buffer_text(io, format->limit) : text_size(io);
  if (size >= format->limit) return take_text(io, size_within_limit(io, format->limit));
  return size ? counted(io, take_text(io, size)) : VALUE_NIL;
}

/* A newline means that of any encoding. Another separator must be in the text's own. */
static Value separator_in(EncodingId encoding, Value separator) {
  if (value_is_nil(separator) || string_encoding(separator) == encoding) return separator;
  if (encoding_is_ascii_compatible(encoding) && string_is_ascii(separator)) return separator;
  if (string_is_ascii(separator) && strspn(string_bytes(separator), "\n") == (size_t)string_bytesize(separator))
    return string_convert(separator, encoding, (ConversionOptions){0});
  raise_error(classes.argument_error, "encoding mismatch: %s IO with %s RS", encoding_display_name(encoding),
              encoding_display_name(string_encoding(separator)));
}

static Value read_line(Value self, LineFormat format) {
  IO *io = text_reader(self);
  format.separator = separator_in(io_text_encoding(io), format.separator);
  bool skips_newlines = format.by_paragraph && encoding_unit_size(io_text_encoding(io)) == 1;
  if (skips_newlines) skip_newlines(io);
  int64_t size = value_is_nil(format.separator) ? 0 : find_line_end(io, &format);
  if (!size) return read_unterminated_line(io, &format);
  int64_t kept = format.chomps ? chomped_size(io, &format, size) : size;
  Value line = take_text(io, kept);
  text_of(io)->start += size - kept;
  if (skips_newlines) skip_newlines(io);
  return counted(io, line);
}

static Value io_gets(Value self, Args args, UNUSED Block block) {
  bool chomps = value_is_truthy(option_at(take_options(&args), SYM("chomp")));
  Value line = read_line(self, line_format_from(args, chomps));
  caller_set_special(SPECIAL_LAST_LINE, line);
  return line;
}

static Value io_readline(Value self, Args args, Block block) { return or_end_of_file(io_gets(self, args, block)); }

/* For the iterators, which leave `$_` alone and would never end with a limit of 0. */
static Value primitive_next_line(UNUSED Value self, Value io, Value arguments, Value chomp) {
  LineFormat format =
      line_format_from((Args){array_items(arguments), (int32_t)array_size(arguments), false}, value_is_truthy(chomp));
  if (format.limit == 0) raise_error(classes.argument_error, "invalid limit: 0 for each_line");
  return read_line(io, format);
}

static Value io_lineno(Value self) { return value_from_int(io_for_reading(self)->line_number); }

static Value io_set_lineno(Value self, Value number) {
  IO *io = io_for_reading(self);
  io->line_number = value_to_int32(number);
  return number;
}

static Value get_argf(UNUSED Global *global) { return constant_at_path("ARGF"); }
static Value get_file_name(Global *global) { return call0(get_argf(global), SYM("filename")); }
static Value get_backup_suffix(Global *global) { return call0(get_argf(global), SYM("inplace_mode")); }
static void set_backup_suffix(Global *global, Value suffix) { call1(get_argf(global), SYM("inplace_mode="), suffix); }
static Value get_last_line(UNUSED Global *global) { return caller_special(SPECIAL_LAST_LINE); }
static void set_last_line(UNUSED Global *global, Value line) { caller_set_special(SPECIAL_LAST_LINE, line); }

static void set_line_number(Global *global, Value number) { global->value = value_from_int(value_to_int32(number)); }

static const MethodDef io_methods[] = {
    {"read", .fn = io_read, .max = 2},
    {"readpartial", .fn = io_readpartial, .min = 1, .max = 2},

    {"getbyte", .fn0 = io_getbyte},
    {"getc", .fn0 = io_getc},
    {"readbyte", .fn0 = io_readbyte},
    {"readchar", .fn0 = io_readchar},
    {"ungetbyte", .fn1 = io_ungetbyte},
    {"ungetc", .fn1 = io_ungetc},
    {"eof?", .fn0 = io_is_eof},
    {"eof", .fn0 = io_is_eof},
    {"gets", .fn = io_gets, .max = 3},
    {"readline", .fn = io_readline, .max = 3},
    {"lineno", .fn0 = io_lineno},
    {"lineno=", .fn1 = io_set_lineno},
    {0},
};

static const MethodDef primitives[] = {{"io_next_line", .fn3 = primitive_next_line}, {0}};

void reading_init(void) {
  define_methods(io_classes.io, io_methods);
  define_primitives(primitives);
  define_global("$<", VALUE_NIL, get_argf, global_read_only);
  define_global("$FILENAME", VALUE_NIL, get_file_name, global_read_only);
  define_global("$-i", VALUE_NIL, get_backup_suffix, set_backup_suffix);
  define_global("$_", VALUE_NIL, get_last_line, set_last_line);
  record_separator = global_find(SYM("$/"));
  last_line_number = define_global("$.", value_from_int(0), NULL, set_line_number);
}
