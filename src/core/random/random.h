/* What Random offers the methods that take a `random:` keyword. */
#ifndef CORE_RANDOM_RANDOM_H
#define CORE_RANDOM_RANDOM_H
#include "core/core.h"

/* In 0...count, from a Random, any object with a `rand` method, or with VALUE_UNDEF the default generator. */
int64_t random_index(Value generator, int64_t count);

void shuffle_init(void);
#endif
