/* Array#shuffle and Array#sample. A generator may be Ruby code that changes the array, so no pointer into it is
 * kept across a draw. */
#include "base/stop.h"
#include "core/random/random.h"

/* Up to this many, a sample is drawn without copying the array. */
enum { SMALL_SAMPLE = 10 };

static Value take_generator(Args *args, int most_arguments) {
  Value generator = VALUE_UNDEF;
  take_keywords(args, (const char *const[]){"random", NULL}, &generator);
  if (args->count > most_arguments) raise_arity(args->count, 0, most_arguments);
  return generator;
}

static Value copy_of(Value array) { return array_from_values(array_items(array), array_size(array)); }

static void swap_items(Value array, int64_t i, int64_t j) {
  Value item = array_at(array, i);
  array_put(array, i, array_at(array, j));
  array_put(array, j, item);
}

static Value array_shuffle_in_place(Value self, Args args, UNUSED Block block) {
  Value generator = take_generator(&args, 0);
  check_not_frozen(self);
  int64_t size = array_size(self);
  for (int64_t left = size; left > 1; left--) {
    stop_if_asked();
    int64_t chosen = random_index(generator, left);
    if (array_size(self) != size) raise_error(classes.runtime_error, "modified during shuffle");
    swap_items(self, left - 1, chosen);
  }
  return self;
}

static Value array_shuffle(Value self, Args args, Block block) {
  return array_shuffle_in_place(copy_of(self), args, block);
}

/* Each draw is a rank among the indexes not yet taken. */
static Value small_sample(Value array, int64_t count, Value generator) {
  int64_t size = array_size(array), taken[SMALL_SAMPLE]; /* In ascending order. */
  Value sample = array_with_capacity(count);
  for (int64_t i = 0; i < count; i++) {
    int64_t index = random_index(generator, size - i), place = 0;
    for (; place < i && taken[place] <= index; place++) index++;
    memmove(taken + place + 1, taken + place, (i - place) * sizeof *taken);
    taken[place] = index;
    if (index < array_size(array)) array_push(sample, array_at(array, index));
  }
  return sample;
}

static Value large_sample(Value array, int64_t count, Value generator) {
  Value pool = copy_of(array);
  for (int64_t i = 0; i < count; i++) swap_items(pool, i, i + random_index(generator, array_size(pool) - i));
  return array_from_values(array_items(pool), count);
}

static Value array_sample(Value self, Args args, UNUSED Block block) {
  Value generator = take_generator(&args, 1);
  if (!args.count) return array_at(self, array_size(self) > 1 ? random_index(generator, array_size(self)) : 0);
  int64_t count = value_to_index(args.values[0]);
  if (count < 0) raise_error(classes.argument_error, "negative sample number");
  count = min_int(count, array_size(self));
  return count <= SMALL_SAMPLE ? small_sample(self, count, generator) : large_sample(self, count, generator);
}

static const MethodDef methods[] = {
    {"shuffle", .fn = array_shuffle, .max = ARITY_UNLIMITED},
    {"shuffle!", .fn = array_shuffle_in_place, .max = ARITY_UNLIMITED},
    {"sample", .fn = array_sample, .max = ARITY_UNLIMITED},
    {0},
};

void shuffle_init(void) { define_methods(classes.array, methods); }
