/* Predicts from the code which bytes can come next, so that the matcher need not try what is sure to fail: a
 * place to start, the first choice of a split, or a shorter span. */
#include "regexp/compiler.h"

/* How many instructions one prediction may look at. */
enum { LOCAL_EFFORT = 48, START_EFFORT = 2048, MAX_BRANCHING = 64 };

typedef struct {
  const Compiler *compiler;
  ByteSet bytes;
  int effort;
} Prediction;

/* Every byte that can begin a character beyond ASCII. */
static void add_lead_bytes(const Compiler *compiler, ByteSet *bytes) {
  bytes->words[3] = UINT64_MAX;
  if (compiler->program.encoding != ENCODING_UTF_8) bytes->words[2] = UINT64_MAX;
}

static void add_set(const Compiler *compiler, ByteSet *bytes, int32_t index) {
  const CharacterSet *set = &compiler->sets.items[index];
  bool is_single_byte = encoding_is_single_byte(compiler->program.encoding);
  bitset_merge(bytes->words, set->low.words, is_single_byte ? 4 : 2);
  if (!is_single_byte && (set->low.words[2] || set->low.words[3] || set->range_count)) add_lead_bytes(compiler, bytes);
}

static void add_folded(const Compiler *compiler, ByteSet *bytes, uint32_t code) {
  if (code < 0x80) bitset_add(bytes->words, code);
  if (code >= 'a' && code <= 'z') bitset_add(bytes->words, code - 'a' + 'A');
  add_lead_bytes(compiler, bytes);
}

/* Adds the bytes that the code at `pc` can begin with. False if it might do something without one. */
static bool predict(Prediction *prediction, int32_t pc, int branching) {
  const Compiler *compiler = prediction->compiler;
  while (prediction->effort-- > 0 && branching < MAX_BRANCHING) {
    RxInstruction instruction = compiler->code.items[pc++];
    switch (instruction.op) {
    case RX_BYTE: bitset_add(prediction->bytes.words, instruction.a); return true;
    case RX_BYTES: bitset_add(prediction->bytes.words, compiler->bytes.items[instruction.a]); return true;
    case RX_FOLDED: add_folded(compiler, &prediction->bytes, compiler->codes.items[instruction.a]); return true;
    case RX_SET:
    case RX_SPAN:
      add_set(compiler, &prediction->bytes, instruction.a);
      if (instruction.op == RX_SET || instruction.b > 0) return true;
      break;
    case RX_FAIL: return true;
    case RX_JUMP: pc = instruction.a; break;
    case RX_SPLIT:
      if (!predict(prediction, instruction.a, branching + 1)) return false;
      pc = instruction.b;
      break;
    case RX_COUNT:
      if (!predict(prediction, pc + 1, branching + 1)) return false;
      break;
    case RX_ENTER:
      if (compiler->regions.items[instruction.a].is_look) pc = compiler->regions.items[instruction.a].after;
      break;
    case RX_ASSERT:
    case RX_OPEN:
    case RX_SAVE:
    case RX_LOAD:
    case RX_INCREMENT:
    case RX_MEMO: break;
    default: return false;
    }
  }
  return false;
}

/* The guard for the code at `pc`, or 0. */
static uint16_t guard_for(Compiler *compiler, int32_t pc, int effort) {
  Prediction prediction = {.compiler = compiler, .effort = effort};
  if (!encoding_is_ascii_compatible(compiler->program.encoding) || !predict(&prediction, pc, 0)) return 0;
  bool is_repeated =
      compiler->guards.count > 1 && memcmp(&VECTOR_LAST(&compiler->guards), &prediction.bytes, sizeof(ByteSet)) == 0;
  if (compiler->guards.count > UINT16_MAX) return 0;
  if (!is_repeated) VECTOR_PUSH_IN(compiler->arena, &compiler->guards, prediction.bytes);
  return compiler->guards.count - 1;
}

/* Giving a character back is no use if what follows cannot begin with it. */
static bool shorter_span_must_fail(const Compiler *compiler, const RxInstruction *span) {
  if (!span->guard) return false;
  ByteSet own = {0};
  add_set(compiler, &own, span->a);
  for (size_t i = 0; i < COUNT_OF(own.words); i++)
    if (own.words[i] & compiler->guards.items[span->guard].words[i]) return false;
  return true;
}

void predict_bytes(Compiler *compiler) {
  VECTOR_PUSH_IN(compiler->arena, &compiler->guards, (ByteSet){0});
  compiler->program.start_guard = guard_for(compiler, 0, START_EFFORT);
  for (int32_t pc = 0; pc < next_address(compiler); pc++) {
    RxInstruction *instruction = &compiler->code.items[pc];
    if (instruction->op == RX_SPLIT) instruction->guard = guard_for(compiler, instruction->a, LOCAL_EFFORT);
    if (instruction->op != RX_SPAN || instruction->flag) continue;
    instruction->guard = guard_for(compiler, pc + 1, LOCAL_EFFORT);
    instruction->flag = shorter_span_must_fail(compiler, instruction);
  }
}

static StartAnchor anchor_for(Assertion assertion) {
  switch (assertion) {
  case AT_START: return START_OF_SUBJECT;
  case AT_SEARCH_START: return START_OF_SEARCH;
  case AT_LINE_START: return START_OF_LINE;
  default: return START_ANYWHERE;
  }
}

int32_t predict_start(Compiler *compiler) {
  for (int32_t pc = 0;; pc++) {
    RxInstruction instruction = compiler->code.items[pc];
    if (instruction.op == RX_BYTE || instruction.op == RX_BYTES) return pc;
    if (instruction.op != RX_ASSERT && instruction.op != RX_OPEN && instruction.op != RX_SAVE) return RX_NONE;
    if (instruction.op == RX_ASSERT && !compiler->program.anchor) compiler->program.anchor = anchor_for(instruction.a);
  }
}
