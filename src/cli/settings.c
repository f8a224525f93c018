/* What the flags mean to a Ruby program: its globals, encodings, load path and arguments. */
#include <errno.h>
#include <stdio.h>
#include <stdlib.h>

#include "base/ascii.h"
#include "base/options.h"
#include "cli/program.h"
#include "core/io/io.h"
#include "core/kernel/kernel.h"
#include "core/load.h"
#include "core/process/process.h"
#include "vm/caller.h"
#include "vm/constant_lookup.h"
#include "vm/global.h"

static void add_to_load_path(const char *list) {
  for (size_t size; list && *list; list += size + (list[size] == ':')) {
    size = strcspn(list, ":");
    if (size)
      array_push(load_path(), path_expand(string_new(list, (int64_t)size, encoding_default_external), VALUE_NIL));
  }
}

static void set_warning_category(const char *setting) {
  bool disables = strncmp(setting, "no-", 3) == 0;
  const char *name = disables ? setting + 3 : setting;
  WarningCategory category;
  if (warning_category_find(name, &category))
    warning_categories[category] = !disables;
  else
    fprintf(stderr, "%s: warning: unknown warning category: '%s'\n", program_invocation_short_name, name);
}

static void set_warnings(const Invocation *invocation) {
  bool is_verbose = invocation->warnings == WARNINGS_ALL;
  global_set(global_find(SYM("$VERBOSE")),
             invocation->warnings == WARNINGS_NONE ? VALUE_NIL : value_from_bool(is_verbose));
  global_set(global_find(SYM("$DEBUG")), value_from_bool(invocation->debugs));
  warning_categories[WARNING_DEPRECATED] = is_verbose;
  VECTOR_EACH (setting, &invocation->warning_categories) set_warning_category(*setting);
}

static void set_encoding(EncodingId *setting, const char *name) {
  if (!name) return;
  if (!encoding_find(name, strlen(name), setting)) fail_to_start("RuntimeError", "unknown encoding name - %s", name);
  if (encoding_is_dummy(*setting)) fail_to_start("RuntimeError", "dummy encoding is not acceptable - %s", name);
}

static Value separator_value(Separator separator) {
  if (separator.kind == SEPARATOR_NONE) return VALUE_NIL;
  return string_deduplicated(string_new(&separator.byte, separator.kind == SEPARATOR_BYTE, ENCODING_BINARY));
}

/* A kernel function that edits `$_` by the String method of the same name. */
#define LINE_EDITOR(name)                                                 \
  static Value kernel_##name(UNUSED Value self, Args args, Block block) { \
    return edit_last_line(SYM(#name), args, block);                       \
  }

static Value edit_last_line(Symbol method, Args args, Block block) {
  Value line = caller_special(SPECIAL_LAST_LINE);
  if (!value_is_string(line))
    raise_error(classes.type_error, "$_ value need to be String (%s given)", described_text(line));
  line = call_method(line, method, args, block);
  caller_set_special(SPECIAL_LAST_LINE, line);
  return line;
}

LINE_EDITOR(chop)
LINE_EDITOR(chomp)
LINE_EDITOR(sub)
LINE_EDITOR(gsub)

static const MethodDef line_editors[] = {
    {"chop", .fn = kernel_chop},
    {"chomp", .fn = kernel_chomp, .max = ARITY_UNLIMITED},
    {"sub", .fn = kernel_sub, .max = ARITY_UNLIMITED},
    {"gsub", .fn = kernel_gsub, .max = ARITY_UNLIMITED},
    {0},
};

/* The globals are stored directly, because assigning to them is deprecated and would warn. */
static void set_line_processing(const Invocation *invocation) {
  Global *input = global_find(SYM("$/")), *output = global_find(SYM("$\\"));
  if (options.line_loop.chomps)
    output->value = invocation->output_separator.kind ? separator_value(invocation->output_separator) : input->value;
  if (invocation->input_separator.kind) input->value = separator_value(invocation->input_separator);
  if (invocation->field_pattern)
    global_find(SYM("$;"))->value = regexp_new(string_from_system(invocation->field_pattern), 0);
  if (invocation->backup_suffix)
    call1(constant_at_path("ARGF"), SYM("inplace_mode="), string_from_system(invocation->backup_suffix));
  define_global("$-a", value_from_bool(options.line_loop.splits), NULL, global_read_only);
  define_global("$-l", value_from_bool(options.line_loop.chomps), NULL, global_read_only);
  define_global("$-p", value_from_bool(options.line_loop.prints), NULL, global_read_only);
  if (options.line_loop.reads) define_module_functions(classes.kernel, line_editors);
}

/* `-name` or `-name=value`. */
static void set_switch(const char *argument) {
  size_t size = strcspn(argument, "=");
  Value name = string_from_system("$");
  for (size_t i = 1; i < size; i++) {
    char letter = (char)(argument[i] == '-' ? '_' : argument[i]);
    if (letter != '_' && !ascii_is_digit(letter) && !ascii_is_alpha(letter))
      fail_to_start("NameError", "invalid name for global variable - %.*s", (int)size, argument);
    string_append_byte(name, letter);
  }
  global_set(global_find(string_to_symbol(name)),
             argument[size] ? string_from_system(argument + size + 1) : VALUE_TRUE);
}

/* Returns the arguments that are left. */
static char **take_switches(char **arguments) {
  for (; *arguments && (*arguments)[0] == '-' && (*arguments)[1]; arguments++) {
    if (strcmp(*arguments, "--") == 0) return arguments + 1;
    set_switch(*arguments);
  }
  return arguments;
}

void settings_apply(const Invocation *invocation, const MainProgram *program) {
  set_warnings(invocation);
  set_encoding(&encoding_default_external, invocation->encodings.external);
  set_encoding(&encoding_default_internal, invocation->encodings.internal);
  standard_streams_apply_encodings();
  process_set_arguments(string_bytes(program->path),
                        invocation->has_switches ? take_switches(invocation->arguments) : invocation->arguments);
  VECTOR_EACH (list, &invocation->include_directories) add_to_load_path(*list);
  add_to_load_path(getenv("RUBYLIB"));
  load_path_add_standard_library();
  set_line_processing(invocation);
}
