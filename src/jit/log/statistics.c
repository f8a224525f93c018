#include "jit/log/statistics.h"

#include <inttypes.h>
#include <unistd.h>

#include "base/report.h"
#include "jit/log/format.h"

static Report report;

static void write_statistics(void) {
  FILE *stream = report_stream(&report);
  fprintf(stream, "JIT statistics of process %d\n", getpid());
  for (CounterId id = 0; id < COUNTER_COUNT; id++)
    if (counter_is_of_jit(id) && (counter_value(id) || id == COUNTER_COMPILED))
      fprintf(stream, "%-22s %14" PRIu64 "  %s\n", format_counter_name(id), counter_value(id),
              counter_info[id].meaning);
}

void statistics_start(void) {
  report_open(&report, options.jit_stats_file);
  report_at_exit(write_statistics);
}
