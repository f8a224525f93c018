/* Proc. Calling one is the VM's work, and currying and composing are in lib/core/proc.rb. */
#include "core/proc/proc.h"

#include "core/kernel/kernel.h"
#include "object/hashing.h"

Value proc_from_required_block(Block block) {
  if (!block_is_given(block)) raise_error(classes.argument_error, "tried to create Proc object without a block");
  return proc_from_block(block, false);
}

/* A Proc of `class` with the same body and no variables. */
static Value proc_twin(Value original, const Class *class) {
  Proc *twin = object_allocate(class, TYPE_PROC, sizeof(Proc));
  twin->object.header.flags |= value_header(original)->flags & PROC_LAMBDA;
  twin->body = as_proc(original)->body;
  twin->function = as_proc(original)->function;
  twin->data = as_proc(original)->data;
  return (Value)twin;
}

static Value proc_create(Value class, Args args, Block block) {
  Value proc = proc_from_required_block(block);
  if (real_class_of(proc) != as_class(class)) proc = proc_twin(proc, as_class(class));
  if (as_class(class) != classes.proc) call_method(proc, SYM("initialize"), args, block);
  return proc;
}

static Value kernel_proc(UNUSED Value self, UNUSED Args args, Block block) { return proc_from_required_block(block); }

static Value kernel_lambda(UNUSED Value self, UNUSED Args args, Block block) {
  if (block_is_literal(block)) return proc_from_block(block, true);
  Value proc = proc_from_required_block(block);
  if (!proc_is_lambda(proc)) raise_error(classes.argument_error, "the lambda method requires a literal block");
  return proc;
}

static Value proc_dup(Value self) { return object_finish_dup(proc_twin(self, real_class_of(self)), self); }

static Value proc_clone(Value self, Args args, UNUSED Block block) {
  return object_finish_clone(proc_twin(self, real_class_of(self)), self, args);
}

static Value proc_to_proc(Value self) { return self; }
static Value proc_lambda(Value self) { return value_from_bool(proc_is_lambda(self)); }
static Value proc_get_arity(Value self) { return value_from_int(proc_arity(self)); }
static Value proc_source_location(Value self) { return routine_source_location(proc_routine(self)); }

static Value proc_get_parameters(Value self, Args args, UNUSED Block block) {
  Value lambda = VALUE_UNDEF;
  take_keywords(&args, (const char *const[]){"lambda", NULL}, &lambda);
  if (args.count > 0) raise_arity(args.count, 0, 0);
  return proc_parameters(self, lambda == VALUE_UNDEF || value_is_nil(lambda) ? proc_is_lambda(self)
                                                                             : value_is_truthy(lambda));
}

static Value proc_equal(Value self, Value other) {
  if (!value_is_proc(other) || real_class_of(self) != real_class_of(other)) return VALUE_FALSE;
  const Proc *a = as_proc(self);
  const Proc *b = as_proc(other);
  return value_from_bool(a->body.word == b->body.word && a->function == b->function && a->data == b->data &&
                         proc_is_lambda(self) == proc_is_lambda(other));
}

static Value proc_hash(Value self) {
  return value_from_int((int64_t)hash_combine(hash_word(as_proc(self)->body.word), as_proc(self)->data) >> 1);
}

static Value proc_inspect(Value self) {
  Block body = as_proc(self)->body;
  Value text = string_printf("#<%s:0x%016lx", class_text(self), (unsigned long)self);
  if (block_is_literal(body))
    append_source_location(text, block_routine(body));
  else if (value_is_symbol(body.word))
    string_append_printf(text, "(&%s)", string_bytes(symbol_inspect(symbol_value(body.word))));
  if (proc_is_lambda(self)) string_append_text(text, " (lambda)");
  string_append_text(text, ">");
  string_set_encoding(text, ENCODING_BINARY);
  return text;
}

static Value proc_ruby2_keywords(Value self) {
  check_not_frozen(self);
  if (!block_is_literal(as_proc(self)->body))
    warn("Skipping set of ruby2_keywords flag for proc (proc not defined in Ruby)");
  else if (!routine_pass_keywords_on(proc_routine(self)))
    warn("Skipping set of ruby2_keywords flag for proc (proc accepts keywords or post arguments or proc does not "
         "accept argument splat)");
  return self;
}

static const MethodDef methods[] = {
    {"to_proc", .fn0 = proc_to_proc, .effects = EFFECTS_LEAF},
    {"lambda?", .fn0 = proc_lambda, .effects = EFFECTS_LEAF},
    {"arity", .fn0 = proc_get_arity},
    {"parameters", .fn = proc_get_parameters, .max = 1},
    {"source_location", .fn0 = proc_source_location},
    {"==", .fn1 = proc_equal, .effects = EFFECTS_LEAF},
    {"eql?", .fn1 = proc_equal, .effects = EFFECTS_LEAF},
    {"hash", .fn0 = proc_hash, .effects = EFFECTS_LEAF},
    {"inspect", .fn0 = proc_inspect},
    {"to_s", .fn0 = proc_inspect},
    {"dup", .fn0 = proc_dup},
    {"clone", .fn = proc_clone, .max = ARITY_UNLIMITED},
    {"ruby2_keywords", .fn0 = proc_ruby2_keywords},
    {0},
};

static const MethodDef singleton_methods[] = {{"new", .fn = proc_create, .max = ARITY_UNLIMITED}, {0}};
static const MethodDef kernel_functions[] = {{"proc", .fn = kernel_proc}, {"lambda", .fn = kernel_lambda}, {0}};

void proc_init(void) {
  classes.proc->allocator = NULL;
  define_methods(classes.proc, methods);
  define_singleton_methods(classes.proc, singleton_methods);
  define_module_functions(classes.kernel, kernel_functions);
  const Symbol calls[] = {SYM("call"), SYM("[]"), SYM("yield"), SYM("===")};
  for (size_t i = 0; i < COUNT_OF(calls); i++)
    method_add(method_new(METHOD_CALL_PROC, classes.proc, calls[i], VISIBILITY_PUBLIC));
  proc_method_init();
}
