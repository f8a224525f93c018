/* Random, Kernel#rand and Kernel#srand. The class itself stands for the default generator, which is seeded when it
 * is first used, and again in a forked child. */
#include "core/random/random.h"

#include <errno.h>
#include <math.h>
#include <pthread.h>
#include <sys/random.h>

#include "base/stop.h"
#include "core/builtin.h"
#include "core/numeric/numeric.h"
#include "core/random/twister.h"
#include "object/range.h"

typedef struct {
  Data data;
  Value seed; /* false until it is seeded. */
  Twister twister;
} Random;

static void trace_random(void *random) { heap_mark(((Random *)random)->seed); }
static const DataType random_type = {"Random", .trace = trace_random};
static Class *random_class;
static Random *default_random;

/* Seeding */

static void fill_with_entropy(char *bytes, int64_t size) {
  enum { MOST_AT_ONCE = 256 };
  for (int64_t done = 0; done < size; done += MOST_AT_ONCE) {
    if (getentropy(bytes + done, min_int(size - done, MOST_AT_ONCE)) != 0) raise_errno(errno, "getentropy");
  }
}

static Value random_new_seed(UNUSED Value self) {
  uint32_t words[4];
  fill_with_entropy((char *)words, sizeof words);
  return integer_from_words(words, COUNT_OF(words), false);
}

static NOINLINE void reseed(Random *random, Args args) {
  Value seed = args.count ? value_to_integer(args.values[0]) : random_new_seed(VALUE_NIL);
  twister_seed(&random->twister, seed);
  value_store(random, &random->seed, seed);
}

static Value random_allocate(Class *class) { return (Value)data_allocate(class, &random_type, sizeof(Random)); }

/* `self` if it is a Random, otherwise the default one. */
static inline Random *generator_of(Value self) {
  Random *random = value_is_data(self, &random_type) ? (Random *)self : default_random;
  if (UNLIKELY(!random->seed)) reseed(random, NO_ARGS);
  return random;
}

static Twister *twister_of(Value self) { return &generator_of(self)->twister; }
static void forget_default_seed(void) { default_random->seed = VALUE_FALSE; }
static Value random_seed(Value self) { return generator_of(self)->seed; }

static Value random_initialize(Value self, Args args, UNUSED Block block) {
  check_not_frozen(self);
  reseed((Random *)self, args);
  return self;
}

static Value random_srand(UNUSED Value self, Args args, UNUSED Block block) {
  Value previous = random_seed(VALUE_NIL);
  reseed(default_random, args);
  return previous;
}

static Value random_initialize_copy(Value self, Value other) {
  check_not_frozen(self);
  if (!value_is_data(other, &random_type)) {
    raise_error(classes.type_error, "initialize_copy should take same class object");
  }
  Random *random = (Random *)self;
  random->twister = *twister_of(other);
  value_store(random, &random->seed, random_seed(other));
  return self;
}

static Value random_equal(Value self, Value other) {
  if (real_class_of(self) != real_class_of(other)) return VALUE_FALSE;
  bool same_state = memcmp(twister_of(self), twister_of(other), sizeof(Twister)) == 0;
  return value_from_bool(same_state && values_equal(random_seed(self), random_seed(other)));
}

/* Drawing. These answer nil when there is nothing to draw from. */

static Value draw_fraction(Twister *twister) { return value_from_double(twister_fraction(twister, true)); }

static Value draw_integer(Twister *twister, Value end, bool excludes_end) {
  Value limit = integer_subtract(end, value_from_int(excludes_end));
  return integer_sign(limit) < 0 ? VALUE_NIL : twister_integer(twister, limit);
}

static double finite_double(Value number) {
  double d = value_to_double(number);
  if (!isfinite(d)) raise_errno(EDOM, NULL);
  return d;
}

static Value draw_float_between(Twister *twister, double low, double high, bool excludes_end) {
  if (low >= high) return low == high && !excludes_end ? value_from_double(low) : VALUE_NIL;
  double fraction = twister_fraction(twister, excludes_end);
  if (isfinite(high - low)) return value_from_double(fraction * (high - low) + low);
  return value_from_double((fraction - 0.5) * (high / 2 - low / 2) * 2 + (high / 2 + low / 2));
}

/* VALUE_UNDEF if the ends cannot be subtracted. */
static Value draw_from_range(Twister *twister, const Range *range) {
  Value low = range->begin, high = range->end;
  bool excludes_end = value_is_truthy(range->excludes_end);
  if (value_is_nil(low) || value_is_nil(high)) raise_errno(EDOM, NULL);
  if (value_is_float(low) || value_is_float(high)) {
    return draw_float_between(twister, finite_double(low), finite_double(high), excludes_end);
  }
  if (value_is_fixnum(low) && value_is_fixnum(high) && KEEPS_BUILTIN(integer, "-") && KEEPS_BUILTIN(integer, "+")) {
    Value offset = draw_integer(twister, integer_subtract(high, low), excludes_end);
    return value_is_nil(offset) ? offset : integer_add(low, offset);
  }
  Value width = call_if_responds(high, SYM("-"), ARGS(low));
  if (width == VALUE_UNDEF) return width;
  Value offset = value_is_float(width) ? draw_float_between(twister, 0, finite_double(width), excludes_end)
                                       : draw_integer(twister, value_to_integer(width), excludes_end);
  return value_is_nil(offset) ? offset : call1(low, SYM("+"), offset);
}

static Value draw(Twister *twister, Value bound) {
  if (value_is_nil(bound)) return VALUE_NIL;
  if (value_is_float(bound)) return draw_float_between(twister, 0, float_value(bound) ? finite_double(bound) : 1, true);
  Value drawn = value_is_range(bound) ? draw_from_range(twister, as_range(bound)) : VALUE_UNDEF;
  return drawn == VALUE_UNDEF ? draw_integer(twister, value_to_integer(bound), true) : drawn;
}

static NORETURN void raise_invalid_bound(Value bound) {
  raise_error(classes.argument_error, "invalid argument - %s", string_bytes(value_to_s(bound)));
}

static Value random_rand(Value self, Args args, UNUSED Block block) {
  if (!args.count) return draw_fraction(twister_of(self));
  Value drawn = draw(twister_of(self), args.values[0]);
  if (value_is_nil(drawn)) raise_invalid_bound(args.values[0]);
  return drawn;
}

static Value random_number(Value self, Args args, UNUSED Block block) {
  Value bound = args_at(args, 0, VALUE_NIL);
  if (!value_is_nil(bound) && !value_is_range(bound) && !responds_to(bound, SYM("to_int"), true)) {
    raise_invalid_bound(bound);
  }
  Value drawn = draw(twister_of(self), bound);
  return value_is_nil(drawn) ? draw_fraction(twister_of(self)) : drawn;
}

static Value kernel_rand(UNUSED Value self, Args args, UNUSED Block block) {
  Twister *twister = twister_of(VALUE_NIL);
  Value bound = args_at(args, 0, VALUE_NIL);
  if (value_is_range(bound)) return draw(twister, bound);
  Value drawn = value_is_nil(bound) ? VALUE_NIL : draw_integer(twister, integer_abs(value_to_integer(bound)), true);
  return value_is_nil(drawn) ? draw_fraction(twister) : drawn;
}

int64_t random_index(Value generator, int64_t count) {
  if (generator == VALUE_UNDEF || generator == (Value)random_class || value_is_data(generator, &random_type)) {
    return twister_small_integer(twister_of(generator), (uint32_t)(count - 1));
  }
  Value answer = call_public(generator, SYM("rand"), ARGS(value_from_int(count)), NO_BLOCK);
  int64_t index = value_to_index(value_to_integer(answer));
  if (index < 0 || index >= count) {
    raise_error(classes.range_error, "random number too %s %lld", index < 0 ? "small" : "big", (long long)index);
  }
  return index;
}

/* Bytes */

static Value blank_bytes(Value count) {
  int64_t size = value_to_index(value_to_integer(count));
  if (size < 0) raise_error(classes.argument_error, "negative string size (or size too big)");
  Value string = string_with_capacity(size, ENCODING_BINARY);
  string_append_repeated(string, 0, size);
  return string;
}

static Value random_bytes(Value self, Value count) {
  Value string = blank_bytes(count);
  Twister *twister = twister_of(self);
  char *bytes = string_writable(string, string_bytesize(string));
  uint32_t word = 0;
  for (int64_t i = 0; i < string_bytesize(string); i++) {
    if (i % STOP_INTERVAL == 0) stop_if_asked();
    word = i % 4 ? word >> 8 : twister_word(twister);
    bytes[i] = (char)word;
  }
  return string;
}

static Value random_urandom(UNUSED Value self, Value count) {
  Value string = blank_bytes(count);
  fill_with_entropy(string_writable(string, string_bytesize(string)), string_bytesize(string));
  return string;
}

/* Marshal */

static Value random_state(Value self) { return twister_export(twister_of(self)); }
static Value random_left(Value self) { return value_from_int(twister_left(twister_of(self))); }
static Value random_marshal_dump(Value self) {
  return ARRAY_OF(random_state(self), random_left(self), random_seed(self));
}

static Value random_marshal_load(Value self, Value state) {
  check_not_frozen(self);
  if (!value_is_array(state) || array_size(state) != 3) raise_error(classes.argument_error, "wrong dump data");
  Value words = value_to_integer(array_at(state, 0)), seed = value_to_integer(array_at(state, 2));
  int64_t left = value_to_index(array_at(state, 1));
  if (left < 1 || left > TWISTER_WORDS) raise_error(classes.argument_error, "wrong value");
  Random *random = (Random *)self;
  twister_import(&random->twister, words, (int)left);
  value_store(random, &random->seed, seed);
  return self;
}

static const MethodDef generator_methods[] = {
    {"rand", .fn = random_rand, .max = 1},
    {"random_number", .fn = random_number, .max = 1},
    {"bytes", .fn1 = random_bytes},
    {"seed", .fn0 = random_seed},
    {0},
};

static const MethodDef methods[] = {
    {"initialize", .fn = random_initialize, .max = 1, .visibility = VISIBILITY_PRIVATE},
    {"initialize_copy", .fn1 = random_initialize_copy, .visibility = VISIBILITY_PRIVATE},
    {"state", .fn0 = random_state, .visibility = VISIBILITY_PRIVATE},
    {"left", .fn0 = random_left, .visibility = VISIBILITY_PRIVATE},
    {"marshal_dump", .fn0 = random_marshal_dump, .visibility = VISIBILITY_PRIVATE},
    {"marshal_load", .fn1 = random_marshal_load, .visibility = VISIBILITY_PRIVATE},
    {"==", .fn1 = random_equal},
    {0},
};

static const MethodDef singleton_methods[] = {
    {"srand", .fn = random_srand, .max = 1},
    {"new_seed", .fn0 = random_new_seed},
    {"urandom", .fn1 = random_urandom},
    {0},
};

static const MethodDef kernel_functions[] = {
    {"rand", .fn = kernel_rand, .max = 1},
    {"srand", .fn = random_srand, .max = 1},
    {0},
};

void random_init(void) {
  random_class = define_class(classes.object, "Random", classes.object);
  random_class->allocator = random_allocate;
  heap_add_root(&default_random);
  default_random = (Random *)random_allocate(random_class);
  pthread_atfork(NULL, NULL, forget_default_seed);
  define_methods(random_class, generator_methods);
  define_methods(random_class, methods);
  define_singleton_methods(random_class, generator_methods);
  define_singleton_methods(random_class, singleton_methods);
  define_module_functions(classes.kernel, kernel_functions);
  shuffle_init();
}
