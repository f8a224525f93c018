/* Reading machine code back. */
#ifndef JIT_INSTRUMENTS_DECODE_H
#define JIT_INSTRUMENTS_DECODE_H
#include "base/base.h"

/* In the order of instruction_kind_names, after the first. From KIND_GUARD on they are in the order of Purpose. */
typedef enum {
  KIND_ALL,
  KIND_LOAD,
  KIND_STORE,
  KIND_BRANCH,
  KIND_CALL,
  KIND_NOP,
  KIND_FLOAT,
  KIND_GUARD,
  KIND_SPILL,
  KIND_BOX,
  KIND_BARRIER,
  KIND_COUNT
} InstructionKind;

typedef uint32_t KindSet;
static inline KindSet kind_bit(InstructionKind kind) { return (KindSet)1 << kind; }

typedef struct {
  const uint8_t *next, *end;
  const uint8_t *address;          /* Of the instruction that was read last. */
  const char *mnemonic, *operands; /* They last until any Decoder reads another. */
  KindSet kinds;                   /* Those that the instruction itself shows, which its purpose is not. */
} Decoder;

static inline Decoder decoder_for(const uint8_t *code, size_t size) { return (Decoder){code, .end = code + size}; }

/* These two need the global lock. */
/* NULL once instructions can be decoded; otherwise why they cannot be. */
const char *decoder_load(void);
/* Reads one instruction. False at the end, or if decoder_load fails. */
bool decoder_next(Decoder *decoder);
#endif
