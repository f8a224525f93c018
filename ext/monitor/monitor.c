/* Monitor: a Mutex, and a count of how often the fiber that holds it has entered. */
#include "../libraries.h"
#include "core/thread/thread.h"

typedef struct {
  Data data;
  Value mutex;
  int64_t depth;
} Monitor;

static void trace_monitor(void *cell) { heap_mark(((const Monitor *)cell)->mutex); }

static const DataType monitor_type = {.name = "monitor", .trace = trace_monitor};

static Value monitor_allocate(Class *class) {
  Monitor *monitor = data_allocate(class, &monitor_type, sizeof(Monitor));
  monitor->mutex = mutex_new();
  return (Value)monitor;
}

static Value mutex_of(Value self) { return ((Monitor *)self)->mutex; }
static Value monitor_is_owned(Value self) { return mutex_is_owned(mutex_of(self)); }
static Value monitor_is_locked(Value self) { return mutex_is_locked(mutex_of(self)); }

static Value monitor_enter(Value self) {
  if (monitor_is_owned(self) == VALUE_FALSE) {
    mutex_lock(mutex_of(self));
    ((Monitor *)self)->depth = 0;
  }
  ((Monitor *)self)->depth++;
  return VALUE_NIL;
}

static Value monitor_try_enter(Value self) {
  if (monitor_is_owned(self) == VALUE_FALSE) {
    if (mutex_try_lock(mutex_of(self)) == VALUE_FALSE) return VALUE_FALSE;
    ((Monitor *)self)->depth = 0;
  }
  ((Monitor *)self)->depth++;
  return VALUE_TRUE;
}

static Value monitor_check_owner(Value self) {
  if (monitor_is_owned(self) == VALUE_FALSE) raise_error(classes.thread_error, "current fiber not owner");
  return VALUE_NIL;
}

static Value monitor_exit(Value self) {
  monitor_check_owner(self);
  if (--((Monitor *)self)->depth == 0) mutex_unlock(mutex_of(self));
  return VALUE_NIL;
}

typedef struct {
  Value monitor;
  Block block;
} Section;

static Value run_section(void *section) { return yield0(((Section *)section)->block); }
static void leave_section(void *section) { monitor_exit(((Section *)section)->monitor); }

static Value monitor_synchronize(Value self, UNUSED Args args, Block block) {
  monitor_enter(self);
  return ensure(run_section, leave_section, &(Section){self, block});
}

typedef struct {
  Monitor *monitor;
  Value condition, timeout;
  int64_t depth;
} Wait;

static Value run_wait(void *data) {
  const Wait *wait = data;
  return value_from_bool(value_is_truthy(call2(wait->condition, SYM("wait"), wait->monitor->mutex, wait->timeout)));
}

static void end_wait(void *wait) { ((Wait *)wait)->monitor->depth = ((Wait *)wait)->depth; }

/* Leaves the monitor entirely while it waits. */
static Value monitor_wait_for_condition(Value self, Value condition, Value timeout) {
  monitor_check_owner(self);
  return ensure(run_wait, end_wait, &(Wait){(Monitor *)self, condition, timeout, ((Monitor *)self)->depth});
}

static const MethodDef methods[] = {
    {"enter", .fn0 = monitor_enter},
    {"try_enter", .fn0 = monitor_try_enter},
    {"exit", .fn0 = monitor_exit},
    {"synchronize", .fn = monitor_synchronize},
    {"mon_locked?", .fn0 = monitor_is_locked, .effects = EFFECTS_LEAF},
    {"mon_owned?", .fn0 = monitor_is_owned, .effects = EFFECTS_LEAF},
    {"mon_check_owner", .fn0 = monitor_check_owner},
    {"wait_for_cond", .fn2 = monitor_wait_for_condition},
    {0},
};

void monitor_library_init(void) {
  Class *monitor = library_class(classes.object, "Monitor", classes.object);
  monitor->allocator = monitor_allocate;
  define_methods(monitor, methods);
}
