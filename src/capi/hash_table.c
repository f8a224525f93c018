/* RHASH_TBL. A Hash is no st_table, so this makes one with its entries, which lasts while a stack points at it. */
#include "capi/capi.h"

static int compare_keys(st_data_t a, st_data_t b) { return !values_eql(a, b); }
static const struct st_hash_type by_value = {compare_keys, value_hash};

static void mark_table(void *table) { rb_mark_hash(table); }
static void free_table(void *table) { st_clear(table); }

static const rb_data_type_t copy_type = {"copy of a Hash",
                                         {.dmark = mark_table, .dfree = free_table},
                                         .flags = RUBY_TYPED_FREE_IMMEDIATELY | RUBY_TYPED_EMBEDDABLE};

const st_table *rutile_hash_as_table(VALUE hash) {
  st_table *table = RTYPEDDATA_DATA(rb_data_typed_object_zalloc(0, sizeof(st_table), &copy_type));
  st_table *empty = hash_is_by_identity(hash) ? st_init_numtable() : st_init_table(&by_value);
  *table = *empty;
  ruby_xfree(empty);
  for (HashCursor at = {0}; hash_next(hash, &at);) st_insert(table, at.key, at.value);
  return table;
}
