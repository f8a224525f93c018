/* VALUE, and telling what kind of thing one is.
 *
 * Immediates are encoded as in CRuby. Any other VALUE is the address of an object, which never moves. */

typedef unsigned long VALUE;
typedef unsigned long ID;
#define SIGNED_VALUE long
#define SIZEOF_VALUE 8

#define PRI_VALUE_PREFIX "l"
#define PRIdVALUE "ld"
#define PRIoVALUE "lo"
#define PRIuVALUE "lu"
#define PRIxVALUE "lx"
#define PRIXVALUE "lX"
/* For rb_sprintf and its kin: the object's `to_s`, or after a `+` its `inspect`. */
#define PRIsVALUE "li\v"
#define PRIdSIZE "zd"
#define PRIiSIZE "zi"
#define PRIuSIZE "zu"
#define PRIxSIZE "zx"
#define PRIXSIZE "zX"
#define PRIdPTRDIFF "td"
#define PRIiPTRDIFF "ti"
#define PRIuPTRDIFF "tu"
#define PRIxPTRDIFF "tx"

enum ruby_special_consts {
  RUBY_Qfalse = 0x00,
  RUBY_Qnil = 0x04,
  RUBY_Qtrue = 0x14,
  RUBY_Qundef = 0x24,
  RUBY_IMMEDIATE_MASK = 0x07,
  RUBY_FIXNUM_FLAG = 0x01,
  RUBY_FLONUM_MASK = 0x03,
  RUBY_FLONUM_FLAG = 0x02,
  RUBY_SYMBOL_FLAG = 0x0c,
  RUBY_SPECIAL_SHIFT = 8
};

#define Qfalse ((VALUE)RUBY_Qfalse)
#define Qnil ((VALUE)RUBY_Qnil)
#define Qtrue ((VALUE)RUBY_Qtrue)
#define Qundef ((VALUE)RUBY_Qundef)
#define FIXNUM_FLAG RUBY_FIXNUM_FLAG
#define SYMBOL_FLAG RUBY_SYMBOL_FLAG
#ifndef RUTILE_ENGINE
#define IMMEDIATE_MASK RUBY_IMMEDIATE_MASK
#define FLONUM_MASK RUBY_FLONUM_MASK
#define FLONUM_FLAG RUBY_FLONUM_FLAG
#endif

RUTILE_INLINE bool RB_TEST(VALUE v) { return (v & ~Qnil) != 0; }
RUTILE_INLINE bool RB_NIL_P(VALUE v) { return v == Qnil; }
RUTILE_INLINE bool RB_UNDEF_P(VALUE v) { return v == Qundef; }
RUTILE_INLINE bool RB_NIL_OR_UNDEF_P(VALUE v) { return v == Qnil || v == Qundef; }
RUTILE_INLINE bool RB_FIXNUM_P(VALUE v) { return (v & RUBY_FIXNUM_FLAG) != 0; }
RUTILE_INLINE bool RB_FLONUM_P(VALUE v) { return (v & RUBY_FLONUM_MASK) == RUBY_FLONUM_FLAG; }
/* Every Symbol is an immediate. */
RUTILE_INLINE bool RB_SYMBOL_P(VALUE v) { return (v & 0xff) == RUBY_SYMBOL_FLAG; }
RUTILE_INLINE bool RB_STATIC_SYM_P(VALUE v) { return RB_SYMBOL_P(v); }
RUTILE_INLINE bool RB_DYNAMIC_SYM_P(VALUE RB_UNUSED_VAR(v)) { return false; }
RUTILE_INLINE bool RB_IMMEDIATE_P(VALUE v) { return (v & RUBY_IMMEDIATE_MASK) != 0; }
RUTILE_INLINE bool RB_SPECIAL_CONST_P(VALUE v) { return RB_IMMEDIATE_P(v) || v == Qfalse; }
RUTILE_INLINE VALUE rb_special_const_p(VALUE v) { return RB_SPECIAL_CONST_P(v) ? Qtrue : Qfalse; }

#define RTEST RB_TEST
#define NIL_P RB_NIL_P
#define FIXNUM_P RB_FIXNUM_P
#define FLONUM_P RB_FLONUM_P
#define SYMBOL_P RB_SYMBOL_P
#define STATIC_SYM_P RB_STATIC_SYM_P
#define DYNAMIC_SYM_P RB_DYNAMIC_SYM_P
#define IMMEDIATE_P RB_IMMEDIATE_P
#define SPECIAL_CONST_P RB_SPECIAL_CONST_P

/* How every object begins. Only the lowest byte of `flags` is flags: above it are the number of the class, and from
 * bit 32 the layout. So there is no `klass`: use RBASIC_CLASS. */
struct __attribute__((__may_alias__)) RBasic {
  VALUE flags;
  void *variables;
};
#define RBASIC(object) ((struct RBasic *)(object))

enum rutile_layout {
  RUTILE_LAYOUT_FLOAT = 1,
  RUTILE_LAYOUT_BIGNUM = 2,
  RUTILE_LAYOUT_OBJECT = 5,
  RUTILE_LAYOUT_CLASS = 6,
  RUTILE_LAYOUT_MODULE = 7,
  RUTILE_LAYOUT_STRING = 8,
  RUTILE_LAYOUT_ARRAY = 9,
  RUTILE_LAYOUT_HASH = 10,
  RUTILE_LAYOUT_DATA = 13
};

RUTILE_INLINE int rutile_layout_of(VALUE object) { return ((const unsigned char *)object)[4]; }
RUTILE_INLINE bool rutile_has_layout(VALUE v, int layout) {
  return !RB_SPECIAL_CONST_P(v) && rutile_layout_of(v) == layout;
}

enum ruby_value_type {
  RUBY_T_NONE = 0x00,
  RUBY_T_OBJECT = 0x01,
  RUBY_T_CLASS = 0x02,
  RUBY_T_MODULE = 0x03,
  RUBY_T_FLOAT = 0x04,
  RUBY_T_STRING = 0x05,
  RUBY_T_REGEXP = 0x06,
  RUBY_T_ARRAY = 0x07,
  RUBY_T_HASH = 0x08,
  RUBY_T_STRUCT = 0x09,
  RUBY_T_BIGNUM = 0x0a,
  RUBY_T_FILE = 0x0b,
  RUBY_T_DATA = 0x0c,
  RUBY_T_MATCH = 0x0d,
  RUBY_T_COMPLEX = 0x0e,
  RUBY_T_RATIONAL = 0x0f,
  RUBY_T_NIL = 0x11,
  RUBY_T_TRUE = 0x12,
  RUBY_T_FALSE = 0x13,
  RUBY_T_SYMBOL = 0x14,
  RUBY_T_FIXNUM = 0x15,
  RUBY_T_UNDEF = 0x16,
  RUBY_T_IMEMO = 0x1a,
  RUBY_T_NODE = 0x1b,
  RUBY_T_ICLASS = 0x1c,
  RUBY_T_ZOMBIE = 0x1d,
  RUBY_T_MOVED = 0x1e,
  RUBY_T_MASK = 0x1f
};

#define T_NONE RUBY_T_NONE
#define T_OBJECT RUBY_T_OBJECT
#define T_CLASS RUBY_T_CLASS
#define T_MODULE RUBY_T_MODULE
#define T_FLOAT RUBY_T_FLOAT
#define T_STRING RUBY_T_STRING
#define T_REGEXP RUBY_T_REGEXP
#define T_ARRAY RUBY_T_ARRAY
#define T_HASH RUBY_T_HASH
#define T_STRUCT RUBY_T_STRUCT
#define T_BIGNUM RUBY_T_BIGNUM
#define T_FILE RUBY_T_FILE
#define T_DATA RUBY_T_DATA
#define T_MATCH RUBY_T_MATCH
#define T_COMPLEX RUBY_T_COMPLEX
#define T_RATIONAL RUBY_T_RATIONAL
#define T_NIL RUBY_T_NIL
#define T_TRUE RUBY_T_TRUE
#define T_FALSE RUBY_T_FALSE
#define T_SYMBOL RUBY_T_SYMBOL
#define T_FIXNUM RUBY_T_FIXNUM
#define T_UNDEF RUBY_T_UNDEF
#define T_IMEMO RUBY_T_IMEMO
#define T_NODE RUBY_T_NODE
#define T_ICLASS RUBY_T_ICLASS
#define T_ZOMBIE RUBY_T_ZOMBIE
#define T_MOVED RUBY_T_MOVED
#define T_MASK RUBY_T_MASK

/* For the layouts that several types share. */
__attribute__((__pure__)) enum ruby_value_type rutile_shared_layout_type(VALUE object);

/* `object` is not a special constant. */
static inline enum ruby_value_type RB_BUILTIN_TYPE(VALUE object) {
  switch (rutile_layout_of(object)) {
  case RUTILE_LAYOUT_STRING: return RUBY_T_STRING;
  case RUTILE_LAYOUT_ARRAY: return RUBY_T_ARRAY;
  case RUTILE_LAYOUT_HASH: return RUBY_T_HASH;
  case RUTILE_LAYOUT_FLOAT: return RUBY_T_FLOAT;
  case RUTILE_LAYOUT_BIGNUM: return RUBY_T_BIGNUM;
  case RUTILE_LAYOUT_CLASS: return RUBY_T_CLASS;
  case RUTILE_LAYOUT_MODULE: return RUBY_T_MODULE;
  default: return rutile_shared_layout_type(object);
  }
}

static inline enum ruby_value_type rb_type(VALUE v) {
  if (!RB_SPECIAL_CONST_P(v)) return RB_BUILTIN_TYPE(v);
  if (RB_FIXNUM_P(v)) return RUBY_T_FIXNUM;
  if (RB_FLONUM_P(v)) return RUBY_T_FLOAT;
  if (RB_SYMBOL_P(v)) return RUBY_T_SYMBOL;
  return v == Qnil ? RUBY_T_NIL : v == Qtrue ? RUBY_T_TRUE : v == Qfalse ? RUBY_T_FALSE : RUBY_T_UNDEF;
}

RUTILE_INLINE bool RB_FLOAT_TYPE_P(VALUE v) { return RB_FLONUM_P(v) || rutile_has_layout(v, RUTILE_LAYOUT_FLOAT); }
RUTILE_INLINE bool RB_INTEGER_TYPE_P(VALUE v) { return RB_FIXNUM_P(v) || rutile_has_layout(v, RUTILE_LAYOUT_BIGNUM); }

/* `type` is nearly always a constant, which leaves one case. */
RUTILE_INLINE bool RB_TYPE_P(VALUE v, int type) {
  switch (__builtin_constant_p(type) ? type : -1) {
  case RUBY_T_NIL: return v == Qnil;
  case RUBY_T_FIXNUM: return RB_FIXNUM_P(v);
  case RUBY_T_SYMBOL: return RB_SYMBOL_P(v);
  case RUBY_T_FLOAT: return RB_FLOAT_TYPE_P(v);
  case RUBY_T_BIGNUM: return rutile_has_layout(v, RUTILE_LAYOUT_BIGNUM);
  case RUBY_T_STRING: return rutile_has_layout(v, RUTILE_LAYOUT_STRING);
  case RUBY_T_ARRAY: return rutile_has_layout(v, RUTILE_LAYOUT_ARRAY);
  case RUBY_T_HASH: return rutile_has_layout(v, RUTILE_LAYOUT_HASH);
  default: return (int)rb_type(v) == type;
  }
}

#define BUILTIN_TYPE(object) ((int)RB_BUILTIN_TYPE((VALUE)(object)))
#define TYPE(v) ((int)rb_type(v))
#define rb_type_p RB_TYPE_P
#define rb_integer_type_p RB_INTEGER_TYPE_P

/* These raise TypeError. */
RUTILE_NORETURN void rb_unexpected_type(VALUE v, int type);
void rb_check_type(VALUE v, int type);

RUTILE_INLINE void Check_Type(VALUE v, int type) {
  if (RB_UNLIKELY(type == RUBY_T_DATA || !RB_TYPE_P(v, type))) rb_check_type(v, type);
}
