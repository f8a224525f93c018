/* Hashes, Sets and hash codes for extensions. */
#include "core/hash/hash.h"

#include "capi/data.h"
#include "object/hashing.h"
#include "vm/unwind.h"

VALUE rb_hash_new(void) { return hash_new(); }
VALUE rb_ident_hash_new(void) { return hash_new_by_identity(); }
VALUE rb_hash_dup(VALUE hash) { return hash_duplicate(hash); }
VALUE rb_check_hash_type(VALUE value) { return convert_if_possible(value, TYPE_HASH, "Hash", SYM("to_hash")); }
VALUE rb_Hash(VALUE value) { return CALL(rb_mKernel, "Hash", ARGS(value)); }

VALUE rb_hash_new_capa(long capacity) {
  if (capacity < 0) raise_error(classes.runtime_error, "st_table too big");
  return hash_with_capacity(capacity);
}

size_t rb_hash_size_num(VALUE hash) { return hash_size(hash); }
VALUE rb_hash_size(VALUE hash) { return value_from_int(hash_size(hash)); }
VALUE rb_hash_aref(VALUE hash, VALUE key) { return hash_get(hash, key); }
VALUE rb_hash_lookup(VALUE hash, VALUE key) { return rb_hash_lookup2(hash, key, VALUE_NIL); }
VALUE rb_hash_fetch(VALUE hash, VALUE key) { return CALL(hash, "fetch", ARGS(key)); }

VALUE rb_hash_lookup2(VALUE hash, VALUE key, VALUE otherwise) {
  Value value = hash_lookup(hash, key);
  return value == VALUE_UNDEF ? otherwise : value;
}

VALUE rb_hash_aset(VALUE hash, VALUE key, VALUE value) {
  check_not_frozen(hash);
  hash_store(hash, key, value);
  return value;
}

void rb_hash_bulk_insert(long count, const VALUE *keys_and_values, VALUE hash) {
  hash_reserve(hash, count / 2);
  for (long i = 0; i + 1 < count; i += 2) hash_store(hash, keys_and_values[i], keys_and_values[i + 1]);
}

VALUE rb_hash_delete(VALUE hash, VALUE key) {
  check_not_frozen(hash);
  Value value = hash_remove(hash, key);
  return value == VALUE_UNDEF ? VALUE_NIL : value;
}

VALUE rb_hash_delete_if(VALUE hash) { return call_builtin(hash, SYM("delete_if"), NO_ARGS, current_block()); }

VALUE rb_hash_clear(VALUE hash) {
  check_not_frozen(hash);
  hash_clear(hash);
  return hash;
}

VALUE rb_hash_freeze(VALUE hash) { return rb_obj_freeze(hash); }

VALUE rb_hash_set_ifnone(VALUE hash, VALUE fallback) {
  value_header(hash)->flags &= ~HASH_HAS_DEFAULT_PROC;
  value_store(as_hash(hash), &as_hash(hash)->fallback, fallback);
  return hash;
}

VALUE rb_hash_update_by(VALUE hash, VALUE other, rb_hash_update_func *choose) {
  other = value_to_hash(other);
  for (HashCursor at = {0}; hash_next(other, &at);) {
    Value own = choose ? hash_lookup(hash, at.key) : VALUE_UNDEF;
    rb_hash_aset(hash, at.key, own == VALUE_UNDEF ? at.value : choose(at.key, own, at.value));
  }
  return hash;
}

/* Iterating */

typedef struct {
  Value hash, data;
  int (*visit_entry)(VALUE key, VALUE value, VALUE data);
  int (*visit_key)(VALUE key, VALUE data);
} Iteration;

static Value visit_all(void *data) {
  const Iteration *each = data;
  for (HashCursor at = {0}; hash_next(each->hash, &at);) {
    int answer =
        each->visit_key ? each->visit_key(at.key, each->data) : each->visit_entry(at.key, at.value, each->data);
    if (answer == ST_STOP) break;
    if (answer == ST_DELETE) hash_remove_at(each->hash, at.position - 1);
  }
  return VALUE_NIL;
}

static void finish_iteration(void *each) { as_hash(((Iteration *)each)->hash)->iterations--; }

static void iterate(Iteration each) {
  if (!hash_size(each.hash)) return;
  as_hash(each.hash)->iterations++;
  ensure(visit_all, finish_iteration, &each);
}

void rb_hash_foreach(VALUE hash, int (*visit)(VALUE, VALUE, VALUE), VALUE data) {
  iterate((Iteration){hash, data, .visit_entry = visit});
}

/* Sets, which are the keys of a Hash: see lib/core/set.rb. */

static Value table_of(Value set) {
  if (!value_is_kind_of(set, as_class(rb_cSet)))
    raise_error(classes.type_error, "wrong argument type %s (expected Set)", class_text(set));
  if (value_is_nil(variable_get(set, SYM("table")))) variable_set(set, SYM("table"), hash_new());
  return variable_get(set, SYM("table"));
}

static Value changeable_table_of(Value set) {
  check_not_frozen(set);
  return table_of(set);
}

VALUE rb_set_new(void) { return allocate_instance(as_class(rb_cSet)); }

VALUE rb_set_new_capa(size_t capacity) {
  Value set = rb_set_new();
  variable_set(set, SYM("table"), rb_hash_new_capa((long)capacity));
  return set;
}

size_t rb_set_size(VALUE set) { return hash_size(table_of(set)); }
bool rb_set_lookup(VALUE set, VALUE element) { return hash_lookup(table_of(set), element) != VALUE_UNDEF; }
bool rb_set_delete(VALUE set, VALUE element) { return hash_remove(changeable_table_of(set), element) != VALUE_UNDEF; }

bool rb_set_add(VALUE set, VALUE element) {
  size_t before = rb_set_size(set);
  hash_store(changeable_table_of(set), element, VALUE_TRUE);
  return rb_set_size(set) > before;
}

VALUE rb_set_clear(VALUE set) {
  hash_clear(changeable_table_of(set));
  return set;
}

void rb_set_foreach(VALUE set, int (*visit)(VALUE, VALUE), VALUE data) {
  iterate((Iteration){table_of(set), data, .visit_key = visit});
}

/* Codes */

VALUE rb_hash(VALUE object) { return value_from_int((int64_t)value_hash(object)); }
st_index_t rb_memhash(const void *bytes, long size) { return hash_bytes(bytes, size); }
st_index_t rb_hash_start(st_index_t code) { return hash_word(code); }
