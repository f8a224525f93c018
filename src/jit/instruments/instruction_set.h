/* What the decoder needs to know of a processor. Each one's folder defines `instruction_set`. */
#ifndef JIT_INSTRUMENTS_INSTRUCTION_SET_H
#define JIT_INSTRUMENTS_INSTRUCTION_SET_H
#include <capstone/capstone.h>

#include "jit/instruments/decode.h"

typedef struct {
  cs_arch architecture;
  cs_mode mode;
  KindSet (*kinds_of)(const cs_insn *instruction); /* NULL where no back end counts its instructions. */
} InstructionSet;

extern const InstructionSet instruction_set;
#endif
