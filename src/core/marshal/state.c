/* The variables that stand for an object's state in a dump.
 *
 * The core library trusts its hidden variables, so a dump never sets one by name alone: only those listed here,
 * on the right kind of object, after a check of the value. Any other name without an `@` is dropped. */
#include "core/exception/exception.h"
#include "core/marshal/marshal.h"
#include "core/numeric/numeric.h"
#include "core/process/process.h"
#include "core/struct/record.h"
#include "object/range.h"
#include "vm/constant_lookup.h"

static bool is_among(Symbol name, const char *const *names) {
  while (*names && strcmp(symbol_text(name), *names) != 0) names++;
  return *names != NULL;
}

static void add_pair(Value pairs, Symbol name, Value value) {
  array_push(pairs, value_from_symbol(name));
  array_push(pairs, value);
}

/* Classes */

Class *module_at_path(Value path) {
  const char *start = string_bytes(path), *end = string_end(path);
  if (!encoding_is_ascii_compatible(string_encoding(path)))
    raise_error(classes.argument_error, "invalid class path encoding (non ASCII)");
  if (start == end || *start == '#') raise_error(classes.argument_error, "can't retrieve anonymous class %s", start);
  Value found = (Value)classes.object;
  for (const char *part = start; part < end;) {
    const char *colons = memmem(part, end - part, "::", 2), *part_end = colons ? colons : end;
    found = constant_load_own(as_class(found), symbol_intern(part, part_end - part, string_encoding(path)));
    part = colons ? colons + 2 : end;
    if (found == VALUE_UNDEF)
      raise_error(classes.argument_error, "undefined class/module %.*s", (int)(part - start), start);
    if (!value_is_module(found)) raise_error(classes.type_error, "%s does not refer to class/module", start);
  }
  return as_class(found);
}

Value marshal_members(Class *class) {
  Value members = record_class_setting(class, SYM("members"));
  return members == VALUE_UNDEF ? VALUE_NIL : members;
}

/* Exceptions */

static const char *const exception_details[] = {"mesg",     "bt",      "cause",  "name",       "args",   "key",
                                                "receiver", "matchee", "errno",  "signo",      "status", "tag",
                                                "value",    "result",  "reason", "exit_value", "path",   NULL};

/* The receiver that lacked a method may be anything, and is not worth failing for. */
static bool is_dumped_detail(Value exception, Symbol name, Value value) {
  if (symbol_equal(name, SYM("receiver"))) return value_is_kind_of(exception, classes.key_error);
  if (symbol_equal(name, SYM("cause"))) return !value_is_nil(value);
  return !symbol_equal(name, SYM("bt")) && is_among(name, exception_details);
}

static Value exception_state(Value exception) {
  Value backtrace = exception_backtrace(exception), names = variable_names(exception), pairs = array_new();
  bool has_message = variable_lookup(exception, SYM("mesg")) != VALUE_UNDEF;
  if (!has_message && !value_is_nil(backtrace)) add_pair(pairs, SYM("bt"), backtrace);
  for (int64_t i = 0; i < array_size(names); i++) {
    Symbol name = symbol_value(array_at(names, i));
    Value value = variable_get(exception, name);
    if (is_instance_variable(name) || is_dumped_detail(exception, name, value)) add_pair(pairs, name, value);
    if (symbol_equal(name, SYM("mesg"))) add_pair(pairs, SYM("bt"), backtrace);
  }
  if (!value_is_nil(variable_get(exception, SYM("bt_locations")))) add_pair(pairs, SYM("bt_locations"), backtrace);
  return pairs;
}

static void restore_exception(Value exception, Symbol name, Value value) {
  if (symbol_equal(name, SYM("bt")))
    exception_set_backtrace(exception, value);
  else if (symbol_equal(name, SYM("cause")))
    exception_set_cause(exception, value);
  else if (is_among(name, exception_details))
    variable_set(exception, name, value);
}

/* Sets, which are dumped as if they had a Hash of their elements in @hash */

static bool is_set(Value object) {
  const Constant *set = constant_own(classes.object, SYM("Set"));
  return set && value_is_class(set->value) && value_is_kind_of(object, as_class(set->value));
}

static Value table_like(Value source) {
  Value table = hash_is_by_identity(source) ? hash_new_by_identity() : hash_new();
  for (HashCursor at = {0}; hash_next(source, &at);) hash_store(table, at.key, VALUE_TRUE);
  return table;
}

static Value set_state(Value set) {
  Value table = variable_get(set, SYM("table"));
  Value copy = value_is_nil(table) ? hash_new() : hash_copy(table);
  as_hash(copy)->fallback = VALUE_FALSE;
  return ARRAY_OF(value_from_symbol(SYM("@hash")), copy);
}

static void restore_set(Value set, Value hash) {
  if (!value_is_hash(hash)) raise_malformed("the elements of a Set");
  variable_set(set, SYM("table"), table_like(hash));
}

/* Ranges */

static Value range_state(const Range *range) {
  return ARRAY_OF(value_from_symbol(SYM("excl")), range->excludes_end, value_from_symbol(SYM("begin")), range->begin,
                  value_from_symbol(SYM("end")), range->end);
}

static void restore_range(Range *range, Symbol name, Value value) {
  if (symbol_equal(name, SYM("excl"))) range->excludes_end = value_from_bool(value_is_truthy(value));
  if (symbol_equal(name, SYM("begin"))) value_store(range, &range->begin, value);
  if (symbol_equal(name, SYM("end"))) value_store(range, &range->end, value);
}

/* Process::Status */

static Value status_state(const Status *status) {
  return ARRAY_OF(value_from_symbol(SYM("status")), value_from_int(status->bits), value_from_symbol(SYM("pid")),
                  value_from_int(status->pid));
}

static void restore_status(Status *status, Symbol name, Value value) {
  if (symbol_equal(name, SYM("status"))) status->bits = value_to_int32(value);
  if (symbol_equal(name, SYM("pid"))) status->pid = value_to_int32(value);
}

/* Any object */

static bool is_status(Value object) { return value_is_data(object, &status_type); }
bool marshal_has_state(Value object) {
  return value_has_type(object, TYPE_OBJECT) || value_is_range(object) || is_status(object);
}

Value marshal_blank_object(Class *class) {
  Value object = class == status_class ? status_new(0, 0) : allocate_instance(class);
  if (!marshal_has_state(object) || !value_is_nil(marshal_members(class)))
    raise_error(classes.argument_error, "dump format error");
  return object;
}

Value marshal_variables(Value object) {
  Value names = variable_names(object), pairs = array_new();
  for (int64_t i = 0; i < array_size(names); i++) {
    Symbol name = symbol_value(array_at(names, i));
    if (is_instance_variable(name) || (value_is_string(object) && is_time_detail(name)))
      add_pair(pairs, name, variable_get(object, name));
  }
  return pairs;
}

/* Some core classes, such as Enumerator, are plain objects that keep their state in hidden variables. */
static void check_nothing_is_hidden(Value object) {
  Value names = variable_names(object);
  for (int64_t i = 0; i < array_size(names); i++) {
    Symbol name = symbol_value(array_at(names, i));
    if (!is_instance_variable(name) && !is_among(name, (const char *const[]){"object_id", "sentinel", NULL}))
      raise_error(classes.type_error, "no _dump_data is defined for class %s", class_text(object));
  }
}

bool marshal_state_is_apart(Value object) { return !value_has_type(object, TYPE_OBJECT) || is_set(object); }

Value marshal_state(Value object) {
  if (value_is_range(object)) return range_state(as_range(object));
  if (is_status(object)) return status_state((Status *)object);
  if (is_set(object)) return set_state(object);
  if (value_is_exception(object)) return exception_state(object);
  check_nothing_is_hidden(object);
  return marshal_variables(object);
}

void marshal_restore(Value object, Symbol name, Value value) {
  check_not_frozen(object);
  if (symbol_equal(name, SYM("@hash")) && is_set(object))
    restore_set(object, value);
  else if (is_instance_variable(name) || (value_is_string(object) && is_time_detail(name)))
    variable_set(object, name, value);
  else if (value_is_range(object))
    restore_range(as_range(object), name, value);
  else if (is_status(object))
    restore_status((Status *)object, name, value);
  else if (value_is_exception(object))
    restore_exception(object, name, value);
}
