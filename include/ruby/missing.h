/* The functions that extensions expect of every system, and that the C library may lack. */
#ifndef RUBY_MISSING_H
#define RUBY_MISSING_H 1
#include "ruby/defines.h"

#if !__GLIBC_PREREQ(2, 38)
RUBY_SYMBOL_EXPORT_BEGIN
size_t strlcpy(char *destination, const char *source, size_t room);
size_t strlcat(char *destination, const char *source, size_t room);
RUBY_SYMBOL_EXPORT_END
#endif
#endif
