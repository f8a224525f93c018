/* A compiled pattern: instructions for a backtracking machine.
 *
 * The machine has a position in the subject, registers, and a stack of alternatives. Registers 2n and 2n + 1 are
 * group n's span, and the rest are scratch. Going back to an alternative undoes every later write to one. */
#ifndef REGEXP_PROGRAM_H
#define REGEXP_PROGRAM_H
#include "base/bitset.h"
#include "regexp/tree.h"

typedef enum {
  RX_BYTE,     /* The byte a. */
  RX_BYTES,    /* The b bytes at a in `bytes`. */
  RX_FOLDED,   /* Characters that fold to the b code points at a in `codes`. */
  RX_SET,      /* A character of set a. */
  RX_SPAN,     /* From b to c of those, as many as possible. With `flag`, fewer are never tried. */
  RX_GRAPHEME, /* A whole grapheme cluster. */
  RX_ASSERT,   /* Assertion a holds or, with `flag`, does not. */
  RX_SPLIT,    /* Goes to a, and failing that to b. */
  RX_JUMP,     /* Goes to a. */
  RX_FAIL,
  RX_OPEN,        /* Group a starts here, and has no end yet. */
  RX_SAVE,        /* Register a is the position. */
  RX_COPY,        /* Register a is register b. */
  RX_LOAD,        /* Register a is b. */
  RX_AT_SAVED,    /* The position is register a. */
  RX_IF_EMPTY,    /* Goes to b if the position is register a. With `flag`, changes to groups count as progress. */
  RX_COUNT,       /* Register a counts turns, from b to c. Skips a jump out of the loop; `flag` is for a lazy one. */
  RX_INCREMENT,   /* Adds one to register a. */
  RX_ENTER,       /* Enters region a. */
  RX_LEAVE,       /* Drops the alternatives made in region a. A look-around also goes back to where it began. */
  RX_STEP_BACK,   /* Moves a characters back. */
  RX_REFERENCE,   /* The text of group a, or else of a namesake; in any case with `flag`. */
  RX_AT_LEVEL,    /* The same, as it was last captured b calls deeper than here. */
  RX_IF_UNSET,    /* Goes to b if group a has not matched. */
  RX_CALL,        /* Calls subroutine a. */
  RX_RETURN,      /* Returns from subroutine a. */
  RX_EXCLUDE,     /* Lowers register a, an unsigned limit, to the position, with no undoing; then fails. */
  RX_IF_EXCLUDED, /* Fails if the position has reached register a. */
  RX_MEMO,        /* Memo point a, in region b, in the loop that began its turn at register c. */
  RX_MATCH,
} RxOp;

typedef struct {
  uint8_t op;
  bool flag;
  uint16_t guard; /* For the first choice of RX_SPLIT and what follows RX_SPAN: the bytes that can come next, or 0. */
  int32_t a, b, c;
} RxInstruction;

enum { RX_NONE = -1 };

typedef struct {
  uint64_t words[4];
} ByteSet;

static inline bool byte_set_has(const ByteSet *set, uint8_t byte) { return bitset_has(set->words, byte); }

typedef struct {
  ByteSet low; /* The members below 256. */
  uint32_t first_range, range_count;
} CharacterSet;

/* An atomic group or a look-around: code that is never backtracked into once it has been left. */
typedef struct {
  int32_t parent;   /* The region around it, or RX_NONE. */
  int32_t mark;     /* The register with the height of the stack at entry. The next one has the position. */
  int32_t leave;    /* Its RX_LEAVE. */
  int32_t after;    /* Where matching goes on. */
  int32_t outcomes; /* How many a memo point directly inside can have: see control.c. */
  bool is_look;
  bool is_skippable; /* Nothing that it captures outlives it. */
} Region;

/* A group that is called. Its scratch registers are saved over a call, since it may be running already. */
typedef struct {
  int32_t entry, first_register, register_count;
} Subroutine;

typedef enum { START_ANYWHERE, START_OF_SUBJECT, START_OF_SEARCH, START_OF_LINE } StartAnchor;

/* A run of the program's `bytes`. */
typedef struct {
  int32_t start, size;
} Literal;

/* One payload holds this and all that it points to. */
typedef struct Program {
  const RxInstruction *code;
  const uint8_t *bytes;
  const uint32_t *codes;
  const CharacterSet *sets;
  const CodeRange *ranges;
  const ByteSet *guards;
  const Region *regions;
  const Subroutine *subroutines; /* By group. */
  const int32_t *namesakes;      /* By group: the one before it with its name, or 0. */
  int32_t register_count;
  int32_t frame_register; /* Where on the stack the current call's frame is. */
  int32_t memo_slots;     /* The bits of memo for each position; 0 if the program does not memoise. */
  int32_t patience;       /* The steps for each byte after which memoising is worth it; 0 if it cannot be done. */
  EncodingId encoding;

  /* Where a match can start. */
  StartAnchor anchor;
  uint16_t start_guard;
  const RxInstruction *prefix; /* An RX_BYTE or RX_BYTES that every match begins with, or NULL. */
  Literal required;            /* What every match contains, other than the prefix. It may be empty. */
} Program;

/* A plain program is quick. A memoising one takes linear time, and needs `tree->can_memoise`. */
Program *program_compile(Tree *tree, bool memoises);
/* Compiles it on first use. */
const Program *pattern_program(Pattern *pattern, bool memoising);
#endif
