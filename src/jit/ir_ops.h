/* The IR's operations. Each fact about one is on its row.
 *
 * There are two levels in one table. The builder emits both; lowering removes every RUBY operation, and what
 * is left knows nothing of Ruby. Fixnums stay tagged throughout, so their arithmetic is plain word arithmetic. */
#ifndef JIT_IR_OPS_H
#define JIT_IR_OPS_H
#include "base/counters.h"

/* What an operation is there for, if it is not the program's own work. Only the instruction profile asks. */
typedef enum { PURPOSE_NONE, PURPOSE_GUARD, PURPOSE_SPILL, PURPOSE_BOX, PURPOSE_BARRIER } Purpose;
enum { PURPOSE_SHIFT = 24 };

enum {
  PURE = 1 << 0,   /* Depends only on its inputs, so it may be shared, moved or dropped. */
  CHECKS = 1 << 1, /* Like PURE, but it may exit, so it is never dropped for being unused. */
  READS = 1 << 2,  /* Like PURE while its field is not written. */
  CALLS = 1 << 3,  /* Destroys every register. */
  ENDS = 1 << 4,   /* Ends a block. */
  RUBY = 1 << 5,   /* Gone after lowering. */
  FLOATS = 1 << 6, /* In no block. */
  COMMUTES = 1 << 7,
  MACHINE = 1 << 8, /* Not there before lowering. */
  EFFECT = 0,
  GUARDS = PURPOSE_GUARD << PURPOSE_SHIFT,
  BOXES = PURPOSE_BOX << PURPOSE_SHIFT,
  REMEMBERS = PURPOSE_BARRIER << PURPOSE_SHIFT,
};

// clang-format off
#define IR_OPS(X) /* name, result, properties, meaning */ \
  X(CONSTANT,         ANY,    FLOATS,          "imm") \
  X(VIRTUAL_ENV,      WORD,   FLOATS,          "the Env that inlined frame number imm would have; only in states") \
  X(VIRTUAL_BLOCK,    WORD,   FLOATS,          "block number `offset` of that Env; only in states") \
  X(VIRTUAL_CELL,     WORD,   FLOATS,          "cell number imm, which has not been allocated; only in states") \
  X(VIRTUAL_CELL_BLOCK, WORD, FLOATS,          "block number `offset` of that cell, an Env; only in states") \
  X(PARAMETER,        WORD,   EFFECT,          "incoming value number imm") \
  X(PHI,              ANY,    EFFECT,          "the input that matches the predecessor") \
  /* Tests are never computed where they stand: whatever consumes one makes the comparison itself. */ \
  X(IS_TYPE,          TEST,   PURE | RUBY,     "a is of one of the types imm") \
  X(COMPARE,          TEST,   PURE | RUBY,     "a `condition` b") \
  X(COMPARE_DOUBLES,  TEST,   PURE | RUBY,     "a `condition` b, false if either is NaN") \
  X(HAS_BITS,         TEST,   PURE | RUBY,     "a & b is not zero") \
  X(ADD_OVERFLOWS,    TEST,   PURE | RUBY,     "a + b does not fit a word") \
  X(SUB_OVERFLOWS,    TEST,   PURE | RUBY,     "a - b does not fit a word") \
  X(MUL_OVERFLOWS,    TEST,   PURE | RUBY,     "a * b does not fit a word") \
  X(STACK_IS_BELOW,   TEST,   RUBY,            "the stack pointer is below the word at address a") \
  X(GUARD,            WORD,   CHECKS | RUBY | GUARDS, "exit unless test a is `sense`; gives b, if any, known to be of the types imm") \
  X(PIN,              WORD,   PURE | RUBY,     "a, known to be of the types imm in what `anchor` dominates") \
  X(BOOLEAN,          WORD,   PURE | RUBY,     "true if test a is `sense`, else false") \
  X(TAG,              WORD,   PURE | RUBY | BOXES, "the fixnum for the integer a") \
  X(UNTAG,            WORD,   PURE | RUBY | BOXES, "the integer in the fixnum a") \
  X(BOX,              WORD,   PURE | RUBY | BOXES, "the Float for the double a") \
  X(UNBOX,            DOUBLE, CHECKS | RUBY | BOXES, "the double in a; exit unless it is a Float") \
  X(BLOCK_WORD,       WORD,   PURE | RUBY,     "literal block number imm of the Env a") \
  X(ALLOCATE,         WORD,   RUBY,            "a zeroed cell of `offset` bytes with the header imm") \
  X(BARRIER,          NONE,   RUBY | REMEMBERS, "note that b was stored in a; if there are more, at index d of the items c") \
  X(LOOP_ENTRY,       NONE,   RUBY,            "holds the state for guards that are moved out of the loop that follows") \
  X(BRANCH,           NONE,   ENDS | RUBY,     "to the first successor if test a, else to the second") \
  X(ADD,              WORD,   PURE | COMMUTES, "a + b") \
  X(SUB,              WORD,   PURE,            "a - b") \
  X(MUL,              WORD,   PURE | COMMUTES, "a * b") \
  X(AND,              WORD,   PURE | COMMUTES, "a & b") \
  X(OR,               WORD,   PURE | COMMUTES, "a | b") \
  X(XOR,              WORD,   PURE | COMMUTES, "a ^ b") \
  X(SHL,              WORD,   PURE,            "a << b, where b is below 64") \
  X(SAR,              WORD,   PURE,            "a >> b, keeping the sign") \
  X(SHR,              WORD,   PURE,            "a >> b, shifting in zeros") \
  X(ROL,              WORD,   PURE,            "a rotated left by b") \
  X(MUL_HIGH,         WORD,   PURE,            "the upper half of a * b, unsigned") \
  X(SCALE_ADD,        WORD,   PURE,            "a + (b << `scale`) + `offset`") \
  X(FLOOR_DIV,        WORD,   PURE,            "a / b, rounded down; b is neither 0 nor -1") \
  X(FLOOR_MOD,        WORD,   PURE,            "what that leaves") \
  X(ADD_CHECKED,      WORD,   CHECKS | COMMUTES, "a + b; exit on overflow") \
  X(SUB_CHECKED,      WORD,   CHECKS,          "a - b; exit on overflow") \
  X(MUL_CHECKED,      WORD,   CHECKS | COMMUTES, "a * b; exit on overflow") \
  X(FADD,             DOUBLE, PURE,            "a + b") \
  X(FSUB,             DOUBLE, PURE,            "a - b") \
  X(FMUL,             DOUBLE, PURE,            "a * b") \
  X(FDIV,             DOUBLE, PURE,            "a / b") \
  X(FSQRT,            DOUBLE, PURE,            "the square root of a") \
  X(FNEG,             DOUBLE, PURE,            "a with its sign flipped") \
  X(FABS,             DOUBLE, PURE,            "a with its sign cleared") \
  X(INT_TO_DOUBLE,    DOUBLE, PURE,            "the double nearest to a") \
  X(DOUBLE_TO_INT,    WORD,   PURE,            "a truncated, if that fits a word") \
  X(BITS_TO_DOUBLE,   DOUBLE, PURE,            "the double with the bits a") \
  X(DOUBLE_TO_BITS,   WORD,   PURE,            "the bits of a") \
  X(LOAD,             ANY,    READS,           "`width` bytes at a + `offset`, plus b << `scale` if there is a b; from 0 to imm if that is set") \
  X(STORE,            NONE,   EFFECT,          "a to `width` bytes at b + `offset`, plus c << `scale` if there is a c") \
  X(PUT_OUTGOING,     NONE,   EFFECT,          "a to word imm of the area that the next call may be given") \
  X(OUTGOING,         WORD,   EFFECT,          "the address of word imm of that area") \
  X(CALL_C,           ANY,    CALLS,           "the C function imm(a, ...), which may walk the stack if there is a state") \
  X(CALL_COMPILED,    WORD,   CALLS,           "the code whose address is at a + imm, given a, ... by compiled code's convention") \
  X(JUMP,             NONE,   ENDS,            "to the one successor") \
  X(RETURN,           NONE,   ENDS,            "leave with a") \
  X(EXIT,             NONE,   ENDS | GUARDS,   "go on in the interpreter") \
  /* These make the test `test` of a and b, or if `width` is set, of the memory at a + `offset` and b. */ \
  X(EXIT_UNLESS,      NONE,   MACHINE | GUARDS, "exit unless the test is `sense`") \
  X(JUMP_IF,          NONE,   MACHINE | ENDS,  "to the first successor if the test is `sense`, else to the second") \
  X(SELECT,           WORD,   MACHINE | PURE,  "c if the test is `sense`, else d") \
  X(CALL_QUIETLY_IF,  NONE,   MACHINE,         "if the test is `sense`, CALL_QUIETLY with c and d") \
  X(CALL_QUIETLY,     WORD,   MACHINE,         "the C function imm(a, b), which cannot raise, keeping every register") \
  X(MOVE,             ANY,    MACHINE,         "a copy between registers and stack slots")
// clang-format on

#define AS_ENUM(name, ...) IR_##name,
typedef enum { IR_OPS(AS_ENUM) IR_OP_COUNT } IrOp;
#undef AS_ENUM

/* Why compiled code was left. */
#define AS_ENUM(name, ...) name,
typedef enum { JIT_EXITS(AS_ENUM) EXIT_REASON_COUNT } ExitReason;
#undef AS_ENUM

const char *exit_reason_name(ExitReason reason);
#endif
