/* The back end that writes C, has the system's compiler make a library of it, and loads that. */
#ifndef JIT_CC_CC_H
#define JIT_CC_CC_H
#include "jit/backend.h"

extern const Backend cc_backend;

/* Once the compiler has failed, nothing more is compiled. */
bool cc_has_failed(void);
#endif
