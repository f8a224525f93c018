/* The matcher's memory. It is in the collected heap, so a search that an interrupt abandons leaks nothing, and one
 * that an interrupt's handler starts simply finds no spare and makes its own. */
#include "regexp/matcher.h"

enum { FIRST_STACK_CAPACITY = 256, MAX_SPARE_STACK_CAPACITY = 1 << 16 };

static Workspace *spare;

static void trace_workspace(void *object) {
  const Workspace *workspace = object;
  heap_mark_payload(workspace->stack);
  heap_mark_payload(workspace->registers);
}

static const DataType workspace_type = {.name = "regexp workspace", .trace = trace_workspace};

static Workspace *workspace_new(void) {
  static bool is_rooted;
  if (!is_rooted) heap_add_root(&spare);
  is_rooted = true;
  Workspace *workspace = internal_allocate(&workspace_type, sizeof(Workspace));
  workspace->stack = heap_allocate(SPACE_BYTES, FIRST_STACK_CAPACITY * sizeof(Entry));
  workspace->stack_capacity = FIRST_STACK_CAPACITY;
  return workspace;
}

void matcher_take_workspace(Matcher *matcher) {
  matcher->workspace = spare ? spare : workspace_new();
  spare = NULL;
}

void matcher_return_workspace(const Matcher *matcher) {
  if (matcher->workspace->stack_capacity <= MAX_SPARE_STACK_CAPACITY) spare = matcher->workspace;
}

void matcher_reset(Matcher *matcher) {
  Workspace *workspace = matcher->workspace;
  size_t count = matcher->program->register_count;
  if (count > workspace->register_capacity) {
    workspace->registers = heap_allocate(SPACE_BYTES, count * 2 * sizeof(int64_t));
    workspace->register_capacity = count * 2;
    heap_note_write(workspace);
  }
  matcher->registers = workspace->registers;
  for (size_t i = 0; i < count; i++) matcher->registers[i] = NOWHERE;
  matcher->top = workspace->stack;
  matcher->limit = workspace->stack + workspace->stack_capacity;
}

void matcher_grow_stack(Matcher *matcher) {
  Workspace *workspace = matcher->workspace;
  size_t used = workspace->stack_capacity;
  workspace->stack = heap_grow_payload(SPACE_BYTES, workspace->stack, used * sizeof(Entry), used * 2 * sizeof(Entry));
  workspace->stack_capacity = used * 2;
  heap_note_write(workspace);
  matcher->top = workspace->stack + used;
  matcher->limit = workspace->stack + workspace->stack_capacity;
}
