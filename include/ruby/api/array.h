/* Arrays. */
#ifndef RUBY_API_ARRAY_H
#define RUBY_API_ARRAY_H

struct RArray {
  struct RBasic basic;
  const VALUE *ptr;
  uint32_t len;
};

#define RARRAY(array) ((struct RArray *)(array))
static inline long rb_array_len(VALUE array) { return RARRAY(array)->len; }
static inline const VALUE *rb_array_const_ptr(VALUE array) { return RARRAY(array)->ptr; }
#define RARRAY_LEN rb_array_len
#define RARRAY_LENINT(array) ((int)RARRAY_LEN(array))
#define RARRAY_CONST_PTR rb_array_const_ptr
#define RARRAY_AREF(array, index) (RARRAY_CONST_PTR(array)[index])

/* The items, to write to. No barrier sees such writes, so from then on every collection scans the array: prefer
 * RARRAY_CONST_PTR and RARRAY_ASET. */
VALUE *rb_ary_ptr_use_start(VALUE array);
void rb_ary_ptr_use_end(VALUE array);
#define RARRAY_PTR rb_ary_ptr_use_start
#define RARRAY_PTR_USE(array, name, statement) \
  do {                                         \
    VALUE *name = RARRAY_PTR(array);           \
    statement;                                 \
  } while (0)

/* `index` is within the array. */
void rutile_array_put(VALUE array, long index, VALUE item);
#define RARRAY_ASET rutile_array_put

VALUE rb_ary_new(void);
VALUE rb_ary_new_capa(long capacity);
VALUE rb_ary_new_from_args(long count, ...);
VALUE rb_ary_new_from_values(long count, const VALUE *items);
VALUE rb_ary_hidden_new(long capacity);
VALUE rb_assoc_new(VALUE first, VALUE second);
VALUE rb_ary_dup(VALUE array);
VALUE rb_ary_resurrect(VALUE array);
#define rb_ary_new2 rb_ary_new_capa
#define rb_ary_new3 rb_ary_new_from_args
#define rb_ary_new4 rb_ary_new_from_values
#define rb_ary_tmp_new rb_ary_hidden_new

VALUE rb_Array(VALUE value);
VALUE rb_ary_to_ary(VALUE value);
VALUE rb_check_array_type(VALUE value);

VALUE rb_ary_entry(VALUE array, long index);
static inline VALUE rutile_array_entry(VALUE array, long index) {
  return (unsigned long)index < RARRAY(array)->len ? RARRAY_AREF(array, index) : rb_ary_entry(array, index);
}
#ifndef RUTILE_ENGINE
#define rb_ary_entry(array, index) rutile_array_entry((array), (index))
#endif
VALUE rb_ary_aref(int argc, const VALUE *argv, VALUE array);
VALUE rb_ary_subseq(VALUE array, long start, long count);
VALUE rb_ary_includes(VALUE array, VALUE item);
VALUE rb_ary_assoc(VALUE array, VALUE key);
VALUE rb_ary_rassoc(VALUE array, VALUE value);
VALUE rb_ary_cmp(VALUE array, VALUE other);
VALUE rb_ary_plus(VALUE array, VALUE other);
VALUE rb_ary_sort(VALUE array);
VALUE rb_ary_join(VALUE array, VALUE separator);
VALUE rb_ary_to_s(VALUE array);
VALUE rb_ary_each(VALUE array);

void rb_ary_modify(VALUE array);
void rb_ary_store(VALUE array, long index, VALUE item);
VALUE rb_ary_push(VALUE array, VALUE item);
VALUE rb_ary_pop(VALUE array);
VALUE rb_ary_unshift(VALUE array, VALUE item);
VALUE rb_ary_shift(VALUE array);
VALUE rb_ary_cat(VALUE array, const VALUE *items, long count);
VALUE rb_ary_concat(VALUE array, VALUE other);
VALUE rb_ary_replace(VALUE array, VALUE other);
VALUE rb_ary_delete(VALUE array, VALUE item);
VALUE rb_ary_delete_at(VALUE array, long index);
VALUE rb_ary_resize(VALUE array, long size);
VALUE rb_ary_clear(VALUE array);
VALUE rb_ary_freeze(VALUE array);
/* These three work in place. */
VALUE rb_ary_reverse(VALUE array);
VALUE rb_ary_rotate(VALUE array, long count);
VALUE rb_ary_sort_bang(VALUE array);

/* Fills with nil. */
void rb_mem_clear(VALUE *items, long count);
#endif
