/* IO::Buffer. */
#ifndef RUBY_IO_BUFFER_H
#define RUBY_IO_BUFFER_H
#include "ruby/ruby.h"
RUBY_SYMBOL_EXPORT_BEGIN

#define RUBY_IO_BUFFER_VERSION 2

enum rb_io_buffer_flags {
  RB_IO_BUFFER_EXTERNAL = 1,
  RB_IO_BUFFER_INTERNAL = 2,
  RB_IO_BUFFER_MAPPED = 4,
  RB_IO_BUFFER_SHARED = 8,
  RB_IO_BUFFER_FILE = 16,
  RB_IO_BUFFER_LOCKED = 32,
  RB_IO_BUFFER_PRIVATE = 64,
  RB_IO_BUFFER_READONLY = 128
};

/* Over the caller's memory, which must last until rb_io_buffer_free; or with NULL for `base`, over its own. */
VALUE rb_io_buffer_new(void *base, size_t size, enum rb_io_buffer_flags flags);
VALUE rb_io_buffer_free(VALUE buffer);
VALUE rb_io_buffer_free_locked(VALUE buffer);
VALUE rb_io_buffer_lock(VALUE buffer);
VALUE rb_io_buffer_unlock(VALUE buffer);
VALUE rb_io_buffer_transfer(VALUE buffer);
void rb_io_buffer_resize(VALUE buffer, size_t size);
void rb_io_buffer_clear(VALUE buffer, uint8_t byte, size_t offset, size_t length);

/* These raise if it cannot be used so. */
void rb_io_buffer_get_bytes_for_reading(VALUE buffer, const void **base, size_t *size);
void rb_io_buffer_get_bytes_for_writing(VALUE buffer, void **base, size_t *size);

RUBY_SYMBOL_EXPORT_END
#endif
