/* Warnings. Whether Rutile or a program gives one, it goes through Warning.warn, which programs may override. */
#include "core/kernel/kernel.h"
#include "core/proc/proc.h"
#include "vm/caller.h"
#include "vm/global.h"

bool warning_categories[WARNING_CATEGORY_COUNT] = {[WARNING_EXPERIMENTAL] = true};
static const char *const category_names[WARNING_CATEGORY_COUNT] = {"deprecated", "experimental", "performance",
                                                                   "strict_unused_block"};
static Class *warning_module;
static Global *verbose;

bool warnings_are_verbose(void) { return verbose->value == VALUE_TRUE; }

bool warning_category_find(const char *name, WarningCategory *found) {
  for (*found = 0; *found < WARNING_CATEGORY_COUNT; ++*found)
    if (strcmp(name, category_names[*found]) == 0) return true;
  return false;
}

static WarningCategory value_to_category(Value v) {
  if (!value_is_symbol(v))
    raise_error(classes.type_error, "wrong argument type %s (expected Symbol)", described_text(v));
  WarningCategory category = WARNING_DEPRECATED;
  if (warning_category_find(symbol_text(symbol_value(v)), &category)) return category;
  raise_error(classes.argument_error, "unknown category: %s", symbol_text(symbol_value(v)));
}

static void write_to_standard_error(Value message) {
  call1(global_get(global_find(SYM("$stderr"))), SYM("write"), message);
}

/* An override that takes just the message is not told the category. */
static void deliver(Value message, Value category) {
  const Method *hook = method_lookup(class_of((Value)warning_module), SYM("warn"))->method;
  Value keywords = hash_new();
  hash_store(keywords, value_from_symbol(SYM("category")), category);
  Args args =
      hook && method_arity(hook) == 1 ? (Args){&message, 1, false} : (Args){(Value[]){message, keywords}, 2, true};
  call_method((Value)warning_module, SYM("warn"), args, NO_BLOCK);
}

static void warn_here(Value category, const char *format, va_list arguments) {
  if (value_is_nil(verbose->value)) return;
  const Routine *routine = caller_routine();
  Value message = routine ? string_printf("%s:%d: warning: ", string_bytes(routine->code->path), caller_line())
                          : string_from_text("warning: ");
  string_append_vprintf(message, format, arguments);
  string_append_text(message, "\n");
  deliver(message, category);
}

void warn(const char *format, ...) {
  va_list arguments;
  va_start(arguments, format);
  warn_here(VALUE_NIL, format, arguments);
  va_end(arguments);
}

static PRINTF_LIKE(2) void warn_under(Value category, const char *format, ...) {
  va_list arguments;
  va_start(arguments, format);
  warn_here(category, format, arguments);
  va_end(arguments);
}

void warn_in_category(WarningCategory category, const char *message) {
  if (warning_categories[category])
    warn_under(value_from_symbol(symbol_from_text(category_names[category])), "%s", message);
}

void warn_deprecated(const char *format, ...) {
  if (!warning_categories[WARNING_DEPRECATED]) return;
  va_list arguments;
  va_start(arguments, format);
  warn_here(value_from_symbol(SYM("deprecated")), format, arguments);
  va_end(arguments);
}

void warn_of_performance(const char *format, ...) {
  if (!warning_categories[WARNING_PERFORMANCE]) return;
  va_list arguments;
  va_start(arguments, format);
  warn_here(value_from_symbol(SYM("performance")), format, arguments);
  va_end(arguments);
}

void warn_at(Value path, int32_t line, bool only_if_verbose, const char *message) {
  if (only_if_verbose ? warnings_are_verbose() : !value_is_nil(verbose->value))
    deliver(string_printf("%s:%d: warning: %s\n", string_bytes(path), line, message), VALUE_NIL);
}

static Value position_prefix(Value uplevel) {
  if (uplevel == VALUE_UNDEF || value_is_nil(uplevel)) return string_from_text("");
  int64_t level = value_to_index(uplevel);
  if (level < 0) raise_error(classes.argument_error, "negative level for uplevel option");
  Value backtrace = backtrace_capture(min_int(level, INT32_MAX) + 1, 1);
  if (backtrace_size(backtrace) == 0) return string_from_text("warning: ");
  BacktraceLine line = backtrace_line(backtrace, 0);
  return string_printf("%s:%d: warning: ", string_bytes(line.path), line.line);
}

static void append_line(Value text, Value line) {
  string_append(text, line);
  int64_t size = string_bytesize(line);
  if (size == 0 || string_bytes(line)[size - 1] != '\n') string_append_text(text, "\n");
}

static Value category_option(Value option) {
  if (option == VALUE_UNDEF || value_is_nil(option)) return VALUE_NIL;
  Value category = call_if_responds(option, SYM("to_sym"), NO_ARGS);
  if (category == VALUE_UNDEF)
    raise_error(classes.type_error, "no implicit conversion of %s into Symbol", described_text(option));
  return category;
}

static Value kernel_warn(Value self, Args args, UNUSED Block block) {
  Value options[2];
  take_keywords(&args, (const char *const[]){"uplevel", "category", NULL}, options);
  if (value_is_nil(verbose->value)) return VALUE_NIL;
  Value lines = call0(array_from_args(args), SYM("flatten"));
  if (!value_is_array(lines) || array_size(lines) == 0) return VALUE_NIL;
  Value message = position_prefix(options[0]);
  for (int64_t i = 0; i < array_size(lines); i++) append_line(message, value_to_s(array_at(lines, i)));
  Value category = category_option(options[1]);
  if (!value_is_nil(category) && !warning_categories[value_to_category(category)]) return VALUE_NIL;
  if (self == (Value)warning_module)
    write_to_standard_error(message); /* An override of Warning.warn has called us. */
  else
    deliver(message, category);
  return VALUE_NIL;
}

static Value warning_warn(UNUSED Value self, Args args, UNUSED Block block) {
  Value category = VALUE_UNDEF;
  take_keywords(&args, (const char *const[]){"category", NULL}, &category);
  if (args.count != 1) raise_arity(args.count, 1, 1);
  if (!value_is_string(args.values[0]))
    raise_error(classes.type_error, "wrong argument type %s (expected String)", described_text(args.values[0]));
  if (category == VALUE_UNDEF || value_is_nil(category) || warning_categories[value_to_category(category)])
    write_to_standard_error(args.values[0]);
  return VALUE_NIL;
}

static Value warning_is_enabled(UNUSED Value self, Value category) {
  return value_from_bool(warning_categories[value_to_category(category)]);
}

static Value warning_enable(UNUSED Value self, Value category, Value enabled) {
  warning_categories[value_to_category(category)] = value_is_truthy(enabled);
  return enabled;
}

static Value warning_list_categories(UNUSED Value self) {
  Value list = array_new();
  for (int i = 0; i < WARNING_CATEGORY_COUNT; i++)
    array_push(list, value_from_symbol(symbol_from_text(category_names[i])));
  return list;
}

static void set_verbose(Global *global, Value value) {
  global->value = value_is_truthy(value) ? VALUE_TRUE : value;
  globals_warn_of_unset(value_is_truthy(value));
}

static Value get_warning_level(UNUSED Global *global) {
  return value_from_int(!value_is_nil(verbose->value) + warnings_are_verbose());
}

static const MethodDef kernel_functions[] = {{"warn", .fn = kernel_warn, .max = ARITY_UNLIMITED}, {0}};
static const MethodDef methods[] = {{"warn", .fn = warning_warn, .max = ARITY_UNLIMITED}, {0}};
static const MethodDef singleton_methods[] = {
    {"[]", .fn1 = warning_is_enabled},
    {"[]=", .fn2 = warning_enable},
    {"categories", .fn0 = warning_list_categories},
    {0},
};

void kernel_warning_init(void) {
  define_module_functions(classes.kernel, kernel_functions);
  warning_module = define_module(classes.object, "Warning");
  define_methods(warning_module, methods);
  define_singleton_methods(warning_module, singleton_methods);
  class_include(singleton_class_of((Value)warning_module), warning_module);
  verbose = define_global("$VERBOSE", VALUE_FALSE, NULL, set_verbose);
  global_alias(SYM("$-v"), SYM("$VERBOSE"));
  global_alias(SYM("$-w"), SYM("$VERBOSE"));
  define_global("$-W", VALUE_NIL, get_warning_level, global_read_only);
  define_global("$DEBUG", VALUE_FALSE, NULL, NULL);
  global_alias(SYM("$-d"), SYM("$DEBUG"));
}
