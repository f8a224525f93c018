/* Writing, the standard streams, and Kernel's printing methods.
 *
 * `puts`, `print` and the like reach their receiver only through its `write`, so that they work for any object that
 * has one. They skip the call when `write` is still IO's own. */

#include <fcntl.h>
#include <unistd.h>

#include "core/io/io.h"
#include "core/kernel/kernel.h"
#include "vm/caller.h"
#include "vm/global.h"

static Global *current_stdout, *current_stderr, *field_separator, *output_record_separator;
static Value newline;

static int64_t write_one(Value self, Value object) {
  Value string = io_encode(io_initialized(self), value_to_s(object));
  int64_t size = string_bytesize(string);
  if (size) io_write_string(io_for_writing(self), string);
  return size;
}

/* Several pieces leave in one system call, so that lines from different processes do not interleave. */
static Value io_write(Value self, Args args, UNUSED Block block) {
  if (args.count == 1) return value_from_int(write_one(self, args.values[0]));
  IO *io = io_for_writing(self);
  Value joined = string_with_capacity(0, ENCODING_BINARY);
  for (int i = 0; i < args.count; i++) {
    Value piece = io_encode(io, value_to_s(args.values[i]));
    string_append_bytes(joined, string_bytes(piece), string_bytesize(piece));
  }
  int64_t size = string_bytesize(joined);
  io_write_string(io_for_writing(self), joined);
  return value_from_int(size);
}

static Value primitive_write_unconverted(UNUSED Value self, Value out, Value string) {
  IO *io = io_for_writing(out);
  io_write_bytes(io, string_bytes(string), string_bytesize(string));
  io_flush(io);
  return value_from_int(string_bytesize(string));
}

static bool writes_natively(Value out) { return value_is_io(out) && method_is_builtin(out, SYM("write")); }

static void send_write(Value out, Value object) { call1(out, SYM("write"), object); }

static void write_line(Value out, Value text, bool adds_newline) {
  if (adds_newline && writes_natively(out) && io_initialized(out)->sync) {
    io_write(out, ARGS(text, newline), NO_BLOCK);
    return;
  }
  send_write(out, text);
  if (adds_newline) send_write(out, newline);
}

static void put_object(Value out, Value object);

static Value put_items(Value array, Value out, bool recursive) {
  if (recursive) put_object(out, string_from_text("[...]"));
  for (int64_t i = 0; !recursive && i < array_size(array); i++) put_object(out, array_at(array, i));
  return VALUE_NIL;
}

static void put_object(Value out, Value object) {
  check_stack();
  Value array = value_is_string(object) ? VALUE_NIL : convert_if_possible(object, TYPE_ARRAY, "Array", SYM("to_ary"));
  if (!value_is_nil(array)) {
    guard_recursion(SYM("puts"), array, out, put_items);
    return;
  }
  Value text = value_to_s(object);
  int64_t size = string_bytesize(text);
  write_line(out, text, size == 0 || string_bytes(text)[size - 1] != '\n');
}

Value io_puts(Value self, Args args, UNUSED Block block) {
  if (!args.count) send_write(self, newline);
  for (int i = 0; i < args.count; i++) put_object(self, args.values[i]);
  return VALUE_NIL;
}

Value io_print(Value self, Args args, UNUSED Block block) {
  if (!args.count) send_write(self, caller_special(SPECIAL_LAST_LINE));
  for (int i = 0; i < args.count; i++) {
    if (i && !value_is_nil(field_separator->value)) send_write(self, field_separator->value);
    send_write(self, args.values[i]);
  }
  if (!value_is_nil(output_record_separator->value)) send_write(self, output_record_separator->value);
  return VALUE_NIL;
}

Value io_printf(Value self, Args args, UNUSED Block block) {
  if (args.count) send_write(self, format_values(value_to_str(args.values[0]), args_drop(args, 1)));
  return VALUE_NIL;
}

static Value io_putc(Value self, Value character) {
  send_write(self, value_is_string(character)
                       ? call0(character, SYM("chr"))
                       : string_new(&(char){(char)value_to_index(character)}, 1, ENCODING_BINARY));
  return character;
}

static Value io_append(Value self, Value object) {
  send_write(self, object);
  return self;
}

static Value kernel_puts(Value self, Args args, Block block) {
  Value out = current_stdout->value;
  /* An object with only `write` inherits this very method as its `puts`. */
  if (out == self || (value_is_io(out) && method_is_builtin(out, SYM("puts")))) return io_puts(out, args, block);
  return call_method(out, SYM("puts"), args, NO_BLOCK);
}

static Value kernel_putc(Value self, Value character) {
  Value out = current_stdout->value;
  return out == self ? io_putc(out, character) : call1(out, SYM("putc"), character);
}

static Value kernel_print(UNUSED Value self, Args args, Block block) {
  return io_print(current_stdout->value, args, block);
}

static Value kernel_printf(UNUSED Value self, Args args, Block block) {
  if (!args.count || value_is_string(args.values[0])) return io_printf(current_stdout->value, args, block);
  return io_printf(args.values[0], args_drop(args, 1), block);
}

static void flush_if_open(Value out) {
  if (value_is_io(out) && ((IO *)out)->fd >= 0) io_flush((IO *)out);
}

static Value kernel_p(UNUSED Value self, Args args, UNUSED Block block) {
  for (int i = 0; i < args.count; i++) {
    Value text = value_inspect(args.values[i]);
    write_line(current_stdout->value, text, true);
  }
  if (args.count) flush_if_open(current_stdout->value);
  return args.count > 1 ? array_from_args(args) : args_at(args, 0, VALUE_NIL);
}

static Value kernel_display(Value self, Args args, UNUSED Block block) {
  send_write(args_at(args, 0, current_stdout->value), self);
  return VALUE_NIL;
}

void flush_standard_streams(void) {
  flush_if_open(current_stdout->value);
  flush_if_open(current_stderr->value);
}

void standard_streams_apply_encodings(void) {
  if (encoding_default_internal == ENCODING_NONE) return;
  const Value streams[] = {global_find(SYM("$stdin"))->value, current_stdout->value, current_stderr->value};
  for (size_t i = 0; i < COUNT_OF(streams); i++) io_apply_mode((IO *)streams[i], open_mode_parse(VALUE_NIL, VALUE_NIL));
}

void write_to_stderr(Value string) { send_write(current_stderr->value, string); }

void put_line_to_stderr(Value string) { put_object(current_stderr->value, string); }

static void set_output(Global *global, Value out) {
  if (!responds_to(out, SYM("write"), false))
    raise_error(classes.type_error, "%s must have write method, %s given", symbol_text(global->name), class_text(out));
  global->value = out;
}

static void set_separator(Global *global, Value separator) {
  if (!value_is_nil(separator) && !value_is_string(separator))
    raise_error(classes.type_error, "value of %s must be String", symbol_text(global->name));
  if (!value_is_nil(separator)) warn_deprecated("non-nil '%s' is deprecated", symbol_text(global->name));
  global->value = separator;
}

static void set_input_separator(Global *global, Value separator) {
  set_separator(global, separator);
  if (value_is_nil(separator) || (value_is_frozen(separator) && string_is_plain(separator))) return;
  global->value = string_frozen(string_copy(separator));
}

static const MethodDef io_methods[] = {
    {"write", .fn = io_write, .max = ARITY_UNLIMITED},

    {"puts", .fn = io_puts, .max = ARITY_UNLIMITED},
    {"print", .fn = io_print, .max = ARITY_UNLIMITED},
    {"printf", .fn = io_printf, .max = ARITY_UNLIMITED},
    {"putc", .fn1 = io_putc},
    {"<<", .fn1 = io_append},
    {0},
};

static const MethodDef kernel_functions[] = {
    {"puts", .fn = kernel_puts, .max = ARITY_UNLIMITED},     {"print", .fn = kernel_print, .max = ARITY_UNLIMITED},
    {"printf", .fn = kernel_printf, .max = ARITY_UNLIMITED}, {"putc", .fn1 = kernel_putc},
    {"p", .fn = kernel_p, .max = ARITY_UNLIMITED},           {0},
};

static const MethodDef kernel_methods[] = {{"display", .fn = kernel_display, .max = 1}, {0}};

static const MethodDef primitives[] = {{"write_unconverted", .fn2 = primitive_write_unconverted}, {0}};

static Value define_standard_stream(const char *name, int fd, int flags) {
  IO *io = io_new(io_classes.io, fd, flags, string_printf("<%s>", name));
  io->sync = fd == STDERR_FILENO;
  define_constant(classes.object, name, (Value)io);
  return (Value)io;
}

void writing_init(void) {
  define_methods(io_classes.io, io_methods);
  define_module_functions(classes.kernel, kernel_functions);
  define_methods(classes.kernel, kernel_methods);
  define_primitives(primitives);
  heap_add_root(&newline);
  newline = string_deduplicated(string_new("\n", 1, ENCODING_US_ASCII));
  define_global("$stdin", define_standard_stream("STDIN", STDIN_FILENO, O_RDONLY), NULL, NULL);
  current_stdout =
      define_global("$stdout", define_standard_stream("STDOUT", STDOUT_FILENO, O_WRONLY), NULL, set_output);
  current_stderr =
      define_global("$stderr", define_standard_stream("STDERR", STDERR_FILENO, O_WRONLY), NULL, set_output);
  global_alias(SYM("$>"), SYM("$stdout"));
  define_global("$/", newline, NULL, set_input_separator);
  global_alias(SYM("$-0"), SYM("$/"));
  field_separator = define_global("$,", VALUE_NIL, NULL, set_separator);
  output_record_separator = define_global("$\\", VALUE_NIL, NULL, set_separator);
}
