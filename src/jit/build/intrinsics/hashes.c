/* Hash, and the primitives that its Ruby half uses. */
#include "jit/build/intrinsics/intrinsics.h"
#include "object/hash.h"
#include "object/string.h"

static Node *hash_counter(Builder *b, Node *hash, size_t offset) {
  return load(b, hash, offset, sizeof(uint32_t), FIELD_VOLATILE);
}
static Node *hash_size_of(Builder *b, const Call *call) {
  return tag(b, hash_counter(b, call->receiver, offsetof(Hash, size)));
}
static Node *hash_empty(Builder *b, const Call *call) {
  return boolean(b, compare(b, IF_EQUAL, hash_counter(b, call->receiver, offsetof(Hash, size)), word(b, 0)));
}

static Node *entry_at(Builder *b, Node *hash, Node *index, Label *otherwise) {
  branch(b, compare(b, IF_BELOW, index, hash_counter(b, hash, offsetof(Hash, used))), otherwise, 0.9F);
  return emit(b, IR_ADD, T_ANYTHING, load(b, hash, offsetof(Hash, entries), sizeof(HashEntry *), FIELD_VOLATILE),
              emit(b, IR_SHL, T_ANYTHING, index, word(b, __builtin_ctz(sizeof(HashEntry)))));
}

/* The address of the entry at `index`, if it is there and has not been removed. */
static Node *live_entry(Builder *b, Node *hash, Node *index, Label *otherwise) {
  Node *entry = entry_at(b, hash, index, otherwise);
  Node *key = load(b, entry, offsetof(HashEntry, key), sizeof(Value), FIELD_VOLATILE);
  branch(b, negate(compare(b, IF_EQUAL, key, word(b, VALUE_UNDEF))), otherwise, 0.99F);
  return entry;
}

static Node *primitive_next_position(Builder *b, const Call *call) {
  Label other = {0};
  Node *index = emit(b, IR_ADD, T_ANYTHING, trusted_index(b, call->arguments[1]), word(b, 1));
  Label ended = {0};
  branch(b, compare(b, IF_BELOW, index, hash_counter(b, call->arguments[0], offsetof(Hash, used))), &ended, 0.9F);
  live_entry(b, call->arguments[0], index, &other);
  finish(b, tag(b, index));
  reach(b, &ended, NULL);
  return or_call(b, constant(b, VALUE_NIL), &other);
}

static Node *entry_part(Builder *b, const Call *call, size_t offset) {
  Label removed = {0}, done = {0};
  Node *entry = live_entry(b, call->arguments[0], trusted_index(b, call->arguments[1]), &removed);
  jump(b, &done, load_reference(b, entry, offset, FIELD_VOLATILE));
  reach(b, &removed, NULL);
  return reach(b, &done, constant(b, VALUE_NIL));
}

static Node *primitive_key(Builder *b, const Call *call) { return entry_part(b, call, offsetof(HashEntry, key)); }
static Node *primitive_value(Builder *b, const Call *call) { return entry_part(b, call, offsetof(HashEntry, value)); }

static Node *primitive_size(Builder *b, const Call *call) {
  return tag(b, hash_counter(b, call->arguments[0], offsetof(Hash, size)));
}

static Node *add_iterations(Builder *b, Node *hash, int64_t change) {
  Node *count = emit(b, IR_ADD, T_ANYTHING, hash_counter(b, hash, offsetof(Hash, iterations)), word(b, change));
  store(b, hash, offsetof(Hash, iterations), sizeof(uint32_t), FIELD_VOLATILE, count);
  return constant(b, VALUE_NIL);
}

static Node *primitive_begin_iteration(Builder *b, const Call *call) {
  return add_iterations(b, call->arguments[0], 1);
}
static Node *primitive_end_iteration(Builder *b, const Call *call) { return add_iterations(b, call->arguments[0], -1); }

static bool is_fixed_string(const Node *key) {
  Value value = (Value)key->imm;
  return node_is_constant(key) && key->types == T_STRING && string_is_plain(value) && value_is_frozen(value);
}

static Node *code_of(Builder *b, const Node *key) {
  DECIDE(b, KEY_HASHED, .texts = {string_bytes((Value)key->imm)});
  return word(b, hash_string_code((Value)key->imm));
}

/* Whether looking it up runs no Ruby code. */
static bool is_plain_key(Builder *b, Node **key) {
  return !((*key)->types & T_HEAP) || is_fixed_string(*key) || guess_argument(b, key, T_SYMBOL) ||
         guess_argument(b, key, T_FIXNUM) || guess_argument(b, key, T_STRING);
}

static Node *leaf_lookup(Node *call) {
  call->types = T_VALUE | T_UNDEF;
  return changing_only(call, FIELD_CONSTANT);
}

/* Hashes that serve as records have the same key in the same place, which the site remembers. */
static Node *look_where_it_was(Builder *b, Node *hash, Node *key) {
  uint32_t *remembered = heap_allocate(SPACE_BYTES, sizeof *remembered);
  VECTOR_PUSH_IN(b->arena, &b->job->payloads, remembered);
  Label moved = {0}, done = {0};
  Node *entry = entry_at(b, hash, load(b, address(b, remembered), 0, sizeof *remembered, FIELD_VOLATILE), &moved);
  branch(b, compare(b, IF_EQUAL, load(b, entry, offsetof(HashEntry, key), sizeof(Value), FIELD_VOLATILE), key), &moved,
         0.9F);
  jump(b, &done, load_reference(b, entry, offsetof(HashEntry, value), FIELD_VOLATILE));
  reach(b, &moved, NULL);
  Node *found = is_fixed_string(key)
                    ? CALL_C(b, runtime_hash_lookup_string, hash, key, address(b, remembered), code_of(b, key))
                    : CALL_C(b, runtime_hash_lookup, hash, key, address(b, remembered));
  return reach(b, &done, leaf_lookup(found));
}

static void guess_equal(Builder *b, Node *value, Node *expected) {
  check(b, compare(b, IF_EQUAL, value, expected), NULL, EXIT_VALUE);
}

/* Checks that a literal still has its keys, so that no call is left to keep it from being removed. */
static Node *look_in_literal(Builder *b, Node *hash, const Contents *keys, const Node *key) {
  guess_equal(b, hash_counter(b, hash, offsetof(Hash, used)), word(b, keys->count));
  Node *entries = load(b, hash, offsetof(Hash, entries), sizeof(HashEntry *), FIELD_VOLATILE);
  for (uint32_t i = 0; i < keys->count; i++) {
    guess_equal(b, load(b, entries, i * sizeof(HashEntry), sizeof(Value), FIELD_VOLATILE), keys->values[i]);
    if (keys->values[i] == key)
      return load_reference(b, entries, i * sizeof(HashEntry) + offsetof(HashEntry, value), FIELD_VOLATILE);
  }
  return constant(b, VALUE_UNDEF);
}

/* VALUE_UNDEF if the key is absent. NULL if it may take Ruby code to find out. */
static Node *look_up(Builder *b, Node *hash, Node *key) {
  if (!is_plain_key(b, &key)) return NULL;
  if (is_fixed_string(key)) return look_where_it_was(b, hash, key);
  if (!node_is_constant(key) || key->types != T_SYMBOL) return leaf_lookup(CALL_C(b, hash_lookup, hash, key));
  const Contents *keys = may_guess(b) && !failures_here(b) ? contents_of(hash) : NULL;
  return keys ? look_in_literal(b, hash, keys, key) : look_where_it_was(b, hash, key);
}

/* Finishes the instruction where the key was found, and goes on where it was not. */
static void finish_if_found(Builder *b, Node *found) {
  Label absent = {0};
  branch(b, negate(is_type(b, found, T_UNDEF)), &absent, 0.8F);
  finish(b, pin(b, found, T_VALUE));
  reach(b, &absent, NULL);
}

static Node *hash_at(Builder *b, const Call *call) {
  bool is_plain = call->receiver_class && rely_on_builtin(b, call->receiver_class, SYM("default"));
  Node *found = is_plain ? look_up(b, call->receiver, call->arguments[0]) : NULL;
  if (!found) return NULL;
  finish_if_found(b, found);
  Label other = {0};
  Node *flags = load(b, call->receiver, 0, 1, FIELD_FLAGS);
  branch(b, negate(make_test(b, IR_HAS_BITS, IF_EQUAL, flags, word(b, HASH_HAS_DEFAULT_PROC))), &other, 0.9F);
  return or_call(b, load_reference(b, call->receiver, offsetof(Hash, fallback), FIELD_VOLATILE), &other);
}

static Node *hash_has_key(Builder *b, const Call *call) {
  Node *found = look_up(b, call->receiver, call->arguments[0]);
  return found ? boolean(b, negate(is_type(b, found, T_UNDEF))) : NULL;
}

static Node *hash_put(Builder *b, const Call *call) {
  Node *key = call->arguments[0];
  if (!is_plain_key(b, &key)) return NULL;
  Label other = {0};
  Node *hash = check_unfrozen(b, call->receiver, &other);
  Node *stored = is_fixed_string(key) ? CALL_C(b, hash_string_store, hash, key, call->arguments[1], code_of(b, key))
                                      : CALL_C(b, hash_store, hash, key, call->arguments[1]);
  changing_only(stored, FIELD_CONSTANT)->native = call->target;
  return or_call(b, call->arguments[1], &other);
}

static Node *primitive_lookup(Builder *b, const Call *call) {
  Node *found = look_up(b, call->arguments[0], call->arguments[1]);
  if (found) finish_if_found(b, found);
  return found ? call->arguments[2] : NULL;
}

static Node *primitive_fetch(Builder *b, const Call *call) {
  Node *found = look_up(b, call->arguments[0], call->arguments[1]);
  if (found) finish_if_found(b, found);
  return NULL;
}

const Intrinsic hash_intrinsics[] = {
    {"Hash#size", hash_size_of, 0, true},
    {"Hash#length", hash_size_of, 0, true},
    {"Hash#empty?", hash_empty, 0, true},
    {"hash_position_after", primitive_next_position, 2, true},
    {"hash_key_at", primitive_key, 2, true},
    {"hash_value_at", primitive_value, 2, true},
    {"Hash#deconstruct_keys", itself, 1, true},
    {"hash_size", primitive_size, 1, true},
    {"hash_begin_iteration", primitive_begin_iteration, 1, true},
    {"hash_end_iteration", primitive_end_iteration, 1, true},
    {"Hash#[]", hash_at, 1, true},
    {"Hash#[]=", hash_put, 2, true},
    {"Hash#key?", hash_has_key, 1, true},
    {"Hash#include?", hash_has_key, 1, true},
    {"Hash#has_key?", hash_has_key, 1, true},
    {"hash_lookup", primitive_lookup, 3, true},
    {"hash_fetch", primitive_fetch, 2, true},
    {0},
};
