/* Scopes and their local variables.
 *
 * Whether a scope keeps its locals in an Env must be known before its first instruction, so each scope is
 * surveyed before it is compiled. */
#include "bytecode/compiler.h"

void begin_scope(Compiler *c, Unit *unit, Compiler *parent, CodeKind kind, Symbol name, Node *node) {
  Code *code = code_new();
  *c = (Compiler){.unit = unit, .parent = parent, .code = code, .node = node, .next_register = 1, .is_reachable = true};
  code->kind = kind;
  code->name = name;
  code->is_core = unit->source->is_core;
  code->register_count = 1;
  code->block_depth = parent ? parent->code->block_depth + 1 : 0;
  code->first_line = line_of(c, node);
  code->first_column = place_at(c, node->location.start).column;
  pm_line_column_t end = place_at(c, node->location.start + node->location.length);
  code->last_line = end.line;
  code->last_column = end.column;
  VECTOR_PUSH(&code->positions,
              (SourcePosition){0, code->first_line, node->node_id}); /* The scope's own comes first. */
  code->path = unit->source->path;
  code->real_path = unit->source->real_path;
  heap_note_write(code);
}

Register declare_local(Compiler *c, Symbol name) {
  VECTOR_PUSH(&c->code->locals, name);
  c->code->local_count++;
  return new_temporary(c);
}

bool exposes_locals(Compiler *c, pm_constant_id_t method) {
  if (c->code->is_core) return false;
  Symbol name = name_of(c, method);
  return symbol_equal(name, SYM("binding")) || symbol_equal(name, SYM("eval")) ||
         symbol_equal(name, SYM("instance_eval")) || symbol_equal(name, SYM("class_eval")) ||
         symbol_equal(name, SYM("module_eval")) || symbol_equal(name, SYM("local_variables"));
}

static pm_visit_result_t survey_node(Node *node, void *compiler);

static pm_visit_result_t survey_only(Compiler *c, Node *first, Node *second) {
  if (first) pm_visit_node(first, survey_node, c);
  if (second) pm_visit_node(second, survey_node, c);
  return PM_VISIT_SKIP;
}

static pm_visit_result_t survey_node(Node *node, void *compiler) {
  Compiler *c = compiler;
  check_stack();
  switch (node->type) {
  case PM_DEF_NODE: return survey_only(c, AS(def, node)->receiver, NULL);
  case PM_CLASS_NODE: return survey_only(c, AS(class, node)->constant_path, AS(class, node)->superclass);
  case PM_MODULE_NODE: return survey_only(c, AS(module, node)->constant_path, NULL);
  case PM_SINGLETON_CLASS_NODE: return survey_only(c, AS(singleton_class, node)->expression, NULL);
  case PM_BLOCK_NODE:
  case PM_LAMBDA_NODE:
  case PM_FOR_NODE:
  case PM_POST_EXECUTION_NODE: c->code->has_env = true; break;
  case PM_CALL_NODE: c->code->has_env |= exposes_locals(c, AS(call, node)->name); break;
  case PM_FLIP_FLOP_NODE:
    if (!c->parent) VECTOR_PUSH_IN(&c->unit->arena, &c->flip_flops, node);
    break;
  default: break;
  }
  /* A block's flip-flops belong to its home, so a block has nothing more to learn. */
  return c->parent && c->code->has_env ? PM_VISIT_STOP : PM_VISIT_DESCEND;
}

void declare_locals(Compiler *c, const pm_constant_id_list_t *names, Node *parameters, Node *body) {
  uint32_t declared = c->code->local_count;
  for (size_t i = 0; names && i < names->size; i++) {
    Symbol name = name_of(c, names->ids[i]);
    if (!declared || !code_local_slot(c->code, name)) declare_local(c, name);
  }
  survey_only(c, parameters, body);
  for (uint32_t i = 0; i < c->flip_flops.count; i++) declare_local(c, NO_SYMBOL);
}

/* Of the larger tables. */
static size_t table_bytes(const Code *code) {
  return code->instructions.capacity * sizeof(Instruction) + code->calls.capacity * sizeof(CallInfo) +
         code->positions.capacity * sizeof(SourcePosition);
}

Code *end_scope(Compiler *c) {
  if (!next_pc(c) || VECTOR_LAST(&c->code->instructions).op != OP_RETURN) {
    c->is_reachable = true;
    load_value(c, RETURNED, VALUE_NIL);
  }
  heap_note_outside_growth(table_bytes(c->code));
  if (RUTILE_DEBUG) verify_code(c->code);
  return c->code;
}

uint32_t add_child(Compiler *c, Code *child) {
  if (child->kind == CODE_BLOCK && c->code->children.count >= UINT16_MAX)
    compile_error(c, "too many blocks in one scope");
  VECTOR_PUSH(&c->code->children, child);
  heap_note_write(c->code);
  return c->code->children.count - 1;
}

/* NULL beyond the home. */
static const Code *code_at_depth(const Compiler *c, uint32_t depth) {
  for (; depth && c->parent; depth--) c = c->parent;
  if (depth == 0) return c->code;
  const Source *source = c->unit->source;
  return c->code->kind == CODE_EVAL && depth <= source->outer_count ? source->outer[depth - 1] : NULL;
}

const Code *home_code(const Compiler *c, uint32_t *depth) {
  uint32_t outermost = 0;
  while (code_at_depth(c, outermost + 1)) outermost++;
  if (depth) *depth = outermost;
  return code_at_depth(c, outermost);
}

void expect_return(Compiler *c) {
  for (; c; c = c->parent) c->code->needs_landing = true;
}

/* Prism sees all the scopes around an eval as one, so its depth only says where the search starts. */
Local find_local(Compiler *c, Symbol name, uint32_t prism_depth) {
  uint32_t depth = 0;
  for (const Compiler *at = c; at && (prism_depth || at->shares_locals); at = at->parent, depth++)
    if (!at->shares_locals) prism_depth--;
  for (const Code *code = code_at_depth(c, depth); code; code = code_at_depth(c, ++depth)) {
    uint32_t slot = code_local_slot(code, name);
    if (slot) return (Local){depth, (Register)slot};
  }
  compile_error(c, "a local variable is used outside its scope");
}

Local flip_flop_state(Compiler *c, Node *node) {
  uint32_t depth = 0;
  for (; c->parent; c = c->parent) depth++;
  uint32_t index = 0;
  while (c->flip_flops.items[index] != node) index++;
  return (Local){depth, (Register)(c->code->local_count - index)};
}

void read_local(Compiler *c, Local local, Register destination) {
  if (is_in_register(c, local))
    deliver(c, destination, local.slot);
  else
    emit_op(c, local.depth ? OP_GET_OUTER : OP_GET_CAPTURED, destination, local.slot, (int32_t)local.depth, 0);
}

void write_local(Compiler *c, Local local, Register source) {
  if (is_in_register(c, local))
    deliver(c, local.slot, source);
  else
    emit_op(c, local.depth ? OP_SET_OUTER : OP_SET_CAPTURED, source, local.slot, (int32_t)local.depth, 0);
}

Register push_local(Compiler *c, Local local) {
  Register r = new_temporary(c);
  read_local(c, local, r);
  return r;
}

typedef struct {
  Compiler *c;
  Symbol name;
} Watch;

/* Any method could be `eval` by another name, except an operator. */
static pm_visit_result_t stop_at_change(Node *node, void *data) {
  const Watch *watch = data;
  check_stack();
  pm_constant_id_t assigned = assigned_local(node);
  if (assigned && symbol_equal(name_of(watch->c, assigned), watch->name)) return PM_VISIT_STOP;
  return node_is(node, PM_CALL_NODE) && !is_operator_call(watch->c, AS(call, node)) ? PM_VISIT_STOP : PM_VISIT_DESCEND;
}

Register keep_across(Compiler *c, Register r, Node *later) {
  if (r == SELF || is_temporary(c, r) || !later) return r;
  Watch watch = {c, c->code->locals.items[r - 1]};
  return pm_visit_node(later, stop_at_change, &watch) ? r : push_copy(c, r);
}
