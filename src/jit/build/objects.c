/* The layout of values and objects, as IR: testing what something is, making one, and reaching inside. */
#include "jit/build/builder.h"
#include "object/array.h"
#include "object/hash.h"
#include "object/range.h"

enum { LARGEST_INLINE_HASH = 8 };

Node *check_type(Builder *b, Node *value, Types types, Label *otherwise) {
  return check_value(b, is_type(b, value, types), value, types, otherwise, EXIT_TYPE);
}

static Node *check_not(Builder *b, Node *value, Types types, Label *otherwise) {
  return check_value(b, negate(is_type(b, value, types)), value, T_ANYTHING & ~types, otherwise, EXIT_TYPE);
}

Node *check_heap(Builder *b, Node *value, Label *otherwise) {
  return check_not(b, check_type(b, value, T_ALIGNED, otherwise), T_FALSE, otherwise);
}

void check_equal_only_to_itself(Builder *b, Node *value, Label *otherwise) {
  Label immediate = {0};
  check_not(b, value, T_FLONUM, otherwise);
  branch(b, is_type(b, value, T_ALIGNED), &immediate, 0.1F);
  check(b, is_type(b, value, T_FALSE), otherwise, EXIT_TYPE);
  reach(b, &immediate, NULL);
}

static Types types_of_object(ObjectType type) {
  return type == TYPE_ARRAY    ? T_ARRAY
         : type == TYPE_STRING ? T_STRING
         : type == TYPE_FLOAT  ? T_HEAP_FLOAT
                               : T_OTHER_HEAP;
}

static void fail(Builder *b, Label *otherwise, ExitReason reason) {
  check(b, (Test){graph_test(b->graph, false), true}, otherwise, reason);
}

Node *check_object_type(Builder *b, Node *value, ObjectType type, Label *otherwise) {
  Types types = types_of_object(type);
  if (types != T_OTHER_HEAP && value->types == types) return value;
  if (!(value->types & types)) fail(b, otherwise, EXIT_TYPE);
  Node *object = check_heap(b, value, otherwise);
  return check_value(b, compare(b, IF_EQUAL, load(b, object, HEADER_TYPE_OFFSET, 1, FIELD_CONSTANT), word(b, type)),
                     object, types, otherwise, EXIT_CLASS);
}

/* Whether an object that has this class now will go on having it. */
static bool class_lasts(Builder *b, Class *class) {
  if (class->is_singleton) return true;
  if (class->no_singletons.broken) return false;
  DEPEND_ON(b, &class->no_singletons, class, "an instance of %s was given a singleton class", name_of_class(class));
  return true;
}

Node *with_class(Builder *b, Node *value, Class *class, Types types) {
  value->types = types;
  if (class_lasts(b, class)) value->class = class;
  return value;
}

static Class *class_of_immediates(Types types) {
  if (types && !(types & ~T_FLOAT)) return classes.float_;
  switch (types) {
  case T_FIXNUM: return classes.integer;
  case T_SYMBOL: return classes.symbol;
  case T_NIL: return classes.nil;
  case T_TRUE: return classes.true_;
  case T_FALSE: return classes.false_;
  default: return NULL;
  }
}

Class *known_class(Builder *b, Node *value) {
  if (value->class) return value->class;
  Class *class = class_of_immediates(value->types);
  if (class || !node_is_constant(value) || !value->is_reference) return class;
  class = class_of((Value)value->imm);
  /* A singleton class borrows its superclass's metaclass until it needs one of its own. */
  bool is_borrowed = class->is_singleton && class->attached != (Value)value->imm;
  return !is_borrowed && class_lasts(b, class) ? class : NULL;
}

Node *class_id_of_node(Builder *b, Node *value) {
  const Class *class = known_class(b, value);
  if (class) return word(b, class->id);
  Label immediate = {0}, done = {0};
  Node *header = load(b, check_heap(b, value, &immediate), 0, sizeof(uint32_t), FIELD_CLASS);
  jump(b, &done, emit(b, IR_SHR, T_ANYTHING, header, word(b, 8)));
  reach(b, &immediate, NULL);
  Node *lowest_byte = emit(b, IR_AND, T_ANYTHING, value, word(b, UINT8_MAX));
  Node *place = emit(b, IR_ADD, T_ANYTHING, lowest_byte, address(b, runtime_immediate_classes()));
  return reach(b, &done, load(b, place, 0, 1, FIELD_CONSTANT));
}

Test is_descendant(Builder *b, Node *value, const Class *ancestor) {
  Node *offset = emit(b, IR_SHL, T_ANYTHING, class_id_of_node(b, value), word(b, 3));
  Node *table = load(b, address(b, &class_table), 0, sizeof class_table, FIELD_CLASS);
  Node *class =
      load(b, emit(b, IR_ADD, T_ANYTHING, pin(b, table, T_ANYTHING), offset), 0, sizeof(Class *), FIELD_CLASS);
  Node *id =
      load(b, class, offsetof(Class, lineage) + ancestor->depth * sizeof(uint32_t), sizeof(uint32_t), FIELD_CLASS);
  return compare(b, IF_EQUAL, id, word(b, ancestor->id));
}

static Node *check_heap_class(Builder *b, Node *value, Class *class, Label *otherwise) {
  Node *object = check_heap(b, value, otherwise);
  bool lasts = class_lasts(b, class);
  Node *key = load(b, object, HEADER_CLASS_OFFSET, sizeof(uint32_t), lasts ? FIELD_CONSTANT : FIELD_CLASS);
  Types types = class->instance_type ? types_of_object(class->instance_type) : T_HEAP;
  if (!class->instance_type) key = emit(b, IR_AND, T_ANYTHING, key, word(b, (1 << 24) - 1));
  keep_alive(b, class);
  object = check_value(b, compare(b, IF_EQUAL, key, word(b, class->id | (uint32_t) class->instance_type << 24)), object,
                       types, otherwise, EXIT_CLASS);
  if (lasts && b->block) object->class = class;
  return object;
}

static Node *check_same(Builder *b, Node *value, Value expected, Label *otherwise) {
  check(b, compare(b, IF_EQUAL, value, constant(b, expected)), otherwise, EXIT_CLASS);
  if (b->block && !node_is_constant(value)) refine(b, value, constant(b, expected));
  return constant(b, expected);
}

/* Integer and Float each have two forms, of which this tries the immediate one and then the other. */
static Node *check_number(Builder *b, Node *value, Class *class, Label *otherwise) {
  bool is_integer = class == classes.integer;
  Types immediate = is_integer ? T_FIXNUM : T_FLONUM;
  if (is_integer && !otherwise && !failures_here(b)) return check_type(b, value, immediate, NULL);
  Label on_heap = {0}, done = {0};
  branch(b, is_type(b, value, immediate), &on_heap, 0.9F);
  jump(b, &done, NULL);
  reach(b, &on_heap, NULL);
  check_object_type(b, value, is_integer ? TYPE_BIGNUM : TYPE_FLOAT, otherwise);
  reach(b, &done, NULL);
  return pin(b, value, is_integer ? T_FIXNUM | T_OTHER_HEAP : T_FLOAT);
}

Node *check_class(Builder *b, Node *value, Class *class, Label *otherwise) {
  Class *known = known_class(b, value);
  if (known && known != class) fail(b, otherwise, EXIT_CLASS);
  if (known) return value;
  if (class == classes.integer || class == classes.float_) return check_number(b, value, class, otherwise);
  if (class == classes.symbol) return check_type(b, value, T_SYMBOL, otherwise);
  if (class == classes.nil) return check_same(b, value, VALUE_NIL, otherwise);
  if (class == classes.true_ || class == classes.false_)
    return check_same(b, value, value_from_bool(class == classes.true_), otherwise);
  return class->is_singleton ? check_same(b, value, class->attached, otherwise)
                             : check_heap_class(b, value, class, otherwise);
}

Node *check_no_flags(Builder *b, Node *object, int flags, Label *otherwise) {
  check(b, negate(make_test(b, IR_HAS_BITS, IF_EQUAL, load(b, object, 0, 1, FIELD_FLAGS), word(b, flags))), otherwise,
        EXIT_FROZEN);
  return object;
}

Node *check_unfrozen(Builder *b, Node *object, Label *otherwise) {
  return check_no_flags(b, object, FLAG_FROZEN, otherwise);
}

Node *set_frozen(Builder *b, Node *object) {
  Node *flags = load(b, object, 0, 1, FIELD_VOLATILE); /* The collector changes them too. */
  store(b, object, 0, 1, FIELD_FLAGS, emit(b, IR_OR, T_ANYTHING, flags, word(b, FLAG_FROZEN)));
  return object;
}

Node *box(Builder *b, Node *d) { return emit(b, IR_BOX, T_FLOAT, d, NULL); }
Node *tag(Builder *b, Node *integer) { return emit(b, IR_TAG, T_FIXNUM, integer, NULL); }
Node *untag(Builder *b, Node *fixnum) { return emit(b, IR_UNTAG, T_ANYTHING, fixnum, NULL); }

Node *check_double(Builder *b, Node *value, Label *otherwise) {
  if (!(value->types & T_FLOAT)) fail(b, otherwise, EXIT_TYPE);
  if (otherwise && !node_is_within(value, T_FLOAT)) {
    Node *checked = check_number(b, value, classes.float_, otherwise);
    return emit_checked(b, IR_UNBOX, T_ANYTHING, checked, NULL, EXIT_TYPE);
  }
  Node *d = emit_checked(b, IR_UNBOX, T_ANYTHING, value, NULL, EXIT_TYPE);
  if (b->block && d->op == IR_UNBOX && value->op != IR_BOX) refine(b, value, box(b, d));
  return d;
}

Node *allocate(Builder *b, Header header, size_t size) {
  Node *node = emit(b, IR_ALLOCATE, T_OTHER_HEAP, NULL, NULL);
  memcpy(&node->imm, &header, sizeof header);
  node->offset = (int32_t)size;
  return node;
}

/* What this code has allocated stays remembered while this code holds it, just as if a barrier had lasted. */
void barrier(Builder *b, Node *owner, Node *value, bool lasts) {
  if (value->types & T_HEAP && !(lasts && node_unguarded(owner)->op == IR_ALLOCATE))
    emit(b, IR_BARRIER, T_ANYTHING, owner, value)->lasts = lasts;
}

Node *new_object(Builder *b, Class *class) {
  Header header = {.class_id = class->id, .type = TYPE_OBJECT, .shape_id = class->inline_slots};
  keep_alive(b, class);
  return with_class(b, allocate(b, header, sizeof(Object) + class->inline_slots * sizeof(Value)), class, T_OTHER_HEAP);
}

static Node *at_index(Node *access, Graph *graph, Node *index) {
  Node *known = node_unguarded(index);
  if (node_is_constant(known) && known->imm >= 0 && known->imm < INT16_MAX) {
    access->offset = (int32_t)(known->imm * (int64_t)sizeof(Value));
    return access;
  }
  Node *inputs[3] = {access->inputs[0], access->inputs[1]};
  inputs[access->input_count] = index;
  node_set_inputs(graph, access, inputs, access->input_count + 1);
  access->scale = 3;
  return access;
}

static void note_contents(const Builder *b, Node *cell, Node *const *values, uint32_t count) {
  Contents contents = {arena_copy(b->arena, values, count * sizeof(Node *)), count};
  cell->contents = arena_copy(b->arena, &contents, sizeof contents);
}

const Contents *contents_of(Node *value) {
  value = node_unguarded(value);
  return value->op == IR_ALLOCATE ? value->contents : NULL;
}

Node *new_array(Builder *b, Node *const *items, uint32_t count) {
  if (count > ARRAY_MAX_INLINE)
    return with_class(
        b, changing_only(CALL_C(b, array_from_values, pass_array(b, items, count), word(b, count)), FIELD_CONSTANT),
        classes.array, T_ARRAY);
  size_t size = array_inline_size(count);
  Node *array = allocate(b, (Header){.class_id = CLASS_ID_array, .type = TYPE_ARRAY}, size);
  Node *storage = emit(b, IR_ADD, T_ANYTHING, array, word(b, offsetof(Array, inline_items)));
  initialize(b, array, offsetof(Array, items), sizeof(Value *), FIELD_ARRAY_STORAGE, storage);
  initialize(b, array, offsetof(Array, size), sizeof(uint32_t), FIELD_ARRAY_SIZE, word(b, count));
  initialize(b, array, offsetof(Array, capacity), sizeof(uint32_t), FIELD_ARRAY_STORAGE,
             word(b, (int64_t)((size - sizeof(Array)) / sizeof(Value))));
  for (uint32_t i = 0; i < count; i++)
    initialize(b, storage, i * sizeof(Value), sizeof(Value), FIELD_ARRAY_ITEM, items[i]);
  note_contents(b, array, items, count);
  return with_class(b, array, classes.array, T_ARRAY);
}

static bool are_different_symbols(Node *const *keys, uint32_t count) {
  for (uint32_t i = 0; i < count; i++) {
    if (!node_is_constant(keys[i]) || keys[i]->types != T_SYMBOL) return false;
    for (uint32_t j = 0; j < i; j++)
      if (keys[j] == keys[i]) return false;
  }
  return true;
}

/* A Hash with the same keys shows the size of the cell, and all of it but the values. */
Node *new_hash(Builder *b, Node *const *pairs, uint32_t count) {
  Node *keys[LARGEST_INLINE_HASH];
  if (count / 2 > LARGEST_INLINE_HASH) return NULL;
  for (size_t i = 0; i < count / 2; i++) keys[i] = pairs[2 * i];
  if (!are_different_symbols(keys, count / 2)) return NULL;
  Value symbols[LARGEST_INLINE_HASH];
  for (uint32_t i = 0; i < count / 2; i++) symbols[i] = (Value)keys[i]->imm;
  char *model = arena_allocate(b->arena, HEAP_MAX_QUICK_SIZE);
  size_t size = hash_make_model((Hash *)model, symbols, count / 2);
  Node *hash = allocate(b, (Header){.class_id = CLASS_ID_hash, .type = TYPE_HASH}, size);
  initialize(b, hash, offsetof(Hash, entries), sizeof(HashEntry *), FIELD_VOLATILE,
             emit(b, IR_ADD, T_ANYTHING, hash, word(b, offsetof(Hash, inline_entries))));
  initialize(b, hash, offsetof(Hash, fallback), sizeof(Value), FIELD_VOLATILE, constant(b, VALUE_NIL));
  size_t values_end = offsetof(Hash, inline_entries) + count * sizeof(Value);
  for (size_t offset = offsetof(Hash, size); offset < size; offset += sizeof(uint32_t)) {
    uint32_t bits = *(const uint32_t *)(model + offset);
    if (bits && (offset < offsetof(Hash, inline_entries) || offset >= values_end))
      initialize(b, hash, offset, sizeof bits, FIELD_VOLATILE, word(b, bits));
  }
  for (uint32_t i = 0; i < count; i++)
    initialize(b, hash, offsetof(Hash, inline_entries) + i * sizeof(Value), sizeof(Value), FIELD_VOLATILE, pairs[i]);
  note_contents(b, hash, keys, count / 2);
  return with_class(b, hash, classes.hash, T_OTHER_HEAP);
}

Node *new_proc(Builder *b, Node *literal_block, bool is_lambda) {
  Node *proc = allocate(b, (Header){.flags = is_lambda ? PROC_LAMBDA : 0, .class_id = CLASS_ID_proc, .type = TYPE_PROC},
                        sizeof(Proc));
  initialize(b, proc, offsetof(Proc, body), sizeof(Block), FIELD_CONSTANT, literal_block);
  return with_class(b, proc, classes.proc, T_OTHER_HEAP);
}

Node *new_range(Builder *b, Node *begin, Node *end, Node *excludes_end) {
  Node *range =
      allocate(b, (Header){.flags = FLAG_FROZEN, .class_id = CLASS_ID_range, .type = TYPE_RANGE}, sizeof(Range));
  initialize(b, range, offsetof(Range, begin), sizeof(Value), FIELD_RANGE, begin);
  initialize(b, range, offsetof(Range, end), sizeof(Value), FIELD_RANGE, end);
  initialize(b, range, offsetof(Range, excludes_end), sizeof(Value), FIELD_RANGE, excludes_end);
  return with_class(b, range, classes.range, T_OTHER_HEAP);
}

Node *array_length(Builder *b, Node *array) {
  Node *size = load(b, array, offsetof(Array, size), sizeof(uint32_t), FIELD_ARRAY_SIZE);
  size->imm = ARRAY_MAX_SIZE;
  return size;
}
Node *trusted_array(Builder *b, Node *value) { return value->types == T_ARRAY ? value : pin(b, value, T_ARRAY); }
Node *array_storage(Builder *b, Node *array) {
  return load(b, array, offsetof(Array, items), sizeof(Value *), FIELD_ARRAY_STORAGE);
}

Node *check_index(Builder *b, Node *array, Node *index, Label *otherwise) {
  Node *storage = array_storage(b, array);
  return check_value(b, compare(b, IF_BELOW, index, array_length(b, array)), storage, T_ANYTHING, otherwise,
                     EXIT_RANGE);
}

Node *array_item(Builder *b, Node *storage, Node *index) {
  return at_index(load_reference(b, storage, 0, FIELD_ARRAY_ITEM), b->graph, index);
}

Node *array_item_or_nil(Builder *b, Node *array, Node *index) {
  if (may_guess(b) && !failures_here(b)) return array_item(b, check_index(b, array, index, NULL), index);
  Label outside = {0}, done = {0};
  Node *item = array_item(b, check_index(b, array, index, &outside), index);
  jump(b, &done, item);
  reach(b, &outside, NULL);
  return reach(b, &done, constant(b, VALUE_NIL));
}

void array_set_item(Builder *b, Node *array, Node *storage, Node *index, Node *item) {
  at_index(store(b, storage, 0, sizeof(Value), FIELD_ARRAY_ITEM, item), b->graph, index);
  if (item->types & T_HEAP)
    node_set_inputs(b->graph, emit(b, IR_BARRIER, T_ANYTHING, array, item), (Node *[]){array, item, storage, index}, 4);
}

void append_item(Builder *b, Node *array, Node *item) {
  Label has_room = {0};
  Node *size = array_length(b, array);
  branch(b,
         negate(compare(b, IF_BELOW, size,
                        load(b, array, offsetof(Array, capacity), sizeof(uint32_t), FIELD_ARRAY_STORAGE))),
         &has_room, 0.01F);
  changing_only(CALL_C(b, array_reserve, array, word(b, 1)), FIELD_ARRAY_STORAGE);
  reach(b, &has_room, NULL);
  store(b, array, offsetof(Array, size), sizeof(uint32_t), FIELD_ARRAY_SIZE,
        emit(b, IR_ADD, T_ANYTHING, size, word(b, 1)));
  array_set_item(b, array, array_storage(b, array), size, item);
}
