/* Assertions, which are checked only where an extension is compiled with RUBY_DEBUG set. */
#ifndef RUBY_ASSERT_H
#define RUBY_ASSERT_H 1
#include "ruby/defines.h"

#ifndef RUBY_DEBUG
#define RUBY_DEBUG 0
#endif

RUBY_SYMBOL_EXPORT_BEGIN
RUTILE_NORETURN void rb_assert_failure(const char *file, int line, const char *function, const char *expression);
RUBY_SYMBOL_EXPORT_END

#define RUBY_ASSERT_FAIL(message) rb_assert_failure(__FILE__, __LINE__, __func__, message)
#define RUBY_ASSERT_MESG(condition, message) (RB_LIKELY(condition) ? (void)0 : RUBY_ASSERT_FAIL(message))
#define RUBY_ASSERT_ALWAYS(condition, ...) RUBY_ASSERT_MESG(condition, #condition)
#if RUBY_DEBUG
#define RUBY_ASSERT(condition, ...) RUBY_ASSERT_MESG(condition, #condition)
#else
#define RUBY_ASSERT(...) ((void)0)
#endif
#define RUBY_ASSERT_WHEN(wanted, condition) (RUBY_DEBUG || (wanted) ? RUBY_ASSERT_MESG(condition, #condition) : (void)0)
#endif
