/* The functions that the RUNTIME instruction calls. vm/runtime.h says how, and vm/runtime*.c define them.
 * Names are passed as Symbols, flags as true or false, and children of the Code by their index. */
#ifndef BYTECODE_RUNTIME_FUNCTIONS_H
#define BYTECODE_RUNTIME_FUNCTIONS_H

// clang-format off
#define RUNTIME_FUNCTIONS(X) /* name, handler, arguments and result */ \
  X(NEW_RANGE,               new_range,               "begin, end, excludes_end") \
  X(CONCATENATE,             concatenate,             "a String, then (part, its to_s, a String or nil)...: joined") \
  X(CONCATENATE_PATTERN,     concatenate_pattern,     "the same, in the encoding that a part's escapes need")       \
  X(INTERN,                  intern,                  "string: a Symbol") \
  X(NEW_REGEXP,              new_regexp,              "source, options") \
  X(FREEZE_LITERAL,          freeze_literal,          "a frozen String: itself, unless `freeze` is redefined") \
  X(SOURCE_ENCODING,         source_encoding,         "an EncodingId: its Encoding") \
  X(COPY_ARRAY,              copy_array,              "array") \
  X(APPEND_ITEMS,            append_items,            "array, items...: the array") \
  X(APPEND_ARRAY,            append_array,            "array, other: the array") \
  X(SLICE,                   slice,                   "array, before, after: all but so many items at each end") \
  X(ITEM_AFTER_SLICE,        item_after_slice,        "array, before, after, index: one of those after the slice") \
  X(NEW_HASH,                new_hash,                "key, value, ...") \
  X(ADD_PAIRS,               add_pairs,               "hash, key, value, ...: the hash") \
  X(ADD_HASH,                add_hash,                "hash, what ** spreads: the hash") \
  X(TO_KEYWORDS,             to_keywords,             "what ** spreads: a Hash, perhaps the same one") \
  X(MATCH_GROUP,             match_group,             "a number or a name: that group of $~") \
  X(ANY_MATCHES,             any_matches,             "array, subject: `when *array`, which may have no subject") \
  X(RESCUES,                 rescues,                 "class, exception") \
  X(ANY_RESCUES,             any_rescues,             "array, exception") \
  X(CHECK_DECONSTRUCTED,     check_deconstructed,     "what `deconstruct` gave: the same, if it is an Array") \
  X(CHECK_DECONSTRUCTED_KEYS, check_deconstructed_keys, "what `deconstruct_keys` gave: the same, if it is a Hash") \
  X(HASH_WITHOUT,            hash_without,            "hash, keys: a new Hash") \
  X(RAISE_NO_MATCH,          raise_no_match,          "subject, and perhaps [a Mismatch, its details...]") \
  X(DEFINE_METHOD,           define_method,           "child: its name") \
  X(DEFINE_SINGLETON_METHOD, define_singleton_method, "object, child: its name") \
  X(ALIAS_METHOD,            alias_method,            "new name, old name") \
  X(ALIAS_GLOBAL,            alias_global,            "new name, old name") \
  X(UNDEFINE_METHOD,         undefine_method,         "name") \
  X(CONSTANT_BASE,           constant_base,           "the module that a bare constant is assigned in") \
  X(ASSIGN_CONSTANT,         assign_constant,         "module, name, value") \
  X(OPEN_CLASS,              open_class,              "module, name, is_scoped, and perhaps a superclass: the class") \
  X(OPEN_MODULE,             open_module,             "module, name, is_scoped: the module") \
  X(OPEN_SINGLETON_CLASS,    open_singleton_class,    "object: its singleton class") \
  X(RUN_BODY,                run_body,                "module, child: the body's value") \
  X(GET_CLASS_VARIABLE,      get_class_variable,      "name") \
  X(SET_CLASS_VARIABLE,      set_class_variable,      "name, value") \
  X(HAS_CLASS_VARIABLE,      has_class_variable,      "name") \
  X(HAS_VARIABLE,            has_variable,            "self, name") \
  X(HAS_GLOBAL,              has_global,              "name") \
  X(HAS_CONSTANT,            has_constant,            "name") \
  X(HAS_SCOPED,              has_scoped,              "module, name") \
  X(HAS_METHOD,              has_method,              "receiver, name, self, whether a private one counts") \
  X(HAS_SUPER,               has_super,               "nothing") \
  X(COUNT,                   count,                   "counts, index, log or nil: see bytecode/coverage.h") \
  X(COUNT_CALL,              count_call,              "the counts by Method") \
  X(KEEP_ENV,                keep_env,                "a Binding, or nil for the top level's: gives it this Env")
// clang-format on

#define AS_ENUM(name, ...) RUNTIME_##name,
typedef enum { RUNTIME_FUNCTIONS(AS_ENUM) RUNTIME_FUNCTION_COUNT } RuntimeFunction;
#undef AS_ENUM

extern const char *const runtime_function_names[RUNTIME_FUNCTION_COUNT];

/* Why a pattern did not match, with the details that its message shows. */
typedef enum {
  MISMATCH_VALUE,            /* pattern, subject */
  MISMATCH_GUARD,            /* none */
  MISMATCH_DECONSTRUCT,      /* subject */
  MISMATCH_DECONSTRUCT_KEYS, /* subject */
  MISMATCH_LENGTH,           /* array, the length wanted */
  MISMATCH_LEAST_LENGTH,     /* array, the least length wanted */
  MISMATCH_FIND,             /* array */
  MISMATCH_KEY,              /* hash, key */
  MISMATCH_NOT_EMPTY,        /* hash */
  MISMATCH_REST_NOT_EMPTY,   /* the rest */
} Mismatch;
#endif
