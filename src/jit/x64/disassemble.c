/* Machine code as text, through Capstone. It is loaded only when asked for, as linking it would slow every start. */
#include <capstone/capstone.h>
#include <dlfcn.h>
#include <inttypes.h>

#include "jit/target.h"

#define LOOK_UP(library, name) ((__typeof__(name) *)dlsym(library, #name))

void target_disassemble(const uint8_t *code, size_t size, FILE *out) {
  void *library = dlopen(RUTILE_CAPSTONE_LIBRARY, RTLD_LAZY);
  csh handle;
  if (!library || LOOK_UP(library, cs_open)(CS_ARCH_X86, CS_MODE_64, &handle) != CS_ERR_OK) {
    fputs("machine code cannot be shown without " RUTILE_CAPSTONE_LIBRARY "\n", out);
    return;
  }
  cs_insn *instructions;
  size_t count = LOOK_UP(library, cs_disasm)(handle, code, size, (uintptr_t)code, 0, &instructions);
  for (size_t i = 0; i < count; i++)
    fprintf(out, "  %" PRIx64 "  %s %s\n", instructions[i].address, instructions[i].mnemonic, instructions[i].op_str);
  if (count) LOOK_UP(library, cs_free)(instructions, count);
  LOOK_UP(library, cs_close)(&handle);
}
