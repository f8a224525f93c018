/* Fibers: each is a native stack of its own. */
#ifndef VM_FIBER_H
#define VM_FIBER_H
#include "object/data.h"

typedef enum {
  FIBER_UNINITIALIZED,
  FIBER_CREATED,
  FIBER_RUNNING,
  FIBER_SUSPENDED,
  FIBER_RESUMING,
  FIBER_TERMINATED
} FiberState;

/* The Allocator of Fiber. */
Value fiber_allocate(Class *class);
void fiber_initialize(Value fiber, Value proc);
/* `class` is Fiber, which the main fiber becomes an instance of. */
void fibers_init(Class *class);

Value fiber_current(void);
FiberState fiber_state(Value fiber);
/* What it runs; false for the main fiber. */
Value fiber_proc(Value fiber);

/* These raise FiberError as Fiber's methods do. */
Value fiber_resume(Value fiber, Args args);
Value fiber_yield(Args args);
/* Resumes `fiber` by raising `exception` in it. */
Value fiber_raise(Value fiber, Value exception);
#endif
