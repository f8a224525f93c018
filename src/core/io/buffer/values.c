/* Numbers in a buffer. A type is a letter and a width in bits, such as :u16; a capital means big-endian. */
#include <stdlib.h>

#include "base/ascii.h"
#include "core/io/buffer/buffer.h"
#include "core/numeric/integer.h"

typedef struct {
  int size;
  bool is_big_endian, is_signed, is_float;
} NumberType;

static NumberType type_from(Value name) {
  static const char names[] =
      " U8 S8 u16 U16 s16 S16 u32 U32 s32 S32 u64 U64 s64 S64 u128 U128 s128 S128 f32 F32 f64 F64 ";
  if (!value_is_symbol(name))
    raise_error(classes.type_error, "wrong argument type %s (expected symbol)", described_text(name));
  const char *text = symbol_text(symbol_value(name)), *found = *text && !strchr(text, ' ') ? strstr(names, text) : NULL;
  if (!found || found[-1] != ' ' || found[strlen(text)] != ' ')
    raise_error(classes.argument_error, "Invalid type name!");
  return (NumberType){(int)strtol(text + 1, NULL, 10) / 8, ascii_is_upper(*text), strchr("sS", *text),
                      strchr("fF", *text)};
}

static void check_room(Value self, NumberType type, int64_t offset) {
  int64_t size = extent_of(self)->size;
  if (offset > size - type.size)
    raise_error(classes.argument_error, "Type extends beyond end of buffer! (offset=%ld > size=%ld)", offset, size);
}

static int place_of(NumberType type, int significance) {
  return type.is_big_endian ? type.size - 1 - significance : significance;
}

static Value load(Value self, NumberType type, int64_t offset) {
  check_room(self, type, offset);
  const char *bytes = buffer_bytes(self, offset, type.size);
  unsigned __int128 bits =
      type.is_signed && (int8_t)bytes[place_of(type, type.size - 1)] < 0 ? ~(unsigned __int128)0 : 0;
  for (int i = type.size - 1; i >= 0; i--) bits = bits << 8 | (uint8_t)bytes[place_of(type, i)];
  uint64_t low = (uint64_t)bits, high = (uint64_t)(bits >> 64);
  if (type.is_float && type.size == sizeof(double)) return value_from_double(double_from_bits(low));
  if (type.is_float)
    return value_from_double((union {
                               uint32_t bits;
                               float number;
                             }){(uint32_t)low}
                                 .number);
  if (type.size <= (int)sizeof low) return type.is_signed ? integer_from_int64((int64_t)low) : integer_from_uint64(low);
  Value upper = type.is_signed ? integer_from_int64((int64_t)high) : integer_from_uint64(high);
  return integer_add(integer_shift(upper, 64), integer_from_uint64(low));
}

static unsigned __int128 bits_of(NumberType type, Value number) {
  if (type.is_float && type.size == sizeof(double)) return double_bits(value_to_double(number));
  if (type.is_float)
    return (union {
             float number;
             uint32_t bits;
           }){(float)value_to_double(number)}
        .bits;
  Value integer = value_to_integer(number);
  if (integer_magnitude_bits(integer) > (uint64_t)max_int(type.size, 4) * 8)
    raise_error(classes.range_error, "integer %s too big for the type", inspect_text(integer));
  return (unsigned __int128)integer_low_bits(integer_shift(integer, -64)) << 64 | integer_low_bits(integer);
}

/* Returns the offset after it. */
static int64_t store(Value self, NumberType type, int64_t offset, Value number) {
  unsigned __int128 bits = bits_of(type, number);
  buffer_writable_bytes(self, 0, 0);
  check_room(self, type, offset);
  char *bytes = buffer_writable_bytes(self, offset, type.size);
  for (int i = 0; i < type.size; i++, bits >>= 8) bytes[place_of(type, i)] = (char)bits;
  return offset + type.size;
}

static Value buffer_get_value(Value self, Value type, Value offset) {
  return load(self, type_from(type), buffer_amount(offset, "Offset"));
}

static Value buffer_set_value(Value self, Value type, Value offset, Value number) {
  return value_from_int(store(self, type_from(type), buffer_amount(offset, "Offset"), number));
}

static void check_list(Value list, const char *name) {
  if (!value_is_array(list)) raise_error(classes.argument_error, "Argument %s should be an array!", name);
}

static Value buffer_get_values(Value self, Value types, Value start) {
  int64_t offset = buffer_amount(start, "Offset");
  check_list(types, "buffer_types");
  Value numbers = array_new();
  for (int64_t i = 0; i < array_size(types); i++) {
    NumberType type = type_from(array_at(types, i));
    array_push(numbers, load(self, type, offset));
    offset += type.size;
  }
  return numbers;
}

static Value buffer_set_values(Value self, Value types, Value start, Value numbers) {
  check_list(types, "buffer_types");
  check_list(numbers, "values");
  if (array_size(types) != array_size(numbers))
    raise_error(classes.argument_error, "Argument buffer_types and values should have the same length!");
  int64_t offset = buffer_amount(start, "Offset");
  for (int64_t i = 0; i < array_size(types); i++)
    offset = store(self, type_from(array_at(types, i)), offset, array_at(numbers, i));
  return value_from_int(offset);
}

/* From (offset, count). The span's length is a count of numbers. */
static Span run_from(Value self, NumberType type, Args args) {
  Span run = span_from(args_at(args, 0, VALUE_NIL), args_at(args, 1, VALUE_NIL), extent_of(self)->size);
  if (value_is_nil(args_at(args, 1, VALUE_NIL))) run.length /= type.size;
  return run;
}

static Value enumerator_of(Value self, Symbol method, Args args) {
  Value all = ARRAY_OF(value_from_symbol(method));
  array_append_values(all, args.values, args.count);
  return call_method(self, SYM("to_enum"), (Args){array_items(all), args.count + 1, false}, NO_BLOCK);
}

static Value buffer_each(Value self, Args args, Block block) {
  if (!block_is_given(block)) return enumerator_of(self, SYM("each"), args);
  NumberType type = type_from(args_at(args, 0, value_from_symbol(SYM("U8"))));
  for (Span run = run_from(self, type, args_drop(args, args.count > 0)); run.length--; run.offset += type.size)
    yield2(block, value_from_int(run.offset), load(self, type, run.offset));
  return self;
}

static Value buffer_each_byte(Value self, Args args, Block block) {
  if (!block_is_given(block)) return enumerator_of(self, SYM("each_byte"), args);
  NumberType type = {.size = 1};
  for (Span run = run_from(self, type, args); run.length--; run.offset++) yield1(block, load(self, type, run.offset));
  return self;
}

static Value buffer_values(Value self, Args args, UNUSED Block block) {
  NumberType type = type_from(args_at(args, 0, value_from_symbol(SYM("U8"))));
  Value numbers = array_new();
  for (Span run = run_from(self, type, args_drop(args, args.count > 0)); run.length--; run.offset += type.size)
    array_push(numbers, load(self, type, run.offset));
  return numbers;
}

static Value buffer_size_of(UNUSED Value class, Value types) {
  if (!value_is_array(types)) return value_from_int(type_from(types).size);
  int64_t total = 0;
  for (int64_t i = 0; i < array_size(types); i++) total += type_from(array_at(types, i)).size;
  return value_from_int(total);
}

static const MethodDef methods[] = {
    {"get_value", .fn2 = buffer_get_value},    {"set_value", .fn3 = buffer_set_value},
    {"get_values", .fn2 = buffer_get_values},  {"set_values", .fn3 = buffer_set_values},
    {"each", .fn = buffer_each, .max = 3},     {"each_byte", .fn = buffer_each_byte, .max = 2},
    {"values", .fn = buffer_values, .max = 3}, {0},
};

static const MethodDef class_methods[] = {{"size_of", .fn1 = buffer_size_of}, {0}};

void buffer_values_init(void) {
  define_methods(buffer_class, methods);
  define_singleton_methods(buffer_class, class_methods);
}
