/* Parsing flags. CRuby's rules hold: short flags combine, a value is attached or is the next argument, and the
 * first argument that is not a flag ends them. getopt has other rules and other messages. */
#include "cli/flags.h"

#include <errno.h>
#include <stdio.h>
#include <stdlib.h>
#include <unistd.h>

#include "base/options.h"
#include "core/kernel/kernel.h"
#include "jit/jit.h"

typedef struct {
  Invocation *invocation;
  char **next;
  bool is_rubyopt, printed_version, chose_jit;
} Parser;

static const char unbuilt_short_flags[] = "0aEFiKlnpsSUxy";
static const char *const unbuilt_long_flags[] = {"backtrace-limit",   "crash-report",      "encoding",
                                                 "external-encoding", "internal-encoding", "parser",
                                                 "yydebug",           "copyright",         NULL};
/* What Rutile does not have yet is already disabled. */
static const char *const absent_features[] = {
    "gems", "gem", "error_highlight", "did_you_mean", "syntax_suggest", "frozen_string_literal", NULL};
static const char *const jit_names[] = {"jit", "yjit", "zjit", NULL};

void fail_to_start(const char *class_name, const char *format, ...) {
  va_list arguments;
  va_start(arguments, format);
  fprintf(stderr, "%s: ", program_invocation_short_name);
  vfprintf(stderr, format, arguments);
  fprintf(stderr, " (%s)\n", class_name);
  va_end(arguments);
  exit(EXIT_FAILURE);
}

void finish_printing(void) {
  if (fflush(stdout) != 0 || ferror(stdout)) fail_to_start("IOError", "could not write to standard output");
  exit(EXIT_SUCCESS);
}

NORETURN static void fail_unknown(const char *dashes, int size, const char *name) {
  fail_to_start("RuntimeError", "invalid option %s%.*s  (-h will show valid options)", dashes, size, name);
}

NORETURN static void fail_unbuilt(const char *dashes, int size, const char *name) {
  fail_to_start("NotImplementedError", "%s%.*s is not implemented in Rutile yet", dashes, size, name);
}

static void refuse_in_rubyopt(const Parser *parser, const char *dashes, int size, const char *name) {
  if (parser->is_rubyopt) fail_to_start("RuntimeError", "invalid switch in RUBYOPT: %s%.*s", dashes, size, name);
}

/* A piece of an argument. */
typedef struct {
  const char *start;
  int size;
} Word;

static Word word_until(const char *text, const char *stops) { return (Word){text, (int)strcspn(text, stops)}; }
static bool word_is(Word word, const char *name) {
  return strncmp(word.start, name, word.size) == 0 && !name[word.size];
}

static bool word_is_among(Word word, const char *const *names) {
  while (*names && !word_is(word, *names)) names++;
  return *names;
}

#define EACH_ITEM(item, list)                         \
  for (Word item = word_until(list, ","); item.start; \
       item = item.start[item.size] ? word_until(item.start + item.size + 1, ",") : (Word){0})

/* The command line is read first, and outranks RUBYOPT. */
static void set_jit(Parser *parser, bool enables) {
  if (!parser->is_rubyopt || !parser->chose_jit) options.jit = enables;
  parser->chose_jit |= !parser->is_rubyopt;
}

static void set_feature(Parser *parser, Word given, bool enables) {
  char name[64];
  Word feature = {name, (int)min_int(given.size, sizeof name)};
  for (int i = 0; i < feature.size; i++) name[i] = (char)(given.start[i] == '-' ? '_' : given.start[i]);
  bool is_all = word_is(feature, "all"), is_absent = word_is_among(feature, absent_features);
  if (enables && (is_all || is_absent)) fail_unbuilt("--enable=", given.size, given.start);
  if (is_all || word_is_among(feature, jit_names)) set_jit(parser, enables);
  if (is_all || word_is(feature, "rubyopt")) parser->invocation->ignores_rubyopt = !enables;
  if (!is_all && !is_absent && !word_is_among(feature, jit_names) && !word_is(feature, "rubyopt"))
    fprintf(stderr, "%s: warning: unknown argument for --%s: '%.*s'\n", program_invocation_short_name,
            enables ? "enable" : "disable", given.size, given.start);
}

/* A long flag, less its dashes. */
typedef struct {
  Word name;
  const char *value; /* After the `=`, or NULL. */
} LongFlag;

static const char *value_of(Parser *parser, LongFlag flag) {
  const char *value = flag.value ? flag.value : *parser->next ? *parser->next++ : "";
  if (!*value) fail_to_start("RuntimeError", "missing argument for --%.*s", flag.name.size, flag.name.start);
  return value;
}

static uint32_t count_of(Parser *parser, LongFlag flag) {
  const char *text = value_of(parser, flag);
  unsigned long count = text[strspn(text, "0123456789")] ? 0 : strtoul(text, NULL, 10);
  if (count < 1 || count > INT32_MAX)
    fail_to_start("RuntimeError", "invalid value for --%.*s: '%s' is not a number from 1 to %d", flag.name.size,
                  flag.name.start, text, INT32_MAX);
  return (uint32_t)count;
}

static const char *list_of(Parser *parser, LongFlag flag, const char *const *names) {
  const char *list = value_of(parser, flag);
  EACH_ITEM(item, list) {
    if (!word_is(item, "all") && !word_is_among(item, names))
      fail_to_start("RuntimeError", "invalid value for --%.*s: '%.*s'  (--help will show valid values)", flag.name.size,
                    flag.name.start, item.size, item.start);
  }
  return list;
}

static bool is_switch(LongFlag flag, const char *name) { return !flag.value && word_is(flag.name, name); }

static bool parse_engine_flag(Parser *parser, LongFlag flag) {
  if (!flag.value && word_is_among(flag.name, jit_names))
    set_jit(parser, true);
  else if (is_switch(flag, "jit-wait"))
    options.jit_wait = true;
  else if (is_switch(flag, "jit-verify"))
    options.jit_verify = true;
  else if (is_switch(flag, "gc-verify"))
    options.gc_verify = true;
  else if (word_is(flag.name, "gc-stress"))
    options.gc_stress = flag.value ? count_of(parser, flag) : 1;
  else if (word_is(flag.name, "jit-call-threshold"))
    options.jit_call_threshold = count_of(parser, flag);
  else if (word_is(flag.name, "jit-dump"))
    options.jit_dump = list_of(parser, flag, jit_stage_names);
  else if (word_is(flag.name, "jit-dump-only"))
    options.jit_dump_only = value_of(parser, flag);
  else if (word_is(flag.name, "jit-disable"))
    options.jit_disable = list_of(parser, flag, jit_pass_names);
  else
    return false;
  return true;
}

/* --enable=a,b, --enable a,b or --enable-a, and the same for `disable`. */
static bool parse_feature_flag(Parser *parser, LongFlag flag) {
  Word verb = word_until(flag.name.start, "-=");
  if (!word_is(verb, "enable") && !word_is(verb, "disable")) return false;
  const char *list = verb.size < flag.name.size ? verb.start + verb.size + 1 : value_of(parser, flag);
  EACH_ITEM(item, list) { set_feature(parser, item, word_is(verb, "enable")); }
  return true;
}

static void parse_dump(Parser *parser, LongFlag flag) {
  const char *what = value_of(parser, flag);
  if (strcmp(what, "bytecode") == 0)
    options.dump_bytecode = true;
  else if (strcmp(what, "syntax") == 0)
    parser->invocation->checks_syntax = true;
  else
    fail_to_start("RuntimeError", "don't know how to dump '%s', but only [bytecode, syntax]", what);
}

static void set_warnings(Parser *parser, WarningLevel level) {
  if (!parser->is_rubyopt || parser->invocation->warnings == WARNINGS_USUAL) parser->invocation->warnings = level;
}

static bool parse_action_flag(Parser *parser, LongFlag flag) {
  if (!is_switch(flag, "version") && !is_switch(flag, "help") && !word_is(flag.name, "dump")) return false;
  refuse_in_rubyopt(parser, "--", flag.name.size, flag.name.start);
  if (word_is(flag.name, "dump")) {
    parse_dump(parser, flag);
    return true;
  }
  if (word_is(flag.name, "help"))
    print_help(true);
  else if (!parser->printed_version)
    puts(ruby_description);
  finish_printing();
}

static void parse_long_flag(Parser *parser, const char *text) {
  LongFlag flag = {word_until(text, "="), strchr(text, '=') ? strchr(text, '=') + 1 : NULL};
  if (parse_engine_flag(parser, flag) || parse_feature_flag(parser, flag) || parse_action_flag(parser, flag)) return;
  Word family = word_until(text, "-=");
  if (is_switch(flag, "verbose"))
    set_warnings(parser, WARNINGS_ALL), parser->invocation->needs_program = true;
  else if (is_switch(flag, "debug"))
    set_warnings(parser, WARNINGS_ALL), parser->invocation->debugs = true;
  else if (word_is_among(flag.name, unbuilt_long_flags) || word_is(family, "yjit") || word_is(family, "zjit") ||
           word_is(family, "debug"))
    fail_unbuilt("--", flag.name.size, text);
  else
    fail_unknown("--", (int)strlen(text), text);
}

/* The rest of this argument, or else the next one, or NULL. */
static const char *short_value(Parser *parser, const char *rest) {
  return *rest ? rest : *parser->next ? *parser->next++ : NULL;
}

static void parse_short_value(Parser *parser, char letter, const char *value) {
  Invocation *invocation = parser->invocation;
  if (letter == 'e' && !value) fail_to_start("RuntimeError", "no code specified for -e");
  if (!value) fail_to_start("RuntimeError", "missing argument for -%c", letter);
  if (letter == 'e')
    VECTOR_PUSH(&invocation->code, value);
  else if (letter == 'I')
    VECTOR_PUSH(&invocation->include_directories, value);
  else if (letter == 'r')
    VECTOR_PUSH(&invocation->libraries, value);
  else if (chdir(value) < 0)
    fail_to_start("fatal", "Can't chdir to %s", value);
}

/* After -W. Returns what is left of the argument. */
static const char *parse_warning_flag(Parser *parser, const char *rest) {
  if (*rest == ':') {
    VECTOR_PUSH(&parser->invocation->warning_categories, rest + 1);
    return "";
  }
  set_warnings(parser, *rest == '0' ? WARNINGS_NONE : *rest == '1' ? WARNINGS_SOME : WARNINGS_ALL);
  return rest + (*rest >= '0' && *rest <= '7');
}

static void print_version(Parser *parser) {
  if (!parser->printed_version) puts(ruby_description);
  fflush(stdout);
  parser->printed_version = parser->invocation->needs_program = true;
  set_warnings(parser, WARNINGS_ALL);
}

/* Returns what is left of the argument. */
static const char *parse_short_flag(Parser *parser, const char *flag) {
  if (strchr("cCeXh", *flag)) refuse_in_rubyopt(parser, "-", 1, flag);
  switch (*flag) {
  case 'C':
  case 'X':
  case 'e':
  case 'I':
  case 'r': parse_short_value(parser, *flag, short_value(parser, flag + 1)); return "";
  case 'W': return parse_warning_flag(parser, flag + 1);
  case 'w': set_warnings(parser, WARNINGS_ALL); break;
  case 'v': print_version(parser); break;
  case 'c': parser->invocation->checks_syntax = true; break;
  case 'd': parse_long_flag(parser, "debug"); break;
  case 'h': print_help(false); finish_printing();
  case '-': parse_long_flag(parser, flag + 1); return "";
  default:
    if (strchr(unbuilt_short_flags, *flag)) fail_unbuilt("-", 1, flag);
    fail_unknown("-", 1, flag);
  }
  return flag + 1;
}

static void parse_argument(Parser *parser, const char *flags) {
  while (*flags) flags = parse_short_flag(parser, flags);
}

/* The words are kept for good, since the settings point into them. */
static void parse_rubyopt(Parser *parser, const char *text) {
  static VECTOR(char *) words;
  static char *copy;
  char *rest = copy = memory_copy(text, strlen(text) + 1);
  for (char *word; (word = strsep(&rest, " \t\n"));)
    if (*word) VECTOR_PUSH(&words, word);
  VECTOR_PUSH(&words, NULL);
  parser->is_rubyopt = true;
  for (parser->next = words.items; *parser->next;) {
    const char *word = *parser->next++;
    if (strcmp(word, "--") != 0) parse_argument(parser, word + (*word == '-'));
  }
}

static void parse_command_line(Parser *parser) {
  while (*parser->next && (*parser->next)[0] == '-' && (*parser->next)[1]) {
    const char *argument = *parser->next++;
    if (strcmp(argument, "--") == 0) break;
    parse_argument(parser, argument + 1);
  }
  Invocation *invocation = parser->invocation;
  if (!invocation->code.count && !*parser->next && invocation->needs_program) finish_printing();
  if (!invocation->code.count) invocation->script = *parser->next ? *parser->next++ : "-";
  invocation->arguments = parser->next;
}

void flags_parse(Invocation *invocation, char **argv) {
  Parser parser = {.invocation = invocation, .next = argv[0] ? argv + 1 : argv};
  parse_command_line(&parser);
  const char *rubyopt = getenv("RUBYOPT");
  if (rubyopt && !invocation->ignores_rubyopt) parse_rubyopt(&parser, rubyopt);
}
