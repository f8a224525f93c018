/* The core library: what its parts need from one another. Each part's own interface is in its own header. */
#ifndef CORE_CORE_H
#define CORE_CORE_H
#include "object/array.h"
#include "object/constant.h"
#include "object/hash.h"
#include "object/string.h"
#include "object/variables.h"
#include "vm/call.h"

/* Each part has a `void NAME_init(void)`. They run in this order, before lib/core is loaded. */
// clang-format off
#define CORE_PARTS(X) \
  X(kernel) X(module) X(exception) X(proc) X(binding) X(fiber_class) X(thread_class) X(gc) \
  X(trace_point) X(comparable) X(numeric) X(encoding_class) X(string_class) X(symbol_class) X(array_class) \
  X(hash_class) X(range_class) X(struct_class) X(regexp_class) X(random) X(time_class) X(marshal) \
  X(io) X(process) X(load) X(instruments)
// clang-format on

#define AS_DECLARATION(name) void name##_init(void);
CORE_PARTS(AS_DECLARATION)
#undef AS_DECLARATION

/* Defines the C half, then loads the Ruby half. */
void core_init(void);

/* As `undef`, for the core library's own definitions. */
static inline void define_undefined(Class *class, Symbol name) {
  method_add(method_new(METHOD_UNDEFINED, class, name, VISIBILITY_PUBLIC));
}

/* For a class whose instances only the core library makes. */
static inline void forbid_instances(Class *class) {
  class->allocator = NULL;
  define_undefined(singleton_class_of((Value) class), SYM("new"));
}

/* core/convert.c: implicit conversions, with CRuby's errors. */

/* `value.method`, which must give a `type`; `value` itself if it is one already. Raises TypeError. */
Value convert_to(Value value, ObjectType type, const char *class_name, Symbol method);
/* The same, but nil where `value` has no such method or it returns nil. */
Value convert_if_possible(Value value, ObjectType type, const char *class_name, Symbol method);
static inline Value value_to_str(Value v) {
  return value_is_string(v) ? v : convert_to(v, TYPE_STRING, "String", SYM("to_str"));
}
static inline Value value_to_ary(Value v) {
  return value_is_array(v) ? v : convert_to(v, TYPE_ARRAY, "Array", SYM("to_ary"));
}
static inline Value value_to_hash(Value v) {
  return value_is_hash(v) ? v : convert_to(v, TYPE_HASH, "Hash", SYM("to_hash"));
}
/* A method's or variable's name: a Symbol, or whatever has `to_str`. It may be mortal (object/symbol.h). */
Symbol value_to_name(Value v);
Value value_inspect(Value v);        /* Calls `inspect`; always a String. */
Value value_to_s(Value v);           /* As interpolation does; always a String. */
Value value_default_to_s(Value v);   /* "#<Foo:0x...>" */
const char *inspect_text(Value v);   /* For messages. A pointer to the bytes keeps them alive. */
const char *class_text(Value v);     /* The name of its class. */
const char *described_text(Value v); /* "nil", "true" or "false" for those, else class_text. */
bool values_equal(Value a, Value b); /* Identical, or `==`. */
bool values_eql(Value a, Value b);   /* Identical, or `eql?`. */
/* Runs `body`, telling it whether `operation` is already under way for this pair of objects further up the stack. */
Value guard_recursion(Symbol operation, Value object, Value other,
                      Value (*body)(Value object, Value other, bool recursive));

/* core/comparable.c */
int comparison_sign(Value result, Value a, Value b); /* Of what `a <=> b` or a block returned; raises on nil. */
int values_compare(Value a, Value b);                /* By `<=>`. */
NORETURN void raise_comparison_failed(Value a, Value b);
Value values_order(Value a, Value b); /* Whatever `a <=> b` returns. */
/* An integer that orders as `d` does, and goes up by one from each double to the next. Both zeros have rank 0. */
int64_t double_rank(double d);

/* core/enumerable.c */
void enumerable_init(void);
/* The rest of a `dig` that has reached `object`. */
Value value_dig(Value object, Args keys);

/* core/exception/ */
NORETURN void raise_name_error(Value receiver, Symbol name, Value message);
NORETURN void raise_key_error(Value receiver, Value key, Value message);
/* As Kernel#raise makes of its arguments. */
Value exception_from_arguments(Args args);
/* The text that an uncaught exception prints. */
Value exception_full_message(Value exception, bool highlight);

/* core/numeric/ */
Value integer_from_int64(int64_t n);
Value integer_from_uint64(uint64_t n);
int64_t value_to_index_slowly(Value v);
/* By `to_int`; raises RangeError beyond 64 bits. */
static inline int64_t value_to_index(Value v) {
  return value_is_fixnum(v) ? fixnum_value(v) : value_to_index_slowly(v);
}
int value_to_int32(Value value);          /* Likewise beyond 32. */
double value_to_double(Value v);          /* Of a Numeric; raises TypeError. */
uint64_t integer_low_bits(Value integer); /* In two's complement. */
Value integer_to_string(Value integer, int base);
Value float_to_string(double d);
/* String#to_i and #to_f, or with `strict` Integer() and Float(). Base 0 reads a prefix. */
Value integer_parse(Value string, int base, bool strict);
double float_parse(Value string, bool strict);

/* core/string/ */
Value format_values(Value format, Args args); /* Kernel#sprintf */
Value string_inspect(Value string);
Value symbol_inspect(Symbol symbol);
Value encoding_object(EncodingId encoding);
EncodingId value_to_encoding(Value encoding_or_name);

/* core/range.c */
Value range_new(Value begin, Value end, bool excludes_end);
/* The part of something `size` long that `range` covers, clipped to it. False if it starts outside. */
bool range_to_span(Value range, int64_t size, int64_t *start, int64_t *length);
/* The same, but not clipped at the end, which it may even start after. Raises RangeError if it starts before 0. */
void range_to_open_span(Value range, int64_t size, int64_t *start, int64_t *length);
/* As range_to_open_span, but false instead of raising. */
bool range_find_span(Value range, int64_t size, int64_t *start, int64_t *length);

/* core/io/ */
NORETURN void raise_errno(int number, const char *detail); /* `detail` may be NULL. */
Value value_to_path(Value v);                              /* By `to_path` or `to_str`; has no NUL. */

/* core/load.c */
Value require_feature(Value name);
#endif
