/* Calls whose method is not known until they run: at a megamorphic site, by `send`, or through a Method object.
 * The Target comes from the global cache, and if it is a Ruby method with exactly these parameters, compiled code
 * calls it without going through C. */
#include "core/proc/proc.h"
#include "jit/build/builder.h"

static void check_field(Builder *b, Node *base, size_t offset, uint8_t width, Field field, int64_t expected,
                        Label *otherwise) {
  branch(b, compare(b, IF_EQUAL, load(b, base, offset, width, field), word(b, expected)), otherwise, 0.95F);
}

static Node *load_pointer(Builder *b, Node *base, size_t offset) {
  return load(b, base, offset, sizeof(void *), FIELD_VOLATILE);
}

static Node *call_if_exact(Builder *b, const Call *call, Node *target, Label *otherwise) {
  Node *method = load_pointer(b, target, offsetof(Target, method));
  branch(b, negate(compare(b, IF_EQUAL, method, word(b, 0))), otherwise, 0.99F);
  check_field(b, method, offsetof(Method, kind), sizeof(MethodKind), FIELD_VOLATILE, METHOD_RUBY, otherwise);
  Node *routine = load_pointer(b, method, offsetof(Method, routine));
  check_field(b, routine, offsetof(Routine, exact_arity), sizeof(int32_t), FIELD_VOLATILE, call->count, otherwise);
  return call_compiled(
      b, routine, &(Activation){NULL, call->receiver, call->block, target, word(b, 0), call->arguments}, call->count);
}

static bool can_call_exactly(const Call *call) {
  return !call->keyword_count && call->count <= PARAMETERS_IN_REGISTERS;
}

/* This follows method_lookup. */
static Node *cached_target(Builder *b, Node *class_id, Node *name_id, Label *otherwise) {
  Node *key = emit(b, IR_OR, T_ANYTHING, emit(b, IR_SHL, T_ANYTHING, class_id, word(b, 32)), name_id);
  Node *index = emit(b, IR_SHR, T_ANYTHING, emit(b, IR_MUL, T_ANYTHING, key, word(b, (int64_t)LOOKUP_CACHE_MULTIPLIER)),
                     word(b, 64 - LOOKUP_CACHE_BITS));
  Node *entry = emit(b, IR_ADD, T_ANYTHING, emit(b, IR_MUL, T_ANYTHING, index, word(b, sizeof(CachedLookup))),
                     address(b, lookup_cache));
  branch(b, compare(b, IF_EQUAL, load_pointer(b, entry, offsetof(CachedLookup, key)), key), otherwise, 0.99F);
  Node *target = load_pointer(b, entry, offsetof(CachedLookup, target));
  check_field(b, target, offsetof(Target, current.broken), sizeof(bool), FIELD_VOLATILE, false, otherwise);
  return target;
}

void try_cached_send(Builder *b, const Call *call, Node *name, bool may_be_private) {
  if (!b->block || !can_call_exactly(call) || !(call->receiver->types & T_HEAP) ||
      refinements_here(b) != NO_REFINEMENTS)
    return;
  Label general = {0};
  const Class *class = known_class(b, call->receiver);
  Node *class_id =
      class ? word(b, class->id)
            : emit(b, IR_SHR, T_ANYTHING,
                   load(b, check_heap(b, call->receiver, &general), 0, sizeof(uint32_t), FIELD_VOLATILE), word(b, 8));
  Node *name_id = emit(b, IR_SHR, T_ANYTHING, check_type(b, name, T_SYMBOL, &general), word(b, SYMBOL_SHIFT));
  Node *target = cached_target(b, class_id, name_id, &general);
  if (!may_be_private)
    check_field(b, target, offsetof(Target, visibility), sizeof(Visibility), FIELD_VOLATILE, VISIBILITY_PUBLIC,
                &general);
  finish(b, call_if_exact(b, call, target, &general));
  reach(b, &general, NULL);
}

void try_method_object(Builder *b, const Call *call, Target *method_call) {
  if (!can_call_exactly(call)) return;
  Label general = {0};
  Call bound = *call;
  bound.receiver = load_reference(b, call->receiver, offsetof(MethodObject, receiver), FIELD_CONSTANT);
  Node *result = call_if_exact(
      b, &bound, load(b, call->receiver, offsetof(MethodObject, target), sizeof(Target *), FIELD_CONSTANT), &general);
  result->native = method_call;
  finish(b, result);
  reach(b, &general, NULL);
}
