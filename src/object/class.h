/* Classes and modules, and the order of their ancestors.
 *
 * An object names its class by id. The table of ids is weak, and every cache that holds an id also holds
 * the class, so an id is reused only once nothing can mistake it.
 * Nothing here calls a hook (`inherited`, `included`) or checks for a frozen class. */
#ifndef OBJECT_CLASS_H
#define OBJECT_CLASS_H
#include "base/table.h"
#include "base/vector.h"
#include "object/assumption.h"
#include "object/symbol.h"

typedef struct Class Class;
typedef Value (*Allocator)(Class *class);

enum { CLASS_LINEAGE = 8 };

struct Class {
  Object object;
  uint32_t id;
  bool is_singleton;

  bool constants_searched; /* A cache may depend on which constants it does not have. */
  bool has_permanent_name;
  Assumption no_heirs;             /* Nothing inherits from it, includes it or prepends it. */
  Assumption no_singletons;        /* No direct instance has been given a singleton class. */
  uint8_t instance_type;           /* The ObjectType of its instances, once a call has seen one. */
  uint16_t inline_slots;           /* How many instance variables a new plain instance has room for. */
  uint32_t depth;                  /* How many superclasses it has. */
  uint32_t filled_shape;           /* For variables_fill. */
  uint64_t raw_slots, boxed_slots; /* Where its instances have been given raw slots, and where other values. */
  uint32_t lineage[CLASS_LINEAGE]; /* By depth, the ids of its first superclasses and itself; then 0. */
  Class *superclass;               /* NULL for BasicObject and for modules. */
  Assumption *heirs_unchanged;     /* NULL unless something relies on what does not have this module. */
  Class *refined;                  /* What a Refinement refines; otherwise NULL. */
  VECTOR(Class *) chain;           /* Its prepended modules, itself, then its included ones. */
  Allocator allocator;             /* NULL if it cannot be instantiated. Subclasses copy it when they are made. */
  Value name;                      /* The full path as a frozen String, or nil. */
  Value attached;                  /* A singleton class's one instance. */
  Table methods;                   /* Symbol id -> Method */
  Table constants;                 /* Symbol id -> Constant */
  Table class_variables;           /* Symbol id -> Value */
  Table targets;                   /* Symbol id -> Target: lookups for its instances. */
  Table mentioned_variables;       /* The ids of the instance variables that its methods assign. */
};

#define BUILTIN_CLASSES(X) /* field, name, superclass */                 \
  X(numeric, "Numeric", object)                                          \
  X(integer, "Integer", numeric)                                         \
  X(float_, "Float", numeric)                                            \
  X(nil, "NilClass", object)                                             \
  X(true_, "TrueClass", object)                                          \
  X(false_, "FalseClass", object)                                        \
  X(symbol, "Symbol", object)                                            \
  X(string, "String", object)                                            \
  X(array, "Array", object)                                              \
  X(hash, "Hash", object)                                                \
  X(range, "Range", object)                                              \
  X(proc, "Proc", object)                                                \
  X(regexp, "Regexp", object)                                            \
  X(exception, "Exception", object)                                      \
  X(no_memory_error, "NoMemoryError", exception)                         \
  X(script_error, "ScriptError", exception)                              \
  X(load_error, "LoadError", script_error)                               \
  X(not_implemented_error, "NotImplementedError", script_error)          \
  X(syntax_error, "SyntaxError", script_error)                           \
  X(security_error, "SecurityError", exception)                          \
  X(signal_exception, "SignalException", exception)                      \
  X(interrupt, "Interrupt", signal_exception)                            \
  X(system_exit, "SystemExit", exception)                                \
  X(system_stack_error, "SystemStackError", exception)                   \
  X(standard_error, "StandardError", exception)                          \
  X(argument_error, "ArgumentError", standard_error)                     \
  X(uncaught_throw_error, "UncaughtThrowError", argument_error)          \
  X(encoding_error, "EncodingError", standard_error)                     \
  X(fiber_error, "FiberError", standard_error)                           \
  X(io_error, "IOError", standard_error)                                 \
  X(eof_error, "EOFError", io_error)                                     \
  X(index_error, "IndexError", standard_error)                           \
  X(key_error, "KeyError", index_error)                                  \
  X(stop_iteration, "StopIteration", index_error)                        \
  X(local_jump_error, "LocalJumpError", standard_error)                  \
  X(name_error, "NameError", standard_error)                             \
  X(no_method_error, "NoMethodError", name_error)                        \
  X(range_error, "RangeError", standard_error)                           \
  X(float_domain_error, "FloatDomainError", range_error)                 \
  X(regexp_error, "RegexpError", standard_error)                         \
  X(runtime_error, "RuntimeError", standard_error)                       \
  X(frozen_error, "FrozenError", runtime_error)                          \
  X(system_call_error, "SystemCallError", standard_error)                \
  X(thread_error, "ThreadError", standard_error)                         \
  X(type_error, "TypeError", standard_error)                             \
  X(zero_division_error, "ZeroDivisionError", standard_error)            \
  X(no_matching_pattern_error, "NoMatchingPatternError", standard_error) \
  X(no_matching_pattern_key_error, "NoMatchingPatternKeyError", no_matching_pattern_error)

/* The ids of the first classes are fixed, so that fast paths compare with constants. */
#define AS_ID(field, ...) CLASS_ID_##field,
enum {
  CLASS_ID_NONE,
  CLASS_ID_basic_object,
  CLASS_ID_object,
  CLASS_ID_module,
  CLASS_ID_class,
  BUILTIN_CLASSES(AS_ID) FIXED_CLASS_IDS
};
#undef AS_ID

#define AS_FIELD(field, ...) Class *field;
typedef struct {
  Class *basic_object, *object, *module, *class;
  BUILTIN_CLASSES(AS_FIELD)
  Class *kernel, *comparable, *enumerable;
  Class *primitive; /* What lib/core calls `Primitive`. No constant names it. */
} BuiltinClasses;
#undef AS_FIELD

extern BuiltinClasses classes;
extern Class **class_table; /* By id. NULL where the id is free. */
extern uint32_t class_table_size;

/* Makes the classes above. Kernel is included in Object; the other modules are left to the core library. */
void classes_init(void);

static inline Class *as_class(Value v) { return (Class *)v; }
static inline bool class_is_module(const Class *class) { return class->object.header.type == TYPE_MODULE; }

static inline uint32_t class_id_of(Value v) {
  if (LIKELY(value_is_heap(v))) return value_header(v)->class_id;
  if (value_is_fixnum(v)) return CLASS_ID_integer;
  if (value_is_flonum(v)) return CLASS_ID_float_;
  if (value_is_symbol(v)) return CLASS_ID_symbol;
  return v == VALUE_NIL ? CLASS_ID_nil : v == VALUE_TRUE ? CLASS_ID_true_ : CLASS_ID_false_;
}

/* Where method lookup starts: the singleton class, if there is one. */
static inline Class *class_of(Value v) { return class_table[class_id_of(v)]; }

static inline Class *class_skip_singletons(Class *class) {
  while (class->is_singleton) class = class->superclass;
  return class;
}

/* What Kernel#class answers. */
static inline Class *real_class_of(Value v) { return class_skip_singletons(class_of(v)); }

/* A zeroed object of `size` bytes with no inline instance variables. */
static inline void *object_allocate(const Class *class, ObjectType type, size_t size) {
  Header *header = heap_allocate(SPACE_CELLS, size);
  *header = (Header){.class_id = class->id, .type = type};
  return header;
}

/* The Allocator of plain objects. */
Value plain_object_allocate(Class *class);

Class *class_new(Class *superclass);
/* `class` is Module or a subclass of it. */
Class *module_new(Class *class);
/* Makes it if need be. Raises TypeError for numbers and symbols. */
Class *singleton_class_of(Value v);

/* The same, for a program to see. A metaclass is given its own only now, since that series has no end. */
Class *expose_singleton_class(Value v);

/* Make the class or module and the constant for it, and keep it for good. For the core library. */
Class *define_class(Class *under, const char *name, Class *superclass);
Class *define_module(Class *under, const char *name);

/* Raise ArgumentError on a cycle. */
void class_include(Class *class, Class *module);
void class_prepend(Class *class, Class *module);

/* A place in a class's ancestors: `holder->chain.items[index]`. */
typedef struct {
  Class *holder;
  uint32_t index;
} Ancestor;

static inline Class *ancestor_module(Ancestor at) { return at.holder->chain.items[at.index]; }
static inline Ancestor ancestor_next(Ancestor at) {
  return at.index + 1 < at.holder->chain.count ? (Ancestor){at.holder, at.index + 1}
                                               : (Ancestor){at.holder->superclass, 0};
}
#define EACH_ANCESTOR(at, class) for (Ancestor at = {class, 0}; at.holder; at = ancestor_next(at))

/* That nothing more, but for singleton classes, comes to have `module` among its ancestors. */
Assumption *module_heirs_unchanged(Class *module);

/* Whether `ancestor` is `class` or one of its ancestors. */
bool class_inherits(const Class *class, const Class *ancestor);
static inline bool value_is_kind_of(Value v, const Class *class) { return class_inherits(class_of(v), class); }

/* What Module#to_s answers, as a String, without calling any method. */
Value class_display_name(const Class *class);

/* For the collector. */
void class_trace(Class *class);
void class_release(Class *class);
#endif
