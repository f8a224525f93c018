#include "vm/routine.h"

#include <stdio.h>

#include "base/options.h"
#include "bytecode/image.h"
#include "object/string.h"
#include "vm/dispatch.h"
#include "vm/global.h"
#include "vm/jit_hooks.h"

static void trace_routine(void *cell) {
  const Routine *routine = cell;
  const Code *code = routine->code;
  heap_mark_cell(code);
  heap_mark_cell(routine->scope);
  heap_mark_cell(routine->outer);
  heap_mark_cell(routine->method);
  heap_mark_cell(routine->jit);
  if (!routine->calls) return;
  heap_mark_payload(routine->children);
  heap_mark_range((const Value *)routine->children, code->children.count);
  for (uint32_t i = 0; i < code->calls.count; i++) call_site_trace(&routine->calls[i]);
  for (const ConstantSite *site = routine->constants; site < routine->constants + code->constants.count; site++) {
    heap_mark_cell(site->watch);
    heap_mark(site->value);
    heap_mark(site->base);
  }
}

const DataType routine_type = {.name = "routine", .trace = trace_routine};

static uint32_t block_arities_of(const Parameters *parameters) {
  unsigned arities = 0;
  for (int count = 0; count < LAMBDA_ARITIES_SHIFT; count++)
    arities |= (unsigned)block_takes_as_given(parameters, count) << count |
               (unsigned)parameters_match(parameters, count) << (count + LAMBDA_ARITIES_SHIFT);
  return arities;
}

Routine *routine_new(Code *code, Scope *scope) {
  Routine *routine = internal_allocate(&routine_type, sizeof(Routine));
  routine->entry = jit_interpreter_stub;
  routine->code = code;
  routine->parameter_count = code->parameters.count;
  routine->exact_arity = code->parameters.is_simple ? code->parameters.required : -1;
  if (code->kind == CODE_BLOCK) routine->block_arities = block_arities_of(&code->parameters);
  routine->scope = scope;
  routine->countdown = (int32_t)min_int(options.jit_call_threshold, INT32_MAX);
  return routine;
}

void routine_prepare(Routine *routine) {
  if (routine->calls) return;
  if (routine->code->unread) image_complete(routine->code);
  const Code *code = routine->code;
  size_t size = code->children.count * sizeof(Routine *) + code->calls.count * sizeof(CallSite) +
                code->constants.count * sizeof(ConstantSite) + code->globals.count * sizeof(Global *) +
                code->variables.count * sizeof(VariableSite) + (code->counter_count + 1) * sizeof(Counter);
  routine->children = heap_allocate(SPACE_BYTES, size);
  routine->calls = (CallSite *)(routine->children + code->children.count);
  routine->constants = (ConstantSite *)(routine->calls + code->calls.count);
  routine->globals = (Global **)(routine->constants + code->constants.count);
  routine->variables = (VariableSite *)(routine->globals + code->globals.count);
  routine->counters = (Counter *)(routine->variables + code->variables.count);
  heap_note_write(routine);
}

Routine *routine_copy(const Routine *routine) {
  Routine *copy = routine_new(routine->code, routine->scope);
  copy->method = routine->method;
  copy->passes_keywords_on = routine->passes_keywords_on;
  return copy;
}

Routine *routine_in_scope(const Routine *routine, Scope *scope) {
  Routine *copy = routine_new(routine->code, scope);
  copy->outer = routine->outer;
  copy->method = routine->method;
  routine_prepare(copy);
  return copy;
}

Routine *routine_for_child(Routine *routine, uint32_t child, Scope *scope) {
  if (!routine->children[child] || routine->children[child]->scope != scope)
    value_store(routine, (Value *)&routine->children[child],
                (Value)routine_new(routine->code->children.items[child], scope));
  return routine->children[child];
}

Routine *routine_make_block(Routine *routine, uint32_t child) {
  Routine *block = routine_for_child(routine, child, routine->scope);
  block->copy_depth = routine->copy_depth;
  value_store(block, (Value *)&block->outer, (Value)routine);
  return block;
}

const Routine *routine_home(const Routine *routine) {
  while (routine->outer) routine = routine->outer;
  return routine;
}

RoutineLabel label_of_method(const Method *method) {
  const Class *owner = method->original_owner;
  bool on_module = owner->is_singleton && value_is_module(owner->attached);
  if (on_module) owner = as_class(owner->attached);
  const char *name = symbol_text(method->original_name);
  if (!owner->has_permanent_name) return (RoutineLabel){0, "", "", name};
  return (RoutineLabel){0, string_bytes(owner->name), on_module ? "." : "#", name};
}

RoutineLabel label_of_routine(const Routine *routine) {
  const Routine *home = routine_home(routine);
  RoutineLabel label =
      home->method ? label_of_method(home->method) : (RoutineLabel){0, "", "", symbol_text(home->code->name)};
  for (const Routine *at = routine; at; at = at->outer) label.block_depth += at->code->kind == CODE_BLOCK;
  return label;
}

typedef struct {
  char text[sizeof "block (-2147483648 levels) in "];
} Lead;

static Lead lead_of(RoutineLabel label) {
  Lead lead = {""};
  if (label.block_depth == 1) lead = (Lead){"block in "};
  if (label.block_depth > 1) snprintf(lead.text, sizeof lead.text, "block (%d levels) in ", label.block_depth);
  return lead;
}

void label_write(RoutineLabel label, char *text, size_t size) {
  snprintf(text, size, "%s%s%s%s", lead_of(label).text, label.owner, label.separator, label.name);
}

static Value string_from_label(RoutineLabel label) {
  if (!label.block_depth && !*label.owner) return string_from_text(label.name);
  return string_printf("%s%s%s%s", lead_of(label).text, label.owner, label.separator, label.name);
}

Value method_label(const Method *method) { return string_from_label(label_of_method(method)); }
Value routine_label(const Routine *routine) { return string_from_label(label_of_routine(routine)); }
