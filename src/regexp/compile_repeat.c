/* Repeats. One of a single character is a span, a small one is written out, and the rest are loops.
 *
 * A memoising program has no spans and no counters, since their state is more than a place in the code and a
 * position: it writes every counted repeat out, to the same effect. */
#include "regexp/compiler.h"

static bool emit_span(Compiler *compiler, Node *node, bool is_possessive) {
  if (compiler->memoises || (node->is_lazy && node->min != node->max)) return false;
  int32_t set = single_character_set(compiler, node->child);
  if (set == RX_NONE) return false;
  emit(compiler, (RxInstruction){RX_SPAN, .flag = is_possessive, .a = set, .b = node->min, .c = node->max});
  return true;
}

bool compile_possessive_span(Compiler *compiler, Node *node) {
  return node->kind == NODE_REPEAT && emit_span(compiler, node, true);
}

/* One turn of a loop, which goes to `done` if it consumed nothing. */
static void compile_checked_turn(Compiler *compiler, Node *body, Label *done) {
  if (!body->may_be_empty) {
    compile_node(compiler, body);
    return;
  }
  int32_t outer = compiler->turn_start;
  int32_t start = compiler->turn_start = new_register(compiler);
  emit(compiler, (RxInstruction){RX_SAVE, .a = start});
  compile_node(compiler, body);
  emit_branch(compiler, (RxInstruction){RX_IF_EMPTY, .flag = body->has_own_group, .a = start}, done);
  compiler->turn_start = outer;
}

/* `body*`, or with `at_least_once` `body+`. */
static void compile_loop(Compiler *compiler, const Node *node, bool at_least_once, Label *done) {
  Label first_turn = NEW_LABEL;
  if (at_least_once) emit_branch(compiler, (RxInstruction){.op = RX_JUMP}, &first_turn);
  int32_t top = next_address(compiler);
  emit_split(compiler, done, node->is_lazy);
  bind_label(compiler, first_turn);
  compile_checked_turn(compiler, node->child, done);
  emit(compiler, (RxInstruction){RX_JUMP, .a = top});
}

static void compile_counted_loop(Compiler *compiler, const Node *node, Label *done) {
  int32_t count = new_register(compiler);
  emit(compiler, (RxInstruction){RX_LOAD, .a = count, .b = 0});
  int32_t top =
      emit(compiler, (RxInstruction){RX_COUNT, .flag = node->is_lazy, .a = count, .b = node->min, .c = node->max});
  emit_branch(compiler, (RxInstruction){.op = RX_JUMP}, done);
  compile_checked_turn(compiler, node->child, done);
  emit(compiler, (RxInstruction){RX_INCREMENT, .a = count});
  emit(compiler, (RxInstruction){RX_JUMP, .a = top});
}

/* With `as_loop`, an empty turn ends it, as it would the loop that this stands for. */
static void compile_written_out(Compiler *compiler, const Node *node, bool as_loop, Label *done) {
  bool is_endless = node->max == UNBOUNDED;
  /* The last required turn can be the loop's first, unless being empty would end the loop. */
  bool shares_turn = is_endless && node->min > 0 && (as_loop || !node->child->may_be_empty);
  int32_t copies = is_endless ? node->min - shares_turn : node->max;
  for (int32_t i = 0; i < copies; i++) {
    if (i >= node->min) emit_split(compiler, done, node->is_lazy);
    if (as_loop)
      compile_checked_turn(compiler, node->child, done);
    else
      compile_node(compiler, node->child);
  }
  if (is_endless) compile_loop(compiler, node, shares_turn, done);
}

void compile_repeat(Compiler *compiler, Node *node) {
  if (emit_span(compiler, node, false)) return;
  Label done = NEW_LABEL;
  bool needs_count = node->min > 1 || node->max != UNBOUNDED;
  if (!repeat_is_small(node) && needs_count && !compiler->memoises)
    compile_counted_loop(compiler, node, &done);
  else
    compile_written_out(compiler, node, !repeat_is_small(node), &done);
  bind_label(compiler, done);
}
