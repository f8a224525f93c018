/* Parameters: giving them registers, and the code that finishes what the VM's binder began. */
#include "bytecode/compiler.h"

static const pm_parameters_node_t *written_parameters(Node *node) {
  if (node_is(node, PM_BLOCK_PARAMETERS_NODE)) return AS(block_parameters, node)->parameters;
  return node_is(node, PM_PARAMETERS_NODE) ? AS(parameters, node) : NULL;
}

static Symbol name_or(Compiler *c, pm_constant_id_t name, Symbol anonymous) {
  return name ? name_of(c, name) : anonymous;
}

static uint16_t declare_required(Compiler *c, NodeList *list) {
  EACH_NODE (node, list) declare_local(c, name_or(c, assigned_local(node), NO_SYMBOL));
  return (uint16_t)list->size;
}

static void declare_keywords(Compiler *c, NodeList *list) {
  Parameters *parameters = &c->code->parameters;
  parameters->keywords = (uint16_t)list->size;
  EACH_NODE (node, list) {
    if (!node_is(node, PM_REQUIRED_KEYWORD_PARAMETER_NODE)) continue;
    declare_local(c, name_of(c, AS(required_keyword_parameter, node)->name));
    parameters->required_keywords++;
  }
  EACH_NODE (node, list)
    if (node_is(node, PM_OPTIONAL_KEYWORD_PARAMETER_NODE))
      declare_local(c, name_of(c, AS(optional_keyword_parameter, node)->name));
}

/* Anonymous parameters are locals named by their signs, and `...` is all three of them. */
static void declare_written(Compiler *c, const pm_parameters_node_t *node) {
  Parameters *parameters = &c->code->parameters;
  bool forwards = node_is(node->keyword_rest, PM_FORWARDING_PARAMETER_NODE);
  parameters->required = declare_required(c, &node->requireds);
  parameters->optional = (uint16_t)node->optionals.size;
  EACH_NODE (optional, &node->optionals) declare_local(c, name_of(c, AS(optional_parameter, optional)->name));
  parameters->has_rest = forwards || node_is(node->rest, PM_REST_PARAMETER_NODE);
  if (parameters->has_rest) declare_local(c, name_or(c, forwards ? 0 : AS(rest_parameter, node->rest)->name, SYM("*")));
  parameters->post = declare_required(c, &node->posts);
  declare_keywords(c, &node->keywords);
  parameters->refuses_keywords = node_is(node->keyword_rest, PM_NO_KEYWORDS_PARAMETER_NODE);
  parameters->has_keyword_rest = node->keyword_rest && !parameters->refuses_keywords;
  if (parameters->has_keyword_rest)
    declare_local(c, name_or(c, forwards ? 0 : AS(keyword_rest_parameter, node->keyword_rest)->name, SYM("**")));
  if (forwards || node->block)
    parameters->block_name = name_or(c, forwards ? 0 : AS(block_parameter, node->block)->name, SYM("&"));
}

static pm_visit_result_t declare_if_named(Node *node, void *compiler) {
  Compiler *c = compiler;
  check_stack();
  pm_constant_id_t name = assigned_local(node);
  if (name && !code_local_slot(c->code, name_of(c, name))) declare_local(c, name_of(c, name));
  return PM_VISIT_DESCEND;
}

/* Those that the prologue fills in, here so that `local_variables` has CRuby's order. */
static void declare_later(Compiler *c, const pm_parameters_node_t *node) {
  Symbol block = c->code->parameters.block_name;
  if (node->block && AS(block_parameter, node->block)->name && !code_local_slot(c->code, block))
    declare_local(c, block);
  EACH_NODE (required, &node->requireds)
    if (node_is(required, PM_MULTI_TARGET_NODE)) pm_visit_node(required, declare_if_named, c);
  EACH_NODE (post, &node->posts)
    if (node_is(post, PM_MULTI_TARGET_NODE)) pm_visit_node(post, declare_if_named, c);
}

static void declare_numbered(Compiler *c, uint8_t count) {
  for (uint8_t i = 1; i <= count; i++) declare_local(c, symbol_from_text((const char[]){'_', (char)('0' + i), '\0'}));
  c->code->parameters.required = count;
}

void declare_parameters(Compiler *c, Node *node) {
  Parameters *parameters = &c->code->parameters;
  const pm_parameters_node_t *written = written_parameters(node);
  if (written) declare_written(c, written);
  if (node_is(node, PM_NUMBERED_PARAMETERS_NODE)) declare_numbered(c, AS(numbered_parameters, node)->maximum);
  if (node_is(node, PM_IT_PARAMETERS_NODE)) parameters->required = (uint16_t)declare_local(c, IT_PARAMETER);
  parameters->count = c->code->local_count;
  parameters->is_simple = parameters->count == parameters->required && !parameters->refuses_keywords;
  int positional = parameters->required + parameters->optional + parameters->post;
  parameters->spreads_array =
      c->code->kind == CODE_BLOCK &&
      (positional > 1 || (positional == 1 && !parameters->optional && written && written->rest));
  if (written) declare_later(c, written);
}

static void compile_default(Compiler *c, Register slot, Node *value) {
  Label given = {0};
  Local local = {.slot = slot};
  Register first_free = c->next_register;
  jump_on(c, OP_JUMP_IF_GIVEN, slot, &given);
  if (is_in_register(c, local))
    compile_into(c, value, slot);
  else
    write_local(c, local, compile_operand(c, value));
  place_label(c, &given);
  c->next_register = first_free;
}

static void compile_defaults(Compiler *c, const pm_parameters_node_t *node) {
  const Parameters *parameters = &c->code->parameters;
  Register slot = parameters->required + 1;
  EACH_NODE (optional, &node->optionals) compile_default(c, slot++, AS(optional_parameter, optional)->value);
  slot += parameters->has_rest + parameters->post + parameters->required_keywords;
  EACH_NODE (keyword, &node->keywords)
    if (node_is(keyword, PM_OPTIONAL_KEYWORD_PARAMETER_NODE))
      compile_default(c, slot++, AS(optional_keyword_parameter, keyword)->value);
}

static void take_apart(Compiler *c, NodeList *list, Register slot) {
  Register first_free = c->next_register;
  EACH_NODE (node, list) {
    if (node_is(node, PM_MULTI_TARGET_NODE))
      assign_to_target(c, node, c->code->has_env ? push_local(c, (Local){.slot = slot}) : slot);
    slot++;
  }
  c->next_register = first_free;
}

static void make_block_proc(Compiler *c, Symbol name) {
  Local local = find_local(c, name, 0);
  Register block = new_temporary(c);
  Register proc = is_in_register(c, local) ? local.slot : block;
  emit_op(c, OP_LOAD_BLOCK, block, 0, 0, 0);
  emit_op(c, OP_MAKE_PROC, proc, block, 0, 0);
  write_local(c, local, proc);
  c->next_register = block;
}

void compile_prologue(Compiler *c, Node *node) {
  const pm_parameters_node_t *written = written_parameters(node);
  if (!written) return;
  const Parameters *parameters = &c->code->parameters;
  pm_constant_id_t block = written->block ? AS(block_parameter, written->block)->name : 0;
  if (block && block_parameter_needs_proc(c, block)) make_block_proc(c, parameters->block_name);
  compile_defaults(c, written);
  take_apart(c, &written->requireds, 1);
  take_apart(c, &written->posts, 1 + parameters->required + parameters->optional + parameters->has_rest);
}
