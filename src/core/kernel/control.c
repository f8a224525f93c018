/* Kernel's functions that leave the running frames or look at them: raise, throw, caller and their kin. */
#include "core/exception/exception.h"
#include "core/kernel/kernel.h"
#include "object/range.h"
#include "vm/caller.h"
#include "vm/fiber.h"
#include "vm/global.h"
#include "vm/unwind.h"

static Value kernel_raise(UNUSED Value self, Args args, UNUSED Block block) {
  raise_exception(exception_from_arguments(args));
}

static Value kernel_catch(UNUSED Value self, Args args, Block block) {
  check_block_given(block);
  return catch_tag(args.count ? args.values[0] : allocate_instance(classes.object), block);
}

void raise_uncaught_throw(Value tag, Value value) {
  Value error = exception_new(classes.uncaught_throw_error, string_printf("uncaught throw %s", inspect_text(tag)));
  variable_set(error, SYM("tag"), tag);
  variable_set(error, SYM("value"), value);
  raise_exception(error);
}

static Value kernel_throw(UNUSED Value self, Args args, UNUSED Block block) {
  Value tag = args.values[0], value = args_at(args, 1, VALUE_NIL);
  throw_tag(tag, value);
  raise_uncaught_throw(tag, value);
}

/* The lines of the stack that `caller`'s arguments select, each made by `convert`; nil if they start beyond it. */
static Value select_lines(Value fiber, int64_t skip, Args args, LineMaker convert) {
  Value first = args_at(args, 0, VALUE_NIL);
  Value second = args_at(args, 1, VALUE_NIL);
  bool by_range = value_is_range(first) && value_is_nil(second);
  int64_t start = by_range || value_is_nil(first) ? skip : value_to_index(first);
  int64_t length = value_is_nil(second) ? INT32_MAX : value_to_index(second);
  if (start < 0) raise_error(classes.argument_error, "negative level (%ld)", start);
  if (length < 0) raise_error(classes.argument_error, "negative size (%ld)", length);
  Value backtrace = backtrace_capture_fiber(fiber, skip, length < INT32_MAX && start < INT32_MAX ? start + length : -1);
  int64_t size = backtrace_size(backtrace);
  if (by_range ? !range_to_span(first, size, &start, &length) : start > size) return VALUE_NIL;
  Value lines = array_new();
  for (int64_t i = 0; i < min_int(length, size - start); i++) array_push(lines, convert(backtrace, start + i));
  return lines;
}

Value select_callers(Args args, LineMaker convert) { return select_lines(fiber_current(), 1, args, convert); }

Value fiber_backtrace_lines(Value fiber, Args args, LineMaker convert) { return select_lines(fiber, 0, args, convert); }

static Value kernel_caller(UNUSED Value self, Args args, UNUSED Block block) {
  return select_callers(args, backtrace_line_text);
}

static Value kernel_caller_locations(UNUSED Value self, Args args, UNUSED Block block) {
  return select_callers(args, location_new);
}

static Value kernel_method_name(UNUSED Value self) {
  const Target *target = caller_target();
  return target ? value_from_symbol(target->method->original_name) : VALUE_NIL;
}

static Value kernel_callee(UNUSED Value self) {
  const Target *target = caller_target();
  return target ? value_from_symbol(target->method->name) : VALUE_NIL;
}

static Value kernel_block_given(UNUSED Value self) { return value_from_bool(block_is_given(caller_block())); }

static Value kernel_is_iterator(Value self) {
  warn_deprecated("iterator? is deprecated; use block_given? instead");
  return kernel_block_given(self);
}

static const MethodDef functions[] = {
    {"raise", .fn = kernel_raise, .max = ARITY_UNLIMITED},
    {"fail", .fn = kernel_raise, .max = ARITY_UNLIMITED},
    {"catch", .fn = kernel_catch, .max = 1},
    {"throw", .fn = kernel_throw, .min = 1, .max = 2},
    {"caller", .fn = kernel_caller, .max = 2},
    {"caller_locations", .fn = kernel_caller_locations, .max = 2},
    {"__method__", .fn0 = kernel_method_name},
    {"__callee__", .fn0 = kernel_callee},
    {"block_given?", .fn0 = kernel_block_given},
    {"iterator?", .fn0 = kernel_is_iterator},
    {0},
};

static Value get_current_exception(UNUSED Global *global) { return current_exception(); }

static Value get_current_backtrace(UNUSED Global *global) {
  Value exception = current_exception();
  return value_is_nil(exception) ? VALUE_NIL : call0(exception, SYM("backtrace"));
}

static void set_current_backtrace(UNUSED Global *global, Value backtrace) {
  Value exception = current_exception();
  if (value_is_nil(exception)) raise_error(classes.argument_error, "$! not set");
  call1(exception, SYM("set_backtrace"), backtrace);
}

void kernel_control_init(void) {
  define_module_functions(classes.kernel, functions);
  define_global("$!", VALUE_NIL, get_current_exception, global_read_only);
  define_global("$@", VALUE_NIL, get_current_backtrace, set_current_backtrace);
}
