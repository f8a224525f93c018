/* Pushing a call's arguments and block, in the cheapest of the forms that a CallInfo can describe. */
#include "bytecode/compiler.h"

bool has_only_plain_items(NodeList *list) {
  EACH_NODE (node, list)
    if (node_is(node, PM_SPLAT_NODE) || node_is(node, PM_KEYWORD_HASH_NODE) ||
        node_is(node, PM_FORWARDING_ARGUMENTS_NODE))
      return false;
  return list->size <= MAX_LIST_REGISTERS;
}

/* Whether evaluating it surely changes no object. */
static bool is_harmless(Node *node) {
  switch (node ? node->type : PM_NIL_NODE) {
  case PM_BLOCK_ARGUMENT_NODE: return is_harmless(AS(block_argument, node)->expression);
  case PM_ASSOC_SPLAT_NODE: return is_harmless(AS(assoc_splat, node)->value);
  case PM_ASSOC_NODE: return is_harmless(AS(assoc, node)->key) && is_harmless(AS(assoc, node)->value);
  case PM_KEYWORD_HASH_NODE:
    EACH_NODE (element, &AS(keyword_hash, node)->elements)
      if (!is_harmless(element)) return false;
    return true;
  case PM_NIL_NODE:
  case PM_BLOCK_NODE:
  case PM_LOCAL_VARIABLE_READ_NODE:
  case PM_INSTANCE_VARIABLE_READ_NODE: return true;
  default: return node_has(node, PM_NODE_FLAG_STATIC_LITERAL);
  }
}

/* `may_share` says that nothing evaluated later can change a splatted Array. */
static void push_positionals(Compiler *c, Call *call, NodeList *list, bool may_share) {
  if (has_only_plain_items(list)) {
    EACH_NODE (node, list) push_node(c, node);
    return;
  }
  call->info.flags |= CALL_SPLAT;
  if (list->size == 1 && may_share)
    push_splat(c, list->nodes[0]);
  else
    push_array(c, list);
}

static Value key_of(Compiler *c, Node *element) {
  bool has_symbol = node_is(element, PM_ASSOC_NODE) && node_is(AS(assoc, element)->key, PM_SYMBOL_NODE);
  return has_symbol ? constant_value(c, AS(assoc, element)->key) : VALUE_UNDEF;
}

static bool has_distinct_symbol_keys(Compiler *c, NodeList *elements) {
  Value keys[MAX_LIST_REGISTERS];
  if (elements->size > MAX_LIST_REGISTERS) return false;
  for (size_t i = 0; i < elements->size; i++) {
    keys[i] = key_of(c, elements->nodes[i]);
    if (keys[i] == VALUE_UNDEF) return false;
    for (size_t j = 0; j < i; j++)
      if (keys[j] == keys[i]) return false;
  }
  return true;
}

static void push_keywords(Compiler *c, Call *call, NodeList *elements, bool may_share) {
  if (!(call->info.flags & CALL_SPLAT) && has_distinct_symbol_keys(c, elements)) {
    EACH_NODE (element, elements) push_node(c, AS(assoc, element)->value);
    call->info.keyword_count = (uint16_t)elements->size;
    call->info.keyword_names = c->code->keyword_names.count;
    EACH_NODE (element, elements) VECTOR_PUSH(&c->code->keyword_names, symbol_value(key_of(c, element)));
    return;
  }
  call->info.flags |= CALL_KEYWORD_HASH;
  if (may_share && elements->size == 1 && node_is(elements->nodes[0], PM_ASSOC_SPLAT_NODE))
    reduce_by_runtime(c, RUNTIME_TO_KEYWORDS, push_double_splat(c, elements->nodes[0]));
  else
    push_hash(c, elements);
}

void note_block_use(Compiler *c) {
  while (c->parent) c = c->parent;
  c->code->uses_block = true;
}

void load_method_block(Compiler *c, Register destination) {
  uint32_t depth = 0;
  home_code(c, &depth);
  emit_op(c, OP_LOAD_BLOCK, destination, 0, (int32_t)depth, 0);
}

void push_method_block(Compiler *c, Call *call) {
  call->info.flags |= CALL_WITH_BLOCK;
  load_method_block(c, new_temporary(c));
}

void attach_literal_block(Compiler *c, Call *call, uint32_t child, bool breaks) {
  call->info.flags |= CALL_WITH_BLOCK;
  call->info.literal_block = (uint16_t)(child + 1);
  call->block_breaks = breaks;
  emit_op(c, OP_BLOCK, new_temporary(c), 0, 0, child);
}

static void push_block(Compiler *c, Call *call, Node *block) {
  if (node_is(block, PM_BLOCK_NODE)) {
    push_literal_block(c, call, AS(block, block));
  } else if (!AS(block_argument, block)->expression || is_lazy_block(c, AS(block_argument, block)->expression)) {
    push_method_block(c, call);
  } else {
    call->info.flags |= CALL_WITH_BLOCK;
    Register result = new_temporary(c);
    emit_op(c, OP_TO_BLOCK, result, compile_operand(c, AS(block_argument, block)->expression), 0, 0);
    c->next_register = result + 1;
  }
}

static void count_arguments(const Compiler *c, Call *call) {
  call->info.argument_count = (uint16_t)(c->next_register - call->first - 1);
}

/* `...` is compiled as `*, **, &`. */
void push_arguments(Compiler *c, Call *call, NodeList *arguments, Node *block) {
  Node *last = arguments->size ? arguments->nodes[arguments->size - 1] : NULL;
  Node *keywords = node_is(last, PM_KEYWORD_HASH_NODE) ? last : NULL;
  bool forwards = node_is(last, PM_FORWARDING_ARGUMENTS_NODE);
  NodeList positionals = {.size = arguments->size - (keywords != NULL), .nodes = arguments->nodes};
  push_positionals(c, call, &positionals, is_harmless(keywords) && is_harmless(block));
  if (node_is(last, PM_SPLAT_NODE)) call->info.flags |= CALL_ENDS_IN_SPLAT;
  if (keywords) push_keywords(c, call, &AS(keyword_hash, keywords)->elements, is_harmless(block));
  if (forwards) {
    call->info.flags |= CALL_KEYWORD_HASH;
    push_local(c, find_local(c, SYM("**"), 0));
  }
  count_arguments(c, call);
  if (block)
    push_block(c, call, block);
  else if (forwards)
    push_method_block(c, call);
}

/* Pushes `count` parameters from `*next` on. */
static void push_parameters(Compiler *c, Local *next, int32_t count) {
  for (; count > 0; count--, next->slot++) push_local(c, *next);
}

static void push_positional_parameters(Compiler *c, Call *call, const Parameters *parameters, Local *next) {
  Register first = c->next_register;
  int32_t leading = parameters->required + parameters->optional;
  push_parameters(c, next, leading + (parameters->has_rest ? 0 : parameters->post));
  if (!parameters->has_rest) return;
  call->info.flags |= CALL_SPLAT;
  c->next_register = first;
  emit_op(c, OP_NEW_ARRAY, new_temporary(c), first, leading, 0);
  push_parameters(c, next, 1);
  emit_op(c, OP_SPLAT, first + 1, first + 1, 0, 0);
  reduce_by_runtime(c, RUNTIME_APPEND_ARRAY, first);
  push_parameters(c, next, parameters->post);
  if (parameters->post) reduce_by_runtime(c, RUNTIME_APPEND_ITEMS, first);
}

static void push_keyword_parameters(Compiler *c, const Code *method, Local next) {
  const Parameters *parameters = &method->parameters;
  Register hash = reduce_by_runtime(c, RUNTIME_NEW_HASH, c->next_register);
  if (parameters->has_keyword_rest) {
    push_local(c, (Local){next.depth, next.slot + parameters->keywords});
    reduce_by_runtime(c, RUNTIME_ADD_HASH, hash);
  }
  for (int32_t i = 0; i < parameters->keywords; i++) {
    push_value(c, value_from_symbol(method->locals.items[next.slot - 1]));
    push_parameters(c, &next, 1);
  }
  if (parameters->keywords) reduce_by_runtime(c, RUNTIME_ADD_PAIRS, hash);
}

/* What a bare `super` passes: the values that the method's parameters have now. */
void push_method_arguments(Compiler *c, Call *call) {
  Local next = {.slot = 1};
  const Code *method = home_code(c, &next.depth);
  const Parameters *parameters = &method->parameters;
  push_positional_parameters(c, call, parameters, &next);
  if (parameters->keywords || parameters->has_keyword_rest) {
    call->info.flags |= CALL_KEYWORD_HASH;
    push_keyword_parameters(c, method, next);
  } else if (parameters->has_rest && !parameters->post) {
    call->info.flags |= CALL_ENDS_IN_SPLAT;
  }
  count_arguments(c, call);
}
