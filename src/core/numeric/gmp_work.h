/* Leaving GMP in the middle of a long calculation, which it has no provision for.
 *
 * It keeps no state but the memory that it asks us for, so it is enough to note those blocks and free them. That lets
 * running out of memory raise rather than abort, and lets Ctrl-C stop a calculation from inside the signal handler. */
#ifndef CORE_NUMERIC_GMP_WORK_H
#define CORE_NUMERIC_GMP_WORK_H
#include <gmp.h>

#include "base/base.h"

enum { GMP_LONG_WORK_LIMBS = 512 };

/* The one number that results pass through. */
mpz_ptr gmp_scratch(void);

/* The scratch number is lost at the beginning. Nothing but GMP may be called until the end. */
void gmp_work_begin(void);
void gmp_work_end(void);

/* Runs a call of GMP whose operands or result have about `limbs` limbs. */
#define GMP_WORK(limbs, ...)                       \
  do {                                             \
    bool is_long = (limbs) >= GMP_LONG_WORK_LIMBS; \
    if (UNLIKELY(is_long)) gmp_work_begin();       \
    __VA_ARGS__;                                   \
    if (UNLIKELY(is_long)) gmp_work_end();         \
  } while (0)

/* For a signal's handler. If this thread is in such work, has it call `leave`, which must raise, now or in a moment. */
bool gmp_work_abandon(void (*leave)(int), int signal);
#endif
