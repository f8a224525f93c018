/* The module Marshal: its arguments, and the hooks of Encoding. */
#include "core/marshal/marshal.h"

#include "core/numeric/numeric.h"

static NORETURN void raise_io_needed(void) { raise_error(classes.type_error, "instance of IO needed"); }

/* Marshal.dump(value, io = nil, limit = -1), where the limit may also come second. */
static Value module_dump(UNUSED Value self, Args args, UNUSED Block block) {
  bool has_io = args.count == 3 || (args.count == 2 && !value_is_fixnum(args.values[1]));
  Value limit = args_at(args, has_io ? 2 : 1, VALUE_NIL);
  int depth = value_is_nil(limit) ? -1 : value_to_int32(limit);
  if (!has_io) return marshal_dump(args.values[0], depth);
  Value io = args.values[1];
  if (!responds_to(io, SYM("write"), false)) raise_io_needed();
  call_if_responds(io, SYM("binmode"), NO_ARGS);
  call1(io, SYM("write"), marshal_dump(args.values[0], depth));
  return io;
}

static Value source_from(Value source) {
  Value string = string_if_possible(source);
  if (!value_is_nil(string)) return string_frozen(string);
  if (!responds_to(source, SYM("getbyte"), false) || !responds_to(source, SYM("read"), false)) raise_io_needed();
  call_if_responds(source, SYM("binmode"), NO_ARGS);
  return source;
}

/* Marshal.load(source, proc = nil, freeze: false) */
static Value module_load(UNUSED Value self, Args args, UNUSED Block block) {
  Value freeze = VALUE_UNDEF;
  take_keywords(&args, (const char *const[]){"freeze", NULL}, &freeze);
  if (args.count < 1 || args.count > 2) raise_arity(args.count, 1, 2);
  return marshal_load(source_from(args.values[0]), args_at(args, 1, VALUE_NIL),
                      freeze != VALUE_UNDEF && value_is_truthy(freeze));
}

static Value encoding_dump(Value self, UNUSED Args args, UNUSED Block block) { return call0(self, SYM("name")); }
static Value encoding_load(UNUSED Value class, Value name) { return encoding_object(value_to_encoding(name)); }

static const MethodDef functions[] = {{"dump", .fn = module_dump, .min = 1, .max = 3}, {0}};
static const MethodDef singleton_methods[] = {
    {"load", .fn = module_load, .max = ARITY_UNLIMITED},
    {"restore", .fn = module_load, .max = ARITY_UNLIMITED},
    {0},
};
static const MethodDef encoding_methods[] = {{"_dump", .fn = encoding_dump, .max = 1}, {0}};
static const MethodDef encoding_singleton_methods[] = {{"_load", .fn1 = encoding_load}, {0}};

void marshal_init(void) {
  Class *marshal = define_module(classes.object, "Marshal");
  define_constant(marshal, "MAJOR_VERSION", value_from_int(MARSHAL_MAJOR));
  define_constant(marshal, "MINOR_VERSION", value_from_int(MARSHAL_MINOR));
  define_module_functions(marshal, functions);
  define_singleton_methods(marshal, singleton_methods);
  Class *encoding = real_class_of(encoding_object(ENCODING_BINARY));
  define_methods(encoding, encoding_methods);
  define_singleton_methods(encoding, encoding_singleton_methods);
  marshal_time_init();
}
