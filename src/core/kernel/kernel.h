/* What the files of Kernel share, and what the rest of the core library may ask of them. */
#ifndef CORE_KERNEL_KERNEL_H
#define CORE_KERNEL_KERNEL_H
#include "core/core.h"

#define RUTILE_VERSION "0.1.0"
#define RUBY_VERSION "4.0.6"
/* What `-v` prints. */
extern const char ruby_description[];

/* Kernel#freeze, #dup and #object_id, without calling those methods. */
Value object_freeze(Value object);
Value object_dup(Value object);
Value object_id(Value object);
/* Whether `id` has been given to the cell. Does not allocate. */
bool object_has_id(Value cell, Value id);
/* Whether some object with variables, which may have died, has had `id`. */
bool object_id_was_given(Value id);
/* Gives a new object the instance variables and finalizers of `source`, but not its id. */
void object_copy_state(Value copy, Value source);
/* The rest of `dup` and `clone`, for a class that must make the blank `copy` itself. `args` are clone's. */
Value object_finish_dup(Value copy, Value source);
Value object_finish_clone(Value copy, Value source, Args args);

/* The function of a method that Rutile cannot have, as CRuby's are on a platform that lacks what they need: it raises
 * NotImplementedError, and `respond_to?` denies it. */
Value unsupported_method(Value self, Args args, Block block);
/* In core/convert.c: `value` has no such method, or it gave `result`. */
NORETURN void raise_no_conversion(Value value, const char *class_name, Symbol method);
NORETURN void raise_wrong_conversion(Value value, Value result, const char *class_name, Symbol method);
NORETURN void raise_uncaught_throw(Value tag, Value value);
/* Raises TypeError unless it is a class or a module. */
Class *value_to_module(Value v);

/* What `respond_to_missing?` answers. */
Value object_public_send(Value self, Args args, Block block);
bool object_responds_to_missing(Value object, Symbol name, bool include_private);
/* Raises LocalJumpError, as `yield` would. */
void check_block_given(Block block);

typedef enum {
  WARNING_DEPRECATED,
  WARNING_EXPERIMENTAL,
  WARNING_PERFORMANCE,
  WARNING_STRICT_UNUSED_BLOCK,
  WARNING_CATEGORY_COUNT
} WarningCategory;

/* What Warning[] answers. */
extern bool warning_categories[WARNING_CATEGORY_COUNT];
bool warning_category_find(const char *name, WarningCategory *found);
/* Whether $VERBOSE is true. */
bool warnings_are_verbose(void);
/* As `warn`, if that category is on. */
void warn_in_category(WarningCategory category, const char *message);
/* As `warn`, in the category :deprecated. */
PRINTF_LIKE(1) void warn_deprecated(const char *format, ...);
/* Likewise :performance. */
PRINTF_LIKE(1) void warn_of_performance(const char *format, ...);

void kernel_object_init(void);
void kernel_copy_init(void);
void kernel_variables_init(void);
void kernel_control_init(void);
void kernel_global_traces_init(void);
void kernel_warning_init(void);
void kernel_immediates_init(void);
/* False for those that only raise NotImplementedError, which `respond_to?` denies. */
bool method_is_supported(const Method *method);
#endif
