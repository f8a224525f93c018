/* Objects that wrap a C struct: TypedData, and the older untyped Data. */

typedef void (*RUBY_DATA_FUNC)(void *);
#define RUBY_DEFAULT_FREE ((RUBY_DATA_FUNC)-1)
#define RUBY_NEVER_FREE ((RUBY_DATA_FUNC)0)
#define RUBY_TYPED_DEFAULT_FREE RUBY_DEFAULT_FREE
#define RUBY_TYPED_NEVER_FREE RUBY_NEVER_FREE

#define HAVE_TYPE_RB_DATA_TYPE_T 1
#define HAVE_RB_DATA_TYPE_T_FUNCTION 1
#define HAVE_RB_DATA_TYPE_T_PARENT 1
#define HAVE_RUBY_TYPED_EMBEDDABLE 1

enum rutile_data_type_flags {
  RUBY_TYPED_FREE_IMMEDIATELY = 1 << 0, /* `dfree` may run inside the collector. */
  RUBY_TYPED_EMBEDDABLE = 1 << 1,       /* The struct is part of the object. */
  RUBY_TYPED_WB_PROTECTED = 1 << 5,     /* Every store goes through RB_OBJ_WRITE. */
  RUBY_TYPED_FROZEN_SHAREABLE = 1 << 8,
  RUBY_TYPED_DECL_MARKING = 1 << 14 /* `dmark` is a list of offsets. */
};

/* Extensions ask for these with #ifdef. */
#define RUBY_TYPED_FREE_IMMEDIATELY RUBY_TYPED_FREE_IMMEDIATELY
#define RUBY_TYPED_EMBEDDABLE RUBY_TYPED_EMBEDDABLE
#define RUBY_TYPED_WB_PROTECTED RUBY_TYPED_WB_PROTECTED
#define RUBY_TYPED_FROZEN_SHAREABLE RUBY_TYPED_FROZEN_SHAREABLE
#define RUBY_TYPED_DECL_MARKING RUBY_TYPED_DECL_MARKING

#define RUBY_REF_EDGE(type, member) offsetof(type, member)
#define RUBY_REF_END SIZE_MAX
#define RUBY_REFERENCES(name) static const size_t name[]
#define RUBY_REFERENCES_START(name) RUBY_REFERENCES(name) = {
#define RUBY_REFERENCES_END \
  RUBY_REF_END,             \
  }

typedef struct rb_data_type_struct rb_data_type_t;
struct rb_data_type_struct {
  const char *wrap_struct_name;
  struct {
    RUBY_DATA_FUNC dmark;
    RUBY_DATA_FUNC dfree;
    size_t (*dsize)(const void *);
    RUBY_DATA_FUNC dcompact; /* Never called. */
    void *reserved[1];
  } function;
  const rb_data_type_t *parent;
  void *data;
  VALUE flags;
};

/* `kind` tells these two from each other, and from the objects of the core library that are T_DATA too. */
struct __attribute__((__may_alias__)) RData {
  struct RBasic basic;
  const void *kind;
  void *data;
  RUBY_DATA_FUNC dmark;
  RUBY_DATA_FUNC dfree;
};

struct __attribute__((__may_alias__)) RTypedData {
  struct RBasic basic;
  const void *kind;
  void *data;
  const rb_data_type_t *type;
  bool is_embedded;
};

extern const void *const rutile_typed_data_kind;

#define RDATA(object) ((struct RData *)(object))
#define RTYPEDDATA(object) ((struct RTypedData *)(object))
#define DATA_PTR(object) (RDATA(object)->data)
#define RTYPEDDATA_DATA(object) (RTYPEDDATA(object)->data)

RUTILE_INLINE bool RTYPEDDATA_P(VALUE v) {
  return rutile_has_layout(v, RUTILE_LAYOUT_DATA) && RTYPEDDATA(v)->kind == rutile_typed_data_kind;
}
RUTILE_INLINE const rb_data_type_t *RTYPEDDATA_TYPE(VALUE object) { return RTYPEDDATA(object)->type; }
RUTILE_INLINE void *RTYPEDDATA_GET_DATA(VALUE object) { return RTYPEDDATA(object)->data; }
RUTILE_INLINE bool RTYPEDDATA_EMBEDDED_P(VALUE object) { return RTYPEDDATA(object)->is_embedded; }

/* `klass` may be 0, for a hidden object. */
VALUE rb_data_typed_object_wrap(VALUE klass, void *data, const rb_data_type_t *type);
VALUE rb_data_typed_object_zalloc(VALUE klass, size_t size, const rb_data_type_t *type);
VALUE rb_data_object_wrap(VALUE klass, void *data, RUBY_DATA_FUNC dmark, RUBY_DATA_FUNC dfree);
VALUE rb_data_object_zalloc(VALUE klass, size_t size, RUBY_DATA_FUNC dmark, RUBY_DATA_FUNC dfree);
#define rb_data_typed_object_alloc rb_data_typed_object_wrap
#define rb_data_object_alloc rb_data_object_wrap

int rb_typeddata_inherited_p(const rb_data_type_t *child, const rb_data_type_t *parent);
int rb_typeddata_is_kind_of(VALUE v, const rb_data_type_t *type);
/* The struct. Raises TypeError. */
void *rb_check_typeddata(VALUE v, const rb_data_type_t *type);

RUTILE_INLINE void *rutile_typed_struct(VALUE v, const rb_data_type_t *type) {
  return RB_LIKELY(RTYPEDDATA_P(v) && RTYPEDDATA(v)->type == type) ? RTYPEDDATA(v)->data : rb_check_typeddata(v, type);
}

RUTILE_INLINE VALUE rb_data_typed_object_make(VALUE klass, const rb_data_type_t *type, void **data, size_t size) {
  VALUE object = rb_data_typed_object_zalloc(klass, size, type);
  *data = RTYPEDDATA_DATA(object);
  return object;
}

#ifndef RUTILE_ENGINE
#define rb_check_typeddata(v, type) rutile_typed_struct(v, type)
#endif

RUTILE_INLINE void *rb_data_object_get(VALUE v) {
  rb_check_type(v, RUBY_T_DATA);
  return DATA_PTR(v);
}

#define Check_TypedStruct(v, data_type) rb_check_typeddata((VALUE)(v), data_type)
#define TypedData_Wrap_Struct(klass, data_type, pointer) rb_data_typed_object_wrap(klass, pointer, data_type)
#define TypedData_Get_Struct(v, type, data_type, pointer) ((pointer) = (type *)rutile_typed_struct(v, data_type))
#define TypedData_Make_Struct0(result, klass, type, size, data_type, pointer) \
  VALUE result = rb_data_typed_object_zalloc(klass, size, data_type);         \
  (pointer) = (type *)RTYPEDDATA_DATA(result);                                \
  (void)(pointer)
#define TypedData_Make_Struct(klass, type, data_type, pointer)                          \
  __extension__({                                                                       \
    TypedData_Make_Struct0(rutile_made, klass, type, sizeof(type), data_type, pointer); \
    rutile_made;                                                                        \
  })

#define Data_Wrap_Struct(klass, dmark, dfree, pointer) \
  rb_data_object_wrap(klass, pointer, (RUBY_DATA_FUNC)(dmark), (RUBY_DATA_FUNC)(dfree))
#define Data_Get_Struct(v, type, pointer) ((pointer) = (type *)rb_data_object_get(v))
#define Data_Make_Struct(klass, type, dmark, dfree, pointer)                                                          \
  __extension__({                                                                                                     \
    VALUE rutile_made = rb_data_object_zalloc(klass, sizeof(type), (RUBY_DATA_FUNC)(dmark), (RUBY_DATA_FUNC)(dfree)); \
    (pointer) = (type *)DATA_PTR(rutile_made);                                                                        \
    (void)(pointer);                                                                                                  \
    rutile_made;                                                                                                      \
  })

#ifndef RUBY_UNTYPED_DATA_WARNING
#define RUBY_UNTYPED_DATA_WARNING 1
#endif
