/* AddressSanitizer's guard zones around locals, which must be forgotten when their frames are jumped over. */
#ifndef VM_GUARD_ZONES_H
#define VM_GUARD_ZONES_H
#include "base/base.h"

/* To be called before every longjmp. `destination` is an address in the frame that is jumped to. */
#ifdef __SANITIZE_ADDRESS__
void guard_zones_note_jump(const void *destination);
#else
static inline void guard_zones_note_jump(UNUSED const void *destination) {}
#endif
#endif
