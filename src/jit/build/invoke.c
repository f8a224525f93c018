/* Running a method or block that is known: following the binder's plan, then inlining it or calling it directly. */
#include "core/proc/proc.h"
#include "jit/build/builder.h"
#include "object/array.h"
#include "object/hash.h"
#include "vm/dispatch.h"

static Node *follow_source(Builder *b, const Call *call, const BindingPlan *plan, int32_t source) {
  switch (source) {
  case SOURCE_NIL: return constant(b, VALUE_NIL);
  case SOURCE_MISSING: return constant(b, VALUE_UNDEF);
  case SOURCE_REST: return new_array(b, call->arguments + plan->rest_start, (uint32_t)plan->rest_count);
  case SOURCE_NO_KEYWORDS: return changing_only(call_c(b, (uintptr_t)hash_new, NULL, 0), FIELD_CONSTANT);
  default: return call->arguments[source];
  }
}

static Node **spread_lone_array(Builder *b, const Parameters *declared, Node *argument) {
  if (!declared->is_simple || !(argument->types & T_ARRAY) || !may_guess(b)) return NULL;
  Node *array = check_object_type(b, argument, TYPE_ARRAY, NULL),
       **parameters = ARENA_NEW(b->arena, Node *, declared->count);
  for (int i = 0; i < declared->count; i++) parameters[i] = array_item_or_nil(b, array, word(b, i));
  return parameters;
}

static Node **bind_parameters(Builder *b, const Call *call, const Code *code, bool strict) {
  const Parameters *declared = &code->parameters;
  if (declared->count > MOST_PARAMETERS) return NULL;
  if (!strict && declared->spreads_array && call->count == 1)
    return call->keyword_count ? NULL : spread_lone_array(b, declared, call->arguments[0]);
  BindingPlan plan = {.sources = ARENA_NEW(b->arena, int32_t, declared->count)};
  if (!binding_plan(&plan, code, call->count - call->keyword_count, call->keyword_names, call->keyword_count, strict))
    return NULL;
  Node **parameters = ARENA_NEW(b->arena, Node *, declared->count);
  for (int i = 0; i < declared->count; i++) parameters[i] = follow_source(b, call, &plan, plan.sources[i]);
  return parameters;
}

Node *call_compiled(Builder *b, Node *routine, const Activation *callee, int parameter_count) {
  Node *inputs[PASSED_FIRST + PARAMETERS_IN_REGISTERS] = {routine, callee->self, callee->block, callee->context,
                                                          callee->parent};
  uint32_t count = PASSED_FIRST;
  for (int i = 0; i < parameter_count; i++) {
    if (i < PARAMETERS_IN_REGISTERS)
      inputs[count++] = callee->parameters[i];
    else
      store(b, address(b, &jit_extra_parameters[i - PARAMETERS_IN_REGISTERS]), 0, sizeof(Value), FIELD_VOLATILE,
            callee->parameters[i]);
  }
  Node *call = node_new(b->graph, IR_CALL_COMPILED, NULL, NULL);
  node_set_inputs(b->graph, call, inputs, count);
  call->imm = offsetof(Routine, entry);
  call->types = T_VALUE;
  call->state = state_during_call(b);
  return add(b, call);
}

static Node *run(Builder *b, const Call *call, Activation callee, bool strict) {
  callee.parameters = bind_parameters(b, call, callee.routine->code, strict);
  if (!callee.parameters) return NULL;
  return b->block && should_inline(b, &callee)
             ? build_frame(b, &callee)
             : call_compiled(b, cell(b, callee.routine), &callee, callee.routine->parameter_count);
}

static Node *call_native_directly(Builder *b, const Call *call, Target *target) {
  const Method *method = target->method;
  const MethodDef *row = method->native;
  Node *result;
  if (method->fixed_arity >= 0) {
    uintptr_t functions[] = {(uintptr_t)row->fn0, (uintptr_t)row->fn1, (uintptr_t)row->fn2, (uintptr_t)row->fn3};
    Node *arguments[COUNT_OF(functions)] = {call->receiver};
    for (int i = 0; i < call->count; i++) arguments[i + 1] = call->arguments[i];
    result = call_c(b, functions[call->count], arguments, (uint32_t)call->count + 1);
  } else {
    /* An Args is passed as two words, of which the second is the count and a clear `keywords`. */
    result = CALL_C(b, row->fn, call->receiver, pass_array(b, call->arguments, (uint32_t)call->count),
                    word(b, call->count), call->block);
  }
  result->native = target;
  return row->effects == EFFECTS_LEAF ? changing_only(result, FIELD_CONSTANT) : result;
}

static Node *invoke_native(Builder *b, const Call *call, Target *target) {
  if (call->keyword_count || !native_accepts(target->method, call->count)) return NULL;
  if (target->method->native->fn == method_call) try_method_object(b, call, target);
  Node *result = build_intrinsic(b, call, target);
  return result ? result : call_native_directly(b, call, target);
}

static Node *invoke_accessor(Builder *b, const Call *call, const Method *method, const CallEntry *entry) {
  if (!entry || (entry->path != PATH_READER && entry->path != PATH_WRITER)) return NULL;
  VECTOR_PUSH_IN(b->arena, &b->job->payloads, entry->variable);
  if (entry->path == PATH_READER) return get_variable(b, call->receiver, entry->variable, method->variable);
  set_variable(b, call->receiver, entry->variable, method->variable, call->arguments[0]);
  return call->arguments[0];
}

static Node *invoke_by_name(Builder *b, const Call *call, Class *class) {
  if (call->count == call->keyword_count) return NULL;
  Node *name = call->arguments[0];
  Call rest = {call->receiver,      call->block, call->arguments + 1, call->count - 1, call->keyword_count,
               call->keyword_names, NULL};
  if (!node_is_constant(name) || name->types != T_SYMBOL) {
    try_cached_send(b, &rest, name, true);
    return NULL;
  }
  Target *target = lookup_here(b, class, symbol_value((Value)name->imm));
  return target->method ? invoke_target(b, &rest, target, NULL) : NULL;
}

static Node *invoke_defined_by_block(Builder *b, const Call *call, Target *target) {
  Block body = as_proc(target->method->proc)->body;
  if (!block_is_literal(body)) return NULL;
  return run(
      b, call,
      (Activation){block_routine(body), call->receiver, call->block, cell(b, target), cell(b, block_env(body)), NULL},
      true);
}

Node *invoke_missing(Builder *b, const Call *call, Target *target, MissingReason reason) {
  Target *handler = method_lookup(target->receiver_class, SYM("method_missing"));
  if (!handler->method || handler->method->kind != METHOD_RUBY) return NULL;
  depend_on(b, &target->current, target);
  Call named = *call;
  named.arguments = ARENA_NEW(b->arena, Node *, ++named.count);
  named.arguments[0] = constant(b, value_from_symbol(target->name));
  for (int32_t i = 0; i < call->count; i++) named.arguments[i + 1] = call->arguments[i];
  store(b, address(b, &missing_reason), 0, sizeof missing_reason, FIELD_VOLATILE, word(b, reason));
  return invoke_target(b, &named, handler, NULL);
}

Node *invoke_target(Builder *b, const Call *call, Target *target, const CallEntry *entry) {
  const Method *method = target->method;
  depend_on(b, &target->current, target);
  switch (method->kind) {
  case METHOD_RUBY:
    return run(b, call,
               (Activation){entry ? entry->routine : method->routine, call->receiver, call->block, cell(b, target),
                            word(b, 0), NULL},
               true);
  case METHOD_NATIVE: return invoke_native(b, call, target);
  case METHOD_READER:
  case METHOD_WRITER: return invoke_accessor(b, call, method, entry);
  case METHOD_PROC: return invoke_defined_by_block(b, call, target);
  case METHOD_SEND: return invoke_by_name(b, call, target->receiver_class);
  default: return current_instruction(b)->op == OP_SEND && may_guess(b) ? invoke_block(b, call, NULL) : NULL;
  }
}

/* The Env of `block`, having checked that it is the block that the site has seen. */
static Node *check_block(Builder *b, Node *block, const CallSite *site, Label *otherwise) {
  Node *env = emit(b, IR_XOR, T_ANYTHING, block, word(b, (int64_t)block_literal(NULL, site->block_child).word));
  Test has_tag = compare(b, IF_EQUAL, emit(b, IR_SHR, T_ANYTHING, env, word(b, HEAP_ADDRESS_BITS)), word(b, 0));
  env = check_value(b, has_tag, env, T_ANYTHING, otherwise, EXIT_VALUE);
  Node *routine = load(b, env, offsetof(Env, routine), sizeof(Routine *), FIELD_CONSTANT);
  return check_value(b, compare(b, IF_EQUAL, routine, cell(b, site->block->outer)), env, T_ANYTHING, otherwise,
                     EXIT_VALUE);
}

static Node *check_proc_body(Builder *b, Node *proc, bool is_lambda, Label *otherwise) {
  if (proc->types & T_BLOCK) {
    Test is_plain = compare(b, IF_EQUAL, emit(b, IR_SHR, T_ANYTHING, proc, word(b, HEAP_ADDRESS_BITS)), word(b, 0));
    proc = check_value(b, is_plain, proc, T_VALUE, otherwise, EXIT_VALUE);
  }
  proc = check_object_type(b, proc, TYPE_PROC, otherwise);
  Test lambda = make_test(b, IR_HAS_BITS, IF_EQUAL, load(b, proc, 0, 1, FIELD_FLAGS), word(b, PROC_LAMBDA));
  check(b, is_lambda ? lambda : negate(lambda), otherwise, EXIT_VALUE);
  return load(b, proc, offsetof(Proc, body), sizeof(Block), FIELD_CONSTANT);
}

Node *invoke_block(Builder *b, const Call *call, Label *otherwise) {
  const CallSite *site = current_site(b);
  Node *block = call->receiver;
  bool is_known = is_known_block(block), is_lambda = !is_known && site->block_form == FORM_LAMBDA;
  if (!is_known && (!site->block || site->block_form == FORM_MANY)) return NULL;
  if (!is_known && site->block_form != FORM_LITERAL) block = check_proc_body(b, block, is_lambda, otherwise);
  Node *env = is_known ? block->inputs[0] : check_block(b, block, site, otherwise);
  Node *context = constant(b, is_lambda ? CONTEXT_LAMBDA : CONTEXT_PLAIN);
  return run(b, call,
             (Activation){is_known ? block->routine : site->block, env_get(b, env, 0), call->block, context, env, NULL},
             is_lambda);
}
