/* Handing an extension's waits to the fiber scheduler. */
#ifndef RUBY_FIBER_SCHEDULER_H
#define RUBY_FIBER_SCHEDULER_H 1
#include "ruby/ruby.h"

#define RUBY_FIBER_SCHEDULER_VERSION 3

RUBY_SYMBOL_EXPORT_BEGIN
/* The thread's scheduler, or nil; the second is nil in a blocking fiber too. */
VALUE rb_fiber_scheduler_get(void);
VALUE rb_fiber_scheduler_current(void);
VALUE rb_fiber_scheduler_set(VALUE scheduler);
/* Seconds, or nil for NULL. */
VALUE rb_fiber_scheduler_make_timeout(struct timeval *timeout);

/* A system call's result as the io_read and io_write hooks give it: a count, or an errno negated; and back again. */
RUTILE_INLINE VALUE rb_fiber_scheduler_io_result(ssize_t result, int error) {
  return LONG2NUM(result < 0 ? -error : result);
}
RUTILE_INLINE ssize_t rb_fiber_scheduler_io_result_apply(VALUE result) {
  if (NUM2LONG(result) >= 0) return NUM2LONG(result);
  errno = -NUM2INT(result);
  return -1;
}

VALUE rb_fiber_scheduler_kernel_sleep(VALUE scheduler, VALUE duration);
VALUE rb_fiber_scheduler_block(VALUE scheduler, VALUE blocker, VALUE timeout);
VALUE rb_fiber_scheduler_unblock(VALUE scheduler, VALUE blocker, VALUE fiber);
VALUE rb_fiber_scheduler_io_wait(VALUE scheduler, VALUE io, VALUE events, VALUE timeout);
VALUE rb_fiber_scheduler_io_wait_readable(VALUE scheduler, VALUE io);
VALUE rb_fiber_scheduler_io_wait_writable(VALUE scheduler, VALUE io);
RUBY_SYMBOL_EXPORT_END
#endif
