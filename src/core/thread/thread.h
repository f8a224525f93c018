/* Thread, the classes that threads synchronise with, and the fiber scheduler: what their files share, and what the rest
 * of the core library needs from them. The threads themselves are in vm/thread.h. */
#ifndef CORE_THREAD_THREAD_H
#define CORE_THREAD_THREAD_H
#include "core/core.h"
#include "vm/blocking.h"
#include "vm/unwind.h"

/* thread.c */
extern Class *thread_class;
/* Raises TypeError. */
Thread *value_to_thread(Value v);
Value thread_to_s(Value self);
/* A new Array of those that have not ended. */
Value threads_alive(void);
/* A class under Thread that Object also names. */
Class *define_thread_class(const char *name, Class *superclass, Allocator allocator);

/* life.c */
void thread_life_init(void);
/* For the end of the program: kills the other threads and waits for their `ensure` clauses. */
void threads_end_others(void);

/* waiters.c. A list of waiters is an Array of the fibers that want something, oldest first. The `blocker` is the object
 * that they wait on, which a scheduler is told. */

/* Waits once on the list. That may end for no reason, so callers look again at what they want and at the time. */
void waiters_wait(Value waiters, Value blocker, uint64_t deadline);
/* The same, but `wait` does the waiting. */
Value waiters_wait_by(Value waiters, Value blocker, ProtectedFunction wait, void *data);
void waiters_wake_one(Value waiters, Value blocker);
void waiters_wake_all(Value waiters, Value blocker);
int64_t waiters_count(Value waiters);
static inline bool deadline_has_passed(uint64_t deadline) {
  return deadline != NO_DEADLINE && clock_nanoseconds() >= deadline;
}
/* For the timeouts of `join` and queues, which may be negative or infinite. */
uint64_t deadline_from_limit(Value seconds);

/* scheduler.c */
void scheduler_init(Class *fiber_class);
/* The scheduler that `fiber`'s waits go to, or nil. */
Value scheduler_of(Value fiber);
Value scheduler_current(void);
/* VALUE_UNDEF unless there is a current scheduler and it has that optional hook. */
Value scheduler_try(Symbol hook, Args args);
/* Calls the current scheduler's `hook`, with the running fiber among the IO's `waiters` meanwhile. */
Value scheduler_await_io(Value waiters, Symbol hook, Args args);
/* Has an IOError raised in each of them. */
void scheduler_note_close(Value waiters);
/* Has the running thread's scheduler, if any, finish its work, and removes it. */
void scheduler_close(void);

/* mutex.c */
void mutex_init(void);
Value mutex_new(void);
/* Mutex's methods. */
Value mutex_lock(Value self);
Value mutex_try_lock(Value self);
Value mutex_unlock(Value self);
Value mutex_is_locked(Value self);
Value mutex_is_owned(Value self);
/* For a thread that has ended. */
void mutexes_release_all(Thread *thread);

/* loading.c. One thread at a time loads a file; the others wait until it is done and then look again. */
void loading_init(void);
void loading_await(void);
void loading_did_end(void);

/* sharing.c and isolation.c, for Ractors. Each of the last three raises if the Proc uses a variable that it may not. */
void sharing_init(void);
bool value_is_shareable(Value v);
extern bool (*wraps_unshareable_struct)(Value v); /* NULL until an extension loads. */
bool proc_is_isolated(Value proc);
Value proc_for_ractor(Value proc, Value receiver);
Value proc_isolated(Value proc, Value receiver, bool lambda);
void proc_isolate_in_place(Value proc);

/* group.c, locals.c and queue.c */
void thread_group_init(void);
void thread_locals_init(void);
void queue_init(void);
/* A `marshal_dump` that raises TypeError. */
Value refuse_to_dump(Value self);
#endif
