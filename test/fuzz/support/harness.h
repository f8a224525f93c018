/* What the parts of rutile-fuzz share. They stand between the engine's files by the linker's --wrap, so the engine
 * that is fuzzed has no code for fuzzing. */
#ifndef FUZZ_HARNESS_H
#define FUZZ_HARNESS_H
#include "core/core.h"

/* Declares both names with the function's own type, so that a change to it is a compile error here. */
#define WRAPS(function) __typeof__(function) __wrap_##function, __real_##function

/* From now on each allocation ends in a guard zone, and one of more than `largest` bytes raises NoMemoryError. */
void guarded_heap_start(size_t largest);
/* Freezes `string`, and makes what follows its NUL a guard zone. */
void guarded_heap_seal(Value string);
#endif
