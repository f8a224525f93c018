/* Starting the instruments that look at machine code. */
#include "jit/instruments/instruments.h"

#include <errno.h>
#include <stdlib.h>

#include "base/options.h"
#include "jit/instruments/profile.h"
#include "jit/instruments/sampler/sampler.h"
#include "jit/log/events.h"

NORETURN static void refuse(const char *why) {
  fprintf(stderr, "%s: %s\n", program_invocation_short_name, why);
  exit(EXIT_FAILURE);
}

void code_instruments_start(void) {
  if (options.jit_cc && (options.jit_perf || options.jit_profile_instructions))
    refuse("--jit-perf and --jit-profile-instructions need the native back end, not the C compiler");
  if (options.jit_log_samples) {
    if (!events_stream()) refuse("--jit-log-samples needs --jit-log=FILE.jsonl");
    sampler_start();
  }
  if (options.jit_perf) perf_map_start();
  if (options.jit_profile_instructions) {
    if (decoder_load()) refuse(decoder_load());
    profile_start();
    profile_reports_start();
  } else if (options.jit_profile_output || options.jit_profile_interval) {
    refuse("--jit-profile-output and --jit-profile-interval need --jit-profile-instructions");
  }
}
