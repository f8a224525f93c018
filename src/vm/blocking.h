/* Waiting while other threads run. Each of these takes interrupts, so it may run Ruby code and raise. */
#ifndef VM_BLOCKING_H
#define VM_BLOCKING_H
#include <sys/syscall.h>

#include "vm/thread.h"

/* Takes interrupts. Afterwards, anything new for this thread rings its bell. */
void prepare_to_block(void);

/* As syscall(2): BLOCKING_CALL(SYS_flock, fd, LOCK_EX). After EINTR, whatever caused it has been dealt with, and the
 * caller should check its arguments again and retry. Pointers must be to memory that no other thread can move or free:
 * locals, or Strings that the program cannot reach. */
#define BLOCKING_CALL(number, ...) blocking_call(&(SystemCall){number, {__VA_ARGS__}})
long blocking_call(const SystemCall *call);

/* As poll(2), but with a deadline, and never failing with EINTR. */
int blocking_poll(struct pollfd *entries, size_t count, uint64_t deadline);
/* The same for one descriptor. Returns its `revents`, and raises IOError if another thread closes it. */
short blocking_await(int fd, short events, uint64_t deadline);
/* Whether some thread is in blocking_await for one of those events. */
bool blocking_is_watched(int fd, short events);
/* To be called before closing a descriptor. */
void blocking_note_close(int fd);

/* Sleeps until the deadline, which gives false, or until the thread's `wakes` is no longer `wakes_seen`. With
 * `awaits_thread`, a sleep with no deadline counts toward a deadlock, which raises in the main thread. */
bool thread_sleep(uint64_t wakes_seen, uint64_t deadline, bool awaits_thread);
void thread_wake(Thread *thread);

/* What a deadlock raises. Programs can rescue it, but no constant names it. */
Class *fatal_class(void);
#endif
