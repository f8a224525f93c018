#include "jit/runtime.h"

#include "base/reserve.h"
#include "object/hash.h"
#include "object/variables.h"
#include "vm/counting.h"
#include "vm/dispatch.h"
#include "vm/operators.h"
#include "vm/unwind.h"

Value jit_extra_parameters[MOST_PARAMETERS];
Value jit_thrown;

void *runtime_allocate(size_t size) {
  void *cell;
  while (UNLIKELY(!(cell = heap_try_allocate(SPACE_CELLS, size)))) reserve_draw_for(0);
  return cell;
}

Value runtime_box(uint64_t bits) { return heap_float_in(runtime_allocate(sizeof(HeapFloat)), double_from_bits(bits)); }

static Value allocate_or_raise(void *size) { return (Value)heap_allocate_slowly(SPACE_CELLS, *(size_t *)size); }

/* Such a site has no values to unwind with. */
void *runtime_allocate_at_site(size_t size) {
  Value thrown, cell = protect(allocate_or_raise, &size, &thrown);
  return cell != VALUE_UNDEF ? (void *)cell : runtime_allocate(size);
}

Value runtime_box_at_site(uint64_t bits) {
  return heap_float_in(runtime_allocate_at_site(sizeof(HeapFloat)), double_from_bits(bits));
}

Value runtime_take_thrown(void) {
  Value thrown = jit_thrown;
  jit_thrown = 0;
  return thrown;
}

static Value value_found(Value hash, int64_t found, uint32_t *position) {
  if (found < 0) return VALUE_UNDEF;
  *position = (uint32_t)found;
  return as_hash(hash)->entries[found].value;
}

Value runtime_hash_lookup(Value hash, Value key, uint32_t *position) {
  return value_found(hash, hash_position(hash, key), position);
}

Value runtime_hash_lookup_string(Value hash, Value key, uint32_t *position, uint32_t code) {
  return value_found(hash, hash_string_position(hash, key, code), position);
}

const uint8_t *runtime_immediate_classes(void) {
  static uint8_t ids[UINT8_MAX + 1];
  if (ids[VALUE_NIL]) return ids;
  for (Value byte = 0; byte < COUNT_OF(ids); byte++)
    if (!value_is_heap(byte)) ids[byte] = (uint8_t)class_id_of(byte);
  return ids;
}

static Value try_fast_path(Opcode op, Value a, Value b, Value c, uint8_t *seen) {
  switch (op) {
#define AS_CASE(name, method) \
  case OP_##name: return binary_operator(OP_##name, a, b, seen);
    BINARY_OPERATORS(AS_CASE)
#undef AS_CASE
  case OP_SET_INDEX: return set_index_operator(a, b, c, seen);
  default: return unary_operator(op, a, seen);
  }
}

Value runtime_operator(Routine *routine, uint32_t pc, Value a, Value b, Value c, Value self) {
  const Instruction *instruction = &routine->code->instructions.items[pc];
  uint8_t *seen = &routine->calls[instruction->x].seen;
  Value result = VALUE_UNDEF;
  if (instruction->op == OP_TO_STRING)
    result = value_is_string(a) ? noting(seen, SEEN_IDENTITY, a) : result;
  else if (operator_is_intact(instruction->op, routine))
    result = try_fast_path(instruction->op, a, b, c, seen);
  if (result != VALUE_UNDEF) return result;
  call_site_note_operator_send(&routine->calls[instruction->x], b);
  count_send(&routine->calls[instruction->x], a);
  return site_send(routine, instruction->x, (const Value[]){a, b, c}, self);
}

Value runtime_send(Routine *routine, uint32_t index, const Value *operands, Value self) {
  count_send(&routine->calls[index], operands[0]);
  return site_send(routine, index, operands, self);
}

static void note_read_slot(Target *target, Value object) {
  if (!value_is_heap(object) || !value_can_have_variables(object)) return;
  uint32_t shape = value_header(object)->shape_id, index = (uint32_t)shape_find(shape, target->method->variable);
  if (index >= shapes[shape].room || shape_is_raw_at(shape, index)) return;
  target->read_key = shape_key_of(object);
  target->read_offset = sizeof(Object) + index * sizeof(Value);
}

Value runtime_call(Target *target, const Value *operands, int32_t count, Block block) {
  if (target->method->kind == METHOD_READER && !count) note_read_slot(target, operands[0]);
  return call_target(target, operands[0], (Args){operands + 1, count, false}, block);
}

Value runtime_yield(Routine *routine, uint32_t index, const Value *operands) {
  return site_yield(routine, index, operands);
}
Value runtime_get_global(Global *global) { return global_get(global); }

Value runtime_get_variable(VariableSite *site, Value object, Symbol name) {
  Value value = variable_site_try_get(site, object);
  if (value == VALUE_UNDEF) return variable_site_get_slowly(site, object, name);
  count(COUNTER_IVAR_CACHE_HITS);
  return value;
}

Value runtime_set_variable(VariableSite *site, Value object, Symbol name, Value value) {
  if (variable_site_try_set(site, object, value))
    count(COUNTER_IVAR_CACHE_HITS);
  else
    variable_site_set_slowly(site, object, name, value);
  return value;
}

/* Of the slot that the site has just used, or 0 if compiled code cannot simply load and store there. */
static uint32_t plain_offset(const VariableSite *site, uint32_t key) {
  return site->key == key && site->kind == SLOT_BOXED && site->index < site->room
             ? sizeof(Object) + site->index * sizeof(Value)
             : 0;
}

Value runtime_access_variable(SlotTable *table, Value object, Value value) {
  uint32_t key = value_is_heap(object) ? shape_key_of(object) : 0;
  value = value == VALUE_UNDEF ? runtime_get_variable(table->site, object, table->name)
                               : runtime_set_variable(table->site, object, table->name, value);
  size_t place = (uint64_t)key * SLOT_TABLE_MULTIPLIER >> SLOT_TABLE_SHIFT & SLOT_TABLE_MASK;
  if (key && plain_offset(table->site, key))
    table->entries[place / sizeof(SlotEntry)] =
        (SlotEntry){key, table->site->next_key, plain_offset(table->site, key), 0};
  return value;
}

Value runtime_interpret(const Value *passed) {
  Routine *routine = (Routine *)passed[PASSED_ROUTINE];
  int count = routine->code->parameters.count;
  Value parameters[count + 1];
  for (int i = 0; i < count; i++)
    parameters[i] =
        i < PARAMETERS_IN_REGISTERS ? passed[PASSED_FIRST + i] : jit_extra_parameters[i - PARAMETERS_IN_REGISTERS];
  return routine_run(routine, passed[PASSED_SELF], parameters, (Block){passed[PASSED_BLOCK]},
                     (Env *)passed[PASSED_PARENT], passed[PASSED_CONTEXT]);
}
