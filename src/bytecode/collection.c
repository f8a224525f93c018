/* Array and Hash literals, which argument lists with splats are built as too. */
#include "bytecode/compiler.h"
#include "object/array.h"

/* Up to this size, NEW_ARRAY is as fast as copying a literal, and the JIT can see through it. */
enum { MAX_SPELLED_OUT = 16 };

static bool is_splat(Node *node) { return node_is(node, PM_SPLAT_NODE) || node_is(node, PM_FORWARDING_ARGUMENTS_NODE); }

static bool has_double_splat(Node *node) {
  if (!node_is(node, PM_KEYWORD_HASH_NODE)) return false;
  EACH_NODE (element, &AS(keyword_hash, node)->elements)
    if (node_is(element, PM_ASSOC_SPLAT_NODE)) return true;
  return false;
}

Register push_splat(Compiler *c, Node *splat) {
  Node *operand = node_is(splat, PM_SPLAT_NODE) ? AS(splat, splat)->expression : NULL;
  if (!operand) return push_local(c, find_local(c, SYM("*"), 0));
  Register result = c->next_register;
  Register value = compile_operand(c, operand);
  c->next_register = result;
  emit_op(c, OP_SPLAT, new_temporary(c), value, 0, 0);
  return result;
}

/* nil unless every item is a constant. */
static Value constant_array(Compiler *c, NodeList *items) {
  Value array = array_new();
  EACH_NODE (item, items) {
    Value value = constant_value(c, item);
    if (value == VALUE_UNDEF) return VALUE_NIL;
    array_push(array, value);
  }
  value_header(array)->flags |= FLAG_FROZEN;
  return array;
}

/* Pushes items from `*index` up to the next that may spread, and returns how many. */
static int32_t push_run(Compiler *c, NodeList *items, size_t *index) {
  int32_t count = 0;
  for (; *index < items->size && count < MAX_LIST_REGISTERS; ++*index, count++) {
    Node *item = items->nodes[*index];
    if (is_splat(item) || has_double_splat(item)) break;
    push_node(c, item);
  }
  return count;
}

/* `[**{}]` is empty. */
static void append_unless_empty(Compiler *c, Register array, Node *keywords) {
  Label skip = {0};
  Call call = {.info = {.name = SYM("empty?")}, .first = push_node(c, keywords)};
  Register is_empty = new_temporary(c);
  finish_call(c, OP_SEND, &call, is_empty);
  jump_on(c, OP_JUMP_IF, is_empty, &skip);
  c->next_register = is_empty;
  reduce_by_runtime(c, RUNTIME_APPEND_ITEMS, array);
  place_label(c, &skip);
}

static void append_remaining(Compiler *c, Register array, NodeList *items, size_t index) {
  while (index < items->size) {
    if (push_run(c, items, &index)) {
      reduce_by_runtime(c, RUNTIME_APPEND_ITEMS, array);
    } else if (is_splat(items->nodes[index])) {
      push_splat(c, items->nodes[index++]);
      reduce_by_runtime(c, RUNTIME_APPEND_ARRAY, array);
    } else {
      append_unless_empty(c, array, items->nodes[index++]);
    }
  }
}

Register push_array(Compiler *c, NodeList *items) {
  Value constant = items->size > MAX_SPELLED_OUT ? constant_array(c, items) : VALUE_NIL;
  if (!value_is_nil(constant)) return reduce_by_runtime(c, RUNTIME_COPY_ARRAY, push_value(c, constant));
  Register array = c->next_register;
  size_t index = 0;
  if (items->size && is_splat(items->nodes[0])) {
    reduce_by_runtime(c, RUNTIME_COPY_ARRAY, push_splat(c, items->nodes[index++]));
  } else {
    int32_t count = push_run(c, items, &index);
    c->next_register = array;
    emit_op(c, OP_NEW_ARRAY, new_temporary(c), array, count, 0);
  }
  append_remaining(c, array, items, index);
  return array;
}

void compile_array(Compiler *c, const pm_array_node_t *node, Register destination) {
  if (node->elements.size > MAX_SPELLED_OUT || !has_only_plain_items(&node->elements)) {
    deliver(c, destination, push_array(c, &node->elements));
    return;
  }
  Register first = node->elements.size ? c->next_register : SELF;
  EACH_NODE (item, &node->elements) push_node(c, item);
  emit_op(c, OP_NEW_ARRAY, destination, first, (int32_t)node->elements.size, 0);
}

void compile_splat(Compiler *c, const pm_splat_node_t *node, Register destination) {
  call_runtime(c, RUNTIME_COPY_ARRAY, destination, push_splat(c, &node->base));
}

Register push_double_splat(Compiler *c, Node *splat) {
  Node *operand = AS(assoc_splat, splat)->value;
  return operand ? push_node(c, operand) : push_local(c, find_local(c, SYM("**"), 0));
}

static bool push_pairs(Compiler *c, NodeList *elements, size_t *index) {
  size_t start = *index;
  for (; *index < elements->size && *index - start < MAX_LIST_REGISTERS / 2; ++*index) {
    if (!node_is(elements->nodes[*index], PM_ASSOC_NODE)) break;
    const pm_assoc_node_t *pair = AS(assoc, elements->nodes[*index]);
    compile_read_only(c, pair->key, new_temporary(c));
    push_node(c, pair->value);
  }
  return *index > start;
}

Register push_hash(Compiler *c, NodeList *elements) {
  Register hash = c->next_register;
  size_t index = 0;
  push_pairs(c, elements, &index);
  reduce_by_runtime(c, RUNTIME_NEW_HASH, hash);
  while (index < elements->size) {
    bool has_pairs = push_pairs(c, elements, &index);
    if (!has_pairs) push_double_splat(c, elements->nodes[index++]);
    reduce_by_runtime(c, has_pairs ? RUNTIME_ADD_PAIRS : RUNTIME_ADD_HASH, hash);
  }
  return hash;
}

void compile_hash(Compiler *c, const pm_hash_node_t *node, Register destination) {
  deliver(c, destination, push_hash(c, &node->elements));
}

void compile_keyword_hash(Compiler *c, const pm_keyword_hash_node_t *node, Register destination) {
  deliver(c, destination, push_hash(c, &node->elements));
}
