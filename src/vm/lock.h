/* The global lock, which a thread holds while it runs Ruby code or touches the heap.
 * It is handed straight to the thread that has waited longest, so one that lets go cannot snatch it back. */
#ifndef VM_LOCK_H
#define VM_LOCK_H
#include <semaphore.h>

#include "base/base.h"

/* A thread's place in the queue. */
typedef struct Ticket {
  sem_t granted;
  bool is_in_use;
  struct Ticket *next;
} Ticket;

void ticket_init(Ticket *ticket);
/* Makes the calling thread the holder, with nobody waiting. A waiter whose patience has run out has `on_overdue`
 * run at the holder's next poll. */
void lock_init(void (*on_overdue)(void));

/* Joins the queue, unless the ticket is in it. The holder may do this for a thread that is about to call lock_take. */
void lock_reserve(Ticket *ticket);
void lock_take(Ticket *ticket);
void lock_release(void);

bool lock_is_wanted(void);
/* Whether the holder has kept another thread waiting for a whole time slice. */
bool lock_is_overdue(void);
#endif
