/* Fibers: each is a native stack of its own, and belongs to one thread. */
#ifndef VM_FIBER_H
#define VM_FIBER_H
#include "object/closure.h"
#include "object/data.h"

typedef struct Thread Thread;

typedef enum {
  FIBER_UNINITIALIZED,
  FIBER_CREATED,
  FIBER_RUNNING,
  FIBER_SUSPENDED,   /* By Fiber.yield. */
  FIBER_TRANSFERRED, /* It transferred to another. */
  FIBER_RESUMING,
  FIBER_TERMINATED
} FiberState;

/* The Allocator of Fiber. */
Value fiber_allocate(Class *class);
void fiber_initialize(Value fiber, Value proc);

Value fiber_current(void);
/* An Array of the running fiber's own, for guard_recursion. */
Value fiber_under_way(void);
FiberState fiber_state(Value fiber);
Thread *fiber_thread(Value fiber);
/* What it runs; false for the main fiber. */
Value fiber_proc(Value fiber);
/* For a thread's root fiber, before it runs. */
void fiber_set_proc(Value fiber, Value proc);
/* A blocking fiber's waits bypass the thread's scheduler. */
bool fiber_is_blocking(Value fiber);
void fiber_set_blocking(Value fiber, bool is_blocking);
/* The innermost record of its stack, or NULL. */
struct Record *fiber_top(Value fiber);
/* Where the running fiber keeps `$~` and `$_` for the method whose Env is `home`. It shares them with no other fiber
 * if that is the method that its own block was written in. */
Env *fiber_specials_env(Env *home);

/* These raise FiberError as Fiber's methods do. */
Value fiber_resume(Value fiber, Args args);
Value fiber_yield(Args args);
Value fiber_transfer(Value fiber, Args args);
/* Switches to `fiber` by raising `exception` in it. */
Value fiber_raise(Value fiber, Value exception);
void fiber_kill(Value fiber);

/* For vm/thread.c. A root fiber runs on its thread's own stack. */
Value fiber_new_root(Class *class, Thread *thread);
void fibers_init(Value main_fiber);
/* The first thing that a new thread does with the lock. */
void fiber_enter_root(Value fiber, void *stack_end);
/* Calls `body`, during which other threads' fibers may run. */
void fiber_park(void (*body)(void *data), void *data);
/* From within that `body`, runs `fiber` again while it calls another. */
void fiber_unpark(Value fiber, void (*body)(void *data), void *data);
/* Its thread is gone. */
void fiber_abandon(Value fiber);
#endif
