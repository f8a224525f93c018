/* The instruction set: a register machine. Each fact about an instruction is on its row.
 *
 * Register 0 is self, the named locals follow (parameters first), and temporaries come last. A scope that has
 * an Env keeps its named locals there, under the same numbers; its registers then only receive the arguments.
 *
 * Rules that the JIT relies on:
 * - Only LOOP jumps backward, and the code from a LOOP's target to the LOOP is entered only through that
 *   target, or by a handler.
 * - A temporary is written before it is read, on every path.
 * - An instruction reads all its operands before it writes `a`, and writes nothing if it raises. */
#ifndef BYTECODE_OPCODES_H
#define BYTECODE_OPCODES_H
#include "base/base.h"

typedef enum {
  ARG_NONE,
  ARG_DST,       /* A register that is written. */
  ARG_SRC,       /* A register that is read. */
  ARG_UPDATED,   /* A register that is read and may be written. */
  ARG_RANGE,     /* The first of `c` registers that are read. */
  ARG_OPERANDS,  /* The first of a call's registers: receiver, arguments, then the block if it has one. */
  ARG_NUMBER,    /* A count, a depth or a flag. */
  ARG_SLOT,      /* A slot of an Env. */
  ARG_COUNTER,   /* One of the code's counters. Past 65,536 of them, they are shared. */
  ARG_TARGET,    /* The index of an instruction. */
  ARG_IMMEDIATE, /* A Value that fits 32 bits, sign-extended. Never a Symbol. */
  ARG_LITERAL,   /* This and the rest index the Code's tables. */
  ARG_CALL,
  ARG_VARIABLE,
  ARG_CONSTANT,
  ARG_GLOBAL,
  ARG_CHILD,
  ARG_CASE,
  ARG_RUNTIME, /* A RuntimeFunction. */
} ArgKind;

// clang-format off
/* An operator has a fast path for the core classes, and otherwise sends the name in its CallInfo. */
#define BINARY_OPERATORS(X) /* name, method */ \
  X(ADD, "+") X(SUBTRACT, "-") X(MULTIPLY, "*") X(DIVIDE, "/") X(MODULO, "%") \
  X(AND, "&") X(OR, "|") X(XOR, "^") X(SHIFT_LEFT, "<<") X(SHIFT_RIGHT, ">>") \
  X(LESS, "<") X(LESS_EQUAL, "<=") X(GREATER, ">") X(GREATER_EQUAL, ">=") \
  X(EQUAL, "==") X(NOT_EQUAL, "!=") X(CASE_EQUAL, "===") X(GET_INDEX, "[]")

#define OPCODES(X) /* name, operands a b c x, meaning */ \
  X(ADD,            DST, SRC, SRC, CALL, "a = b + c") \
  X(SUBTRACT,       DST, SRC, SRC, CALL, "a = b - c") \
  X(MULTIPLY,       DST, SRC, SRC, CALL, "a = b * c") \
  X(DIVIDE,         DST, SRC, SRC, CALL, "a = b / c") \
  X(MODULO,         DST, SRC, SRC, CALL, "a = b % c") \
  X(AND,            DST, SRC, SRC, CALL, "a = b & c") \
  X(OR,             DST, SRC, SRC, CALL, "a = b | c") \
  X(XOR,            DST, SRC, SRC, CALL, "a = b ^ c") \
  X(SHIFT_LEFT,     DST, SRC, SRC, CALL, "a = b << c") \
  X(SHIFT_RIGHT,    DST, SRC, SRC, CALL, "a = b >> c") \
  X(LESS,           DST, SRC, SRC, CALL, "a = b < c") \
  X(LESS_EQUAL,     DST, SRC, SRC, CALL, "a = b <= c") \
  X(GREATER,        DST, SRC, SRC, CALL, "a = b > c") \
  X(GREATER_EQUAL,  DST, SRC, SRC, CALL, "a = b >= c") \
  X(EQUAL,          DST, SRC, SRC, CALL, "a = b == c") \
  X(NOT_EQUAL,      DST, SRC, SRC, CALL, "a = b != c") \
  X(CASE_EQUAL,     DST, SRC, SRC, CALL, "a = b === c") \
  X(GET_INDEX,      DST, SRC, SRC, CALL, "a = b[c]") \
  X(SET_INDEX,      SRC, SRC, SRC, CALL, "a[b] = c") \
  X(NOT,            DST, SRC, NONE, CALL, "a = !b") \
  X(IS_NIL,         DST, SRC, NONE, CALL, "a = b.nil?") \
  X(TO_STRING,      DST, SRC, NONE, CALL, "a = b if it is a String, else b.to_s, whatever that returns") \
  X(SEND,           DST, OPERANDS, NONE, CALL, "a = b.name(...)") \
  X(SUPER,          DST, OPERANDS, NONE, CALL, "a = super(...), where b holds self") \
  X(YIELD,          DST, OPERANDS, NONE, CALL, "a = yield(...), where b holds the block") \
  X(ALLOCATE,       DST, SRC, NONE, CALL, "a = a new instance of b if b's `new` is Class#new, else false") \
  X(MOVE,           DST, SRC, NONE, NONE, "a = b") \
  X(LOAD_IMMEDIATE, DST, NONE, NONE, IMMEDIATE, "a = x") \
  X(LOAD_LITERAL,   DST, NONE, NONE, LITERAL, "a = x") \
  X(NEW_STRING,     DST, NONE, NONE, LITERAL, "a = a copy of x") \
  X(NEW_ARRAY,      DST, RANGE, NUMBER, NONE, "a = [b, ...], c long") \
  X(SPLAT,          DST, SRC, NONE, NONE, "a = b if it is an Array, else what *b spreads") \
  X(DESTRUCTURE,    DST, SRC, NONE, NONE, "a = b if it is an Array, else b.to_ary, else [b]") \
  X(ARRAY_SIZE,     DST, SRC, NONE, NONE, "a = the size of the Array b") \
  X(ARRAY_AT,       DST, SRC, SRC, NONE, "a = the item of the Array b at the fixnum c; nil outside 0...size") \
  X(GET_CAPTURED,   DST, SLOT, NONE, NONE, "a = slot b of this scope's Env") \
  X(SET_CAPTURED,   SRC, SLOT, NONE, NONE, "slot b of this scope's Env = a") \
  X(GET_OUTER,      DST, SLOT, NUMBER, NONE, "a = slot b of the Env c scopes out; c >= 1") \
  X(SET_OUTER,      SRC, SLOT, NUMBER, NONE, "slot b of the Env c scopes out = a") \
  X(GET_VARIABLE,   DST, SRC, NONE, VARIABLE, "a = @x of b, which is self but in the core library") \
  X(SET_VARIABLE,   SRC, NONE, NONE, VARIABLE, "@x = a") \
  X(GET_GLOBAL,     DST, NONE, NONE, GLOBAL, "a = $x") \
  X(SET_GLOBAL,     SRC, NONE, NONE, GLOBAL, "$x = a") \
  X(GET_CONSTANT,   DST, NONE, NONE, CONSTANT, "a = X, looked up lexically") \
  X(GET_SCOPED,     DST, SRC, NONE, CONSTANT, "a = b::X") \
  X(BLOCK,          DST, NONE, NONE, CHILD, "a = the literal block x; needs an Env") \
  X(LOAD_BLOCK,     DST, NONE, NUMBER, NONE, "a = the block passed to the scope c scopes out, or nil") \
  X(TO_BLOCK,       DST, SRC, NONE, NONE, "a = the block that &b passes") \
  X(MAKE_PROC,      DST, SRC, NUMBER, NONE, "a = the block b as a Proc (a lambda if c is 1), or nil") \
  X(IS_TRUTHY,      DST, SRC, NONE, NONE, "a = b ? true : false, where b may be a block") \
  X(RUNTIME,        DST, RANGE, NUMBER, RUNTIME, "a = x(b, ...), with c arguments") \
  X(JUMP,           NONE, NONE, NONE, TARGET, "go forward to x") \
  X(JUMP_IF,        SRC, COUNTER, NONE, TARGET, "go to x if a is truthy; a may be a block") \
  X(JUMP_UNLESS,    SRC, COUNTER, NONE, TARGET, "go to x unless a is truthy; a may be a block") \
  X(JUMP_IF_NIL,    SRC, COUNTER, NONE, TARGET, "go to x if a is nil") \
  X(JUMP_IF_GIVEN,  UPDATED, COUNTER, NONE, TARGET, "go to x if the optional parameter a got an argument; else a = nil") \
  X(CASE,           SRC, NONE, NONE, CASE, "jump by table x if a is a fixnum, a Symbol, nil, true or false; else go on") \
  X(LOOP,           NONE, COUNTER, NONE, TARGET, "poll, and go back to x") \
  X(RETURN,         SRC, NONE, NONE, NONE, "leave this frame with a") \
  X(BREAK,          SRC, NONE, NONE, NONE, "leave this lambda, or the call that was given this block, with a") \
  X(RETURN_OUTER,   SRC, NONE, NONE, NONE, "from a block or an eval, leave the nearest lambda or the method with a") \
  X(RETHROW,        SRC, NONE, NONE, NONE, "go on unwinding with a, which a handler received")
// clang-format on

#define AS_ENUM(name, ...) OP_##name,
typedef enum { OPCODES(AS_ENUM) OP_COUNT } Opcode;
#undef AS_ENUM

/* The operators come first, so that an opcode can number a bit of "has been redefined". */
enum { OPERATOR_COUNT = OP_IS_NIL + 1 };

typedef struct {
  uint16_t op, a, b, c;
  uint32_t x;
} Instruction;

typedef struct {
  const char *name;
  ArgKind a, b, c, x;
  const char *meaning;
} OpInfo;

extern const OpInfo op_info[OP_COUNT];
#endif
