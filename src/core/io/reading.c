/* Reading bytes, characters and lines. Each fills the input buffer until it holds the whole answer and only then
 * takes it, so an interrupt in the middle loses no input. */

#include "core/io/io.h"
#include "core/string/string.h"
#include "vm/caller.h"
#include "vm/constant_lookup.h"
#include "vm/global.h"

#define NO_LIMIT INT64_MAX

static Global *record_separator, *last_line_number;

static const char *waiting_bytes(const IO *io) { return io->input.bytes + io->input.start; }

/* How many bytes are buffered, up to `wanted`. Fewer means the file has ended. */
static int64_t buffer_up_to(IO *io, int64_t wanted) {
  while (io_buffer_size(&io->input) < wanted && io_fill(io)) continue;
  return min_int(io_buffer_size(&io->input), wanted);
}

static Value take(IO *io, int64_t size, EncodingId encoding) {
  Value string = string_new(size ? waiting_bytes(io) : "", size, encoding);
  io->input.start += size;
  return string;
}

static Value take_text(IO *io, int64_t size) {
  Value text = take(io, size, io_read_encoding(io));
  return io->encodings.has_internal ? string_transcode(text, io->encodings.internal) : text;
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
  Value string = io_deliver_bytes(take(io, size, ENCODING_BINARY), destination);
  return size == 0 && wanted > 0 ? VALUE_NIL : string;
}

static Value io_read(Value self, Args args, UNUSED Block block) {
  Value length = args_at(args, 0, VALUE_NIL);
  int64_t wanted = value_is_nil(length) ? NO_LIMIT : io_length_from(length);
  Value destination = io_destination_from(args, 1);
  IO *io = io_for_reading(self);
  int64_t size = buffer_up_to(io, wanted);
  if (value_is_nil(length)) return deliver(take_text(io, size), destination);
  return take_bytes(io, size, wanted, destination);
}

static Value io_readpartial(Value self, Args args, UNUSED Block block) {
  int64_t wanted = io_length_from(args.values[0]);
  Value destination = io_destination_from(args, 1);
  IO *io = io_for_reading(self);
  buffer_up_to(io, min_int(wanted, 1));
  return or_end_of_file(take_bytes(io, min_int(wanted, io_buffer_size(&io->input)), wanted, destination));
}

static Value io_getbyte(Value self) {
  IO *io = io_for_reading(self);
  return buffer_up_to(io, 1) ? value_from_int((uint8_t)io->input.bytes[io->input.start++]) : VALUE_NIL;
}

/* The size of the character `offset` bytes into the buffer; 1 for a byte that begins none. */
static int64_t character_size_at(IO *io, int64_t offset) {
  for (int64_t wanted = 1; wanted <= ENCODING_MAX_CHARACTER_SIZE; wanted++) {
    if (buffer_up_to(io, offset + wanted) < offset + wanted) break;
    const char *bytes = waiting_bytes(io) + offset;
    if (encoding_character_size(io_read_encoding(io), bytes, bytes + wanted)) return wanted;
  }
  return 1;
}

static Value io_getc(Value self) {
  IO *io = io_for_reading(self);
  if (!buffer_up_to(io, 1)) return VALUE_NIL;
  int64_t size = character_size_at(io, 0);
  return take_text(io, min_int(size, io_buffer_size(&io->input)));
}

static Value io_readbyte(Value self) { return or_end_of_file(io_getbyte(self)); }
static Value io_readchar(Value self) { return or_end_of_file(io_getc(self)); }
static Value io_is_eof(Value self) { return value_from_bool(!buffer_up_to(io_for_reading(self), 1)); }

static Value push_back(Value self, Value text) {
  Value string = value_to_str(text);
  io_push_back(io_for_reading(self), string_bytes(string), string_bytesize(string));
  return VALUE_NIL;
}

static Value io_ungetbyte(Value self, Value byte) {
  if (value_is_nil(byte)) return push_back(self, string_from_text(""));
  if (!value_is_integer(byte)) return push_back(self, byte);
  return push_back(self, string_new(&(char){(char)integer_low_bits(byte)}, 1, ENCODING_BINARY));
}

static Value io_ungetc(Value self, Value character) {
  if (io_for_reading(self)->encodings.has_internal) raise_not_built("ungetc on an IO that converts its text");
  if (!value_is_integer(character)) return push_back(self, character);
  return push_back(self, call1(character, SYM("chr"), encoding_object(io_read_encoding(io_for_reading(self)))));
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
  while (buffer_up_to(io, 1) && *waiting_bytes(io) == '\n') io->input.start++;
}

/* The size of the next line with its separator; 0 if the limit or the end of the file comes first. */
static int64_t find_line_end(IO *io, const LineFormat *format) {
  for (int64_t searched = 0;;) {
    int64_t size = min_int(io_buffer_size(&io->input), format->limit);
    int64_t separator_size = string_bytesize(format->separator);
    if (size > searched) {
      const char *found =
          memmem(waiting_bytes(io) + searched, size - searched, string_bytes(format->separator), separator_size);
      if (found) return found - waiting_bytes(io) + separator_size;
    }
    if (size == format->limit || !io_fill(io)) return 0;
    searched = max_int(0, size - separator_size + 1);
  }
}

/* A limit never splits a character. */
static int64_t size_within_limit(IO *io, int64_t limit) {
  int64_t size = 0;
  while (size < limit && buffer_up_to(io, size + 1) > size) size += character_size_at(io, size);
  return min_int(size, io_buffer_size(&io->input));
}

static int64_t chomped_size(const IO *io, const LineFormat *format, int64_t size) {
  int64_t kept = size - string_bytesize(format->separator);
  bool is_newline = strcmp(string_bytes(format->separator), "\n") == 0;
  return is_newline && kept > 0 && waiting_bytes(io)[kept - 1] == '\r' ? kept - 1 : kept;
}

static Value counted(IO *io, Value line) {
  last_line_number->value = value_from_int(++io->line_number);
  return line;
}

static Value read_unterminated_line(IO *io, const LineFormat *format) {
  int64_t size = value_is_nil(format->separator) ? buffer_up_to(io, format->limit) : io_buffer_size(&io->input);
  if (size >= format->limit) return take_text(io, size_within_limit(io, format->limit));
  return size ? counted(io, take_text(io, size)) : VALUE_NIL;
}

static Value read_line(Value self, LineFormat format) {
  IO *io = io_for_reading(self);
  if (!encoding_is_ascii_compatible(io_read_encoding(io))) raise_not_built("reading lines in UTF-16 or UTF-32");
  if (format.by_paragraph) skip_newlines(io);
  int64_t size = value_is_nil(format.separator) ? 0 : find_line_end(io, &format);
  if (!size) return read_unterminated_line(io, &format);
  int64_t kept = format.chomps ? chomped_size(io, &format, size) : size;
  Value line = take_text(io, kept);
  io->input.start += size - kept;
  if (format.by_paragraph) skip_newlines(io);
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
  io->line_number = value_to_c_int(number);
  return number;
}

static Value get_argf(UNUSED Global *global) { return constant_at_path("ARGF"); }
static Value get_file_name(Global *global) { return call0(get_argf(global), SYM("filename")); }
static Value get_backup_suffix(Global *global) { return call0(get_argf(global), SYM("inplace_mode")); }
static void set_backup_suffix(Global *global, Value suffix) { call1(get_argf(global), SYM("inplace_mode="), suffix); }
static Value get_last_line(UNUSED Global *global) { return caller_special(SPECIAL_LAST_LINE); }
static void set_last_line(UNUSED Global *global, Value line) { caller_set_special(SPECIAL_LAST_LINE, line); }

static void set_line_number(Global *global, Value number) { global->value = value_from_int(value_to_c_int(number)); }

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
