/* An object with finalizers is the only holder of a Sentinel, so the two die together, and the collector tells us of
 * the Sentinel's death. The callables are kept apart, by the object's id, where they outlive it. */
#include "core/finalizer.h"

#include "core/kernel/kernel.h"
#include "core/proc/proc.h"
#include "vm/interrupts.h"
#include "vm/vm.h"

typedef struct {
  Internal internal;
  Value id;
} Sentinel;

static Value callables_by_id; /* A Hash of Arrays. */
static VECTOR(Value) dead_ids;

static void release_sentinel(void *cell) {
  VECTOR_PUSH(&dead_ids, ((const Sentinel *)cell)->id);
  vm_request_interrupt(finalizers_run_pending);
}

static const DataType sentinel_type = {.name = "finalizer sentinel", .release = release_sentinel};

static Value callables_of(Value object) {
  Value id = object_id(object);
  if (variable_lookup(object, SYM("sentinel")) == VALUE_UNDEF) {
    Sentinel *sentinel = internal_allocate(&sentinel_type, sizeof(Sentinel));
    sentinel->id = id;
    variable_set(object, SYM("sentinel"), (Value)sentinel);
  }
  Value callables = hash_lookup(callables_by_id, id);
  if (callables == VALUE_UNDEF) hash_store(callables_by_id, id, callables = array_new());
  return callables;
}

void finalizers_copy(Value copy, Value source) {
  Value callables = hash_lookup(callables_by_id, object_id(source));
  if (callables != VALUE_UNDEF) array_append_values(callables_of(copy), array_items(callables), array_size(callables));
}

static Value call_finalizer(void *data) {
  const Value *callable_and_id = data;
  return call1(callable_and_id[0], SYM("call"), callable_and_id[1]);
}

static Value warn_of_failure(void *data) {
  const Value *callable_and_error = data;
  Value report = exception_full_message(callable_and_error[1], false);
  warn("Exception in finalizer %s\n%.*s", inspect_text(callable_and_error[0]), (int)string_bytesize(report) - 1,
       string_bytes(report));
  return VALUE_NIL;
}

static void run_finalizers_of(Value id) {
  Value callables = hash_remove(callables_by_id, id);
  for (int64_t i = 0; callables != VALUE_UNDEF && i < array_size(callables); i++) {
    Value callable_and_id[] = {array_at(callables, i), id};
    Value thrown = VALUE_UNDEF;
    protect(call_finalizer, callable_and_id, &thrown);
    if (thrown != VALUE_UNDEF && thrown_is_exception(thrown))
      protect(warn_of_failure, (Value[]){callable_and_id[0], thrown}, &thrown);
  }
}

uint32_t finalizers_pending_count(void) { return dead_ids.count; }

static Value run_all_dead(UNUSED void *data) {
  while (dead_ids.count > 0) run_finalizers_of(VECTOR_POP(&dead_ids));
  return VALUE_NIL;
}

/* What a finalizer raises is swallowed, so a Timeout or a kill must not land in one. */
void finalizers_run_pending(void) {
  static bool is_running;
  if (is_running) return;
  is_running = true;
  without_interrupts(run_all_dead, NULL);
  is_running = false;
}

void finalizers_run_all(void) {
  while (hash_size(callables_by_id) > 0) {
    Value ids = array_new();
    for (HashCursor at = {0}; hash_next(callables_by_id, &at);) array_push(ids, at.key);
    for (int64_t i = 0; i < array_size(ids); i++) run_finalizers_of(array_at(ids, i));
  }
}

/* The `self` that calling it would have, or VALUE_UNDEF. */
static Value receiver_of(Value callable) {
  if (method_object_entry(callable)) return ((const MethodObject *)callable)->receiver;
  if (!value_is_proc(callable)) return callable;
  Block body = as_proc(callable)->body;
  if (block_is_literal(body)) return block_env(body)->slots[0];
  return proc_method_entry(callable) ? receiver_of(as_proc(callable)->data) : VALUE_UNDEF;
}

static Value define_finalizer(UNUSED Value self, Args args, Block block) {
  Value object = args.values[0];
  Value callable = args.count > 1 ? args.values[1] : proc_from_block(block, false);
  if (!value_is_heap(object)) raise_error(classes.argument_error, "cannot define finalizer for %s", class_text(object));
  check_not_frozen(object);
  if (!responds_to(callable, SYM("call"), true))
    raise_error(classes.argument_error, "wrong type argument %s (should be callable)", class_text(callable));
  if (receiver_of(callable) == object) warn("finalizer references object to be finalized");
  Value callables = callables_of(object);
  for (int64_t i = 0; i < array_size(callables); i++)
    if (values_equal(array_at(callables, i), callable)) return ARRAY_OF(value_from_int(0), array_at(callables, i));
  array_push(callables, callable);
  return ARRAY_OF(value_from_int(0), callable);
}

static Value undefine_finalizer(UNUSED Value self, Value object) {
  check_not_frozen(object);
  hash_remove(callables_by_id, object_id(object));
  return object;
}

static const MethodDef functions[] = {
    {"define_finalizer", .fn = define_finalizer, .min = 1, .max = 2},
    {"undefine_finalizer", .fn1 = undefine_finalizer},
    {0},
};

void finalizers_init(Class *object_space) {
  heap_add_root(&callables_by_id);
  callables_by_id = hash_new();
  define_module_functions(object_space, functions);
}
