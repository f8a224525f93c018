/* Adding up, for Array#sum and Enumerable#sum.
 *
 * Integers and Rationals are added exactly. From the first Float on, the rounding errors are gathered and added back at
 * the end (Kahan-Babuska summation, after Neumaier). From the first thing that is neither, `+` is sent. */
#include <math.h>

#include "core/array/array.h"
#include "core/numeric/rational.h"

typedef struct {
  Data data;
  enum { ADDING_EXACTLY, ADDING_FLOATS, ADDING_OBJECTS } stage;
  Value total; /* Unless adding floats. */
  double rounded, error;
} Sum;

static void sum_trace(void *sum) { heap_mark(((Sum *)sum)->total); }
static const DataType sum_type = {"sum", sum_trace, NULL};

static void sum_start(Sum *sum, Value initial) {
  sum->total = initial;
  sum->stage = value_is_exact(initial) ? ADDING_EXACTLY : value_is_float(initial) ? ADDING_FLOATS : ADDING_OBJECTS;
  if (sum->stage == ADDING_FLOATS) sum->rounded = float_value(initial);
}

static Value sum_result(const Sum *sum) {
  if (sum->stage != ADDING_FLOATS) return sum->total;
  return value_from_double(sum->error == 0 ? sum->rounded : sum->rounded + sum->error);
}

static void add_double(Sum *sum, double term) {
  double before = sum->rounded, after = before + term;
  if (isfinite(after)) sum->error += fabs(before) >= fabs(term) ? (before - after) + term : (term - after) + before;
  sum->rounded = after;
}

static void add_slowly(Sum *sum, Value term) {
  if (sum->stage == ADDING_EXACTLY && value_is_float(term))
    sum_start(sum, value_from_double(value_to_double(sum->total)));
  bool is_number = value_is_exact(term) || value_is_float(term);
  if (sum->stage == ADDING_FLOATS && is_number) {
    add_double(sum, value_to_double(term));
    return;
  }
  Value total = call1(sum_result(sum), SYM("+"), term);
  if (!is_number || !value_is_exact(total)) sum->stage = ADDING_OBJECTS;
  value_store(sum, &sum->total, total);
}

static ALWAYS_INLINE void sum_add(Sum *sum, Value term) {
  if (sum->stage == ADDING_FLOATS && value_is_flonum(term))
    add_double(sum, flonum_value(term));
  else if (sum->stage == ADDING_EXACTLY && value_is_fixnum(term) && value_is_fixnum(sum->total) &&
           fixnum_fits(fixnum_value(sum->total) + fixnum_value(term)))
    sum->total = value_from_int(fixnum_value(sum->total) + fixnum_value(term));
  else
    add_slowly(sum, term);
}

int64_t array_add_fixnums(Value array, int64_t start, Value *total) {
  const Value *items = array_items(array);
  int64_t tagged = (int64_t)*total, next = 0, end = start;
  for (; end < array_size(array) && value_is_fixnum(items[end]); end++, tagged = next)
    if (__builtin_add_overflow(tagged, (int64_t)(items[end] - FIXNUM_TAG), &next)) break;
  *total = (Value)tagged;
  return end;
}

static Value primitive_array_sum(UNUSED Value self, Value array, Value initial) {
  Sum sum = {0};
  int64_t added = value_is_fixnum(initial) ? array_add_fixnums(array, 0, &initial) : 0;
  sum_start(&sum, initial);
  for (int64_t i = added; i < array_size(array); i++) sum_add(&sum, array_items(array)[i]);
  return sum_result(&sum);
}

static Value primitive_sum_start(UNUSED Value self, Value initial) {
  Sum *sum = data_allocate(classes.object, &sum_type, sizeof(Sum));
  sum_start(sum, initial);
  return (Value)sum;
}

static Value primitive_sum_add(UNUSED Value self, Value sum, Value term) {
  sum_add((Sum *)sum, term);
  return sum;
}

static Value primitive_sum_result(UNUSED Value self, Value sum) { return sum_result((Sum *)sum); }

static const MethodDef sum_primitives[] = {
    {"array_sum", .fn2 = primitive_array_sum},
    {"sum_start", .fn1 = primitive_sum_start, .effects = EFFECTS_LEAF},
    {"sum_add", .fn2 = primitive_sum_add},
    {"sum_result", .fn1 = primitive_sum_result, .effects = EFFECTS_LEAF},
    {0},
};

void array_sum_init(void) { define_primitives(sum_primitives); }
