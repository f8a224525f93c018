/* What the collections share, and the primitives under lib/core/enumerable.rb. */
#include "core/array/array.h"
#include "core/builtin.h"
#include "core/hash/hash.h"

/* Whether `source` is an Array whose `each` is the built-in one, so that a loop over its items may stand in. */
static Value primitive_iterates_as_array(UNUSED Value self, Value source) {
  return value_from_bool(class_id_of(source) == CLASS_ID_array && KEEPS_BUILTIN(array, "each"));
}

/* Whether `source.each` is known to yield one value at a time. */
static Value primitive_yields_singly(UNUSED Value self, Value source) {
  switch (class_id_of(source)) {
  case CLASS_ID_array: return value_from_bool(KEEPS_BUILTIN(array, "each"));
  case CLASS_ID_range: return value_from_bool(KEEPS_BUILTIN(range, "each"));
  case CLASS_ID_hash: return value_from_bool(KEEPS_BUILTIN(hash, "each"));
  default: return VALUE_FALSE;
  }
}

Value value_dig(Value object, Args keys) {
  for (; keys.count; keys = args_drop(keys, 1)) {
    if (class_id_of(object) == CLASS_ID_hash && KEEPS_BUILTIN(hash, "dig"))
      object = hash_get(object, keys.values[0]);
    else if (class_id_of(object) == CLASS_ID_array && KEEPS_BUILTIN(array, "dig"))
      object = array_item_at(object, keys.values[0]);
    else
      break;
  }
  if (keys.count == 0 || value_is_nil(object)) return object;
  Value found = call_if_responds(object, SYM("dig"), (Args){keys.values, keys.count, false});
  if (found == VALUE_UNDEF) raise_error(classes.type_error, "%s does not have #dig method", class_text(object));
  return found;
}

static Value primitive_is_builtin(UNUSED Value self, Value receiver, Value name) {
  return value_from_bool(method_is_builtin(receiver, symbol_value(name)));
}

static Value primitive_equal(UNUSED Value self, Value a, Value b) { return value_from_bool(values_equal(a, b)); }
static Value primitive_index(UNUSED Value self, Value number) { return integer_from_int64(value_to_index(number)); }
static Value primitive_integer(UNUSED Value self, Value number) { return value_to_integer(number); }

/* Whether the block insists on two arguments, so that it will not take a pair apart by itself. */
static Value primitive_is_lambda_of_two(UNUSED Value self, UNUSED Args args, Block block) {
  bool is_lambda = !block_is_literal(block) && value_is_proc(block.word) && proc_is_lambda(block.word);
  return value_from_bool(is_lambda && call0(block.word, SYM("arity")) == value_from_int(2));
}

static Value primitive_size_if_known(UNUSED Value self, Value source) {
  Value size = call_if_responds(source, SYM("size"), NO_ARGS);
  return size == VALUE_UNDEF ? VALUE_NIL : size;
}

static Value primitive_apply(UNUSED Value self, Value receiver, Value name, Value argument) {
  return call_public(receiver, symbol_value(name), ARGS(argument), NO_BLOCK);
}

/* Primitive.array_fold(array, total, start, name): inject by an operator's name, from the item at `start`. */
static Value primitive_fold(UNUSED Value self, Args args, UNUSED Block block) {
  Value array = args.values[0], total = args.values[1], name = args.values[3];
  int64_t i = fixnum_value(args.values[2]);
  if (name == value_from_symbol(SYM("+")) && value_is_fixnum(total) && KEEPS_BUILTIN(integer, "+"))
    i = array_add_fixnums(array, i, &total);
  for (; i < array_size(array); i++) total = primitive_apply(self, total, name, array_at(array, i));
  return total;
}

static Value primitive_note_unused_block(UNUSED Value self) {
  warn("given block not used");
  return VALUE_NIL;
}

static Value primitive_default_unused(UNUSED Value self) {
  warn("block supersedes default value argument");
  return VALUE_NIL;
}

/* The Hash that Enumerable#tally was given to count in. */
static Value primitive_tally_target(UNUSED Value self, Value argument) {
  Value hash = value_to_hash(argument);
  check_not_frozen(hash);
  return hash;
}

static Value primitive_tally(UNUSED Value self, Value hash, Value item) {
  Value *slot = hash_slot(hash, item, value_from_int(0)), count = *slot;
  if (value_is_fixnum(count) && fixnum_value(count) < FIXNUM_MAX) {
    *slot = value_from_int(fixnum_value(count) + 1);
    return hash;
  }
  if (!value_is_integer(count))
    raise_error(classes.type_error, "wrong argument type %s (expected Integer)", described_text(count));
  hash_store(hash, item, call0(count, SYM("succ")));
  return hash;
}

static Value primitive_add_to_group(UNUSED Value self, Value groups, Value key, Value item) {
  Value group = hash_lookup(groups, key);
  if (group == VALUE_UNDEF)
    hash_store(groups, key, ARRAY_OF(item));
  else
    array_push(value_to_ary(group), item);
  return groups;
}

static const MethodDef enumerable_primitives[] = {
    {"iterates_as_array?", .fn1 = primitive_iterates_as_array, .effects = EFFECTS_LEAF},
    {"yields_singly?", .fn1 = primitive_yields_singly, .effects = EFFECTS_LEAF},
    {"builtin_method?", .fn2 = primitive_is_builtin, .effects = EFFECTS_LEAF},
    {"values_equal?", .fn2 = primitive_equal},
    {"to_index", .fn1 = primitive_index},
    {"to_integer", .fn1 = primitive_integer},
    {"lambda_of_two?", .fn = primitive_is_lambda_of_two},
    {"size_if_known", .fn1 = primitive_size_if_known},
    {"apply_operator", .fn3 = primitive_apply},
    {"array_fold", .fn = primitive_fold, .min = 4, .max = 4},
    {"warn_block_unused", .fn0 = primitive_note_unused_block},
    {"warn_default_unused", .fn0 = primitive_default_unused},
    {"tally_target", .fn1 = primitive_tally_target},
    {"tally_item", .fn2 = primitive_tally},
    {"add_to_group", .fn3 = primitive_add_to_group},
    {0},
};

void enumerable_init(void) { define_primitives(enumerable_primitives); }
