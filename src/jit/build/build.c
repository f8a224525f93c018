/* One attempt at a graph after another, until no virtual Env turns out to escape. */
#include "jit/build/builder.h"

/* Every instruction has a state with all the locals in it, so the work is the product of the two. */
enum { MOST_ATTEMPTS = 8, MOST_STATE_VALUES = 1 << 21 };

/* They are all made before anything else, while their registers still hold them. */
static Node *parameter(Builder *b, int index, Types types) {
  Node *node = node_new(b->graph, IR_PARAMETER, NULL, NULL);
  node->imm = index;
  node->types = types;
  return add(b, node);
}

static void build_entry(Builder *b) {
  Routine *routine = b->job->routine;
  const Parameters *declared = &routine->code->parameters;
  Types types = declared->is_simple ? T_VALUE : T_VALUE | T_UNDEF;
  Activation activation = {routine, .parameters = ARENA_NEW(b->arena, Node *, declared->count)};
  activation.self = parameter(b, PASSED_SELF, T_VALUE);
  activation.block = parameter(b, PASSED_BLOCK, T_VALUE | T_BLOCK);
  activation.context = parameter(b, PASSED_CONTEXT, T_VALUE);
  activation.parent = routine->code->kind == CODE_BLOCK ? parameter(b, PASSED_PARENT, T_ANYTHING) : word(b, 0);
  for (int i = 0; i < declared->count; i++) {
    int extra = i - PARAMETERS_IN_REGISTERS;
    activation.parameters[i] =
        extra < 0 ? parameter(b, PASSED_FIRST + i, types)
                  : load(b, address(b, &jit_extra_parameters[extra]), 0, sizeof(Value), FIELD_VOLATILE);
  }
  build_frame(b, &activation);
}

static void order_blocks(const Builder *b) {
  for (uint32_t i = 0; i < b->started.count; i++) b->started.items[i]->index = i;
  for (uint32_t i = 0; i < b->started.count; i++)
    if (b->started.items[i]->index == i) VECTOR_PUSH_IN(b->arena, &b->graph->blocks, b->started.items[i]);
}

static void attempt(Builder *b) {
  BasicBlock *entry = block_new(b->graph);
  entry->frequency = 1;
  start_block(b, entry);
  if (b->job->loop_frame)
    build_running_frame(b, b->job->loop_frame);
  else
    build_entry(b);
  table_free(&b->fields);
}

static void begin_attempt(Job *job) {
  bool is_profiled = options.jit_profile_instructions != NULL;
  graph_free(&job->graph);
  arena_free(&job->arena);
  job->graph = (Graph){.arena = &job->arena,
                       .scratch = &job->scratch,
                       .may_hoist = job->may_hoist,
                       .is_profiled = is_profiled,
                       .has_positions = is_profiled || events_are_logged || options.malloc_stats};
  memset(&job->dependencies, 0, sizeof job->dependencies);
  memset(&job->kept, 0, sizeof job->kept);
  memset(&job->payloads, 0, sizeof job->payloads);
  memset(&job->inlined, 0, sizeof job->inlined);
}

/* Code that calls nothing cannot overflow the stack or go on for long, but in a loop, which polls. */
static void drop_needless_poll(const Builder *b) {
  if (!b->entry_poll || b->makes_calls) return;
  node_remove(b->entry_poll->inputs[0]);
  node_remove(b->entry_poll);
}

bool graph_build(Job *job) {
  const Code *code = job->routine->code;
  if ((uint64_t)code->instructions.count * code->register_count > MOST_STATE_VALUES) {
    job->refusal = "it has too many locals for its length";
    return false;
  }
  Table escaping = {0}, facts = {0};
  Builder b;
  for (int attempts = 1;; attempts++) {
    begin_attempt(job);
    job->may_remove_envs &= attempts < MOST_ATTEMPTS;
    b = (Builder){.job = job, .graph = &job->graph, .arena = &job->arena, .escaping = &escaping, .facts = &facts};
    attempt(&b);
    if (!b.must_restart || job->refusal) break;
  }
  table_free(&escaping);
  table_free(&facts);
  job->graph.is_built = true;
  job->graph.cause = (Cause){0};
  if (job->refusal) return false;
  drop_needless_poll(&b);
  order_blocks(&b);
  if (!graph_analyze(&job->graph)) job->refusal = "a loop has two entries";
  return !job->refusal;
}
