#include "vm/interrupts.h"

#include "object/array.h"
#include "object/hash.h"
#include "object/method.h"
#include "vm/vm.h"

enum { NONE = -1 };

static void (*_Atomic main_handler)(void);

static bool has_handler_to_run(void) { return main_handler && current_thread == main_thread; }

void interrupts_arm(void) {
  if (array_size(current_thread->interrupts) || has_handler_to_run()) vm_request_interrupt(interrupts_attend);
}

void interrupt_main_thread(void (*handler)(void)) {
  main_handler = handler;
  vm_request_interrupt(interrupts_attend);
  bell_ring(&main_thread->bell);
}

void thread_interrupt(Thread *thread, Value interrupt) {
  if (thread->has_ended) return;
  array_push(thread->interrupts, interrupt);
  if (thread == current_thread)
    interrupts_attend();
  else
    thread_rouse(thread);
}

void thread_die(void) {
  current_thread->is_dying = true;
  unwind_to_end((Value)current_thread);
}

static Timing timing_of(Value interrupt) {
  Value masks = current_thread->masks;
  for (int64_t i = array_size(masks); i-- > 0;) {
    EACH_ANCESTOR (at, class_of(interrupt)) {
      Value timing = hash_lookup(array_at(masks, i), (Value)ancestor_module(at));
      if (timing != VALUE_UNDEF) return (Timing)fixnum_value(timing);
    }
  }
  return TIMING_IMMEDIATE;
}

static int64_t first_allowed(Timing latest) {
  if (current_thread->deferrals || current_thread->has_ended) return NONE;
  for (int64_t i = 0; i < array_size(current_thread->interrupts); i++)
    if (timing_of(array_at(current_thread->interrupts, i)) <= latest) return i;
  return NONE;
}

static void take(int64_t index) {
  Value queue = current_thread->interrupts, interrupt = array_at(queue, index);
  array_splice(queue, index, 1, NULL, 0);
  if (interrupt == INTERRUPT_KILL) array_clear(queue);
  interrupts_arm();
  if (interrupt == INTERRUPT_KILL) thread_die();
  Value exception = call0(interrupt, SYM("exception"));
  raise_exception(value_is_kind_of(exception, classes.exception) ? exception : interrupt);
}

static void attend(Timing latest) {
  if (has_handler_to_run()) {
    void (*handler)(void) = atomic_exchange(&main_handler, NULL);
    interrupts_arm(); /* In case it raises. */
    handler();
  }
  int64_t index = first_allowed(latest);
  if (index != NONE) take(index);
}

void interrupts_attend(void) {
  if (defining_builtins) { /* No program may see, or leave, the core library half defined. */
    vm_request_interrupt(interrupts_attend);
    return;
  }
  if (lock_is_overdue()) thread_pass();
  attend(TIMING_IMMEDIATE);
}

void interrupts_attend_blocking(void) { attend(TIMING_ON_BLOCKING); }
bool interrupts_forbid_blocking(void) { return has_handler_to_run() || first_allowed(TIMING_ON_BLOCKING) != NONE; }

static void end_deferral(UNUSED void *data) {
  current_thread->deferrals--;
  interrupts_arm();
}

Value without_interrupts(ProtectedFunction body, void *data) {
  current_thread->deferrals++;
  return ensure(body, end_deferral, data);
}
