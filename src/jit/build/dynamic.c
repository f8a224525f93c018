/* Calls whose method is not known until they run: at a megamorphic site, by `send`, or through a Method object.
 * The Target comes from the global cache, and if it is a Ruby method with exactly these parameters, compiled code
 * calls it without going through C. So it does any block that takes the arguments just as they are. */
#include "core/proc/proc.h"
#include "jit/build/builder.h"

static void check_field(Builder *b, Node *base, size_t offset, uint8_t width, Field field, int64_t expected,
                        Label *otherwise) {
  branch(b, compare(b, IF_EQUAL, load(b, base, offset, width, field), word(b, expected)), otherwise, 0.95F);
}

static Node *load_pointer(Builder *b, Node *base, size_t offset) {
  return load(b, base, offset, sizeof(void *), FIELD_VOLATILE);
}

static Node *load_present(Builder *b, Node *base, size_t offset, Label *otherwise) {
  Node *pointer = load_pointer(b, base, offset);
  branch(b, negate(compare(b, IF_EQUAL, pointer, word(b, 0))), otherwise, 0.95F);
  return pointer;
}

static Node *call_if_exact(Builder *b, const Call *call, Node *target, Label *otherwise) {
  Node *routine = load_present(b, target, offsetof(Target, routine), otherwise);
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
  index = emit(b, IR_AND, T_ANYTHING, index, load_pointer(b, address(b, &lookup_cache_mask), 0));
  Node *entry = emit(b, IR_ADD, T_ANYTHING, emit(b, IR_MUL, T_ANYTHING, index, word(b, sizeof(CachedLookup))),
                     address(b, lookup_cache));
  branch(b, compare(b, IF_EQUAL, load_pointer(b, entry, offsetof(CachedLookup, key)), key), otherwise, 0.99F);
  Node *target = load_pointer(b, entry, offsetof(CachedLookup, target));
  check_field(b, target, offsetof(Target, current.broken), sizeof(bool), FIELD_VOLATILE, false, otherwise);
  return target;
}

static Node *target_named(Builder *b, Node *receiver, Node *name, bool may_be_private, Label *otherwise) {
  Node *name_id = emit(b, IR_SHR, T_ANYTHING, check_type(b, name, T_SYMBOL, otherwise), word(b, SYMBOL_SHIFT));
  Node *target = cached_target(b, class_id_of_node(b, receiver), name_id, otherwise);
  if (!may_be_private)
    check_field(b, target, offsetof(Target, visibility), sizeof(Visibility), FIELD_VOLATILE, VISIBILITY_PUBLIC,
                otherwise);
  return target;
}

static void try_likely_method(Builder *b, const Call *call, Node *target, Target *likely) {
  Label other = {0};
  branch(b, compare(b, IF_EQUAL, load_pointer(b, target, offsetof(Target, method)), cell(b, likely->method)), &other,
         0.95F);
  Call shared = *call;
  shared.receiver = pin(b, call->receiver, T_VALUE);
  shared.sends = call_site_sends(current_site(b));
  Node *result = invoke_shared(b, &shared, likely, target);
  if (result) finish(b, result);
  reach(b, &other, NULL);
}

static void try_reader(Builder *b, const Call *call, Node *target) {
  Label other = {0};
  Node *object = check_heap(b, call->receiver, &other);
  Node *key = load(b, target, offsetof(Target, read_key), sizeof(uint32_t), FIELD_VOLATILE);
  branch(b, compare(b, IF_EQUAL, load(b, object, HEADER_TYPE_OFFSET, sizeof(uint32_t), FIELD_SHAPE), key), &other,
         0.9F);
  Node *offset = load(b, target, offsetof(Target, read_offset), sizeof(uint32_t), FIELD_VOLATILE);
  finish(b, load_reference(b, emit(b, IR_ADD, T_ANYTHING, object, offset), 0, FIELD_VOLATILE));
  reach(b, &other, NULL);
}

static Node *call_through_c(Builder *b, const Call *call, Node *target, Label *otherwise) {
  Node *method = load_present(b, target, offsetof(Target, method), otherwise);
  /* The site is still to learn of a Proc's block, and `send` looks at its caller. */
  branch(b,
         compare(b, IF_BELOW, load(b, method, offsetof(Method, kind), sizeof(MethodKind), FIELD_VOLATILE),
                 word(b, METHOD_SEND)),
         otherwise, 0.95F);
  Node **operands = ARENA_NEW(b->arena, Node *, call->count + 1);
  operands[0] = call->receiver;
  for (int32_t i = 0; i < call->count; i++) operands[i + 1] = call->arguments[i];
  return CALL_C(b, runtime_call, target, pass_array(b, operands, (uint32_t)call->count + 1), word(b, call->count),
                call->block);
}

void try_cached_send(Builder *b, const Call *call, Node *name, Target *likely, bool may_be_private) {
  DECIDE(b, REFUSED_MEGAMORPHIC,
         .texts = {symbol_text(current_call(b)->name), node_is_constant(name) ? "classes" : "names"},
         .numbers = {SITE_MOST_CLASSES});
  if (!b->block || !can_call_exactly(call) || refinements_here(b) != NO_REFINEMENTS) return;
  Label general = {0}, inexact = {0};
  Node *target = target_named(b, call->receiver, name, may_be_private, &general);

  if (node_is_constant(name)) emit_count(b, COUNTER_METHOD_CACHE_MISSES);
  if (node_is_constant(name)) emit_count(b, COUNTER_METHOD_CACHE_MEGAMORPHIC);
  if (likely) try_likely_method(b, call, target, likely);
  if (!likely) {
    finish(b, call_if_exact(b, call, target, &inexact));
    reach(b, &inexact, NULL);
    if (!call->count) try_reader(b, call, target);
  }
  finish(b, call_through_c(b, call, target, &general));
  reach(b, &general, NULL);
}

void try_public_send(Builder *b, const Call *call, Target *public_send) {
  if (!call->count || !can_call_exactly(call) || refinements_here(b) != NO_REFINEMENTS || b->frame->code->is_core)
    return;
  Label general = {0};
  Call rest = *call;
  rest.arguments++;
  rest.count--;
  Node *target = target_named(b, call->receiver, call->arguments[0], false, &general);
  Node *result = b->block ? call_if_exact(b, &rest, target, &general) : NULL;
  if (result) result->native = public_send;
  if (result) finish(b, result);
  reach(b, &general, NULL);
}

static Node *tag_of_block(Builder *b, Node *block) {
  return emit(b, IR_SHR, T_ANYTHING, block, word(b, HEAP_ADDRESS_BITS));
}
static Test is_literal(Builder *b, Node *block) {
  return negate(compare(b, IF_EQUAL, tag_of_block(b, block), word(b, 0)));
}

/* `block` itself if it is a literal one, and otherwise the body of the Proc, with PROC_LAMBDA in its lowest bits. */
static Node *marked_body(Builder *b, Node *block, Label *otherwise) {
  Label is_value = {0}, done = {0};
  if (block->types & T_BLOCK) {
    branch(b, is_literal(b, block), &is_value, 0.5F);
    jump(b, &done, block);
    reach(b, &is_value, NULL);
  }
  Node *proc = check_object_type(b, pin(b, block, T_VALUE), TYPE_PROC, otherwise);
  Node *body = load(b, proc, offsetof(Proc, body), sizeof(Block), FIELD_CONSTANT);
  branch(b, is_literal(b, body), otherwise, 0.95F);
  Node *lambda = emit(b, IR_AND, T_ANYTHING, load(b, proc, 0, 1, FIELD_FLAGS), word(b, PROC_LAMBDA));
  return reach(b, &done, emit(b, IR_OR, T_ANYTHING, body, lambda));
}

void try_any_block(Builder *b, const Call *call) {
  _Static_assert(PROC_LAMBDA * 2 == LAMBDA_ARITIES_SHIFT && PROC_LAMBDA * 5 == CONTEXT_LAMBDA,
                 "both follow from the flag");
  if (!b->block || !can_call_exactly(call) || is_virtual(call->receiver)) return;
  Label general = {0};
  Node *body = marked_body(b, call->receiver, &general),
       *lambda = emit(b, IR_AND, T_ANYTHING, body, word(b, PROC_LAMBDA));
  Node *env = emit(b, IR_AND, T_ANYTHING, body, word(b, ((int64_t)1 << HEAP_ADDRESS_BITS) - HEAP_GRANULE));
  Node *children = load_pointer(b, load_pointer(b, env, offsetof(Env, routine)), offsetof(Routine, children));
  Node *next_child =
      emit(b, IR_ADD, T_ANYTHING, children, emit(b, IR_SHL, T_ANYTHING, tag_of_block(b, body), word(b, 3)));
  Node *routine = load_present(b, next_child, -sizeof(Routine *), &general);
  Node *arities =
      emit(b, IR_SHR, T_ANYTHING, load(b, routine, offsetof(Routine, block_arities), sizeof(uint32_t), FIELD_VOLATILE),
           emit(b, IR_ADD, T_ANYTHING, lambda, lambda));
  branch(b, make_test(b, IR_HAS_BITS, IF_EQUAL, arities, word(b, 1 << call->count)), &general, 0.95F);
  Node *self = load_reference(b, env, offsetof(Env, slots), FIELD_VOLATILE),
       *context = emit(b, IR_MUL, T_ANYTHING, lambda, word(b, 5));
  finish(b,
         call_compiled(b, routine, &(Activation){NULL, self, call->block, context, env, call->arguments}, call->count));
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
