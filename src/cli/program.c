/* Finding the program: its file, and where in that the Ruby begins. */
#include "cli/program.h"

#include <errno.h>
#include <stdlib.h>

#include "bytecode/compile.h"
#include "core/io/io.h"
#include "core/load.h"
#include "vm/global.h"

static bool names_a_file(const char *script) { return script && strcmp(script, "-") != 0; }

/* nil if no directory of the `list`, which may be NULL, has that file. */
static Value find_in(const char *list, const char *name) {
  for (size_t size; list && *list; list += size + (list[size] == ':')) {
    size = strcspn(list, ":");
    Value path = string_printf("%.*s/%s", size ? (int)size : 1, size ? list : ".", name);
    struct stat status;
    if (stat(string_bytes(path), &status) == 0 && S_ISREG(status.st_mode)) return path;
  }
  return VALUE_NIL;
}

static Value script_path(const Invocation *invocation) {
  const char *script = invocation->script;
  Value found = VALUE_NIL;
  if (invocation->searches_path && names_a_file(script) && script[0] != '/') {
    found = find_in(getenv("RUBYPATH"), script);
    if (value_is_nil(found)) found = find_in(getenv("PATH"), script);
  }
  return value_is_nil(found) ? string_from_system(script ? script : "-e") : found;
}

static int64_t line_size(const MainProgram *program) {
  const char *line = string_bytes(program->text) + program->start;
  const char *newline = memchr(line, '\n', string_end(program->text) - line);
  return newline ? newline + 1 - line : string_end(program->text) - line;
}

static void skip_line(MainProgram *program) {
  program->start += line_size(program);
  program->first_line++;
}

/* The current line if it begins with `#!`, or NULL. */
static const char *shebang_line(const MainProgram *program) {
  const char *line = string_bytes(program->text) + program->start;
  return strncmp(line, "#!", 2) == 0 ? string_bytes(string_new(line, line_size(program), ENCODING_BINARY)) : NULL;
}

/* Where a `#!` line names a Ruby, or NULL. */
static const char *engine_in(const char *line) {
  return !line ? NULL : strstr(line, "ruby") ? strstr(line, "ruby") : strstr(line, "rutile");
}

/* A script for another interpreter may hold Ruby further down, as if -x had been given. */
static void read_shebang(MainProgram *program, Invocation *invocation) {
  if (!invocation->skips_to_shebang && !shebang_line(program)) return;
  for (; !engine_in(shebang_line(program)); skip_line(program))
    if (!line_size(program)) fail_to_start("LoadError", "no Ruby script found in input");
  const char *line = shebang_line(program), *flags = strstr(engine_in(line), " -");
  if (strstr(line, "\r\n") && program->first_line == 1) program->shebang_has_return = true;
  if (flags) flags_parse_shebang(invocation, flags);
  /* Prism looks for a magic comment below this line only if it says "ruby". */
  if (!strstr(line, "ruby")) skip_line(program);
}

MainProgram main_program_read(Invocation *invocation) {
  MainProgram program = {.path = script_path(invocation), .is_file = names_a_file(invocation->script), .first_line = 1};
  if (!invocation->script) {
    program.text = string_from_text("");
    VECTOR_EACH (line, &invocation->code) string_append_printf(program.text, "%s\n", *line);
    return program;
  }
  program.text = read_source(program.is_file ? string_bytes(program.path) : NULL);
  if (value_is_nil(program.text)) fail_to_start("LoadError", "%s -- %s", strerror(errno), invocation->script);
  read_shebang(&program, invocation);
  return program;
}

/* DATA reads what follows `__END__`. Standard input cannot be read again, so it is given those bytes back. */
static void define_data(const MainProgram *program, int64_t offset) {
  Value data = global_get(global_find(SYM("$stdin")));
  if (program->is_file) {
    data = call1((Value)io_classes.file, SYM("new"), program->path);
    call1(data, SYM("seek"), value_from_int(offset));
  } else {
    io_buffer_prepend(&io_for_reading(data)->input, string_bytes(program->text) + offset,
                      string_bytesize(program->text) - offset);
  }
  define_constant(classes.object, "DATA", data);
}

/* What is typed at a terminal or piped in is in the locale's encoding. */
static EncodingId source_encoding(const MainProgram *program, const Invocation *invocation) {
  const char *name = invocation->encodings.source;
  return name ? value_to_encoding(string_from_text(name)) : program->is_file ? ENCODING_UTF_8 : encoding_of_locale;
}

/* A script that neither names the constant nor can bring in code that does may keep its locals in registers. */
static bool may_reach_top_level_binding(const MainProgram *program, const Invocation *invocation) {
  static const char *const signs[] = {"TOPLEVEL_BINDING", "require", "load", "eval"};
  for (size_t i = 0; i < COUNT_OF(signs); i++)
    if (memmem(string_bytes(program->text), string_bytesize(program->text), signs[i], strlen(signs[i]))) return true;
  return invocation->libraries.count > 0;
}

Code *main_program_compile(const MainProgram *program, const Invocation *invocation) {
  size_t data_offset = 0;
  Source source = {.text = string_bytes(program->text) + program->start,
                   .size = string_bytesize(program->text) - program->start,
                   .path = string_deduplicated(program->path),
                   .real_path = program->is_file ? path_real(program->path) : VALUE_NIL,
                   .first_line = program->first_line,
                   .encoding = source_encoding(program, invocation),
                   .is_main = true,
                   .is_exposed = may_reach_top_level_binding(program, invocation),
                   .data_offset = &data_offset};
  if (program->shebang_has_return) warn_at(program->path, 1, false, "shebang line ending with \\r may cause problems");
  Code *code = compile_source(&source);
  if (data_offset && invocation->script) define_data(program, program->start + (int64_t)data_offset);
  return code;
}
