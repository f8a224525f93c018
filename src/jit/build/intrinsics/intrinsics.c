/* Finding a C method's IR, and what the tables share. */
#include "jit/build/intrinsics/intrinsics.h"

#include "core/struct/record.h"

Node *or_call(Builder *b, Node *result, Label *otherwise) {
  finish(b, result);
  reach(b, otherwise, NULL);
  return NULL;
}

Node *trusted(Builder *b, Node *value, Types types) {
  return node_is_within(value, types) ? value : pin(b, value, types);
}
Node *trusted_index(Builder *b, Node *value) { return untag(b, trusted(b, value, T_FIXNUM)); }

bool guess_argument(Builder *b, Node **value, Types types) {
  if (types == T_STRING ? known_class(b, *value) == classes.string : node_is_within(*value, types)) return true;
  uint8_t operands = types == T_FIXNUM ? OPERAND_FIXNUM : types == T_SYMBOL ? OPERAND_SYMBOL : OPERAND_STRING;
  if (current_site(b)->operands != operands || !((*value)->types & types) || !may_guess(b)) return false;
  *value = types == T_STRING ? check_class(b, *value, classes.string, NULL) : check_type(b, *value, types, NULL);
  return true;
}

static const Intrinsic *search_tables(const Method *method) {
  static const Intrinsic *const tables[] = {number_intrinsics, array_intrinsics,  range_intrinsics, string_intrinsics,
                                            hash_intrinsics,   object_intrinsics, record_intrinsics};
  const char *label = string_bytes(method_label(method));
  for (size_t i = 0; i < COUNT_OF(tables); i++)
    for (const Intrinsic *row = tables[i]; row->label; row++)
      if (strcmp(row->label, label) == 0) return row;
  return NULL;
}

static const Intrinsic *row_for(const Method *method) {
  static Table by_definition; /* To an Intrinsic, or 0 for none. Classes may share a MethodDef. */
  if (method->native->fn == data_new) return &data_new_intrinsic;
  if (!method->is_builtin) return NULL;
  uintptr_t key = (uintptr_t)method->original_owner->id << 32 | method->original_name.id;
  if (!table_find(&by_definition, key)) table_put(&by_definition, key, (uintptr_t)search_tables(method));
  return (const Intrinsic *)table_get(&by_definition, key);
}

static bool takes(const Intrinsic *row, const Call *call) {
  return row->argument_count == ANY_ARGUMENTS || (row->argument_count == call->count && !call->keyword_count);
}

Node *build_intrinsic(Builder *b, const Call *call, Target *target) {
  const Intrinsic *row = b->block ? row_for(target->method) : NULL;
  if (!row || !takes(row, call) || !(row->never_exits || may_guess(b))) return NULL;
  const BasicBlock *block = b->block;
  const Node *last = block->last;
  uint32_t position = b->graph->cause.position;
  Call aimed = *call;
  aimed.target = target;
  Node *result = row->build(b, &aimed);
  if (result || b->block != block || block->last != last)
    DECIDE_IN(b->graph, position, INLINED_PRIMITIVE,
              .texts = {name_of_method(target->method), name_of_class(call->receiver_class)});
  return result;
}
