/* The exception classes that carry more than a message, and the errors for missing names and keys. */
#include <stdlib.h>

#include "core/exception/exception.h"
#include "core/module/module.h"
#include "vm/vm.h"

static Value name_error_new(Class *class, Value receiver, Symbol name, Value message) {
  Value error = exception_new(class, message);
  variable_set(error, SYM("name"), value_from_symbol(name));
  variable_set(error, SYM("receiver"), receiver);
  return error;
}

void raise_name_error(Value receiver, Symbol name, Value message) {
  raise_exception(name_error_new(classes.name_error, receiver, name, message));
}

void raise_key_error(Value receiver, Value key, Value message) {
  Value error = exception_new(classes.key_error, message);
  variable_set(error, SYM("receiver"), receiver);
  variable_set(error, SYM("key"), key);
  raise_exception(error);
}

static Value describe_receiver(Value receiver) {
  if (receiver == main_object) return string_from_text("main");
  if (receiver == VALUE_TRUE || !value_is_truthy(receiver)) return string_from_text(described_text(receiver));
  if (value_is_module(receiver))
    return string_printf("%s %s", value_is_class(receiver) ? "class" : "module", module_text(as_class(receiver)));
  if (class_of(receiver)->is_singleton) return value_default_to_s(receiver);
  return string_printf("an instance of %s", module_text(class_of(receiver)));
}

void raise_missing_method(Value receiver, Symbol name, Args args, MissingReason reason) {
  static const struct {
    const char *before, *after;
  } phrases[] = {
      [MISSING_METHOD] = {"undefined method", "for"},
      [MISSING_FUNCTION] = {"undefined method", "for"},
      [MISSING_VARIABLE_OR_METHOD] = {"undefined local variable or method", "for"},
      [MISSING_PRIVATE] = {"private method", "called for"},
      [MISSING_PROTECTED] = {"protected method", "called for"},
      [MISSING_SUPER] = {"super: no superclass method", "for"},
  };
  missing_reason = MISSING_METHOD; /* For a later direct call of method_missing. */
  Value message = string_printf("%s '%s' %s %s", phrases[reason].before, symbol_text(name), phrases[reason].after,
                                string_bytes(describe_receiver(receiver)));
  if (reason == MISSING_VARIABLE_OR_METHOD) raise_name_error(receiver, name, message);
  Value error = name_error_new(classes.no_method_error, receiver, name, message);
  variable_set(error, SYM("args"), array_from_args(args));
  variable_set(error, SYM("private_call"), value_from_bool(reason == MISSING_FUNCTION));
  raise_exception(error);
}

enum { MOST_KEYWORDS = 2 };

/* Keeps each of `keywords` that was given in the hidden variable of that name, and the arguments after the message
 * in those named by `positional`. Both lists end with NULL. */
static Value initialize_details(Value self, Args args, const char *const *keywords, const char *const *positional) {
  Value values[MOST_KEYWORDS];
  take_keywords(&args, keywords, values);
  exception_initialize(self, args, NO_BLOCK);
  for (int i = 0; keywords[i]; i++)
    if (values[i] != VALUE_UNDEF) variable_set(self, symbol_from_text(keywords[i]), values[i]);
  for (int i = 0; positional[i] && i + 1 < args.count; i++)
    variable_set(self, symbol_from_text(positional[i]), args.values[i + 1]);
  return self;
}

#define NAMES(...) ((const char *const[]){__VA_ARGS__, NULL})

static Value name_error_initialize(Value self, Args args, UNUSED Block block) {
  return initialize_details(self, args, NAMES("receiver"), NAMES("name"));
}

static Value no_method_error_initialize(Value self, Args args, UNUSED Block block) {
  return initialize_details(self, args, NAMES("receiver"), NAMES("name", "args", "private_call"));
}

static Value no_method_error_is_private_call(Value self) {
  return value_from_bool(value_is_truthy(variable_get(self, SYM("private_call"))));
}

static Value frozen_error_initialize(Value self, Args args, UNUSED Block block) {
  return initialize_details(self, args, NAMES("receiver"), NAMES(NULL));
}

static Value key_error_initialize(Value self, Args args, UNUSED Block block) {
  return initialize_details(self, args, NAMES("receiver", "key"), NAMES(NULL));
}

static Value pattern_key_error_initialize(Value self, Args args, UNUSED Block block) {
  return initialize_details(self, args, NAMES("matchee", "key"), NAMES(NULL));
}

static Value syntax_error_initialize(Value self, Args args, Block block) {
  return exception_initialize(self, args.count ? args : ARGS(string_from_text("compile error")), block);
}

static Value required_detail(Value self, Symbol name) {
  Value detail = variable_lookup(self, name);
  if (detail == VALUE_UNDEF) raise_error(classes.argument_error, "no %s is available", symbol_text(name));
  return detail;
}

static Value error_receiver(Value self) { return required_detail(self, SYM("receiver")); }
static Value error_key(Value self) { return required_detail(self, SYM("key")); }
static Value error_matchee(Value self) { return required_detail(self, SYM("matchee")); }

static Value system_exit_initialize(Value self, Args args, Block block) {
  Value first = args_at(args, 0, VALUE_NIL);
  Value status = first == VALUE_TRUE || first == VALUE_FALSE
                     ? value_from_int(first == VALUE_TRUE ? EXIT_SUCCESS : EXIT_FAILURE)
                     : first;
  bool has_status = value_is_integer(status);
  exception_initialize(self, args_drop(args, has_status), block);
  variable_set(self, SYM("status"), has_status ? status : value_from_int(EXIT_SUCCESS));
  return self;
}

static Value system_exit_succeeded(Value self) {
  return value_from_bool(variable_get(self, SYM("status")) == value_from_int(EXIT_SUCCESS));
}

#define INITIALIZER(function) \
  { "initialize", .fn = (function), .max = ARITY_UNLIMITED, .visibility = VISIBILITY_PRIVATE }

static const MethodDef name_error_methods[] = {
    INITIALIZER(name_error_initialize), {"receiver", .fn0 = error_receiver}, {0}};
static const MethodDef no_method_error_methods[] = {
    INITIALIZER(no_method_error_initialize),
    {"private_call?", .fn0 = no_method_error_is_private_call},
    {0},
};
static const MethodDef frozen_error_methods[] = {
    INITIALIZER(frozen_error_initialize), {"receiver", .fn0 = error_receiver}, {0}};
static const MethodDef syntax_error_methods[] = {INITIALIZER(syntax_error_initialize), {0}};
static const MethodDef system_exit_methods[] = {
    INITIALIZER(system_exit_initialize), {"success?", .fn0 = system_exit_succeeded}, {0}};

static const MethodDef key_error_methods[] = {
    INITIALIZER(key_error_initialize),
    {"receiver", .fn0 = error_receiver},
    {"key", .fn0 = error_key},
    {0},
};

static const MethodDef pattern_key_error_methods[] = {
    INITIALIZER(pattern_key_error_initialize),
    {"matchee", .fn0 = error_matchee},
    {"key", .fn0 = error_key},
    {0},
};

/* A reader of the hidden variable of the same name. */
static void define_detail(Class *class, const char *name) {
  Method *reader = method_new(METHOD_READER, class, symbol_from_text(name), VISIBILITY_PUBLIC);
  reader->variable = reader->name;
  method_add(reader);
}

void exception_details_init(void) {
  define_methods(classes.name_error, name_error_methods);
  define_methods(classes.no_method_error, no_method_error_methods);
  define_methods(classes.frozen_error, frozen_error_methods);
  define_methods(classes.key_error, key_error_methods);
  define_methods(classes.no_matching_pattern_key_error, pattern_key_error_methods);
  define_methods(classes.syntax_error, syntax_error_methods);
  define_methods(classes.system_exit, system_exit_methods);
  define_detail(classes.name_error, "name");
  define_detail(classes.no_method_error, "args");
  define_detail(classes.stop_iteration, "result");
  define_detail(classes.local_jump_error, "reason");
  define_detail(classes.local_jump_error, "exit_value");
  define_detail(classes.uncaught_throw_error, "tag");
  define_detail(classes.uncaught_throw_error, "value");
  define_detail(classes.system_exit, "status");
  define_detail(classes.load_error, "path");
  define_detail(classes.syntax_error, "path");
}
