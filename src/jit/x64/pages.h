/* Where native code lives: next-fit allocation in one range, which is private, and never writable and executable at
 * once. */
#ifndef JIT_X64_PAGES_H
#define JIT_X64_PAGES_H
#include "jit/code_space.h"

/* Within reach of the engine's own code and data. It is mapped as it fills, since address space may be limited. */
extern uint8_t *target_code_space;

void pages_start(void);
/* Sets the unit's `code`, and adds it to the code space. False if there is no room. */
bool pages_claim(Unit *unit);
/* Comes before the unit leaves the code space. */
void pages_release(const Unit *unit);
/* Makes the unit's code writable until pages_seal. False if the system refuses. */
bool pages_open(const Unit *unit);
void pages_seal(void);
#endif
