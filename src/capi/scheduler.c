/* The fiber scheduler's hooks. */
#include "capi/capi.h"

#include "core/thread/thread.h"
#include "ruby/fiber/scheduler.h"
#include "vm/constant_lookup.h"

VALUE rb_fiber_scheduler_get(void) { return current_thread->scheduler; }
VALUE rb_fiber_scheduler_current(void) { return scheduler_current(); }

VALUE rb_fiber_scheduler_set(VALUE scheduler) {
  return call_builtin(constant_at_path("Fiber"), SYM("set_scheduler"), ARGS(scheduler), NO_BLOCK);
}

VALUE rb_fiber_scheduler_make_timeout(struct timeval *timeout) { return seconds_from_timeval(timeout); }

VALUE rb_fiber_scheduler_kernel_sleep(VALUE scheduler, VALUE duration) {
  return call1(scheduler, SYM("kernel_sleep"), duration);
}

VALUE rb_fiber_scheduler_block(VALUE scheduler, VALUE blocker, VALUE timeout) {
  return call2(scheduler, SYM("block"), blocker, timeout);
}

VALUE rb_fiber_scheduler_unblock(VALUE scheduler, VALUE blocker, VALUE fiber) {
  return call2(scheduler, SYM("unblock"), blocker, fiber);
}

VALUE rb_fiber_scheduler_io_wait(VALUE scheduler, VALUE io, VALUE events, VALUE timeout) {
  return call_method(scheduler, SYM("io_wait"), ARGS(io, events, timeout), NO_BLOCK);
}

VALUE rb_fiber_scheduler_io_wait_readable(VALUE scheduler, VALUE io) {
  return rb_fiber_scheduler_io_wait(scheduler, io, value_from_int(POLLIN), call0(io, SYM("timeout")));
}

VALUE rb_fiber_scheduler_io_wait_writable(VALUE scheduler, VALUE io) {
  return rb_fiber_scheduler_io_wait(scheduler, io, value_from_int(POLLOUT), call0(io, SYM("timeout")));
}
