/* Marking, roots and the rest of what extensions ask of the collector. */
#include "core/gc/gc.h"
#include "capi/wrapper.h"
#include "core/finalizer.h"
#include "vm/constant_lookup.h"

void rb_gc_mark(VALUE v) { heap_mark(v); }
void rb_gc_mark_movable(VALUE v) { heap_mark(v); }
void rb_gc_mark_and_move(VALUE *slot) { heap_mark(*slot); }
void rb_gc_mark_maybe(VALUE word) { heap_mark_conservatively(&word, &word + 1); }
void rb_gc_mark_locations(const VALUE *start, const VALUE *end) { heap_mark_conservatively(start, end); }
VALUE rb_gc_location(VALUE v) { return v; }

static int mark_key(st_data_t key, UNUSED st_data_t value, UNUSED st_data_t data) {
  heap_mark(key);
  return ST_CONTINUE;
}

static int mark_value(st_data_t key, st_data_t value, st_data_t data) { return mark_key(value, key, data); }

void rb_mark_set(struct st_table *table) {
  if (table) st_foreach(table, mark_key, 0);
}

void rb_mark_tbl(struct st_table *table) {
  if (table) st_foreach(table, mark_value, 0);
}

void rb_mark_hash(struct st_table *table) {
  rb_mark_set(table);
  rb_mark_tbl(table);
}

/* How many times each has been registered. A variable may be registered before it is set, so it is only a guess. */
static Table addresses;

static void trace_addresses(UNUSED void *cell) {
  TABLE_EACH (entry, &addresses) rb_gc_mark_maybe(*(const VALUE *)entry->key);
}

void trace_at_every_collection(void **keeper, const DataType *type) {
  if (*keeper) return;
  heap_add_root((void *)keeper);
  *keeper = internal_allocate(type, sizeof(Internal));
  heap_add_unbarriered(*keeper);
}

static void watch_addresses(void) {
  static const DataType watcher_type = {.name = "registered addresses", .trace = trace_addresses};
  static void *watcher;
  trace_at_every_collection(&watcher, &watcher_type);
}

void rb_gc_register_address(VALUE *variable) {
  VALUE held = *variable;
  watch_addresses();
  table_put(&addresses, (uintptr_t)variable, table_get(&addresses, (uintptr_t)variable) + 1);
  RB_GC_GUARD(held);
}

void rb_gc_unregister_address(VALUE *variable) {
  TableEntry *entry = table_find(&addresses, (uintptr_t)variable);
  if (entry && --entry->value == 0) table_remove(&addresses, (uintptr_t)variable);
}

void rb_global_variable(VALUE *variable) { rb_gc_register_address(variable); }

void rb_gc_register_mark_object(VALUE object) {
  static Value kept;
  if (value_is_symbol(object)) symbol_keep(symbol_value(object));
  if (!value_is_heap(object)) return;
  if (!kept) {
    heap_add_root(&kept);
    kept = array_new();
  }
  array_push(kept, object);
}

void rb_gc_writebarrier(VALUE owner, UNUSED VALUE stored) { heap_note_write((void *)owner); }
void rb_gc_writebarrier_unprotect(VALUE object) { heap_add_unbarriered((void *)object); }

static Value call_gc(Symbol name, Args args) { return call_builtin(rb_mGC, name, args, NO_BLOCK); }

void rb_gc(void) {
  call_gc(SYM("start"), NO_ARGS);
  wrappers_free_pending();
}

VALUE rb_gc_start(void) {
  rb_gc();
  return VALUE_NIL;
}

VALUE rb_gc_enable(void) { return call_gc(SYM("enable"), NO_ARGS); }
VALUE rb_gc_disable(void) { return call_gc(SYM("disable"), NO_ARGS); }
int rb_during_gc(void) { return collector_calls > 0; }
size_t rb_gc_count(void) { return gc_collection_count(); }
VALUE rb_gc_latest_gc_info(VALUE key_or_hash) { return call_gc(SYM("latest_gc_info"), ARGS(key_or_hash)); }

size_t rb_gc_stat(VALUE key_or_hash) {
  Value answer = call_gc(SYM("stat"), ARGS(key_or_hash));
  return value_is_integer(answer) ? integer_low_bits(answer) : 0;
}

VALUE rb_define_finalizer(VALUE object, VALUE callable) {
  return call_builtin(constant_at_path("ObjectSpace"), SYM("define_finalizer"), ARGS(object, callable), NO_BLOCK);
}

VALUE rb_undefine_finalizer(VALUE object) {
  return call_builtin(constant_at_path("ObjectSpace"), SYM("undefine_finalizer"), ARGS(object), NO_BLOCK);
}

void rb_gc_copy_finalizer(VALUE copy, VALUE source) { finalizers_copy(copy, source); }
