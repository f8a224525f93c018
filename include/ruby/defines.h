/* The system headers that extensions count on getting from ruby.h, and macros for compilers' attributes. */
#ifndef RUBY_DEFINES_H
#define RUBY_DEFINES_H 1
#include "ruby/config.h"

/* Extensions are written on the understanding that their assertions are off. */
#if !defined(RUTILE_ENGINE) && !defined(NDEBUG) && !(defined(RUBY_DEBUG) && RUBY_DEBUG + 0)
#define NDEBUG
#endif

#include <alloca.h>
#include <assert.h>
#include <ctype.h>
#include <errno.h>
#include <inttypes.h>
#include <limits.h>
#include <math.h>
#include <stdarg.h>
#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <strings.h>
#include <sys/select.h>
#include <sys/stat.h>
#include <sys/time.h>
#include <sys/types.h>
#include <time.h>
#include <unistd.h>

#define RUBY

/* What is declared between these has C linkage, and Rutile's executable exports it. */
#ifdef __cplusplus
#define RUBY_SYMBOL_EXPORT_BEGIN _Pragma("GCC visibility push(default)") extern "C" {
#define RUBY_SYMBOL_EXPORT_END \
  }                            \
  _Pragma("GCC visibility pop")
#define ANYARGS ...
#else
#define RUBY_SYMBOL_EXPORT_BEGIN _Pragma("GCC visibility push(default)")
#define RUBY_SYMBOL_EXPORT_END _Pragma("GCC visibility pop")
#define ANYARGS
#endif

#define RUBY_FUNC_EXPORTED __attribute__((__visibility__("default"))) extern
#define RUBY_EXTERN extern

#define RUTILE_NORETURN __attribute__((__noreturn__))
#define RUTILE_PRINTF(format, first) __attribute__((__format__(__printf__, format, first)))
#define RUTILE_INLINE static inline __attribute__((__always_inline__, __unused__))

#define RB_LIKELY(condition) __builtin_expect(!!(condition), 1)
#define RB_UNLIKELY(condition) __builtin_expect(!!(condition), 0)
#define RB_UNUSED_VAR(name) name __attribute__((__unused__))
#define RB_GNUC_EXTENSION __extension__
#define RB_GNUC_EXTENSION_BLOCK(expression) __extension__({ expression; })
#define RB_THREAD_LOCAL_SPECIFIER __thread
#define RUBY_ALIGNAS(size) __attribute__((__aligned__(size)))
#define RUBY_ALIGNOF(type) __alignof__(type)
#define RUBY_FUNCTION_NAME_STRING __func__

/* The engine has macros of its own by some of these names. */
#ifndef RUTILE_ENGINE
#define NORETURN(declaration) RUTILE_NORETURN declaration
#define NOINLINE(declaration) __attribute__((__noinline__)) declaration
#define ALWAYS_INLINE(declaration) inline __attribute__((__always_inline__)) declaration
#define DEPRECATED(declaration) __attribute__((__deprecated__)) declaration
#define MAYBE_UNUSED(declaration) __attribute__((__unused__)) declaration
#define WARN_UNUSED_RESULT(declaration) __attribute__((__warn_unused_result__)) declaration
#define CONSTFUNC(declaration) __attribute__((__const__)) declaration
#define PUREFUNC(declaration) __attribute__((__pure__)) declaration
#define COLDFUNC __attribute__((__cold__))
#define PRINTF_ARGS(declaration, format, first) RUTILE_PRINTF(format, first) declaration
#define PACKED_STRUCT(declaration) declaration __attribute__((__packed__))
#define UNREACHABLE __builtin_unreachable()
#define UNREACHABLE_RETURN(value) __builtin_unreachable()
#define ASSUME(condition) ((condition) ? (void)0 : __builtin_unreachable())
#define STRINGIZE(expression) STRINGIZE0(expression)
#define STRINGIZE0(expression) #expression
#define TOKEN_PASTE(a, b) a##b
#define GCC_VERSION_SINCE(major, minor, patch) \
  (__GNUC__ * 10000 + __GNUC_MINOR__ * 100 + __GNUC_PATCHLEVEL__ >= (major)*10000 + (minor)*100 + (patch))
#define FLEX_ARY_LEN
#ifndef TRUE
#define TRUE 1
#endif
#ifndef FALSE
#define FALSE 0
#endif
#define PATH_SEP ":"
#define PATH_SEP_CHAR ':'
#define PATH_ENV "PATH"
#undef _
#undef __
#define _(parameters) parameters
#define __(parameters) parameters
#endif

#include "ruby/assert.h"
#include "ruby/missing.h"
#endif
