/* Running the C compiler where the program cannot see it, on files in a private folder. */
#ifndef JIT_CC_COMPILER_H
#define JIT_CC_COMPILER_H
#include <stdio.h>

#include "base/base.h"

void compiler_start(void);

/* Compiles what `write` puts out, and returns the handle of the loaded library. Any thread may call it, one at a time.
 * If it fails it returns NULL, and has printed a warning. */
void *compiler_run(void (*write)(FILE *out, const void *data), const void *data);
#endif
