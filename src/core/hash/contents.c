/* The methods of Hash that go over all its entries without a block: listing, searching, comparing, printing. */
#include "core/hash/hash.h"
#include "object/hashing.h"

/* Listing */

static Value hash_keys(Value self) {
  Value keys = array_with_capacity(hash_size(self));
  for (HashCursor at = {0}; hash_next(self, &at);) array_push(keys, at.key);
  return keys;
}

static Value hash_values(Value self) {
  Value values = array_with_capacity(hash_size(self));
  for (HashCursor at = {0}; hash_next(self, &at);) array_push(values, at.value);
  return values;
}

static Value hash_to_a(Value self) {
  Value pairs = array_with_capacity(hash_size(self));
  for (HashCursor at = {0}; hash_next(self, &at);) array_push(pairs, ARRAY_OF(at.key, at.value));
  return pairs;
}

static Value hash_flatten(Value self, Args args, UNUSED Block block) {
  int64_t depth = args.count ? value_to_index(args.values[0]) : 1;
  if (depth == 0) return hash_to_a(self);
  Value items = array_with_capacity(hash_size(self) * 2);
  for (HashCursor at = {0}; hash_next(self, &at);) {
    array_push(items, at.key);
    array_push(items, at.value);
  }
  return depth == 1 ? items : call1(items, SYM("flatten"), integer_from_int64(depth < 0 ? -1 : depth - 1));
}

/* Deriving */

static Value store_inverted(Value key, Value value, Value inverse) {
  hash_store(inverse, value, key);
  return VALUE_UNDEF;
}

static Value hash_invert(Value self) {
  Value inverse = hash_with_capacity(hash_size(self));
  return hash_search(self, store_inverted, inverse, inverse);
}

static Value hash_slice(Value self, Args args, UNUSED Block block) {
  Value slice = hash_is_by_identity(self) ? hash_new_by_identity() : hash_with_capacity(args.count);
  for (int i = 0; i < args.count; i++) {
    Value value = hash_lookup(self, args.values[i]);
    if (value != VALUE_UNDEF) hash_store(slice, args.values[i], value);
  }
  return slice;
}

static Value hash_except(Value self, Args args, UNUSED Block block) {
  Value rest = hash_copy(self);
  for (int i = 0; i < args.count; i++) hash_remove(rest, args.values[i]);
  return rest;
}

static Value hash_compact_in_place(Value self) {
  check_not_frozen(self);
  int64_t size = hash_size(self);
  for (HashCursor at = {0}; hash_next(self, &at);) {
    if (value_is_nil(at.value)) hash_remove_at(self, at.position - 1);
  }
  return hash_size(self) == size ? VALUE_NIL : self;
}

static Value hash_compact(Value self) {
  Value copy = hash_duplicate(self);
  hash_compact_in_place(copy);
  return copy;
}

/* Searching */

static Value key_if_value_equals(Value key, Value value, Value wanted) {
  return values_equal(value, wanted) ? key : VALUE_UNDEF;
}

static Value pair_if_value_equals(Value key, Value value, Value wanted) {
  return values_equal(wanted, value) ? ARRAY_OF(key, value) : VALUE_UNDEF;
}

static Value pair_if_key_equals(Value key, Value value, Value wanted) {
  return values_equal(wanted, key) ? ARRAY_OF(key, value) : VALUE_UNDEF;
}

static Value hash_key(Value self, Value value) { return hash_search(self, key_if_value_equals, value, VALUE_NIL); }
static Value hash_rassoc(Value self, Value value) { return hash_search(self, pair_if_value_equals, value, VALUE_NIL); }

static Value hash_has_value(Value self, Value value) {
  return value_from_bool(hash_search(self, key_if_value_equals, value, VALUE_UNDEF) != VALUE_UNDEF);
}

static Value hash_assoc(Value self, Value key) {
  Value value = hash_lookup(self, key);
  if (value != VALUE_UNDEF) return ARRAY_OF(key, value);
  return hash_search(self, pair_if_key_equals, key, VALUE_NIL);
}

/* Comparing */

static Value require_equal_entry(Value key, Value value, Value other) {
  Value counterpart = hash_lookup(other, key);
  return counterpart != VALUE_UNDEF && values_equal(value, counterpart) ? VALUE_UNDEF : VALUE_FALSE;
}

static Value require_eql_entry(Value key, Value value, Value other) {
  Value counterpart = hash_lookup(other, key);
  return counterpart != VALUE_UNDEF && values_eql(value, counterpart) ? VALUE_UNDEF : VALUE_FALSE;
}

static Value entries_equal(Value self, Value other, bool recursive) {
  return recursive ? VALUE_TRUE : hash_search(self, require_equal_entry, other, VALUE_TRUE);
}

static Value entries_eql(Value self, Value other, bool recursive) {
  return recursive ? VALUE_TRUE : hash_search(self, require_eql_entry, other, VALUE_TRUE);
}

static Value compare(Value self, Value other, Symbol method, Value (*compare_entries)(Value, Value, bool)) {
  if (self == other) return VALUE_TRUE;
  if (!value_is_hash(other)) {
    return value_from_bool(responds_to(other, SYM("to_hash"), false) && value_is_truthy(call1(other, method, self)));
  }
  if (hash_size(self) != hash_size(other)) return VALUE_FALSE;
  if (hash_size(self) == 0) return VALUE_TRUE;
  if (hash_is_by_identity(self) != hash_is_by_identity(other)) return VALUE_FALSE;
  return guard_recursion(method, self, other, compare_entries);
}

static Value hash_equal(Value self, Value other) { return compare(self, other, SYM("=="), entries_equal); }
static Value hash_eql(Value self, Value other) { return compare(self, other, SYM("eql?"), entries_eql); }

static Value is_within(Value part, Value whole, int64_t spare_entries) {
  return hash_size(part) + spare_entries > hash_size(whole) ? VALUE_FALSE : entries_equal(part, whole, false);
}

static Value hash_is_subset(Value self, Value other) { return is_within(self, value_to_hash(other), 0); }
static Value hash_is_proper_subset(Value self, Value other) { return is_within(self, value_to_hash(other), 1); }
static Value hash_is_superset(Value self, Value other) { return is_within(value_to_hash(other), self, 0); }
static Value hash_is_proper_superset(Value self, Value other) { return is_within(value_to_hash(other), self, 1); }

/* A sum, so that the order of the entries does not matter. */
static Value sum_entries(Value self, UNUSED Value other, bool recursive) {
  if (recursive) return ENDLESS_HASH;
  uint64_t sum = hash_word(hash_size(self)), endless = fixnum_value(ENDLESS_HASH);
  for (HashCursor at = {0}; hash_next(self, &at);) {
    uint64_t of_key = value_hash(at.key), of_value = value_hash(at.value);
    if (of_key == endless || of_value == endless) return ENDLESS_HASH;
    sum += hash_combine(hash_word(of_key), of_value);
  }
  return value_from_int((int64_t)sum);
}

static Value hash_hash(Value self) { return guard_recursion(SYM("hash"), self, VALUE_NIL, sum_entries); }

/* Printing */

/* Whether the Symbol can stand before a colon without quotes. */
static bool is_bare_label(Symbol symbol) {
  if (string_bytes(symbol_inspect(symbol))[1] == '"') return false;
  const char *text = symbol_text(symbol);
  return !strchr("@$!", text[0]) && !strchr("+-*/`%^&|]<=>~@", text[symbol_size(symbol) - 1]);
}

static Value key_text(Value key) {
  if (!value_is_symbol(key)) return value_inspect(key);
  Value name = string_from_symbol(symbol_value(key));
  return is_bare_label(symbol_value(key)) ? name : string_inspect(name);
}

/* The text takes the encoding of its first key. */
static Value append_entry(Value key, Value value, Value text) {
  Value piece = key_text(key);
  if (string_bytesize(text) > 1)
    string_append_text(text, ", ");
  else if (encoding_is_ascii_compatible(string_encoding(piece)))
    string_set_encoding(text, string_encoding(piece));
  string_append(text, piece);
  string_append_text(text, value_is_symbol(key) ? ": " : " => ");
  string_append(text, value_inspect(value));
  return VALUE_UNDEF;
}

static Value inspect_entries(Value self, UNUSED Value other, bool recursive) {
  enum { GUESSED_ENTRY_SIZE = 12 };
  Value text = string_with_capacity(hash_size(self) * GUESSED_ENTRY_SIZE, ENCODING_US_ASCII);
  string_append_text(text, "{");
  if (recursive)
    string_append_text(text, "...");
  else
    hash_search(self, append_entry, text, VALUE_NIL);
  string_append_text(text, "}");
  return text;
}

static Value hash_inspect(Value self) { return guard_recursion(SYM("inspect"), self, VALUE_NIL, inspect_entries); }

static const MethodDef methods[] = {
    {"keys", .fn0 = hash_keys, .effects = EFFECTS_LEAF},
    {"values", .fn0 = hash_values, .effects = EFFECTS_LEAF},
    {"to_a", .fn0 = hash_to_a, .effects = EFFECTS_LEAF},
    {"flatten", .fn = hash_flatten, .max = 1},
    {"invert", .fn0 = hash_invert},
    {"slice", .fn = hash_slice, .max = ARITY_UNLIMITED},
    {"except", .fn = hash_except, .max = ARITY_UNLIMITED},
    {"compact", .fn0 = hash_compact},
    {"compact!", .fn0 = hash_compact_in_place},
    {"key", .fn1 = hash_key},
    {"value?", .fn1 = hash_has_value},
    {"has_value?", .fn1 = hash_has_value},
    {"assoc", .fn1 = hash_assoc},
    {"rassoc", .fn1 = hash_rassoc},
    {"==", .fn1 = hash_equal},
    {"eql?", .fn1 = hash_eql},
    {"<=", .fn1 = hash_is_subset},
    {"<", .fn1 = hash_is_proper_subset},
    {">=", .fn1 = hash_is_superset},
    {">", .fn1 = hash_is_proper_superset},
    {"hash", .fn0 = hash_hash},
    {"inspect", .fn0 = hash_inspect},
    {"to_s", .fn0 = hash_inspect},
    {0},
};

void hash_contents_init(void) { define_methods(classes.hash, methods); }
