/* The compiler's own interface. It walks Prism's tree once, with one Compiler for each scope.
 *
 * Every node is compiled into a destination that its parent chose. Temporaries form a stack: those that a node
 * takes are given back when it is done, so the operands of a call come out next to one another. */
#ifndef BYTECODE_COMPILER_H
#define BYTECODE_COMPILER_H
#include <prism.h>

#include "bytecode/compile.h"
#include "bytecode/runtime_functions.h"
#include "object/upcalls.h"

typedef const pm_node_t Node;
typedef const pm_node_list_t NodeList;

#define EACH_NODE(node, list)                                        \
  for (Node *const *node##_at = (Node *const *)(list)->nodes, *node; \
       (list)->size && node##_at < (Node *const *)(list)->nodes + (list)->size && (node = *node##_at); node##_at++)

/* `node` as a pm_KIND_node_t. */
#define AS(kind, node) ((const pm_##kind##_node_t *)(node))

static inline bool node_is(const void *node, pm_node_type_t type) { return node && ((Node *)node)->type == type; }
static inline bool node_has(const void *node, pm_node_flags_t flag) { return (((Node *)node)->flags & flag) != 0; }

/* A register, or one of two destinations that are not. */
typedef int32_t Register;
enum { SELF = 0, DISCARDED = -1, RETURNED = -2 };

/* Longer lists are built in pieces, which keeps frames small. */
enum { MAX_LIST_REGISTERS = 64 };

/* A place that jumps go forward to. Until it is placed, they are chained through their targets. */
typedef struct {
  uint32_t last_use; /* 1 + the index of the latest jump to it, or 0. */
} Label;

/* A construct that the code being compiled is inside, and that a jump may have to leave. */
typedef struct Enclosure {
  struct Enclosure *parent;
  bool is_loop;
  struct {
    Label exit, next, redo;
    Register result;
  } loop;
  struct {
    HandlerKind kind;
    Register thrown;
    uint32_t start;      /* Of the range that is open now. */
    uint32_t last_range; /* As a Label's chain, through the Code's handlers. */
    Node *cleanup;       /* HANDLER_ENSURE: what to run on the way out. */
    Label *retry;        /* HANDLER_RUNNING, in a rescue clause. */
  } handler;
} Enclosure;

/* What the scopes of one source text share. It is a collected object, so a raise leaks nothing. */
typedef struct {
  Internal internal;
  const Source *source;
  pm_options_t *options;
  pm_arena_t *tree;
  pm_parser_t *parser;
  EncodingId encoding;
  Arena arena;
  Symbol *names;             /* By Prism's constant id, filled in as they are needed. */
  Value coverage, decisions; /* Its record, and the branches in that by node id; or false. */
} Unit;

typedef struct Compiler {
  Unit *unit;
  struct Compiler *parent; /* For a block, the scope around it. */
  Code *code;
  Node *node; /* The one that instructions are now attributed to. */
  Register next_register;
  bool is_reachable;  /* While it is not, nothing is emitted. */
  bool shares_locals; /* The body of a `for` or an END, which Prism does not count as a scope. */
  bool is_lambda;     /* Written with an arrow. */
  bool is_singleton_body;
  bool breaks;
  bool returns; /* A singleton class's body does. */
  Enclosure *enclosure;
  Label redo;
  VECTOR(Node *) flip_flops; /* Their states are the last locals. */
} Compiler;

/* compile.c */

/* Raises SyntaxError about the current node. */
NORETURN void compile_error(Compiler *c, const char *message);

/* block_parameter.c */

/* Decides it, for the scope being compiled. */
bool block_parameter_needs_proc(Compiler *c, pm_constant_id_t name);
/* Whether `node` reads a block parameter that has no Proc. */
bool is_lazy_block(Compiler *c, Node *node);

/* coverage.c. Each does nothing unless the source is being measured. */

void cover_source(Compiler *c);
void cover_line(Compiler *c, int32_t line);
/* At the start of a scope's body. */
void cover_calls(Compiler *c);
/* These go at the start of one way that `node` can go, which runs `body`. A `case` may have no `else` `clause`. */
void cover_choice(Compiler *c, Node *node, Node *condition, const void *body, bool is_then);
void cover_loop(Compiler *c, Node *node, const void *body);
void cover_clause(Compiler *c, Node *node, size_t index, Node *clause, const void *body);
void cover_safe_call(Compiler *c, Node *node, Register receiver);

/* emit.c */

Symbol name_of(Compiler *c, pm_constant_id_t id);
int32_t line_of(const Compiler *c, Node *node);
pm_line_column_t place_at(const Compiler *c, uint32_t offset);
static inline int32_t line_at(const Compiler *c, uint32_t offset) { return place_at(c, offset).line; }
/* Records that the next instruction begins `node`, if that is a statement. */
void note_statement(Compiler *c, Node *node);
static inline uint32_t next_pc(const Compiler *c) { return c->code->instructions.count; }

Register new_temporary(Compiler *c);
static inline bool is_temporary(const Compiler *c, Register r) { return r > c->code->local_count; }
/* `destination` if it is a register, or else a new temporary. */
Register register_for(Compiler *c, Register destination);

void emit_op(Compiler *c, Opcode op, Register a, int32_t b, int32_t operand_c, uint32_t x);
/* Sends the value in `source` to any kind of destination. */
void deliver(Compiler *c, Register destination, Register source);
void load_value(Compiler *c, Register destination, Value value);
uint32_t add_literal(Compiler *c, Value value);
uint32_t add_call(Compiler *c, CallInfo call);
/* For an instruction whose `x` is a variable, a constant or a global. */
void emit_named(Compiler *c, Opcode op, Register a, Register b, Symbol name);

/* Each puts a value in the next temporary. */
Register push_value(Compiler *c, Value value);
Register push_copy(Compiler *c, Register source);
Register push_node(Compiler *c, Node *node);
Register push_name(Compiler *c, pm_constant_id_t name);
/* Calls `function` on the temporaries from `first` up, and gives them back. */
void call_runtime(Compiler *c, RuntimeFunction function, Register destination, Register first);
/* The same, leaving the result as the temporary `first`. */
Register reduce_by_runtime(Compiler *c, RuntimeFunction function, Register first);

void jump_to(Compiler *c, Label *label);
void jump_on(Compiler *c, Opcode op, Register tested, Label *label);
void jump_back(Compiler *c, uint32_t target);
void place_label(Compiler *c, Label *label);
/* Where the jumps to `label` go back to `target`. Having one LOOP, last, keeps loops properly nested. */
void place_back_edge(Compiler *c, Label *label, uint32_t target);

/* locals.c */

typedef struct {
  uint32_t depth; /* How many scopes out. */
  Register slot;
} Local;

void begin_scope(Compiler *c, Unit *unit, Compiler *parent, CodeKind kind, Symbol name, Node *node);
Register declare_local(Compiler *c, Symbol name);
/* After the parameters: declares the other `names`, and decides from the two nodes whether there is an Env. */
void declare_locals(Compiler *c, const pm_constant_id_list_t *names, Node *parameters, Node *body);
Code *end_scope(Compiler *c);
uint32_t add_child(Compiler *c, Code *child);

/* The nearest scope that is neither a block nor an eval. `depth` may be NULL. */
const Code *home_code(const Compiler *c, uint32_t *depth);
/* A `return` may come to this scope, or to any around it up to the method. */
void expect_return(Compiler *c);
/* Whether calling a method of this name may reach the caller's locals. */
bool exposes_locals(Compiler *c, pm_constant_id_t method);

Local find_local(Compiler *c, Symbol name, uint32_t prism_depth);
Local flip_flop_state(Compiler *c, Node *node);
static inline bool is_in_register(const Compiler *c, Local local) { return local.depth == 0 && !c->code->has_env; }
void read_local(Compiler *c, Local local, Register destination);
void write_local(Compiler *c, Local local, Register source);
Register push_local(Compiler *c, Local local);
/* `r`, or a copy of it if it is a local that running `later` could change. */
Register keep_across(Compiler *c, Register r, Node *later);

/* expression.c */

/* Without the parentheses and the like around it. NULL stands for nil. */
Node *unwrap(Node *node);
void compile_into(Compiler *c, const void *any_node, Register destination);
/* Whether it is the constant `Primitive`, in the core library. */
bool names_primitives(Compiler *c, Node *node);
/* The register of self or of a local, or else a new temporary. */
Register compile_operand(Compiler *c, Node *node);

/* literal.c and collection.c */

/* The value of a literal that is the same object every time, and takes no work to make; else VALUE_UNDEF. */
Value constant_value(Compiler *c, Node *node);
/* As compile_into, but a string literal may be a frozen one that is shared. */
void compile_read_only(Compiler *c, Node *node, Register destination);
/* A new Array in the next temporary. The nodes may include splats. */
Register push_array(Compiler *c, NodeList *items);
/* What a splat spreads, in the next temporary. It may be the operand itself. */
Register push_splat(Compiler *c, Node *splat);
Register push_hash(Compiler *c, NodeList *elements);
Register push_double_splat(Compiler *c, Node *splat);

/* call.c and arguments.c */

/* A call whose operands are being pushed. */
typedef struct {
  CallInfo info;
  Register first;
  bool block_breaks;
} Call;

static inline NodeList *argument_list(const pm_arguments_node_t *arguments) {
  static NodeList none = {0};
  return arguments ? &arguments->arguments : &none;
}

bool has_only_plain_items(NodeList *list);
void push_arguments(Compiler *c, Call *call, NodeList *arguments, Node *block);
void push_method_arguments(Compiler *c, Call *call);
void push_method_block(Compiler *c, Call *call);
void attach_literal_block(Compiler *c, Call *call, uint32_t child, bool breaks);
void finish_call(Compiler *c, Opcode op, const Call *call, Register destination);
/* Compiles the rest of `node`, whose receiver is in the last temporary. */
void compile_call_on(Compiler *c, const pm_call_node_t *node, Register destination);
/* `left.name(right)`, by an operator's opcode if there is one. */
void emit_binary(Compiler *c, Symbol name, uint16_t flags, Register destination, Register left, Register right);
bool is_operator_call(Compiler *c, const pm_call_node_t *node);
bool is_block_test(Compiler *c, Node *node);
void note_block_use(Compiler *c);
void load_method_block(Compiler *c, Register destination);

/* assignment.c */

void assign_to_target(Compiler *c, Node *target, Register value);
void compile_attribute_write(Compiler *c, const pm_call_node_t *node, Register destination);
/* The module that a constant path names a constant of, in the next temporary. */
Register push_path_base(Compiler *c, Node *parent);

/* control.c and handlers.c */

/* Jumps to `label` if the node's truth is `truth`, and otherwise goes on. */
void compile_branch(Compiler *c, Node *node, bool truth, Label *label);
/* What `return value` does here. */
void emit_return(Compiler *c, Register value);
void open_handler(Compiler *c, Enclosure *enclosure, HandlerKind kind, Register thrown);
void close_handler(Compiler *c, Enclosure *enclosure);
void place_handler(Compiler *c, Enclosure *enclosure);
/* Runs the ensure clauses inside `outermost`, which may be NULL. After the jump, call reenter_enclosures. */
void leave_enclosures(Compiler *c, const Enclosure *outermost);
void reenter_enclosures(Compiler *c, const Enclosure *outermost);

/* parameters.c and definition.c */

void declare_parameters(Compiler *c, Node *node);
void compile_prologue(Compiler *c, Node *node);
void push_literal_block(Compiler *c, Call *call, const pm_block_node_t *node);

/* verify.c */

void verify_code(const Code *code);

/* Which destinations a node's function copes with besides a temporary. compile_into sees to the others. */
enum {
  TO_TEMPORARY = 0,
  TO_LOCAL = 1 << 0, /* It writes the destination only once the value is final. */
  TO_NOWHERE = 1 << 1,
  TO_CALLER = 1 << 2,
  TO_ANYWHERE = TO_LOCAL | TO_NOWHERE | TO_CALLER,
};

// clang-format off
#define NODE_COMPILERS(X) /* Prism's type, its struct, function, destinations */ \
  X(STATEMENTS,               statements,               statements,         TO_ANYWHERE) \
  X(SELF,                     self,                     self,               TO_ANYWHERE) \
  X(LOCAL_VARIABLE_READ,      local_variable_read,      local_read,         TO_LOCAL) \
  X(IT_LOCAL_VARIABLE_READ,   it_local_variable_read,   it,                 TO_LOCAL) \
  X(INSTANCE_VARIABLE_READ,   instance_variable_read,   variable_read,      TO_LOCAL) \
  X(GLOBAL_VARIABLE_READ,     global_variable_read,     global_read,        TO_LOCAL) \
  X(CLASS_VARIABLE_READ,      class_variable_read,      class_variable_read, TO_LOCAL) \
  X(CONSTANT_READ,            constant_read,            constant_read,      TO_LOCAL) \
  X(CONSTANT_PATH,            constant_path,            constant_path,      TO_LOCAL) \
  X(BACK_REFERENCE_READ,      back_reference_read,      back_reference,     TO_LOCAL) \
  X(NUMBERED_REFERENCE_READ,  numbered_reference_read,  numbered_reference, TO_LOCAL) \
  X(STRING,                   string,                   string,             TO_LOCAL) \
  X(SOURCE_FILE,              source_file,              source_file,        TO_LOCAL) \
  X(SOURCE_ENCODING,          source_encoding,          source_encoding,    TO_LOCAL) \
  X(INTERPOLATED_STRING,      interpolated_string,      interpolated_string, TO_LOCAL) \
  X(INTERPOLATED_SYMBOL,      interpolated_symbol,      interpolated_symbol, TO_LOCAL) \
  X(X_STRING,                 x_string,                 command,            TO_LOCAL) \
  X(INTERPOLATED_X_STRING,    interpolated_x_string,    interpolated_command, TO_LOCAL) \
  X(REGULAR_EXPRESSION,       regular_expression,       regexp,             TO_LOCAL) \
  X(INTERPOLATED_REGULAR_EXPRESSION, interpolated_regular_expression, interpolated_regexp, TO_TEMPORARY) \
  X(MATCH_LAST_LINE,          match_last_line,          match_last_line,    TO_LOCAL) \
  X(INTERPOLATED_MATCH_LAST_LINE, interpolated_match_last_line, interpolated_match_last_line, TO_LOCAL) \
  X(RANGE,                    range,                    range,              TO_LOCAL) \
  X(ARRAY,                    array,                    array,              TO_LOCAL) \
  X(SPLAT,                    splat,                    splat,              TO_LOCAL) \
  X(HASH,                     hash,                     hash,               TO_LOCAL) \
  X(KEYWORD_HASH,             keyword_hash,             keyword_hash,       TO_LOCAL) \
  X(CALL,                     call,                     call,               TO_LOCAL | TO_NOWHERE) \
  X(SUPER,                    super,                    super,              TO_LOCAL) \
  X(FORWARDING_SUPER,         forwarding_super,         implicit_super,     TO_LOCAL) \
  X(YIELD,                    yield,                    yield,              TO_LOCAL) \
  X(MULTI_WRITE,              multi_write,              multiple_write,     TO_NOWHERE) \
  X(MATCH_WRITE,              match_write,              match_write,        TO_TEMPORARY) \
  X(IF,                       if,                       if,                 TO_ANYWHERE) \
  X(UNLESS,                   unless,                   unless,             TO_ANYWHERE) \
  X(AND,                      and,                      and,                TO_NOWHERE) \
  X(OR,                       or,                       or,                 TO_NOWHERE) \
  X(FLIP_FLOP,                flip_flop,                flip_flop,          TO_TEMPORARY) \
  X(WHILE,                    while,                    while,              TO_NOWHERE) \
  X(UNTIL,                    until,                    until,              TO_NOWHERE) \
  X(FOR,                      for,                      for,                TO_LOCAL) \
  X(RETURN,                   return,                   return,             TO_ANYWHERE) \
  X(BREAK,                    break,                    break,              TO_ANYWHERE) \
  X(NEXT,                     next,                     next,               TO_ANYWHERE) \
  X(REDO,                     redo,                     redo,               TO_ANYWHERE) \
  X(RETRY,                    retry,                    retry,              TO_ANYWHERE) \
  X(CASE,                     case,                     case,               TO_ANYWHERE) \
  X(CASE_MATCH,               case_match,               case_match,         TO_ANYWHERE) \
  X(MATCH_PREDICATE,          match_predicate,          match_predicate,    TO_ANYWHERE) \
  X(MATCH_REQUIRED,           match_required,           match_required,     TO_ANYWHERE) \
  X(BEGIN,                    begin,                    begin,              TO_NOWHERE) \
  X(RESCUE_MODIFIER,          rescue_modifier,          rescue_modifier,    TO_NOWHERE) \
  X(DEFINED,                  defined,                  defined,            TO_NOWHERE) \
  X(LAMBDA,                   lambda,                   lambda,             TO_LOCAL) \
  X(DEF,                      def,                      def,                TO_LOCAL) \
  X(CLASS,                    class,                    class,              TO_LOCAL) \
  X(MODULE,                   module,                   module,             TO_LOCAL) \
  X(SINGLETON_CLASS,          singleton_class,          singleton_class,    TO_LOCAL) \
  X(ALIAS_METHOD,             alias_method,             alias,              TO_LOCAL) \
  X(ALIAS_GLOBAL_VARIABLE,    alias_global_variable,    global_alias,       TO_LOCAL) \
  X(UNDEF,                    undef,                    undef,              TO_ANYWHERE) \
  X(PRE_EXECUTION,            pre_execution,            begin_block,        TO_ANYWHERE) \
  X(POST_EXECUTION,           post_execution,           end_block,          TO_ANYWHERE)
// clang-format on

#define AS_DECLARATION(type, kind, function, destinations) \
  void compile_##function(Compiler *c, const pm_##kind##_node_t *node, Register destination);
NODE_COMPILERS(AS_DECLARATION)
#undef AS_DECLARATION

/* The forty or so kinds of node that assign one thing: `=`, `+=`, `||=` and `&&=`. They go to a local or nowhere. */
bool is_assignment(Node *node);
void compile_assignment(Compiler *c, Node *node, Register destination);
/* The local that an assignment or a target names, or 0. */
pm_constant_id_t assigned_local(Node *node);
#endif
