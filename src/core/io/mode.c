/* Modes: the access letters, encodings and options that an IO is opened with, and changing its encodings later. */
#include <fcntl.h>
#include <strings.h>

#include "core/io/io.h"

Value take_options(Args *args) {
  if (!args->keywords) return VALUE_NIL;
  args->keywords = false;
  return args->values[--args->count];
}

Value option_at(Value options, Symbol name) {
  Value value = value_is_nil(options) ? VALUE_UNDEF : hash_lookup(options, value_from_symbol(name));
  return value == VALUE_UNDEF ? VALUE_NIL : value;
}

NORETURN static void refuse(const char *message) { raise_error(classes.argument_error, "%s", message); }

/* nil leaves the choice to Encoding.default_internal, and "-" asks for no conversion. */
static void set_internal_encoding(IOEncodings *encodings, Value name) {
  if (value_is_string(name) && strcmp(string_bytes(name), "-") == 0) return;
  EncodingId internal = value_is_nil(name) ? encoding_default_internal : value_to_encoding(name);
  EncodingId external = encodings->has_external ? encodings->external : encoding_default_external;
  if (internal == ENCODING_NONE || external == ENCODING_BINARY) return;
  *encodings = (IOEncodings){true, external != internal, external, internal};
}

/* nil, after a warning, if there is no such encoding. */
static Value known_encoding(const char *text, size_t size) {
  EncodingId found;
  Value name = string_new(text, (int64_t)size, ENCODING_US_ASCII);
  static const char *const others[] = {"-", "locale", "external", "filesystem"};
  for (size_t i = 0; i < COUNT_OF(others); i++)
    if (strcasecmp(string_bytes(name), others[i]) == 0) return name;
  if (encoding_find(text, size, &found)) return name;
  warn("Unsupported encoding %s ignored", string_bytes(name));
  return VALUE_NIL;
}

static const char *skip_mark_request(OpenMode *mode, const char *text) {
  if (strncasecmp(text, "bom|", strlen("bom|")) != 0) return text;
  text += strlen("bom|");
  mode->skips_bom = strncasecmp(text, "utf", strlen("utf")) == 0;
  if (!mode->skips_bom) warn("BOM with non-UTF encoding %.*s is nonsense", (int)strcspn(text, ":"), text);
  return text;
}

static void set_external_encoding(OpenMode *mode, Value name) {
  if (!value_is_nil(name)) mode->encodings = (IOEncodings){.has_external = true, .external = value_to_encoding(name)};
}

/* `name` is an Encoding, or text such as "UTF-8", "UTF-16LE:UTF-8" or "BOM|UTF-8". Returns the second name, or nil. */
static Value parse_encoding(OpenMode *mode, Value name) {
  if (!value_is_string(name) && !responds_to(name, SYM("to_str"), false)) {
    set_external_encoding(mode, name);
    return VALUE_NIL;
  }
  const char *text = skip_mark_request(mode, value_to_c_text(name));
  size_t size = strcspn(text, ":");
  set_external_encoding(mode, known_encoding(text, size));
  return text[size] ? known_encoding(text + size + 1, strlen(text + size + 1)) : VALUE_NIL;
}

static bool parse_mode_letters(OpenMode *mode, const char *letters, size_t count) {
  switch (letters[0]) {
  case 'r': mode->flags = O_RDONLY; break;
  case 'w': mode->flags = O_WRONLY | O_CREAT | O_TRUNC; break;
  case 'a': mode->flags = O_WRONLY | O_CREAT | O_APPEND; break;
  default: return false;
  }
  for (size_t i = 1; i < count; i++) {
    if (letters[i] == '+')
      mode->flags = (mode->flags & ~O_ACCMODE) | O_RDWR;
    else if (letters[i] == 'b')
      mode->binary = true;
    else if (letters[i] == 't')
      mode->text = true;
    else if (letters[i] == 'x' && letters[0] == 'w')
      mode->flags |= O_EXCL;
    else
      return false;
  }
  return !mode->binary || !mode->text;
}

/* This and the next return the name of the internal encoding, or nil. */
static Value parse_access(OpenMode *mode, Value access) {
  mode->has_flags = true;
  if (!value_is_string(access) && responds_to(access, SYM("to_int"), false)) {
    mode->flags = value_to_int32(access);
    return VALUE_NIL;
  }
  const char *text = value_to_c_text(access);
  size_t count = strcspn(text, ":");
  if (!parse_mode_letters(mode, text, count)) raise_error(classes.argument_error, "invalid access mode %s", text);
  return text[count] ? parse_encoding(mode, string_from_text(text + count + 1)) : VALUE_NIL;
}

static Value parse_encoding_options(OpenMode *mode, Value options) {
  Value both = option_at(options, SYM("encoding")), external = option_at(options, SYM("external_encoding"));
  Value internal = hash_lookup(options, value_from_symbol(SYM("internal_encoding")));
  bool is_separate = !value_is_nil(external) || internal != VALUE_UNDEF;
  if (mode->encodings.has_external && (is_separate || !value_is_nil(both))) refuse("encoding specified twice");
  if (!is_separate) return value_is_nil(both) ? both : parse_encoding(mode, both);
  if (!value_is_nil(both))
    warn("Ignoring encoding parameter '%s': %s_encoding is used", string_bytes(value_to_s(both)),
         value_is_nil(external) ? "internal" : "external");
  set_external_encoding(mode, external);
  return internal == VALUE_UNDEF ? VALUE_NIL : value_is_nil(internal) ? string_from_text("-") : internal;
}

static void parse_options(OpenMode *mode, Value options) {
  Value flags = option_at(options, SYM("flags"));
  Value binary = option_at(options, SYM("binmode")), text = option_at(options, SYM("textmode"));
  if (!value_is_nil(flags)) mode->flags |= value_to_int32(flags);
  if (!value_is_nil(text) && mode->text) refuse("textmode specified twice");
  if (!value_is_nil(binary) && mode->binary) refuse("binmode specified twice");
  bool conflicts = (!value_is_nil(text) && mode->binary) || (!value_is_nil(binary) && mode->text);
  mode->binary |= value_is_truthy(binary);
  mode->text |= value_is_truthy(text);
  if (conflicts || (mode->binary && mode->text)) refuse("both textmode and binmode specified");
  mode->conversion = conversion_options(options);
}

static void check_conversion(const OpenMode *mode) {
  const IOEncodings *encodings = &mode->encodings;
  if ((mode->flags & O_ACCMODE) != O_WRONLY && !mode->binary && encodings->has_external && !encodings->has_internal &&
      !encoding_is_ascii_compatible(encodings->external))
    refuse("ASCII incompatible encoding needs binmode");
  if (mode->binary && mode->conversion.flags & CONVERT_NEWLINES) refuse("newline decorator with binary mode");
}

OpenMode open_mode_parse(Value access, Value options) {
  OpenMode mode = {.flags = O_RDONLY};
  Value named = option_at(options, SYM("mode"));
  if (!value_is_nil(named) && !value_is_nil(access)) refuse("mode specified twice");
  if (!value_is_nil(named)) access = named;
  Value internal = value_is_nil(access) ? VALUE_NIL : parse_access(&mode, access);
  if (!value_is_nil(options)) {
    parse_options(&mode, options);
    Value named_internal = parse_encoding_options(&mode, options);
    if (!value_is_nil(named_internal)) internal = named_internal;
  }
  if (mode.binary && !mode.encodings.has_external && value_is_nil(internal)) mode.encodings = BINARY_ENCODINGS;
  set_internal_encoding(&mode.encodings, internal);
  if (mode.text && !(mode.conversion.flags & CONVERT_NEWLINES)) mode.conversion.flags |= CONVERT_UNIVERSAL_NEWLINE;
  check_conversion(&mode);
  return mode;
}

void io_apply_mode(IO *io, OpenMode mode) {
  io_finish_encoding(io);
  io_forget_text(io);
  io->binary = mode.binary;
  io->encodings = mode.encodings;
  io->conversion = mode.conversion;
  heap_note_write(io);
  EncodingId marked = mode.skips_bom ? io_take_byte_order_mark(io) : ENCODING_NONE;
  if (marked == ENCODING_NONE) return;
  io->encodings.external = marked;
  io->encodings.has_internal = mode.encodings.internal && mode.encodings.internal != marked;
}

static Value io_set_encoding(Value self, Args args, UNUSED Block block) {
  Value options = take_options(&args), external = args_at(args, 0, VALUE_NIL), internal = args_at(args, 1, VALUE_NIL);
  if (args.count < 1 || args.count > 2) raise_arity(args.count, 1, 2);
  IO *io = io_initialized(self);
  OpenMode mode = {.flags = io->readable ? O_RDONLY : O_WRONLY, .binary = io->binary};
  if (!value_is_nil(internal))
    mode.encodings = (IOEncodings){.has_external = true, .external = value_to_encoding(external)};
  else if (!value_is_nil(external))
    internal = parse_encoding(&mode, external);
  set_internal_encoding(&mode.encodings, internal);
  mode.skips_bom = false;
  mode.conversion = conversion_options(options);
  if (!(mode.conversion.flags & CONVERT_NEWLINES)) mode.conversion.flags |= io->conversion.flags & CONVERT_NEWLINES;
  OpenMode in_effect = mode;
  if (!mode.encodings.has_external) set_external_encoding(&in_effect, encoding_object(encoding_default_external));
  check_conversion(&in_effect);
  io_apply_mode(io, mode);
  return self;
}

static Value io_set_encoding_by_bom(Value self) {
  check_not_frozen(self);
  IO *io = io_open(self);
  if (!io->binary) refuse("ASCII incompatible encoding needs binmode");
  if (io->encodings.has_internal) refuse("encoding conversion is set");
  if (io->encodings.has_external && io->encodings.external != ENCODING_BINARY)
    raise_error(classes.argument_error, "encoding is set to %s already", encoding_name(io->encodings.external));
  EncodingId marked = io_take_byte_order_mark(io);
  if (marked == ENCODING_NONE) return VALUE_NIL;
  io->encodings = (IOEncodings){.has_external = true, .external = marked};
  return encoding_object(marked);
}

static const MethodDef io_methods[] = {
    {"set_encoding", .fn = io_set_encoding, .min = 1, .max = 3},
    {"set_encoding_by_bom", .fn0 = io_set_encoding_by_bom},
    {0},
};

void mode_init(void) { define_methods(io_classes.io, io_methods); }
