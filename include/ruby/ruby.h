/* The main part of the extension API: one header for each topic. Those in api/ are not to be included directly.
 *
 * Names that begin with `rutile_` or `RUTILE_` support the inline functions, and may change in any release. */
#ifndef RUBY_RUBY_H
#define RUBY_RUBY_H 1

/* The header that mkmf's create_header wrote. */
#ifdef RUBY_EXTCONF_H
#include RUBY_EXTCONF_H
#endif

#include "ruby/defines.h"

RUBY_SYMBOL_EXPORT_BEGIN
// clang-format off
#include "ruby/api/stamp.h"
#include "ruby/api/value.h"
#include "ruby/api/flags.h"
#include "ruby/api/classes.h"
#include "ruby/api/memory.h"
#include "ruby/api/gc.h"
#include "ruby/api/id.h"
#include "ruby/api/error.h"
#include "ruby/api/object.h"
#include "ruby/api/wrapper.h"
#include "ruby/api/module.h"
#include "ruby/api/variable.h"
#include "ruby/api/call.h"
#include "ruby/api/block.h"
#include "ruby/api/thread.h"
#include "ruby/api/program.h"
#include "ruby/api/data.h"
#include "ruby/api/scan_args.h"
#include "ruby/api/event.h"
#include "ruby/api/anyargs.h"
#include "ruby/api/macro_names.h"
// clang-format on
RUBY_SYMBOL_EXPORT_END
#endif
