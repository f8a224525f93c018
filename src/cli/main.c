/* The `rutile` command: reads the flags, starts the engine, runs the program and ends the process. */
#include <errno.h>
#include <fcntl.h>
#include <stdio.h>
#include <stdlib.h>
#include <unistd.h>

#include "base/options.h"
#include "bytecode/compile.h"
#include "cli/flags.h"
#include "core/io/io.h"
#include "core/kernel/kernel.h"
#include "core/load.h"
#include "core/process/process.h"
#include "vm/global.h"
#include "vm/unwind.h"
#include "vm/vm.h"

/* The collector scans the real stack, so AddressSanitizer must not move locals to a fake one.
 * Its leak checker cannot see into the collected heap, and would report all that only objects point to. */
__attribute__((visibility("default"))) const char *__asan_default_options(void) { // NOLINT
  return "detect_stack_use_after_return=0:detect_leaks=0";
}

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

static void prepare(const Invocation *invocation) {
  set_warnings(invocation);
  process_set_arguments(invocation->script ? invocation->script : "-e", invocation->arguments);
  VECTOR_EACH (list, &invocation->include_directories) add_to_load_path(*list);
  add_to_load_path(getenv("RUBYLIB"));
  load_path_add_standard_library();
}

static bool names_a_file(const char *script) { return script && strcmp(script, "-") != 0; }

static Value program_text(const Invocation *invocation) {
  const char *script = invocation->script;
  Value text = script ? read_source(names_a_file(script) ? script : NULL) : string_from_text("");
  if (value_is_nil(text)) fail_to_start("LoadError", "%s -- %s", strerror(errno), script);
  VECTOR_EACH (line, &invocation->code) string_append_printf(text, "%s\n", *line);
  return text;
}

/* DATA reads what follows `__END__`. Standard input cannot be read again, so it is given those bytes back. */
static void define_data(const char *script, Value text, int64_t offset) {
  Value data = global_get(global_find(SYM("$stdin")));
  if (names_a_file(script)) {
    data = call1((Value)io_classes.file, SYM("new"), string_from_system(script));
    call1(data, SYM("seek"), value_from_int(offset));
  } else {
    io_push_back(io_for_reading(data), string_bytes(text) + offset, string_bytesize(text) - offset);
  }
  define_constant(classes.object, "DATA", data);
}

static Code *compile_program(const Invocation *invocation) {
  Value text = program_text(invocation), path = string_from_system(invocation->script ? invocation->script : "-e");
  size_t data_offset = 0;
  Source source = {.text = string_bytes(text),
                   .size = string_bytesize(text),
                   .path = string_deduplicated(path),
                   .real_path = names_a_file(invocation->script) ? path_real(path) : VALUE_NIL,
                   .first_line = 1,
                   .encoding = ENCODING_UTF_8,
                   .is_main = true,
                   .data_offset = &data_offset};
  Code *code = compile_source(&source);
  if (data_offset && invocation->script) define_data(invocation->script, text, (int64_t)data_offset);
  return code;
}

/* With -c or --dump, a syntax error is reported under the command's name rather than the script's. */
NORETURN static void inspect_program(const Invocation *invocation) {
  global_set(global_find(SYM("$0")), string_from_system(program_invocation_short_name));
  const Code *code = compile_program(invocation);
  if (options.dump_bytecode)
    code_dump(code, stdout);
  else
    puts("Syntax OK");
  finish_printing();
}

static Value run_program(void *data) {
  const Invocation *invocation = data;
  core_init();
  heap_set_stress(options.gc_stress);
  prepare(invocation);
  if (invocation->checks_syntax || options.dump_bytecode) inspect_program(invocation);
  VECTOR_EACH (library, &invocation->libraries) call1(main_object, SYM("require"), string_from_system(*library));
  run_routine(routine_new(compile_program(invocation), scope_new_top()), main_object, NULL);
  return VALUE_NIL;
}

/* Not inlined, because the collector does not scan main's own frame. */
NOINLINE NORETURN static void run(Invocation *invocation) {
  Value thrown;
  process_finish(protect(run_program, invocation, &thrown) == VALUE_UNDEF ? thrown : VALUE_NIL);
}

/* If one of the standard descriptors began closed, a file could take its number and receive what the program prints. */
static void occupy_standard_descriptors(void) {
  for (int fd = STDIN_FILENO; fd <= STDERR_FILENO; fd++)
    if (fcntl(fd, F_GETFD) < 0) open("/dev/null", O_RDONLY);
}

int main(UNUSED int argc, char **argv) {
  occupy_standard_descriptors();
  Invocation invocation = {0};
  flags_parse(&invocation, argv);
  vm_init(&invocation);
  run(&invocation);
}
