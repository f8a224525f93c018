/* BasicObject, Kernel and Module: identity, and asking what an object is. */
#include "core/kernel/kernel.h"
#include "jit/build/intrinsics/intrinsics.h"

static Node *is_same(Builder *b, const Call *call) {
  return boolean(b, compare(b, IF_EQUAL, call->receiver, call->arguments[0]));
}
static Node *is_falsy(Builder *b, const Call *call) { return boolean(b, negate(is_truthy(b, call->receiver))); }
static Node *always_false(Builder *b, UNUSED const Call *call) { return constant(b, VALUE_FALSE); }
static Node *always_true(Builder *b, UNUSED const Call *call) { return constant(b, VALUE_TRUE); }
static Node *always_nil(Builder *b, UNUSED const Call *call) { return constant(b, VALUE_NIL); }

static Node *is_different(Builder *b, const Call *call) {
  if (!call->receiver_class) return NULL;
  Target *equal = method_lookup(call->receiver_class, SYM("=="));
  depend_on_target(b, equal);
  if (!equal->method || !equal->method->is_builtin || equal->method->original_owner != classes.basic_object)
    return NULL;
  return boolean(b, negate(compare(b, IF_EQUAL, call->receiver, call->arguments[0])));
}

static Node *responds(Builder *b, const Call *call) {
  const Node *name = call->arguments[0];
  if (!call->receiver_class || !node_is_constant(name) || name->types != T_SYMBOL) return NULL;
  Target *asked = lookup_here(b, call->receiver_class, symbol_value((Value)name->imm));
  Target *hook = method_lookup(call->receiver_class, SYM("respond_to_missing?"));
  bool is_public = asked->method && asked->visibility == VISIBILITY_PUBLIC;
  if (!is_public && hook->method && !hook->method->is_builtin) return NULL;
  depend_on_target(b, asked);
  depend_on_target(b, hook);
  DECIDE(b, DIRECT_TEST, .texts = {"respond_to?", "the receiver's class is known"});
  return constant(b, value_from_bool(is_public && method_is_supported(asked->method)));
}

static Node *class_of_receiver(Builder *b, const Call *call) {
  return call->receiver_class ? cell(b, class_skip_singletons(call->receiver_class)) : NULL;
}

static void note_test(Builder *b, const Class *ancestor, const char *how) {
  DECIDE(b, DIRECT_TEST,
         .texts = {string_bytes(string_printf("%s %s", symbol_text(current_call(b)->name), name_of_class(ancestor))),
                   how});
}

/* A module may be included later, but a class's superclasses never change. Objects are extended too often for that to
 * be assumed of. */
static Node *known_kind(Builder *b, const Class *class, Class *ancestor) {
  bool inherits = class_inherits(class, ancestor);
  if (!inherits && class_is_module(ancestor) && class->is_singleton) return NULL;
  if (!inherits && class_is_module(ancestor))
    DEPEND_ON(b, module_heirs_unchanged(ancestor), ancestor, "%s was mixed in", name_of_class(ancestor));
  note_test(b, ancestor, inherits ? "always true here" : "never true here");
  return constant(b, value_from_bool(inherits));
}

/* What follows a test that has passed then knows the class. */
static Node *exact_kind(Builder *b, Node *value, Class *class) {
  Label other = {0};
  DEPEND_ON(b, &class->no_heirs, class, "%s was given a subclass", name_of_class(class));
  note_test(b, class, "it has no subclass");
  check_class(b, value, class, &other);
  finish(b, constant(b, VALUE_TRUE));
  reach(b, &other, NULL);
  return constant(b, VALUE_FALSE);
}

static Node *kind_by_lineage(Builder *b, Node *value, const Class *ancestor) {
  note_test(b, ancestor, "one comparison among the superclasses");
  return boolean(b, is_descendant(b, value, ancestor));
}

static Node *test_kind(Builder *b, Node *value, const Class *class, const Node *asked) {
  if (!node_is_constant(asked) || !value_is_module((Value)asked->imm)) return NULL;
  Class *ancestor = as_class((Value)asked->imm);
  if (class) return known_kind(b, class, ancestor);
  if (class_is_module(ancestor) || ancestor->is_singleton) return NULL;
  if (!ancestor->no_heirs.broken) return exact_kind(b, value, ancestor);
  return has_lineage_test(ancestor) ? kind_by_lineage(b, value, ancestor) : NULL;
}

static Node *is_kind_of(Builder *b, const Call *call) {
  return test_kind(b, call->receiver, call->receiver_class, call->arguments[0]);
}
static Node *module_matches(Builder *b, const Call *call) {
  return test_kind(b, call->arguments[0], known_class(b, call->arguments[0]), call->receiver);
}

static Node *is_instance_of(Builder *b, const Call *call) {
  const Node *asked = call->arguments[0];
  if (!call->receiver_class || !node_is_constant(asked) || !value_is_module((Value)asked->imm)) return NULL;
  note_test(b, as_class((Value)asked->imm), "the receiver's class is known");
  return constant(b, value_from_bool(class_skip_singletons(call->receiver_class) == as_class((Value)asked->imm)));
}

static Node *primitive_plain_object(Builder *b, const Call *call) {
  Label other = {0};
  Node *type = load(b, check_heap(b, call->arguments[0], &other), HEADER_TYPE_OFFSET, 1, FIELD_CONSTANT);
  branch(b, compare(b, IF_EQUAL, type, word(b, TYPE_OBJECT)), &other, 0.5F);
  finish(b, constant(b, VALUE_TRUE));
  reach(b, &other, NULL);
  return constant(b, VALUE_FALSE);
}

static Node *freeze_plain_object(Builder *b, const Call *call) {
  const Node *made = node_unguarded(call->receiver);
  if (made->op != IR_ALLOCATE || !made->class || header_bits((uint64_t)made->imm, HEADER_TYPE_OFFSET, 1) != TYPE_OBJECT)
    return NULL;
  return set_frozen(b, call->receiver);
}

static Node *primitive_fixnum(Builder *b, const Call *call) {
  return boolean(b, is_type(b, call->arguments[0], T_FIXNUM));
}
static Node *primitive_same(Builder *b, const Call *call) {
  return boolean(b, compare(b, IF_EQUAL, call->arguments[0], call->arguments[1]));
}

static Node *primitive_unfrozen(Builder *b, const Call *call) {
  Label other = {0};
  Node *flags = load(b, check_heap(b, call->arguments[0], &other), 0, 1, FIELD_FLAGS);
  branch(b, negate(make_test(b, IR_HAS_BITS, IF_EQUAL, flags, word(b, FLAG_FROZEN | FLAG_CHILLED))), &other, 0.99F);
  return or_call(b, call->arguments[0], &other);
}

const Intrinsic object_intrinsics[] = {
    {"BasicObject#==", is_same, 1, true},
    {"BasicObject#equal?", is_same, 1, true},
    {"BasicObject#!=", is_different, 1, true},
    {"BasicObject#!", is_falsy, 0, true},
    {"BasicObject#initialize", always_nil, 0, true},
    {"NilClass#nil?", always_true, 0, true},
    {"Kernel#nil?", always_false, 0, true},
    {"Kernel#class", class_of_receiver, 0, true},
    {"Kernel#respond_to?", responds, 1, true},
    {"Kernel#is_a?", is_kind_of, 1, true},
    {"Kernel#kind_of?", is_kind_of, 1, true},
    {"Module#===", module_matches, 1, true},
    {"fixnum?", primitive_fixnum, 1, true},
    {"same?", primitive_same, 2, true},
    {"check_not_frozen", primitive_unfrozen, 1, true},
    {"plain_object?", primitive_plain_object, 1, true},
    {"Kernel#itself", itself, 0, true},
    {"Kernel#instance_of?", is_instance_of, 1, true},
    {"Kernel#freeze", freeze_plain_object, 0, true},
    {0},
};
