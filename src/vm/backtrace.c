/* A backtrace is captured as routines and instruction numbers, and turned into text only when asked for.
 * A core method has a line whichever half of the core it is in, and takes its caller's place in the source. */
#include "vm/backtrace.h"

#include "object/string.h"
#include "vm/caller.h"
#include "vm/fiber.h"
#include "vm/walk.h"

#define FIRST_LINE UINT32_MAX

typedef struct {
  const Method *core_method; /* Or NULL for a line of the program's own. */
  const Routine *routine;    /* NULL if no Ruby code is below it. */
  uint32_t pc;               /* Or FIRST_LINE. */
} Line;

typedef struct {
  Internal internal;
  int64_t count;
  Line lines[];
} Backtrace;

static void trace_backtrace(void *cell) {
  const Backtrace *backtrace = cell;
  for (int64_t i = 0; i < backtrace->count; i++) {
    heap_mark_cell(backtrace->lines[i].core_method);
    heap_mark_cell(backtrace->lines[i].routine);
  }
}

static const DataType backtrace_type = {.name = "backtrace", .trace = trace_backtrace};

static VECTOR(Line) lines; /* Reused. What they refer to is kept alive by the frames themselves. */

/* One `require` hands over to another when it has had to load RubyGems. */
static bool repeats_require(const Method *method) {
  const Method *last = lines.count && !VECTOR_LAST(&lines).routine ? VECTOR_LAST(&lines).core_method : NULL;
  return last && symbol_equal(last->original_name, SYM("require")) &&
         symbol_equal(method->original_name, SYM("require"));
}

static void add_core_method(const Method *method) {
  if (method && repeats_require(method)) return;
  if (method && !(method->owner->is_singleton && method->owner->attached == (Value)classes.primitive))
    VECTOR_PUSH(&lines, (Line){.core_method = method});
}

/* RubyGems evaluates its `require` under such a name, so as to count as one core method with all that it calls. */
static bool is_internal(const Code *code) {
  const char *path = string_bytes(code->path);
  return path[0] == '<' && strncmp(path, "<internal:", strlen("<internal:")) == 0;
}

static void add_internal_routine(const Routine *routine) {
  while (lines.count && !VECTOR_LAST(&lines).routine) lines.count--;
  add_core_method(routine->method);
}

/* CRuby has no frame for these, when they are written as operators. */
static bool is_frameless(const Method *method, const Instruction *instruction) {
  const Class *owner = method->owner;
  bool is_index = instruction->op == OP_GET_INDEX || instruction->op == OP_SET_INDEX;
  return is_index ? owner == classes.array || owner == classes.hash
                  : instruction->op == OP_SHIFT_LEFT && (owner == classes.array || owner == classes.string);
}

static void add_routine(const Routine *routine, uint32_t pc) {
  if (routine->code->is_core) {
    add_core_method(routine->method);
    return;
  }
  if (is_internal(routine->code)) {
    add_internal_routine(routine);
    return;
  }
  if (lines.count && !VECTOR_LAST(&lines).routine &&
      is_frameless(VECTOR_LAST(&lines).core_method, &routine->code->instructions.items[pc]))
    lines.count--;
  for (uint32_t i = lines.count; i-- > 0 && !lines.items[i].routine;) {
    lines.items[i].routine = routine;
    lines.items[i].pc = pc;
  }
  VECTOR_PUSH(&lines, (Line){NULL, routine, pc});
}

static bool is_raise(const Method *method) {
  return method->original_owner == classes.kernel || method->original_owner == class_of((Value)classes.kernel)
             ? symbol_equal(method->original_name, SYM("raise")) || symbol_equal(method->original_name, SYM("fail"))
             : false;
}

/* Looks for `$!` too while `handled` is VALUE_UNDEF. */
static Value capture(Record *top, int64_t skip, int64_t limit, Value *handled) {
  Record start = {top, RECORD_CATCH};
  for (Walk walk = {.record = &start}; walk_next(&walk);) {
    if (*handled == VALUE_UNDEF && (!walk.routine || walk.routine->code->handlers.count))
      *handled = walk_handled_exception(&walk);
    if (walk.native && !is_raise(walk.native->method)) add_core_method(walk.native->method);
    if (!walk.routine) continue;
    add_routine(walk.routine, walk.pc);
    if (limit >= 0 && lines.count - skip >= limit && lines.count && VECTOR_LAST(&lines).routine) break;
  }
  int64_t count = max_int(lines.count - skip, 0);
  if (limit >= 0) count = min_int(count, limit);
  Backtrace *backtrace = internal_allocate(&backtrace_type, sizeof(Backtrace) + (size_t)count * sizeof(Line));
  for (; backtrace->count < count; backtrace->count++)
    backtrace->lines[backtrace->count] = lines.items[skip + backtrace->count];
  return (Value)backtrace;
}

Value backtrace_capture(int64_t skip, int64_t limit) {
  lines.count = 0;
  return capture(vm.top, skip, limit, &(Value){VALUE_NIL});
}

Value backtrace_capture_fiber(Value fiber, int64_t skip, int64_t limit) {
  lines.count = 0;
  return capture(fiber_top(fiber), skip, limit, &(Value){VALUE_NIL});
}

Value backtrace_for_raise(Routine *callee, Value *handled) {
  lines.count = 0;
  if (callee) add_routine(callee, FIRST_LINE);
  *handled = VALUE_UNDEF;
  Value backtrace = capture(vm.top, 0, -1, handled);
  if (*handled == VALUE_UNDEF) *handled = VALUE_NIL;
  return backtrace;
}

bool value_is_backtrace(Value v) { return value_is_internal(v, &backtrace_type); }
int64_t backtrace_size(Value backtrace) { return ((const Backtrace *)backtrace)->count; }

BacktraceSource backtrace_source(Value backtrace, int64_t index) {
  const Line *line = &((const Backtrace *)backtrace)->lines[index];
  return (BacktraceSource){line->core_method, line->routine};
}

BacktraceLine backtrace_line(Value backtrace, int64_t index) {
  Line line = ((const Backtrace *)backtrace)->lines[index];
  BacktraceLine result = {.real_path = VALUE_NIL};
  result.label = line.core_method ? method_label(line.core_method) : routine_label(line.routine);
  result.base_label = line.core_method ? line.core_method->original_name : routine_home(line.routine)->code->name;
  if (!line.routine) {
    result.path = string_from_text("rutile");
    return result;
  }
  const Code *code = line.routine->code;
  result.path = code->path;
  result.real_path = code->real_path;
  result.line = line.pc == FIRST_LINE ? code->first_line : code_line_at(code, line.pc);
  return result;
}

int64_t backtrace_node_id(Value backtrace, int64_t index) {
  Line line = ((const Backtrace *)backtrace)->lines[index];
  if (!line.routine) return -1;
  const SourcePosition *first = line.routine->code->positions.items, *at = first;
  while (line.pc != FIRST_LINE && at + 1 < first + line.routine->code->positions.count && at[1].start <= line.pc) at++;
  return at->node_id;
}
