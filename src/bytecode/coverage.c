/* Emitting the instructions that count lines, branches and calls. Where a branch is said to be follows CRuby. */
#include "bytecode/coverage.h"

#include "bytecode/compiler.h"
#include "object/array.h"
#include "object/hash.h"

Value (*coverage_record_for)(const Source *source);
bool coverage_is_counting;

static Value wanted(const Compiler *c, int kind) {
  return c->unit->coverage ? array_at(c->unit->coverage, kind) : VALUE_NIL;
}

static void extend_to(Value array, int64_t size) {
  if (size > array_size(array)) array_resize(array, size);
}

void cover_source(Compiler *c) {
  const Source *source = c->unit->source;
  Value record = source->coverage ? source->coverage : coverage_record_for ? coverage_record_for(source) : VALUE_NIL;
  if (value_is_nil(record)) return;
  value_store(c->unit, &c->unit->coverage, record);
  value_store(c->unit, &c->unit->decisions, hash_new_by_identity());
  Value lines = wanted(c, COVERAGE_LINES);
  if (value_is_nil(lines) || !source->size) return;
  /* An eval's last line may be the middle of one of its file's. */
  extend_to(lines, source->outer_count ? line_at(c, source->size) - 1 : line_at(c, source->size - 1));
}

static void emit_count(Compiler *c, Value counts, int64_t index, Value log) {
  Register first = push_value(c, counts);
  push_value(c, value_from_int(index));
  push_value(c, log);
  call_runtime(c, RUNTIME_COUNT, DISCARDED, first);
}

void cover_line(Compiler *c, int32_t line) {
  Value lines = wanted(c, COVERAGE_LINES);
  if (value_is_nil(lines) || line < 1) return;
  extend_to(lines, line);
  if (value_is_nil(array_at(lines, line - 1))) array_put(lines, line - 1, value_from_int(0));
  emit_count(c, lines, line - 1, wanted(c, COVERAGE_NEW_LINES));
}

static uint32_t end_of(pm_location_t place) { return place.start + place.length; }

static Value span_of(const Compiler *c, pm_location_t place) {
  Value span = array_new();
  for (int i = 0; i < 2; i++) {
    pm_line_column_t at = place_at(c, i ? end_of(place) : place.start);
    array_append(span, ARRAY_OF(value_from_int(at.line), value_from_int(at.column)));
  }
  return span;
}

void cover_calls(Compiler *c) {
  Value methods = wanted(c, COVERAGE_METHODS);
  if (value_is_nil(methods) || (c->code->kind != CODE_METHOD && c->code->kind != CODE_BLOCK)) return;
  hash_store(methods, (Value)c->code, span_of(c, c->node->location));
  call_runtime(c, RUNTIME_COUNT_CALL, DISCARDED, push_value(c, wanted(c, COVERAGE_CALLS)));
}

/* The code of an `ensure` clause is compiled more than once, and all its copies count as one. */
static Value arms_of(Compiler *c, Node *node, Symbol kind, pm_location_t place) {
  Value decision = hash_lookup(c->unit->decisions, value_from_int(node->node_id));
  if (decision == VALUE_UNDEF) {
    decision = ARRAY_OF(value_from_symbol(kind), span_of(c, place), array_new());
    hash_store(c->unit->decisions, value_from_int(node->node_id), decision);
    array_push(wanted(c, COVERAGE_BRANCHES), decision);
  }
  return array_at(decision, 2);
}

static void cover_arm(Compiler *c, Value arms, int64_t index, Symbol kind, pm_location_t place) {
  extend_to(arms, index + 1);
  if (value_is_nil(array_at(arms, index)))
    array_put(arms, index, ARRAY_OF(value_from_int(0), value_from_symbol(kind), span_of(c, place)));
  emit_count(c, array_at(arms, index), 0, VALUE_NIL);
}

static bool ignores_branches(const Compiler *c) { return value_is_nil(wanted(c, COVERAGE_BRANCHES)); }

/* That of `body`, or of the statements in it if it is an `else`. */
static pm_location_t place_of(const void *body, pm_location_t if_empty) {
  if (node_is(body, PM_ELSE_NODE)) return place_of(AS(else, body)->statements, ((Node *)body)->location);
  return body ? ((Node *)body)->location : if_empty;
}

void cover_choice(Compiler *c, Node *node, Node *condition, const void *body, bool is_then) {
  if (ignores_branches(c) || constant_value(c, unwrap(condition)) != VALUE_UNDEF) return;
  bool is_if = node_is(node, PM_IF_NODE);
  pm_location_t if_empty = is_if && is_then ? (pm_location_t){end_of(condition->location), 0} : node->location;
  cover_arm(c, arms_of(c, node, is_if ? SYM("if") : SYM("unless"), node->location), is_if != is_then,
            is_then ? SYM("then") : SYM("else"), place_of(body, if_empty));
}

void cover_loop(Compiler *c, Node *node, const void *body) {
  if (ignores_branches(c)) return;
  Value arms = arms_of(c, node, node_is(node, PM_WHILE_NODE) ? SYM("while") : SYM("until"), node->location);
  cover_arm(c, arms, 0, SYM("body"), place_of(body, node->location));
}

void cover_clause(Compiler *c, Node *node, size_t index, Node *clause, const void *body) {
  if (ignores_branches(c)) return;
  Symbol kind = node_is(clause, PM_WHEN_NODE) ? SYM("when") : node_is(clause, PM_IN_NODE) ? SYM("in") : SYM("else");
  cover_arm(c, arms_of(c, node, SYM("case"), node->location), (int64_t)index, kind,
            place_of(body, (clause ? clause : node)->location));
}

static pm_location_t place_without_block(const pm_call_node_t *call) {
  uint32_t end = call->closing_loc.length ? end_of(call->closing_loc)
                 : call->arguments        ? end_of(call->arguments->base.location)
                                          : end_of(call->message_loc);
  return (pm_location_t){call->base.location.start, end - call->base.location.start};
}

void cover_safe_call(Compiler *c, Node *node, Register receiver) {
  if (ignores_branches(c)) return;
  pm_location_t place = node_is(node, PM_CALL_NODE) ? place_without_block(AS(call, node)) : node->location;
  Value arms = arms_of(c, node, SYM("&."), place);
  Label is_nil = {0}, done = {0};
  jump_on(c, OP_JUMP_IF_NIL, receiver, &is_nil);
  cover_arm(c, arms, 0, SYM("then"), place);
  jump_to(c, &done);
  place_label(c, &is_nil);
  cover_arm(c, arms, 1, SYM("else"), place);
  place_label(c, &done);
}
