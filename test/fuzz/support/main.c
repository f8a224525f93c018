/* The engine under libFuzzer, which gives each input to the Ruby target that the command line names.
 *
 *   rutile-fuzz --target=NAME [LIBFUZZER_FLAG...] [FOLDER or FILE...]
 *   rutile-fuzz --target=NAME --prepare=FOLDER      writes the target's seeds and dictionary there */
#include <libgen.h>
#include <signal.h>
#include <stdlib.h>
#include <unistd.h>

#include "base/options.h"
#include "harness.h"
#include "vm/unwind.h"
#include "vm/vm.h"

#define EXPORTED __attribute__((visibility("default")))

static Value target;

/* As in cli/sanitizer.c. */
EXPORTED const char *__asan_default_options(void) {
  return "detect_stack_use_after_return=0:detect_leaks=0:use_sigaltstack=0:allocator_may_return_null=1";
}

static Value fuzz_seal(UNUSED Value self, Value string) {
  guarded_heap_seal(value_to_str(string));
  return string;
}

static const MethodDef fuzz_methods[] = {{"seal", .fn1 = fuzz_seal}, {0}};

static void abort_if_it_raises(ProtectedFunction body, void *data) {
  Value thrown = VALUE_UNDEF;
  if (protect(body, data, &thrown) == VALUE_UNDEF) panic("%s", string_bytes(exception_full_message(thrown, false)));
}

/* libFuzzer ignores a flag with two hyphens. NULL if there is none with this prefix. */
static const char *flag_value(char **arguments, const char *prefix) {
  for (; *arguments; arguments++)
    if (strncmp(*arguments, prefix, strlen(prefix)) == 0) return *arguments + strlen(prefix);
  return NULL;
}

static Value load_target(void *arguments) {
  const char *name = flag_value(arguments, "--target="), *folder = flag_value(arguments, "--prepare=");
  core_init();
  if (!name) raise_error(classes.argument_error, "--target=NAME is missing");
  require_feature(string_printf("%s/../../../test/fuzz/support/target.rb", dirname(realpath("/proc/self/exe", NULL))));
  Class *fuzz = as_class(call1((Value)classes.object, SYM("const_get"), string_from_text("Fuzz")));
  define_singleton_methods(fuzz, fuzz_methods);
  heap_add_root(&target);
  target = call1((Value)fuzz, SYM("target"), string_from_text(name));
  if (folder) {
    call1(target, SYM("prepare"), string_from_text(folder));
    _exit(EXIT_SUCCESS);
  }
  guarded_heap_start((size_t)value_to_index(call0(target, SYM("largest_allocation"))));
  return VALUE_NIL;
}

/* libFuzzer and the sanitizers report on signals, so the engine's handlers are taken away again. */
EXPORTED int LLVMFuzzerInitialize(UNUSED int *count, char ***arguments) {
  struct sigaction actions[NSIG] = {0};
  for (int i = 1; i < NSIG; i++) sigaction(i, NULL, &actions[i]);
  options.jit = false;
  vm_init(*arguments);
  abort_if_it_raises(load_target, *arguments);
  for (int i = 1; i < NSIG; i++) sigaction(i, &actions[i], NULL);
  sigaltstack(&(stack_t){.ss_flags = SS_DISABLE}, NULL);
  return 0;
}

typedef struct {
  const char *bytes;
  int64_t size;
} Input;

static Value run_target(void *data) {
  const Input *input = data;
  return call1(target, SYM("call"), string_new(input->bytes, input->size, ENCODING_BINARY));
}

EXPORTED int LLVMFuzzerTestOneInput(const uint8_t *bytes, size_t size) {
  abort_if_it_raises(run_target, &(Input){(const char *)bytes, (int64_t)size});
  return 0;
}
