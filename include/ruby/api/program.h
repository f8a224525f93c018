/* The running program: loading and evaluating code, where it is, and how it ends. */

VALUE rb_require(const char *feature);
VALUE rb_require_string(VALUE feature);
VALUE rb_f_require(VALUE self, VALUE feature);
void rb_load(VALUE path, int wrap);
void rb_load_protect(VALUE path, int wrap, int *state);
int rb_provided(const char *feature);
void rb_provide(const char *feature);

/* Ractors run under the global lock, so every extension may be called from any of them. */
#define HAVE_RB_EXT_RACTOR_SAFE 1
void rb_ext_ractor_safe(bool is_safe);
#define RB_EXT_RACTOR_SAFE rb_ext_ractor_safe

/* A symbol of another extension that has been loaded; or NULL. */
#define HAVE_RB_EXT_RESOLVE_SYMBOL 1
void *rb_ext_resolve_symbol(const char *feature, const char *symbol);

/* Calls the second half of an extension's set-up. */
#define InitVM(name)          \
  {                           \
    void InitVM_##name(void); \
    InitVM_##name();          \
  }

VALUE rb_eval_string(const char *code);
VALUE rb_eval_string_protect(const char *code, int *state);
VALUE rb_eval_cmd_kw(VALUE command, VALUE arguments, int keywords);
VALUE rb_binding_new(void);

const char *rb_sourcefile(void);
int rb_sourceline(void);
VALUE rb_make_backtrace(void);
void rb_backtrace(void);
int ruby_stack_check(void);

VALUE rb_get_argv(void);
#define rb_argv rb_get_argv()
VALUE rb_last_status_get(void);
VALUE rb_process_status_wait(rb_pid_t pid, int flags);
rb_pid_t rb_waitpid(rb_pid_t pid, int *status, int flags);
const char *ruby_signal_name(int number);

RUTILE_NORETURN void rb_exit(int status);
/* As `at_exit`. */
void rb_set_end_proc(void (*function)(VALUE data), VALUE data);
/* `function` runs last of all, and may not use the API. */
typedef struct rb_vm_struct ruby_vm_t;
void ruby_vm_at_exit(void (*function)(ruby_vm_t *vm));
