/* The system's own locks and condition variables, which know nothing of the global lock. */
#ifndef RUBY_THREAD_NATIVE_H
#define RUBY_THREAD_NATIVE_H 1
#include "ruby/defines.h"

#include <pthread.h>

typedef pthread_t rb_nativethread_id_t;
typedef pthread_mutex_t rb_nativethread_lock_t;
typedef pthread_cond_t rb_nativethread_cond_t;

RUTILE_INLINE rb_nativethread_id_t rb_nativethread_self(void) { return pthread_self(); }

RUTILE_INLINE void rb_native_mutex_initialize(rb_nativethread_lock_t *lock) { pthread_mutex_init(lock, NULL); }
RUTILE_INLINE void rb_native_mutex_destroy(rb_nativethread_lock_t *lock) { pthread_mutex_destroy(lock); }
RUTILE_INLINE void rb_native_mutex_lock(rb_nativethread_lock_t *lock) { pthread_mutex_lock(lock); }
RUTILE_INLINE int rb_native_mutex_trylock(rb_nativethread_lock_t *lock) { return pthread_mutex_trylock(lock); }
RUTILE_INLINE void rb_native_mutex_unlock(rb_nativethread_lock_t *lock) { pthread_mutex_unlock(lock); }
#define rb_nativethread_lock_initialize rb_native_mutex_initialize
#define rb_nativethread_lock_destroy rb_native_mutex_destroy
#define rb_nativethread_lock_lock rb_native_mutex_lock
#define rb_nativethread_lock_unlock rb_native_mutex_unlock

RUTILE_INLINE void rb_native_cond_initialize(rb_nativethread_cond_t *cond) { pthread_cond_init(cond, NULL); }
RUTILE_INLINE void rb_native_cond_destroy(rb_nativethread_cond_t *cond) { pthread_cond_destroy(cond); }
RUTILE_INLINE void rb_native_cond_signal(rb_nativethread_cond_t *cond) { pthread_cond_signal(cond); }
RUTILE_INLINE void rb_native_cond_broadcast(rb_nativethread_cond_t *cond) { pthread_cond_broadcast(cond); }
RUTILE_INLINE void rb_native_cond_wait(rb_nativethread_cond_t *cond, rb_nativethread_lock_t *lock) {
  pthread_cond_wait(cond, lock);
}

RUTILE_INLINE void rb_native_cond_timedwait(rb_nativethread_cond_t *cond, rb_nativethread_lock_t *lock,
                                            unsigned long milliseconds) {
  struct timespec end;
  long nanoseconds;
  clock_gettime(CLOCK_MONOTONIC, &end);
  nanoseconds = end.tv_nsec + (long)(milliseconds % 1000) * 1000000;
  end.tv_sec += (time_t)(milliseconds / 1000) + nanoseconds / 1000000000;
  end.tv_nsec = nanoseconds % 1000000000;
  pthread_cond_clockwait(cond, lock, CLOCK_MONOTONIC, &end);
}
#endif
