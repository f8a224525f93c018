/* What the collector is told about each type of object. */
#include "gc/embedder.h"
#include "object/array.h"
#include "object/closure.h"
#include "object/data.h"
#include "object/hash.h"
#include "object/range.h"
#include "object/shape.h"
#include "object/string.h"
#include "object/variables.h"

static void trace_env(const Env *env) {
  heap_mark_cell(env->parent);
  heap_mark_cell(env->routine);
  heap_mark(env->block.word);
  heap_mark(env->context);
  heap_mark(env->specials);
  heap_mark_range(env->slots, env_slot_count(env));
}

static void trace_array(const Array *array) {
  if (array->items != array->inline_items) heap_mark_payload(array->items);
  heap_mark_range(array->items, array->size);
}

static void trace_with(const DataType *type, void *cell) {
  if (type && type->trace) type->trace(cell);
}

void embedder_trace(void *cell) {
  Header header = *(Header *)cell;
  if (header.type >= TYPE_OBJECT) {
    if (header.class_id >= FIXED_CLASS_IDS) heap_mark_cell(class_table[header.class_id]); /* The others are roots. */
    if (header.shape_id > SHAPE_MAX_INLINE) variables_trace(cell);
  }
  switch ((ObjectType)header.type) {
  case TYPE_NONE:
  case TYPE_FLOAT:
  case TYPE_OBJECT: break;
  case TYPE_BIGNUM: heap_mark_payload(((Bignum *)cell)->limbs); break;
  case TYPE_ENV: trace_env(cell); break;
  case TYPE_INTERNAL: trace_with(((Internal *)cell)->type, cell); break;
  case TYPE_DATA: trace_with(((Data *)cell)->type, cell); break;
  case TYPE_CLASS:
  case TYPE_MODULE: class_trace(cell); break;
  case TYPE_STRING: heap_mark_payload(((String *)cell)->bytes); break;
  case TYPE_ARRAY: trace_array(cell); break;
  case TYPE_HASH: hash_trace((Value)cell); break;
  case TYPE_RANGE: heap_mark_range(&((Range *)cell)->begin, 2); break;
  case TYPE_PROC:
    heap_mark(((Proc *)cell)->body.word);
    heap_mark(((Proc *)cell)->data);
    break;
  }
}

bool embedder_is_always_barriered(const void *cell) {
  ObjectType type = ((const Header *)cell)->type;
  return type == TYPE_ARRAY || type == TYPE_HASH || type == TYPE_CLASS || type == TYPE_MODULE;
}

void embedder_release(void *cell) {
  ObjectType type = ((Header *)cell)->type;
  if (type == TYPE_INTERNAL)
    ((Internal *)cell)->type->release(cell);
  else if (type == TYPE_DATA)
    ((Data *)cell)->type->release(cell);
  else
    class_release(cell);
}
