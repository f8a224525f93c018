/* Arrays for extensions. */
#include "core/array/array.h"

#include "capi/data.h"

_Static_assert(offsetof(struct RArray, ptr) == offsetof(Array, items) &&
                   offsetof(struct RArray, len) == offsetof(Array, size),
               "struct RArray is the start of an Array");

/* The collector has been told that C code may write to its items. */
enum { ARRAY_UNBARRIERED = ARRAY_SHARED << 1 };

static long checked_size(long size) {
  if (size < 0) raise_error(classes.argument_error, "negative array size (or size too big)");
  if (size > ARRAY_MAX_SIZE) raise_error(classes.argument_error, "array size too big");
  return size;
}

VALUE *rb_ary_ptr_use_start(VALUE array) {
  Value *items = array_writable_items(array);
  if (!(value_header(array)->flags & ARRAY_UNBARRIERED)) heap_add_unbarriered(as_array(array));
  value_header(array)->flags |= ARRAY_UNBARRIERED;
  return items;
}

/* The array stays unbarriered, since another pointer to its items may be about. */
void rb_ary_ptr_use_end(UNUSED VALUE array) {}

void rutile_array_put(VALUE array, long index, VALUE item) { array_put(array, index, item); }

/* Making */

VALUE rb_ary_new(void) { return array_new(); }
VALUE rb_ary_new_capa(long capacity) { return array_with_capacity(checked_size(capacity)); }
VALUE rb_ary_hidden_new(long capacity) { return rb_obj_hide(rb_ary_new_capa(capacity)); }
VALUE rb_assoc_new(VALUE first, VALUE second) { return ARRAY_OF(first, second); }
VALUE rb_ary_dup(VALUE array) { return array_copy(array); }
VALUE rb_ary_resurrect(VALUE array) { return array_copy(array); }

VALUE rb_ary_new_from_values(long count, const VALUE *items) {
  return items ? array_from_values(items, checked_size(count)) : rb_ary_new_capa(count);
}

VALUE rb_ary_new_from_args(long count, ...) {
  Value array = rb_ary_new_capa(count);
  va_list items;
  va_start(items, count);
  for (long i = 0; i < count; i++) array_push(array, va_arg(items, VALUE));
  va_end(items);
  return array;
}

VALUE rb_check_array_type(VALUE value) { return array_if_convertible(value); }
VALUE rb_ary_to_ary(VALUE value) { return destructure_to_array(value); }

VALUE rb_Array(VALUE value) {
  Value array = array_if_convertible(value);
  return value_is_nil(array) ? splat_to_array(value) : array;
}

/* Reading */

VALUE rb_ary_entry(VALUE array, long index) { return array_at(array, index < 0 ? index + array_size(array) : index); }

VALUE rb_ary_subseq(VALUE array, long start, long count) {
  return start < 0 || count < 0 || start > array_size(array) ? VALUE_NIL : array_part(array, start, count);
}

VALUE rb_ary_aref(int argc, const VALUE *argv, VALUE array) { return CALL(array, "[]", args_from(argc, argv)); }
VALUE rb_ary_includes(VALUE array, VALUE item) { return CALL(array, "include?", ARGS(item)); }
VALUE rb_ary_assoc(VALUE array, VALUE key) { return CALL(array, "assoc", ARGS(key)); }
VALUE rb_ary_rassoc(VALUE array, VALUE value) { return CALL(array, "rassoc", ARGS(value)); }
VALUE rb_ary_cmp(VALUE array, VALUE other) { return CALL(array, "<=>", ARGS(other)); }
VALUE rb_ary_plus(VALUE array, VALUE other) { return CALL(array, "+", ARGS(other)); }
VALUE rb_ary_join(VALUE array, VALUE separator) { return array_join(array, separator); }
VALUE rb_ary_to_s(VALUE array) { return CALL(array, "inspect", NO_ARGS); }
VALUE rb_ary_sort(VALUE array) { return call_builtin(array, SYM("sort"), NO_ARGS, current_block()); }
VALUE rb_ary_each(VALUE array) { return call_builtin(array, SYM("each"), NO_ARGS, current_block()); }

/* Changing */

static inline Value changeable(Value array) {
  check_not_frozen(array);
  return array;
}

void rb_ary_modify(VALUE array) { array_writable_items(changeable(array)); }

VALUE rb_ary_push(VALUE array, VALUE item) {
  array_push(changeable(array), item);
  return array;
}

VALUE rb_ary_pop(VALUE array) { return array_pop(changeable(array)); }

void rb_ary_store(VALUE array, long index, VALUE item) {
  if (index == array_size(array))
    array_push(changeable(array), item);
  else if (index >= 0 && index < array_size(array))
    array_put(changeable(array), index, item);
  else
    CALL(array, "[]=", ARGS(LONG2NUM(index), item));
}

VALUE rb_ary_unshift(VALUE array, VALUE item) {
  array_prepend_values(changeable(array), &item, 1);
  return array;
}

VALUE rb_ary_shift(VALUE array) {
  Value first = array_at(changeable(array), 0);
  if (array_size(array)) array_drop_front(array, 1);
  return first;
}

VALUE rb_ary_cat(VALUE array, const VALUE *items, long count) {
  array_append_values(changeable(array), items, checked_size(count));
  return array;
}

VALUE rb_ary_concat(VALUE array, VALUE other) {
  other = value_to_ary(other);
  return rb_ary_cat(array, array_items(other), array_size(other));
}

VALUE rb_ary_resize(VALUE array, long size) {
  array_resize(changeable(array), checked_size(size));
  return array;
}

VALUE rb_ary_clear(VALUE array) {
  array_clear(changeable(array));
  return array;
}

VALUE rb_ary_freeze(VALUE array) { return rb_obj_freeze(array); }
VALUE rb_ary_replace(VALUE array, VALUE other) { return CALL(array, "replace", ARGS(other)); }
VALUE rb_ary_delete(VALUE array, VALUE item) { return CALL(array, "delete", ARGS(item)); }
VALUE rb_ary_delete_at(VALUE array, long index) { return CALL(array, "delete_at", ARGS(LONG2NUM(index))); }
VALUE rb_ary_reverse(VALUE array) { return CALL(array, "reverse!", NO_ARGS); }

VALUE rb_ary_rotate(VALUE array, long count) {
  CALL(array, "rotate!", ARGS(LONG2NUM(count)));
  return count && array_size(array) > 1 ? array : VALUE_NIL;
}

VALUE rb_ary_sort_bang(VALUE array) { return call_builtin(array, SYM("sort!"), NO_ARGS, current_block()); }

void rb_mem_clear(VALUE *items, long count) {
  for (long i = 0; i < count; i++) items[i] = VALUE_NIL;
}
