/* The Fiber class. Switching stacks is in vm/fiber.c, and `Fiber[]` in lib/core/fiber.rb. */
#include "vm/fiber.h"

#include "core/exception/exception.h"
#include "core/kernel/kernel.h"
#include "core/proc/proc.h"
#include "core/thread/thread.h"
#include "vm/errors.h"

static Value copy_storage(Value option) {
  if (value_is_nil(option)) return VALUE_NIL;
  if (!value_is_hash(option)) raise_error(classes.type_error, "storage must be a hash");
  if (value_is_frozen(option)) raise_error(classes.frozen_error, "storage must not be frozen");
  for (HashCursor at = {0}; hash_next(option, &at);)
    if (!value_is_symbol(at.key))
      raise_error(classes.type_error, "wrong argument type %s (expected Symbol)", described_text(at.key));
  return hash_copy(option);
}

static Value fiber_set_up(Value self, Args args, Block block) {
  if (args.keywords && args.count > 1) raise_arity(args.count - 1, 0, 0); /* Without keywords, CRuby ignores them. */
  Value options[2];
  take_keywords(&args, (const char *const[]){"blocking", "storage", NULL}, options);
  bool inherits = options[1] == VALUE_UNDEF || options[1] == VALUE_TRUE;
  Value storage = copy_storage(inherits ? variable_get(fiber_current(), SYM("storage")) : options[1]);
  fiber_initialize(self, proc_from_required_block(block));
  fiber_set_blocking(self, options[0] != VALUE_UNDEF && value_is_truthy(options[0]));
  if (!value_is_nil(storage)) variable_set(self, SYM("storage"), storage);
  return self;
}

static Value fiber_resume_method(Value self, Args args, UNUSED Block block) { return fiber_resume(self, args); }
static Value fiber_yield_method(UNUSED Value self, Args args, UNUSED Block block) { return fiber_yield(args); }
static Value fiber_raise_method(Value self, Args args, UNUSED Block block) {
  Value exception = exception_from_arguments(args);
  exception_note_cause(exception); /* The cause is what this fiber is handling, not that one. */
  return fiber_raise(self, exception);
}
static Value fiber_running(UNUSED Value self) { return fiber_current(); }
static Value fiber_is_blocking_method(Value self) { return value_from_bool(fiber_is_blocking(self)); }
static Value current_is_blocking(UNUSED Value self) {
  return fiber_is_blocking(fiber_current()) ? value_from_int(1) : VALUE_FALSE;
}
static Value fiber_transfer_method(Value self, Args args, UNUSED Block block) { return fiber_transfer(self, args); }

static Value fiber_kill_method(Value self) {
  fiber_kill(self);
  return self;
}

static Value fiber_backtrace(Value self, Args args, UNUSED Block block) {
  return fiber_backtrace_lines(self, args, backtrace_line_text);
}

static Value fiber_backtrace_locations(Value self, Args args, UNUSED Block block) {
  return fiber_backtrace_lines(self, args, location_new);
}

static Value fiber_set_storage(Value self, Value storage) {
  if (warning_categories[WARNING_EXPERIMENTAL])
    warn("Fiber#storage= is experimental and may be removed in the future!");
  if (self != fiber_current())
    raise_error(classes.argument_error, "Fiber storage can only be accessed from the Fiber it belongs to");
  variable_set(self, SYM("storage"), copy_storage(storage));
  return storage;
}

static Value fiber_refuse_copy(UNUSED Value self, UNUSED Value source) {
  raise_error(classes.type_error, "can't copy Fiber");
}

static FiberState initialized_state(Value self) {
  if (fiber_state(self) == FIBER_UNINITIALIZED) raise_error(classes.fiber_error, "uninitialized Fiber");
  return fiber_state(self);
}

static Value fiber_is_alive(Value self) { return value_from_bool(initialized_state(self) != FIBER_TERMINATED); }

static Value fiber_inspect(Value self) {
  static const char *const states[] = {[FIBER_CREATED] = "created",
                                       [FIBER_RUNNING] = "resumed",
                                       [FIBER_SUSPENDED] = "suspended",
                                       [FIBER_TRANSFERRED] = "suspended",
                                       [FIBER_RESUMING] = "suspended by resuming",
                                       [FIBER_TERMINATED] = "terminated"};
  const char *state = states[initialized_state(self)];
  Value text = string_printf("#<%s:0x%016lx", class_text(self), (unsigned long)self);
  if (value_is_proc(fiber_proc(self))) append_source_location(text, proc_routine(fiber_proc(self)));
  string_append_printf(text, " (%s)>", state);
  return text;
}

static const MethodDef methods[] = {
    {"initialize", .fn = fiber_set_up, .max = ARITY_UNLIMITED, .visibility = VISIBILITY_PRIVATE},
    {"initialize_copy", .fn1 = fiber_refuse_copy, .visibility = VISIBILITY_PRIVATE},
    {"resume", .fn = fiber_resume_method, .max = ARITY_UNLIMITED},
    {"raise", .fn = fiber_raise_method, .max = ARITY_UNLIMITED},
    {"transfer", .fn = fiber_transfer_method, .max = ARITY_UNLIMITED},
    {"kill", .fn0 = fiber_kill_method},
    {"backtrace", .fn = fiber_backtrace, .max = 2},
    {"backtrace_locations", .fn = fiber_backtrace_locations, .max = 2},
    {"storage=", .fn1 = fiber_set_storage},
    {"alive?", .fn0 = fiber_is_alive},
    {"blocking?", .fn0 = fiber_is_blocking_method},
    {"inspect", .fn0 = fiber_inspect},
    {"to_s", .fn0 = fiber_inspect},
    {0},
};

static const MethodDef singleton_methods[] = {
    {"yield", .fn = fiber_yield_method, .max = ARITY_UNLIMITED},
    {"current", .fn0 = fiber_running},
    {"blocking?", .fn0 = current_is_blocking},
    {0},
};

void fiber_class_init(void) {
  Class *class = define_class(classes.object, "Fiber", classes.object);
  class->allocator = fiber_allocate;
  define_methods(class, methods);
  define_singleton_methods(class, singleton_methods);
  scheduler_init(class);
  threads_init(thread_class, class);
}
