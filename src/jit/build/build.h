/* Building SSA from bytecode and feedback, inlining on the way. */
#ifndef JIT_BUILD_BUILD_H
#define JIT_BUILD_BUILD_H
#include "jit/job.h"

/* Fills in the job's graph and what that rests on. False if it is refused. */
bool graph_build(Job *job);
#endif
