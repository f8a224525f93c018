/* Calling methods, and taking a call's arguments apart. */

/* Whether the last argument of a `_kw` function is keywords. */
#define RB_NO_KEYWORDS 0
#define RB_PASS_KEYWORDS 1
#define RB_PASS_CALLED_KEYWORDS (!!rb_keyword_given_p())

VALUE rb_funcall(VALUE receiver, ID name, int argc, ...);
VALUE rb_funcallv(VALUE receiver, ID name, int argc, const VALUE *argv);
VALUE rb_funcallv_kw(VALUE receiver, ID name, int argc, const VALUE *argv, int keywords);
VALUE rb_apply(VALUE receiver, ID name, VALUE arguments);
/* These call only public methods. */
VALUE rb_funcallv_public(VALUE receiver, ID name, int argc, const VALUE *argv);
VALUE rb_funcallv_public_kw(VALUE receiver, ID name, int argc, const VALUE *argv, int keywords);
VALUE rb_funcall_passing_block(VALUE receiver, ID name, int argc, const VALUE *argv);
VALUE rb_funcall_passing_block_kw(VALUE receiver, ID name, int argc, const VALUE *argv, int keywords);
VALUE rb_funcall_with_block(VALUE receiver, ID name, int argc, const VALUE *argv, VALUE block);
VALUE rb_funcall_with_block_kw(VALUE receiver, ID name, int argc, const VALUE *argv, VALUE block, int keywords);
#define rb_funcall2 rb_funcallv
#define rb_funcall3 rb_funcallv_public
/* Qundef if the receiver does not respond. */
VALUE rb_check_funcall(VALUE receiver, ID name, int argc, const VALUE *argv);
VALUE rb_check_funcall_kw(VALUE receiver, ID name, int argc, const VALUE *argv, int keywords);
VALUE rb_call_super(int argc, const VALUE *argv);
VALUE rb_call_super_kw(int argc, const VALUE *argv, int keywords);

/* About the method that is running. */
VALUE rb_current_receiver(void);
ID rb_frame_this_func(void);
ID rb_frame_callee(void);
int rb_frame_method_id_and_class(ID *name, VALUE *owner);
int rb_keyword_given_p(void);

#define UNLIMITED_ARGUMENTS (-1)
RUTILE_NORETURN void rb_error_arity(int argc, int min, int max);

RUTILE_INLINE int rb_check_arity(int argc, int min, int max) {
  if (RB_UNLIKELY(argc < min || (max != UNLIMITED_ARGUMENTS && argc > max))) rb_error_arity(argc, min, max);
  return argc;
}

#define HAVE_RB_SCAN_ARGS_OPTIONAL_HASH 1
#define RB_SCAN_ARGS_PASS_CALLED_KEYWORDS 0
#define RB_SCAN_ARGS_KEYWORDS 1
#define RB_SCAN_ARGS_LAST_HASH_KEYWORDS 3

/* `format` is [required [optional]] ["*"] [trailing] [":"] ["&"]. Returns the number of positional arguments. */
int rb_scan_args(int argc, const VALUE *argv, const char *format, ...);
int rb_scan_args_kw(int keywords, int argc, const VALUE *argv, const char *format, ...);
/* A negative `optional` means -1 - optional of them, and allows others. */
int rb_get_kwargs(VALUE hash, const ID *names, int required, int optional, VALUE *values);
VALUE rb_extract_keywords(VALUE *hash);
int rb_opts_exception_p(VALUE options, int fallback);
