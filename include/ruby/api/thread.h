/* Threads, mutexes and fibers. Letting go of the global lock is in ruby/thread.h. */

VALUE rb_thread_current(void);
VALUE rb_thread_main(void);
VALUE rb_thread_create(VALUE (*body)(void *data), void *data);
int rb_thread_alone(void);
VALUE rb_thread_wakeup(VALUE thread);
VALUE rb_thread_wakeup_alive(VALUE thread);
VALUE rb_thread_run(VALUE thread);
VALUE rb_thread_kill(VALUE thread);
VALUE rb_thread_stop(void);
VALUE rb_thread_local_aref(VALUE thread, ID name);
VALUE rb_thread_local_aset(VALUE thread, ID name, VALUE value);
/* Whether the calling native thread is one of Ruby's. */
int ruby_native_thread_p(void);

void rb_thread_schedule(void);
void rb_thread_check_ints(void);
int rb_thread_interrupted(VALUE thread);
void rb_thread_sleep(int seconds);
void rb_thread_sleep_forever(void);
void rb_thread_sleep_deadly(void);
void rb_thread_wait_for(struct timeval duration);

/* What makes a function that runs without the lock return early. Either of the macros interrupts its system call. */
typedef void rb_unblock_function_t(void *data);
#define RUBY_UBF_IO ((rb_unblock_function_t *)-1)
#define RUBY_UBF_PROCESS RUBY_UBF_IO

int rb_thread_wait_fd(int fd);
int rb_thread_fd_writable(int fd);
void rb_thread_fd_close(int fd);

/* A set of descriptors that grows as need be. */
typedef struct {
  int maxfd; /* One more than the highest that has been set. */
  fd_set *fdset;
} rb_fdset_t;

#define HAVE_RB_FD_INIT 1
void rb_fd_init(rb_fdset_t *set);
void rb_fd_term(rb_fdset_t *set);
void rb_fd_zero(rb_fdset_t *set);
void rb_fd_set(int fd, rb_fdset_t *set);
void rb_fd_clr(int fd, rb_fdset_t *set);
int rb_fd_isset(int fd, const rb_fdset_t *set);
void rb_fd_copy(rb_fdset_t *set, const fd_set *source, int count);
void rb_fd_dup(rb_fdset_t *set, const rb_fdset_t *source);
RUTILE_INLINE fd_set *rb_fd_ptr(const rb_fdset_t *set) { return set->fdset; }
RUTILE_INLINE int rb_fd_max(const rb_fdset_t *set) { return set->maxfd; }
/* The first keeps the global lock while it waits. */
int rb_fd_select(int count, rb_fdset_t *read, rb_fdset_t *write, rb_fdset_t *error, struct timeval *timeout);
int rb_thread_fd_select(int count, rb_fdset_t *read, rb_fdset_t *write, rb_fdset_t *error, struct timeval *timeout);

VALUE rb_mutex_new(void);
VALUE rb_mutex_locked_p(VALUE mutex);
VALUE rb_mutex_trylock(VALUE mutex);
VALUE rb_mutex_lock(VALUE mutex);
VALUE rb_mutex_unlock(VALUE mutex);
VALUE rb_mutex_sleep(VALUE mutex, VALUE timeout);
VALUE rb_mutex_synchronize(VALUE mutex, VALUE (*body)(VALUE data), VALUE data);

VALUE rb_fiber_new(rb_block_call_func_t function, VALUE data);
VALUE rb_fiber_current(void);
VALUE rb_fiber_alive_p(VALUE fiber);
VALUE rb_obj_is_fiber(VALUE object);
VALUE rb_fiber_resume(VALUE fiber, int argc, const VALUE *argv);
VALUE rb_fiber_resume_kw(VALUE fiber, int argc, const VALUE *argv, int keywords);
VALUE rb_fiber_yield(int argc, const VALUE *argv);
VALUE rb_fiber_yield_kw(int argc, const VALUE *argv, int keywords);
VALUE rb_fiber_transfer(VALUE fiber, int argc, const VALUE *argv);
VALUE rb_fiber_transfer_kw(VALUE fiber, int argc, const VALUE *argv, int keywords);
VALUE rb_fiber_raise(VALUE fiber, int argc, const VALUE *argv);
