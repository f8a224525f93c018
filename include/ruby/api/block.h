/* Blocks, Procs, Methods, enumerators, and `catch`. */

#define RB_BLOCK_CALL_FUNC_STRICT 1
#define RUBY_BLOCK_CALL_FUNC_TAKES_BLOCKARG 1
/* The parameters of a block that is written in C. `first` is argv[0], or nil. */
#define RB_BLOCK_CALL_FUNC_ARGLIST(first, data) VALUE first, VALUE data, int argc, const VALUE *argv, VALUE blockarg
typedef VALUE rb_block_call_func(RB_BLOCK_CALL_FUNC_ARGLIST(first, data));
typedef rb_block_call_func *rb_block_call_func_t;

int rb_block_given_p(void);
void rb_need_block(void);
VALUE rb_block_proc(void);
VALUE rb_block_lambda(void);

VALUE rb_yield(VALUE value);
VALUE rb_yield_values(int argc, ...);
VALUE rb_yield_values2(int argc, const VALUE *argv);
VALUE rb_yield_values_kw(int argc, const VALUE *argv, int keywords);
VALUE rb_yield_splat(VALUE values);
VALUE rb_yield_splat_kw(VALUE values, int keywords);
VALUE rb_yield_block(RB_BLOCK_CALL_FUNC_ARGLIST(first, data));

/* Without a `function`, these pass on the running method's block. */
VALUE rb_block_call(VALUE receiver, ID name, int argc, const VALUE *argv, rb_block_call_func_t function, VALUE data);
VALUE rb_block_call_kw(VALUE receiver, ID name, int argc, const VALUE *argv, rb_block_call_func_t function, VALUE data,
                       int keywords);
/* The older form: `function` is the block of the first rb_each, rb_funcall or rb_funcallv that `body` makes. */
VALUE rb_iterate(VALUE (*body)(VALUE), VALUE body_data, rb_block_call_func_t function, VALUE data);
VALUE rb_each(VALUE receiver);
/* From inside such a function, ends the rb_block_call. */
RUTILE_NORETURN void rb_iter_break(void);
RUTILE_NORETURN void rb_iter_break_value(VALUE value);

VALUE rb_proc_new(rb_block_call_func_t function, VALUE data);
VALUE rb_obj_is_proc(VALUE object);
VALUE rb_proc_lambda_p(VALUE proc);
int rb_proc_arity(VALUE proc);
VALUE rb_proc_call(VALUE proc, VALUE arguments);
VALUE rb_proc_call_kw(VALUE proc, VALUE arguments, int keywords);
VALUE rb_proc_call_with_block(VALUE proc, int argc, const VALUE *argv, VALUE block);
VALUE rb_proc_call_with_block_kw(VALUE proc, int argc, const VALUE *argv, VALUE block, int keywords);

VALUE rb_obj_is_method(VALUE object);
VALUE rb_method_call(int argc, const VALUE *argv, VALUE method);
VALUE rb_method_call_kw(int argc, const VALUE *argv, VALUE method, int keywords);
VALUE rb_method_call_with_block(int argc, const VALUE *argv, VALUE method, VALUE block);
VALUE rb_method_call_with_block_kw(int argc, const VALUE *argv, VALUE method, VALUE block, int keywords);

VALUE rb_catch(const char *tag, rb_block_call_func_t function, VALUE data);
VALUE rb_catch_obj(VALUE tag, rb_block_call_func_t function, VALUE data);
RUTILE_NORETURN void rb_throw(const char *tag, VALUE value);
RUTILE_NORETURN void rb_throw_obj(VALUE tag, VALUE value);

typedef VALUE rb_enumerator_size_func(VALUE receiver, VALUE arguments, VALUE enumerator);
VALUE rb_enumeratorize(VALUE receiver, VALUE name, int argc, const VALUE *argv);
VALUE rb_enumeratorize_with_size(VALUE receiver, VALUE name, int argc, const VALUE *argv,
                                 rb_enumerator_size_func *size);
VALUE rb_enumeratorize_with_size_kw(VALUE receiver, VALUE name, int argc, const VALUE *argv,
                                    rb_enumerator_size_func *size, int keywords);
/* What a block that takes one parameter would get of these. */
VALUE rb_enum_values_pack(int argc, const VALUE *argv);

#define SIZED_ENUMERATOR_KW(receiver, argc, argv, size, keywords)                   \
  rb_enumeratorize_with_size_kw(receiver, ID2SYM(rb_frame_this_func()), argc, argv, \
                                (rb_enumerator_size_func *)(void (*)(void))(size), keywords)
#define SIZED_ENUMERATOR(receiver, argc, argv, size) \
  SIZED_ENUMERATOR_KW(receiver, argc, argv, size, RB_PASS_CALLED_KEYWORDS)
#define RETURN_SIZED_ENUMERATOR_KW(receiver, argc, argv, size, keywords)                       \
  do {                                                                                         \
    if (!rb_block_given_p()) return SIZED_ENUMERATOR_KW(receiver, argc, argv, size, keywords); \
  } while (0)
#define RETURN_SIZED_ENUMERATOR(receiver, argc, argv, size) \
  RETURN_SIZED_ENUMERATOR_KW(receiver, argc, argv, size, RB_PASS_CALLED_KEYWORDS)
#define RETURN_ENUMERATOR_KW(receiver, argc, argv, keywords) \
  RETURN_SIZED_ENUMERATOR_KW(receiver, argc, argv, 0, keywords)
#define RETURN_ENUMERATOR(receiver, argc, argv) RETURN_SIZED_ENUMERATOR(receiver, argc, argv, 0)
