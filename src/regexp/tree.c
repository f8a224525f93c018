/* The life of a Tree: it lasts for one use, since parsing again is cheaper than keeping one for every Regexp. */
#include "regexp/tree.h"

#include <setjmp.h>

#include "object/string.h"
#include "vm/guard_zones.h"
#include "vm/unwind.h"

typedef struct {
  Tree tree;
  jmp_buf on_error;
  void (*use)(Tree *tree, void *context);
  void *context;
} Job;

void tree_fail(Tree *tree, const char *format, ...) {
  va_list arguments;
  va_start(arguments, format);
  tree->error = string_from_text("");
  string_append_vprintf(tree->error, format, arguments);
  va_end(arguments);
  guard_zones_note_jump(tree);
  longjmp(((Job *)tree)->on_error, 1);
}

Node *tree_node(Tree *tree, Node contents) { return arena_copy(&tree->arena, &contents, sizeof contents); }

const Node *tree_named_group(Tree *tree, Symbol name) {
  const Node *group = (const Node *)table_get(&tree->names, name.id);
  if (!group) tree_fail(tree, "undefined name <%s> reference", symbol_text(name));
  return group;
}

static Value run_job(void *data) {
  Job *job = data;
  if (setjmp(job->on_error)) return job->tree.error;
  tree_parse(&job->tree);
  tree_analyse(&job->tree);
  job->use(&job->tree, job->context);
  return VALUE_NIL;
}

static void free_job(void *data) {
  Tree *tree = &((Job *)data)->tree;
  arena_free(&tree->arena);
  table_free(&tree->names);
}

Value tree_with(PatternSource source, void (*use)(Tree *tree, void *context), void *context) {
  Job job = {.tree.source = source, .use = use, .context = context};
  return ensure(run_job, free_job, &job);
}
