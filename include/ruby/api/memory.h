/* Memory outside the heap. The x functions are malloc's, but they raise NoMemoryError, and what they hand out counts
 * toward the next collection. Any thread may call them, with the global lock or without. */

__attribute__((__malloc__)) void *ruby_xmalloc(size_t size);
__attribute__((__malloc__)) void *ruby_xmalloc2(size_t count, size_t size);
__attribute__((__malloc__)) void *ruby_xcalloc(size_t count, size_t size);
void *ruby_xrealloc(void *memory, size_t size);
void *ruby_xrealloc2(void *memory, size_t count, size_t size);
void ruby_xfree(void *memory);
RUTILE_NORETURN void ruby_malloc_size_overflow(size_t count, size_t size);

#define xmalloc ruby_xmalloc
#define xmalloc2 ruby_xmalloc2
#define xcalloc ruby_xcalloc
#define xrealloc ruby_xrealloc
#define xrealloc2 ruby_xrealloc2
#define xfree ruby_xfree

RUTILE_INLINE size_t rutile_array_bytes(size_t count, size_t size) {
  size_t bytes;
  if (RB_UNLIKELY(__builtin_mul_overflow(count, size, &bytes))) ruby_malloc_size_overflow(count, size);
  return bytes;
}

RUTILE_INLINE int rb_mul_size_overflow(size_t a, size_t b, size_t most, size_t *product) {
  return __builtin_mul_overflow(a, b, product) || *product > most;
}

#define RB_ALLOC(type) ((type *)ruby_xmalloc(sizeof(type)))
#define RB_ALLOC_N(type, count) ((type *)ruby_xmalloc2(count, sizeof(type)))
#define RB_ZALLOC(type) RB_ZALLOC_N(type, 1)
#define RB_ZALLOC_N(type, count) ((type *)ruby_xcalloc(count, sizeof(type)))
#define RB_REALLOC_N(variable, type, count) \
  ((variable) = (type *)ruby_xrealloc2((void *)(variable), count, sizeof(type)))
#define ALLOC RB_ALLOC
#define ALLOC_N RB_ALLOC_N
#define ZALLOC RB_ZALLOC
#define ZALLOC_N RB_ZALLOC_N
#define REALLOC_N RB_REALLOC_N
#define ALLOCA_N(type, count) ((type *)alloca(rutile_array_bytes(count, sizeof(type))))

/* Scratch memory that a raise does not leak. It lasts while `*holder` does, and keeps alive the objects in it. */
void *rb_alloc_tmp_buffer(volatile VALUE *holder, long size);
void *rb_alloc_tmp_buffer_with_count(volatile VALUE *holder, size_t size, size_t words);
void rb_free_tmp_buffer(volatile VALUE *holder);

RUTILE_INLINE void *rb_alloc_tmp_buffer2(volatile VALUE *holder, long count, size_t size) {
  return rb_alloc_tmp_buffer(holder, (long)rutile_array_bytes((size_t)count, size));
}

#define RUBY_ALLOCV_LIMIT 1024
#define RB_ALLOCV(holder, size) \
  ((size_t)(size) < RUBY_ALLOCV_LIMIT ? ((holder) = 0, alloca(size)) : rb_alloc_tmp_buffer(&(holder), (long)(size)))
#define RB_ALLOCV_N(type, holder, count)                       \
  ((type *)((size_t)(count) < RUBY_ALLOCV_LIMIT / sizeof(type) \
                ? ((holder) = 0, ALLOCA_N(type, count))        \
                : rb_alloc_tmp_buffer2(&(holder), (long)(count), sizeof(type))))
#define RB_ALLOCV_END(holder) rb_free_tmp_buffer(&(holder))
#define ALLOCV RB_ALLOCV
#define ALLOCV_N RB_ALLOCV_N
#define ALLOCV_END RB_ALLOCV_END

/* Either pointer may be NULL if there is nothing to copy. */
RUTILE_INLINE void *ruby_nonempty_memcpy(void *to, const void *from, size_t size) {
  return size ? memcpy(to, from, size) : to;
}

#define MEMZERO(memory, type, count) memset(memory, 0, rutile_array_bytes(count, sizeof(type)))
#define MEMCPY(to, from, type, count) ruby_nonempty_memcpy(to, from, rutile_array_bytes(count, sizeof(type)))
#define MEMMOVE(to, from, type, count) memmove(to, from, rutile_array_bytes(count, sizeof(type)))
#define MEMCMP(a, b, type, count) memcmp(a, b, rutile_array_bytes(count, sizeof(type)))
