/* Remembering where each object was made. While that is on, only the interpreter runs, since compiled code leaves
 * allocations out and does not keep its place. */
#include "gc/observer.h"
#include "objspace.h"
#include "vm/trace.h"
#include "vm/walk.h"

static struct {
  int depth;
  void *keeper; /* A cell that holds what `origins` refer to. */
  VECTOR(Origin) origins;
  Table origin_by_place; /* The latest for each instruction, so that a loop makes one and not millions. */
  Table origin_by_cell;  /* Both give 1 + an index. This one is weak. */
  VECTOR(Value) young;
} state;

static void trace_origins(UNUSED void *keeper) {
  VECTOR_EACH (origin, &state.origins) {
    heap_mark_cell(origin->code);
    heap_mark_cell(origin->method);
  }
}

static const DataType keeper_type = {.name = "allocation origins", .trace = trace_origins};

static void forget_the_dead(UNUSED void *keeper, CollectionKind kind) {
  VECTOR_EACH (cell, &state.young)
    if (!heap_survives(*cell)) table_remove(&state.origin_by_cell, *cell);
  state.young.count = 0;
  if (kind == COLLECT_MINOR) return;
  TABLE_EACH (entry, &state.origin_by_cell)
    if (!heap_survives(entry->key)) table_remove(&state.origin_by_cell, entry->key);
}

static uintptr_t intern_origin(uintptr_t place, Origin origin) {
  uintptr_t number = table_get(&state.origin_by_place, place);
  const Origin *known = number ? &state.origins.items[number - 1] : NULL;
  if (known && known->method == origin.method && known->generation == origin.generation) return number;
  VECTOR_PUSH(&state.origins, origin);
  heap_note_write(state.keeper);
  table_put(&state.origin_by_place, place, state.origins.count);
  return state.origins.count;
}

/* Class#new is not a frame that CRuby reports. */
static const Method *method_of(const Walk *walk) {
  const Method *method = walk->native    ? walk->native->method
                         : walk->routine ? routine_home(walk->routine)->method
                                         : NULL;
  return method && method->original_owner == classes.class ? NULL : method;
}

static void note_origin(Value cell) {
  const Method *method = NULL;
  for (Walk walk = {0}; walk_next(&walk);) {
    if (!method) method = method_of(&walk);
    if (!walk.routine || walk.routine->code->is_core) continue;
    const Code *code = walk.routine->code;
    uint32_t generation = (uint32_t)(heap_statistics.minor_count + heap_statistics.major_count);
    Origin origin = {code, code_line_at(code, walk.pc), method, generation};
    table_put(&state.origin_by_cell, cell, intern_origin((uintptr_t)(code->instructions.items + walk.pc), origin));
    VECTOR_PUSH(&state.young, cell);
    return;
  }
}

static void did_allocate(NewMemory memory) {
  if (allocation_has_a_place(memory)) note_origin((Value)memory.memory);
}

static HeapObserver observer = {.did_allocate = did_allocate};

static Value start_tracing(UNUSED Value self) {
  if (!state.depth++) trace_allocations_begin(&observer);
  return VALUE_NIL;
}

static Value stop_tracing(UNUSED Value self) {
  if (state.depth && !--state.depth) trace_allocations_end(&observer);
  return VALUE_NIL;
}

static Value clear_origins(UNUSED Value self) {
  table_free(&state.origin_by_cell);
  table_free(&state.origin_by_place);
  state.origins.count = state.young.count = 0;
  return VALUE_NIL;
}

Origin origin_of(Value cell) {
  uintptr_t number = value_is_heap(cell) ? table_get(&state.origin_by_cell, cell) : 0;
  return number ? state.origins.items[number - 1] : (Origin){0};
}

static Value origin_file(UNUSED Value self, Value object) {
  return origin_of(object).code ? string_copy(origin_of(object).code->path) : VALUE_NIL;
}

static Value origin_line(UNUSED Value self, Value object) {
  return origin_of(object).code ? value_from_int(origin_of(object).line) : VALUE_NIL;
}

static Value origin_generation(UNUSED Value self, Value object) {
  return origin_of(object).code ? value_from_int(origin_of(object).generation) : VALUE_NIL;
}

static Value origin_method(UNUSED Value self, Value object) {
  return origin_of(object).method ? value_from_symbol(origin_of(object).method->original_name) : VALUE_NIL;
}

static Value origin_class(UNUSED Value self, Value object) {
  Value name = origin_of(object).method ? origin_of(object).method->original_owner->name : VALUE_NIL;
  return value_is_nil(name) ? name : string_copy(name);
}

static const MethodDef functions[] = {
    {"trace_object_allocations_start", .fn0 = start_tracing},
    {"trace_object_allocations_stop", .fn0 = stop_tracing},
    {"trace_object_allocations_clear", .fn0 = clear_origins},
    {"allocation_sourcefile", .fn1 = origin_file},
    {"allocation_sourceline", .fn1 = origin_line},
    {"allocation_generation", .fn1 = origin_generation},
    {"allocation_method_id", .fn1 = origin_method},
    {"allocation_class_path", .fn1 = origin_class},
    {0},
};

void allocation_tracing_init(Class *object_space) {
  heap_add_root((void *)&state.keeper);
  state.keeper = internal_allocate(&keeper_type, sizeof(Internal));
  heap_purge_after_marking(state.keeper, forget_the_dead);
  define_module_functions(object_space, functions);
}
