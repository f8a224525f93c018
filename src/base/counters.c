#include "base/counters.h"

#define AS_INFO(constant, name, meaning) {name, meaning},
const CounterInfo counter_info[COUNTER_COUNT] = {COUNTERS(AS_INFO)};
uint64_t counters[COUNTER_COUNT];

#define AS_DEBUG_ENUM(name, ...) DEBUG_##name,
enum { DEBUG_COUNTERS(AS_DEBUG_ENUM) DEBUG_COUNTER_COUNT };

bool counter_is_of_jit(CounterId counter) { return (int)counter >= DEBUG_COUNTER_COUNT; }
