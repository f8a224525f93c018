/* The core library's data: numbers, text, collections and streams. */
#ifndef RUBY_API_DATA_H
#define RUBY_API_DATA_H
// clang-format off
#include "ruby/st.h"
#include "ruby/api/ctype.h"
#include "ruby/api/numeric.h"
#include "ruby/api/bignum.h"
#include "ruby/api/string.h"
#include "ruby/api/symbol.h"
#include "ruby/api/array.h"
#include "ruby/api/hash.h"
#include "ruby/api/record.h"
#include "ruby/api/regexp.h"
#include "ruby/api/stream.h"
// clang-format on
#endif
