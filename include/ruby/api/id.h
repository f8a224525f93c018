/* IDs. An ID is its Symbol's VALUE, except that a single punctuation character is its own code, as in
 * rb_funcall(a, '+', 1, b). A Symbol whose ID has been asked for is never collected. */

ID rb_intern(const char *name);
ID rb_intern2(const char *name, long size);
VALUE rb_id2sym(ID id);
ID rb_sym2id(VALUE symbol);

RUTILE_INLINE ID rb_intern_const(const char *name) { return rb_intern(name); }
RUTILE_INLINE VALUE RB_ID2SYM(ID id) { return RB_LIKELY(id > 0xff) ? id : rb_id2sym(id); }

#define RB_SYM2ID rb_sym2id
#define ID2SYM RB_ID2SYM
#define SYM2ID RB_SYM2ID

#define RUBY_CONST_ID(variable, name)                    \
  do {                                                   \
    static ID rutile_known;                              \
    if (!rutile_known) rutile_known = (rb_intern)(name); \
    (variable) = rutile_known;                           \
  } while (0)
#define CONST_ID RUBY_CONST_ID

/* A literal is looked up only once. C++ allows no statement in an initializer outside a function. */
#if !defined(RUTILE_ENGINE) && !defined(__cplusplus)
#define rb_intern(name)                         \
  (__builtin_constant_p(name) ? __extension__({ \
    ID rutile_id;                               \
    RUBY_CONST_ID(rutile_id, name);             \
    rutile_id;                                  \
  })                                            \
                              : (rb_intern)(name))
#endif
