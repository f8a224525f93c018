/* Hash: making one, its defaults, and the methods that deal with single keys. */
#include "core/hash/hash.h"
#include "core/kernel/kernel.h"

/* Defaults */

static bool has_default_proc(Value hash) { return value_header(hash)->flags & HASH_HAS_DEFAULT_PROC; }

static void set_fallback(Value hash, Value fallback, bool is_proc) {
  Header *header = value_header(hash);
  header->flags = (header->flags & ~HASH_HAS_DEFAULT_PROC) | (is_proc ? HASH_HAS_DEFAULT_PROC : 0);
  value_store(as_hash(hash), &as_hash(hash)->fallback, fallback);
}

static void set_default_proc(Value hash, Value proc) {
  if (proc_is_lambda(proc)) {
    int64_t arity = value_to_index(call0(proc, SYM("arity")));
    int required = (int)(arity < 0 ? -arity - 1 : arity);
    if (arity < 0 ? required > 2 : required != 2) {
      raise_error(classes.type_error, "default_proc takes two arguments (2 for %d)", required);
    }
  }
  set_fallback(hash, proc, true);
}

static Value default_for(Value hash, Value key) {
  Value fallback = as_hash(hash)->fallback;
  return has_default_proc(hash) ? yield2((Block){fallback}, hash, key) : fallback;
}

static Value hash_default(Value self, Args args, UNUSED Block block) {
  if (args.count) return default_for(self, args.values[0]);
  return has_default_proc(self) ? VALUE_NIL : as_hash(self)->fallback;
}

static Value hash_set_default(Value self, Value value) {
  check_not_frozen(self);
  set_fallback(self, value, false);
  return value;
}

static Value hash_default_proc(Value self) { return has_default_proc(self) ? as_hash(self)->fallback : VALUE_NIL; }

static Value hash_set_default_proc(Value self, Value callable) {
  if (value_is_nil(callable)) return hash_set_default(self, VALUE_NIL);
  check_not_frozen(self);
  Value proc = value_is_proc(callable) ? callable : call_if_responds(callable, SYM("to_proc"), NO_ARGS);
  if (!value_is_proc(proc)) {
    raise_error(classes.type_error, "wrong default_proc type %s (expected Proc/nil)", class_text(callable));
  }
  set_default_proc(self, proc);
  return callable;
}

/* Making and remaking */

static Value hash_initialize(Value self, Args args, Block block) {
  Value capacity = VALUE_UNDEF;
  take_keywords(&args, (const char *const[]){"capacity", NULL}, &capacity);
  int most = block_is_given(block) && args.count == 1 ? 0 : 1;
  if (args.count > most) raise_arity(args.count, 0, most);
  check_not_frozen(self);
  if (capacity != VALUE_UNDEF) hash_reserve(self, value_to_index(capacity));
  if (block_is_given(block))
    set_default_proc(self, proc_from_block(block, false));
  else
    set_fallback(self, args_at(args, 0, VALUE_NIL), false);
  return self;
}

static Value hash_try_convert(UNUSED Value class, Value value) {
  return convert_if_possible(value, TYPE_HASH, "Hash", SYM("to_hash"));
}

static void store_element(Value hash, Value element, int index) {
  Value pair = convert_if_possible(element, TYPE_ARRAY, "Array", SYM("to_ary"));
  if (value_is_nil(pair)) {
    raise_error(classes.argument_error, "wrong element type %s at %d (expected array)", described_text(element), index);
  }
  if (array_size(pair) != 1 && array_size(pair) != 2) {
    raise_error(classes.argument_error, "invalid number of elements (%d for 1..2)", (int)array_size(pair));
  }
  hash_store(hash, array_at(pair, 0), array_at(pair, 1));
}

static Value store_entry(Value key, Value value, Value hash) {
  hash_store(hash, key, value);
  return VALUE_UNDEF;
}

/* Storing such keys runs no Ruby code, so nothing could notice the iteration. */
static bool has_only_plain_keys(Value hash) {
  for (HashCursor at = {0}; hash_next(hash, &at);)
    if (value_is_heap(at.key) && class_id_of(at.key) != CLASS_ID_string) return false;
  return true;
}

static void store_all(Value hash, Value source) {
  if (has_only_plain_keys(source))
    for (HashCursor at = {0}; hash_next(source, &at);) hash_store(hash, at.key, at.value);
  else
    hash_search(source, store_entry, hash, VALUE_NIL);
}

/* False if `source` is neither a Hash nor an Array of pairs. */
static bool fill_from_collection(Value hash, Value source) {
  Value other = hash_try_convert(VALUE_NIL, source);
  if (!value_is_nil(other)) {
    if (hash_is_by_identity(other))
      store_all(hash, other);
    else
      hash_replace_entries(hash, other);
    return true;
  }
  Value pairs = convert_if_possible(source, TYPE_ARRAY, "Array", SYM("to_ary"));
  if (value_is_nil(pairs)) return false;
  for (int i = 0; i < array_size(pairs); i++) store_element(hash, array_at(pairs, i), i);
  return true;
}

/* Hash.[] */
static Value hash_create(Value class, Args args, UNUSED Block block) {
  Value hash = hash_allocate(as_class(class));
  if (args.count == 1 && fill_from_collection(hash, args.values[0])) return hash;
  if (args.count % 2) raise_error(classes.argument_error, "odd number of arguments for Hash");
  for (int i = 0; i < args.count; i += 2) hash_store(hash, args.values[i], args.values[i + 1]);
  return hash;
}

static void check_not_iterating(Value hash, const char *action) {
  if (as_hash(hash)->iterations) raise_error(classes.runtime_error, "%s during iteration", action);
}

static Value hash_replace(Value self, Value other) {
  check_not_frozen(self);
  other = value_to_hash(other);
  if (other == self) return self;
  check_not_iterating(self, "can't replace hash");
  hash_replace_entries(self, other);
  set_fallback(self, as_hash(other)->fallback, has_default_proc(other));
  return self;
}

/* A copy with the defaults too, but not the instance variables. */
static Value copy_as(Class *class, Value hash) {
  Value copy = hash_copy(hash);
  value_header(copy)->class_id = class->id;
  set_fallback(copy, as_hash(hash)->fallback, has_default_proc(hash));
  return copy;
}

Value hash_duplicate(Value hash) { return copy_as(real_class_of(hash), hash); }

static Value primitive_to_plain(UNUSED Value self, Value hash) {
  return real_class_of(hash) == classes.hash ? hash : copy_as(classes.hash, hash);
}

/* Through a second table, so that a `hash` that raises leaves this one as it was. */
static Value recompute_codes(Value hash, bool by_identity, const char *action) {
  check_not_iterating(hash, action);
  check_not_frozen(hash);
  Value fresh = by_identity ? hash_new_by_identity() : hash_new();
  hash_reserve(fresh, hash_size(hash));
  store_all(fresh, hash);
  hash_replace_entries(hash, fresh);
  return hash;
}

static Value hash_rehash(Value self) { return recompute_codes(self, hash_is_by_identity(self), "rehash"); }

static Value hash_compare_by_identity(Value self) {
  return hash_is_by_identity(self) ? self : recompute_codes(self, true, "compare_by_identity");
}

static Value hash_compares_by_identity(Value self) { return value_from_bool(hash_is_by_identity(self)); }

static void check_is_hash(Value value) {
  if (!value_is_hash(value)) {
    raise_error(classes.type_error, "wrong argument type %s (expected Hash)", described_text(value));
  }
}

static Value hash_is_ruby2_keywords(UNUSED Value class, Value hash) {
  check_is_hash(hash);
  return value_from_bool(value_header(hash)->flags & HASH_RUBY2_KEYWORDS);
}

static Value hash_as_ruby2_keywords(UNUSED Value class, Value hash) {
  check_is_hash(hash);
  Value copy = hash_duplicate(hash);
  object_copy_state(copy, hash);
  value_header(copy)->flags |= HASH_RUBY2_KEYWORDS;
  return copy;
}

/* Single keys */

Value hash_get(Value hash, Value key) {
  Value value = hash_lookup(hash, key);
  if (value != VALUE_UNDEF) return value;
  return method_is_builtin(hash, SYM("default")) ? default_for(hash, key) : call1(hash, SYM("default"), key);
}

static Value hash_set(Value self, Value key, Value value) {
  check_not_frozen(self);
  hash_store(self, key, value);
  return value;
}

static Value hash_has_key(Value self, Value key) { return value_from_bool(hash_lookup(self, key) != VALUE_UNDEF); }

static Value fetch_or_yield(Value hash, Value key, Block block) {
  Value value = hash_lookup(hash, key);
  if (value != VALUE_UNDEF) return value;
  if (block_is_given(block)) return yield1(block, key);
  Value message = string_from_text("key not found: ");
  Value description = value_inspect(key);
  enum { LONGEST_DESCRIPTION = 65, ELLIPSIS_SIZE = 3 };
  if (value_to_index(call0(description, SYM("size"))) > LONGEST_DESCRIPTION) {
    description = call2(description, SYM("[]"), value_from_int(0), value_from_int(LONGEST_DESCRIPTION - ELLIPSIS_SIZE));
    string_append_text(description, "...");
  }
  string_append(message, description);
  raise_key_error(hash, key, message);
}

static Value primitive_fetch(UNUSED Value self, Value hash, Value key) { return fetch_or_yield(hash, key, NO_BLOCK); }

static Value hash_fetch_values(Value self, Args args, Block block) {
  Value values = array_with_capacity(args.count);
  for (int i = 0; i < args.count; i++) array_push(values, fetch_or_yield(self, args.values[i], block));
  return values;
}

static Value hash_values_at(Value self, Args args, UNUSED Block block) {
  Value values = array_with_capacity(args.count);
  for (int i = 0; i < args.count; i++) array_push(values, hash_get(self, args.values[i]));
  return values;
}

static Value hash_dig(Value self, Args args, UNUSED Block block) {
  return value_dig(hash_get(self, args.values[0]), args_drop(args, 1));
}

static Value hash_delete(Value self, Args args, Block block) {
  check_not_frozen(self);
  Value value = hash_remove(self, args.values[0]);
  if (value != VALUE_UNDEF) return value;
  return block_is_given(block) ? yield1(block, args.values[0]) : VALUE_NIL;
}

static Value hash_shift(Value self) {
  check_not_frozen(self);
  HashCursor at = {0};
  if (!hash_next(self, &at)) return VALUE_NIL;
  hash_remove_at(self, at.position - 1);
  return ARRAY_OF(at.key, at.value);
}

static Value hash_remove_all(Value self) {
  check_not_frozen(self);
  hash_clear(self);
  return self;
}

static Value hash_length(Value self) { return value_from_int(hash_size(self)); }
static Value hash_is_empty(Value self) { return value_from_bool(hash_size(self) == 0); }
static Value hash_itself(Value self) { return self; }
static Value hash_deconstruct_keys(Value self, UNUSED Value keys) { return self; }

static Value primitive_get(UNUSED Value self, Value hash, Value key) { return hash_get(hash, key); }

static Value primitive_store(UNUSED Value self, Value hash, Value key, Value value) {
  return hash_set(hash, key, value);
}

static Value primitive_lookup(UNUSED Value self, Value hash, Value key, Value otherwise) {
  Value value = hash_lookup(hash, key);
  return value == VALUE_UNDEF ? otherwise : value;
}

static Value primitive_remove(UNUSED Value self, Value hash, Value key) {
  return hash_delete(hash, ARGS(key), NO_BLOCK);
}

static Value primitive_update(UNUSED Value self, Value hash, Value other) {
  enum { MANY_KEYS = 16 };
  if (hash_size(other) > max_int(hash_size(hash) / 2, MANY_KEYS)) hash_reserve(hash, hash_size(other));
  store_all(hash, other);
  return hash;
}

/* `context` is the Hash to store in and the block's word. */
static Value settle_entry(Value key, Value value, Value context) {
  Value hash = ((const Value *)context)[0], old = hash_lookup(hash, key);
  Block block = {((const Value *)context)[1]};
  hash_set(hash, key, old == VALUE_UNDEF ? value : call_block(block, ARGS(key, old, value), NO_BLOCK));
  return VALUE_UNDEF;
}

/* These two may yield, but seldom do, and as Ruby they would need an Array for their arguments. */
static Value hash_update(Value self, Args args, Block block) {
  check_not_frozen(self);
  for (int i = 0; i < args.count; i++) {
    Value other = value_to_hash(args.values[i]);
    if (block_is_given(block))
      hash_search(other, settle_entry, (Value)(const Value[]){self, block.word}, VALUE_NIL);
    else
      primitive_update(VALUE_NIL, self, other);
  }
  return self;
}

static Value hash_merge(Value self, Args args, Block block) { return hash_update(hash_duplicate(self), args, block); }

static Value primitive_reserve(UNUSED Value self, Value hash, Value extra) {
  hash_reserve(hash, fixnum_value(extra));
  return hash;
}

static const MethodDef methods[] = {
    {"initialize", .fn = hash_initialize, .max = ARITY_UNLIMITED, .visibility = VISIBILITY_PRIVATE},
    {"initialize_copy", .fn1 = hash_replace, .visibility = VISIBILITY_PRIVATE},
    {"replace", .fn1 = hash_replace},
    {"rehash", .fn0 = hash_rehash},
    {"compare_by_identity", .fn0 = hash_compare_by_identity},
    {"compare_by_identity?", .fn0 = hash_compares_by_identity, .effects = EFFECTS_LEAF},
    {"default", .fn = hash_default, .max = 1},
    {"default=", .fn1 = hash_set_default},
    {"default_proc", .fn0 = hash_default_proc, .effects = EFFECTS_LEAF},
    {"default_proc=", .fn1 = hash_set_default_proc},
    {"[]", .fn1 = hash_get},
    {"[]=", .fn2 = hash_set},
    {"store", .fn2 = hash_set},
    {"key?", .fn1 = hash_has_key},
    {"has_key?", .fn1 = hash_has_key},
    {"include?", .fn1 = hash_has_key},
    {"member?", .fn1 = hash_has_key},
    {"fetch_values", .fn = hash_fetch_values, .max = ARITY_UNLIMITED},
    {"values_at", .fn = hash_values_at, .max = ARITY_UNLIMITED},
    {"dig", .fn = hash_dig, .min = 1, .max = ARITY_UNLIMITED},
    {"delete", .fn = hash_delete, .min = 1, .max = 1},
    {"merge", .fn = hash_merge, .max = ARITY_UNLIMITED},
    {"update", .fn = hash_update, .max = ARITY_UNLIMITED},
    {"merge!", .fn = hash_update, .max = ARITY_UNLIMITED},
    {"shift", .fn0 = hash_shift},
    {"clear", .fn0 = hash_remove_all},
    {"size", .fn0 = hash_length, .effects = EFFECTS_LEAF},
    {"length", .fn0 = hash_length, .effects = EFFECTS_LEAF},
    {"empty?", .fn0 = hash_is_empty, .effects = EFFECTS_LEAF},
    {"to_hash", .fn0 = hash_itself, .effects = EFFECTS_LEAF},
    {"deconstruct_keys", .fn1 = hash_deconstruct_keys, .effects = EFFECTS_LEAF},
    {0},
};

static const MethodDef singleton_methods[] = {
    {"[]", .fn = hash_create, .max = ARITY_UNLIMITED},
    {"try_convert", .fn1 = hash_try_convert},
    {"ruby2_keywords_hash?", .fn1 = hash_is_ruby2_keywords},
    {"ruby2_keywords_hash", .fn1 = hash_as_ruby2_keywords},
    {0},
};

static const MethodDef primitives[] = {
    {"hash_get", .fn2 = primitive_get},           {"hash_store", .fn3 = primitive_store},
    {"hash_lookup", .fn3 = primitive_lookup},     {"hash_remove", .fn2 = primitive_remove},
    {"hash_fetch", .fn2 = primitive_fetch},       {"hash_reserve", .fn2 = primitive_reserve},
    {"hash_update", .fn2 = primitive_update},

    {"hash_to_plain", .fn1 = primitive_to_plain}, {0},
};

void hash_class_init(void) {
  classes.hash->allocator = hash_allocate;
  class_include(classes.hash, classes.enumerable);
  define_methods(classes.hash, methods);
  define_singleton_methods(classes.hash, singleton_methods);
  define_primitives(primitives);
  hash_contents_init();
  hash_iteration_init();
}
