/* Class: making classes and their instances. A class gets its superclass when it is made, so Class.new makes it
 * directly, and one from Class.allocate stays uninitialised for good. */
#include "core/module/module.h"
#include "core/preload.h"
#include "vm/definitions.h"

static Value class_create(UNUSED Value self, Args args, Block block) {
  Class *class = make_subclass(args_at(args, 0, (Value)classes.object));
  if (block_is_given(block)) call_block_under(block, (Value) class, class, ARGS((Value) class));
  return (Value) class;
}

static Value class_create_blank(UNUSED Value self) { return (Value)class_new(NULL); }

static Value class_initialize(Value self, Args args, UNUSED Block block) {
  if (class_is_initialized(as_class(self))) raise_error(classes.type_error, "already initialized class");
  check_inheritable(args_at(args, 0, (Value)classes.object));
  raise_not_built("Initializing a class from Class.allocate");
}

static Value class_allocate(Value self) { return allocate_instance(as_class(self)); }

static Value class_superclass(Value self) {
  if (!class_is_initialized(as_class(self))) raise_error(classes.type_error, "uninitialized class");
  return as_class(self)->superclass ? (Value)as_class(self)->superclass : VALUE_NIL;
}

/* Newest first, as far as ids tell. Collection waits, since it would free classes of the table being read. */
static Value class_subclasses(Value self) {
  preload_for_subclasses(as_class(self));
  bool was_enabled = heap_set_enabled(false);
  Value subclasses = array_new();
  for (uint32_t id = class_table_size; id-- > 1;) {
    const Class *class = class_table[id];
    if (class && class->superclass == as_class(self) && !class->is_singleton) array_push(subclasses, (Value) class);
  }
  heap_set_enabled(was_enabled);
  return subclasses;
}

static Value class_attached_object(Value self) {
  if (!as_class(self)->is_singleton)
    raise_error(classes.type_error, "'%s' is not a singleton class", inspect_text(self));
  return as_class(self)->attached;
}

static const MethodDef methods[] = {
    {"new", .fn = class_new_instance, .max = ARITY_UNLIMITED},
    {"allocate", .fn0 = class_allocate},
    {"initialize", .fn = class_initialize, .max = 1, .visibility = VISIBILITY_PRIVATE},
    {"superclass", .fn0 = class_superclass},
    {"subclasses", .fn0 = class_subclasses},
    {"attached_object", .fn0 = class_attached_object},
    {0},
};

static const MethodDef singleton_methods[] = {
    {"new", .fn = class_create, .max = 1}, {"allocate", .fn0 = class_create_blank}, {0}};

void module_class_init(void) {
  classes.class->allocator = NULL;
  define_methods(classes.class, methods);
  define_singleton_methods(classes.class, singleton_methods);
  define_undefined(classes.class, SYM("module_function"));
  define_undefined(classes.class, SYM("refine"));
  define_undefined(classes.class, SYM("append_features"));
  define_undefined(classes.class, SYM("prepend_features"));
  define_undefined(classes.class, SYM("extend_object"));
}
