/* The operators' fast paths. Each gives VALUE_UNDEF where it does not apply, and notes in `seen` that it did.
 * They are written for the opcode to be a constant, so that each use compiles to just its own case. */
#ifndef VM_OPERATORS_H
#define VM_OPERATORS_H
#include "object/array.h"
#include "vm/feedback.h"
#include "vm/frame.h"

/* Whether the core library's own method is still what `op` would call on an instance of `class`. */
bool operator_is_builtin(Opcode op, Class *class);
Symbol operator_name(Opcode op);
bool operators_recheck(Opcode op, const Scope *scope);
/* While they are traced, programs' operators take no fast path. */
void operators_set_traced(bool is_traced);

/* The core library's loops must not notice a program's `Integer#+`. */
static inline bool operator_is_intact(Opcode op, const Routine *routine) {
  return LIKELY(!(vm.redefined_operators & 1U << op)) || routine->code->is_core ||
         operators_recheck(op, routine->scope);
}

static inline bool is_comparison(Opcode op) { return op >= OP_LESS && op <= OP_CASE_EQUAL; }
static inline bool is_equality(Opcode op) { return op >= OP_EQUAL && op <= OP_CASE_EQUAL; }

#define COMPARE(op, a, b)                                 \
  value_from_bool((op) == OP_LESS            ? (a) < (b)  \
                  : (op) == OP_LESS_EQUAL    ? (a) <= (b) \
                  : (op) == OP_GREATER       ? (a) > (b)  \
                  : (op) == OP_GREATER_EQUAL ? (a) >= (b) \
                  : (op) == OP_NOT_EQUAL     ? (a) != (b) \
                                             : (a) == (b))

static ALWAYS_INLINE Value fixnum_divide(Opcode op, int64_t a, int64_t b) {
  if (b == 0 || b == -1) return VALUE_UNDEF;
  int64_t quotient = a / b, remainder = a % b;
  bool rounded_up = remainder != 0 && (remainder ^ b) < 0;
  return value_from_int(op == OP_DIVIDE ? quotient - rounded_up : remainder + (rounded_up ? b : 0));
}

static ALWAYS_INLINE Value fixnum_shift_left(Value a, int64_t count) {
  if ((uint64_t)count > 62) return VALUE_UNDEF;
  int64_t shifted = (int64_t)((a - 1) << count);
  return shifted >> count == (int64_t)(a - 1) ? (Value)shifted + 1 : VALUE_UNDEF;
}

static ALWAYS_INLINE Value fixnum_operator(Opcode op, Value a, Value b) {
  int64_t result, right = fixnum_value(b);
  switch (op) {
  case OP_ADD: return __builtin_add_overflow((int64_t)a, (int64_t)(b - 1), &result) ? VALUE_UNDEF : (Value)result;
  case OP_SUBTRACT: return __builtin_sub_overflow((int64_t)a, (int64_t)(b - 1), &result) ? VALUE_UNDEF : (Value)result;
  case OP_MULTIPLY: return __builtin_mul_overflow((int64_t)(a - 1), right, &result) ? VALUE_UNDEF : (Value)result + 1;
  case OP_DIVIDE:
  case OP_MODULO: return fixnum_divide(op, fixnum_value(a), right);
  case OP_AND: return a & b;
  case OP_OR: return a | b;
  case OP_XOR: return (a ^ b) | FIXNUM_TAG;
  case OP_SHIFT_LEFT: return fixnum_shift_left(a, right);
  case OP_SHIFT_RIGHT: return (uint64_t)right > 62 ? VALUE_UNDEF : (Value)((int64_t)a >> right) | FIXNUM_TAG;
  case OP_GET_INDEX: return (uint64_t)right > 62 ? VALUE_UNDEF : value_from_int(fixnum_value(a) >> right & 1);
  default: return COMPARE(op, (int64_t)a, (int64_t)b);
  }
}

static ALWAYS_INLINE Value double_operator(Opcode op, double a, double b) {
  switch (op) {
  case OP_ADD: return value_from_double(a + b);
  case OP_SUBTRACT: return value_from_double(a - b);
  case OP_MULTIPLY: return value_from_double(a * b);
  case OP_DIVIDE: return value_from_double(a / b);
  default: return COMPARE(op, a, b);
  }
}

static inline bool takes_floats(Opcode op) { return op <= OP_DIVIDE || is_comparison(op); }

/* Arithmetic rounds an Integer to a Float first, but a comparison is exact. */
#define LARGEST_EXACT_DOUBLE ((int64_t)1 << 53)
static inline bool mixes_with_floats(Opcode op, Value v) {
  return value_is_fixnum(v) &&
         (!is_comparison(op) || (fixnum_value(v) >= -LARGEST_EXACT_DOUBLE && fixnum_value(v) <= LARGEST_EXACT_DOUBLE));
}

static ALWAYS_INLINE Value noting(uint8_t *seen, uint8_t path, Value result) {
  if (result != VALUE_UNDEF) *seen |= path;
  return result;
}

static ALWAYS_INLINE Value float_operator(Opcode op, Value a, Value b, uint8_t *seen) {
  if (value_is_float(a)) {
    if (value_is_float(b)) return noting(seen, SEEN_FLOATS, double_operator(op, float_value(a), float_value(b)));
    if (mixes_with_floats(op, b))
      return noting(seen, SEEN_FLOAT_FIXNUM, double_operator(op, float_value(a), (double)fixnum_value(b)));
  } else if (mixes_with_floats(op, a) && value_is_float(b)) {
    return noting(seen, SEEN_FIXNUM_FLOAT, double_operator(op, (double)fixnum_value(a), float_value(b)));
  }
  return VALUE_UNDEF;
}

static inline bool is_plain_array(Value v) { return value_is_heap(v) && value_header(v)->class_id == CLASS_ID_array; }

/* nil, true, false, a Symbol or a fixnum. */
static inline bool is_equal_only_to_itself(Value v) { return !value_is_heap(v) && !value_is_flonum(v); }

static ALWAYS_INLINE Value array_get_operator(Value array, int64_t index, uint8_t *seen) {
  if (LIKELY((uint64_t)index < (uint64_t)array_size(array))) {
    *seen |= SEEN_ARRAY;
    return array_items(array)[index];
  }
  return noting(seen, SEEN_ARRAY_OUTSIDE, array_at(array, index < 0 ? index + array_size(array) : index));
}

static ALWAYS_INLINE Value binary_operator(Opcode op, Value a, Value b, uint8_t *seen) {
  if (op == OP_GET_INDEX && LIKELY(is_plain_array(a) && value_is_fixnum(b)))
    return array_get_operator(a, fixnum_value(b), seen);
  if (LIKELY(a & b & FIXNUM_TAG)) return noting(seen, SEEN_FIXNUMS, fixnum_operator(op, a, b));
  if (is_equality(op) && is_equal_only_to_itself(a) && (!value_is_fixnum(a) || is_equal_only_to_itself(b)))
    return noting(seen, SEEN_IDENTITY, COMPARE(op, a, b));
  if (op == OP_SHIFT_LEFT && is_plain_array(a) && !value_is_frozen(a)) {
    array_push(a, b);
    return noting(seen, SEEN_ARRAY, a);
  }
  return takes_floats(op) ? float_operator(op, a, b, seen) : VALUE_UNDEF;
}

static ALWAYS_INLINE Value set_index_operator(Value array, Value index, Value item, uint8_t *seen) {
  if (!is_plain_array(array) || !value_is_fixnum(index) || value_header(array)->flags & (FLAG_FROZEN | ARRAY_SHARED))
    return VALUE_UNDEF;
  if ((uint64_t)fixnum_value(index) >= (uint64_t)array_size(array)) return VALUE_UNDEF;
  array_put(array, fixnum_value(index), item);
  return noting(seen, SEEN_ARRAY, array);
}

static ALWAYS_INLINE Value unary_operator(Opcode op, Value a, uint8_t *seen) {
  if (value_is_heap(a)) return VALUE_UNDEF;
  return noting(seen, SEEN_IDENTITY, value_from_bool(op == OP_NOT ? !value_is_truthy(a) : value_is_nil(a)));
}

/* The arm of `table` for `key`: an index, `count` for none, or `count + 1` if the table cannot say. */
uint32_t case_table_arm(const CaseTable *table, Value key, const Routine *routine);

/* The classes whose methods an operator's fast paths stand for. The list ends with NULL. */
enum { MOST_OPERATOR_CLASSES = 7 };
void operator_classes(Opcode op, Class *list[MOST_OPERATOR_CLASSES]);
/* Whether some fast path stands for that method of `class`. */
bool operator_stands_for(const Class *class, Symbol name);
#endif
