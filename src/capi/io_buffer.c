/* IO::Buffer for extensions. */
#include "capi/data.h"
#include "core/io/buffer/buffer.h"
#include "ruby/io/buffer.h"

_Static_assert((int)RB_IO_BUFFER_LOCKED == BUFFER_LOCKED && (int)RB_IO_BUFFER_READONLY == BUFFER_READONLY,
               "the flags are IO::Buffer's");

VALUE rb_io_buffer_new(void *base, size_t size, enum rb_io_buffer_flags flags) {
  if (!base) return class_new_instance(rb_cIOBuffer, ARGS(SIZET2NUM(size), INT2NUM(flags)), NO_BLOCK);
  Value buffer = allocate_instance(buffer_class);
  *extent_of(buffer) = (Extent){.mapping = base, .size = (int64_t)size, .flags = flags & ~BUFFER_INTERNAL};
  return buffer;
}

static Value set_locked(Value buffer, bool locks) {
  Extent *extent = extent_of(buffer_checked(buffer));
  if (!(extent->flags & BUFFER_LOCKED) != locks)
    raise_buffer_error("LockedError", locks ? "Buffer is locked!" : "Buffer is unlocked!");
  extent->flags ^= BUFFER_LOCKED;
  return buffer;
}

VALUE rb_io_buffer_lock(VALUE buffer) { return set_locked(buffer, true); }
VALUE rb_io_buffer_unlock(VALUE buffer) { return set_locked(buffer, false); }
VALUE rb_io_buffer_free(VALUE buffer) { return CALL(buffer, "free", NO_ARGS); }
VALUE rb_io_buffer_free_locked(VALUE buffer) { return rb_io_buffer_free(rb_io_buffer_unlock(buffer)); }
VALUE rb_io_buffer_transfer(VALUE buffer) { return CALL(buffer, "transfer", NO_ARGS); }
void rb_io_buffer_resize(VALUE buffer, size_t size) { CALL(buffer, "resize", ARGS(SIZET2NUM(size))); }

void rb_io_buffer_clear(VALUE buffer, uint8_t byte, size_t offset, size_t length) {
  CALL(buffer, "clear", ARGS(INT2FIX(byte), SIZET2NUM(offset), SIZET2NUM(length)));
}

void rb_io_buffer_get_bytes_for_reading(VALUE buffer, const void **base, size_t *size) {
  *size = extent_of(buffer_checked(buffer))->size;
  *base = buffer_bytes(buffer, 0, (int64_t)*size);
}

void rb_io_buffer_get_bytes_for_writing(VALUE buffer, void **base, size_t *size) {
  *size = extent_of(buffer_checked(buffer))->size;
  *base = buffer_writable_bytes(buffer, 0, (int64_t)*size);
}
