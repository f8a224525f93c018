/* --jit-stats: the JIT's counters, as the process ends. */
#ifndef JIT_LOG_STATISTICS_H
#define JIT_LOG_STATISTICS_H

void statistics_start(void);
#endif
