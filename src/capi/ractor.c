/* Ractor-local storage. A key is the name of a hidden variable, on the Ractor or, for the main one, on a stand-in. */
#include "capi/capi.h"

#include "core/thread/thread.h"
#include "ruby/ractor.h"
#include "vm/constant_lookup.h"

struct rb_ractor_local_key_struct {
  Symbol name;
  rb_data_type_t wrapping; /* For a pointer. */
};

const struct rb_ractor_local_storage_type rb_ractor_local_storage_type_free = {.free = ruby_xfree};

static Value main_storage;

static Value storage(void) {
  Value ractor = variable_get((Value)current_thread, SYM("ractor"));
  return value_is_nil(ractor) ? main_storage : ractor;
}

rb_ractor_local_key_t rb_ractor_local_storage_value_newkey(void) {
  if (!main_storage) {
    heap_add_root(&main_storage);
    main_storage = rb_obj_hide(plain_object_allocate(classes.object));
  }
  rb_ractor_local_key_t key = memory_allocate(sizeof *key);
  key->name = string_to_symbol(string_printf("local_%p", (void *)key));
  return key;
}

VALUE rb_ractor_local_storage_value(rb_ractor_local_key_t key) { return variable_get(storage(), key->name); }
void rb_ractor_local_storage_value_set(rb_ractor_local_key_t key, VALUE value) {
  variable_set(storage(), key->name, value);
}

bool rb_ractor_local_storage_value_lookup(rb_ractor_local_key_t key, VALUE *found) {
  Value value = variable_lookup(storage(), key->name);
  if (value != VALUE_UNDEF) *found = value;
  return value != VALUE_UNDEF;
}

rb_ractor_local_key_t rb_ractor_local_storage_ptr_newkey(const struct rb_ractor_local_storage_type *type) {
  rb_ractor_local_key_t key = rb_ractor_local_storage_value_newkey();
  key->wrapping.wrap_struct_name = "ractor-local pointer";
  key->wrapping.function.dmark = type ? type->mark : NULL;
  key->wrapping.function.dfree = type ? type->free : NULL;
  return key;
}

void *rb_ractor_local_storage_ptr(rb_ractor_local_key_t key) {
  Value wrapper = rb_ractor_local_storage_value(key);
  return value_is_nil(wrapper) ? NULL : DATA_PTR(wrapper);
}

void rb_ractor_local_storage_ptr_set(rb_ractor_local_key_t key, void *pointer) {
  if (value_is_nil(rb_ractor_local_storage_value(key)))
    rb_ractor_local_storage_value_set(key, rb_data_typed_object_wrap(0, NULL, &key->wrapping));
  DATA_PTR(rb_ractor_local_storage_value(key)) = pointer;
}

VALUE rb_ractor_stdin(void) { return rb_gv_get("$stdin"); }
VALUE rb_ractor_stdout(void) { return rb_gv_get("$stdout"); }
VALUE rb_ractor_stderr(void) { return rb_gv_get("$stderr"); }

bool rb_ractor_shareable_p(VALUE object) { return value_is_shareable(object); }
VALUE rb_ractor_make_shareable(VALUE object) {
  return call1(constant_at_path("Ractor"), SYM("make_shareable"), object);
}

VALUE rb_ractor_make_shareable_copy(VALUE object) {
  Value keywords = hash_new();
  hash_store(keywords, value_from_symbol(SYM("copy")), VALUE_TRUE);
  return call_method(constant_at_path("Ractor"), SYM("make_shareable"), (Args){(Value[]){object, keywords}, 2, true},
                     NO_BLOCK);
}
