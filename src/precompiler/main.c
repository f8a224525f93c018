/* Run by the build: compiles lib/core, and writes the C file that defines core_images.
 * It is the engine with only the C half of the core library, which is all that compiling needs.
 *
 *   precompiler OUTPUT.c FOLDER NAME... */
#include <errno.h>
#include <stdlib.h>
#include <unistd.h>

#include "bytecode/compile.h"
#include "bytecode/image.h"
#include "core/core.h"
#include "core/images.h"
#include "vm/unwind.h"
#include "vm/vm.h"

const CoreImage core_images[] = {{0}};

static Code *compile_file(const char *folder, const char *name) {
  Value path = string_printf("%s/%s.rb", folder, name);
  FILE *file = fopen(string_bytes(path), "r");
  char *text = NULL;
  ssize_t size = file ? getdelim(&text, &(size_t){0}, 0, file) : -1;
  if (size < 0) raise_errno(errno, string_bytes(path));
  fclose(file);
  return compile_source(&(Source){.text = text,
                                  .size = (size_t)size,
                                  .path = path,
                                  .real_path = VALUE_NIL,
                                  .first_line = 1,
                                  .encoding = ENCODING_UTF_8,
                                  .is_core = true});
}

static void write_row(FILE *out, const char *name, Code *code) {
  enum { BYTES_PER_LINE = 64 };
  ImageBytes image = {0};
  image_write(&image, code);
  fprintf(out, "  {\"<internal:%s>\", (const uint8_t *)\"", name);
  for (uint32_t i = 0; i < image.count; i++)
    fprintf(out, "%s\\%o", i % BYTES_PER_LINE ? "" : "\"\n   \"", image.items[i]);
  fputs("\"},\n", out);
  VECTOR_FREE(&image);
}

static Value precompile(void *data) {
  char **arguments = data;
  core_init();
  FILE *out = fopen(arguments[1], "w");
  if (!out) raise_errno(errno, arguments[1]);
  fputs("/* Generated from lib/core. */\n#include \"core/images.h\"\n\nconst CoreImage core_images[] = {\n", out);
  for (char **name = arguments + 3; *name; name++) write_row(out, *name, compile_file(arguments[2], *name));
  fputs("  {0},\n};\n", out);
  if (fclose(out) != 0) raise_errno(errno, arguments[1]);
  return VALUE_NIL;
}

int main(UNUSED int argc, char **argv) {
  Value thrown = VALUE_UNDEF;
  vm_init(&thrown);
  heap_set_enabled(false);
  protect(precompile, argv, &thrown);
  if (thrown != VALUE_UNDEF) fprintf(stderr, "%s\n", string_bytes(value_to_s(variable_get(thrown, SYM("mesg")))));
  _exit(thrown == VALUE_UNDEF ? EXIT_SUCCESS : EXIT_FAILURE);
}
