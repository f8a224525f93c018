/* Range. */
#include "jit/build/intrinsics/intrinsics.h"
#include "object/range.h"

static Node *range_part(Builder *b, const Call *call, size_t offset) {
  Node *range = call->arguments[0];
  return load_reference(b, range->class ? range : pin(b, range, T_OTHER_HEAP), offset, FIELD_RANGE);
}

static Node *primitive_begin(Builder *b, const Call *call) { return range_part(b, call, offsetof(Range, begin)); }
static Node *primitive_end(Builder *b, const Call *call) { return range_part(b, call, offsetof(Range, end)); }
static Node *primitive_excludes(Builder *b, const Call *call) {
  return boolean(b, is_truthy(b, range_part(b, call, offsetof(Range, excludes_end))));
}

bool relies_on_each(Builder *b, Class *class) { return rely_on_builtin(b, class, SYM("each")); }

static Node *primitive_counts_fixnums(Builder *b, const Call *call) {
  if (!relies_on_each(b, classes.range)) return constant(b, VALUE_FALSE);
  Label other = {0};
  Node *range = check_class(b, call->arguments[0], classes.range, &other);
  check_type(b, load_reference(b, range, offsetof(Range, begin), FIELD_RANGE), T_FIXNUM, &other);
  check_type(b, load_reference(b, range, offsetof(Range, end), FIELD_RANGE), T_FIXNUM, &other);
  finish(b, constant(b, VALUE_TRUE));
  reach(b, &other, NULL);
  return constant(b, VALUE_FALSE);
}

static bool is_character(Value value) {
  return value_is_string(value) && class_of(value) == classes.string && value_is_frozen(value) &&
         string_bytesize(value) == 1 && string_is_ascii(value);
}

static bool is_range_of_characters(const Node *range) {
  Value value = (Value)range->imm;
  return node_is_constant(range) && value_is_frozen(value) && is_character(as_range(value)->begin) &&
         is_character(as_range(value)->end);
}

static Node *covers_character(Builder *b, const Range *range, Node *value) {
  if (!relies_on_order(b, classes.string)) return NULL;
  int64_t first = (uint8_t)*string_bytes(range->begin),
          count = *string_bytes(range->end) - first + !value_is_truthy(range->excludes_end);
  Label other = {0};
  Node *byte = check_character(b, check_class(b, value, classes.string, &other), &other);
  return or_call(
      b,
      boolean(b, compare(b, IF_BELOW, emit(b, IR_SUB, T_ANYTHING, byte, word(b, first)), word(b, max_int(count, 0)))),
      &other);
}

static Node *range_covers(Builder *b, const Call *call) {
  if (is_range_of_characters(call->receiver))
    return covers_character(b, as_range((Value)call->receiver->imm), call->arguments[0]);
  if (!relies_on_order(b, classes.integer)) return NULL;
  Label other = {0}, outside = {0};
  Node *x = check_type(b, call->arguments[0], T_FIXNUM, &other);
  Node *begin = check_type(b, load_reference(b, call->receiver, offsetof(Range, begin), FIELD_RANGE), T_FIXNUM, &other);
  Node *end = check_type(b, load_reference(b, call->receiver, offsetof(Range, end), FIELD_RANGE), T_FIXNUM, &other);
  Test excludes_end = is_truthy(b, load_reference(b, call->receiver, offsetof(Range, excludes_end), FIELD_RANGE));
  branch(b, compare(b, IF_LESS_EQUAL, begin, x), &outside, 0.8F);
  Node *limit = emit(b, IR_ADD, T_ANYTHING, untag(b, end), choose(b, excludes_end, word(b, 0), word(b, 1)));
  branch(b, compare(b, IF_LESS, untag(b, x), limit), &outside, 0.5F);
  finish(b, constant(b, VALUE_TRUE));
  reach(b, &outside, NULL);
  return or_call(b, constant(b, VALUE_FALSE), &other);
}

const Intrinsic range_intrinsics[] = {
    {"Range#===", range_covers, 1, true},
    {"Range#cover?", range_covers, 1, true},
    {"counts_fixnums?", primitive_counts_fixnums, 1, true},
    {"range_begin", primitive_begin, 1, true},
    {"range_end", primitive_end, 1, true},
    {"range_excludes_end?", primitive_excludes, 1, true},
    {0},
};
