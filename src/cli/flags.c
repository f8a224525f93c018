/* Parsing flags. CRuby's rules hold: short flags combine, a value is attached or is the next argument, and the
 * first argument that is not a flag ends them. getopt has other rules and other messages. */
#include "cli/flags.h"

#include <errno.h>
#include <stdio.h>
#include <stdlib.h>
#include <strings.h>
#include <unistd.h>

#include "base/options.h"
#include "core/kernel/kernel.h"
#include "jit/jit.h"

typedef struct {
  Invocation *invocation;
  char **next;
  bool is_rubyopt, printed_version, chose_jit, chose_literals;
} Parser;

/* What Rutile does not have yet is already disabled. */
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

static void set_string_literals(Parser *parser, bool are_frozen) {
  if (!parser->is_rubyopt || !parser->chose_literals)
    options.string_literals = are_frozen ? LITERALS_FROZEN : LITERALS_MUTABLE;
  parser->chose_literals |= !parser->is_rubyopt;
}

static void set_rubyopt(Parser *parser, bool enables) { parser->invocation->ignores_rubyopt = !enables; }
static void set_gems(Parser *parser, bool enables) { parser->invocation->lacks.gems = !enables; }
static void set_did_you_mean(Parser *parser, bool enables) { parser->invocation->lacks.did_you_mean = !enables; }
static void set_error_highlight(Parser *parser, bool enables) { parser->invocation->lacks.error_highlight = !enables; }
static void set_syntax_suggest(Parser *parser, bool enables) { parser->invocation->lacks.syntax_suggest = !enables; }

static const struct {
  const char *name;
  void (*set)(Parser *parser, bool enables);
} features[] = {
    {"jit", set_jit},
    {"yjit", set_jit},
    {"zjit", set_jit},
    {"rubyopt", set_rubyopt},
    {"gems", set_gems},
    {"gem", set_gems},
    {"did_you_mean", set_did_you_mean},
    {"error_highlight", set_error_highlight},
    {"syntax_suggest", set_syntax_suggest},
    {"frozen_string_literal", set_string_literals},
};

static void set_feature(Parser *parser, Word given, bool enables) {
  char name[64];
  Word feature = {name, (int)min_int(given.size, sizeof name)};
  for (int i = 0; i < feature.size; i++) name[i] = (char)(given.start[i] == '-' ? '_' : given.start[i]);
  bool is_all = word_is(feature, "all"), is_known = false;
  for (size_t i = 0; i < COUNT_OF(features); i++) {
    if (!is_all && !word_is(feature, features[i].name)) continue;
    features[i].set(parser, enables);
    is_known = true;
  }
  if (!is_known)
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

/* The command line is read first, and outranks RUBYOPT. */
static void set_text(const Parser *parser, const char **setting, const char *text) {
  if (!parser->is_rubyopt || !*setting) *setting = text;
}

static bool parse_engine_flag(Parser *parser, LongFlag flag) {
  if (!flag.value && word_is_among(flag.name, jit_names))
    set_jit(parser, true);
  else if (is_switch(flag, "jit-wait"))
    options.jit_wait = true;
  else if (word_is(flag.name, "jit-cc"))
    set_text(parser, &options.jit_cc, flag.value ? value_of(parser, flag) : DEFAULT_C_COMPILER);
  else if (is_switch(flag, "jit-save-temps"))
    options.jit_save_temps = true;
  else if (is_switch(flag, "jit-verify"))
    options.jit_verify = true;
  else if (is_switch(flag, "gc-verify"))
    options.gc_verify = true;
  else if (word_is(flag.name, "gc-stress"))
    options.gc_stress = flag.value ? count_of(parser, flag) : 1;
  else if (word_is(flag.name, "gc-stress-seed"))
    options.gc_stress_seed = count_of(parser, flag);
  else if (word_is(flag.name, "jit-call-threshold"))
    options.jit_call_threshold = count_of(parser, flag);
  else if (word_is(flag.name, "jit-mem-size"))
    options.jit_mem_size = count_of(parser, flag);
  else if (word_is(flag.name, "jit-dump"))
    options.jit_dump = list_of(parser, flag, jit_stage_names);
  else if (word_is(flag.name, "jit-dump-only"))
    options.jit_dump_only = value_of(parser, flag);
  else if (word_is(flag.name, "jit-exclude"))
    options.jit_exclude = value_of(parser, flag);
  else if (word_is(flag.name, "jit-stress"))
    options.jit_stress = list_of(parser, flag, jit_stress_names);
  else if (word_is(flag.name, "jit-disable"))
    options.jit_disable = list_of(parser, flag, jit_pass_names);
  else
    return false;
  return true;
}

/* --name or --name=FILE. */
static void set_instrument(Parser *parser, LongFlag flag, bool *is_on, const char **file) {
  *is_on = true;
  if (flag.value) set_text(parser, file, value_of(parser, flag));
}

static bool parse_instrument_flag(Parser *parser, LongFlag flag) {
  if (word_is(flag.name, "jit-log"))
    set_text(parser, &options.jit_log, value_of(parser, flag));
  else if (is_switch(flag, "jit-log-samples"))
    options.jit_log_samples = true;
  else if (is_switch(flag, "jit-verbose"))
    options.jit_verbose = true;
  else if (is_switch(flag, "jit-perf"))
    options.jit_perf = true;
  else if (word_is(flag.name, "jit-stats"))
    set_instrument(parser, flag, &options.jit_stats, &options.jit_stats_file);
  else if (word_is(flag.name, "debug-counters"))
    set_instrument(parser, flag, &options.debug_counters, &options.debug_counters_file);
  else if (word_is(flag.name, "malloc-stats"))
    set_instrument(parser, flag, &options.malloc_stats, &options.malloc_stats_file);
  else if (word_is(flag.name, "jit-profile-instructions"))
    set_text(parser, &options.jit_profile_instructions,
             flag.value ? list_of(parser, flag, instruction_kind_names) : "all");
  else if (word_is(flag.name, "jit-profile-output"))
    set_text(parser, &options.jit_profile_output, value_of(parser, flag));
  else if (word_is(flag.name, "jit-profile-interval"))
    options.jit_profile_interval = count_of(parser, flag);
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

static void set_encoding(const char **setting, const char *role, Word name) {
  static Texts kept_names;
  if (!name.size) return;
  if (*setting && (strncasecmp(*setting, name.start, name.size) != 0 || (*setting)[name.size]))
    fail_to_start("RuntimeError", "%s already set to %s", role, *setting);
  *setting = memcpy(memory_allocate(name.size + 1), name.start, name.size);
  VECTOR_PUSH(&kept_names, *setting);
}

/* "external", "external:internal" or ":internal". */
static void set_encodings(Parser *parser, const char *flag, const char *names) {
  Word external = word_until(names, ":");
  Word internal = word_until(names + external.size + (names[external.size] == ':'), ":");
  if (internal.start[internal.size] && internal.start[internal.size + 1])
    fail_to_start("RuntimeError", "extra argument for %s: %s", flag, internal.start + internal.size + 1);
  set_encoding(&parser->invocation->encodings.external, "default_external", external);
  set_encoding(&parser->invocation->encodings.internal, "default_internal", internal);
}

static void set_backtrace_limit(const Parser *parser, const char *text) {
  char *end;
  long limit = strtol(text, &end, 10);
  if (*end || limit < -1 || limit > INT32_MAX) fail_to_start("RuntimeError", "wrong limit for backtrace length");
  if (parser->is_rubyopt && options.limits_backtraces) return;
  options.limits_backtraces = limit >= 0;
  options.backtrace_limit = (uint32_t)limit;
}

static bool parse_setting_flag(Parser *parser, LongFlag flag) {
  EncodingNames *encodings = &parser->invocation->encodings;
  if (word_is(flag.name, "encoding"))
    set_encodings(parser, "--encoding", value_of(parser, flag));
  else if (word_is(flag.name, "external-encoding"))
    set_encoding(&encodings->external, "default_external", word_until(value_of(parser, flag), ""));
  else if (word_is(flag.name, "internal-encoding"))
    set_encoding(&encodings->internal, "default_internal", word_until(value_of(parser, flag), ""));
  else if (word_is(flag.name, "backtrace-limit"))
    set_backtrace_limit(parser, value_of(parser, flag));
  else if (!word_is(flag.name, "parser"))
    return false;
  else if (strcmp(value_of(parser, flag), "prism") != 0)
    fail_to_start("RuntimeError", "the only parser is prism");
  return true;
}

static bool parse_action_flag(Parser *parser, LongFlag flag) {
  if (is_switch(flag, "copyright") || is_switch(flag, "yydebug")) {
    refuse_in_rubyopt(parser, "--", flag.name.size, flag.name.start);
    fail_unbuilt("--", flag.name.size, flag.name.start);
  }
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
  if (parse_setting_flag(parser, flag) || parse_instrument_flag(parser, flag)) return;
  Word family = word_until(text, "-=");
  if (is_switch(flag, "verbose"))
    set_warnings(parser, WARNINGS_ALL), parser->invocation->needs_program = true;
  else if (is_switch(flag, "debug"))
    set_warnings(parser, WARNINGS_ALL), parser->invocation->debugs = true;
  else if (word_is(flag.name, "crash-report") || word_is(family, "yjit") || word_is(family, "zjit") ||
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
  else if (letter == 'E')
    set_encodings(parser, "-E", value);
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

/* After -0: up to three octal digits. Returns what is left of the argument. */
static const char *parse_separator(Separator *separator, const char *rest) {
  int digits = (int)min_int((int64_t)strspn(rest, "01234567"), 3), code = 0;
  for (int i = 0; i < digits; i++) code = code * 8 + rest[i] - '0';
  separator->kind = code > UINT8_MAX ? SEPARATOR_NONE : digits && !code ? SEPARATOR_PARAGRAPH : SEPARATOR_BYTE;
  separator->byte = (char)code;
  return rest + digits;
}

/* After -K: a letter for the encoding of the source and of files. Returns what is left of the argument. */
static const char *parse_encoding_letter(EncodingNames *encodings, const char *rest) {
  static const char letters[] = "eEsSuUnNaA";
  static const char *const names[] = {"EUC-JP", "Windows-31J", "UTF-8", "BINARY", "BINARY"};
  if (!*rest) return rest;
  const char *letter = strchr(letters, *rest);
  if (letter) encodings->source = names[(letter - letters) / 2];
  if (letter && !encodings->external) encodings->external = encodings->source;
  return rest + 1;
}

/* Returns what is left of the argument. */
static const char *parse_short_flag(Parser *parser, const char *flag) {
  Invocation *invocation = parser->invocation;
  if (strchr("0acCeFhilnpsSxXy", *flag)) refuse_in_rubyopt(parser, "-", 1, flag);
  switch (*flag) {
  case 'n': options.line_loop.reads = true; break;
  case 'p': options.line_loop.reads = options.line_loop.prints = true; break;
  case 'a': options.line_loop.splits = true; break;
  case 'l':
    options.line_loop.chomps = true;
    invocation->output_separator = invocation->input_separator;
    break;
  case '0': return parse_separator(&invocation->input_separator, flag + 1);
  case 'F': invocation->field_pattern = flag[1] ? flag + 1 : NULL; return "";
  case 'i': invocation->backup_suffix = flag + 1; return "";
  case 's': invocation->has_switches = true; break;
  case 'S': invocation->searches_path = true; break;
  case 'x':
    invocation->skips_to_shebang = true;
    if (flag[1]) parse_short_value(parser, 'C', flag + 1);
    return "";
  case 'K': return parse_encoding_letter(&invocation->encodings, flag + 1);
  case 'U': set_encodings(parser, "-U", ":UTF-8"); break;
  case 'y': fail_unbuilt("-", 1, flag);
  case 'E':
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
  default: fail_unknown("-", 1, flag);
  }
  return flag + 1;
}

static void parse_argument(Parser *parser, const char *flags) {
  while (*flags) flags = parse_short_flag(parser, flags);
}

static EncodingNames overriding(EncodingNames chosen, EncodingNames others) {
  return (EncodingNames){chosen.external ? chosen.external : others.external,
                         chosen.internal ? chosen.internal : others.internal,
                         chosen.source ? chosen.source : others.source};
}

/* The words are kept for good, since the settings point into them. Encodings that they name replace earlier ones only
 * if they are from a `#!` line. */
static void parse_words(Parser *parser, const char *text) {
  static VECTOR(char *) words;
  size_t first = words.count;
  char *rest = memory_copy(text, strlen(text) + 1);
  for (char *word; (word = strsep(&rest, " \t\r\n"));)
    if (*word) VECTOR_PUSH(&words, word);
  VECTOR_PUSH(&words, NULL);
  EncodingNames *encodings = &parser->invocation->encodings, earlier = *encodings;
  *encodings = (EncodingNames){0};
  for (parser->next = words.items + first; *parser->next;) {
    const char *word = *parser->next++;
    if (!parser->is_rubyopt && (*word != '-' || strcmp(word, "--") == 0)) break;
    if (strcmp(word, "--") != 0) parse_argument(parser, word + (*word == '-'));
  }
  *encodings = parser->is_rubyopt ? overriding(earlier, *encodings) : overriding(*encodings, earlier);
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
  const char *rutileopt = getenv("RUTILEOPT"), *rubyopt = getenv("RUBYOPT");
  parser.is_rubyopt = true;
  if (rutileopt && !invocation->ignores_rubyopt) parse_words(&parser, rutileopt);
  if (rubyopt && !invocation->ignores_rubyopt) parse_words(&parser, rubyopt);
}

void flags_parse_shebang(Invocation *invocation, const char *text) {
  parse_words(&(Parser){.invocation = invocation}, text);
}
