/* The collector. It scans stacks conservatively and never moves an object, so there is nothing to pin or to update. */

/* For mark functions. */
void rb_gc_mark(VALUE v);
void rb_gc_mark_movable(VALUE v);
void rb_gc_mark_and_move(VALUE *slot);
void rb_gc_mark_maybe(VALUE word);
void rb_gc_mark_locations(const VALUE *start, const VALUE *end);
VALUE rb_gc_location(VALUE v);
/* These mark a table's values, its keys, and both. */
struct st_table;
void rb_mark_tbl(struct st_table *table);
void rb_mark_set(struct st_table *table);
void rb_mark_hash(struct st_table *table);

/* Roots. */
void rb_gc_register_address(VALUE *variable);
void rb_gc_unregister_address(VALUE *variable);
void rb_global_variable(VALUE *variable);
void rb_gc_register_mark_object(VALUE object);

/* Keeps the object in the variable alive up to this point. */
#define RB_GC_GUARD(variable)                          \
  (*__extension__({                                    \
    volatile VALUE *rutile_guarded = &(variable);      \
    __asm__ __volatile__("" : : "m"(*rutile_guarded)); \
    rutile_guarded;                                    \
  }))

/* The write barrier, for the objects whose type is RUBY_TYPED_WB_PROTECTED. */
void rb_gc_writebarrier(VALUE owner, VALUE stored);
void rb_gc_writebarrier_unprotect(VALUE object);

RUTILE_INLINE VALUE rb_obj_written(VALUE owner, VALUE stored) {
  if (!RB_SPECIAL_CONST_P(stored) && RB_UNLIKELY(RBASIC(owner)->flags & RUTILE_FL_WATCHED))
    rb_gc_writebarrier(owner, stored);
  return owner;
}

RUTILE_INLINE VALUE rb_obj_write(VALUE owner, VALUE *slot, VALUE stored) {
  *slot = stored;
  return rb_obj_written(owner, stored);
}

#define USE_RGENGC 1
#define RB_OBJ_WRITE(owner, slot, stored) rb_obj_write((VALUE)(owner), (VALUE *)(slot), (VALUE)(stored))
#define RB_OBJ_WRITTEN(owner, old, stored) ((void)(old), rb_obj_written((VALUE)(owner), (VALUE)(stored)))
#define RB_OBJ_WB_UNPROTECT(object) rb_gc_writebarrier_unprotect(object)

void rb_gc(void);
VALUE rb_gc_start(void);
VALUE rb_gc_enable(void);
VALUE rb_gc_disable(void);
int rb_during_gc(void);
size_t rb_gc_count(void);
size_t rb_gc_stat(VALUE key_or_hash);
VALUE rb_gc_latest_gc_info(VALUE key_or_hash);
void rb_gc_adjust_memory_usage(ssize_t difference);

VALUE rb_define_finalizer(VALUE object, VALUE callable);
VALUE rb_undefine_finalizer(VALUE object);
void rb_gc_copy_finalizer(VALUE copy, VALUE source);
