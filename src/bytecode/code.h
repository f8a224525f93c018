/* Code: the bytecode of one scope, with its tables. It never changes once compiled; what running it teaches
 * is kept in a Routine. Each instruction that has a CALL, VARIABLE, CONSTANT or GLOBAL operand has a table
 * entry of its own, since the Routine keeps a cache for each entry. */
#ifndef BYTECODE_CODE_H
#define BYTECODE_CODE_H
#include <stdio.h>

#include "bytecode/opcodes.h"
#include "object/data.h"

typedef enum { CODE_TOP, CODE_CLASS, CODE_METHOD, CODE_BLOCK, CODE_EVAL } CodeKind;

enum {
  CALL_ON_SELF = 1 << 0,       /* May call a private method. */
  CALL_LIKE_VARIABLE = 1 << 1, /* A bare name, which changes the error for a missing method. */
  CALL_WITH_BLOCK = 1 << 2,    /* A register after the arguments holds the block. */
  CALL_SPLAT = 1 << 3,         /* The first argument is an Array of all the positional ones. It is only read. */
  CALL_KEYWORD_HASH = 1 << 4,  /* The last argument is a Hash of keywords, perhaps empty. It is only read. */
  CALL_IMPLICIT_SUPER = 1 << 5,
  CALL_ENDS_IN_SPLAT = 1 << 6, /* With CALL_SPLAT: a last item flagged by ruby2_keywords becomes keywords. */
};

typedef struct {
  Symbol name;
  uint16_t flags;
  uint16_t argument_count; /* Registers, not counting the receiver and the block. */
  uint16_t
      keyword_count; /* The last so many are the values of distinct Symbol keywords. 0 with SPLAT or KEYWORD_HASH. */
  uint16_t literal_block; /* 1 + the child that is this call's literal block, for `break`; or 0. */
  uint32_t keyword_names; /* Where those keywords' names start in `keyword_names`. */
} CallInfo;

/* Parameters take registers from 1 in this order: required, optional, rest, post, keywords, keyword rest.
 * One with no argument is left VALUE_UNDEF for JUMP_IF_GIVEN. The code itself loads a block parameter. */
typedef struct {
  uint16_t required, optional, post;
  uint16_t keywords, required_keywords; /* The required ones come first. Their names are their locals'. */
  uint16_t count;                       /* All the registers above. */
  bool has_rest, has_keyword_rest, refuses_keywords;
  bool is_simple;     /* Only required ones. */
  bool spreads_array; /* As a block that is not a lambda, it spreads a lone Array argument. */
  bool block_is_lazy; /* The code never makes a Proc of it, so its local is nil. */
  Symbol block_name;  /* NO_SYMBOL if there is no block parameter. */
} Parameters;

typedef enum {
  HANDLER_RESCUE, /* Receives exceptions. */
  HANDLER_ENSURE, /* Receives exceptions and jumps, and ends with RETHROW. */
  HANDLER_RUNNING /* Receives nothing. It covers a handler's own code, where `$!` is in the register. */
} HandlerKind;

/* Covers the instructions start...end. Inner handlers come before outer ones. */
typedef struct {
  HandlerKind kind;
  uint32_t start, end, target;
  uint16_t reg;
} Handler;

typedef struct {
  Value key;
  uint32_t target;
} CaseArm;

/* Arm i counts in counter `first_counter + i`, then come `otherwise` and going on. */
typedef struct {
  CaseArm *arms; /* Sorted by key as a signed word, with no key twice. */
  uint32_t count, otherwise, first_counter;
} CaseTable;

typedef struct {
  uint32_t start; /* Holds from this instruction until the next entry's. */
  int32_t line;
  uint32_t node_id;
} SourcePosition;

/* Operand b of a RETURN that the program wrote as `return`. Only tracing tells it from reaching the end. */
enum { RETURN_IS_WRITTEN = 1 };

/* Where a line event happens. */
typedef struct {
  uint32_t start;
  int32_t line;
} Statement;

typedef struct Code {
  Internal internal;
  CodeKind kind;
  bool is_core;            /* From lib/core. */
  bool has_env;            /* It contains a block, is an eval, or names `binding` or `eval`. */
  bool needs_landing;      /* It has handlers, or a BREAK or RETURN_OUTER inside it may end up here. */
  bool yields;             /* It, or a block inside it, has a YIELD. */
  bool uses_block;         /* A method that yields, names its block, asks `defined?(yield)` or calls `super`. */
  uint16_t local_count;    /* Named locals, not counting self. */
  uint16_t register_count; /* Everything, self included. */
  uint32_t counter_count;
  Parameters parameters;
  Symbol name;          /* A method's name, or a label such as <main> or <class:Foo>. A block has its home's. */
  uint16_t block_depth; /* How many blocks deep it is within its home. */
  int32_t first_line, last_line;
  uint32_t first_column, last_column; /* In bytes. */
  Value path;                         /* As __FILE__ has it. */
  Value real_path;                    /* Absolute; nil for an eval and for -e. */
  const uint8_t *unread;              /* Where the tables below, but for `locals`, still are in an image; or NULL. */
  VECTOR(Instruction) instructions;
  VECTOR(Symbol) locals; /* Of register i + 1. NO_SYMBOL for a parameter with no name. */
  VECTOR(Value) literals;
  VECTOR(CallInfo) calls;
  VECTOR(Symbol) keyword_names;
  VECTOR(Symbol) variables;
  VECTOR(Symbol) constants;
  VECTOR(Symbol) globals;
  VECTOR(CaseTable) cases;
  VECTOR(Handler) handlers;
  VECTOR(SourcePosition) positions;
  VECTOR(Statement) statements;
  VECTOR(struct Code *) children;
} Code;

/* Empty, for the compiler to fill in. */
Code *code_new(void);

/* The register of the first local with this name, or 0. */
uint32_t code_local_slot(const Code *code, Symbol name);
/* The name of the local behind `it`. */
#define IT_PARAMETER SYM("*it")
bool is_numbered_parameter(Symbol name);
/* Whether an eval or a Binding can see a local of this name: not an anonymous parameter, nor `_1` and its kin. */
bool is_visible_local(Symbol name);

void case_arms_sort(CaseArm *arms, uint32_t count);
int32_t code_line_at(const Code *code, uint32_t pc);
/* The one that begins there, or NULL. */
const Statement *code_statement_at(const Code *code, uint32_t pc);

/* Prints the code, then its children. */
void code_dump(const Code *code, FILE *out);
/* One instruction, with no newline. */
void code_dump_instruction(const Code *code, uint32_t pc, FILE *out);

static inline uint32_t call_operand_count(const CallInfo *call) {
  return 1U + call->argument_count + ((call->flags & CALL_WITH_BLOCK) != 0);
}
#endif
