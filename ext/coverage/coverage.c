/* The records of the files that Coverage is measuring, for lib/stdlib/coverage.rb. See bytecode/coverage.h.
 * Programs get only copies, since the compiled code trusts what is in a record. */
#include "bytecode/coverage.h"

#include "../libraries.h"
#include "core/proc/proc.h"
#include "vm/unwind.h"

static struct {
  Value records; /* A Hash by path, or false while nothing is measured. */
  bool lines, new_lines, branches, methods, evals;
} state;

static Value record_new(void) {
  return ARRAY_OF(state.lines || state.new_lines ? array_new() : VALUE_NIL, state.new_lines ? array_new() : VALUE_NIL,
                  state.branches ? array_new() : VALUE_NIL, state.methods ? hash_new_by_identity() : VALUE_NIL,
                  state.methods ? hash_new_by_identity() : VALUE_NIL);
}

/* A file that is loaded again starts afresh, and an eval adds to the file that it names. */
static Value record_for(const Source *source) {
  bool is_eval = source->outer_count || source->binding;
  if (is_eval && (!state.evals || !source->size)) return VALUE_NIL;
  if (!is_eval || hash_lookup(state.records, source->path) == VALUE_UNDEF)
    hash_store(state.records, source->path, record_new());
  return hash_lookup(state.records, source->path);
}

/* (lines, oneshot lines, branches, methods, evals) */
static Value counters_set_up(UNUSED Value self, Args args, UNUSED Block block) {
  bool *wanted[] = {&state.lines, &state.new_lines, &state.branches, &state.methods, &state.evals};
  for (int i = 0; i < args.count; i++) *wanted[i] = value_is_truthy(args.values[i]);
  state.records = hash_new();
  coverage_record_for = record_for;
  return VALUE_NIL;
}

static Value counters_discard(UNUSED Value self) {
  state.records = VALUE_FALSE;
  coverage_record_for = NULL;
  coverage_is_counting = false;
  return VALUE_NIL;
}

static Value counters_set_counting(UNUSED Value self, Value is_counting) {
  coverage_is_counting = value_is_truthy(is_counting);
  return is_counting;
}

static Value deep_copy(Value value) {
  if (!value_is_array(value)) return value;
  Value copy = array_copy(value);
  for (int64_t i = 0; i < array_size(copy); i++) array_put(copy, i, deep_copy(array_at(copy, i)));
  return copy;
}

static void note_method(Value results, const Method *method, Value calls) {
  const Routine *body = method_routine(method);
  Value record = body ? hash_lookup(state.records, body->code->path) : VALUE_UNDEF;
  Value span = record == VALUE_UNDEF ? record : hash_lookup(array_at(record, COVERAGE_METHODS), (Value)body->code);
  if (span == VALUE_UNDEF) return;
  Value row = ARRAY_OF(calls, (Value)method->original_owner, value_from_symbol(method->original_name));
  array_append(row, span);
  array_push(array_at(hash_lookup(results, body->code->path), COVERAGE_METHODS), row);
}

/* Those that are defined now, and those that were called before they were replaced. */
static void list_methods(Value results) {
  for (uint32_t id = 0; id < class_table_size; id++) {
    const Class *class = class_table[id];
    if (!class) continue;
    TABLE_EACH (entry, &class->methods) note_method(results, (const Method *)entry->value, value_from_int(0));
  }
  for (HashCursor file = {0}; hash_next(state.records, &file);)
    for (HashCursor at = {0}; hash_next(array_at(file.value, COVERAGE_CALLS), &at);)
      note_method(results, (const Method *)at.key, at.value);
}

/* By path: [lines, new lines, branches, methods], a method being [calls, owner, name, span...], perhaps repeated. */
static Value counters_read(UNUSED Value self) {
  Value results = hash_new();
  if (!state.records) return results;
  for (HashCursor at = {0}; hash_next(state.records, &at);) {
    Value result = deep_copy(array_slice(at.value, 0, COVERAGE_METHODS));
    array_push(result, array_new());
    hash_store(results, at.key, result);
  }
  if (state.methods) list_methods(results);
  return results;
}

static void clear_counts(Value counts, int64_t size) {
  for (int64_t i = 0; i < size; i++)
    if (!value_is_nil(array_at(counts, i))) array_put(counts, i, value_from_int(0));
}

static void clear_branches(Value decisions) {
  for (int64_t i = 0; i < array_size(decisions); i++) {
    Value arms = array_at(array_at(decisions, i), 2);
    for (int64_t arm = 0; arm < array_size(arms); arm++)
      if (!value_is_nil(array_at(arms, arm))) clear_counts(array_at(arms, arm), 1);
  }
}

/* A line that has fired once in oneshot mode stays fired. */
static Value counters_clear(UNUSED Value self) {
  for (HashCursor at = {0}; state.records && hash_next(state.records, &at);) {
    Value lines = array_at(at.value, COVERAGE_LINES);
    if (state.lines) clear_counts(lines, array_size(lines));
    if (state.new_lines) array_clear(array_at(at.value, COVERAGE_NEW_LINES));
    if (state.branches) clear_branches(array_at(at.value, COVERAGE_BRANCHES));
    if (state.methods) hash_clear(array_at(at.value, COVERAGE_CALLS));
  }
  return VALUE_NIL;
}

/* The lines of a text that is compiled but never run. */
static Value counters_line_stub(UNUSED Value self, Value text, Value path) {
  text = string_copy(value_to_str(text));
  Source source = {.text = string_bytes(text),
                   .size = string_bytesize(text),
                   .path = string_deduplicated(value_to_path(path)),
                   .real_path = VALUE_NIL,
                   .first_line = 1,
                   .encoding = ENCODING_UTF_8,
                   .coverage = ARRAY_OF(array_new())};
  compile_source(&source);
  return array_at(source.coverage, COVERAGE_LINES);
}

static const MethodDef functions[] = {
    {"set_up", .fn = counters_set_up, .min = 5, .max = 5},
    {"discard", .fn0 = counters_discard},
    {"counting=", .fn1 = counters_set_counting},
    {"read", .fn0 = counters_read},
    {"clear", .fn0 = counters_clear},
    {"line_stub", .fn2 = counters_line_stub},
    {0},
};

void coverage_library_init(void) {
  heap_add_root(&state.records);
  define_singleton_methods(library_internals("CoverageCounters"), functions);
}
