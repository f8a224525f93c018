#include "object/class.h"

#include "object/constant.h"
#include "object/method.h"
#include "object/shape.h"
#include "object/string.h"
#include "object/upcalls.h"

enum { MOST_CLASSES = 1 << 24 };

BuiltinClasses classes;
Class **class_table;
uint32_t class_table_size;

static VECTOR(Class *) table;
static VECTOR(uint32_t) free_ids;

static uint32_t claim_id(Class *class) {
  if (!free_ids.count) {
    if (table.count == MOST_CLASSES) raise_error(classes.no_memory_error, "too many classes");
    VECTOR_PUSH(&table, NULL);
    class_table = table.items;
    class_table_size = table.count;
    VECTOR_PUSH(&free_ids, table.count - 1);
  }
  uint32_t id = VECTOR_POP(&free_ids);
  class_table[id] = class;
  return id;
}

static Class *make(uint32_t class_id, ObjectType type, Class *superclass) {
  Class *class = heap_allocate(SPACE_CELLS, sizeof(Class));
  class->object.header = (Header){.class_id = class_id, .type = type};
  class->name = class->attached = VALUE_NIL;
  class->superclass = superclass;
  class->id = claim_id(class);
  VECTOR_PUSH(&class->chain, class);
  heap_release_when_dead(class);
  if (superclass) {
    assumption_break(&superclass->no_heirs);
    class->depth = superclass->depth + 1;
    memcpy(class->lineage, superclass->lineage, sizeof class->lineage);
    class->allocator = superclass->allocator;
    class->inline_slots = superclass->inline_slots;
  }
  if (class->depth < CLASS_LINEAGE) class->lineage[class->depth] = class->id;
  return class;
}

static Class *attach_singleton(Value instance, Class *superclass) {
  /* Until it has a metaclass of its own it shares its superclass's, and so answers to the same class methods. */
  Class *singleton = make(class_id_of((Value)superclass), TYPE_CLASS, superclass);
  singleton->is_singleton = true;
  singleton->allocator = NULL;
  singleton->attached = instance;
  singleton->object.header.flags |= value_header(instance)->flags & FLAG_FROZEN;
  value_header(instance)->class_id = singleton->id;
  heap_note_write((void *)instance);
  return singleton;
}

static void attach_metaclass(Class *class) {
  attach_singleton((Value) class, class->superclass ? singleton_class_of((Value) class->superclass) : classes.class);
}

Class *singleton_class_of(Value v) {
  if (v == VALUE_NIL || v == VALUE_TRUE || v == VALUE_FALSE) return class_of(v);
  if (value_type(v) < TYPE_OBJECT) raise_error(classes.type_error, "can't define singleton");
  Class *class = class_of(v);
  if (class->is_singleton && class->attached == v) return class;
  if (!class->no_singletons.broken) assumption_break(&class->no_singletons);
  if (value_is_class(v))
    attach_metaclass(as_class(v));
  else
    attach_singleton(v, class);
  return class_of(v);
}

Class *expose_singleton_class(Value v) {
  if (value_is_string(v) && value_is_frozen(v) && string_is_deduplicated(v))
    raise_error(classes.type_error, "can't define singleton");
  if (value_is_string(v) && !value_is_frozen(v)) check_not_frozen(v); /* It may be chilled. */
  Class *singleton = singleton_class_of(v);
  if (value_is_class(v)) singleton_class_of((Value)singleton);
  return singleton;
}

Class *class_new(Class *superclass) {
  Class *class = make(CLASS_ID_class, TYPE_CLASS, superclass);
  attach_metaclass(class);
  return class;
}

Class *module_new(Class *class) { return make(class->id, TYPE_MODULE, NULL); }

static Class *keep_as(Class *under, const char *name, Class *class) {
  Class **root = memory_allocate(sizeof(Class *));
  *root = class;
  heap_add_root(root);
  define_constant(under, name, (Value) class);
  return class;
}

Class *define_class(Class *under, const char *name, Class *superclass) {
  return keep_as(under, name, class_new(superclass));
}
Class *define_module(Class *under, const char *name) { return keep_as(under, name, module_new(classes.module)); }

/* Plain classes come first and their metaclasses after, so that the ids are the ones that class.h promises. */
static void make_builtin_classes(void) {
  claim_id(NULL);
  classes.basic_object = make(CLASS_ID_class, TYPE_CLASS, NULL);
  classes.basic_object->allocator = plain_object_allocate;
  classes.object = make(CLASS_ID_class, TYPE_CLASS, classes.basic_object);
  classes.module = make(CLASS_ID_class, TYPE_CLASS, classes.object);
  classes.class = make(CLASS_ID_class, TYPE_CLASS, classes.module);
#define MAKE(field, name, superclass) classes.field = make(CLASS_ID_class, TYPE_CLASS, classes.superclass);
  BUILTIN_CLASSES(MAKE)
#undef MAKE
  for (uint32_t id = 1, end = class_table_size; id < end; id++) attach_metaclass(class_table[id]);
}

static void name_builtin_classes(void) {
  keep_as(classes.object, "Object", classes.object);
  keep_as(classes.object, "BasicObject", classes.basic_object);
  keep_as(classes.object, "Module", classes.module);
  keep_as(classes.object, "Class", classes.class);
  define_constant(classes.basic_object, "BasicObject", (Value)classes.basic_object);
#define NAME(field, name, superclass) keep_as(classes.object, name, classes.field);
  BUILTIN_CLASSES(NAME)
#undef NAME
}

void classes_init(void) {
  bool was_enabled = heap_set_enabled(false);
  shapes_init();
  make_builtin_classes();
  classes.array->instance_type = TYPE_ARRAY;
  lookups_init();
  name_builtin_classes();
  /* The core library gives these their own allocators, or none. */
  Class *not_plain[] = {classes.module, classes.class,  classes.integer, classes.float_, classes.nil,
                        classes.true_,  classes.false_, classes.symbol,  classes.string, classes.array,
                        classes.hash,   classes.range,  classes.proc,    classes.regexp};
  for (size_t i = 0; i < COUNT_OF(not_plain); i++) not_plain[i]->allocator = NULL;
  classes.kernel = define_module(classes.object, "Kernel");
  classes.comparable = define_module(classes.object, "Comparable");
  classes.enumerable = define_module(classes.object, "Enumerable");
  classes.primitive = module_new(classes.module);
  heap_add_root(&classes.primitive);
  class_include(classes.object, classes.kernel);
  heap_set_enabled(was_enabled);
}

static Value describe_attached(Value attached) {
  if (value_is_module(attached)) return class_display_name(as_class(attached));
  return string_printf("#<%s:0x%016lx>", string_bytes(class_display_name(real_class_of(attached))), attached);
}

Value class_display_name(const Class *class) {
  if (class->is_singleton) return string_printf("#<Class:%s>", string_bytes(describe_attached(class->attached)));
  if (class->name != VALUE_NIL) return string_copy(class->name);
  return string_printf("#<%s:0x%016lx>", string_bytes(class_display_name(real_class_of((Value) class))), (Value) class);
}

static void mark_values(const Table *entries) {
  TABLE_EACH (entry, entries) heap_mark(entry->value);
}

void class_trace(Class *class) {
  heap_mark_cell(class->superclass);
  heap_mark_cell(class->refined);
  heap_mark_range((const Value *)class->chain.items, class->chain.count);
  heap_mark(class->name);
  heap_mark(class->attached);
  mark_values(&class->methods);
  mark_values(&class->constants);
  mark_values(&class->class_variables);
  mark_values(&class->targets);
}

void class_release(Class *class) {
  class_table[class->id] = NULL;
  VECTOR_PUSH(&free_ids, class->id);
  VECTOR_FREE(&class->chain);
  memory_free(class->heirs_unchanged);
  table_free(&class->methods);
  table_free(&class->constants);
  table_free(&class->class_variables);
  table_free(&class->targets);
  table_free(&class->mentioned_variables);
}
