/* Native threads under the global lock.
 *
 * There is one `vm`, and it describes whichever thread holds the lock. To the heap and the JIT, a thread that has let
 * go is just a parked fiber. The lock changes hands only at polls and in the waits of vm/blocking.h, so C code that
 * does neither, and calls no Ruby code, is atomic. */
#ifndef VM_THREAD_H
#define VM_THREAD_H
#include <poll.h>

#include "object/data.h"
#include "vm/bell.h"
#include "vm/lock.h"

typedef enum {
  THREAD_RUNNABLE,
  THREAD_IN_CALL,
  THREAD_ASLEEP,
  THREAD_STUCK, /* Until another thread acts. It is a deadlock if all are. */
} ThreadStatus;

typedef struct Thread {
  Data data;
  ThreadStatus status;
  bool is_started;
  bool is_dying;  /* It has begun to unwind from a kill. */
  bool has_ended; /* As far as programs can tell. It may still be waking those that waited for it. */
  int32_t native_id;
  Value root_fiber;
  Value fiber; /* The one that it was running when it last let go. */
  void (*run)(struct Thread *thread);
  Ticket ticket;
  Bell bell;

  /* For vm/interrupts.c. */
  Value interrupts, masks; /* Arrays. */
  uint32_t deferrals;

  /* For vm/blocking.c. */
  uint64_t wakes;
  const struct pollfd *watched; /* Or NULL. */
  bool lost_descriptor;

  /* For the core library. */
  Value scheduler; /* Or nil. */
  void *last_locked_mutex;
} Thread;

extern Thread *current_thread, *main_thread;
extern const DataType thread_type;

/* Makes the running code the main thread, an instance of `class`. */
void threads_init(Class *class, Class *fiber_class);
Thread *thread_new(Class *class);
/* Has a new native thread call `run`, which must not raise. Raises ThreadError if the system refuses. */
void thread_start(Thread *thread, void (*run)(Thread *thread));

/* The Array of those that have started and not yet left. It is not to be changed. */
Value threads_living(void);
static inline Thread *as_thread(Value v) { return (Thread *)v; }
Value thread_running_fiber(const Thread *thread);

/* Calls `body` while other threads run. It may touch no cell, only bytes that the caller's locals keep alive and that
 * no other thread can move. `errno` is as it left it. */
void thread_without_lock(ThreadStatus status, void (*body)(void *data), void *data);
/* From within that `body`, takes the lock back while it calls another. */
void thread_with_lock(void (*body)(void *data), void *data);
/* The Thread that the calling native thread is, or NULL; and whether it has the lock. Any thread may ask. */
Thread *thread_of_caller(void);
bool thread_has_lock(void);
/* Lets the threads that are waiting for the lock have it first. */
void thread_pass(void);
/* Makes `thread` leave its wait and look for interrupts. If it finds none, it waits on. */
void thread_rouse(Thread *thread);

extern bool threads_ignore_deadlock;
/* True once, for the main thread, after every thread was found stuck. */
bool thread_take_deadlock(void);
#endif
