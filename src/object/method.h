/* Methods, and the one lookup that finds them.
 *
 * A Method is an entry in a module's table, and never changes once added. A Target is the result of looking
 * a name up for one class. Call sites and compiled code hold Targets; a change to a method breaks just the
 * Targets that it could affect. */
#ifndef OBJECT_METHOD_H
#define OBJECT_METHOD_H
#include "object/closure.h"
#include "object/data.h"

typedef enum { VISIBILITY_PUBLIC, VISIBILITY_PROTECTED, VISIBILITY_PRIVATE } Visibility;

/* What the JIT may keep across a call to a C method. The default promises nothing. */
typedef enum {
  EFFECTS_ANY,
  EFFECTS_LEAF, /* Whatever its arguments, it runs no Ruby code, changes no object and raises only NoMemoryError. */
} Effects;

enum { ARITY_UNLIMITED = -1 };

/* A C method. Exactly one function is set. fn0 to fn3 take that many arguments and no block; `fn` takes from
 * `min` to `max` (which may be ARITY_UNLIMITED), and the caller has checked the count. A table ends with {0}. */
typedef struct {
  const char *name;
  Value (*fn0)(Value self);
  Value (*fn1)(Value self, Value a);
  Value (*fn2)(Value self, Value a, Value b);
  Value (*fn3)(Value self, Value a, Value b, Value c);
  Value (*fn)(Value self, Args args, Block block);
  int8_t min, max;
  Visibility visibility;
  Effects effects;
} MethodDef;

typedef enum {
  METHOD_RUBY,
  METHOD_NATIVE,
  METHOD_READER,
  METHOD_WRITER,
  METHOD_PROC,       /* From define_method. */
  METHOD_SEND,       /* `send` and `__send__`, which have no frame of their own. */
  METHOD_CALL_PROC,  /* Proc#call and its aliases, likewise. */
  METHOD_VISIBILITY, /* Only changes the visibility of an inherited method. */
  METHOD_UNDEFINED,
} MethodKind;

typedef struct {
  Internal internal;
  MethodKind kind;
  Visibility visibility;
  Symbol name;
  Symbol original_name; /* Differs from `name` in an alias. */
  Class *owner;
  Class *original_owner; /* Where `super` goes on from. */
  bool is_builtin;       /* Defined by the core library. */
  bool is_shared;        /* It is an alias or has one, so replacing it loses nothing. Set even once added. */
  int8_t fixed_arity;    /* METHOD_NATIVE: which of fn0 to fn3 is set, or -1 for `fn`. */
  union {
    Routine *routine;        /* METHOD_RUBY */
    const MethodDef *native; /* METHOD_NATIVE */
    Symbol variable;         /* METHOD_READER and METHOD_WRITER */
    Value proc;              /* METHOD_PROC */
  };
} Method;

/* A Method of `owner` that is in no table yet: fill in the union, then call method_add. */
Method *method_new(MethodKind kind, Class *owner, Symbol name, Visibility visibility);
/* The same body under another owner or name, as for an alias. It keeps the original name and owner. */
Method *method_copy(const Method *method, Class *owner, Symbol name, Visibility visibility);
/* The same, where the program means both to exist: see `is_shared`. */
static inline Method *method_share(Method *method, Class *owner, Symbol name, Visibility visibility) {
  method->is_shared = true;
  return method_copy(method, owner, name, visibility);
}
/* These call no hook and check for no frozen class. */
void method_add(Method *method);
void method_remove(Class *owner, Symbol name);
static inline Method *method_own(const Class *owner, Symbol name) {
  return (Method *)table_get(&owner->methods, name.id);
}

void define_methods(Class *class, const MethodDef *table);
void define_singleton_methods(Class *class, const MethodDef *table);
/* Private instance methods and public singleton methods, as `module_function` makes. */
void define_module_functions(Class *module, const MethodDef *table);
/* Functions that lib/core calls as `Primitive.name(...)`. Their `self` is of no use. */
void define_primitives(const MethodDef *table);

/* True while the core library is being defined. */
extern bool defining_builtins;

/* A Target must be found again to be broken, but a lasting class must not keep what has to do with passing things. */
typedef enum __attribute__((packed)) {
  HELD_BY_CLASS,
  HELD_WEAKLY,  /* Last among its siblings. It is for refinements, or for `super` from a module that is no ancestor. */
  HELD_BY_NAME, /* Weakly too, and its siblings are of any class. Its name was mortal. */
} Holding;

typedef struct Target {
  Internal internal;
  Assumption current;
  Holding holding;
  /* How many more times the method's module comes in the chain of `holder`. Likewise for `after`. */
  uint8_t repeats, after_repeats;
  Visibility visibility;
  Symbol name;
  Method *method;   /* NULL if there is none. Never METHOD_VISIBILITY or METHOD_UNDEFINED. */
  Routine *routine; /* What runs a METHOD_RUBY: its own, or a copy for this class. Otherwise NULL. */
  uint32_t read_key,
      read_offset; /* For a METHOD_READER: a shape and its slot, for compiled code's megamorphic sites. */
  Class *receiver_class;
  Class *holder;               /* Whose chain the method was found in. */
  Class *after, *after_holder; /* For `super`: the place that the search began after. */
  Value refinements;           /* Those that were in force. */
  struct Target *sibling;      /* The next for the same class and name. */
} Target;

extern const DataType target_type;

/* The latest lookups, of any class. It is weak, and compiled code reads it too. The part that is used grows when it
 * is crowded. */
enum { LOOKUP_CACHE_BITS = 16 };
#define LOOKUP_CACHE_MULTIPLIER 0x9E3779B97F4A7C15

typedef struct {
  uint64_t key; /* The class's id above the name's. */
  Target *target;
} CachedLookup;

extern CachedLookup lookup_cache[1 << LOOKUP_CACHE_BITS];
extern size_t lookup_cache_mask;
Target *method_lookup_slowly(Class *class, Symbol name, CachedLookup *cached);

static inline uint64_t lookup_key(uint32_t class_id, Symbol name) { return (uint64_t)class_id << 32 | name.id; }
static inline CachedLookup *cached_lookup(uint64_t key) {
  return &lookup_cache[key * LOOKUP_CACHE_MULTIPLIER >> (64 - LOOKUP_CACHE_BITS) & lookup_cache_mask];
}
static inline bool lookup_is_known(const CachedLookup *cached, uint64_t key) {
  return LIKELY(cached->key == key && !cached->target->current.broken);
}

/* Never NULL. May collect; never runs Ruby code. */
static inline Target *method_lookup(Class *class, Symbol name) {
  uint64_t key = lookup_key(class->id, name);
  CachedLookup *cached = cached_lookup(key);
  return lookup_is_known(cached, key) ? cached->target : method_lookup_slowly(class, name, cached);
}

/* The same in the class of `receiver`, which only a miss has to find. */
static inline Target *method_lookup_for(Value receiver, Symbol name) {
  uint64_t key = lookup_key(class_id_of(receiver), name);
  CachedLookup *cached = cached_lookup(key);
  return lookup_is_known(cached, key) ? cached->target : method_lookup_slowly(class_of(receiver), name, cached);
}

/* The refinements in force somewhere are an Array of them, the latest last; or this. */
#define NO_REFINEMENTS VALUE_FALSE
Target *method_lookup_refined(Class *class, Symbol name, Value refinements);
/* Whether any refinement has had a method of that name. */
bool name_is_refined(Symbol name);

static inline Target *method_lookup_with(Class *class, Symbol name, Value refinements) {
  return LIKELY(refinements == NO_REFINEMENTS) ? method_lookup(class, name)
                                               : method_lookup_refined(class, name, refinements);
}

/* What `super` finds from within `from`'s method, with `refinements` in force where the `super` is. */
Target *method_lookup_super(const Target *from, Value refinements);
/* A Target that runs `method` on instances of `class` whatever lookup would find, as UnboundMethod#bind needs. */
Target *method_bind(Method *method, Class *class);

/* Has instances of `class` run `copy` in place of the Routine of their method `name`, until that changes. */
void method_run_as(Class *class, Symbol name, Routine *copy);

void lookups_init(void);
/* For class.c: breaks the Targets for `name` of `module` and of everything that inherits from it. */
void method_name_changed(Class *module, Symbol name);
#endif
