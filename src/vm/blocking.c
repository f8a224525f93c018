#include "vm/blocking.h"

#include <errno.h>

#include "object/array.h"
#include "object/string.h"
#include "vm/interrupts.h"
#include "vm/vm.h"

void prepare_to_block(void) {
  do {
    vm_poll();
    interrupts_attend_blocking();
    bell_reset(&current_thread->bell);
  } while (interrupts_forbid_blocking());
}

typedef struct {
  Bell *bell;
  const SystemCall *call;
  long result;
} Call;

static void make_call(void *data) {
  Call *call = data;
  call->result = bell_call(call->bell, call->call);
}

static long call_without_lock(const SystemCall *system_call) {
  Call call = {&current_thread->bell, system_call, 0};
  thread_without_lock(THREAD_IN_CALL, make_call, &call);
  return call.result;
}

/* Interrupts are not taken before the call, since they could invalidate its arguments. */
long blocking_call(const SystemCall *call) {
  bell_reset(&current_thread->bell);
  if (!interrupts_forbid_blocking()) {
    long result = call_without_lock(call);
    if (result >= 0 || errno != EINTR) return result;
  }
  prepare_to_block();
  errno = EINTR;
  return -1;
}

static int poll_once(struct pollfd *entries, size_t count, uint64_t deadline, bool is_watched) {
  Thread *self = current_thread;
  uint64_t now = clock_nanoseconds();
  struct timespec remaining = deadline_timespec(deadline > now ? deadline - now : 0);
  self->watched = is_watched ? entries : NULL;
  long result = call_without_lock(
      &(SystemCall){SYS_ppoll, {(long)entries, (long)count, deadline == NO_DEADLINE ? 0 : (long)&remaining}});
  self->watched = NULL;
  if (!self->lost_descriptor) return (int)result;
  self->lost_descriptor = false;
  raise_error(classes.io_error, "stream closed in another thread");
}

/* Nothing can close a descriptor unnoticed between the caller's look at it and the first wait, as nothing runs. */
static int poll_until(struct pollfd *entries, size_t count, uint64_t deadline, bool is_watched) {
  bell_reset(&current_thread->bell);
  if (interrupts_forbid_blocking()) prepare_to_block();
  for (;; prepare_to_block()) {
    int result = poll_once(entries, count, deadline, is_watched);
    if (result >= 0 || errno != EINTR) return result;
  }
}

int blocking_poll(struct pollfd *entries, size_t count, uint64_t deadline) {
  return poll_until(entries, count, deadline, false);
}

short blocking_await(int fd, short events, uint64_t deadline) {
  struct pollfd entry = {.fd = fd, .events = events};
  poll_until(&entry, 1, deadline, true);
  return entry.revents;
}

static bool watches(const Thread *thread, int fd, short events) {
  return thread->watched && thread->watched->fd == fd && thread->watched->events & events;
}

bool blocking_is_watched(int fd, short events) {
  for (int64_t i = 0; i < array_size(threads_living()); i++)
    if (watches(as_thread(array_at(threads_living(), i)), fd, events)) return true;
  return false;
}

void blocking_note_close(int fd) {
  for (int64_t i = 0; i < array_size(threads_living()); i++) {
    Thread *thread = as_thread(array_at(threads_living(), i));
    if (!watches(thread, fd, POLLIN | POLLOUT | POLLPRI)) continue;
    thread->lost_descriptor = true;
    thread_rouse(thread);
  }
}

Class *fatal_class(void) {
  static Class *fatal;
  if (fatal) return fatal;
  heap_add_root((void *)&fatal);
  fatal = class_new(classes.exception);
  value_store(fatal, &fatal->name, string_deduplicated(string_from_text("fatal")));
  fatal->has_permanent_name = true;
  return fatal;
}

NORETURN static void raise_deadlock(void) {
  Value message = string_from_text("No live threads left. Deadlock?"), threads = array_copy(threads_living());
  for (int64_t i = 0; i < array_size(threads); i++) {
    Value text = call0(array_at(threads, i), SYM("inspect"));
    if (value_is_string(text)) string_append_printf(message, "\n* %s", string_bytes(text));
  }
  raise_exception(exception_new(fatal_class(), message));
}

typedef struct {
  Bell *bell;
  uint64_t deadline;
} Sleep;

static void wait_for_bell(void *sleep) { bell_wait(((Sleep *)sleep)->bell, ((Sleep *)sleep)->deadline); }

bool thread_sleep(uint64_t wakes_seen, uint64_t deadline, bool awaits_thread) {
  Thread *self = current_thread;
  ThreadStatus status = awaits_thread && deadline == NO_DEADLINE ? THREAD_STUCK : THREAD_ASLEEP;
  for (bool has_waited = false;; has_waited = true) {
    prepare_to_block();
    if (self->wakes != wakes_seen) return true;
    if (has_waited && clock_nanoseconds() >= deadline) return false;
    thread_without_lock(status, wait_for_bell, &(Sleep){&self->bell, deadline});
    if (thread_take_deadlock()) raise_deadlock();
  }
}

void thread_wake(Thread *thread) {
  thread->wakes++;
  thread_rouse(thread);
}
