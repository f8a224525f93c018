/* Structs, Data, Ranges and Times for extensions. */
#include "core/struct/record.h"

#include <math.h>
#include <sys/time.h>

#include "capi/data.h"
#include "core/time/time.h"
#include "object/range.h"
#include "vm/constant_lookup.h"

static Args args_of(Value array) { return args_from((int)array_size(array), array_items(array)); }

static Value push_names(Value list, va_list names) {
  for (const char *name; (name = va_arg(names, const char *));)
    array_push(list, value_from_symbol(symbol_from_text(name)));
  return list;
}

/* `list`, followed by a Symbol for each of the arguments after `last`. */
#define WITH_NAMES(list, last)                \
  __extension__({                             \
    va_list names;                            \
    va_start(names, last);                    \
    Value filled = push_names((list), names); \
    va_end(names);                            \
    filled;                                   \
  })

VALUE rb_struct_define(const char *name, ...) {
  Value arguments = WITH_NAMES(ARRAY_OF(name ? string_from_text(name) : VALUE_NIL), name);
  Value class = call_builtin(rb_cStruct, SYM("new"), args_of(arguments), NO_BLOCK);
  rb_gc_register_mark_object(class);
  return class;
}

VALUE rb_struct_define_under(VALUE outer, const char *name, ...) {
  Value members = record_members_from(args_of(WITH_NAMES(array_new(), name)));
  Value class = rb_define_class_under(outer, name, rb_cStruct);
  struct_class_define(as_class(class), members);
  return class;
}

VALUE rb_data_define(VALUE superclass, ...) {
  if (!superclass) superclass = (Value)data_class;
  if (!value_is_class(superclass) || !class_inherits(as_class(superclass), data_class))
    raise_error(classes.type_error, "wrong argument type %s (expected Class)", class_text(superclass));
  Value members = WITH_NAMES(array_new(), superclass);
  return call_builtin(superclass, SYM("define"), args_of(members), NO_BLOCK);
}

VALUE rb_struct_s_members(VALUE klass) {
  Value members = record_class_setting(class_from(klass), SYM("members"));
  if (members == VALUE_UNDEF) raise_error(classes.type_error, "uninitialized struct");
  return rb_ary_freeze(array_copy(members));
}

/* A Range is a T_STRUCT too, so serializers read it as one. */
static Value range_members(void) {
  return ARRAY_OF(value_from_symbol(SYM("begin")), value_from_symbol(SYM("end")), value_from_symbol(SYM("excl")));
}

static Value range_member(Value range, Value key) {
  Value values[3];
  int excludes_end;
  rb_range_values(range, &values[0], &values[1], &excludes_end);
  values[2] = value_from_bool(excludes_end);
  int64_t index = value_is_fixnum(key) ? fixnum_value(key) : record_index_of(range_members(), key);
  if (index < 0 || index > 2) raise_error(classes.index_error, "no member %s in a Range", inspect_text(key));
  return values[index];
}

VALUE rb_struct_members(VALUE record) {
  return value_is_range(record) ? range_members() : rb_struct_s_members((Value)real_class_of(record));
}

VALUE rb_struct_size(VALUE record) {
  return value_from_int(array_size(value_is_range(record) ? range_members() : record_members(record)));
}

VALUE rb_struct_alloc_noinit(VALUE klass) { return allocate_instance(class_from(klass)); }
VALUE rb_struct_alloc(VALUE klass, VALUE values) {
  return class_new_instance(klass, args_of(array_copy(values)), NO_BLOCK);
}

VALUE rb_struct_new(VALUE klass, ...) {
  Value values = array_copy(rb_struct_s_members(klass));
  va_list given;
  va_start(given, klass);
  for (int64_t i = 0; i < array_size(values); i++) array_put(values, i, va_arg(given, VALUE));
  va_end(given);
  if (class_inherits(as_class(klass), data_class)) return call_method(klass, SYM("new"), args_of(values), NO_BLOCK);
  return class_new_instance(klass, args_of(values), NO_BLOCK);
}

VALUE rb_struct_initialize(VALUE record, VALUE values) {
  check_not_frozen(record);
  int64_t size = array_size(record_members(record));
  if (array_size(values) > size) raise_error(classes.argument_error, "struct size differs");
  record_fill(record, size, args_of(values));
  if (value_is_kind_of(record, data_class)) rb_obj_freeze(record);
  return VALUE_NIL;
}

VALUE rb_struct_aref(VALUE record, VALUE key) {
  return value_is_range(record) ? range_member(record, key) : struct_get(record, key);
}
VALUE rb_struct_aset(VALUE record, VALUE key, VALUE value) { return struct_set(record, key, value); }
VALUE rb_struct_getmember(VALUE record, ID name) { return struct_get(record, ID2SYM(name)); }

/* Ranges */

VALUE rb_range_new(VALUE begin, VALUE end, int excludes_end) { return range_new(begin, end, excludes_end); }

static bool is_sequence(Value v) {
  return value_is_kind_of(v, as_class(constant_at_path("Enumerator::ArithmeticSequence")));
}

static bool ask_ends(Value range, VALUE *begin, VALUE *end, int *excludes_end) {
  const Symbol names[] = {SYM("begin"), SYM("end"), SYM("exclude_end?")};
  Value answers[COUNT_OF(names)];
  for (size_t i = 0; i < COUNT_OF(names); i++)
    if ((answers[i] = call_if_responds(range, names[i], NO_ARGS)) == VALUE_UNDEF) return false;
  *begin = answers[0], *end = answers[1], *excludes_end = value_is_truthy(answers[2]);
  return true;
}

int rb_range_values(VALUE range, VALUE *begin, VALUE *end, int *excludes_end) {
  if (!value_is_range(range))
    return (int)value_from_bool(!is_sequence(range) && ask_ends(range, begin, end, excludes_end));
  *begin = as_range(range)->begin, *end = as_range(range)->end;
  *excludes_end = value_is_truthy(as_range(range)->excludes_end);
  return (int)VALUE_TRUE;
}

/* Whether `ends` starts within `size`, or with `may_overrun` anywhere that is not before it. */
static bool find_span(Value ends, long *start, long *length, long size, bool may_overrun) {
  int64_t first = 0, count = 0;
  bool found = may_overrun ? range_find_span(ends, size, &first, &count) : range_to_span(ends, size, &first, &count);
  if (found) *start = first, *length = count;
  return found;
}

static NORETURN void raise_outside(Value range) {
  raise_error(classes.range_error, "%s out of range", inspect_text(range));
}

VALUE rb_range_beg_len(VALUE range, long *start, long *length, long size, int strictness) {
  Value begin = VALUE_NIL, end = VALUE_NIL;
  int excludes_end = false;
  if (!rb_range_values(range, &begin, &end, &excludes_end)) return VALUE_FALSE;
  if (find_span(range_new_unchecked(begin, end, excludes_end), start, length, size, strictness == 1)) return VALUE_TRUE;
  if (strictness) raise_outside(range);
  return VALUE_NIL;
}

int rb_arithmetic_sequence_extract(VALUE sequence, rb_arithmetic_sequence_components_t *parts) {
  parts->step = is_sequence(sequence) ? call0(sequence, SYM("step")) : value_from_int(1);
  if (is_sequence(sequence)) return ask_ends(sequence, &parts->begin, &parts->end, &parts->exclude_end);
  return rb_range_values(sequence, &parts->begin, &parts->end, &parts->exclude_end) != 0;
}

/* The Range that it covers, from low to high. */
static Value ascending_ends(rb_arithmetic_sequence_components_t parts, long step) {
  if (step >= 0) return range_new_unchecked(parts.begin, parts.end, parts.exclude_end);
  bool skips_end = parts.exclude_end && !value_is_nil(parts.end);
  return range_new_unchecked(skips_end ? LONG2NUM(NUM2LONG(parts.end) + 1) : parts.end, parts.begin, false);
}

VALUE rb_arithmetic_sequence_beg_len_step(VALUE sequence, long *start, long *length, long *step, long size,
                                          int strictness) {
  rb_arithmetic_sequence_components_t parts;
  if (!rb_arithmetic_sequence_extract(sequence, &parts)) return VALUE_FALSE;
  *step = NUM2LONG(parts.step);
  Value ends = ascending_ends(parts, *step);
  if (strictness || labs(*step) <= 1)
    return find_span(ends, start, length, size, strictness == 1) ? VALUE_TRUE : VALUE_NIL;
  if (!find_span(ends, start, length, size, true) || *start > size || *length > size) raise_outside(sequence);
  return VALUE_TRUE;
}

/* Times */

enum { NANOSECONDS_PER_MICROSECOND = 1000 };

static Value time_in(Instant instant, Value zone) {
  return time_set(time_allocate(time_class), instant, zone_from(zone, time_class));
}

static Value local_time(time_t seconds, Nanoseconds fraction) {
  return time_in((Instant){.whole = (Nanoseconds)seconds * NANOSECONDS_PER_SECOND + fraction}, VALUE_NIL);
}

VALUE rb_time_nano_new(time_t seconds, long nanoseconds) { return local_time(seconds, nanoseconds); }

VALUE rb_time_new(time_t seconds, long microseconds) {
  return local_time(seconds, (Nanoseconds)microseconds * NANOSECONDS_PER_MICROSECOND);
}

VALUE rb_time_timespec_new(const struct timespec *instant, int offset) {
  Value zone = offset == INT_MAX ? VALUE_NIL : offset == INT_MAX - 1 ? string_from_text("UTC") : value_from_int(offset);
  return time_in((Instant){.whole = nanoseconds_from_timespec(*instant)}, zone);
}

VALUE rb_time_num_new(VALUE seconds, VALUE offset) {
  return time_in(instant_from(seconds, NANOSECONDS_PER_SECOND), offset);
}
VALUE rb_time_utc_offset(VALUE time) { return CALL(time, "utc_offset", NO_ARGS); }
void rb_timespec_now(struct timespec *now) { clock_gettime(CLOCK_REALTIME, now); }

/* A Float is rounded to the nearest nanosecond, since it seldom is exactly what was written. */
static struct timespec rounded(Value seconds, Nanoseconds exact) {
  if (value_is_float(seconds)) {
    double whole = floor(float_value(seconds));
    exact =
        (Nanoseconds)whole * NANOSECONDS_PER_SECOND + llround((float_value(seconds) - whole) * NANOSECONDS_PER_SECOND);
  }
  return timespec_from_nanoseconds(exact);
}

struct timespec rb_time_timespec(VALUE time) {
  if (!value_is_time(time) && !value_is_kind_of(time, classes.numeric))
    raise_error(classes.type_error, "can't convert %s into time", class_text(time));
  return rounded(time, nanoseconds_from_timespec(value_to_timespec(time)));
}

struct timespec rb_time_timespec_interval(VALUE seconds) {
  Nanoseconds exact = interval_of(seconds);
  timespec_from_nanoseconds(exact); /* Raises if it is out of range. */
  return rounded(seconds, exact);
}

static struct timeval coarse(struct timespec fine) {
  return (struct timeval){fine.tv_sec, fine.tv_nsec / NANOSECONDS_PER_MICROSECOND};
}

struct timeval rb_time_timeval(VALUE time) {
  return coarse(rb_time_timespec(time));
}
struct timeval rb_time_interval(VALUE seconds) {
  return coarse(rb_time_timespec_interval(seconds));
}
