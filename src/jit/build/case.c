/* A `case` on literals: a search that is balanced by how often each arm has been taken. */
#include "jit/build/builder.h"

enum { LINEAR_ARMS = 3 };

typedef struct {
  CaseArm arm;
  float share;
} Arm;

static uint32_t times_taken(const Builder *b, const CaseTable *table, uint32_t arm) {
  return case_counter(b->frame->routine, table, arm)->taken;
}

static bool is_compiled(const Builder *b, const CaseTable *table, uint32_t arm) {
  return times_taken(b, table, arm) || b->job->compiles_cold_code || failures_here(b) > table->count;
}

static float share_of(const Arm *arms, uint32_t count) {
  float share = 0;
  for (uint32_t i = 0; i < count; i++) share += arms[i].share;
  return share;
}

static uint32_t middle_of(const Arm *arms, uint32_t count) {
  float left = share_of(arms, count) / 2 - arms[0].share;
  uint32_t middle = 1;
  for (; middle + 1 < count && left > arms[middle].share / 2; middle++) left -= arms[middle].share;
  return middle;
}

static void search(Builder *b, Node *key, const Arm *arms, uint32_t count, Label *absent) {
  Label later = {0};
  if (count > LINEAR_ARMS) {
    uint32_t middle = middle_of(arms, count);
    branch(b, compare(b, IF_LESS, key, constant(b, arms[middle].arm.key)), &later, 0.5F);
    search(b, key, arms, middle, absent);
    reach(b, &later, NULL);
    search(b, key, arms + middle, count - middle, absent);
    return;
  }
  for (uint32_t i = 0; i < count; i++) {
    branch(b, compare(b, IF_EQUAL, key, constant(b, arms[i].arm.key)), &later, 0.5F);
    weigh(b, arms[i].share);
    jump_to_pc(b, arms[i].arm.target);
    reach(b, &later, NULL);
  }
  jump(b, absent, NULL);
}

static void build_otherwise(Builder *b, Node *key, const CaseTable *table) {
  Label other = {0};
  for (uint32_t i = 0; i < table->count; i++)
    if (!is_compiled(b, table, i))
      check(b, negate(compare(b, IF_EQUAL, key, constant(b, table->arms[i].key))), NULL, EXIT_NEVER_RAN);
  check_equal_only_to_itself(b, key, &other);
  jump_to_pc(b, table->otherwise);
  reach(b, &other, NULL);
}

/* Whatever the search misses goes on to the `when` tests, which are right for any value. */
void build_case(Builder *b, Node *key, const CaseTable *table) {
  if (!rely_on_operator_everywhere(b, OP_CASE_EQUAL)) return;
  Arm *arms = ARENA_NEW(b->arena, Arm, table->count);
  uint32_t count = 0;
  float total = 1;
  for (uint32_t i = 0; i < table->count + 2; i++) total += (float)times_taken(b, table, i);
  for (uint32_t i = 0; i < table->count; i++)
    if (is_compiled(b, table, i)) arms[count++] = (Arm){table->arms[i], ((float)times_taken(b, table, i) + 1) / total};
  Label absent = {0};
  search(b, key, arms, count, &absent);
  reach(b, &absent, NULL);
  weigh(b, ((float)times_taken(b, table, table->count) + (float)times_taken(b, table, table->count + 1) + 1) / total);
  if (is_compiled(b, table, table->count)) build_otherwise(b, key, table);
  if (!is_compiled(b, table, table->count + 1)) exit_now(b, EXIT_NEVER_RAN);
}
