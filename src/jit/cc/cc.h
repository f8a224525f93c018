/* The back end that writes C, has the system's compiler make a library of it, and loads that. */
#ifndef JIT_CC_CC_H
#define JIT_CC_CC_H
#include "jit/backend.h"

extern const Backend cc_backend;

/* Before the program starts, since it may change the environment and the current folder. */
void cc_start(void);
/* Once the compiler has failed, nothing more is compiled. */
bool cc_has_failed(void);
#endif
