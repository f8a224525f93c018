/* What reaches a thread from outside: exceptions, kills, and for the main thread signals. Each waits in the thread's
 * queue for a poll or a blocking call at which the masks of Thread.handle_interrupt let it through. */
#ifndef VM_INTERRUPTS_H
#define VM_INTERRUPTS_H
#include "vm/thread.h"
#include "vm/unwind.h"

/* In the queue, in place of an exception. As in CRuby, a mask for Integer or Object holds it back. */
#define INTERRUPT_KILL value_from_int(0)

/* A mask is a Hash by identity from modules to these, as Integers. */
typedef enum { TIMING_IMMEDIATE, TIMING_ON_BLOCKING, TIMING_NEVER } Timing;

/* `interrupt` is an exception or INTERRUPT_KILL. The running thread may take it before this returns. */
void thread_interrupt(Thread *thread, Value interrupt);
/* Unwinds the running thread, running `ensure` clauses only. */
NORETURN void thread_die(void);
/* Has `handler` run at the main thread's next poll. There is room for only one. Safe in a signal handler. */
void interrupt_main_thread(void (*handler)(void));

/* What a poll does: passes the lock on if that is overdue, then takes whatever may be taken now. */
void interrupts_attend(void);
/* Takes whatever may be taken at a blocking call. */
void interrupts_attend_blocking(void);
bool interrupts_forbid_blocking(void);
/* Asks for a poll if anything is waiting for the running thread. */
void interrupts_arm(void);

/* Runs `body` with exceptions and kills held back, whatever the masks say. */
Value without_interrupts(ProtectedFunction body, void *data);
#endif
