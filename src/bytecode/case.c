/* `case ... when`. The tests come first, then the `else`, then the other bodies. When every condition is an
 * immediate, a jump table goes before the tests, which remain for subjects that it does not cover. */
#include <stdlib.h>

#include "bytecode/compiler.h"

enum { NO_TABLE = -1 };

static bool is_table_key(Value v) {
  return value_is_fixnum(v) || value_is_symbol(v) || v == VALUE_NIL || v == VALUE_TRUE || v == VALUE_FALSE;
}

static int compare_arms(const void *a, const void *b) {
  const CaseArm *left = a;
  const CaseArm *right = b;
  if (left->key != right->key) return (intptr_t)left->key < (intptr_t)right->key ? -1 : 1;
  return (left->target > right->target) - (left->target < right->target);
}

void case_arms_sort(CaseArm *arms, uint32_t count) { qsort(arms, count, sizeof *arms, compare_arms); }

/* Sorts them and keeps the first clause's for each key. Returns how many are left. */
static uint32_t sort_arms(CaseArm *arms, uint32_t count) {
  case_arms_sort(arms, count);
  uint32_t kept = 0;
  for (uint32_t i = 0; i < count; i++)
    if (!kept || arms[kept - 1].key != arms[i].key) arms[kept++] = arms[i];
  return kept;
}

/* Until the bodies are compiled, an arm's target is the number of its clause. */
static int64_t emit_table(Compiler *c, const pm_case_node_t *node, Register subject) {
  VECTOR(CaseArm) arms = {0};
  for (uint32_t i = 0; i < node->conditions.size; i++) {
    EACH_NODE (condition, &AS(when, node->conditions.nodes[i])->conditions) {
      Value key = constant_value(c, condition);
      if (!is_table_key(key)) return NO_TABLE;
      VECTOR_PUSH_IN(&c->unit->arena, &arms, (CaseArm){key, i});
    }
  }
  if (!arms.count || !c->is_reachable) return NO_TABLE;
  Code *code = c->code;
  uint32_t count = sort_arms(arms.items, arms.count);
  VECTOR_PUSH(&code->cases,
              (CaseTable){memory_copy(arms.items, count * sizeof(CaseArm)), count, 0, code->counter_count});
  code->counter_count += count + 2;
  emit_op(c, OP_CASE, subject, 0, 0, code->cases.count - 1);
  return code->cases.count - 1;
}

static void resolve_table(CaseTable *table, const uint32_t *bodies, uint32_t otherwise) {
  table->otherwise = otherwise;
  for (uint32_t i = 0; i < table->count; i++) table->arms[i].target = bodies[table->arms[i].target];
}

/* `subject` is DISCARDED in a `case` that has none. */
static void compile_test(Compiler *c, Node *condition, Register subject, Label *body) {
  Register test = c->next_register;
  c->node = condition;
  if (node_is(condition, PM_SPLAT_NODE)) {
    push_splat(c, condition);
    if (subject != DISCARDED) push_copy(c, subject);
    jump_on(c, OP_JUMP_IF, reduce_by_runtime(c, RUNTIME_ANY_MATCHES, test), body);
  } else if (subject == DISCARDED) {
    compile_branch(c, condition, true, body);
  } else {
    compile_read_only(c, condition, new_temporary(c));
    emit_binary(c, SYM("==="), CALL_ON_SELF, test, test, subject);
    jump_on(c, OP_JUMP_IF, test, body);
  }
  c->next_register = test;
}

static Register compile_subject(Compiler *c, const pm_case_node_t *node) {
  if (!node->predicate) return DISCARDED;
  Register subject = compile_operand(c, node->predicate);
  EACH_NODE (clause, &node->conditions)
    EACH_NODE (condition, &AS(when, clause)->conditions) subject = keep_across(c, subject, condition);
  return subject;
}

void compile_case(Compiler *c, const pm_case_node_t *node, Register destination) {
  NodeList *clauses = &node->conditions;
  Label *labels = ARENA_NEW(&c->unit->arena, Label, clauses->size);
  uint32_t *bodies = ARENA_NEW(&c->unit->arena, uint32_t, clauses->size);
  Label done = {0};
  Register subject = compile_subject(c, node);
  int64_t table = node->predicate ? emit_table(c, node, subject) : NO_TABLE;
  for (size_t i = 0; i < clauses->size; i++)
    EACH_NODE (condition, &AS(when, clauses->nodes[i])->conditions) compile_test(c, condition, subject, &labels[i]);
  uint32_t otherwise = next_pc(c);
  cover_clause(c, &node->base, clauses->size, (Node *)node->else_clause, node->else_clause);
  compile_into(c, node->else_clause, destination);
  for (size_t i = 0; i < clauses->size; i++) {
    jump_to(c, &done);
    place_label(c, &labels[i]);
    bodies[i] = next_pc(c);
    cover_clause(c, &node->base, i, clauses->nodes[i], AS(when, clauses->nodes[i])->statements);
    compile_into(c, AS(when, clauses->nodes[i])->statements, destination);
  }
  place_label(c, &done);
  if (table != NO_TABLE) resolve_table(&c->code->cases.items[table], bodies, otherwise);
}
