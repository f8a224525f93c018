/* A Pattern is checked when it is made, and compiled when it is first used: most of a program's never are. */
#include "object/array.h"
#include "regexp/program.h"

static void trace_pattern(void *object) {
  const Pattern *pattern = object;
  heap_mark(pattern->source.text);
  heap_mark(pattern->names);
  heap_mark(pattern->warnings);
  heap_mark_payload(pattern->program);
  heap_mark_payload(pattern->memoising_program);
  for (size_t i = 0; i < COUNT_OF(pattern->translations); i++) {
    heap_mark_cell(pattern->translations[i][0]);
    heap_mark_cell(pattern->translations[i][1]);
  }
}

static const DataType pattern_type = {.name = "pattern", .trace = trace_pattern};

static Value group_names(const Tree *tree) {
  if (!tree->has_names) return VALUE_NIL;
  Value names = array_with_capacity(tree->groups.count - 1);
  for (uint32_t i = 1; i < tree->groups.count; i++) array_push(names, value_from_symbol(tree->groups.items[i]->name));
  return names;
}

static void describe(Tree *tree, void *result) {
  Pattern *pattern = internal_allocate(&pattern_type, sizeof(Pattern));
  pattern->source = tree->source;
  pattern->needs = tree->needs;
  pattern->is_linear = tree->can_memoise && !tree->captures_ahead;
  pattern->group_count = (int32_t)tree->groups.count;
  pattern->warnings = tree->warnings;
  pattern->names = group_names(tree);
  *(Pattern **)result = pattern;
}

Pattern *pattern_new(PatternSource source, Value *error) {
  Pattern *pattern = NULL;
  *error = tree_with(source, describe, (void *)&pattern);
  return pattern;
}

static void compile_plain(Tree *tree, void *pattern) {
  ((Pattern *)pattern)->program = program_compile(tree, false);
  heap_note_write(pattern);
}

static void compile_memoising(Tree *tree, void *pattern) {
  ((Pattern *)pattern)->memoising_program = program_compile(tree, true);
  heap_note_write(pattern);
}

const Program *pattern_program(Pattern *pattern, bool memoising) {
  Program *const *program = memoising ? &pattern->memoising_program : &pattern->program;
  if (!*program) tree_with(pattern->source, memoising ? compile_memoising : compile_plain, pattern);
  return *program;
}
