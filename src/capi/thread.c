/* Threads, mutexes and fibers. */
#include "core/thread/thread.h"
#include "capi/frame.h"
#include "core/process/process.h"
#include "vm/constant_lookup.h"
#include "vm/fiber.h"
#include "vm/interrupts.h"
#include "vm/vm.h"

static Value tell(Value object, Symbol name) { return call_builtin(object, name, NO_ARGS, NO_BLOCK); }

VALUE rb_thread_current(void) { return (Value)current_thread; }
VALUE rb_thread_main(void) { return (Value)main_thread; }
int rb_thread_alone(void) { return array_size(threads_alive()) == 1; }
int ruby_native_thread_p(void) { return thread_of_caller() != NULL; }

static VALUE run_thread_body(VALUE function, VALUE data, UNUSED int argc, UNUSED const VALUE *argv,
                             UNUSED VALUE blockarg) {
  return ((VALUE(*)(void *))fixnum_value(function))((void *)data);
}

VALUE rb_thread_create(VALUE (*body)(void *data), void *data) {
  return call_builtin(rb_cThread, SYM("start"), ARGS(value_from_int((intptr_t)body)),
                      (Block){proc_from_callback(run_thread_body, (VALUE)data)});
}

VALUE rb_thread_wakeup(VALUE thread) { return tell(thread, SYM("wakeup")); }

VALUE rb_thread_wakeup_alive(VALUE thread) {
  return value_to_thread(thread)->has_ended ? VALUE_NIL : rb_thread_wakeup(thread);
}

VALUE rb_thread_run(VALUE thread) { return tell(thread, SYM("run")); }
VALUE rb_thread_kill(VALUE thread) { return tell(thread, SYM("kill")); }
VALUE rb_thread_stop(void) { return tell(rb_cThread, SYM("stop")); }

VALUE rb_thread_local_aref(VALUE thread, ID name) {
  return call_builtin(thread, SYM("[]"), ARGS(RB_ID2SYM(name)), NO_BLOCK);
}

VALUE rb_thread_local_aset(VALUE thread, ID name, VALUE value) {
  return call_builtin(thread, SYM("[]="), ARGS(RB_ID2SYM(name), value), NO_BLOCK);
}

void rb_thread_check_ints(void) {
  vm_poll();
  interrupts_attend_blocking();
}

void rb_thread_schedule(void) {
  thread_pass();
  vm_poll();
}

int rb_thread_interrupted(VALUE thread) {
  return as_thread(thread) == current_thread ? interrupts_forbid_blocking()
                                             : array_size(as_thread(thread)->interrupts) > 0;
}

void rb_thread_wait_for(struct timeval duration) {
  wait_until(deadline_after(seconds_from_timeval(&duration)), NULL, 0);
}
void rb_thread_sleep(int seconds) { rb_thread_wait_for((struct timeval){.tv_sec = seconds}); }
void rb_thread_sleep_forever(void) { thread_sleep(current_thread->wakes, NO_DEADLINE, false); }
void rb_thread_sleep_deadly(void) { thread_sleep(current_thread->wakes, NO_DEADLINE, true); }

VALUE rb_mutex_new(void) { return mutex_new(); }
VALUE rb_mutex_locked_p(VALUE mutex) { return tell(mutex, SYM("locked?")); }
VALUE rb_mutex_trylock(VALUE mutex) { return tell(mutex, SYM("try_lock")); }
VALUE rb_mutex_lock(VALUE mutex) { return tell(mutex, SYM("lock")); }
VALUE rb_mutex_unlock(VALUE mutex) { return tell(mutex, SYM("unlock")); }
VALUE rb_mutex_sleep(VALUE mutex, VALUE timeout) { return call_builtin(mutex, SYM("sleep"), ARGS(timeout), NO_BLOCK); }

VALUE rb_mutex_synchronize(VALUE mutex, VALUE (*body)(VALUE data), VALUE data) {
  rb_mutex_lock(mutex);
  return rb_ensure(body, data, rb_mutex_unlock, mutex);
}

static Value fiber_class(void) { return constant_at_path("Fiber"); }

static Value checked_fiber(Value fiber) {
  if (!value_is_truthy(rb_obj_is_fiber(fiber)))
    raise_error(classes.type_error, "wrong argument type %s (expected fiber)", described_text(fiber));
  return fiber;
}

VALUE rb_fiber_new(rb_block_call_func_t function, VALUE data) {
  return class_new_instance(fiber_class(), NO_ARGS, (Block){proc_from_callback(function, data)});
}

VALUE rb_fiber_current(void) { return fiber_current(); }
VALUE rb_fiber_alive_p(VALUE fiber) { return tell(fiber, SYM("alive?")); }
VALUE rb_obj_is_fiber(VALUE object) {
  return value_from_bool(value_is_data(object, ((const Data *)fiber_current())->type));
}

VALUE rb_fiber_resume_kw(VALUE fiber, int argc, const VALUE *argv, int keywords) {
  return fiber_resume(checked_fiber(fiber), args_with_keywords(argc, argv, keywords));
}

VALUE rb_fiber_transfer_kw(VALUE fiber, int argc, const VALUE *argv, int keywords) {
  return fiber_transfer(checked_fiber(fiber), args_with_keywords(argc, argv, keywords));
}

VALUE rb_fiber_yield_kw(int argc, const VALUE *argv, int keywords) {
  return fiber_yield(args_with_keywords(argc, argv, keywords));
}

VALUE rb_fiber_resume(VALUE fiber, int argc, const VALUE *argv) { return rb_fiber_resume_kw(fiber, argc, argv, 0); }
VALUE rb_fiber_transfer(VALUE fiber, int argc, const VALUE *argv) { return rb_fiber_transfer_kw(fiber, argc, argv, 0); }
VALUE rb_fiber_yield(int argc, const VALUE *argv) { return rb_fiber_yield_kw(argc, argv, 0); }

VALUE rb_fiber_raise(VALUE fiber, int argc, const VALUE *argv) {
  return call_builtin(fiber, SYM("raise"), args_with_keywords(argc, argv, RB_PASS_CALLED_KEYWORDS), NO_BLOCK);
}
