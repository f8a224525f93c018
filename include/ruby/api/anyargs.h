/* Older C++ extensions cast their callbacks to `VALUE (*)(ANYARGS)`, which C converts back unasked and C++ does not.
 * These overloads take them. They are templates so that a null pointer picks the real function. */
#if defined(__cplusplus) && __cplusplus >= 201103L
extern "C++" {
template <typename To> inline To rutile_cast(rutile_any_function function) { return (To)(void (*)(void))function; }
#define RUTILE_OVERLOAD template <typename = void> inline
#define RUTILE_BODY(function) rutile_cast<VALUE (*)(VALUE)>(function)
#define RUTILE_HANDLER(function) rutile_cast<VALUE (*)(VALUE, VALUE)>(function)
#define RUTILE_BLOCK(function) rutile_cast<rb_block_call_func_t>(function)

RUTILE_OVERLOAD VALUE rb_protect(rutile_any_function body, VALUE data, int *state) {
  return rb_protect(RUTILE_BODY(body), data, state);
}

RUTILE_OVERLOAD VALUE rb_ensure(rutile_any_function body, VALUE data, rutile_any_function cleanup, VALUE cleanup_data) {
  return rb_ensure(RUTILE_BODY(body), data, RUTILE_BODY(cleanup), cleanup_data);
}

RUTILE_OVERLOAD VALUE rb_rescue(rutile_any_function body, VALUE data, rutile_any_function handler, VALUE handler_data) {
  return rb_rescue(RUTILE_BODY(body), data, RUTILE_HANDLER(handler), handler_data);
}

template <typename... Classes>
inline VALUE rb_rescue2(rutile_any_function body, VALUE data, rutile_any_function handler, VALUE handler_data,
                        Classes... classes) {
  return rb_rescue2(RUTILE_BODY(body), data, RUTILE_HANDLER(handler), handler_data, (VALUE)classes...);
}

RUTILE_OVERLOAD VALUE rb_block_call(VALUE receiver, ID name, int argc, const VALUE *argv, rutile_any_function function,
                                    VALUE data) {
  return rb_block_call(receiver, name, argc, argv, RUTILE_BLOCK(function), data);
}

RUTILE_OVERLOAD VALUE rb_iterate(VALUE (*body)(VALUE), VALUE body_data, rutile_any_function function, VALUE data) {
  return rb_iterate(body, body_data, RUTILE_BLOCK(function), data);
}

RUTILE_OVERLOAD VALUE rb_proc_new(rutile_any_function function, VALUE data) {
  return rb_proc_new(RUTILE_BLOCK(function), data);
}

RUTILE_OVERLOAD VALUE rb_catch(const char *tag, rutile_any_function function, VALUE data) {
  return rb_catch(tag, RUTILE_BLOCK(function), data);
}

RUTILE_OVERLOAD VALUE rb_thread_create(rutile_any_function body, void *data) {
  return rb_thread_create(rutile_cast<VALUE (*)(void *)>(body), data);
}

RUTILE_OVERLOAD void rb_hash_foreach(VALUE hash, int (*visit)(ANYARGS), VALUE data) {
  rb_hash_foreach(hash, (int (*)(VALUE, VALUE, VALUE))(void (*)(void))visit, data);
}

RUTILE_OVERLOAD int st_foreach(st_table *table, int (*visit)(ANYARGS), st_data_t data) {
  return st_foreach(table, (st_foreach_callback_func *)(void (*)(void))visit, data);
}
}
#endif
