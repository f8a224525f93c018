/* Exception's own methods, and what `raise` makes of its arguments. */
#include "core/exception/exception.h"

#include "core/kernel/kernel.h"
#include "vm/caller.h"

Value exception_initialize(Value self, Args args, UNUSED Block block) {
  check_not_frozen(self);
  variable_set(self, SYM("mesg"), args_at(args, 0, VALUE_NIL));
  return self;
}

static Value exception_with_message(Value self, Args args, UNUSED Block block) {
  if (args.count == 0 || args.values[0] == self) return self;
  Value copy = object_finish_clone(allocate_instance(real_class_of(self)), self, NO_ARGS);
  variable_set(copy, SYM("mesg"), args.values[0]);
  return copy;
}

static Value exception_to_s(Value self) {
  Value message = variable_get(self, SYM("mesg"));
  return value_is_nil(message) ? class_display_name(real_class_of(self)) : value_to_s(message);
}

static Value exception_message(Value self) { return value_to_s(call0(self, SYM("to_s"))); }

static Value exception_inspect(Value self) {
  Value message = value_to_s(self);
  if (string_bytesize(message) == 0) return class_display_name(real_class_of(self));
  bool has_many_lines = memchr(string_bytes(message), '\n', (size_t)string_bytesize(message)) != NULL;
  Value text = string_printf("#<%s:%s", class_text(self), has_many_lines ? "" : " ");
  string_append(text, has_many_lines ? string_inspect(message) : message);
  string_append_text(text, ">");
  return text;
}

static Value exception_cause(Value self) { return variable_get(self, SYM("cause")); }

static Value expand_backtrace(Value backtrace, Value (*convert)(Value backtrace, int64_t index)) {
  Value lines = array_with_capacity(backtrace_size(backtrace));
  for (int64_t i = 0; i < backtrace_size(backtrace); i++) array_push(lines, convert(backtrace, i));
  return lines;
}

/* The locations outlive a replacement of the strings. */
static void replace_backtrace(Value self, Value lines) {
  Value old = variable_get(self, SYM("bt"));
  if (value_is_backtrace(old)) variable_set(self, SYM("bt_locations"), old);
  variable_set(self, SYM("bt"), lines);
}

Value exception_backtrace(Value self) {
  Value backtrace = variable_get(self, SYM("bt"));
  if (value_is_backtrace(backtrace))
    replace_backtrace(self, backtrace = expand_backtrace(backtrace, backtrace_line_text));
  return backtrace;
}

static Value exception_backtrace_locations(Value self) {
  exception_backtrace(self);
  Value locations = variable_get(self, SYM("bt_locations"));
  if (value_is_backtrace(locations))
    variable_set(self, SYM("bt_locations"), locations = expand_backtrace(locations, location_new));
  return locations;
}

static bool is_array_of(Value array, bool (*test)(Value item)) {
  if (!value_is_array(array)) return false;
  for (int64_t i = 0; i < array_size(array); i++)
    if (!test(array_at(array, i))) return false;
  return true;
}

Value exception_set_backtrace(Value self, Value backtrace) {
  check_not_frozen(self);
  if (value_is_string(backtrace)) backtrace = ARRAY_OF(backtrace);
  if (value_is_nil(backtrace) || is_array_of(backtrace, value_is_string)) {
    replace_backtrace(self, backtrace);
    return backtrace;
  }
  if (!is_array_of(backtrace, value_is_location))
    raise_error(classes.type_error, "backtrace must be an Array of String or an Array of Thread::Backtrace::Location");
  Value lines = array_new();
  for (int64_t i = 0; i < array_size(backtrace); i++) array_push(lines, value_to_s(array_at(backtrace, i)));
  variable_set(self, SYM("bt"), lines);
  variable_set(self, SYM("bt_locations"), backtrace);
  return backtrace;
}

static Value exception_equal(Value self, Value other) {
  return value_from_bool(self == other ||
                         (real_class_of(self) == real_class_of(other) &&
                          values_equal(variable_get(self, SYM("mesg")), variable_get(other, SYM("mesg"))) &&
                          values_equal(exception_backtrace(self), exception_backtrace(other))));
}

/* Takes `cause:` off the keywords, leaving the others. VALUE_UNDEF if it is not there. */
static Value take_cause(Args *args) {
  Value key = value_from_symbol(SYM("cause"));
  if (!args->keywords || hash_lookup(args->values[args->count - 1], key) == VALUE_UNDEF) return VALUE_UNDEF;
  Value others = hash_copy(args->values[args->count - 1]);
  Value cause = hash_remove(others, key);
  Value values = array_from_args(*args);
  array_put(values, args->count - 1, others);
  bool has_others = hash_size(others) > 0;
  *args = (Args){array_items(values), args->count - !has_others, has_others};
  return cause;
}

void exception_set_cause(Value exception, Value cause) {
  if (!value_is_nil(cause) && !value_is_exception(cause)) raise_error(classes.type_error, "exception object expected");
  if (cause == exception || (value_is_nil(cause) && !value_is_nil(exception_cause(exception)))) return;
  for (Value link = cause; !value_is_nil(link); link = exception_cause(link))
    if (link == exception) raise_error(classes.argument_error, "circular causes");
  variable_set(exception, SYM("cause"), cause);
}

static Value exception_to_raise_again(void) {
  Value current = current_exception();
  return value_is_nil(current) ? exception_new(classes.runtime_error, string_from_text("")) : current;
}

static Value make_exception(Args args) {
  Value first = args.values[0];
  Value message = args.count == 1 ? convert_if_possible(first, TYPE_STRING, "String", SYM("to_str")) : VALUE_NIL;
  if (!value_is_nil(message)) return class_new_instance((Value)classes.runtime_error, ARGS(message), NO_BLOCK);
  Value exception =
      call_if_responds(first, SYM("exception"), args.count > 2 ? ARGS(args.values[1]) : args_drop(args, 1));
  if (exception == VALUE_UNDEF) raise_error(classes.type_error, "exception class/object expected");
  if (!value_is_exception(exception)) raise_error(classes.type_error, "exception object expected");
  if (args.count > 2) call1(exception, SYM("set_backtrace"), args.values[2]);
  return exception;
}

Value exception_from_arguments(Args args) {
  Value cause = take_cause(&args);
  if (args.count > 3) raise_arity(args.count, 0, 3);
  if (args.count == 0 && cause != VALUE_UNDEF)
    raise_error(classes.argument_error, "only cause is given with no arguments");
  Value exception = args.count ? make_exception(args) : exception_to_raise_again();
  if (cause != VALUE_UNDEF) exception_set_cause(exception, cause);
  return exception;
}

static const MethodDef methods[] = {
    {"initialize", .fn = exception_initialize, .max = ARITY_UNLIMITED, .visibility = VISIBILITY_PRIVATE},
    {"exception", .fn = exception_with_message, .max = 1},
    {"to_s", .fn0 = exception_to_s},
    {"message", .fn0 = exception_message},
    {"inspect", .fn0 = exception_inspect},
    {"cause", .fn0 = exception_cause},
    {"backtrace", .fn0 = exception_backtrace},
    {"backtrace_locations", .fn0 = exception_backtrace_locations},
    {"set_backtrace", .fn1 = exception_set_backtrace},
    {"==", .fn1 = exception_equal},
    {0},
};

static const MethodDef singleton_methods[] = {{"exception", .fn = class_new_instance, .max = ARITY_UNLIMITED}, {0}};

void exception_init(void) {
  define_methods(classes.exception, methods);
  define_singleton_methods(classes.exception, singleton_methods);
  exception_location_init();
  exception_details_init();
  exception_report_init();
}
