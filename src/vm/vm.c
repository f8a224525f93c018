#include "vm/vm.h"

#include "base/options.h"
#include "object/upcalls.h"
#include "vm/errors.h"
#include "vm/frame.h"
#include "vm/shortage.h"
#include "vm/stack.h"
#include "vm/trace.h"

enum { TURNS_PER_CALL = 4 }; /* A turn of a loop is usually less work than a call. */

Vm vm;
Value main_object;

typedef void (*InterruptHandler)(void);
enum { INTERRUPT_SOURCES = 8 }; /* More than there are handlers, so that a request never displaces another. */
static volatile InterruptHandler pending_interrupts[INTERRUPT_SOURCES];

static bool is_interrupt_pending(void) {
  for (int i = 0; i < INTERRUPT_SOURCES; i++)
    if (__atomic_load_n(&pending_interrupts[i], __ATOMIC_SEQ_CST)) return true;
  return false;
}

static InterruptHandler take_interrupt(void) {
  InterruptHandler handler = NULL;
  for (int i = 0; i < INTERRUPT_SOURCES && !handler; i++)
    handler = __atomic_exchange_n(&pending_interrupts[i], NULL, __ATOMIC_SEQ_CST);
  return handler;
}

void vm_init(void *stack_end) {
  heap_init();
  stacks_init(stack_end);
  classes_init();
  shortages_init();
  interpreter_watch_instructions(false);
  heap_add_root(&main_object);
  main_object = plain_object_allocate(classes.object);
  vm.loop_threshold = (uint16_t)min_int(((int64_t)options.jit_call_threshold - 1) * TURNS_PER_CALL + 1, UINT16_MAX / 2);
}

void vm_request_interrupt(void (*handler)(void)) {
  for (int i = 0; i < INTERRUPT_SOURCES; i++) {
    InterruptHandler previous = __sync_val_compare_and_swap(&pending_interrupts[i], NULL, handler);
    if (!previous || previous == handler) break;
  }
  __atomic_store_n(&vm.stack_limit, UINTPTR_MAX, __ATOMIC_SEQ_CST);
}

/* The store must be seen before the requests are read, or it could land on one that was just made and hide it. */
void vm_set_stack_limit(uintptr_t limit) {
  vm.true_stack_limit = limit;
  __atomic_store_n(&vm.stack_limit, limit, __ATOMIC_SEQ_CST);
  if (is_interrupt_pending()) __atomic_store_n(&vm.stack_limit, UINTPTR_MAX, __ATOMIC_RELAXED);
}

void check_stack(void) {
  if (UNLIKELY((uintptr_t)__builtin_frame_address(0) < vm.true_stack_limit)) raise_stack_overflow();
}

void vm_poll_slowly(void) {
  check_stack();
  InterruptHandler handler = take_interrupt();
  vm_set_stack_limit(vm.true_stack_limit);
  if (handler) handler();
}

void vm_poll(void) {
  if (UNLIKELY(vm_stack_limit() == UINTPTR_MAX)) vm_poll_slowly();
}

void check_stack_and_poll(void) {
  if (UNLIKELY((uintptr_t)__builtin_frame_address(0) < vm_stack_limit())) vm_poll_slowly();
}
