/* Pattern matching. A pattern goes on if it matches, and otherwise jumps to a label. */
#include "bytecode/compiler.h"
#include "object/array.h"

typedef struct {
  Compiler *c;
  Register subject;       /* Of the whole match. */
  Register deconstructed; /* What its `deconstruct` gave, which is asked only once; nil until then. */
  Register reason;        /* Why a lone pattern failed, for its error; DISCARDED if nothing will ask. */
} Matcher;

static void match(Matcher *m, Node *pattern, Register subject, Label *failed);

static void fail_because(Matcher *m, Mismatch mismatch, Register a, Register b, Label *failed) {
  Compiler *c = m->c;
  if (m->reason != DISCARDED) {
    Register first = push_value(c, value_from_int(mismatch));
    push_copy(c, a);
    push_copy(c, b);
    emit_op(c, OP_NEW_ARRAY, m->reason, first, 3, 0);
  }
  jump_to(c, failed);
}

/* Fails unless `test` is truthy. `a` and `b` are the mismatch's details; SELF stands in for one it lacks. */
static void require(Matcher *m, Register test, Mismatch mismatch, Register a, Register b, Label *failed) {
  if (m->reason == DISCARDED) {
    jump_on(m->c, OP_JUMP_UNLESS, test, failed);
    return;
  }
  Label passed = {0};
  jump_on(m->c, OP_JUMP_IF, test, &passed);
  fail_because(m, mismatch, a, b, failed);
  place_label(m->c, &passed);
}

static Register push_binary(Compiler *c, Symbol name, Register left, Register right) {
  Register result = new_temporary(c);
  emit_binary(c, name, 0, result, left, right);
  c->next_register = result + 1;
  return result;
}

static Register push_integer(Compiler *c, size_t n) { return push_value(c, value_from_int((int64_t)n)); }

static void match_value(Matcher *m, Node *node, Register subject, Label *failed) {
  Register pattern = new_temporary(m->c);
  compile_read_only(m->c, node, pattern);
  require(m, push_binary(m->c, SYM("==="), pattern, subject), MISMATCH_VALUE, pattern, subject, failed);
}

/* Sends `name` to the subject in `first`, with `keys` unless that is VALUE_UNDEF. Leaves false there if the
 * subject does not respond, and otherwise the result, once `check` has passed it. */
static void ask_to_deconstruct(Compiler *c, Register first, Symbol name, Value keys, RuntimeFunction check) {
  Label declined = {0};
  Register subject = push_copy(c, first);
  Register asked = push_copy(c, first);
  push_value(c, value_from_symbol(name));
  finish_call(c, OP_SEND, &(Call){.info = {.name = SYM("respond_to?"), .argument_count = 1}, .first = asked}, asked);
  emit_op(c, OP_IS_TRUTHY, first, asked, 0, 0);
  jump_on(c, OP_JUMP_UNLESS, first, &declined);
  c->next_register = subject + 1;
  if (keys != VALUE_UNDEF) {
    Register argument = push_value(c, keys);
    if (keys != VALUE_NIL) reduce_by_runtime(c, RUNTIME_COPY_ARRAY, argument);
  }
  finish_call(c, OP_SEND, &(Call){.info = {.name = name, .argument_count = keys != VALUE_UNDEF}, .first = subject},
              first);
  c->next_register = first + 1;
  reduce_by_runtime(c, check, first);
  place_label(c, &declined);
}

static Register deconstruct(Matcher *m, Node *constant, Register subject, Label *failed) {
  Compiler *c = m->c;
  if (constant) match_value(m, constant, subject, failed);
  bool is_shared = subject == m->subject;
  Label known = {0};
  Register array = new_temporary(c);
  if (is_shared) {
    Label unknown = {0};
    deliver(c, array, m->deconstructed);
    jump_on(c, OP_JUMP_IF_NIL, array, &unknown);
    jump_to(c, &known);
    place_label(c, &unknown);
  }
  c->next_register = array;
  ask_to_deconstruct(c, push_copy(c, subject), SYM("deconstruct"), VALUE_UNDEF, RUNTIME_CHECK_DECONSTRUCTED);
  if (is_shared) deliver(c, m->deconstructed, array);
  place_label(c, &known);
  require(m, array, MISMATCH_DECONSTRUCT, subject, SELF, failed);
  return array;
}

/* Returns how many more items than `length` there are. */
static Register require_length(Matcher *m, Register array, size_t length, bool is_exact, Label *failed) {
  Compiler *c = m->c;
  Register size = new_temporary(c);
  emit_op(c, OP_ARRAY_SIZE, size, array, 0, 0);
  Register wanted = push_integer(c, length);
  Register test = push_binary(c, is_exact ? SYM("==") : SYM(">="), size, wanted);
  require(m, test, is_exact ? MISMATCH_LENGTH : MISMATCH_LEAST_LENGTH, array, wanted, failed);
  return is_exact ? DISCARDED : push_binary(c, SYM("-"), size, wanted);
}

/* Matches the items from `start + offset` on; `start` may be DISCARDED for 0. */
static void match_items(Matcher *m, NodeList *patterns, Register array, Register start, size_t offset, Label *failed) {
  Compiler *c = m->c;
  EACH_NODE (pattern, patterns) {
    Register item = push_integer(c, offset++);
    if (start != DISCARDED) emit_binary(c, SYM("+"), 0, item, item, start);
    emit_op(c, OP_ARRAY_AT, item, array, item, 0);
    match(m, pattern, item, failed);
    c->next_register = item;
  }
}

static void bind_slice(Compiler *c, Node *splat, Register array, Register before, Register after) {
  if (!node_is(splat, PM_SPLAT_NODE) || !AS(splat, splat)->expression) return;
  Register first = push_copy(c, array);
  push_copy(c, before);
  push_copy(c, after);
  assign_to_target(c, AS(splat, splat)->expression, reduce_by_runtime(c, RUNTIME_SLICE, first));
}

static void match_array(Matcher *m, const pm_array_pattern_node_t *node, Register subject, Label *failed) {
  Compiler *c = m->c;
  Register array = deconstruct(m, node->constant, subject, failed);
  Register spare = require_length(m, array, node->requireds.size + node->posts.size, !node->rest, failed);
  match_items(m, &node->requireds, array, DISCARDED, 0, failed);
  if (!node->rest) return;
  Register before = push_integer(c, node->requireds.size);
  bind_slice(c, node->rest, array, before, push_integer(c, node->posts.size));
  match_items(m, &node->posts, array, spare, node->requireds.size, failed);
}

static void match_find(Matcher *m, const pm_find_pattern_node_t *node, Register subject, Label *failed) {
  Compiler *c = m->c;
  Label advance = {0};
  Label found = {0};
  Register array = deconstruct(m, node->constant, subject, failed);
  Register spare = require_length(m, array, node->requireds.size, false, failed);
  Register start = push_integer(c, 0);
  uint32_t head = next_pc(c);
  require(m, push_binary(c, SYM("<="), start, spare), MISMATCH_FIND, array, SELF, failed);
  match_items(m, &node->requireds, array, start, 0, &advance);
  jump_to(c, &found);
  place_label(c, &advance);
  emit_binary(c, SYM("+"), 0, start, start, push_integer(c, 1));
  jump_back(c, head);
  place_label(c, &found);
  Register length = push_integer(c, node->requireds.size);
  Register after = push_binary(c, SYM("-"), spare, start);
  Register zero = push_integer(c, 0);
  bind_slice(c, (Node *)node->left, array, zero, push_binary(c, SYM("+"), after, length));
  bind_slice(c, (Node *)node->right, array, push_binary(c, SYM("+"), start, length), zero);
}

static Value pattern_keys(Compiler *c, const pm_hash_pattern_node_t *node) {
  Value keys = array_new();
  EACH_NODE (element, &node->elements) {
    Value key = constant_value(c, AS(assoc, element)->key);
    if (key == VALUE_UNDEF) compile_error(c, "symbol literal with interpolation is not allowed");
    array_push(keys, key);
  }
  value_header(keys)->flags |= FLAG_FROZEN;
  return keys;
}

static void match_entry(Matcher *m, Node *pattern, Register hash, Value key, Label *failed) {
  Compiler *c = m->c;
  Register name = push_value(c, key);
  require(m, push_binary(c, SYM("key?"), hash, name), MISMATCH_KEY, hash, name, failed);
  match(m, pattern, push_binary(c, SYM("[]"), hash, name), failed);
  c->next_register = name;
}

static Register push_other_entries(Compiler *c, Register hash, Value keys) {
  Register first = push_copy(c, hash);
  push_value(c, keys);
  return reduce_by_runtime(c, RUNTIME_HASH_WITHOUT, first);
}

static void require_empty(Matcher *m, Register hash, Mismatch mismatch, Label *failed) {
  Register test = new_temporary(m->c);
  finish_call(m->c, OP_SEND, &(Call){.info.name = SYM("empty?"), .first = hash}, test);
  require(m, test, mismatch, hash, SELF, failed);
}

static void match_hash(Matcher *m, const pm_hash_pattern_node_t *node, Register subject, Label *failed) {
  Compiler *c = m->c;
  if (node->constant) match_value(m, node->constant, subject, failed);
  Value keys = pattern_keys(c, node);
  Node *rest = node_is(node->rest, PM_ASSOC_SPLAT_NODE) ? AS(assoc_splat, node->rest)->value : NULL;
  bool refuses_rest = node_is(node->rest, PM_NO_KEYWORDS_PARAMETER_NODE);
  Register hash = push_copy(c, subject);
  ask_to_deconstruct(c, hash, SYM("deconstruct_keys"), rest || refuses_rest || !node->elements.size ? VALUE_NIL : keys,
                     RUNTIME_CHECK_DECONSTRUCTED_KEYS);
  require(m, hash, MISMATCH_DECONSTRUCT_KEYS, subject, SELF, failed);
  for (size_t i = 0; i < node->elements.size; i++)
    match_entry(m, AS(assoc, node->elements.nodes[i])->value, hash, array_at(keys, (int64_t)i), failed);
  if (rest)
    assign_to_target(c, rest, push_other_entries(c, hash, keys));
  else if (!node->elements.size && (refuses_rest || !node->rest))
    require_empty(m, hash, MISMATCH_NOT_EMPTY, failed);
  else if (refuses_rest)
    require_empty(m, push_other_entries(c, hash, keys), MISMATCH_REST_NOT_EMPTY, failed);
}

static void match_either(Matcher *m, const pm_alternation_pattern_node_t *node, Register subject, Label *failed) {
  Label second = {0};
  Label matched = {0};
  match(m, node->left, subject, &second);
  jump_to(m->c, &matched);
  place_label(m->c, &second);
  match(m, node->right, subject, failed);
  place_label(m->c, &matched);
}

static void match_guarded(Matcher *m, const pm_statements_node_t *pattern, Node *guard, bool truth, Register subject,
                          Label *failed) {
  Label passed = {0};
  match(m, (Node *)pattern, subject, failed);
  compile_branch(m->c, guard, truth, &passed);
  fail_because(m, MISMATCH_GUARD, SELF, SELF, failed);
  place_label(m->c, &passed);
}

/* As unwrap does, but a pin stays: what is inside it is an expression. */
static Node *unwrap_pattern(Node *pattern) {
  if (node_is(pattern, PM_PARENTHESES_NODE)) return unwrap_pattern(AS(parentheses, pattern)->body);
  if (node_is(pattern, PM_STATEMENTS_NODE)) return unwrap_pattern(AS(statements, pattern)->body.nodes[0]);
  return node_is(pattern, PM_IMPLICIT_NODE) ? AS(implicit, pattern)->value : pattern;
}

static void match(Matcher *m, Node *pattern, Register subject, Label *failed) {
  check_stack();
  Register first_free = m->c->next_register;
  Node *node = unwrap_pattern(pattern);
  switch (node->type) {
  case PM_LOCAL_VARIABLE_TARGET_NODE: assign_to_target(m->c, node, subject); break;
  case PM_ARRAY_PATTERN_NODE: match_array(m, AS(array_pattern, node), subject, failed); break;
  case PM_FIND_PATTERN_NODE: match_find(m, AS(find_pattern, node), subject, failed); break;
  case PM_HASH_PATTERN_NODE: match_hash(m, AS(hash_pattern, node), subject, failed); break;
  case PM_ALTERNATION_PATTERN_NODE: match_either(m, AS(alternation_pattern, node), subject, failed); break;
  case PM_IF_NODE: match_guarded(m, AS(if, node)->statements, AS(if, node)->predicate, true, subject, failed); break;
  case PM_UNLESS_NODE:
    match_guarded(m, AS(unless, node)->statements, AS(unless, node)->predicate, false, subject, failed);
    break;
  case PM_CAPTURE_PATTERN_NODE:
    match(m, AS(capture_pattern, node)->value, subject, failed);
    assign_to_target(m->c, (Node *)AS(capture_pattern, node)->target, subject);
    break;
  default: match_value(m, node, subject, failed);
  }
  m->c->next_register = first_free;
}

static Matcher begin_match(Compiler *c, Node *subject, bool explains) {
  Matcher m = {.c = c, .subject = push_node(c, subject)};
  m.deconstructed = push_value(c, VALUE_NIL);
  m.reason = explains ? new_temporary(c) : DISCARDED;
  return m;
}

static void raise_no_match(const Matcher *m, Register destination) {
  Register first = push_copy(m->c, m->subject);
  if (m->reason != DISCARDED) push_copy(m->c, m->reason);
  call_runtime(m->c, RUNTIME_RAISE_NO_MATCH, destination, first);
}

void compile_case_match(Compiler *c, const pm_case_match_node_t *node, Register destination) {
  Label done = {0};
  Matcher m = begin_match(c, node->predicate, node->conditions.size == 1 && !node->else_clause);
  size_t index = 0;
  EACH_NODE (clause, &node->conditions) {
    Label failed = {0};
    match(&m, AS(in, clause)->pattern, m.subject, &failed);
    cover_clause(c, &node->base, index++, clause, AS(in, clause)->statements);
    compile_into(c, AS(in, clause)->statements, destination);
    jump_to(c, &done);
    place_label(c, &failed);
  }
  cover_clause(c, &node->base, index, (Node *)node->else_clause, node->else_clause);
  if (node->else_clause)
    compile_into(c, node->else_clause, destination);
  else
    raise_no_match(&m, destination);
  place_label(c, &done);
}

static void compile_lone_match(Compiler *c, Node *subject, Node *pattern, bool is_required, Register destination) {
  Label failed = {0};
  Label done = {0};
  Matcher m = begin_match(c, subject, is_required);
  match(&m, pattern, m.subject, &failed);
  load_value(c, destination, is_required ? VALUE_NIL : VALUE_TRUE);
  jump_to(c, &done);
  place_label(c, &failed);
  if (is_required)
    raise_no_match(&m, destination);
  else
    load_value(c, destination, VALUE_FALSE);
  place_label(c, &done);
}

void compile_match_predicate(Compiler *c, const pm_match_predicate_node_t *node, Register destination) {
  compile_lone_match(c, node->value, node->pattern, false, destination);
}

void compile_match_required(Compiler *c, const pm_match_required_node_t *node, Register destination) {
  compile_lone_match(c, node->value, node->pattern, true, destination);
}
