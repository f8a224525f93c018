/* What the layers below the VM need from the VM and the core library: raising, calling methods, and a few
 * constructors. Everything that this folder and src/bytecode use from above is declared here. */
#ifndef OBJECT_UPCALLS_H
#define OBJECT_UPCALLS_H
#include "object/class.h"

/* Calls a method whatever its visibility, or `method_missing`. */
Value call_method(Value receiver, Symbol name, Args args, Block block);
static inline Value call0(Value receiver, Symbol name) { return call_method(receiver, name, NO_ARGS, NO_BLOCK); }
static inline Value call1(Value receiver, Symbol name, Value a) {
  return call_method(receiver, name, ARGS(a), NO_BLOCK);
}
static inline Value call2(Value receiver, Symbol name, Value a, Value b) {
  return call_method(receiver, name, ARGS(a, b), NO_BLOCK);
}

/* Raising does not return: it unwinds through C frames. */
NORETURN PRINTF_LIKE(2) void raise_error(Class *class, const char *format, ...);
/* Fills in the backtrace and the cause, where the exception has none yet. */
NORETURN void raise_exception(Value exception);
/* NotImplementedError: "`what` is not implemented in Rutile yet". */
NORETURN void raise_not_built(const char *what);
NORETURN void raise_frozen(Value object);
/* An exception with that message, made without calling `initialize`. The message is its hidden variable `mesg`. */
Value exception_new(Class *class, Value message);

/* Of a chilled String that is about to change. May warn. */
void string_thaw(Value string);

static inline void check_not_frozen(Value object) {
  if (LIKELY(value_is_heap(object) && !(value_header(object)->flags & (FLAG_FROZEN | FLAG_CHILLED)))) return;
  if (value_is_frozen(object)) raise_frozen(object);
  string_thaw(object);
}

/* Raises SystemStackError when the stack is nearly full. For C code that recurses without calling methods. */
void check_stack(void);

/* Writes "file:line: warning: ..." through Warning.warn, unless $VERBOSE is nil. */
PRINTF_LIKE(1) void warn(const char *format, ...) __asm__("rutile_warn");

Value value_to_integer(Value v); /* By `to_int`. */
/* Tells the operators' fast paths that a method of `module` has changed. Never allocates. */
void operators_note_change(const Class *module, Symbol name);

/* The same about another place. With `only_if_verbose`, $VERBOSE must be true. */
void warn_at(Value path, int32_t line, bool only_if_verbose, const char *message);

/* For literals. */
Value integer_from_words(const uint32_t *little_endian_words, size_t count, bool negative);
Value rational_new(Value numerator, Value denominator); /* Of Integers. Reduces them; raises ZeroDivisionError. */
Value complex_new(Value real, Value imaginary);
Value regexp_new(Value source, int options); /* Regexp's option bits. Raises RegexpError. */
/* The same for the compiler. For a bad pattern it returns the message, a String; for one that needs what is not built,
 * nil. Warnings are about the place given. */
Value regexp_literal_new(Value source, int options, Value path, int32_t line);
#endif
