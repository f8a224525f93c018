/* The Thread class: asking about threads and interrupting them. Settings that only these methods read are hidden
 * variables, of the thread or of the class. */
#include "core/thread/thread.h"

#include "core/exception/exception.h"
#include "core/proc/proc.h"
#include "vm/caller.h"
#include "vm/errors.h"
#include "vm/fiber.h"
#include "vm/interrupts.h"
#include "vm/vm.h"

enum { HIGHEST_PRIORITY = 3 };

Class *thread_class;

Thread *value_to_thread(Value v) {
  if (!value_is_data(v, &thread_type))
    raise_error(classes.type_error, "wrong argument type %s (expected VM/thread)", described_text(v));
  return as_thread(v);
}

Value threads_alive(void) {
  Value alive = array_new();
  for (int64_t i = 0; i < array_size(threads_living()); i++)
    if (!as_thread(array_at(threads_living(), i))->has_ended) array_push(alive, array_at(threads_living(), i));
  return alive;
}

Class *define_thread_class(const char *name, Class *superclass, Allocator allocator) {
  Class *class = define_class(thread_class, name, superclass);
  class->allocator = allocator;
  define_constant(classes.object, name, (Value) class);
  return class;
}

/* State */

static const char *status_text(const Thread *thread, bool in_detail) {
  if (thread->has_ended) return "dead";
  if (thread->status == THREAD_RUNNABLE) return thread->is_dying ? "aborting" : "run";
  return in_detail && thread->status == THREAD_STUCK ? "sleep_forever" : "sleep";
}

static Value thread_status(Value self) {
  if (!as_thread(self)->has_ended) return string_from_text(status_text(as_thread(self), false));
  return value_is_nil(variable_get(self, SYM("error"))) ? VALUE_FALSE : VALUE_NIL;
}

Value thread_to_s(Value self) {
  Value text = string_printf("#<%s:0x%016lx", class_text(self), (unsigned long)self);
  Value name = variable_get(self, SYM("name")), proc = fiber_proc(as_thread(self)->root_fiber);
  if (!value_is_nil(name)) {
    string_append_text(text, "@");
    string_append(text, name);
  }
  if (value_is_proc(proc)) append_source_location(text, proc_routine(proc));
  string_append_printf(text, " %s>", status_text(as_thread(self), true));
  if (string_is_ascii(text)) string_set_encoding(text, ENCODING_BINARY);
  return text;
}

static Value thread_is_alive(Value self) { return value_from_bool(!as_thread(self)->has_ended); }

static Value thread_is_stopped(Value self) {
  return value_from_bool(as_thread(self)->has_ended || as_thread(self)->status != THREAD_RUNNABLE);
}

static Value thread_native_id(Value self) {
  const Thread *thread = as_thread(self);
  while (thread->is_started && !thread->native_id && !thread->has_ended) thread_pass();
  return thread->has_ended || !thread->is_started ? VALUE_NIL : value_from_int(thread->native_id);
}

static Value backtrace_by(Value self, Args args, LineMaker convert) {
  if (as_thread(self)->has_ended) return VALUE_NIL;
  return fiber_backtrace_lines(thread_running_fiber(as_thread(self)), args, convert);
}

static Value thread_backtrace(Value self, Args args, UNUSED Block block) {
  return backtrace_by(self, args, backtrace_line_text);
}

static Value thread_backtrace_locations(Value self, Args args, UNUSED Block block) {
  return backtrace_by(self, args, location_new);
}

static Value thread_each_caller_location(UNUSED Value class, Args args, Block block) {
  take_keywords(&args, (const char *const[]){NULL}, NULL);
  if (!block_is_given(block)) raise_local_jump("no block given", SYM("noreason"), VALUE_NIL);
  Value locations = select_callers(args, location_new);
  for (int64_t i = 0; !value_is_nil(locations) && i < array_size(locations); i++) yield1(block, array_at(locations, i));
  return VALUE_NIL;
}

static Value thread_current(UNUSED Value class) { return (Value)current_thread; }

/* Each Ractor sees only its own. */
static Value thread_list(UNUSED Value class) {
  Value all = threads_alive(), own = array_new(), ractor = variable_get((Value)current_thread, SYM("ractor"));
  for (int64_t i = 0; i < array_size(all); i++)
    if (variable_get(array_at(all, i), SYM("ractor")) == ractor) array_push(own, array_at(all, i));
  return own;
}

static Value thread_main(Value class) {
  bool is_main_ractor = value_is_nil(variable_get((Value)current_thread, SYM("ractor")));
  return is_main_ractor ? (Value)main_thread : array_at(thread_list(class), 0);
}

/* Settings */

static Value set_flag(Value object, Symbol name, Value value) {
  variable_set(object, name, value_from_bool(value_is_truthy(value)));
  return value;
}

static Value get_flag(Value object, Symbol name) { return value_from_bool(variable_get(object, name) == VALUE_TRUE); }
static Value holder_of(Value self) { return value_is_module(self) ? (Value)thread_class : self; }

static Value aborts(Value self) { return get_flag(holder_of(self), SYM("abort_on_exception")); }
static Value set_aborts(Value self, Value value) { return set_flag(holder_of(self), SYM("abort_on_exception"), value); }
static Value reports(Value self) { return get_flag(holder_of(self), SYM("report_on_exception")); }
static Value set_reports(Value self, Value value) {
  return set_flag(holder_of(self), SYM("report_on_exception"), value);
}

static Value ignores_deadlock(UNUSED Value class) { return value_from_bool(threads_ignore_deadlock); }

static Value set_ignores_deadlock(UNUSED Value class, Value value) {
  threads_ignore_deadlock = value_is_truthy(value);
  return value;
}

static Value thread_name(Value self) { return variable_get(self, SYM("name")); }

static Value thread_set_name(Value self, Value name) {
  if (!value_is_nil(name)) {
    name = string_frozen(value_to_str(name));
    if (!encoding_is_ascii_compatible(string_encoding(name)))
      raise_error(classes.argument_error, "ASCII incompatible encoding (%s)", encoding_name(string_encoding(name)));
    if (memchr(string_bytes(name), 0, (size_t)string_bytesize(name)))
      raise_error(classes.argument_error, "string contains null byte");
  }
  variable_set(self, SYM("name"), name);
  return name;
}

static Value thread_group(Value self) { return variable_get(self, SYM("group")); }
static Value thread_priority(Value self) { return variable_get(self, SYM("priority")); }

/* It is only a hint: every thread has the same time slice. */
static Value thread_set_priority(Value self, Value priority) {
  int64_t level = max_int(min_int(value_to_index(priority), HIGHEST_PRIORITY), -HIGHEST_PRIORITY);
  variable_set(self, SYM("priority"), value_from_int(level));
  return thread_priority(self);
}

/* Sleeping and waking */

static Value thread_pass_method(UNUSED Value class) {
  thread_pass();
  vm_poll();
  return VALUE_NIL;
}

static Value thread_stop(UNUSED Value class) {
  if (array_size(threads_living()) == 1)
    raise_error(classes.thread_error, "stopping only thread\n\tnote: use sleep to stop forever");
  thread_sleep(current_thread->wakes, NO_DEADLINE, true);
  return VALUE_NIL;
}

static Value thread_wakeup(Value self) {
  if (as_thread(self)->has_ended) raise_error(classes.thread_error, "killed thread");
  thread_wake(as_thread(self));
  return self;
}

static Value thread_run(Value self) {
  thread_pass_method(thread_wakeup(self));
  return self;
}

/* Interrupts */

static Value thread_raise(Value self, Args args, UNUSED Block block) {
  if (as_thread(self)->has_ended) return VALUE_NIL;
  Value exception =
      args.count ? exception_from_arguments(args) : exception_new(classes.runtime_error, string_from_text(""));
  if (!value_is_frozen(exception)) exception_note_cause(exception); /* What this thread is handling, not that one. */
  thread_interrupt(as_thread(self), exception);
  if (as_thread(self) != current_thread) thread_pass_method(VALUE_NIL);
  return VALUE_NIL;
}

static Timing timing_from(Value name) {
  if (name == value_from_symbol(SYM("immediate"))) return TIMING_IMMEDIATE;
  if (name == value_from_symbol(SYM("on_blocking"))) return TIMING_ON_BLOCKING;
  if (name != value_from_symbol(SYM("never"))) raise_error(classes.argument_error, "unknown mask signature");
  return TIMING_NEVER;
}

static Value mask_from(Value timings) {
  Value mask = hash_new_by_identity();
  for (HashCursor at = {0}; hash_next(timings, &at);) hash_store(mask, at.key, value_from_int(timing_from(at.value)));
  return mask;
}

static Value run_masked(void *block) {
  interrupts_attend();
  return yield1(*(Block *)block, VALUE_NIL);
}

static Value thread_handle_interrupt(UNUSED Value class, Args args, Block block) {
  if (!block_is_given(block)) raise_error(classes.argument_error, "block is needed.");
  array_push(current_thread->masks, mask_from(value_to_hash(args.values[0])));
  Value thrown = VALUE_UNDEF, result = protect(run_masked, &block, &thrown);
  array_pop(current_thread->masks);
  interrupts_attend();
  if (thrown != VALUE_UNDEF) unwind(thrown);
  return result;
}

static Value has_pending_interrupt(Value self, Args args, UNUSED Block block) {
  Value pending = (value_is_module(self) ? current_thread : as_thread(self))->interrupts;
  if (!args.count || !array_size(pending)) return value_from_bool(array_size(pending));
  if (!value_is_module(args.values[0])) raise_error(classes.type_error, "class or module required for rescue clause");
  for (int64_t i = 0; i < array_size(pending); i++)
    if (value_is_kind_of(array_at(pending, i), as_class(args.values[0]))) return VALUE_TRUE;
  return VALUE_FALSE;
}

static const MethodDef methods[] = {
    {"status", .fn0 = thread_status},
    {"to_s", .fn0 = thread_to_s},
    {"inspect", .fn0 = thread_to_s},
    {"alive?", .fn0 = thread_is_alive},
    {"stop?", .fn0 = thread_is_stopped},
    {"native_thread_id", .fn0 = thread_native_id},
    {"backtrace", .fn = thread_backtrace, .max = 2},
    {"backtrace_locations", .fn = thread_backtrace_locations, .max = 2},
    {"name", .fn0 = thread_name},
    {"name=", .fn1 = thread_set_name},
    {"group", .fn0 = thread_group},
    {"priority", .fn0 = thread_priority},
    {"priority=", .fn1 = thread_set_priority},
    {"wakeup", .fn0 = thread_wakeup},
    {"run", .fn0 = thread_run},
    {"raise", .fn = thread_raise, .max = ARITY_UNLIMITED},
    {0},
};

static const MethodDef singleton_methods[] = {
    {"current", .fn0 = thread_current, .effects = EFFECTS_LEAF},
    {"main", .fn0 = thread_main},
    {"list", .fn0 = thread_list},
    {"pass", .fn0 = thread_pass_method},
    {"stop", .fn0 = thread_stop},
    {"ignore_deadlock", .fn0 = ignores_deadlock},
    {"ignore_deadlock=", .fn1 = set_ignores_deadlock},
    {"handle_interrupt", .fn = thread_handle_interrupt, .min = 1, .max = 1},
    {"each_caller_location", .fn = thread_each_caller_location, .max = 2},
    {0},
};

/* The class has these as well as each thread. */
static const MethodDef shared_methods[] = {
    {"abort_on_exception", .fn0 = aborts},
    {"abort_on_exception=", .fn1 = set_aborts},
    {"report_on_exception", .fn0 = reports},
    {"report_on_exception=", .fn1 = set_reports},
    {"pending_interrupt?", .fn = has_pending_interrupt, .max = 1},
    {0},
};

void thread_class_init(void) {
  thread_class->allocator = NULL;
  define_methods(thread_class, methods);
  define_methods(thread_class, shared_methods);
  define_singleton_methods(thread_class, singleton_methods);
  define_singleton_methods(thread_class, shared_methods);
  set_reports((Value)thread_class, VALUE_TRUE);
  set_reports((Value)main_thread, VALUE_TRUE);
  thread_set_priority((Value)main_thread, value_from_int(0));
  thread_life_init();
  thread_locals_init();
  thread_group_init();
  mutex_init();
  queue_init();
  loading_init();
  sharing_init();
}
