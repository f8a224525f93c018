/* Range: its ends, and what lies between them. Iterating is in lib/core/range.rb. */
#include "object/range.h"

#include "core/builtin.h"
#include "core/core.h"
#include "object/hashing.h"
#include "vm/unwind.h"

/* How two values that have no order compare. Being positive, it fails every test of "at or before". */
enum { UNORDERED = 2 };

static int order_of(Value a, Value b) {
  Value order = values_order(a, b);
  return value_is_nil(order) ? UNORDERED : comparison_sign(order, a, b);
}

static bool is_exclusive(Value range) { return value_is_truthy(as_range(range)->excludes_end); }

static void check_ends(Value begin, Value end) {
  if ((value_is_fixnum(begin) && value_is_fixnum(end)) || value_is_nil(begin) || value_is_nil(end)) return;
  if (value_is_nil(values_order(begin, end))) raise_error(classes.argument_error, "bad value for range");
}

Value range_new(Value begin, Value end, bool excludes_end) {
  check_ends(begin, end);
  return range_new_unchecked(begin, end, excludes_end);
}

bool range_find_span(Value range, int64_t size, int64_t *start, int64_t *length) {
  Value begin = as_range(range)->begin, end = as_range(range)->end;
  int64_t first = value_is_nil(begin) ? 0 : value_to_index(begin);
  int64_t limit = value_is_nil(end) ? size : value_to_index(end);
  if (first < 0) first += size;
  if (limit < 0) limit += size;
  if (!value_is_nil(end) && !is_exclusive(range) && limit < INT64_MAX) limit++;
  *start = first;
  *length = first >= 0 && limit > first ? limit - first : 0;
  return first >= 0;
}

bool range_to_span(Value range, int64_t size, int64_t *start, int64_t *length) {
  if (!range_find_span(range, size, start, length) || *start > size) return false;
  *length = min_int(*length, size - *start);
  return true;
}

void range_to_open_span(Value range, int64_t size, int64_t *start, int64_t *length) {
  if (!range_find_span(range, size, start, length))
    raise_error(classes.range_error, "%s out of range", inspect_text(range));
}

static Value range_allocate(Class *class) {
  Range *range = object_allocate(class, TYPE_RANGE, sizeof(Range));
  range->begin = range->end = range->excludes_end = VALUE_NIL;
  return (Value)range;
}

static void check_uninitialized(Value range) {
  check_not_frozen(range);
  if (!value_is_nil(as_range(range)->excludes_end))
    raise_name_error(range, SYM("initialize"), string_from_text("'initialize' called twice"));
}

static Value set_ends(Value self, Value begin, Value end, bool excludes_end) {
  Range *range = as_range(self);
  value_store(range, &range->begin, begin);
  value_store(range, &range->end, end);
  range->excludes_end = value_from_bool(excludes_end);
  return self;
}

static Value range_initialize(Value self, Args args, UNUSED Block block) {
  check_uninitialized(self);
  check_ends(args.values[0], args.values[1]);
  set_ends(self, args.values[0], args.values[1], value_is_truthy(args_at(args, 2, VALUE_FALSE)));
  if (class_of(self) == classes.range) value_header(self)->flags |= FLAG_FROZEN;
  return VALUE_NIL;
}

static Value range_initialize_copy(Value self, Value other) {
  check_uninitialized(self);
  if (!value_is_range(other)) raise_error(classes.type_error, "initialize_copy should take same class object");
  return set_ends(self, as_range(other)->begin, as_range(other)->end, is_exclusive(other));
}

static Value range_begin(Value self) { return as_range(self)->begin; }
static Value range_end(Value self) { return as_range(self)->end; }
static Value range_excludes_end(Value self) { return value_from_bool(is_exclusive(self)); }

static Value ends_match(Value a, Value b, bool (*equal)(Value, Value)) {
  return value_from_bool(equal(range_begin(a), range_begin(b)) && equal(range_end(a), range_end(b)) &&
                         is_exclusive(a) == is_exclusive(b));
}

static Value range_equal(Value self, Value other) {
  return value_is_range(other) ? ends_match(self, other, values_equal) : VALUE_FALSE;
}

static Value range_eql(Value self, Value other) {
  return value_is_range(other) ? ends_match(self, other, values_eql) : VALUE_FALSE;
}

static Value range_hash(Value self) {
  uint64_t hash = hash_combine(TYPE_RANGE, is_exclusive(self));
  hash = hash_combine(hash, value_hash(range_begin(self)));
  return value_from_int((int64_t)(hash_combine(hash, value_hash(range_end(self))) >> 2));
}

static Value spell(Value range, Value (*spell_end)(Value), bool has_begin, bool has_end) {
  Value text = has_begin ? string_copy(spell_end(range_begin(range))) : string_new("", 0, ENCODING_US_ASCII);
  string_append_text(text, is_exclusive(range) ? "..." : "..");
  if (has_end) string_append(text, spell_end(range_end(range)));
  return text;
}

static Value range_to_s(Value self) { return spell(self, value_to_s, true, true); }

static Value guarded_inspect(Value range, UNUSED Value other, bool recursive) {
  if (recursive) return string_from_text(is_exclusive(range) ? "(... ... ...)" : "(... .. ...)");
  bool has_begin = !value_is_nil(range_begin(range)), has_end = !value_is_nil(range_end(range));
  return spell(range, value_inspect, has_begin || !has_end, has_end || !has_begin);
}

static Value range_inspect(Value self) { return guard_recursion(SYM("inspect"), self, VALUE_NIL, guarded_inspect); }

/* Whether `value` is before the end of `range`, or at it if that counts. */
static bool reaches(Value range, Value value) {
  return value_is_nil(range_end(range)) || order_of(value, range_end(range)) <= (is_exclusive(range) ? -1 : 0);
}

static bool covers(Value range, Value value) {
  return (value_is_nil(range_begin(range)) || order_of(range_begin(range), value) <= 0) && reaches(range, value);
}

static Value range_covers(Value self, Value value) { return value_from_bool(covers(self, value)); }

/* Whether `range` has a place at or after `start`, which is nil if it is before everything. */
static bool extends_from(Value range, Value start) { return value_is_nil(start) || reaches(range, start); }

static bool has_comparable_begin(Value range, Value other) {
  if (!value_is_nil(range_begin(range)) && !value_is_nil(range_begin(other)))
    return order_of(range_begin(range), range_begin(other)) != UNORDERED;
  return value_is_nil(range_end(range)) || value_is_nil(range_end(other)) ||
         order_of(range_end(range), range_end(other)) != UNORDERED;
}

static Value range_overlaps(Value self, Value other) {
  if (!value_is_range(other))
    raise_error(classes.type_error, "wrong argument type %s (expected Range)", class_text(other));
  return value_from_bool(extends_from(self, range_begin(other)) && extends_from(other, range_begin(self)) &&
                         has_comparable_begin(self, other) && extends_from(self, range_begin(self)) &&
                         extends_from(other, range_begin(other)));
}

static Value call_max(void *range) { return call0((Value)range, SYM("max")); }

/* `inner` stops short of an end beyond that of `range`, but its last element may still be inside. */
static bool covers_last_element(Value range, Value inner) {
  Value error;
  Value last = rescue(call_max, as_range(inner), classes.type_error, &error);
  return last != VALUE_UNDEF && !value_is_nil(last) && reaches(range, last);
}

static bool covers_range(Value range, Value inner) {
  Value begin = range_begin(inner), end = range_end(inner);
  if (!extends_from(inner, begin)) return false;
  if (value_is_nil(begin) ? !value_is_nil(range_begin(range)) : !covers(range, begin)) return false;
  bool ends_alike = is_exclusive(inner) || !is_exclusive(range);
  if (value_is_nil(range_end(range))) return !value_is_nil(end) || ends_alike;
  int order = value_is_nil(end) ? UNORDERED : order_of(range_end(range), end);
  if (order == UNORDERED) return false;
  if (order >= 0) return order > 0 || ends_alike;
  return is_exclusive(inner) && !is_exclusive(range) && covers_last_element(range, inner);
}

static Value range_covers_either(Value self, Value other) {
  return value_from_bool(value_is_range(other) ? covers_range(self, other) : covers(self, other));
}

static bool is_on_a_line(Value v) {
  const Constant *time = constant_own(classes.object, SYM("Time"));
  return value_is_kind_of(v, classes.numeric) || responds_to(v, SYM("to_int"), true) ||
         (time && value_is_class(time->value) && value_is_kind_of(v, as_class(time->value)));
}

static bool is_ascii_character(Value v) {
  return class_id_of(v) == CLASS_ID_string && string_bytesize(v) == 1 && string_is_ascii(v);
}

/* Whether it includes whatever it covers, as a range of numbers or times does. With no ends, `sought` decides. */
static Value primitive_is_continuous(UNUSED Value self, Value range, Value sought) {
  Value begin = range_begin(range), end = range_end(range);
  if (value_is_nil(begin) && value_is_nil(end)) return value_from_bool(is_on_a_line(sought));
  if (is_ascii_character(begin) && is_ascii_character(end) && is_ascii_character(sought)) return VALUE_TRUE;
  return value_from_bool(value_is_fixnum(begin) || is_on_a_line(begin) || is_on_a_line(end));
}

static Value primitive_begin(UNUSED Value self, Value range) { return range_begin(range); }
static Value primitive_end(UNUSED Value self, Value range) { return range_end(range); }
static Value primitive_excludes_end(UNUSED Value self, Value range) { return range_excludes_end(range); }
static Value primitive_covers(UNUSED Value self, Value range, Value value) { return range_covers(range, value); }
static Value primitive_order(UNUSED Value self, Value a, Value b) { return value_from_int(order_of(a, b)); }

/* Whether it is a plain Range between fixnums, with the built-in `each`, so that counting may stand in for that. */
static Value primitive_counts_fixnums(UNUSED Value self, Value range) {
  return value_from_bool(class_id_of(range) == CLASS_ID_range && value_is_fixnum(range_begin(range)) &&
                         value_is_fixnum(range_end(range)) && KEEPS_BUILTIN(range, "each"));
}

/* The elements of such a range, as an Array. */
static Value primitive_fixnums(UNUSED Value self, Value range) {
  int64_t first = fixnum_value(range_begin(range)), span = fixnum_value(range_end(range)) - first;
  int64_t count = max_int(min_int(span, ARRAY_MAX_SIZE + 1L) + !is_exclusive(range), 0);
  if (count > ARRAY_MAX_SIZE) raise_error(classes.range_error, "integer overflow: too many elements for an array");
  Value array = array_with_capacity(count);
  for (int64_t i = 0; i < count; i++) as_array(array)->items[i] = value_from_int(first + i);
  as_array(array)->size = count;
  return array;
}

static Value primitive_float_rank(UNUSED Value self, Value number) {
  return integer_from_int64(double_rank(value_to_double(number)));
}

static Value primitive_float_of_rank(UNUSED Value self, Value rank) {
  int64_t number = value_to_index(rank);
  return value_from_double(number < 0 ? -double_from_bits(-(uint64_t)number) : double_from_bits(number));
}

static const MethodDef range_methods[] = {
    {"initialize", .fn = range_initialize, .min = 2, .max = 3, .visibility = VISIBILITY_PRIVATE},
    {"initialize_copy", .fn1 = range_initialize_copy, .visibility = VISIBILITY_PRIVATE},
    {"begin", .fn0 = range_begin, .effects = EFFECTS_LEAF},
    {"end", .fn0 = range_end, .effects = EFFECTS_LEAF},
    {"exclude_end?", .fn0 = range_excludes_end, .effects = EFFECTS_LEAF},
    {"==", .fn1 = range_equal},
    {"eql?", .fn1 = range_eql},
    {"hash", .fn0 = range_hash},
    {"to_s", .fn0 = range_to_s},
    {"inspect", .fn0 = range_inspect},
    {"===", .fn1 = range_covers},
    {"cover?", .fn1 = range_covers_either},
    {"overlap?", .fn1 = range_overlaps},
    {0},
};

static const MethodDef range_primitives[] = {
    {"range_begin", .fn1 = primitive_begin, .effects = EFFECTS_LEAF},
    {"range_end", .fn1 = primitive_end, .effects = EFFECTS_LEAF},
    {"range_excludes_end?", .fn1 = primitive_excludes_end, .effects = EFFECTS_LEAF},
    {"range_covers?", .fn2 = primitive_covers},
    {"range_continuous?", .fn2 = primitive_is_continuous},
    {"range_order", .fn2 = primitive_order},
    {"counts_fixnums?", .fn1 = primitive_counts_fixnums, .effects = EFFECTS_LEAF},
    {"range_fixnums", .fn1 = primitive_fixnums},
    {"float_rank", .fn1 = primitive_float_rank},
    {"float_of_rank", .fn1 = primitive_float_of_rank},
    {0},
};

void range_class_init(void) {
  classes.range->allocator = range_allocate;
  class_include(classes.range, classes.enumerable);
  define_methods(classes.range, range_methods);
  define_primitives(range_primitives);
}
