/* The engine's settings. The command line fills them in before anything else starts. */
#ifndef BASE_OPTIONS_H
#define BASE_OPTIONS_H
#include "base/base.h"

enum { DEFAULT_CALL_THRESHOLD = 200 };
#define DEFAULT_C_COMPILER "cc"

typedef struct {
  bool jit;                             /* --disable-jit clears it. */
  uint32_t jit_call_threshold;          /* --jit-call-threshold=N: calls before a method is compiled. */
  bool jit_wait;                        /* --jit-wait: the program waits for each compilation. */
  const char *jit_cc;                   /* --jit-cc[=COMPILER]; NULL for the native back end. */
  bool jit_save_temps;                  /* --jit-save-temps: keep what the C compiler is given, and makes. */
  const char *jit_dump;                 /* --jit-dump=STAGE,...: what to print on standard error. */
  const char *jit_dump_only;            /* --jit-dump-only=TEXT: dump only units whose name contains it. */
  const char *jit_exclude;              /* --jit-exclude=NAME,...: methods that stay in the interpreter. */
  const char *jit_stress;               /* --jit-stress=KIND,... */
  const char *jit_disable;              /* --jit-disable=PASS,... */
  bool jit_verify;                      /* --jit-verify: check the IR between passes. Debug builds always do. */
  uint32_t jit_mem_size;                /* --jit-mem-size=N: the most memory for compiled code, in MiB. */
  const char *jit_log;                  /* --jit-log=FILE */
  bool jit_log_samples;                 /* --jit-log-samples: the log also says where time and memory go. */
  bool jit_verbose;                     /* --jit-verbose: a line for each compilation. */
  bool jit_stats;                       /* --jit-stats[=FILE]: a summary at exit. */
  bool jit_perf;                        /* --jit-perf: name compiled code for `perf`. */
  const char *jit_profile_instructions; /* --jit-profile-instructions[=KIND,...]; NULL while off. */
  const char *jit_profile_output;       /* --jit-profile-output=FILE */
  uint32_t jit_profile_interval;        /* --jit-profile-interval=MS; 0 reports only at exit. */
  bool debug_counters;                  /* --debug-counters[=FILE] */
  bool malloc_stats;                    /* --malloc-stats[=FILE] */
  const char *jit_stats_file, *debug_counters_file, *malloc_stats_file; /* NULL for standard error. */
  uint32_t gc_stress;      /* --gc-stress[=N]: collect at every Nth allocation. */
  uint32_t gc_stress_seed; /* --gc-stress-seed=SEED: vary that interval; 0 keeps it fixed. */
  bool gc_verify;          /* --gc-verify: check the heap at every collection. */
  bool dump_bytecode;      /* --dump=bytecode: print the program's bytecode and do not run it. */
  /* --enable and --disable=frozen-string-literal, for files with no magic comment. */
  enum { LITERALS_CHILLED, LITERALS_FROZEN, LITERALS_MUTABLE } string_literals;
  struct {
    bool reads, prints, splits, chomps;
  } line_loop; /* -n, -p, -a and -l: what the main program is wrapped in. */
  bool limits_backtraces;
  uint32_t backtrace_limit; /* --backtrace-limit=N: how many callers an error's report shows. */
} Options;

extern Options options;

/* What --jit-profile-instructions takes besides "all". Ends with NULL. */
extern const char *const instruction_kind_names[];

/* Whether the comma-separated `list`, which may be NULL, has `name` or "all". */
bool option_list_has(const char *list, const char *name);
/* The same, where `all` is a name like any other. */
bool option_list_names(const char *list, const char *name);
#endif
