/* Running a method or block that is known: inlining it or calling it directly. */
#include "core/kernel/kernel.h"
#include "core/proc/proc.h"
#include "jit/build/builder.h"

#include "vm/dispatch.h"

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
  return add_calling_node(b, call);
}

static Node *refuse(Builder *b, const Call *call, const char *callee, const char *what) {
  DECIDE(b, REFUSED_COMPLEX, .texts = {callee, name_of_class(call->receiver_class), what},
         .numbers = {(int64_t)call->sends});
  return NULL;
}

static Node *run(Builder *b, const Call *call, Activation callee, bool strict) {
  callee.parameters = bind_parameters(b, call, callee.routine->code, strict);
  if (!callee.parameters)
    return refuse(b, call, events_are_logged ? name_of_routine(callee.routine) : NULL,
                  "its arguments need the general binder");
  if (callee.routine->code->kind == CODE_METHOD || callee.context->types == T_OTHER_HEAP)
    emit_count(b, COUNTER_METHOD_CACHE_HITS);
  return b->block && should_inline(b, call, &callee)
             ? build_frame(b, &callee)
             : call_compiled(b, cell(b, callee.routine), &callee, callee.routine->parameter_count);
}

static Node *call_native_directly(Builder *b, const Call *call, Target *target) {
  const Method *method = target->method;
  const MethodDef *row = method->native;
  Node *result;
  DECIDE(b, REFUSED_NATIVE, .texts = {name_of_method(method), name_of_class(call->receiver_class)});
  emit_count(b, COUNTER_FRAMES_NATIVE);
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
  if (!call->keyword_count && !native_accepts(target->method, call->count)) return NULL;
  if (!call->keyword_count) emit_count(b, COUNTER_METHOD_CACHE_HITS);
  if (target->method->native->fn == method_call) try_method_object(b, call, target);
  if (target->method->native->fn == object_public_send) try_public_send(b, call, target);
  Node *result = build_intrinsic(b, call, target);
  if (result || !call->keyword_count) return result ? result : call_native_directly(b, call, target);
  return refuse(b, call, symbol_text(target->name), "it passes keywords to C");
}

static Node *invoke_accessor(Builder *b, const Call *call, const Method *method, const CallEntry *entry) {
  if (!entry || entry->path < PATH_READER)
    return refuse(b, call, symbol_text(method->name), "this site has not seen the accessor's shapes");
  DECIDE(b, INLINED_ACCESSOR, .texts = {name_of_method(method), name_of_class(call->receiver_class)});
  emit_count(b, COUNTER_METHOD_CACHE_HITS);
  VECTOR_PUSH_IN(b->arena, &b->job->payloads, entry->variable);
  if (method->kind == METHOD_READER) return get_variable(b, call->receiver, entry->variable, method->variable);
  set_variable(b, call->receiver, entry->variable, method->variable, call->arguments[0]);
  return call->arguments[0];
}

static Node *invoke_named(Builder *b, Call call, Class *class, Symbol name, const CallEntry *send) {
  Target *target = lookup_here(b, class, name);
  const CallEntry *entry = NULL;
  for (int i = 0; send && i < SITE_MOST_NAMES; i++)
    if (send->named->entries[i].target == target) entry = &send->named->entries[i];
  if (entry) call.sends = entry->count;
  return b->block && target->method ? invoke_target(b, &call, target, entry) : NULL;
}

/* An arm for each name that `send` has been given here. */
static void try_seen_names(Builder *b, const Call *call, Node *name, const CallEntry *send) {
  const CallEntry *entries = send->named->entries;
  Label general = {0};
  for (int i = 0; i < SITE_MOST_NAMES && entries[i].target; i++) {
    bool is_last = i + 1 == SITE_MOST_NAMES || !entries[i + 1].target;
    Label next = {0};
    Node *seen = constant(b, value_from_symbol(entries[i].target->name));
    check(b, compare(b, IF_EQUAL, name, seen), is_last && may_guess(b) ? NULL : &next, EXIT_VALUE);
    b->forks += entries[1].target != NULL;
    Node *result = invoke_named(b, *call, send->target->receiver_class, entries[i].target->name, send);
    b->forks -= entries[1].target != NULL;
    if (result) finish(b, result);
    jump(b, &general, NULL);
    reach(b, &next, NULL);
  }
  reach(b, &general, NULL);
}

static Node *invoke_by_name(Builder *b, const Call *call, Class *class, const CallEntry *send) {
  if (call->count == call->keyword_count) return NULL;
  Node *name = call->arguments[0];
  Call rest = *call;
  rest.arguments++;
  rest.count--;
  if (send && send->path != PATH_SEND) send = NULL;
  if (node_is_constant(name) && name->types == T_SYMBOL)
    return invoke_named(b, rest, class, symbol_value((Value)name->imm), send);
  if (send && !send->named->has_more) try_seen_names(b, &rest, name, send);
  try_cached_send(b, &rest, name, NULL, true);
  return NULL;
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
  depend_on_target(b, target);
  Call named = *call;
  named.arguments = ARENA_NEW(b->arena, Node *, ++named.count);
  named.arguments[0] = constant(b, value_from_symbol(target->name));
  for (int32_t i = 0; i < call->count; i++) named.arguments[i + 1] = call->arguments[i];
  store(b, address(b, &missing_reason), 0, sizeof missing_reason, FIELD_VOLATILE, word(b, reason));
  return invoke_target(b, &named, handler, NULL);
}

/* What a `yield` or a `super` has noted is not the block of this Proc. */
static Node *invoke_proc(Builder *b, const Call *call) {
  Opcode op = current_instruction(b)->op;
  if (op != OP_YIELD && op != OP_SUPER && may_guess(b)) return invoke_block(b, call, NULL);
  try_any_block(b, call);
  return NULL;
}

Node *invoke_target(Builder *b, const Call *call, Target *target, const CallEntry *entry) {
  const Method *method = target->method;
  depend_on_target(b, target);
  switch (method->kind) {
  case METHOD_RUBY:
    return run(b, call,
               (Activation){entry ? entry->routine : target->routine, call->receiver, call->block, cell(b, target),
                            word(b, 0), NULL},
               true);
  case METHOD_NATIVE: return invoke_native(b, call, target);
  case METHOD_READER:
  case METHOD_WRITER: return invoke_accessor(b, call, method, entry);
  case METHOD_PROC: return invoke_defined_by_block(b, call, target);
  case METHOD_SEND: return invoke_by_name(b, call, target->receiver_class, entry);
  default: return invoke_proc(b, call);
  }
}

Node *invoke_shared(Builder *b, const Call *call, Target *target, Node *context) {
  keep_alive(b, target);
  if (!target->routine) return invoke_native(b, call, target);
  return run(b, call, (Activation){target->method->routine, call->receiver, call->block, context, word(b, 0), NULL},
             true);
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

/* A block that comes back through a Proc is probably that of the frame around here, and then its jumps are direct. */
static Node *as_inlined_env(Builder *b, Node *env, const Routine *outer) {
  const InlineFrame *frame = b->frame;
  while (frame && frame->routine != outer) frame = frame->caller;
  if (!frame || !outer->code->needs_landing || is_virtual(frame->env) || failures_here(b) || !may_guess(b)) return env;
  check(b, compare(b, IF_EQUAL, env, frame->env), NULL, EXIT_VALUE);
  return frame->env;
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
  if (!is_known && (!site->block || site->block_form == FORM_MANY)) {
    DECIDE(b, REFUSED_BLOCK,
           .texts = {site->block_form == FORM_NONE ? "it has never run" : "this site has seen several"});
    try_any_block(b, call);
    return NULL;
  }
  if (!is_known && site->block_form != FORM_LITERAL) block = check_proc_body(b, block, is_lambda, otherwise);
  Node *env =
      is_known ? block->inputs[0] : as_inlined_env(b, check_block(b, block, site, otherwise), site->block->outer);
  Node *context = constant(b, is_lambda ? CONTEXT_LAMBDA : CONTEXT_PLAIN);
  return run(b, call,
             (Activation){is_known ? block->routine : site->block, env_get(b, env, 0), call->block, context, env, NULL},
             is_lambda);
}
