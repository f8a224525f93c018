/* Loading extensions, and what they leave to be done when the program ends. */
#include <dlfcn.h>
#include <elf.h>
#include <fcntl.h>

#include "capi/frame.h"
#include "capi/wrapper.h"
#include "core/io/io.h"
#include "core/load.h"
#include "core/process/process.h"
#include "core/thread/thread.h"

static Value libraries; /* From the path of each to its handle, as an Integer. */
typedef void (*ExitFunction)(ruby_vm_t *vm);
static VECTOR(ExitFunction) last_words;

void ruby_vm_at_exit(void (*function)(ruby_vm_t *vm)) { VECTOR_PUSH(&last_words, function); }

static void capi_finish(void) {
  wrappers_free_all();
  io_flush_all();
  while (last_words.count) VECTOR_POP (&last_words)(NULL);
}

static void capi_start(void) {
  class_variables_start();
  heap_add_root(&libraries);
  libraries = hash_new();
  process_last_step = capi_finish;
  wraps_unshareable_struct = wrapper_is_unshareable;
}

static bool read_at(int fd, void *buffer, size_t size, uint64_t offset) {
  return pread(fd, buffer, size, (off_t)offset) == (ssize_t)size;
}

/* Each object file that went into the library left a stamp, so the first part of a segment has one if any does. */
static bool notes_have_stamp(int fd, const Elf64_Phdr *segment) {
  const struct rutile_stamp stamp = RUTILE_STAMP;
  char notes[1024];
  size_t size = segment->p_filesz < sizeof notes ? segment->p_filesz : sizeof notes;
  return read_at(fd, notes, size, segment->p_offset) && memmem(notes, size, &stamp, sizeof stamp);
}

static bool has_stamp(int fd) {
  Elf64_Ehdr header;
  Elf64_Phdr segment;
  if (!read_at(fd, &header, sizeof header, 0) || memcmp(header.e_ident, ELFMAG, SELFMAG) != 0) return false;
  for (size_t i = 0; i < header.e_phnum && read_at(fd, &segment, sizeof segment, header.e_phoff + i * sizeof segment);
       i++)
    if (segment.p_type == PT_NOTE && notes_have_stamp(fd, &segment)) return true;
  return false;
}

static void check_stamp(Value path) {
  int fd = open(string_bytes(path), O_RDONLY | O_CLOEXEC);
  if (fd < 0) raise_load_error_saying(VALUE_NIL, string_printf("%s - %s", strerror(errno), string_bytes(path)));
  bool is_ours = has_stamp(fd);
  close(fd);
  if (!is_ours) raise_foreign_binary(path, path);
}

NORETURN static void raise_linker_error(Value path) {
  const char *error = dlerror();
  const char *hint = strstr(error, "undefined symbol: rb_") ? ", a function of CRuby's that Rutile does not have" : "";
  raise_load_error_saying(VALUE_NIL, string_printf("%s%s - %s", error, hint, string_bytes(path)));
}

static Value call_init(void *function) {
  ((void (*)(void))function)();
  return VALUE_NIL;
}

/* Binding every symbol now makes a missing one a LoadError, rather than the end of the process at its first use. */
void extension_load(Value path) {
  check_stamp(path);
  if (!libraries) capi_start();
  void *library = dlopen(string_bytes(path), RTLD_NOW | RTLD_GLOBAL);
  if (!library) raise_linker_error(path);
  const char *name = strrchr(string_bytes(path), '/') + 1;
  void *init = dlsym(library, string_bytes(string_printf("Init_%.*s", (int)strcspn(name, "."), name)));
  if (!init) raise_linker_error(path);
  hash_store(libraries, path, value_from_int((intptr_t)library));
  in_plain_frame(call_init, init);
}

void *rb_ext_resolve_symbol(const char *feature, const char *symbol) {
  Value path = feature_extension_path(string_from_text(feature));
  Value library = value_is_nil(path) ? VALUE_UNDEF : hash_lookup(libraries, path);
  return library == VALUE_UNDEF ? NULL : dlsym((void *)fixnum_value(library), symbol);
}

void rb_ext_ractor_safe(UNUSED bool is_safe) {}
