/* The JIT's statistics: rows of the registry in base/counters.h that count whether or not a flag is given. */
#ifndef BASE_JIT_COUNTERS_H
#define BASE_JIT_COUNTERS_H

#define JIT_COUNTERS(X) X(JIT_COMPILATIONS, "jit.compilations", "units compiled")
#endif
