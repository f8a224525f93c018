/* Mutex and ConditionVariable. A mutex belongs to a fiber, and the global lock makes taking a free one a few stores.
 * Mutex#synchronize is in lib/core/thread.rb. */
#include "core/preload.h"
#include "core/process/process.h"
#include "core/thread/thread.h"
#include "vm/fiber.h"
#include "vm/interrupts.h"

typedef struct Mutex {
  Data data;
  Value owner;                /* A Fiber, or false. */
  Value waiters;              /* False until there has been one. */
  struct Mutex *locked_ahead; /* The next in the list of those that the owner's thread holds. */
} Mutex;

static void trace_mutex(void *cell) {
  const Mutex *mutex = cell;
  heap_mark(mutex->owner);
  heap_mark(mutex->waiters);
  heap_mark_cell(mutex->locked_ahead);
}

static const DataType mutex_type = {.name = "mutex", .trace = trace_mutex};

static Class *mutex_class;

static Value mutex_allocate(Class *class) { return (Value)data_allocate(class, &mutex_type, sizeof(Mutex)); }
Value mutex_new(void) { return mutex_allocate(mutex_class); }

/* The owner may be a thread that `fork` left behind. */
static bool is_locked(const Mutex *mutex) { return mutex->owner && !fiber_thread(mutex->owner)->has_ended; }

static bool try_lock(Mutex *mutex) {
  if (is_locked(mutex)) return false;
  mutex->owner = fiber_current();
  mutex->locked_ahead = current_thread->last_locked_mutex;
  heap_note_write(mutex);
  current_thread->last_locked_mutex = mutex;
  heap_note_write(current_thread);
  return true;
}

static void wait_for_lock(Mutex *mutex) {
  if (mutex->owner == fiber_current()) raise_error(classes.thread_error, "deadlock; recursive locking");
  if (fiber_thread(mutex->owner) == current_thread && value_is_nil(scheduler_current()))
    raise_error(classes.thread_error, "deadlock; lock already owned by another fiber belonging to the same thread");
  if (!mutex->waiters) value_store(mutex, &mutex->waiters, array_new());
  waiters_wait(mutex->waiters, (Value)mutex, NO_DEADLINE);
}

static Value lock(void *mutex) {
  while (!try_lock(mutex)) wait_for_lock(mutex);
  return (Value)mutex;
}

static void unlist(Thread *thread, const Mutex *mutex) {
  Mutex *later = thread->last_locked_mutex;
  if (later == mutex) {
    value_store(thread, (Value *)&thread->last_locked_mutex, (Value)mutex->locked_ahead);
    return;
  }
  while (later->locked_ahead != mutex) later = later->locked_ahead;
  value_store(later, (Value *)&later->locked_ahead, (Value)mutex->locked_ahead);
}

static void release(Thread *thread, Mutex *mutex) {
  unlist(thread, mutex);
  mutex->owner = VALUE_FALSE;
  mutex->locked_ahead = NULL;
  if (mutex->waiters) waiters_wake_one(mutex->waiters, (Value)mutex);
}

void mutexes_release_all(Thread *thread) {
  while (thread->last_locked_mutex) release(thread, thread->last_locked_mutex);
}

Value mutex_lock(Value self) {
  if (signal_handler_is_running() && !preload_is_running()) /* RubyGems' locks are new, so none can be held. */
    raise_error(classes.thread_error, "can't be called from trap context");
  return lock((void *)self);
}

Value mutex_unlock(Value self) {
  Mutex *mutex = (Mutex *)self;
  if (mutex->owner != fiber_current())
    raise_error(classes.thread_error, "Attempt to unlock a mutex which is %s",
                is_locked(mutex) ? "locked by another thread/fiber" : "not locked");
  release(current_thread, mutex);
  return self;
}

Value mutex_try_lock(Value self) { return value_from_bool(try_lock((Mutex *)self)); }
Value mutex_is_locked(Value self) { return value_from_bool(is_locked((Mutex *)self)); }
Value mutex_is_owned(Value self) { return value_from_bool(((Mutex *)self)->owner == fiber_current()); }

typedef struct {
  Value mutex, timeout;
  uint64_t wakes_seen, deadline;
} Nap;

static Value take_nap(void *data) {
  const Nap *nap = data;
  if (value_is_nil(scheduler_current())) return value_from_bool(thread_sleep(nap->wakes_seen, nap->deadline, true));
  call1(scheduler_current(), SYM("kernel_sleep"), nap->timeout);
  return VALUE_TRUE;
}

/* The caller goes on to unlock it, even if it is being killed. */
static void lock_after_nap(void *data) {
  void *mutex = (void *)((Nap *)data)->mutex;
  if (value_is_nil(scheduler_current()))
    without_interrupts(lock, mutex);
  else
    lock(mutex);
}

static Value mutex_sleep(Value self, Args args, UNUSED Block block) {
  Value timeout = args_at(args, 0, VALUE_NIL);
  uint64_t start = clock_nanoseconds(), wakes_seen = current_thread->wakes;
  Nap nap = {self, timeout, wakes_seen, deadline_after(timeout)};
  mutex_unlock(self);
  return ensure(take_nap, lock_after_nap, &nap) == VALUE_TRUE ? whole_seconds_since(start) : VALUE_NIL;
}

typedef struct {
  Data data;
  Value waiters;
} Condition;

static void trace_condition(void *cell) { heap_mark(((const Condition *)cell)->waiters); }

static const DataType condition_type = {.name = "condition variable", .trace = trace_condition};

static Value condition_allocate(Class *class) {
  Condition *condition = data_allocate(class, &condition_type, sizeof(Condition));
  condition->waiters = array_new();
  return (Value)condition;
}

static Value sleep_on_mutex(void *data) {
  const Args *args = data;
  return call1(args->values[0], SYM("sleep"), args_at(*args, 1, VALUE_NIL));
}

static Value condition_wait(Value self, Args args, UNUSED Block block) {
  return waiters_wait_by(((Condition *)self)->waiters, self, sleep_on_mutex, &args);
}

static Value condition_signal(Value self) {
  waiters_wake_one(((Condition *)self)->waiters, self);
  return self;
}

static Value condition_broadcast(Value self) {
  waiters_wake_all(((Condition *)self)->waiters, self);
  return self;
}

static Value primitive_lock(UNUSED Value self, Value mutex) { return mutex_lock(mutex); }
static Value primitive_unlock(UNUSED Value self, Value mutex) { return mutex_unlock(mutex); }

static const MethodDef mutex_methods[] = {
    {"lock", .fn0 = mutex_lock},
    {"unlock", .fn0 = mutex_unlock},
    {"try_lock", .fn0 = mutex_try_lock},
    {"locked?", .fn0 = mutex_is_locked},
    {"owned?", .fn0 = mutex_is_owned},
    {"sleep", .fn = mutex_sleep, .max = 1},
    {0},
};

static const MethodDef condition_methods[] = {
    {"wait", .fn = condition_wait, .min = 1, .max = 2},
    {"signal", .fn0 = condition_signal},
    {"broadcast", .fn0 = condition_broadcast},
    {"marshal_dump", .fn0 = refuse_to_dump},
    {0},
};

static const MethodDef primitives[] = {
    {"mutex_lock", .fn1 = primitive_lock},
    {"mutex_unlock", .fn1 = primitive_unlock},
    {0},
};

void mutex_init(void) {
  mutex_class = define_thread_class("Mutex", classes.object, mutex_allocate);
  Class *condition = define_thread_class("ConditionVariable", classes.object, condition_allocate);
  define_methods(mutex_class, mutex_methods);
  define_methods(condition, condition_methods);
  method_add(method_new(METHOD_UNDEFINED, condition, SYM("initialize_copy"), VISIBILITY_PRIVATE));
  define_primitives(primitives);
}
