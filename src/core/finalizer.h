/* Finalizers: callables that run once, after their object has died or when the program ends. */
#ifndef CORE_FINALIZER_H
#define CORE_FINALIZER_H
#include "object/class.h"

void finalizers_init(Class *object_space);
/* Gives `copy` finalizers of its own, like those of `source`. */
void finalizers_copy(Value copy, Value source);
/* How many objects have been found dead whose finalizers have not run yet. */
uint32_t finalizers_pending_count(void);
/* Runs those whose objects have been found dead. */
void finalizers_run_pending(void);
/* Runs all that have not run yet. For the end of the program. */
void finalizers_run_all(void);
#endif
