/* Kernel's set-up: its global functions that belong to no larger idea, the version constants and the primitives. */
#include "core/kernel/kernel.h"

#include "vm/global.h"

#define RUBY_RELEASE_DATE "2026-07-14"

const char ruby_description[] = "rutile " RUTILE_VERSION " (like ruby " RUBY_VERSION ") [" RUTILE_PLATFORM "]";

static Value kernel_array(UNUSED Value self, Value value) {
  Value array = convert_if_possible(value, TYPE_ARRAY, "Array", SYM("to_ary"));
  if (value_is_nil(array)) array = convert_if_possible(value, TYPE_ARRAY, "Array", SYM("to_a"));
  return value_is_nil(array) ? ARRAY_OF(value) : array;
}

static Value kernel_string(UNUSED Value self, Value value) {
  Value string = convert_if_possible(value, TYPE_STRING, "String", SYM("to_str"));
  return value_is_nil(string) ? convert_to(value, TYPE_STRING, "String", SYM("to_s")) : string;
}

static Value kernel_hash(UNUSED Value self, Value value) {
  if (value_is_nil(value)) return hash_new();
  Value hash = convert_if_possible(value, TYPE_HASH, "Hash", SYM("to_hash"));
  if (!value_is_nil(hash)) return hash;
  if (value_is_array(value) && array_size(value) == 0) return hash_new();
  raise_error(classes.type_error, "can't convert %s into Hash", class_text(value));
}

static Value kernel_global_variables(UNUSED Value self) { return global_names(); }

static const MethodDef functions[] = {
    {"Array", .fn1 = kernel_array},
    {"String", .fn1 = kernel_string},
    {"Hash", .fn1 = kernel_hash},
    {"global_variables", .fn0 = kernel_global_variables},
    {0},
};

static Value primitive_is_fixnum(UNUSED Value self, Value v) { return value_from_bool(value_is_fixnum(v)); }
static Value primitive_is_array(UNUSED Value self, Value v) { return value_from_bool(value_is_array(v)); }
static Value primitive_are_same(UNUSED Value self, Value a, Value b) { return value_from_bool(a == b); }
static Value primitive_to_name(UNUSED Value self, Value v) { return value_from_symbol(value_to_name(v)); }

static Value primitive_check_not_frozen(UNUSED Value self, Value object) {
  check_not_frozen(object);
  return object;
}

static Value primitive_allocate(UNUSED Value self, Value class) { return allocate_instance(as_class(class)); }

static Value primitive_warn_deprecated(UNUSED Value self, Value message) {
  warn_deprecated("%s", string_bytes(message));
  return VALUE_NIL;
}

static Value primitive_hidden(UNUSED Value self, Value object, Value name) {
  return variable_get(object, symbol_value(name));
}

static Value primitive_set_hidden(UNUSED Value self, Value object, Value name, Value value) {
  variable_set(object, symbol_value(name), value);
  return value;
}

/* guard_recursion calls its body before anything else can run, so one variable is enough to hand the block over. */
static Block guarded_block;

static Value yield_guarded(UNUSED Value object, UNUSED Value other, bool recursive) {
  return yield1(guarded_block, value_from_bool(recursive));
}

/* Primitive.guard_recursion(operation, object) { |recursive| ... } */
static Value primitive_guard_recursion(UNUSED Value self, Args args, Block block) {
  guarded_block = block;
  return guard_recursion(symbol_value(args.values[0]), args.values[1], VALUE_NIL, yield_guarded);
}

static const MethodDef primitives[] = {
    {"fixnum?", .fn1 = primitive_is_fixnum, .effects = EFFECTS_LEAF},
    {"array?", .fn1 = primitive_is_array, .effects = EFFECTS_LEAF},
    {"same?", .fn2 = primitive_are_same, .effects = EFFECTS_LEAF},
    {"to_name", .fn1 = primitive_to_name},
    {"check_not_frozen", .fn1 = primitive_check_not_frozen},
    {"hidden", .fn2 = primitive_hidden, .effects = EFFECTS_LEAF},
    {"allocate", .fn1 = primitive_allocate},
    {"warn_deprecated", .fn1 = primitive_warn_deprecated},
    {"set_hidden", .fn3 = primitive_set_hidden},
    {"guard_recursion", .fn = primitive_guard_recursion, .min = 2, .max = 2},
    {0},
};

static Value frozen_text(const char *text) {
  return object_freeze(string_new(text, (int64_t)strlen(text), ENCODING_US_ASCII));
}

/* Both Ruby::NAME and RUBY_NAME. */
static void define_fact(Class *ruby, const char *name, Value value) {
  define_constant(ruby, name, value);
  define_constant(classes.object, string_bytes(string_printf("RUBY_%s", name)), value);
}

static void define_version_constants(void) {
  Class *ruby = define_module(classes.object, "Ruby");
  define_fact(ruby, "VERSION", frozen_text(RUBY_VERSION));
  define_fact(ruby, "ENGINE", frozen_text("ruby"));
  define_fact(ruby, "ENGINE_VERSION", frozen_text(RUBY_VERSION));
  define_fact(ruby, "RELEASE_DATE", frozen_text(RUBY_RELEASE_DATE));
  define_fact(ruby, "PLATFORM", frozen_text(RUTILE_PLATFORM));
  define_fact(ruby, "REVISION", frozen_text("rutile-" RUTILE_VERSION));
  define_fact(ruby, "COPYRIGHT", frozen_text("rutile - Copyright (C) the Rutile authors"));
  define_fact(ruby, "DESCRIPTION", frozen_text(ruby_description));
  define_fact(ruby, "PATCHLEVEL", value_from_int(0));
  define_constant(define_module(classes.object, "Rutile"), "VERSION", frozen_text(RUTILE_VERSION));
}

void kernel_init(void) {
  kernel_object_init();
  kernel_copy_init();
  kernel_variables_init();
  kernel_control_init();
  kernel_global_traces_init();
  kernel_warning_init();
  kernel_immediates_init();
  define_module_functions(classes.kernel, functions);
  define_primitives(primitives);
  define_version_constants();
}
