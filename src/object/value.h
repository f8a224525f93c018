/* A Value is one word: an immediate, encoded as in CRuby bit for bit, or a plain pointer to an object. */
#ifndef OBJECT_VALUE_H
#define OBJECT_VALUE_H
#include "gc/heap.h"

typedef uintptr_t Value;

#define VALUE_FALSE ((Value)0x00)
#define VALUE_NIL ((Value)0x04)
#define VALUE_TRUE ((Value)0x14)
#define VALUE_UNDEF ((Value)0x24) /* "No value". Never reaches a Ruby program. */

#define FIXNUM_MAX (INT64_MAX >> 1)
#define FIXNUM_MIN (INT64_MIN >> 1)

enum { FIXNUM_TAG = 1, FLONUM_TAG = 2, FLONUM_MASK = 3, IMMEDIATE_MASK = 7, SYMBOL_TAG = 0x0c, SYMBOL_SHIFT = 8 };

typedef enum {
  TYPE_NONE, /* An immediate. */
  TYPE_FLOAT,
  TYPE_BIGNUM,
  TYPE_ENV,
  TYPE_INTERNAL,
  TYPE_OBJECT, /* This and those after it begin with an Object, so they can have instance variables. */
  TYPE_CLASS,
  TYPE_MODULE,
  TYPE_STRING,
  TYPE_ARRAY,
  TYPE_HASH,
  TYPE_RANGE,
  TYPE_PROC,
  TYPE_DATA,
} ObjectType;

enum {
  FLAG_FROZEN = 1 << 1,
  FLAG_FIRST_OWN = 1 << 2, /* This bit and the four above it mean what each type likes. */
  FLAG_CHILLED = 1 << 7,   /* Only on a String: see core/string/chilled.c. */
};

/* The type sits between the class and the shape, so that one 32-bit comparison checks it with either. */
typedef struct {
  uint32_t flags : 8, class_id : 24;
  uint32_t type : 8, shape_id : 24;
} Header;

typedef struct {
  Header header;
  Value *spill; /* The instance variables that do not fit inline. */
} Object;

typedef struct {
  Header header;
  double value;
} HeapFloat;

/* Sign and magnitude, as GMP has them. Never in the fixnum range. */
typedef struct {
  Header header;
  int64_t size;    /* The number of limbs, negated for a negative number. */
  uint64_t *limbs; /* Inline after this struct, or a payload. */
} Bignum;

static inline bool value_is_truthy(Value v) { return (v & ~VALUE_NIL) != 0; }
static inline bool value_is_nil(Value v) { return v == VALUE_NIL; }
static inline bool value_is_fixnum(Value v) { return v & FIXNUM_TAG; }
static inline bool value_is_flonum(Value v) { return (v & FLONUM_MASK) == FLONUM_TAG; }
static inline bool value_is_symbol(Value v) { return (v & 0xff) == SYMBOL_TAG; }
static inline bool value_is_heap(Value v) { return (v & IMMEDIATE_MASK) == 0 && v != VALUE_FALSE; }
static inline Header *value_header(Value v) { return (Header *)v; }
static inline ObjectType value_type(Value v) { return value_is_heap(v) ? value_header(v)->type : TYPE_NONE; }
static inline bool value_has_type(Value v, ObjectType type) {
  return value_is_heap(v) && value_header(v)->type == type;
}
static inline bool value_is_string(Value v) { return value_has_type(v, TYPE_STRING); }
static inline bool value_is_array(Value v) { return value_has_type(v, TYPE_ARRAY); }
static inline bool value_is_hash(Value v) { return value_has_type(v, TYPE_HASH); }
static inline bool value_is_range(Value v) { return value_has_type(v, TYPE_RANGE); }
static inline bool value_is_proc(Value v) { return value_has_type(v, TYPE_PROC); }
static inline bool value_is_bignum(Value v) { return value_has_type(v, TYPE_BIGNUM); }
static inline bool value_is_integer(Value v) { return value_is_fixnum(v) || value_is_bignum(v); }
static inline bool value_is_float(Value v) { return value_is_flonum(v) || value_has_type(v, TYPE_FLOAT); }
static inline bool value_is_class(Value v) { return value_has_type(v, TYPE_CLASS); }
/* A class is a module too. */
static inline bool value_is_module(Value v) { return value_is_class(v) || value_has_type(v, TYPE_MODULE); }
static inline bool value_is_frozen(Value v) { return !value_is_heap(v) || (value_header(v)->flags & FLAG_FROZEN); }

static inline Value value_from_bool(bool b) { return b ? VALUE_TRUE : VALUE_FALSE; }
static inline bool fixnum_fits(int64_t n) { return n >= FIXNUM_MIN && n <= FIXNUM_MAX; }
/* `n` must fit; integer_from_int64 takes any. */
static inline Value value_from_int(int64_t n) { return (Value)n << 1 | FIXNUM_TAG; }
static inline int64_t fixnum_value(Value v) { return (int64_t)v >> 1; }

/* Taking FLONUM_BIAS from a double's bits clears the two below the sign exactly when its exponent is in the
 * flonum range. Rotating brings those to the bottom, where the tag goes. */
#define FLONUM_BIAS ((uint64_t)3 << 60)
#define FLONUM_ZERO ((Value)0x8000000000000002)

static inline uint64_t double_bits(double d) {
  uint64_t bits;
  memcpy(&bits, &d, sizeof bits);
  return bits;
}

static inline double double_from_bits(uint64_t bits) {
  double d;
  memcpy(&d, &bits, sizeof d);
  return d;
}

/* A signalling NaN that no Float holds, with either sign, so that compiled code can keep nil in a double. */
#define DOUBLE_NIL ((uint64_t)0x7ff4000000000004)

Value heap_float_new(double d);
/* The same, in a cell that has just been allocated. */
Value heap_float_in(HeapFloat *cell, double d);

static inline Value value_from_double(double d) {
  uint64_t biased = double_bits(d) - FLONUM_BIAS;
  uint64_t rotated = biased << 3 | biased >> 61;
  if (LIKELY((rotated & FLONUM_MASK) == 0 && rotated != 0)) return rotated + FLONUM_ZERO;
  return double_bits(d) == 0 ? FLONUM_ZERO : heap_float_new(d);
}

static inline double flonum_value(Value v) {
  uint64_t rotated = v - FLONUM_ZERO;
  return rotated ? double_from_bits((rotated >> 3 | rotated << 61) + FLONUM_BIAS) : 0.0;
}

static inline double float_value(Value v) { return value_is_flonum(v) ? flonum_value(v) : ((HeapFloat *)v)->value; }

/* A store with its write barrier. */
static inline void value_store(void *owner, Value *slot, Value value) {
  *slot = value;
  if (value_is_heap(value)) heap_note_write(owner);
}

/* A call's arguments. They belong to the caller, so a callee that keeps them copies them. */
typedef struct {
  const Value *values;
  int32_t count;
  bool keywords; /* The last is a Hash, not empty, that was passed as keywords. The callee must not change it. */
} Args;

#define NO_ARGS ((Args){0})
#define ARGS(...) ((Args){(const Value[]){__VA_ARGS__}, sizeof((const Value[]){__VA_ARGS__}) / sizeof(Value), false})

static inline Value args_at(Args args, int index, Value fallback) {
  return index < args.count ? args.values[index] : fallback;
}
static inline Args args_drop(Args args, int count) {
  return (Args){args.values + count, args.count - count, args.keywords && args.count > count};
}

/* A call's block, in one word: nil, a Proc, a Symbol or a literal block (see object/closure.h). */
typedef struct {
  Value word;
} Block;

#define NO_BLOCK ((Block){VALUE_NIL})
static inline bool block_is_given(Block block) { return block.word != VALUE_NIL; }
#endif
