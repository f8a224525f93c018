/* String. */
#include "jit/build/intrinsics/intrinsics.h"

/* A stale "unknown" is harmless, so readers that find the validity out need not count as changing it. */
static void check_known_ascii(Builder *b, Node *string, Label *otherwise) {
  Node *validity = load(b, string, offsetof(String, validity), 1, FIELD_STRING);
  branch(b, compare(b, IF_EQUAL, validity, word(b, VALIDITY_ASCII)), otherwise, 0.9F);
}

static Node *string_size_in_bytes(Builder *b, Node *string) {
  Node *size = load(b, string, offsetof(String, size), sizeof(int64_t), FIELD_STRING);
  size->imm = (int64_t)1 << HEAP_ADDRESS_BITS;
  return size;
}
static Node *string_bytesize_of(Builder *b, const Call *call) {
  return tag(b, string_size_in_bytes(b, call->receiver));
}
static Node *string_empty(Builder *b, const Call *call) {
  return boolean(b, compare(b, IF_EQUAL, string_size_in_bytes(b, call->receiver), word(b, 0)));
}

static Node *string_length_of(Builder *b, const Call *call) {
  Label other = {0};
  check_known_ascii(b, call->receiver, &other);
  return or_call(b, string_bytesize_of(b, call), &other);
}

static Node *address_of_byte(Builder *b, Node *string, Node *index, Label *otherwise) {
  Node *bytes = load(b, string, offsetof(String, bytes), sizeof(char *), FIELD_STRING);
  bytes = check_value(b, compare(b, IF_BELOW, index, string_size_in_bytes(b, string)), bytes, T_ANYTHING, otherwise,
                      EXIT_RANGE);
  return emit(b, IR_ADD, T_ANYTHING, bytes, index);
}

static Node *byte_at(Builder *b, Node *string, Node *index, Label *otherwise) {
  return tag(b, load(b, address_of_byte(b, string, index, otherwise), 0, 1, FIELD_STRING));
}

static Node *string_getbyte(Builder *b, const Call *call) {
  return byte_at(b, call->receiver, untag(b, check_type(b, call->arguments[0], T_FIXNUM, NULL)), NULL);
}

static Node *string_ord(Builder *b, const Call *call) {
  Label other = {0};
  check_known_ascii(b, call->receiver, &other);
  return or_call(b, byte_at(b, call->receiver, word(b, 0), &other), &other);
}

static Node *primitive_bytesize(Builder *b, const Call *call) {
  return tag(b, string_size_in_bytes(b, trusted(b, call->arguments[0], T_STRING)));
}

static Node *primitive_byte_at(Builder *b, const Call *call) {
  Label other = {0};
  Node *string = trusted(b, call->arguments[0], T_STRING);
  return or_call(b, byte_at(b, string, trusted_index(b, call->arguments[1]), &other), &other);
}

static Test has_encoding(Builder *b, Node *string, EncodingId encoding) {
  return compare(b, IF_EQUAL, load(b, string, offsetof(String, encoding), 1, FIELD_STRING), word(b, encoding));
}

/* Calling for the rest would keep the character from being removed, so at first that is an exit. */
static Node *string_character(Builder *b, const Call *call) {
  Node *index = call->arguments[0];
  if (!guess_argument(b, &index, T_FIXNUM)) return NULL;
  Label other = {0}, *otherwise = may_guess(b) && !failures_here(b) ? NULL : &other;
  Node *validity = load(b, call->receiver, offsetof(String, validity), 1, FIELD_STRING);
  check(b, compare(b, IF_EQUAL, validity, word(b, VALIDITY_ASCII)), otherwise, EXIT_VALUE);
  check(b, has_encoding(b, call->receiver, ENCODING_UTF_8), otherwise, EXIT_VALUE);
  Node *byte = untag(b, byte_at(b, call->receiver, untag(b, index), otherwise));
  return or_call(b, new_character(b, byte, ENCODING_UTF_8), &other);
}

/* Building goes on past a check that always fails, so a constant that was checked to be a String may be anything. */
static bool is_frozen_constant(const Node *string) {
  return node_is_constant(string) && string->types == T_STRING && value_is_frozen((Value)string->imm);
}

static Node *size_for_comparing(Builder *b, Node *string) {
  return is_frozen_constant(string) ? word(b, string_bytesize((Value)string->imm)) : string_size_in_bytes(b, string);
}

static Node *only_byte(Builder *b, Node *string, Label *otherwise) {
  if (is_frozen_constant(string) && string_is_ascii((Value)string->imm))
    return word(b, string_bytes((Value)string->imm)[0]);
  check_known_ascii(b, string, otherwise);
  return load(b, load(b, pin(b, string, T_STRING), offsetof(String, bytes), sizeof(char *), FIELD_STRING), 0, 1,
              FIELD_STRING);
}

void branch_on_strings(Builder *b, Node *x, Node *y, Label *differs) {
  Label longer = {0}, equal = {0};
  Node *size = size_for_comparing(b, y), *own_size = size_for_comparing(b, x);
  branch(b, compare(b, IF_EQUAL, own_size, size), differs, 0.5F);
  branch(b, compare(b, IF_EQUAL, node_is_constant(size) ? size : own_size, word(b, 1)), &longer, 0.5F);
  Node *byte = only_byte(b, x, &longer);
  branch(b, compare(b, IF_EQUAL, byte, only_byte(b, y, &longer)), differs, 0.5F);
  jump(b, &equal, NULL);
  reach(b, &longer, NULL);
  Node *answer = changing_only(CALL_C(b, string_equal, x, y), FIELD_CONSTANT);
  answer->types = T_ANYTHING;
  branch(b, make_test(b, IR_HAS_BITS, IF_EQUAL, answer, word(b, UINT8_MAX)), differs, 0.5F);
  reach(b, &equal, NULL);
}

static Node *string_equals(Builder *b, const Call *call) {
  Node *x = without_copying(b, call->receiver), *y = without_copying(b, call->arguments[0]);
  if (y->types != T_STRING && !guess_argument(b, &y, T_STRING)) return NULL;
  Label differs = {0};
  branch_on_strings(b, x, y, &differs);
  finish(b, constant(b, VALUE_TRUE));
  reach(b, &differs, NULL);
  return constant(b, VALUE_FALSE);
}

Node *check_character(Builder *b, Node *string, Label *otherwise) {
  branch(b, compare(b, IF_EQUAL, size_for_comparing(b, string), word(b, 1)), otherwise, 0.9F);
  return only_byte(b, string, otherwise);
}

static bool is_character_constant(const Node *value) {
  return node_is_constant(value) && value->types == T_STRING && string_bytesize((Value)value->imm) == 1;
}

/* Against one character, as in `char.between?("a", "z")`. */
static Node *string_order(Builder *b, const Call *call) {
  if (!is_character_constant(call->arguments[0])) return NULL;
  Label other = {0};
  Node *x = check_character(b, call->receiver, &other);
  return or_call(b, order_of_words(b, x, check_character(b, call->arguments[0], &other)), &other);
}

/* Any flag but the collector's may stand in the way of a change. */
static void check_changeable(Builder *b, Node *string, Label *otherwise) {
  check_no_flags(b, string, UINT8_MAX & ~CELL_WATCHED, otherwise);
}

/* It is 0 while the bytes are shared, which even a call that only reads them may bring about. It is too little for
 * a String of over 4 GB, which then takes the call. */
static Node *capacity_of(Builder *b, Node *string) {
  return load(b, string, offsetof(String, capacity_low), sizeof(uint32_t), FIELD_VOLATILE);
}

static void store_byte(Builder *b, Node *place, size_t offset, Node *byte) {
  store(b, place, offset, 1, FIELD_STRING, byte);
}

/* In these encodings an ASCII byte at the end leaves the validity as it was. */
static void append_ascii(Builder *b, Node *string, Node *byte, Label *otherwise) {
  _Static_assert(ENCODING_BINARY == 0 && ENCODING_UTF_8 == 1 && ENCODING_US_ASCII == 2, "they come first");
  Node *size = string_size_in_bytes(b, string);
  branch(b, compare(b, IF_BELOW, byte, word(b, 0x80)), otherwise, 0.9F);
  branch(b, compare(b, IF_BELOW, load(b, string, offsetof(String, encoding), 1, FIELD_STRING), word(b, 3)), otherwise,
         0.99F);
  branch(b, compare(b, IF_BELOW, size, capacity_of(b, string)), otherwise, 0.95F);
  Node *end = emit(b, IR_ADD, T_ANYTHING, load(b, string, offsetof(String, bytes), sizeof(char *), FIELD_STRING), size);
  store_byte(b, end, 0, byte);
  store_byte(b, end, 1, word(b, 0));
  store(b, string, offsetof(String, size), sizeof(int64_t), FIELD_STRING,
        emit(b, IR_ADD, T_ANYTHING, size, word(b, 1)));
}

static Node *string_add(Builder *b, const Call *call) {
  Node *added = without_copying(b, call->arguments[0]);
  bool is_string = added->types == T_STRING || guess_argument(b, &added, T_STRING);
  if (!is_string && !guess_argument(b, &added, T_FIXNUM)) return NULL;
  Label other = {0};
  check_changeable(b, call->receiver, &other);
  if (is_string)
    changing_only(CALL_C(b, string_append, call->receiver, added), FIELD_STRING)->native = call->target;
  else
    append_ascii(b, call->receiver, untag(b, added), &other);
  return or_call(b, call->receiver, &other);
}

static Node *string_setbyte(Builder *b, const Call *call) {
  Label other = {0};
  Node *string = call->receiver, *index = untag(b, check_type(b, call->arguments[0], T_FIXNUM, &other));
  Node *byte = check_type(b, call->arguments[1], T_FIXNUM, &other);
  check_changeable(b, string, &other);
  branch(b, negate(compare(b, IF_EQUAL, capacity_of(b, string), word(b, 0))), &other, 0.99F);
  store_byte(b, address_of_byte(b, string, index, &other), 0, untag(b, byte));
  store_byte(b, string, offsetof(String, validity), word(b, VALIDITY_UNKNOWN));
  return or_call(b, byte, &other);
}

const Intrinsic string_intrinsics[] = {
    {"String#size", string_length_of, 0, true},
    {"String#length", string_length_of, 0, true},
    {"String#ord", string_ord, 0, true},
    {"String#bytesize", string_bytesize_of, 0, true},
    {"String#empty?", string_empty, 0, true},
    {"String#getbyte", string_getbyte, 1, false},
    {"string_bytesize", primitive_bytesize, 1, true},
    {"string_byte_at", primitive_byte_at, 2, true},
    {"String#[]", string_character, 1, true},
    {"String#<=>", string_order, 1, true},
    {"String#==", string_equals, 1, true},
    {"String#===", string_equals, 1, true},
    {"String#<<", string_add, 1, true},
    {"String#setbyte", string_setbyte, 2, true},
    {0},
};
