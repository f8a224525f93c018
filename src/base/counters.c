#include "base/counters.h"

#define AS_INFO(constant, name, meaning, ...) {name, meaning},
const CounterInfo counter_info[COUNTER_COUNT] = {COUNTERS(AS_INFO)};
uint64_t counters[COUNTER_COUNT];
