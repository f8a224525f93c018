/* Running C code while other Ruby threads run. */
#ifndef RUBY_THREAD_H
#define RUBY_THREAD_H 1
#include "ruby/ruby.h"

#define RB_NOGVL_INTR_FAIL 0x1      /* Give up, with NULL, if an interrupt is waiting; and take none afterwards. */
#define RB_NOGVL_UBF_ASYNC_SAFE 0x2 /* No effect: `unblock` never runs in a signal handler. */
#define RB_NOGVL_OFFLOAD_SAFE 0x4   /* No effect: `body` always runs on the calling thread. */

RUBY_SYMBOL_EXPORT_BEGIN
/* `body` may not use the API, apart from xmalloc and its kin. If the thread is interrupted meanwhile, another thread
 * calls `unblock`, which may be NULL or RUBY_UBF_IO. */
void *rb_nogvl(void *(*body)(void *), void *data, rb_unblock_function_t *unblock, void *unblock_data, int flags);
void *rb_thread_call_without_gvl(void *(*body)(void *), void *data, rb_unblock_function_t *unblock, void *unblock_data);
void *rb_thread_call_without_gvl2(void *(*body)(void *), void *data, rb_unblock_function_t *unblock,
                                  void *unblock_data);
/* From within such a `body`, calls a function that may use the API. It should not raise. */
void *rb_thread_call_with_gvl(void *(*body)(void *), void *data);
int ruby_thread_has_gvl_p(void);
RUBY_SYMBOL_EXPORT_END
#endif
