/* An exception is a plain object that keeps its state in hidden variables: `mesg`, `cause`, `bt` (nil, a raw
 * backtrace, or an Array of Strings once a program has asked for it), `bt_locations`, and one for each detail that
 * its class has a reader for. */
#ifndef CORE_EXCEPTION_EXCEPTION_H
#define CORE_EXCEPTION_EXCEPTION_H
#include "core/core.h"

static inline bool value_is_exception(Value v) { return value_is_kind_of(v, classes.exception); }

/* Exception#initialize. */
Value exception_initialize(Value self, Args args, Block block);
/* Exception#backtrace and #set_backtrace, without calling those methods. */
Value exception_backtrace(Value self);
Value exception_set_backtrace(Value self, Value backtrace);
/* Raises unless `cause` is nil or an exception that does not lead back to this one. */
void exception_set_cause(Value exception, Value cause);

/* One line of a raw backtrace, as a String and as a Thread::Backtrace::Location. */
Value backtrace_line_text(Value backtrace, int64_t index);
Value location_new(Value backtrace, int64_t index);
bool value_is_location(Value v);
int64_t location_node_id(Value location); /* As backtrace_node_id. */

/* core/kernel/control.c: the lines that `caller`'s arguments select, each made by `convert`. */
typedef Value (*LineMaker)(Value backtrace, int64_t index);
Value select_callers(Args args, LineMaker convert);
/* The same for Fiber#backtrace, which starts at the innermost line. */
Value fiber_backtrace_lines(Value fiber, Args args, LineMaker convert);

void exception_location_init(void);
void exception_details_init(void);
void exception_report_init(void);
#endif
