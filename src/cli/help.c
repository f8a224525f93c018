/* The text of -h and --help. */
#include <errno.h>
#include <stdio.h>

#include "base/options.h"
#include "cli/flags.h"
#include "jit/jit.h"

static const char usage[] = "  -0[octal]                 Set the input record separator, $/.\n"
                            "  -a                        With -n or -p, split each line into $F.\n"
                            "  -c                        Check the syntax and do not run.\n"
                            "  -Cdirectory               Change to the directory first.\n"
                            "  -d, --debug               Set $DEBUG and $VERBOSE.\n"
                            "  -e 'code'                 Run the code and no file. Several are joined as lines.\n"
                            "  -Eexternal[:internal]     Set the default encodings.\n"
                            "  -Fpattern                 Set what -a splits on, $;.\n"
                            "  -i[suffix]                Edit the files of ARGF in place, keeping backups.\n"
                            "  -Idirectory               Put the directory at the front of $LOAD_PATH.\n"
                            "  -l                        Chomp each line, and end each `print` with $/.\n"
                            "  -n                        Run the program for each line of input.\n"
                            "  -p                        The same, and print $_ each time.\n"
                            "  -rlibrary                 Require the library first.\n"
                            "  -s                        Turn the script's own -name=value flags into globals.\n"
                            "  -S                        Look for the script in RUBYPATH and PATH.\n"
                            "  -v                        Print the version and set $VERBOSE.\n"
                            "  -w, --verbose             Set $VERBOSE.\n"
                            "  -W[level|:[no-]category]  Set warnings: 0 none, 1 usual, 2 verbose.\n"
                            "  -x[directory]             Skip to the first #! line that names Ruby.\n"
                            "  --backtrace-limit=N       Show at most N callers of an error.\n"
                            "  --disable-jit             Only interpret.\n"
                            "  --version                 Print the version and exit.\n"
                            "  -h                        Print this. --help adds the engine's flags.\n";

static const char engine_usage[] =
    "\nEngine:\n"
    "  --jit, --yjit, --zjit     Use the JIT, which is the default.\n"
    "  --disable=feature,...     Disable jit, rubyopt, frozen-string-literal, gems, did_you_mean,\n"
    "                            error_highlight, syntax_suggest or all.\n"
    "  --enable=feature,...      Enable them.\n"
    "  --dump=bytecode           Print the program's bytecode and do not run it.\n"
    "  --jit-call-threshold=N    Compile a method after N calls.\n"
    "  --jit-mem-size=N          Use at most N MiB for compiled code. The default is 128.\n"
    "  --jit-wait                Wait for each compilation.\n"
    "  --jit-cc[=compiler]       Compile through a C compiler: cc, or gcc, clang or a path.\n"
    "  --jit-save-temps          Keep its files.\n"
    "  --jit-dump=stage,...      Print those stages of each compilation on standard error.\n"
    "  --jit-dump-only=text      Dump only code whose name contains the text.\n"
    "  --jit-disable=pass,...    Skip those passes.\n"
    "  --jit-exclude=name,...    Leave methods of those names, and their blocks, to the interpreter.\n"
    "  --jit-stress=kind,...     Take the JIT's rare paths often, to test them.\n"
    "  --jit-verify              Check the IR between passes.\n"
    "  --gc-stress[=N]           Collect at every Nth allocation.\n"
    "  --gc-stress-seed=SEED     Vary that interval, in the same way for the same seed.\n"
    "  --gc-verify               Check the heap at every collection.\n";

static const char instrument_usage[] =
    "\nInstruments:\n"
    "  --jit-log=file            Log each compilation's decisions, as JSON Lines if the name ends in .jsonl.\n"
    "  --jit-log-samples         Add samples of time and allocation to that log. rutile-report draws them.\n"
    "  --jit-verbose             Print a line for each compilation.\n"
    "  --jit-stats[=file]        Print the JIT's statistics at exit.\n"
    "  --jit-perf                Let perf show Ruby names for compiled code.\n"
    "  --jit-profile-instructions[=kind,...]\n"
    "                            Count the machine instructions that compiled code executes.\n"
    "  --jit-profile-output=file Write that profile there, as CSV if the name ends in .csv.\n"
    "  --jit-profile-interval=N  Write it every N milliseconds too.\n"
    "  --debug-counters[=file]   Count frames, cache hits, objects, collections and barriers.\n"
    "  --malloc-stats[=file]     Count allocations by C file, size, age and Ruby line.\n";

static void print_names(const char *heading, const char *const *names) {
  printf("\n%s:\n  all", heading);
  for (; *names; names++) printf(", %s", *names);
  putchar('\n');
}

void print_help(bool in_full) {
  printf("Usage: %s [options] [--] [filepath] [arguments]\n\n%s", program_invocation_short_name, usage);
  if (!in_full) return;
  fputs(engine_usage, stdout);
  fputs(instrument_usage, stdout);
  print_names("Stages", jit_stage_names);
  print_names("Passes", jit_pass_names);
  print_names("Stresses", jit_stress_names);
  print_names("Kinds of instruction", instruction_kind_names);
}
