/* Describing the parameters of methods and procs. */
#include "core/proc/proc.h"

Routine *proc_routine(Value proc) {
  const Method *method = proc_method_entry(proc);
  if (method) return method_routine(method);
  return block_is_literal(as_proc(proc)->body) ? block_routine(as_proc(proc)->body) : NULL;
}

Routine *method_routine(const Method *method) {
  if (method->kind == METHOD_PROC) return proc_routine(method->proc);
  return method->kind == METHOD_RUBY ? method->routine : NULL;
}

bool routine_pass_keywords_on(Routine *routine) {
  const Parameters *parameters = &routine->code->parameters;
  if (!parameters->has_rest || parameters->post || parameters->keywords || parameters->has_keyword_rest) return false;
  routine->passes_keywords_on = true;
  return true;
}

static int code_arity(const Code *code, bool is_strict) {
  const Parameters *parameters = &code->parameters;
  int required = parameters->required + parameters->post;
  bool has_optional_keywords = !parameters->required_keywords && (parameters->keywords || parameters->has_keyword_rest);
  bool is_open = parameters->has_rest || (is_strict && (parameters->optional || has_optional_keywords));
  int least = required + (parameters->required_keywords > 0);
  if (code->is_core && code->kind == CODE_METHOD && is_open) return -1; /* As a C method's. */
  return is_open ? -least - 1 : least;
}

static int proc_arity_as(Value proc, bool is_strict) {
  const Method *method = proc_method_entry(proc);
  if (method) return method_arity(method);
  const Routine *routine = proc_routine(proc);
  if (routine) return code_arity(routine->code, is_strict);
  return value_is_symbol(as_proc(proc)->body.word) ? -2 : -1;
}

int proc_arity(Value proc) { return proc_arity_as(proc, proc_is_lambda(proc)); }

int method_arity(const Method *method) {
  switch (method->kind) {
  case METHOD_RUBY: return code_arity(method->routine->code, true);
  case METHOD_PROC: return proc_arity_as(method->proc, true);
  case METHOD_READER: return 0;
  case METHOD_WRITER: return 1;
  case METHOD_NATIVE:
    if (method->fixed_arity >= 0) return method->fixed_arity;
    return method->native->min == method->native->max ? method->native->min : -1;
  default: return -1;
  }
}

static void add_parameter(Value list, Symbol kind, Symbol name) {
  array_push(list,
             name.id ? ARRAY_OF(value_from_symbol(kind), value_from_symbol(name)) : ARRAY_OF(value_from_symbol(kind)));
}

static Value parameters_for_arity(int arity) {
  Value list = array_new();
  for (int i = 0; i < (arity < 0 ? -arity - 1 : arity); i++) add_parameter(list, SYM("req"), NO_SYMBOL);
  if (arity < 0) add_parameter(list, SYM("rest"), NO_SYMBOL);
  return list;
}

/* Adds the next `count` locals. An unnamed one is called `anonymous`. */
static void add_parameters(Value list, const Code *code, int count, Symbol kind, Symbol anonymous) {
  for (int i = 0; i < count; i++) {
    Symbol name = code->locals.items[array_size(list)];
    add_parameter(list, kind, name.id && !symbol_equal(name, IT_PARAMETER) ? name : anonymous);
  }
}

Value routine_parameters(const Routine *routine, bool is_strict) {
  const Code *code = routine->code;
  const Parameters *parameters = &code->parameters;
  Symbol required = is_strict ? SYM("req") : SYM("opt");
  Value list = array_new();
  add_parameters(list, code, parameters->required, required, NO_SYMBOL);
  add_parameters(list, code, parameters->optional, SYM("opt"), NO_SYMBOL);
  add_parameters(list, code, parameters->has_rest, SYM("rest"), SYM("*"));
  add_parameters(list, code, parameters->post, required, NO_SYMBOL);
  add_parameters(list, code, parameters->required_keywords, SYM("keyreq"), NO_SYMBOL);
  add_parameters(list, code, parameters->keywords - parameters->required_keywords, SYM("key"), NO_SYMBOL);
  add_parameters(list, code, parameters->has_keyword_rest, SYM("keyrest"), SYM("**"));
  if (routine->passes_keywords_on && !parameters->has_keyword_rest) add_parameter(list, SYM("keyrest"), SYM("**"));
  if (parameters->refuses_keywords) add_parameter(list, SYM("nokey"), NO_SYMBOL);
  if (parameters->block_name.id) add_parameter(list, SYM("block"), parameters->block_name);
  return list;
}

/* The core methods whose keywords CRuby reports. Gems look for them to tell whether they need a polyfill.
 * A row is for the module's instance method and its singleton method alike. `name=` is optional. */
static const struct {
  const char *module, *name, *parameters;
} signatures[] = {
    {"Array", "pack", "fmt buffer:"},
    {"Array", "sample", "n= random:"},
    {"Array", "shuffle", "random:"},
    {"Array", "shuffle!", "random:"},
    {"Dir", "initialize", "name encoding:"},
    {"Dir", "[]", "*args base: sort:"},
    {"Dir", "glob", "pattern _flags= flags: base: sort:"},
    {"Dir", "open", "name encoding: &block"},
    {"GC", "start", "full_mark: immediate_mark: immediate_sweep:"},
    {"GC", "garbage_collect", "full_mark: immediate_mark: immediate_sweep:"},
    {"Hash", "initialize", "ifnone= capacity: &block"},
    {"IO", "read_nonblock", "len buf= exception:"},
    {"IO", "readline", "sep= limit= chomp:"},
    {"IO", "write_nonblock", "buf exception:"},
    {"Kernel", "Float", "arg exception:"},
    {"Kernel", "Integer", "arg base= exception:"},
    {"Kernel", "clone", "freeze:"},
    {"Kernel", "warn", "*msgs uplevel: category:"},
    {"Marshal", "load", "source proc= freeze:"},
    {"Marshal", "restore", "source proc= freeze:"},
    {"ObjectSpace", "garbage_collect", "full_mark: immediate_mark: immediate_sweep:"},
    {"String", "unpack", "fmt offset:"},
    {"String", "unpack1", "fmt offset:"},
    {"Thread::Queue", "pop", "non_block= timeout:"},
    {"Thread::Queue", "deq", "non_block= timeout:"},
    {"Thread::Queue", "shift", "non_block= timeout:"},
    {"Thread::SizedQueue", "pop", "non_block= timeout:"},
    {"Thread::SizedQueue", "deq", "non_block= timeout:"},
    {"Thread::SizedQueue", "shift", "non_block= timeout:"},
    {"Thread::SizedQueue", "push", "object non_block= timeout:"},
    {"Thread::SizedQueue", "enq", "object non_block= timeout:"},
    {"Thread::SizedQueue", "<<", "object non_block= timeout:"},
    {"Time", "initialize", "year= mon= mday= hour= min= sec= zone= in: precision:"},
    {"Time", "at", "time subsec= unit= in:"},
    {"Time", "now", "in:"},
    {"TracePoint", "enable", "target: target_line: target_thread:"},
};

static void add_written_parameter(Value list, const char *word, size_t size) {
  char first = word[0], last = word[size - 1];
  Symbol kind = first == '*'   ? SYM("rest")
                : first == '&' ? SYM("block")
                : last == ':'  ? SYM("key")
                : last == '='  ? SYM("opt")
                               : SYM("req");
  const char *name = word + strspn(word, "*&");
  add_parameter(list, kind, symbol_intern(name, strcspn(name, ":= "), ENCODING_US_ASCII));
}

static Value parameters_written_as(const char *words) {
  Value list = array_new();
  for (size_t size = 0; *words; words += size + (words[size] == ' ')) {
    size = strcspn(words, " ");
    add_written_parameter(list, words, size);
  }
  return list;
}

/* NULL if it has no row. */
static const char *signature_of(const Method *method) {
  const Class *owner = method->original_owner;
  if (owner->is_singleton && value_is_module(owner->attached)) owner = as_class(owner->attached);
  if (!method->is_builtin || value_is_nil(owner->name)) return NULL;
  for (size_t i = 0; i < COUNT_OF(signatures); i++)
    if (strcmp(signatures[i].module, string_bytes(owner->name)) == 0 &&
        strcmp(signatures[i].name, symbol_text(method->original_name)) == 0)
      return signatures[i].parameters;
  return NULL;
}

Value method_parameters(const Method *method) {
  const Routine *routine = method_routine(method);
  if (routine && !routine->code->is_core) return routine_parameters(routine, true);
  const char *signature = signature_of(method);
  return signature ? parameters_written_as(signature) : parameters_for_arity(method_arity(method));
}

Value proc_parameters(Value proc, bool as_lambda) {
  const Routine *routine = proc_routine(proc);
  return routine && !routine->code->is_core ? routine_parameters(routine, as_lambda)
                                            : parameters_for_arity(proc_arity(proc));
}

Value routine_source_location(const Routine *routine) {
  if (!routine || routine->code->is_core) return VALUE_NIL;
  return ARRAY_OF(routine->code->path, value_from_int(routine->code->first_line));
}

void append_source_location(Value text, const Routine *routine) {
  if (routine && !routine->code->is_core)
    string_append_printf(text, " %s:%d", string_bytes(routine->code->path), routine->code->first_line);
}

static void append_parameter(Value text, Value parameter) {
  static const struct {
    const char *kind, *before, *after, *unnamed;
  } styles[] = {
      {"req", "", "", "_"},     {"opt", "", "=...", "_=..."}, {"rest", "*", "", "*"},  {"keyreq", "", ":", ""},
      {"key", "", ": ...", ""}, {"keyrest", "**", "", "**"},  {"block", "&", "", "&"}, {"nokey", "", "", "**nil"},
  };
  size_t i = 0;
  while (strcmp(styles[i].kind, symbol_text(symbol_value(array_at(parameter, 0)))) != 0) i++;
  const char *name = array_size(parameter) > 1 ? symbol_text(symbol_value(array_at(parameter, 1))) : styles[i].unnamed;
  if (strcmp(name, styles[i].unnamed) == 0)
    string_append_text(text, name);
  else
    string_append_printf(text, "%s%s%s", styles[i].before, name, styles[i].after);
}

static bool forwards_from(Value parameters, int64_t index) {
  const Symbol names[] = {SYM("*"), SYM("**"), SYM("&")};
  if (array_size(parameters) - index != (int64_t)COUNT_OF(names)) return false;
  for (int64_t i = 0; i < (int64_t)COUNT_OF(names); i++)
    if (array_at(array_at(parameters, index + i), 1) != value_from_symbol(names[i])) return false;
  return true;
}

Value parameters_text(Value parameters) {
  Value text = string_from_text("(");
  for (int64_t i = 0; i < array_size(parameters); i++) {
    if (i > 0) string_append_text(text, ", ");
    if (forwards_from(parameters, i)) return string_printf("%s...)", string_bytes(text));
    append_parameter(text, array_at(parameters, i));
  }
  string_append_text(text, ")");
  return text;
}
