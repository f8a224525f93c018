/* An object's flags, and freezing.
 *
 * An extension may use FL_USER1 to FL_USER5 on the objects that it wraps. The header has no room for the others. */

enum ruby_fl_type {
  RUBY_FL_FREEZE = 1 << 1,
  RUBY_FL_USER1 = 1 << 2,
  RUBY_FL_USER2 = 1 << 3,
  RUBY_FL_USER3 = 1 << 4,
  RUBY_FL_USER4 = 1 << 5,
  RUBY_FL_USER5 = 1 << 6,
  /* These are not stored. FL_TEST works them out, and FL_SET ignores them. */
  RUBY_FL_SINGLETON = 1 << 8,
  RUBY_FL_EXIVAR = 1 << 9,
  RUBY_FL_SHAREABLE = 1 << 10
};

enum {
  RUTILE_FL_WATCHED = 1 << 0, /* The next store into the object must tell the collector. */
  RUTILE_FL_CHILLED = 1 << 7, /* A String that warns when it is first changed. */
  RUTILE_FL_STORED = 0x7e,
  RUTILE_FL_COMPUTED = RUBY_FL_SINGLETON | RUBY_FL_EXIVAR | RUBY_FL_SHAREABLE
};

#define FL_FREEZE ((VALUE)RUBY_FL_FREEZE)
#define FL_USHIFT 1 /* FL_USERn is bit FL_USHIFT + n. */
#define FL_USER1 ((VALUE)RUBY_FL_USER1)
#define FL_USER2 ((VALUE)RUBY_FL_USER2)
#define FL_USER3 ((VALUE)RUBY_FL_USER3)
#define FL_USER4 ((VALUE)RUBY_FL_USER4)
#define FL_USER5 ((VALUE)RUBY_FL_USER5)
#define FL_SINGLETON ((VALUE)RUBY_FL_SINGLETON)
#define FL_EXIVAR ((VALUE)RUBY_FL_EXIVAR)
#define FL_SHAREABLE ((VALUE)RUBY_FL_SHAREABLE)

VALUE rutile_computed_flags(VALUE object, VALUE wanted);

RUTILE_INLINE bool RB_FL_ABLE(VALUE v) { return !RB_SPECIAL_CONST_P(v); }
RUTILE_INLINE VALUE RB_FL_TEST_RAW(VALUE object, VALUE flags) {
  VALUE stored = RBASIC(object)->flags & flags & RUTILE_FL_STORED;
  return flags & RUTILE_FL_COMPUTED ? stored | rutile_computed_flags(object, flags) : stored;
}
RUTILE_INLINE VALUE RB_FL_TEST(VALUE v, VALUE flags) { return RB_FL_ABLE(v) ? RB_FL_TEST_RAW(v, flags) : 0; }
RUTILE_INLINE bool RB_FL_ANY_RAW(VALUE object, VALUE flags) { return RB_FL_TEST_RAW(object, flags) != 0; }
RUTILE_INLINE bool RB_FL_ANY(VALUE v, VALUE flags) { return RB_FL_TEST(v, flags) != 0; }
RUTILE_INLINE bool RB_FL_ALL_RAW(VALUE object, VALUE flags) { return RB_FL_TEST_RAW(object, flags) == flags; }
RUTILE_INLINE bool RB_FL_ALL(VALUE v, VALUE flags) { return RB_FL_TEST(v, flags) == flags; }
RUTILE_INLINE void RB_FL_SET_RAW(VALUE object, VALUE flags) { RBASIC(object)->flags |= flags & RUTILE_FL_STORED; }
RUTILE_INLINE void RB_FL_UNSET_RAW(VALUE object, VALUE flags) { RBASIC(object)->flags &= ~(flags & RUTILE_FL_STORED); }
RUTILE_INLINE void RB_FL_REVERSE_RAW(VALUE object, VALUE flags) { RBASIC(object)->flags ^= flags & RUTILE_FL_STORED; }
RUTILE_INLINE void RB_FL_SET(VALUE v, VALUE flags) {
  if (RB_FL_ABLE(v)) RB_FL_SET_RAW(v, flags);
}
RUTILE_INLINE void RB_FL_UNSET(VALUE v, VALUE flags) {
  if (RB_FL_ABLE(v)) RB_FL_UNSET_RAW(v, flags);
}
RUTILE_INLINE void RB_FL_REVERSE(VALUE v, VALUE flags) {
  if (RB_FL_ABLE(v)) RB_FL_REVERSE_RAW(v, flags);
}

#define FL_ABLE RB_FL_ABLE
#define FL_TEST RB_FL_TEST
#define FL_TEST_RAW RB_FL_TEST_RAW
#define FL_ANY RB_FL_ANY
#define FL_ANY_RAW RB_FL_ANY_RAW
#define FL_ALL RB_FL_ALL
#define FL_ALL_RAW RB_FL_ALL_RAW
#define FL_SET RB_FL_SET
#define FL_SET_RAW RB_FL_SET_RAW
#define FL_UNSET RB_FL_UNSET
#define FL_UNSET_RAW RB_FL_UNSET_RAW
#define FL_REVERSE RB_FL_REVERSE
#define FL_REVERSE_RAW RB_FL_REVERSE_RAW

VALUE rb_obj_freeze(VALUE object);
void rb_obj_freeze_inline(VALUE object);
VALUE rb_obj_frozen_p(VALUE object);
/* Raises FrozenError. */
void rb_check_frozen(VALUE object);

RUTILE_INLINE VALUE RB_OBJ_FROZEN_RAW(VALUE object) { return RB_FL_TEST_RAW(object, RUBY_FL_FREEZE); }
RUTILE_INLINE bool RB_OBJ_FROZEN(VALUE v) { return !RB_FL_ABLE(v) || RB_OBJ_FROZEN_RAW(v); }
RUTILE_INLINE void rb_check_frozen_inline(VALUE v) {
  if (RB_UNLIKELY(!RB_FL_ABLE(v) || RBASIC(v)->flags & ((VALUE)RUBY_FL_FREEZE | RUTILE_FL_CHILLED))) rb_check_frozen(v);
}

#define RB_OBJ_FREEZE rb_obj_freeze_inline
#define RB_OBJ_FREEZE_RAW rb_obj_freeze_inline
#define OBJ_FREEZE RB_OBJ_FREEZE
#define OBJ_FREEZE_RAW RB_OBJ_FREEZE_RAW
#define OBJ_FROZEN RB_OBJ_FROZEN
#define OBJ_FROZEN_RAW RB_OBJ_FROZEN_RAW
#ifndef RUTILE_ENGINE
#define rb_check_frozen(v) rb_check_frozen_inline(v)
#endif
