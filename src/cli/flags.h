/* The command line and RUBYOPT. The engine's settings go to base/options.h, and the rest to an Invocation.
 * Parsing comes before the VM starts, so nothing here is a Ruby object. */
#ifndef CLI_FLAGS_H
#define CLI_FLAGS_H
#include "base/vector.h"

typedef VECTOR(const char *) Texts;

typedef enum { WARNINGS_USUAL, WARNINGS_NONE, WARNINGS_SOME, WARNINGS_ALL } WarningLevel;

/* What -0 chose. */
typedef struct {
  enum { SEPARATOR_USUAL, SEPARATOR_BYTE, SEPARATOR_PARAGRAPH, SEPARATOR_NONE } kind;
  char byte;
} Separator;

/* Each may be NULL. */
typedef struct {
  const char *external, *internal, *source;
} EncodingNames;

typedef struct {
  Texts code;                /* The lines from -e. */
  Texts include_directories; /* Each may be a list with colons. */
  Texts libraries;
  Texts warning_categories;  /* Each may begin with "no-". */
  const char *script;        /* NULL for -e, and "-" for standard input. */
  char **arguments;          /* For ARGV; ends with NULL. */
  const char *field_pattern; /* -F */
  const char *backup_suffix; /* -i */
  Separator input_separator, output_separator;
  EncodingNames encodings;
  WarningLevel warnings;
  bool checks_syntax, debugs, ignores_rubyopt;
  struct {
    bool gems, did_you_mean, error_highlight, syntax_suggest;
  } lacks;
  bool has_switches, searches_path, skips_to_shebang; /* -s, -S and -x */
  bool needs_program; /* -v or --verbose: with no program named there is nothing to do. */
} Invocation;

/* Exits after --help and --version, and on a mistake. */
void flags_parse(Invocation *invocation, char **argv);
/* The flags on the script's `#!` line, which outrank the others. */
void flags_parse_shebang(Invocation *invocation, const char *text);

/* Prints "rutile: message (`class_name`)", as CRuby does for an error before the program starts, and exits. */
NORETURN PRINTF_LIKE(2) void fail_to_start(const char *class_name, const char *format, ...);
/* Exits, with a failure if what was printed through stdio could not be written. */
NORETURN void finish_printing(void);

/* help.c */
void print_help(bool in_full);
#endif
