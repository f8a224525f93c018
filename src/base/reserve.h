/* Address space that is set aside where the system limits it, as `ulimit -v` does.
 *
 * Bookkeeping, compiled code and the main stack ask for memory at moments when nothing can be raised. If the system
 * refuses, a piece of the reserve is given back to it, the request is made again, and the program hears of the
 * shortage at its next poll. The pieces are never touched, so they cost no real memory. */
#ifndef BASE_RESERVE_H
#define BASE_RESERVE_H
#include "base/base.h"

typedef struct {
  void (*was_drawn_on)(void);      /* Called on any thread, and in a signal handler. */
  void (*raise_if_possible)(void); /* Raises NoMemoryError, or returns. */
} ReserveHooks;

extern ReserveHooks reserve_hooks;

/* The lower of the limits on address space and on data, or SIZE_MAX. */
size_t address_space_limit(void);

/* Starts keeping one. */
void reserve_keep(void);
bool reserve_is_kept(void);
/* Takes back what has been given up, if that leaves the program some room. Says whether the reserve is whole. */
bool reserve_refill(void);

/* False if one is kept, and less than a piece's worth of address space is left beside it. */
bool reserve_has_room_beside(void);

/* Gives up a piece; false if none is left. Safe on any thread, and in a signal handler. */
bool reserve_draw(void);
/* The same after a request for `size` bytes has failed, but without a piece it ends the process. For a request that
 * is too large for the reserve, it raises if it can: whatever grows without bound must be ready for that. */
void reserve_draw_for(size_t size);
/* Leaves a program that is about to get NoMemoryError the room to handle it. */
void reserve_lend(void);
#endif
