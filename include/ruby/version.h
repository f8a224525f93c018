/* Which version of Ruby's API this is. */
#ifndef RUBY_VERSION_H
#define RUBY_VERSION_H 1
#include "ruby/defines.h"

#define RUBY_API_VERSION_MAJOR 4
#define RUBY_API_VERSION_MINOR 0
#define RUBY_API_VERSION_TEENY 0
#define RUBY_API_VERSION_CODE (RUBY_API_VERSION_MAJOR * 10000 + RUBY_API_VERSION_MINOR * 100 + RUBY_API_VERSION_TEENY)

RUBY_SYMBOL_EXPORT_BEGIN
extern const int ruby_api_version[3];
extern const char ruby_version[];
extern const char ruby_engine[];
extern const char ruby_platform[];
RUBY_SYMBOL_EXPORT_END
#endif
