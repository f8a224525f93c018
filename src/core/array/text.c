/* An Array as text: join and inspect. The result takes the encoding of its first piece. */
#include "base/stop.h"
#include "core/array/array.h"
#include "core/builtin.h"
#include "core/kernel/kernel.h"
#include "vm/global.h"

enum { GUESSED_PIECE_SIZE = 4 };

typedef struct Joining {
  Value source; /* An Array, or what was converted to one. */
  const struct Joining *outer;
} Joining;

typedef struct {
  Value text, separator;
  bool has_piece;
} Joiner;

static void append_piece(Joiner *joiner, Value piece) {
  if (!joiner->has_piece) string_set_encoding(joiner->text, string_encoding(piece));
  joiner->has_piece = true;
  string_append(joiner->text, piece);
}

/* A String to append, or an Array to join in turn. */
static Value joinable(Value item) {
  if (value_is_string(item) || value_is_array(item)) return item;
  if (value_is_fixnum(item)) return KEEPS_BUILTIN(integer, "to_s") ? integer_to_string(item, 10) : value_to_s(item);
  Value converted = convert_if_possible(item, TYPE_STRING, "String", SYM("to_str"));
  if (value_is_nil(converted)) converted = array_if_convertible(item);
  return value_is_nil(converted) ? value_to_s(item) : converted;
}

static void join_items(Joiner *joiner, Value array, const Joining *joining) {
  check_stack();
  stop_if_asked();
  for (const Joining *outer = joining->outer; outer; outer = outer->outer)
    if (outer->source == joining->source) raise_error(classes.argument_error, "recursive array join");
  for (int64_t i = 0; i < array_size(array); i++) {
    if (i > 0 && !value_is_nil(joiner->separator)) string_append(joiner->text, joiner->separator);
    Value item = array_at(array, i), piece = joinable(item);
    if (value_is_string(piece))
      append_piece(joiner, piece);
    else
      join_items(joiner, piece, &(Joining){item, joining});
  }
}

static int64_t guess_joined_size(Value array, Value separator) {
  int64_t size = value_is_string(separator) ? (array_size(array) - 1) * string_bytesize(separator) : 0;
  for (int64_t i = 0; i < array_size(array); i++) {
    Value item = array_items(array)[i];
    size += value_is_string(item) ? string_bytesize(item) : GUESSED_PIECE_SIZE;
  }
  return size;
}

Value array_join(Value array, Value separator) {
  if (array_size(array) > 0 && !value_is_nil(separator)) separator = value_to_str(separator);
  Joiner joiner = {string_with_capacity(guess_joined_size(array, separator), ENCODING_US_ASCII), separator, false};
  join_items(&joiner, array, &(Joining){array, NULL});
  return joiner.text;
}

static Value array_join_method(Value self, Args args, UNUSED Block block) {
  Value separator = args_at(args, 0, VALUE_NIL);
  if (!value_is_nil(separator)) return array_join(self, separator);
  separator = global_get(global_find(SYM("$,")));
  if (!value_is_nil(separator)) warn_deprecated("$, is set to non-nil value");
  return array_join(self, separator);
}

static Value guarded_inspect(Value array, UNUSED Value other, bool recursive) {
  Value text = string_with_capacity(array_size(array) * GUESSED_PIECE_SIZE, ENCODING_US_ASCII);
  string_append_text(text, recursive ? "[..." : "[");
  for (int64_t i = 0; !recursive && i < array_size(array); i++) {
    Value piece = value_inspect(array_at(array, i));
    if (i > 0)
      string_append_text(text, ", ");
    else if (encoding_is_ascii_compatible(string_encoding(piece)))
      string_set_encoding(text, string_encoding(piece));
    string_append(text, piece);
  }
  string_append_text(text, "]");
  return text;
}

static Value array_inspect(Value self) { return guard_recursion(SYM("inspect"), self, VALUE_NIL, guarded_inspect); }

static const MethodDef text_methods[] = {
    {"join", .fn = array_join_method, .max = 1},
    {"inspect", .fn0 = array_inspect},
    {"to_s", .fn0 = array_inspect},
    {0},
};

void array_text_init(void) { define_methods(classes.array, text_methods); }
