/* Memory views: one extension's arrays of numbers, of any number of dimensions, read in place by another. */
#ifndef RUBY_MEMORY_VIEW_H
#define RUBY_MEMORY_VIEW_H 1
#include "ruby/ruby.h"

RUBY_SYMBOL_EXPORT_BEGIN
enum ruby_memory_view_flags {
  RUBY_MEMORY_VIEW_SIMPLE = 0,
  RUBY_MEMORY_VIEW_WRITABLE = 1 << 0,
  RUBY_MEMORY_VIEW_FORMAT = 1 << 1,
  RUBY_MEMORY_VIEW_MULTI_DIMENSIONAL = 1 << 2,
  RUBY_MEMORY_VIEW_STRIDES = 1 << 3 | RUBY_MEMORY_VIEW_MULTI_DIMENSIONAL,
  RUBY_MEMORY_VIEW_ROW_MAJOR = 1 << 4 | RUBY_MEMORY_VIEW_STRIDES,
  RUBY_MEMORY_VIEW_COLUMN_MAJOR = 1 << 5 | RUBY_MEMORY_VIEW_STRIDES,
  RUBY_MEMORY_VIEW_ANY_CONTIGUOUS = RUBY_MEMORY_VIEW_ROW_MAJOR | RUBY_MEMORY_VIEW_COLUMN_MAJOR,
  RUBY_MEMORY_VIEW_INDIRECT = 1 << 6 | RUBY_MEMORY_VIEW_STRIDES
};

/* One directive of an item's format, which is written as for Array#pack. */
typedef struct {
  char format;
  bool native_size_p, little_endian_p;
  size_t offset, size, repeat;
} rb_memory_view_item_component_t;

typedef struct {
  VALUE obj;
  void *data;
  ssize_t byte_size;
  bool readonly;
  const char *format; /* NULL for bytes. */
  ssize_t item_size;
  struct {
    const rb_memory_view_item_component_t *components;
    size_t length;
  } item_desc;
  ssize_t ndim;
  const ssize_t *shape, *strides, *sub_offsets;
  void *private_data;
  const struct rb_memory_view_entry *_memory_view_entry;
} rb_memory_view_t;

typedef bool (*rb_memory_view_get_func_t)(VALUE object, rb_memory_view_t *view, int flags);
typedef bool (*rb_memory_view_release_func_t)(VALUE object, rb_memory_view_t *view);
typedef bool (*rb_memory_view_available_p_func_t)(VALUE object);

typedef struct rb_memory_view_entry {
  rb_memory_view_get_func_t get_func;
  rb_memory_view_release_func_t release_func;
  rb_memory_view_available_p_func_t available_p_func;
} rb_memory_view_entry_t;

/* For the extension that has the memory. */
bool rb_memory_view_register(VALUE klass, const rb_memory_view_entry_t *entry);
bool rb_memory_view_init_as_byte_array(rb_memory_view_t *view, VALUE object, void *data, ssize_t size, bool readonly);
void rb_memory_view_fill_contiguous_strides(ssize_t ndim, ssize_t item_size, const ssize_t *shape, bool row_major,
                                            ssize_t *strides);

/* For the one that reads it. The object stays alive until the view is released. */
bool rb_memory_view_available_p(VALUE object);
bool rb_memory_view_get(VALUE object, rb_memory_view_t *view, int flags);
bool rb_memory_view_release(rb_memory_view_t *view);
bool rb_memory_view_is_row_major_contiguous(const rb_memory_view_t *view);
bool rb_memory_view_is_column_major_contiguous(const rb_memory_view_t *view);
bool rb_memory_view_is_contiguous(const rb_memory_view_t *view);
void *rb_memory_view_get_item_pointer(rb_memory_view_t *view, const ssize_t *indices);
VALUE rb_memory_view_get_item(rb_memory_view_t *view, const ssize_t *indices);
void rb_memory_view_prepare_item_desc(rb_memory_view_t *view);

/* The size of an item; or -1, with `*error` at the fault. The caller gives `*members` to xfree. */
ssize_t rb_memory_view_parse_item_format(const char *format, rb_memory_view_item_component_t **members, size_t *count,
                                         const char **error);
ssize_t rb_memory_view_item_size_from_format(const char *format, const char **error);
VALUE rb_memory_view_extract_item_members(const void *item, const rb_memory_view_item_component_t *members,
                                          size_t count);
RUBY_SYMBOL_EXPORT_END
#endif
