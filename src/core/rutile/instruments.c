#include "core/rutile/instruments.h"

#include "base/options.h"
#include "jit/instruments/instruments.h"
#include "jit/log/events.h"
#include "vm/trace.h"

void instruments_start(void) {
  events_start();
  code_instruments_start();
  if (!options.debug_counters && !options.malloc_stats) return;
  if (options.debug_counters) debug_counters_start();
  if (options.malloc_stats) malloc_report_start();
  allocations_watch();
  trace_for_instruments();
}

void check_instrument(bool is_on, const char *flag) {
  if (!is_on) raise_error(classes.runtime_error, "nothing is being counted: start Rutile with %s", flag);
}

Class *define_instrument(const char *name, const MethodDef *functions) {
  Class *rutile = as_class(constant_own(classes.object, SYM("Rutile"))->value);
  Class *module = define_module(rutile, name);
  define_singleton_methods(module, functions);
  return module;
}

void instruments_init(void) {
  debug_counters_init();
  malloc_report_init();
  instructions_init(jit_control_init());
}
