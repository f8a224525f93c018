/* Constructors of the object types that are too small to have a file of their own. */
#include "object/closure.h"
#include "object/data.h"

/* Compiled code and raw slots box a double afresh whenever they must. So the Floats whose identity programs rely on
 * are each always the same object: the infinities, which serve as markers, and the two NaNs that arithmetic gives,
 * since collections compare by identity first. */
static Value the_one(Value by_sign[2], HeapFloat *cell) {
  Value *only = &by_sign[double_bits(cell->value) >> 63];
  if (!*only) {
    *only = (Value)cell;
    heap_add_root(only);
  }
  return *only;
}

Value heap_float_in(HeapFloat *cell, double d) {
  static Value nans[2], infinities[2];
  const uint64_t quiet_nan = 0x7ff8000000000000, infinity = 0x7ff0000000000000, magnitude = double_bits(d) & INT64_MAX;
  if (magnitude == DOUBLE_NIL) return heap_float_in(cell, double_from_bits(quiet_nan));
  *cell = (HeapFloat){{.flags = FLAG_FROZEN, .class_id = CLASS_ID_float_, .type = TYPE_FLOAT}, d};
  return magnitude == quiet_nan ? the_one(nans, cell) : magnitude == infinity ? the_one(infinities, cell) : (Value)cell;
}

Value heap_float_new(double d) { return heap_float_in(heap_allocate(SPACE_CELLS, sizeof(HeapFloat)), d); }

void *data_allocate(Class *class, const DataType *type, size_t size) {
  Data *data = object_allocate(class, TYPE_DATA, size);
  data->type = type;
  if (type->release) heap_release_when_dead(data);
  return data;
}

void *internal_allocate(const DataType *type, size_t size) {
  Internal *internal = heap_allocate(SPACE_CELLS, size);
  *internal = (Internal){{.type = TYPE_INTERNAL}, type};
  if (type->release) heap_release_when_dead(internal);
  return internal;
}

static Proc *proc_new(Block body, bool lambda) {
  Proc *proc = object_allocate(classes.proc, TYPE_PROC, sizeof(Proc));
  proc->object.header.flags = lambda ? PROC_LAMBDA : 0;
  proc->body = body;
  return proc;
}

Value proc_from_block(Block block, bool lambda) {
  if (block_is_literal(block)) return (Value)proc_new(block, lambda);
  return value_is_symbol(block.word) ? (Value)proc_new(block, true) : block.word;
}

Value proc_from_function(BlockFunction function, Value data, bool lambda) {
  Proc *proc = proc_new(NO_BLOCK, lambda);
  proc->function = function;
  proc->data = data;
  return (Value)proc;
}
