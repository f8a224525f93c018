/* A unit's function: its blocks, then its exits; and everything that calls or jumps. */
#include "jit/cc/source.h"

#include <inttypes.h>
#include <stdlib.h>

#include "base/options.h"
#include "jit/cc/frames.h"

enum { HEAD_WORDS = sizeof(FrameHead) / sizeof(Value) };
/* As an index from the stack pointer. */
#define HEAD(field) ((int)(offsetof(FrameHead, field) / sizeof(Value)) - HEAD_WORDS)

typedef struct {
  FILE *out;
  Job *job;
  const Graph *graph;
} Writer;

static uint32_t add_site(const Writer *writer, const Node *node) {
  MachineCode *code = &writer->job->code;
  EmittedSite site = {code->sites.count, node};
  VECTOR_PUSH_IN(writer->graph->arena, &code->sites, site);
  return site.return_offset;
}

static uint32_t state_size(const State *state) { return state ? state->count + state_size(state->caller) : 0; }

static bool exits_alike(const Node *a, const Node *b) {
  return !node_is(a, CALLS) && a->state == b->state && a->reason == b->reason &&
         memcmp(a->state_locations, b->state_locations, state_size(a->state) * sizeof(Location)) == 0;
}

/* The guards of one instruction mostly can share an exit, and the compiler's time goes by how many there are. */
static void write_goto_exit(const Writer *writer, const Node *node) {
  const MachineCode *code = &writer->job->code;
  bool shares = code->sites.count && exits_alike(VECTOR_LAST(&code->sites).node, node);
  fprintf(writer->out, "goto e%u;\n", shares ? code->sites.count - 1 : add_site(writer, node));
}

static uint32_t registers_in_state(const Node *node) {
  uint32_t mask = 0;
  for (uint32_t i = state_size(node->state); i--;)
    if (node->state_locations[i] != NOWHERE && node->state_locations[i] < FIRST_SLOT)
      mask |= 1U << node->state_locations[i];
  return mask;
}

static void write_exit(const Writer *writer, const EmittedSite *site) {
  uint32_t mask = registers_in_state(site->node);
  fprintf(writer->out, "e%u: return EXIT(s, here + %u, %#xUL", site->return_offset, site->return_offset, mask);
  for (; mask; mask &= mask - 1) {
    int reg = __builtin_ctz(mask);
    fprintf(writer->out, reg < FIRST_DOUBLE_REGISTER ? ", w%d" : ", bits(d%d)", reg % FIRST_DOUBLE_REGISTER);
  }
  fputs(");\n", writer->out);
}

/* Calls */

/* Where in the caller's FrameHead a compiled call's input goes, or 0 if it is one of CompiledFunction's arguments. */
static int head_place(int64_t passed) {
  int parameter = (int)passed - PASSED_FIRST - PARAMETERS_AS_ARGUMENTS;
  return passed == PASSED_BLOCK    ? HEAD(block)
         : passed == PASSED_PARENT ? HEAD(parent)
         : parameter >= 0          ? HEAD(parameters) + parameter
                                   : 0;
}

static void write_parameter(const Writer *writer, const Node *node) {
  static const char *const names[] = {[PASSED_ROUTINE] = "routine",
                                      [PASSED_SELF] = "self",
                                      [PASSED_CONTEXT] = "context",
                                      [PASSED_FIRST] = "first",
                                      "second"};
  if (head_place(node->imm))
    fprintf(writer->out, "w%d = caller[%d];\n", node->location, head_place(node->imm));
  else
    fprintf(writer->out, "w%d = %s;\n", node->location, names[node->imm]);
}

/* The allocator has moved a call's inputs to the registers that the TargetMachine names. */
typedef struct {
  char function[sizeof "*(M8 *)(w15 + 0xffffffffffffffff)"];
  char arguments[MOST_C_ARGUMENTS][sizeof "(W)s"];
  uint32_t count;
} Callee;

static Callee compiled_callee(const Writer *writer, const Node *call) {
  Callee callee = {.arguments = {"(W)s"}, .count = 1};
  snprintf(callee.function, sizeof callee.function, "*(M8 *)(w%d + %d)", PASSED_ROUTINE, (int)call->imm);
  for (uint32_t i = 0; i < call->input_count; i++) {
    if (head_place(i))
      fprintf(writer->out, "s[%d] = w%u; ", head_place(i), i);
    else
      snprintf(callee.arguments[callee.count++], sizeof *callee.arguments, "w%u", i % FIRST_DOUBLE_REGISTER);
  }
  return callee;
}

static Callee c_callee(const Node *call) {
  Callee callee = {.count = call->input_count};
  snprintf(callee.function, sizeof callee.function, "%#" PRIx64, (uint64_t)call->imm);
  for (uint32_t i = 0; i < call->input_count && i < MOST_C_ARGUMENTS; i++)
    snprintf(callee.arguments[i], sizeof *callee.arguments, call->inputs[i]->rep == REP_DOUBLE ? "d0" : "w%u", i);
  return callee;
}

static void write_plain_call(FILE *out, const Callee *callee, Rep rep) {
  fprintf(out, rep == REP_DOUBLE ? "d0 = ((D (*)(%s" : "w0 = ((W (*)(%s", callee->count ? "" : "void");
  for (uint32_t i = 0; i < callee->count; i++)
    fprintf(out, "%s%c", i ? ", " : "", *callee->arguments[i] == 'd' ? 'D' : 'W');
  fprintf(out, "))%s)(", callee->function);
  for (uint32_t i = 0; i < callee->count; i++) fprintf(out, "%s%s", i ? ", " : "", callee->arguments[i]);
  fputs(");\n", out);
}

static void write_call_with_landing(FILE *out, const Callee *callee) {
  fputs("w0 = CALL_WITH_LANDING(", out);
  for (uint32_t i = 0; i < MOST_C_ARGUMENTS; i++) fprintf(out, "%s, ", i < callee->count ? callee->arguments[i] : "0");
  fprintf(out, "s, %s);\nif (RARE(s[%d])) goto landed;\n", callee->function, HEAD(ending));
}

/* The sampler cannot find a frame from the processor's registers. So while it is on, the anchor is always the running
 * frame, and a word after the slots numbers the call that each frame is in. */
static uint32_t call_number_place(const Graph *graph) { return graph->outgoing_words + graph->slot_count; }

static void write_anchor_for_sampler(const Writer *writer) {
  if (options.jit_log_samples) fputs("ANCHOR = (W)s; __asm__ volatile(\"\" ::: \"memory\");\n", writer->out);
}

static void write_call_number(const Writer *writer, const Node *call) {
  if (!options.jit_log_samples) return;
  MachineCode *code = &writer->job->code;
  VECTOR_PUSH_IN(writer->graph->arena, &code->nodes, (EmittedNode){code->nodes.count + 1, call->cause, call});
  fprintf(writer->out, "s[%u] = %u, ", call_number_place(writer->graph), code->nodes.count);
}

static void write_call(const Writer *writer, const Node *call) {
  Callee callee = call->op == IR_CALL_C ? c_callee(call) : compiled_callee(writer, call);
  write_call_number(writer, call);
  if (call->state) fprintf(writer->out, "s[%d] = here + %u; ", HEAD(site), add_site(writer, call));
  if (call->state && call->op == IR_CALL_C) fputs("ANCHOR = (W)s; ", writer->out);
  ASSERT(!call->state || call->rep != REP_DOUBLE, "the interpreter takes a call's result as a Value");
  if (call->state && call->may_land)
    write_call_with_landing(writer->out, &callee);
  else
    write_plain_call(writer->out, &callee, call->rep);
  if (call->op == IR_CALL_COMPILED) write_anchor_for_sampler(writer);
  if (call->state) fputs("if (RARE(*is_invalid)) goto stale;\n", writer->out);
}

static void write_quiet_call(const Writer *writer, const Node *node, uint32_t first) {
  fputc('(', writer->out);
  write_call_number(writer, node);
  fprintf(writer->out, "((W (*)(W, W))%#" PRIx64 ")(", (uint64_t)node->imm);
  write_input(writer->out, writer->graph, node, first, REP_WORD);
  fputs(", ", writer->out);
  write_input(writer->out, writer->graph, node, first + 1, REP_WORD);
  fputs("));\n", writer->out);
}

/* Blocks */

/* In thousandths, since a decimal point would depend on the locale. */
static int chance_of_first(const BasicBlock *first, const BasicBlock *second) {
  enum { ALL = 1000, LEAST = 1 };
  bool first_is_rare = first->is_cold || first->last->op == IR_EXIT;
  if (first_is_rare != (second->is_cold || second->last->op == IR_EXIT)) return first_is_rare ? LEAST : ALL - LEAST;
  float total = first->frequency + second->frequency, share = first->frequency / total;
  return share >= 0 && share <= 1 ? LEAST + (int)(share * (ALL - 2 * LEAST)) : ALL / 2;
}

static void write_branch(const Writer *writer, const Node *node) {
  BasicBlock *const *successors = node->block->successors;
  fputs("if (CHANCE(", writer->out);
  write_test(writer->out, writer->graph, node);
  fprintf(writer->out, ", 0.%03d)) goto b%u; else goto b%u;\n", chance_of_first(successors[0], successors[1]),
          successors[0]->index, successors[1]->index);
}

static void write_statement(const Writer *writer, const Node *node) {
  bool may_exit = node->op == IR_EXIT_UNLESS || node_is(node, CHECKS);
  if (may_exit) fputs("if (RARE(", writer->out);
  write_operation(writer->out, writer->graph, node);
  fputs(may_exit ? ")) " : ";\n", writer->out);
  if (may_exit) write_goto_exit(writer, node);
}

static void write_node(const Writer *writer, const Node *node) {
  FILE *out = writer->out;
  switch (node->op) {
  case IR_PHI: break;
  case IR_PARAMETER: write_parameter(writer, node); break;
  case IR_CALL_C:
  case IR_CALL_COMPILED: write_call(writer, node); break;
  case IR_CALL_QUIETLY:
    fprintf(out, "w%d = ", node->location);
    write_quiet_call(writer, node, 0);
    break;
  case IR_CALL_QUIETLY_IF:
    fputs("if (RARE(", out);
    write_test(out, writer->graph, node);
    fputs(")) ", out);
    write_quiet_call(writer, node, 2);
    break;
  case IR_EXIT: write_goto_exit(writer, node); break;
  case IR_JUMP_IF: write_branch(writer, node); break;
  case IR_JUMP: fprintf(out, "goto b%u;\n", node->block->successors[0]->index); break;
  case IR_RETURN:
    fputs("return ", out);
    write_input(out, writer->graph, node, 0, REP_WORD);
    fputs(";\n", out);
    break;
  default: write_statement(writer, node);
  }
}

static void write_opening(const Writer *writer) {
  FILE *out = writer->out;
  uint32_t number = writer->job->number;
  fprintf(out, "\nUNIT(u%u) {\nW frame[%u], here = (W)u%u", number,
          HEAD_WORDS + call_number_place(writer->graph) + options.jit_log_samples, number);
  for (int reg = 0; reg < FIRST_DOUBLE_REGISTER; reg++) fprintf(out, ", w%d", reg);
  for (int reg = 0; reg < FIRST_DOUBLE_REGISTER; reg++) fprintf(out, reg ? ", d%d" : ";\nD d%d", reg);
  fprintf(out, ";\nS t;\nM8 *const s = frame + %d;\nconst M1 *const is_invalid = (M1 *)%p;\ns[%d] = (W)caller;\n",
          HEAD_WORDS, (const void *)&writer->job->unit->is_invalid, HEAD(caller));
  if (options.jit_log_samples) fprintf(out, "s[%d] = here; ", HEAD(site));
  write_anchor_for_sampler(writer);
}

static void write_closing(const Writer *writer) {
  VECTOR_EACH (site, &writer->job->code.sites)
    if (!node_is(site->node, CALLS)) write_exit(writer, site);
  fprintf(writer->out, "stale: return LEAVE(s, w0, %d);\nlanded: return LEAVE(s, w0, s[%d]);\n}\n", CALL_RETURNED,
          HEAD(ending));
  uint32_t number = writer->job->number;
  fprintf(writer->out, "extern __typeof__(u%u) " UNIT_SYMBOL " __attribute__((alias(\"u%u\")));\n", number, number,
          number);
}

void cc_write_prelude(FILE *out) {
  fputs(cc_definitions, out);
  fprintf(out, "#define ANCHOR *(M8 *)(*(M8 *)%p + %zu)\n", (void *)&vm.top, offsetof(CompiledRecord, anchor));
  fprintf(out, "#define EXIT ((W (*)(M8 *, W, W, ...))%p)\n", (void *)cc_exit);
  fprintf(out, "#define LEAVE ((W (*)(M8 *, W, W))%p)\n", (void *)cc_leave);
  fprintf(out, "#define CALL_WITH_LANDING ((W (*)(W, W, W, W, W, W, M8 *, W))%p)\n", (void *)cc_call_with_landing);
}

void cc_write_source(Job *job) {
  char *text = NULL;
  size_t size;
  Writer writer = {open_memstream(&text, &size), job, &job->graph};
  if (writer.out) {
    write_opening(&writer);
    EACH_BLOCK (block, &job->graph) {
      fprintf(writer.out, "b%u:\n", block->index);
      EACH_NODE (node, block) write_node(&writer, node);
    }
    write_closing(&writer);
  }
  if (writer.out && fclose(writer.out) == 0)
    job->source = arena_copy(&job->arena, text, size + 1);
  else
    job->refusal = "there is no memory for its source";
  free(text);
}
