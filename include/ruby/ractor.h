/* What each Ractor keeps for itself, and what they may share. */
#ifndef RUBY_RACTOR_H
#define RUBY_RACTOR_H 1
#include "ruby/ruby.h"

RUBY_SYMBOL_EXPORT_BEGIN
/* Either function may be NULL. */
struct rb_ractor_local_storage_type {
  void (*mark)(void *pointer);
  void (*free)(void *pointer);
};

typedef struct rb_ractor_local_key_struct *rb_ractor_local_key_t;

rb_ractor_local_key_t rb_ractor_local_storage_value_newkey(void);
VALUE rb_ractor_local_storage_value(rb_ractor_local_key_t key);
bool rb_ractor_local_storage_value_lookup(rb_ractor_local_key_t key, VALUE *found);
void rb_ractor_local_storage_value_set(rb_ractor_local_key_t key, VALUE value);

extern const struct rb_ractor_local_storage_type rb_ractor_local_storage_type_free;
#define RB_RACTOR_LOCAL_STORAGE_TYPE_FREE (&rb_ractor_local_storage_type_free)
rb_ractor_local_key_t rb_ractor_local_storage_ptr_newkey(const struct rb_ractor_local_storage_type *type);
void *rb_ractor_local_storage_ptr(rb_ractor_local_key_t key);
void rb_ractor_local_storage_ptr_set(rb_ractor_local_key_t key, void *pointer);

VALUE rb_ractor_stdin(void);
VALUE rb_ractor_stdout(void);
VALUE rb_ractor_stderr(void);

VALUE rb_ractor_make_shareable(VALUE object);
VALUE rb_ractor_make_shareable_copy(VALUE object);
bool rb_ractor_shareable_p(VALUE object);
#define RB_OBJ_SHAREABLE_P(object) rb_ractor_shareable_p(object)
RUBY_SYMBOL_EXPORT_END
#endif
