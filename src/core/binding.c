/* Binding and `eval`.
 *
 * A Binding is an Env. An eval is compiled as a block would be, inside the Codes of that Env's chain. If it makes
 * new locals, its own Env becomes the Binding's, so the next eval sees them. */
#include "bytecode/compile.h"

#include "core/eval.h"
#include "core/kernel/kernel.h"
#include "core/module/module.h"
#include "core/proc/proc.h"
#include "vm/caller.h"
#include "vm/trace.h"
#include "vm/vm.h"

typedef struct {
  Data data;
  Env *env; /* NULL in TOPLEVEL_BINDING until something needs it. */
  Value path;
  int32_t line;
} Binding;

static void trace_binding(void *object) {
  const Binding *binding = object;
  heap_mark_cell(binding->env);
  heap_mark(binding->path);
}

static const DataType binding_type = {.name = "binding", .trace = trace_binding};
static Class *binding_class;
static Value top_level_binding;

static Binding *as_binding(Value v) { return (Binding *)v; }

static void reveal_block_parameter(Env *env) {
  while (env->parent) env = env->parent;
  const Code *code = env->routine->code;
  uint32_t slot = code->parameters.block_is_lazy ? code_local_slot(code, code->parameters.block_name) : 0;
  if (slot && value_is_nil(env->slots[slot])) value_store(env, &env->slots[slot], proc_from_block(env->block, false));
}

Value binding_new(Env *env, Value path, int32_t line) {
  if (env) reveal_block_parameter(env);
  Binding *binding = data_allocate(binding_class, &binding_type, sizeof(Binding));
  binding->env = env;
  binding->path = path;
  binding->line = line;
  return (Value)binding;
}

static Source empty_source(Value binding) {
  return (Source){.text = "",
                  .path = as_binding(binding)->path,
                  .real_path = VALUE_NIL,
                  .encoding = ENCODING_UTF_8,
                  .binding = binding};
}

/* Gives it the Env of an empty file. */
static void start_binding(Value binding, Value self) {
  Source source = empty_source(binding);
  run_routine(routine_new(compile_source(&source), scope_new_top()), self, NULL);
}

static Env *binding_env(Value binding) {
  if (!as_binding(binding)->env) start_binding(binding, main_object);
  return as_binding(binding)->env;
}

static Value run_inside(Source *source, Env *env, Value self, Scope *scope) {
  reveal_block_parameter(env);
  for (const Env *at = env; at; at = at->parent) source->outer_count++;
  const Code **outer = heap_allocate(SPACE_BYTES, source->outer_count * sizeof(Code *));
  source->outer = outer;
  for (const Env *at = env; at; at = at->parent) *outer++ = at->routine->code;
  Routine *routine = routine_new(compile_source(source), scope);
  value_store(routine, (Value *)&routine->outer, (Value)env->routine);
  if (trace_wants(EVENT_SCRIPT_COMPILED))
    trace_here(EVENT_SCRIPT_COMPILED, string_new(source->text, (int64_t)source->size, source->encoding));
  return run_routine(routine, self, env);
}

/* A copy, so that a bare `private` in the eval ends with it. */
static Scope *scope_for_eval(const Env *env) {
  bool in_body = false;
  const Scope *outer = env_scope(env, &in_body);
  Scope *scope = scope_new(outer->parent, outer->module);
  scope->instance = outer->instance;
  scope->refinements = env->routine->scope->refinements;
  scope->only_defines = outer->only_defines;
  scope->visibility = in_body ? outer->visibility : VISIBILITY_PUBLIC;
  scope->makes_module_functions = in_body && outer->makes_module_functions;
  return scope;
}

/* Through a Binding of a body, though, a bare `private` goes on applying to that body. */
static Value run_in_place(Source *source, Env *env) {
  bool in_body = false;
  Scope *scope = env_scope(env, &in_body);
  bool can_share = in_body && scope->refinements == env->routine->scope->refinements;
  return run_inside(source, env, env->slots[0], can_share ? scope : scope_for_eval(env));
}

static Value default_eval_path(void) {
  const Routine *routine = caller_routine();
  return routine ? string_printf("(eval at %s:%d)", string_bytes(routine->code->path), caller_line())
                 : string_from_text("(eval)");
}

/* `position` is the optional file name and line. The text is a copy, since a warning's handler could change it. */
static Source eval_source(Value code, Args position) {
  Value text = string_copy(value_to_str(code));
  Value path = args_at(position, 0, VALUE_NIL);
  Value line = args_at(position, 1, VALUE_NIL);
  if (!encoding_is_ascii_compatible(string_encoding(text)))
    raise_error(classes.argument_error, "ASCII incompatible encoding");
  return (Source){
      .text = string_bytes(text),
      .size = (size_t)string_bytesize(text),
      .path = string_deduplicated(value_is_nil(path) ? default_eval_path() : value_to_str(path)),
      .real_path = VALUE_NIL,
      .first_line = value_is_nil(line) ? 1 : value_to_int32(line),
      .encoding = string_encoding(text),
  };
}

Value eval_string_under(Value self, Class *definee, Args args) {
  if (args.count < 1 || args.count > 3) raise_arity(args.count, 1, 3);
  Source source = eval_source(args.values[0], args_drop(args, 1));
  Env *env = caller_env();
  Scope *outer = env_scope(env, NULL);
  return run_inside(&source, env, self, definee ? scope_new(outer, definee) : scope_for_instance(outer, self));
}

static Value eval_in_binding(Value binding, Value code, Args position) {
  Source source = eval_source(code, position);
  source.binding = binding;
  return run_in_place(&source, binding_env(binding));
}

static Value kernel_eval(Value self, Args args, UNUSED Block block) {
  Value binding = args_at(args, 1, VALUE_NIL);
  Args position = args.count > 2 ? args_drop(args, 2) : NO_ARGS;
  if (value_is_data(binding, &binding_type)) return eval_in_binding(binding, args.values[0], position);
  if (!value_is_nil(binding))
    raise_error(classes.type_error, "wrong argument type %s (expected binding)", described_text(binding));
  Source source = eval_source(args.values[0], position);
  Env *env = caller_env();
  return run_inside(&source, env, self, scope_for_eval(env));
}

static Value kernel_binding(UNUSED Value self) {
  Env *env = caller_env();
  return binding_new(env, env->routine->code->path, caller_line());
}

static Value names_of_locals(const Env *env) {
  Value names = array_new();
  Value seen = hash_new();
  for (; env; env = env->parent) {
    VECTOR_EACH (name, &env->routine->code->locals) {
      if (!is_visible_local(*name) || hash_lookup(seen, value_from_symbol(*name)) != VALUE_UNDEF) continue;
      hash_store(seen, value_from_symbol(*name), VALUE_TRUE);
      array_push(names, value_from_symbol(*name));
    }
  }
  return names;
}

static Value kernel_local_variables(UNUSED Value self) { return names_of_locals(caller_env()); }

static Value method_binding(const MethodObject *method) {
  const Routine *routine = method_routine(method->target->method);
  Value place = routine_source_location(routine);
  Value binding = value_is_nil(place) ? binding_new(NULL, string_from_text("(binding)"), 1)
                                      : binding_new(NULL, routine->code->path, routine->code->first_line);
  start_binding(binding, method->receiver);
  return binding;
}

static Value proc_binding(Value self) {
  if (proc_method_entry(self)) return method_binding((const MethodObject *)as_proc(self)->data);
  Block body = as_proc(self)->body;
  if (!block_is_literal(body) || block_routine(body)->code->is_core)
    raise_error(classes.argument_error, "Can't create Binding from C level Proc");
  const Code *code = block_routine(body)->code;
  return binding_new(block_env(body), code->path, code->first_line);
}

static Value binding_eval(Value self, Args args, UNUSED Block block) {
  return eval_in_binding(self, args.values[0], args_drop(args, 1));
}

static Symbol value_to_local_name(Value binding, Value v) {
  Symbol name = value_to_name(v);
  if (!name_is_variable(name, "") || name_is_constant(name))
    raise_name_error(binding, name,
                     string_printf("wrong local variable name '%s' for %s", symbol_text(name), inspect_text(binding)));
  if (!is_visible_local(name))
    raise_name_error(binding, name,
                     string_printf("numbered parameter '%s' is not a local variable", symbol_text(name)));
  return name;
}

/* The Env that has the local, or NULL. */
static Env *find_local_slot(Value binding, Symbol name, uint32_t *slot) {
  Env *env = binding_env(binding);
  for (; env; env = env->parent) {
    *slot = code_local_slot(env->routine->code, name);
    if (*slot) break;
  }
  return env;
}

static Value binding_local_variable_get(Value self, Value variable) {
  uint32_t slot = 0;
  Symbol name = value_to_local_name(self, variable);
  const Env *env = find_local_slot(self, name, &slot);
  if (!env)
    raise_name_error(self, name,
                     string_printf("local variable '%s' is not defined for %s", symbol_text(name), inspect_text(self)));
  return env->slots[slot] == VALUE_UNDEF ? VALUE_NIL : env->slots[slot];
}

static Value binding_local_variable_set(Value self, Value variable, Value value) {
  uint32_t slot = 0;
  Symbol name = value_to_local_name(self, variable);
  check_not_frozen(self);
  if (!find_local_slot(self, name, &slot)) {
    Source source = empty_source(self);
    source.new_local = symbol_keep(name);
    run_in_place(&source, binding_env(self));
  }
  Env *env = find_local_slot(self, name, &slot);
  value_store(env, &env->slots[slot], value);
  return value;
}

/* Libraries that were loaded before the main script may have given TOPLEVEL_BINDING locals of its own. */
void binding_keep_env(Value binding, Env *env) {
  Binding *keeper = as_binding(value_is_nil(binding) ? top_level_binding : binding);
  Env *earlier = value_is_nil(binding) ? keeper->env : NULL;
  keeper->env = env;
  heap_note_write(keeper);
  if (!earlier) return;
  Value source = binding_new(earlier, keeper->path, keeper->line);
  Value names = names_of_locals(earlier);
  for (int64_t i = 0; i < array_size(names); i++)
    binding_local_variable_set((Value)keeper, array_at(names, i),
                               binding_local_variable_get(source, array_at(names, i)));
}

static Value binding_has_local_variable(Value self, Value variable) {
  uint32_t slot = 0;
  return value_from_bool(find_local_slot(self, value_to_local_name(self, variable), &slot) != NULL);
}

/* The Env of the block or method itself, which evals may have added to. */
static const Env *own_env(Value binding) {
  const Env *env = binding_env(binding);
  while (env->routine->code->kind == CODE_EVAL && env->parent) env = env->parent;
  return env;
}

/* `it` or `_1` to `_9`, in the order of their slots from 1. */
static Value binding_implicit_parameters(Value self) {
  const Code *code = own_env(self)->routine->code;
  Value names = array_new();
  for (uint32_t i = 0; i < code->parameters.required; i++) {
    Symbol name = code->locals.items[i];
    if (symbol_equal(name, IT_PARAMETER)) array_push(names, value_from_symbol(SYM("it")));
    if (is_numbered_parameter(name)) array_push(names, value_from_symbol(name));
  }
  return names;
}

/* 0 if there is none. */
static uint32_t implicit_parameter_slot(Value binding, Symbol name) {
  bool is_it = symbol_equal(name, SYM("it"));
  if (!is_it && !is_numbered_parameter(name))
    raise_name_error(binding, name, string_printf("'%s' is not an implicit parameter", symbol_text(name)));
  return code_local_slot(own_env(binding)->routine->code, is_it ? IT_PARAMETER : name);
}

static Value binding_has_implicit_parameter(Value self, Value name) {
  return value_from_bool(implicit_parameter_slot(self, value_to_name(name)) != 0);
}

static Value binding_implicit_parameter_get(Value self, Value parameter) {
  Symbol name = value_to_name(parameter);
  uint32_t slot = implicit_parameter_slot(self, name);
  if (slot) return own_env(self)->slots[slot];
  raise_name_error(
      self, name,
      string_printf("implicit parameter '%s' is not defined for %s", symbol_text(name), inspect_text(self)));
}

static Value binding_local_variables(Value self) { return names_of_locals(binding_env(self)); }

static Value binding_receiver(Value self) { return binding_env(self)->slots[0]; }

static Value binding_source_location(Value self) {
  return ARRAY_OF(as_binding(self)->path, value_from_int(as_binding(self)->line));
}

static Value binding_copy(Value self) {
  return binding_new(binding_env(self), as_binding(self)->path, as_binding(self)->line);
}

static Value binding_dup(Value self) { return object_finish_dup(binding_copy(self), self); }

static Value binding_clone(Value self, Args args, UNUSED Block block) {
  return object_finish_clone(binding_copy(self), self, args);
}

static const MethodDef kernel_functions[] = {
    {.name = "eval", .fn = kernel_eval, .min = 1, .max = 4},
    {.name = "binding", .fn0 = kernel_binding},
    {.name = "local_variables", .fn0 = kernel_local_variables},
    {0},
};

static const MethodDef proc_methods[] = {
    {.name = "binding", .fn0 = proc_binding},
    {0},
};

static const MethodDef binding_methods[] = {
    {.name = "eval", .fn = binding_eval, .min = 1, .max = 3},
    {.name = "local_variable_get", .fn1 = binding_local_variable_get},
    {.name = "local_variable_set", .fn2 = binding_local_variable_set},
    {.name = "local_variable_defined?", .fn1 = binding_has_local_variable},
    {.name = "local_variables", .fn0 = binding_local_variables},
    {.name = "implicit_parameters", .fn0 = binding_implicit_parameters},
    {.name = "implicit_parameter_defined?", .fn1 = binding_has_implicit_parameter},
    {.name = "implicit_parameter_get", .fn1 = binding_implicit_parameter_get},
    {.name = "receiver", .fn0 = binding_receiver},
    {.name = "source_location", .fn0 = binding_source_location},
    {.name = "dup", .fn0 = binding_dup},
    {.name = "clone", .fn = binding_clone, .max = 1},
    {0},
};

void binding_init(void) {
  binding_class = define_class(classes.object, "Binding", classes.object);
  forbid_instances(binding_class);
  define_methods(binding_class, binding_methods);
  define_methods(classes.proc, proc_methods);
  define_module_functions(classes.kernel, kernel_functions);
  heap_add_root(&top_level_binding);
  top_level_binding = binding_new(NULL, string_from_text("main"), 0);
  define_constant(classes.object, "TOPLEVEL_BINDING", top_level_binding);
}
