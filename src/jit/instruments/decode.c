/* Decoding through Capstone. It is loaded only when asked for, as linking it would slow every start. */
#include "jit/instruments/decode.h"

#include <dlfcn.h>

#include "jit/instruments/instruction_set.h"

#define LOOK_UP(library, name) ((__typeof__(name) *)dlsym(library, #name))

static csh handle;
static cs_insn *instruction;
static __typeof__(cs_disasm_iter) *read_instruction;

const char *decoder_load(void) {
  if (instruction) return NULL;
  void *library = dlopen(RUTILE_CAPSTONE_LIBRARY, RTLD_LAZY);
  if (!library || LOOK_UP(library, cs_open)(instruction_set.architecture, instruction_set.mode, &handle) != CS_ERR_OK)
    return "machine code cannot be read without " RUTILE_CAPSTONE_LIBRARY;
  LOOK_UP(library, cs_option)(handle, CS_OPT_DETAIL, CS_OPT_ON);
  read_instruction = LOOK_UP(library, cs_disasm_iter);
  instruction = LOOK_UP(library, cs_malloc)(handle);
  return NULL;
}

bool decoder_next(Decoder *decoder) {
  size_t size = (size_t)(decoder->end - decoder->next);
  uint64_t address = (uintptr_t)decoder->next;
  decoder->address = decoder->next;
  if (!size || decoder_load() || !read_instruction(handle, &decoder->next, &size, &address, instruction)) return false;
  decoder->mnemonic = instruction->mnemonic;
  decoder->operands = instruction->op_str;
  decoder->kinds = kind_bit(KIND_ALL) | (instruction_set.kinds_of ? instruction_set.kinds_of(instruction) : 0);
  return true;
}
