/* The builder: an abstract interpreter whose registers hold nodes.
 *
 * It goes through each frame's bytecode once, in order. `slots` holds the registers of all the frames being
 * inlined, each followed by the slots of its Env if that is virtual. An Env stays virtual unless a real
 * operation needs it; then it is noted as escaping and the build starts again.
 *
 * After an exit or a jump the builder is "unreachable": what it emits goes nowhere, so callers need not check. */
#ifndef JIT_BUILD_BUILDER_H
#define JIT_BUILD_BUILDER_H
#include "bytecode/liveness.h"
#include "bytecode/runtime_functions.h"
#include "jit/build/build.h"
#include "jit/log/events.h"
#include "jit/runtime.h"
#include "vm/call.h"
#include "vm/feedback.h"

typedef struct Edge {
  BasicBlock *from;
  Node **slots; /* The last is the value that it carries, if any. */
  uint32_t slot_count;
  bool is_cold;
  struct Edge *next;
} Edge;

/* A place that has not been reached yet. Zeroed, nothing goes to it. */
typedef struct {
  Edge *edges;
} Label;

typedef struct OpenLoop {
  BasicBlock *header;
  uint32_t start, end; /* Instructions; `end` is the last. */
  Node **slots;        /* At the header. */
  float entry_frequency;
  struct OpenLoop *outer;
} OpenLoop;

typedef struct {
  Liveness liveness;
  uint32_t *loop_ends; /* For the first instruction of a loop, its last + 1; otherwise 0. */
  uint64_t *jumped_to;
} CodeFacts;

/* A jump on its way out of some inlined frames. */
typedef struct {
  struct InlineFrame *last; /* The outermost that it leaves. */
  const Code *broken_block; /* NULL unless it is a `break`. */
  Node *value;
} Departing;

typedef struct InlineFrame {
  struct InlineFrame *caller;
  Routine *routine;
  const Code *code;
  const CodeFacts *facts;
  uint32_t depth, pc;
  uint32_t base, end; /* Its part of the slots. */
  uint64_t path;      /* Names this place of inlining from one attempt to the next. */
  Node *block, *context, *parent, *env;
  Label *labels; /* By instruction. */
  Label returns;
  OpenLoop *loops;
  const Departing *departing; /* While one of its `ensure` clauses is being built. */
  uint32_t position;          /* As in a Cause: of the call that it is waiting on. */
  State *waiting;             /* While a callee is being inlined. */
} InlineFrame;

typedef struct {
  Job *job;
  Graph *graph;
  Arena *arena;
  BasicBlock *block;            /* NULL while unreachable. */
  VECTOR(BasicBlock *) started; /* A block that is resumed is here again, and its last place counts. */
  VECTOR(Node *) slots;
  InlineFrame *frame;
  State *state;    /* Of the current instruction, once something has needed it. */
  float frequency; /* Of the current instruction. */
  Node *entry_poll;
  bool makes_calls;
  uint32_t inlined_size;
  uint32_t forks;  /* How many of the calls being inlined have several receivers. */
  Table *escaping; /* The paths of the frames whose Envs must be real. */
  bool must_restart;
  Table *facts; /* Code -> CodeFacts */
  Table fields; /* Symbol id -> Field */
} Builder;

/* The items or the keys that a literal was made with. Since then it may have changed, so this is only a guess. */
typedef struct Contents {
  Node *const *values;
  uint32_t count;
} Contents;

typedef struct {
  Node *node;
  bool sense;
} Test;

static inline Test negate(Test test) { return (Test){test.node, !test.sense}; }
static inline const Instruction *current_instruction(const Builder *b) {
  return &b->frame->code->instructions.items[b->frame->pc];
}
static inline CallSite *current_site(const Builder *b) { return &b->frame->routine->calls[current_instruction(b)->x]; }
static inline const CallInfo *current_call(const Builder *b) {
  return &b->frame->code->calls.items[current_instruction(b)->x];
}
static inline Node **register_slot(const Builder *b, uint32_t reg) { return &b->slots.items[b->frame->base + reg]; }
static inline Node *word(const Builder *b, int64_t bits) { return graph_word(b->graph, bits); }
static inline Node *address(const Builder *b, const volatile void *pointer) { return word(b, (int64_t)pointer); }
static inline Node *constant(const Builder *b, Value value) { return graph_value(b->graph, value); }
static inline Node *cell(const Builder *b, const void *pointer) { return constant(b, (Value)pointer); }
static inline Value refinements_here(const Builder *b) { return b->frame->routine->scope->refinements; }
/* As a call written at the current instruction would. */
static inline Target *lookup_here(const Builder *b, Class *class, Symbol name) {
  return method_lookup_with(class, name, refinements_here(b));
}
static inline bool is_known_block(const Node *block) {
  return block->op == IR_VIRTUAL_BLOCK || block->op == IR_BLOCK_WORD;
}
static inline bool is_virtual(const Node *node) { return node->op == IR_VIRTUAL_ENV || node->op == IR_VIRTUAL_BLOCK; }

#define DECIDE(b, ...)                                                              \
  do {                                                                              \
    if ((b)->block) DECIDE_IN((b)->graph, (b)->graph->cause.position, __VA_ARGS__); \
  } while (0)

/* Whether it was entered by a loop, so that jumps may be on their way to the interpreter's frame. */
static inline bool frame_is_running(const Builder *b, const InlineFrame *frame) {
  return b->job->loop_frame && !frame->caller;
}

/* emit.c: nodes. */
Node *add(Builder *b, Node *node);
Node *emit(Builder *b, IrOp op, Types types, Node *x, Node *y);
Node *emit_checked(Builder *b, IrOp op, Types types, Node *x, Node *y, ExitReason reason);
Node *load(Builder *b, Node *base, size_t offset, uint8_t width, Field field);
Node *load_reference(Builder *b, Node *base, size_t offset, Field field);
Node *store(Builder *b, Node *base, size_t offset, uint8_t width, Field field, Node *value);
void initialize(Builder *b, Node *base, size_t offset, uint8_t width, Field field, Node *value);
/* The address of a copy of `values`, for the very next call. */
Node *pass_array(Builder *b, Node *const *values, uint32_t count);
Node *call_c(Builder *b, uintptr_t function, Node *const *arguments, uint32_t count);
#define CALL_C(b, function, ...) \
  call_c(b, (uintptr_t)(function), (Node *[]){__VA_ARGS__}, sizeof((Node *[]){__VA_ARGS__}) / sizeof(Node *))
/* Marks a call as writing only `field`, which may be FIELD_CONSTANT for none, and running no Ruby code. */
Node *changing_only(Node *call, Field field);
/* Adds a call whose inputs have been set. */
Node *add_calling_node(Builder *b, Node *call);
void depend_on(Builder *b, Assumption *assumption, const void *owner, const char *breach);
/* The rest is a format: what the log will say if the assumption breaks. */
#define DEPEND_ON(b, assumption, owner, ...) \
  depend_on(b, assumption, owner, events_are_logged ? string_bytes(string_printf(__VA_ARGS__)) : NULL)
void depend_on_target(Builder *b, Target *target);
/* Under --debug-counters, has the code count. */
void emit_count(Builder *b, CounterId counter);
void keep_alive(Builder *b, const void *kept);
void note_escape(Builder *b, const Node *node);

Test is_type(Builder *b, Node *value, Types types);
Test is_truthy(Builder *b, Node *value);
Test compare(Builder *b, Condition condition, Node *x, Node *y);
Test make_test(Builder *b, IrOp op, Condition condition, Node *x, Node *y);
Node *boolean(Builder *b, Test test);

/* flow.c: control flow. Where a function takes `otherwise`, NULL means to exit instead of going there. */
void start_block(Builder *b, BasicBlock *block);
void jump(Builder *b, Label *label, Node *value);
/* Also falls into it. Returns the value that the edges carry. */
Node *reach(Builder *b, Label *label, Node *value);
/* Goes on where the test holds, which it does with probability `chance`. */
void branch(Builder *b, Test test, Label *otherwise, float chance);
void exit_now(Builder *b, ExitReason reason);
void check(Builder *b, Test test, Label *otherwise, ExitReason reason);
/* The same, and gives `value` as known to have passed, and so to be of `types`. */
Node *check_value(Builder *b, Test test, Node *value, Types types, Label *otherwise, ExitReason reason);
/* `value`, for uses that must not move above this point. */
Node *pin(Builder *b, Node *value, Types types);
/* Has the registers that hold `value` hold `better`. */
void refine(Builder *b, Node *value, Node *better);
void open_loop(Builder *b);
void close_loop(Builder *b, uint32_t start);
void jump_to_pc(Builder *b, uint32_t pc);
void emit_poll(Builder *b);
/* Says that this share of the current instruction's runs come here. */
void weigh(const Builder *b, float share);
/* `if_true` where the test holds, and otherwise `if_false`. */
Node *choose(Builder *b, Test test, Node *if_true, Node *if_false);

/* frames.c: frames, states and environments. */
State *state_before(Builder *b);
State *state_during_call(Builder *b);
/* Whether a guess at the current instruction may be backed by an exit alone. */
bool may_guess(const Builder *b);
uint32_t failures_here(const Builder *b);
typedef struct {
  Routine *routine;
  Node *self, *block, *context, *parent;
  Node **parameters;
} Activation;
/* Whether `callee`, inlined at the current instruction, is known to need a real Env. */
bool has_real_env_here(const Builder *b, const Routine *callee);
/* The nodes that follow are for the current instruction. */
void note_position(Builder *b);
/* Builds the routine's code in line. Returns its result. */
Node *build_frame(Builder *b, const Activation *activation);
void build_running_frame(Builder *b, const Frame *frame);
void return_from(Builder *b, InlineFrame *frame, Node *value);
InlineFrame *frame_owning(const Builder *b, Node *env);
Node *env_out(Builder *b, uint32_t depth);
Node *env_get(Builder *b, Node *env, uint32_t slot);
void env_set(Builder *b, Node *env, uint32_t slot, Node *value);
Node *env_block(Builder *b, Node *env);
Node *literal_block(Builder *b, uint32_t child);

/* handlers.c: where a handler that has run covers `call`, goes to it if the call raises. */
void catch_after(Builder *b, Node *call);
/* Whether what a handler has been given is a jump, rather than an exception. */
Test is_jump(Builder *b, Node *thrown);

/* jumps.c */
void build_rethrow(Builder *b);
void build_break(Builder *b, Node *value);
void build_outer_return(Builder *b, Node *value);

/* translate.c */
void translate(Builder *b, uint32_t start, uint32_t end);
Node *call_runtime_function(Builder *b, RuntimeFunction function, Node *const *arguments, uint32_t count);
/* Ends one way of carrying out the current instruction, with `result`. */
void finish(Builder *b, Node *result);
/* Whether the current instruction has never run, and so has been made an exit. */
bool exit_if_never_ran(Builder *b, bool has_run);

/* case.c */
void build_case(Builder *b, Node *key, const CaseTable *table);

/* objects.c: the layout of objects. */
Node *check_type(Builder *b, Node *value, Types types, Label *otherwise);
Node *check_heap(Builder *b, Node *value, Label *otherwise);
void check_equal_only_to_itself(Builder *b, Node *value, Label *otherwise);
Node *check_object_type(Builder *b, Node *value, ObjectType type, Label *otherwise);
Node *check_class(Builder *b, Node *value, Class *class, Label *otherwise);
Node *check_no_flags(Builder *b, Node *object, int flags, Label *otherwise);
Node *check_unfrozen(Builder *b, Node *object, Label *otherwise);
/* For a plain object with no singleton class. */
Node *set_frozen(Builder *b, Node *object);
Node *check_double(Builder *b, Node *value, Label *otherwise);
Node *box(Builder *b, Node *d);
Node *tag(Builder *b, Node *integer);
Node *untag(Builder *b, Node *fixnum);
/* NULL unless it is certain. */
Class *known_class(Builder *b, Node *value);
/* Untagged. */
Node *class_id_of_node(Builder *b, Node *value);
static inline bool has_lineage_test(const Class *class) {
  return !class_is_module(class) && class->depth < CLASS_LINEAGE;
}
/* Whether `value` is a kind of `ancestor`, which has such a test. */
Test is_descendant(Builder *b, Node *value, const Class *ancestor);
Node *with_class(Builder *b, Node *value, Class *class, Types types);
Node *allocate(Builder *b, Header header, size_t size);
/* `lasts` if the store was within `owner`'s own cell, and that is a plain object or an Env. */
void barrier(Builder *b, Node *owner, Node *value, bool lasts);
Node *new_object(Builder *b, Class *class);
Node *new_array(Builder *b, Node *const *items, uint32_t count);
/* `pairs` are keys and their values. NULL unless the keys are a few different Symbols. */
Node *new_hash(Builder *b, Node *const *pairs, uint32_t count);
/* NULL unless `value` is a literal that this code has made. */
const Contents *contents_of(Node *value);
Node *new_proc(Builder *b, Node *literal_block, bool is_lambda);
Node *new_range(Builder *b, Node *begin, Node *end, Node *excludes_end);
Node *array_length(Builder *b, Node *array);
Node *array_storage(Builder *b, Node *array);
/* For where the core library has checked that it is an Array, in some way that the graph does not show. */
Node *trusted_array(Builder *b, Node *value);
/* Indexes are untagged. Gives the array's storage, as safe to use with this one. */
Node *check_index(Builder *b, Node *array, Node *index, Label *otherwise);
Node *array_item(Builder *b, Node *storage, Node *index);
Node *array_item_or_nil(Builder *b, Node *array, Node *index);
void array_set_item(Builder *b, Node *array, Node *storage, Node *index, Node *item);
void append_item(Builder *b, Node *array, Node *item);

/* strings.c */
/* What evaluating the literal gives. */
Node *new_string(Builder *b, Value literal);
/* A String of the one ASCII `byte`. */
Node *new_character(Builder *b, Node *byte, EncodingId encoding);
/* For a method that only reads `string`: the literal itself, if the previous instruction has just copied one. */
Node *without_copying(Builder *b, Node *string);

/* variables.c */
/* Exits unless the plain `object` has that shape. */
Node *get_variable_in_shape(Builder *b, Node *object, uint32_t shape, Symbol name);
/* Gives the new, empty `object` the `values` in `shape`, whose slots are all inline. */
void fill_variables(Builder *b, Node *object, uint32_t shape, Node *const *values);
Node *get_variable(Builder *b, Node *object, VariableSite *site, Symbol name);
void set_variable(Builder *b, Node *object, VariableSite *site, Symbol name, Node *value);
void build_get_global(Builder *b);
void build_set_global(Builder *b, Node *value);
/* `base` is NULL for a lexical lookup. */
void build_get_constant(Builder *b, Node *base);

/* operators.c */
void build_operator(Builder *b);
/* Whether the core library's method is the one in force. The code depends on the answer either way. */
bool rely_on_builtin(Builder *b, Class *class, Symbol name);
bool rely_on_operator(Builder *b, Opcode op, Class *class);
bool rely_on_operator_everywhere(Builder *b, Opcode op);
/* `op` is IR_ADD, IR_SUB or IR_MUL. */
Node *checked_arithmetic(Builder *b, IrOp op, Types types, Node *x, Node *y, Label *otherwise);

/* calls.c */
typedef struct {
  Node *receiver, *block;
  Node **arguments;
  int32_t count, keyword_count;
  const Symbol *keyword_names;
  Class *receiver_class;      /* NULL if it is not known. */
  Target *target;             /* Only for an intrinsic. */
  uint64_t sends, site_sends; /* For this class, and for all. */
  bool had_empty_keywords;    /* As in Arguments. */
} Call;
/* Tries each class that the site has seen, and finishes the instruction for each. Goes on where none fits,
 * which is nowhere unless `goes_on`. */
void build_class_arms(Builder *b, const CallInfo *info, const Call *call, bool goes_on);
/* The same for the current instruction's own call, and then where it is megamorphic, a cached send. */
void build_sends(Builder *b, const Call *call, bool goes_on);
void build_send(Builder *b);
void build_super(Builder *b);
void build_yield(Builder *b);
void build_allocate(Builder *b);

/* invoke.c. These give NULL where the call is still to be made, in the general way. */
Node *invoke_target(Builder *b, const Call *call, Target *target, const CallEntry *entry);
/* The receiver is the block, or a Proc. */
Node *invoke_block(Builder *b, const Call *call, Label *otherwise);
/* `target` is one of many that share its method, and `context` is whichever it is this time. */
Node *invoke_shared(Builder *b, const Call *call, Target *target, Node *context);
/* `target` has no method. */
Node *invoke_missing(Builder *b, const Call *call, Target *target, MissingReason reason);

/* `routine` is the activation's, or where that is NULL, whichever it turns out to be. */
Node *call_compiled(Builder *b, Node *routine, const Activation *callee, int parameter_count);

/* dynamic.c. These finish the instruction where they can, and go on where they cannot. */
/* If the method turns out to be that of `likely`, which may be NULL, it is inlined. */
void try_cached_send(Builder *b, const Call *call, Node *name, Target *likely, bool may_be_private);
/* The receiver is the block, or a Proc. */
void try_any_block(Builder *b, const Call *call);
void try_public_send(Builder *b, const Call *call, Target *public_send);
void try_method_object(Builder *b, const Call *call, Target *method_call);

/* inlining.c */
bool should_inline(Builder *b, const Call *call, const Activation *callee);
/* Whether it is so small that inlining it costs less than a call. */
bool is_tiny_leaf(const Routine *routine);

/* arguments.c: the parameters that the binder would give, or NULL where it takes the binder itself. */
Node **bind_parameters(Builder *b, const Call *call, const Code *code, bool strict);

/* intrinsics/: NULL if there is no IR for this call of this C method. */
Node *build_intrinsic(Builder *b, const Call *call, Target *target);
#endif
