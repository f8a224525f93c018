/* Copies of a method for each class that `self` often has. A copy has feedback of its own, so its sends to self and
 * its instance variables see one class, and so may whatever those return. */
#ifndef JIT_SPECIALIZE_H
#define JIT_SPECIALIZE_H
#include "vm/routine.h"

/* Makes the copies, if that pays for a routine that has become hot. True if it has made any. */
bool specialize_on_self(Routine *routine);
#endif
