/* CRuby loads RubyGems and the error helpers before the program starts. Rutile loads them when the program would
 * first see that they are missing, and these are the places where it looks. */
#ifndef CORE_PRELOAD_H
#define CORE_PRELOAD_H
#include "core/core.h"

typedef struct {
  bool error_highlight, did_you_mean, syntax_suggest;
} ErrorHelpers;

/* Until this is called, and so under --disable-gems, the others do nothing. */
void preload_when_needed(ErrorHelpers helpers);

/* Before something that would see them load later, or see that they are missing: tracing, or listing objects. */
void preload(void);
/* Before a constant is looked up, set or removed; and before a module's constants are listed. */
void preload_for_constant(const Class *module, Symbol name);
void preload_for_constants(const Class *module);
/* Before a method is defined or made an object; a module is mixed in; and subclasses are listed. */
void preload_for_method(const Class *module, Symbol name);
void preload_for_mixin(const Class *host, Class *mixin);
void preload_for_subclasses(const Class *class);
/* Before a String is required in any way. */
void preload_for_feature(Value name);
/* Before an instance of `error` is described, or its ancestors are listed. Gives the one whose `detailed_message` has
 * just gained the helpers, or NULL. */
Class *preload_for_error(const Class *error);
/* The same before an exception is reported. If the helpers cannot be loaded, it goes without them. */
void preload_for_report(Value exception);
/* Whether this thread is loading them now. */
bool preload_is_running(void);
#endif
