/* Objects that wrap an extension's struct.
 *
 * A free function may call the API unless its type says otherwise, so the collector only queues it, for the next poll.
 */
#include "capi/wrapper.h"

#include "capi/frame.h"
#include "vm/vm.h"

typedef struct {
  RUBY_DATA_FUNC function;
  void *data;
} Disposal;

static VECTOR(Disposal) pending;
int collector_calls;

static void call_from_collector(RUBY_DATA_FUNC function, void *data) {
  collector_calls++;
  function(data);
  collector_calls--;
}

static void trace_listed(const char *data, const size_t *offsets) {
  for (; *offsets != RUBY_REF_END; offsets++) rb_gc_mark(*(const VALUE *)(data + *offsets));
}

static void trace_typed(void *cell) {
  const struct RTypedData *object = cell;
  if (!object->data || !object->type->function.dmark) return;
  if (object->type->flags & RUBY_TYPED_DECL_MARKING)
    trace_listed(object->data, (const size_t *)object->type->function.dmark);
  else
    call_from_collector(object->type->function.dmark, object->data);
}

static void trace_untyped(void *cell) {
  const struct RData *object = cell;
  if (object->data && object->dmark) call_from_collector(object->dmark, object->data);
}

static void dispose(RUBY_DATA_FUNC function, void *data, bool at_once) {
  if (!data || !function) return;
  if (function == RUBY_DEFAULT_FREE) {
    ruby_xfree(data);
  } else if (at_once) {
    call_from_collector(function, data);
  } else {
    VECTOR_PUSH(&pending, (Disposal){function, data});
    vm_request_interrupt(wrappers_free_pending);
  }
}

static bool needs_release(const struct RTypedData *object) {
  RUBY_DATA_FUNC function = object->type->function.dfree;
  return function && !(function == RUBY_DEFAULT_FREE && object->is_embedded);
}

static void release_typed(void *cell) {
  const struct RTypedData *object = cell;
  if (needs_release(object))
    dispose(object->type->function.dfree, object->data, object->type->flags & RUBY_TYPED_FREE_IMMEDIATELY);
}

static void release_untyped(void *cell) { dispose(RDATA(cell)->dfree, RDATA(cell)->data, false); }

static const DataType typed_wrapper_type = {"TypedData", trace_typed, release_typed};
const DataType untyped_wrapper_type = {"Data", trace_untyped, release_untyped};
const void *const rutile_typed_data_kind = &typed_wrapper_type;

static Value run_disposal(void *data) {
  const Disposal *disposal = data;
  disposal->function(disposal->data);
  return VALUE_NIL;
}

static Value run_pending(UNUSED void *data) {
  Value thrown;
  while (pending.count) {
    Disposal disposal = VECTOR_POP(&pending);
    protect(run_disposal, &disposal, &thrown);
  }
  return VALUE_NIL;
}

void wrappers_free_pending(void) { run_unbidden(run_pending); }

static void queue_living(void *cell, UNUSED void *context) {
  RUBY_DATA_FUNC function = RTYPEDDATA_P((Value)cell)                           ? RTYPEDDATA(cell)->type->function.dfree
                            : value_is_data((Value)cell, &untyped_wrapper_type) ? RDATA(cell)->dfree
                                                                                : NULL;
  if (function && function != RUBY_DEFAULT_FREE) dispose(function, DATA_PTR(cell), false);
}

/* Nothing is collected afterwards, so no struct is marked or freed once it has gone. */
void wrappers_free_all(void) {
  heap_set_enabled(false);
  heap_each_cell(queue_living, NULL);
  wrappers_free_pending();
}

/* Otherwise `allocate` and `dup` would give objects of the class that wrap nothing. */
static Class *class_to_wrap_in(VALUE klass) {
  if (!klass) return as_class(rutile_hidden_class);
  Class *class = class_from(klass);
  if (UNLIKELY(class->allocator == plain_object_allocate) && class != classes.object) {
    rb_undef_alloc_func(klass);
    warn("undefining the allocator of T_DATA class %s", rb_class2name(klass));
  }
  return class;
}

static bool is_embeddable(const rb_data_type_t *type) { return type->flags & RUBY_TYPED_EMBEDDABLE; }

static struct RTypedData *typed_new(VALUE klass, const rb_data_type_t *type, size_t embedded_size) {
  struct RTypedData *object = object_allocate(class_to_wrap_in(klass), TYPE_DATA, sizeof *object + embedded_size);
  object->kind = &typed_wrapper_type;
  object->type = type;
  object->is_embedded = is_embeddable(type);
  if (needs_release(object)) heap_release_when_dead(object);
  if (type->function.dmark && !(type->flags & RUBY_TYPED_WB_PROTECTED)) heap_add_unbarriered(object);
  return object;
}

VALUE rb_data_typed_object_wrap(VALUE klass, void *data, const rb_data_type_t *type) {
  if (is_embeddable(type)) raise_error(classes.type_error, "Cannot wrap an embeddable TypedData");
  struct RTypedData *object = typed_new(klass, type, 0);
  object->data = data;
  return (VALUE)object;
}

VALUE rb_data_typed_object_zalloc(VALUE klass, size_t size, const rb_data_type_t *type) {
  _Static_assert(sizeof(struct RTypedData) % HEAP_GRANULE == 0, "an embedded struct is aligned as by malloc");
  if (is_embeddable(type) && !(type->flags & RUBY_TYPED_FREE_IMMEDIATELY))
    raise_error(classes.type_error, "Embeddable TypedData must be freed immediately");
  struct RTypedData *object = typed_new(klass, type, is_embeddable(type) ? size : 0);
  object->data = is_embeddable(type) ? object + 1 : ruby_xcalloc(1, size);
  return (VALUE)object;
}

/* Its functions may be set later, through RDATA. */
VALUE rb_data_object_wrap(VALUE klass, void *data, RUBY_DATA_FUNC dmark, RUBY_DATA_FUNC dfree) {
  struct RData *object = data_allocate(class_to_wrap_in(klass), &untyped_wrapper_type, sizeof *object);
  object->data = data;
  object->dmark = dmark;
  object->dfree = dfree;
  heap_add_unbarriered(object);
  return (VALUE)object;
}

VALUE rb_data_object_zalloc(VALUE klass, size_t size, RUBY_DATA_FUNC dmark, RUBY_DATA_FUNC dfree) {
  VALUE object = rb_data_object_wrap(klass, NULL, dmark, dfree);
  DATA_PTR(object) = ruby_xcalloc(1, size);
  return object;
}

size_t wrapper_outside_size(const void *cell) {
  const struct RTypedData *object = cell;
  bool is_measured = RTYPEDDATA_P((Value)cell) && object->data && object->type->function.dsize;
  return is_measured ? object->type->function.dsize(object->data) : 0;
}

bool wrapper_is_unshareable(Value v) {
  return value_is_data(v, &typed_wrapper_type) ? !(RTYPEDDATA(v)->type->flags & RUBY_TYPED_FROZEN_SHAREABLE)
                                               : value_is_data(v, &untyped_wrapper_type);
}

int rb_typeddata_inherited_p(const rb_data_type_t *child, const rb_data_type_t *parent) {
  while (child && child != parent) child = child->parent;
  return child != NULL;
}

int rb_typeddata_is_kind_of(VALUE v, const rb_data_type_t *type) {
  return RTYPEDDATA_P(v) && rb_typeddata_inherited_p(RTYPEDDATA_TYPE(v), type);
}

void *rb_check_typeddata(VALUE v, const rb_data_type_t *type) {
  if (LIKELY(rb_typeddata_is_kind_of(v, type))) return RTYPEDDATA_DATA(v);
  raise_wrong_type(RTYPEDDATA_P(v) ? RTYPEDDATA_TYPE(v)->wrap_struct_name : described_text(v), type->wrap_struct_name);
}
