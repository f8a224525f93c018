/* Hashes, Sets and hash codes. */
#ifndef RUBY_API_HASH_H
#define RUBY_API_HASH_H

VALUE rb_hash_new(void);
VALUE rb_hash_new_capa(long capacity);
VALUE rb_ident_hash_new(void);
VALUE rb_hash_dup(VALUE hash);
VALUE rb_Hash(VALUE value);
VALUE rb_check_hash_type(VALUE value);

VALUE rb_hash_size(VALUE hash);
size_t rb_hash_size_num(VALUE hash);
#define RHASH_SIZE rb_hash_size_num
/* A copy of the entries, only to be read. */
const struct st_table *rutile_hash_as_table(VALUE hash);
#define RHASH_TBL rutile_hash_as_table
#define RHASH_EMPTY_P(hash) (RHASH_SIZE(hash) == 0)

/* For a missing key these give the default, nil, `otherwise` and a KeyError. */
VALUE rb_hash_aref(VALUE hash, VALUE key);
VALUE rb_hash_lookup(VALUE hash, VALUE key);
VALUE rb_hash_lookup2(VALUE hash, VALUE key, VALUE otherwise);
VALUE rb_hash_fetch(VALUE hash, VALUE key);

VALUE rb_hash_aset(VALUE hash, VALUE key, VALUE value);
/* `count` is twice the number of pairs. */
void rb_hash_bulk_insert(long count, const VALUE *keys_and_values, VALUE hash);
VALUE rb_hash_delete(VALUE hash, VALUE key);
VALUE rb_hash_delete_if(VALUE hash);
VALUE rb_hash_clear(VALUE hash);
VALUE rb_hash_freeze(VALUE hash);
VALUE rb_hash_set_ifnone(VALUE hash, VALUE fallback);
#define RHASH_SET_IFNONE rb_hash_set_ifnone

/* Adds the entries of `other`. If `choose` is not NULL, it settles the value of a key that both have. */
typedef VALUE rb_hash_update_func(VALUE key, VALUE own, VALUE others);
VALUE rb_hash_update_by(VALUE hash, VALUE other, rb_hash_update_func *choose);

/* `visit` returns ST_CONTINUE, ST_STOP or ST_DELETE. */
void rb_hash_foreach(VALUE hash, int (*visit)(VALUE key, VALUE value, VALUE data), VALUE data);

VALUE rb_set_new(void);
VALUE rb_set_new_capa(size_t capacity);
size_t rb_set_size(VALUE set);
bool rb_set_lookup(VALUE set, VALUE element);
bool rb_set_add(VALUE set, VALUE element);
bool rb_set_delete(VALUE set, VALUE element);
VALUE rb_set_clear(VALUE set);
void rb_set_foreach(VALUE set, int (*visit)(VALUE element, VALUE data), VALUE data);

/* What the object's `hash` answers, as a fixnum. */
VALUE rb_hash(VALUE object);
st_index_t rb_memhash(const void *bytes, long size);
st_index_t rb_hash_start(st_index_t code);
#define rb_hash_uint32 st_hash_uint32
#define rb_hash_uint st_hash_uint
#define rb_hash_end st_hash_end
#endif
