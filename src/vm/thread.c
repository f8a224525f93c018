/* A thread's life: starting, handing the lock on, ending, and being left behind by `fork`. */
#include "vm/thread.h"

#include <errno.h>
#include <sched.h>
#include <unistd.h>

#include "base/options.h"
#include "gc/room.h"
#include "object/array.h"
#include "vm/call.h"
#include "vm/fiber.h"
#include "vm/interrupts.h"
#include "vm/jit_hooks.h"
#include "vm/stack.h"

Thread *current_thread, *main_thread;
bool threads_ignore_deadlock;

static Value living;
static int64_t stuck_count;
static bool is_deadlocked;
static Class *root_fiber_class;
static _Thread_local Thread *own_thread;
static _Thread_local bool holds_lock;

static void trace_thread(void *cell) {
  const Thread *thread = cell;
  heap_mark(thread->root_fiber);
  heap_mark(thread->fiber);
  heap_mark(thread->interrupts);
  heap_mark(thread->masks);
  heap_mark(thread->scheduler);
  heap_mark_cell(thread->last_locked_mutex);
}

const DataType thread_type = {.name = "thread", .trace = trace_thread};

Value threads_living(void) { return living; }
Value thread_running_fiber(const Thread *thread) { return thread == current_thread ? fiber_current() : thread->fiber; }

Thread *thread_new(Class *class) {
  Thread *thread = data_allocate(class, &thread_type, sizeof(Thread));
  thread->scheduler = VALUE_NIL;
  thread->interrupts = array_new();
  thread->masks = current_thread ? array_copy(current_thread->masks) : array_new();
  thread->fiber = thread->root_fiber = fiber_new_root(root_fiber_class, thread);
  ticket_init(&thread->ticket);
  return thread;
}

static void set_status(Thread *thread, ThreadStatus status) {
  stuck_count += (status == THREAD_STUCK) - (thread->status == THREAD_STUCK);
  thread->status = status;
}

/* A sleeper is queued at once, so that threads run in the order in which they were woken. */
void thread_rouse(Thread *thread) {
  if (thread->status == THREAD_RUNNABLE) return;
  if (thread->status != THREAD_IN_CALL) lock_reserve(&thread->ticket);
  set_status(thread, THREAD_RUNNABLE);
  bell_ring(&thread->bell);
}

static void check_for_deadlock(void) {
  if (stuck_count < array_size(living) || threads_ignore_deadlock) return;
  is_deadlocked = true;
  set_status(main_thread, THREAD_RUNNABLE);
  bell_ring(&main_thread->bell);
}

bool thread_take_deadlock(void) {
  if (current_thread != main_thread || !is_deadlocked) return false;
  is_deadlocked = false;
  return true;
}

typedef struct {
  Ticket *ticket;
  void (*body)(void *data);
  void *data;
  int error;
} Absence;

Thread *thread_of_caller(void) { return own_thread; }
bool thread_has_lock(void) { return holds_lock; }

static void let_go(void) {
  holds_lock = false;
  lock_release();
}

static void take_back(Ticket *ticket) {
  lock_take(ticket);
  holds_lock = true;
}

static void be_absent(void *data) {
  Absence *absence = data;
  let_go();
  absence->body(absence->data);
  absence->error = errno;
  take_back(absence->ticket);
}

void thread_with_lock(void (*body)(void *data), void *data) {
  Thread *self = own_thread;
  take_back(&self->ticket);
  current_thread = self;
  set_status(self, THREAD_RUNNABLE);
  interrupts_arm();
  fiber_unpark(self->fiber, body, data);
  value_store(self, &self->fiber, fiber_current());
  set_status(self, THREAD_IN_CALL);
  let_go();
}

void thread_without_lock(ThreadStatus status, void (*body)(void *data), void *data) {
  Thread *self = current_thread;
  value_store(self, &self->fiber, fiber_current());
  set_status(self, status);
  check_for_deadlock();
  Absence absence = {&self->ticket, body, data, 0};
  MissingReason reason = missing_reason;
  if (UNLIKELY(options.jit_log_samples)) sampler_will_let_go();
  fiber_park(be_absent, &absence);
  missing_reason = reason;
  current_thread = self;
  set_status(self, THREAD_RUNNABLE);
  interrupts_arm();
  if (UNLIKELY(options.jit_log_samples)) sampler_did_take_back();
  errno = absence.error;
}

static void do_nothing(UNUSED void *data) {}
static void yield_processor(UNUSED void *data) { sched_yield(); }

/* A thread that is returning from a system call may need the processor before it can even ask for the lock. */
void thread_pass(void) {
  if (array_size(living) > 1)
    thread_without_lock(THREAD_RUNNABLE, lock_is_wanted() ? do_nothing : yield_processor, NULL);
}

static void become(Thread *thread) {
  current_thread = own_thread = thread;
  holds_lock = true;
  thread->native_id = gettid();
  bell_adopt(&thread->bell);
}

static void abandon(Thread *thread) {
  thread->has_ended = true;
  fiber_abandon(thread->fiber);
  fiber_abandon(thread->root_fiber);
}

static void leave(Thread *thread) {
  int64_t index = 0;
  while (array_at(living, index) != (Value)thread) index++;
  array_splice(living, index, 1, NULL, 0);
  abandon(thread);
  bell_retire(&thread->bell);
  check_for_deadlock();
}

/* Not inlined, because the collector does not scan the frame that calls it. */
NOINLINE static void live(Thread *thread, void *stack_end) {
  become(thread);
  fiber_enter_root(thread->root_fiber, stack_end);
  interrupts_arm();
  if (options.jit_log_samples) sampler_enter_thread();
  thread->run(thread);
  if (options.jit_log_samples) sampler_leave_thread();
  leave(thread);
}

static void *run_native_thread(void *data) {
  lock_take(&((Thread *)data)->ticket);
  live(data, __builtin_frame_address(0));
  own_thread = NULL;
  let_go();
  return NULL;
}

static int create_native_thread(Thread *thread) {
  pthread_attr_t attributes;
  pthread_t id;
  pthread_attr_init(&attributes);
  pthread_attr_setstacksize(&attributes, thread_stack_size);
  pthread_attr_setdetachstate(&attributes, PTHREAD_CREATE_DETACHED);
  int error = pthread_create(&id, &attributes, run_native_thread, thread);
  pthread_attr_destroy(&attributes);
  return error;
}

static void enlist(Thread *thread) {
  thread->is_started = true;
  array_push(living, (Value)thread);
}

void thread_start(Thread *thread, void (*run)(Thread *thread)) {
  thread->run = run;
  enlist(thread);
  int error = create_native_thread(thread);
  if (error) {
    heap_make_room();
    error = create_native_thread(thread);
  }
  if (error) {
    array_pop(living);
    abandon(thread);
    raise_error(classes.thread_error, "can't create Thread: %s", strerror(error));
  }
  lock_reserve(&thread->ticket);
}

/* Mutexes and lists of waiters take no notice of a thread that has ended, so nothing else needs to be told. */
static void carry_on_alone(void) {
  for (int64_t i = 0; i < array_size(living); i++)
    if (as_thread(array_at(living, i)) != current_thread) abandon(as_thread(array_at(living, i)));
  array_put(living, 0, (Value)current_thread);
  array_resize(living, 1);
  stuck_count = 0;
  is_deadlocked = false;
  main_thread = current_thread;
  main_thread->scheduler = VALUE_NIL;
  become(main_thread);
  lock_init(interrupts_attend);
}

void threads_init(Class *class, Class *fiber_class) {
  heap_add_root(&living);
  living = array_new();
  root_fiber_class = fiber_class;
  main_thread = thread_new(class);
  enlist(main_thread);
  become(main_thread);
  fibers_init(main_thread->root_fiber);
  lock_init(interrupts_attend);
  pthread_atfork(NULL, NULL, carry_on_alone);
}
