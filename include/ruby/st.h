/* st_table: a hash table from words to words that keeps insertion order. The collector does not look inside one. */
#ifndef RUBY_ST_H
#define RUBY_ST_H
#include <stddef.h>

#include "ruby/defines.h"
RUBY_SYMBOL_EXPORT_BEGIN

typedef unsigned long st_data_t;
typedef st_data_t st_index_t;
#define ST_DATA_T_DEFINED
#define SIZEOF_ST_INDEX_T 8
#define MAX_ST_INDEX_VAL (~(st_index_t)0)

typedef int st_compare_func(st_data_t a, st_data_t b); /* 0 if they are the same key. */
typedef st_index_t st_hash_func(st_data_t key);

struct st_hash_type {
  st_compare_func *compare;
  st_hash_func *hash;
};

typedef struct st_table {
  const struct st_hash_type *type;
  st_index_t num_entries;
  /* The rest is private. */
  st_index_t first, used, capacity, rebuilds;
  struct st_table_entry *entries;
} st_table;

enum st_retval { ST_CONTINUE, ST_STOP, ST_DELETE, ST_CHECK, ST_REPLACE };
typedef int st_foreach_callback_func(st_data_t key, st_data_t value, st_data_t data);
typedef int st_update_callback_func(st_data_t *key, st_data_t *value, st_data_t data, int exists);

/* Other libraries have functions of these names too, so ours are linked under a prefix. */
#define st_init_table rb_st_init_table
#define st_init_table_with_size rb_st_init_table_with_size
#define st_init_numtable rb_st_init_numtable
#define st_init_numtable_with_size rb_st_init_numtable_with_size
#define st_init_strtable rb_st_init_strtable
#define st_init_strtable_with_size rb_st_init_strtable_with_size
#define st_init_strcasetable rb_st_init_strcasetable
#define st_init_strcasetable_with_size rb_st_init_strcasetable_with_size
#define st_copy rb_st_copy
#define st_free_table rb_st_free_table
#define st_clear rb_st_clear
#define st_memsize rb_st_memsize
#define st_table_size rb_st_table_size
#define st_lookup rb_st_lookup
#define st_get_key rb_st_get_key
#define st_insert rb_st_insert
#define st_add_direct rb_st_add_direct
#define st_update rb_st_update
#define st_delete rb_st_delete
#define st_shift rb_st_shift
#define st_foreach rb_st_foreach
#define st_keys rb_st_keys
#define st_values rb_st_values
#define st_numcmp rb_st_numcmp
#define st_numhash rb_st_numhash
#define st_hash rb_st_hash
#define st_hash_uint32 rb_st_hash_uint32
#define st_hash_uint rb_st_hash_uint
#define st_hash_end rb_st_hash_end
#define st_locale_insensitive_strcasecmp rb_st_locale_insensitive_strcasecmp
#define st_locale_insensitive_strncasecmp rb_st_locale_insensitive_strncasecmp

st_table *st_init_table(const struct st_hash_type *type);
st_table *st_init_table_with_size(const struct st_hash_type *type, st_index_t size);
st_table *st_init_numtable(void);
st_table *st_init_numtable_with_size(st_index_t size);
st_table *st_init_strtable(void);
st_table *st_init_strtable_with_size(st_index_t size);
st_table *st_init_strcasetable(void);
st_table *st_init_strcasetable_with_size(st_index_t size);
st_table *st_copy(st_table *table);
void st_free_table(st_table *table);
void st_clear(st_table *table);
size_t st_memsize(const st_table *table);
size_t st_table_size(const st_table *table);

/* These answer whether the key was there. A pointer for a result may be NULL. */
int st_lookup(st_table *table, st_data_t key, st_data_t *value);
int st_get_key(st_table *table, st_data_t key, st_data_t *stored_key);
int st_insert(st_table *table, st_data_t key, st_data_t value);
int st_delete(st_table *table, st_data_t *key, st_data_t *value);
int st_shift(st_table *table, st_data_t *key, st_data_t *value);
/* `change` returns ST_CONTINUE to store what it leaves in its arguments, ST_DELETE or ST_STOP. */
int st_update(st_table *table, st_data_t key, st_update_callback_func *change, st_data_t data);
/* For a key that is not there. */
void st_add_direct(st_table *table, st_data_t key, st_data_t value);
#define st_delete_safe(table, key, value, never) st_delete((table), (key), (value))
#define st_cleanup_safe(table, never) ((void)(table))
#define st_is_member(table, key) st_lookup((table), (key), NULL)

int st_foreach(st_table *table, st_foreach_callback_func *visit, st_data_t data);
#define st_foreach_safe st_foreach
st_index_t st_keys(st_table *table, st_data_t *keys, st_index_t most);
st_index_t st_values(st_table *table, st_data_t *values, st_index_t most);

int st_numcmp(st_data_t a, st_data_t b);
st_index_t st_numhash(st_data_t key);
st_index_t st_hash(const void *bytes, size_t size, st_index_t code);
st_index_t st_hash_uint32(st_index_t code, unsigned int word);
st_index_t st_hash_uint(st_index_t code, st_index_t word);
st_index_t st_hash_end(st_index_t code);
#define st_hash_start(code) ((st_index_t)(code))
int st_locale_insensitive_strcasecmp(const char *a, const char *b);
int st_locale_insensitive_strncasecmp(const char *a, const char *b, size_t size);
#define st_strcasecmp st_locale_insensitive_strcasecmp
#define st_strncasecmp st_locale_insensitive_strncasecmp

RUBY_SYMBOL_EXPORT_END
#endif
