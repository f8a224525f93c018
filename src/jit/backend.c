/* Choosing the back end. */
#include "jit/backend.h"

#include "base/options.h"
#include "jit/cc/cc.h"
#include "jit/jit.h"

Backend backend;

void jit_start(void) {
  if (!options.jit_cc && !native_backend) options.jit_cc = DEFAULT_C_COMPILER;
  backend = options.jit_cc ? cc_backend : *native_backend;
  if (options.jit) backend.start();
}
