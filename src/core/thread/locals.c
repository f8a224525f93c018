/* Thread#[] and Thread#thread_variable_get. Each kind is a Hash in the hidden variable `locals`: the first kind's on
 * the thread's running fiber, and the second's on the thread. */
#include "core/thread/thread.h"

static Value key_from(Value name) { return value_from_symbol(value_to_name(name)); }
static Value fiber_of(Value self) { return thread_running_fiber(as_thread(self)); }

static Value table_of(Value holder) { return variable_get(holder, SYM("locals")); }

static Value find(Value holder, Value name) {
  Value key = key_from(name), table = table_of(holder);
  return value_is_nil(table) ? VALUE_UNDEF : hash_lookup(table, key);
}

static Value get(Value holder, Value name) {
  Value value = find(holder, name);
  return value == VALUE_UNDEF ? VALUE_NIL : value;
}

static void check_unfrozen(Value thread) {
  if (!value_is_frozen(thread)) return;
  Value error = exception_new(classes.frozen_error, string_from_text("can't modify frozen thread locals"));
  variable_set(error, SYM("receiver"), thread);
  raise_exception(error);
}

static Value set(Value thread, Value holder, Value name, Value value) {
  Value key = key_from(name);
  check_unfrozen(thread);
  if (value_is_nil(table_of(holder))) variable_set(holder, SYM("locals"), hash_new());
  if (value_is_nil(value))
    hash_remove(table_of(holder), key);
  else
    hash_store(table_of(holder), key, value);
  return value;
}

static Value keys(Value holder) {
  Value names = array_new(), table = table_of(holder);
  for (HashCursor at = {0}; !value_is_nil(table) && hash_next(table, &at);) array_push(names, at.key);
  return names;
}

static Value local_get(Value self, Value name) { return get(fiber_of(self), name); }
static Value local_set(Value self, Value name, Value value) { return set(self, fiber_of(self), name, value); }
static Value local_exists(Value self, Value name) { return value_from_bool(find(fiber_of(self), name) != VALUE_UNDEF); }
static Value local_names(Value self) { return keys(fiber_of(self)); }

static Value local_fetch(Value self, Args args, Block block) {
  if (args.count == 2 && block_is_given(block)) warn("block supersedes default value argument");
  Value name = args.values[0], value = find(fiber_of(self), name);
  if (value != VALUE_UNDEF) return value;
  if (block_is_given(block)) return yield1(block, name);
  if (args.count == 1) raise_key_error(self, name, string_printf("key not found: %s", inspect_text(name)));
  return args.values[1];
}

static Value variable_set_method(Value self, Value name, Value value) { return set(self, self, name, value); }
static Value variable_exists(Value self, Value name) { return value_from_bool(find(self, name) != VALUE_UNDEF); }

static const MethodDef methods[] = {
    {"[]", .fn1 = local_get},
    {"[]=", .fn2 = local_set},
    {"key?", .fn1 = local_exists},
    {"keys", .fn0 = local_names},
    {"fetch", .fn = local_fetch, .min = 1, .max = 2},
    {"thread_variable_get", .fn1 = get},
    {"thread_variable_set", .fn2 = variable_set_method},
    {"thread_variable?", .fn1 = variable_exists},
    {"thread_variables", .fn0 = keys},
    {0},
};

void thread_locals_init(void) { define_methods(thread_class, methods); }
