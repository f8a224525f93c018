/* Printing bytecode, driven by the operand kinds in the opcode table. It calls no Ruby method. */
#include <inttypes.h>

#include "bytecode/code.h"
#include "bytecode/runtime_functions.h"
#include "object/string.h"

static const char *text_of(Symbol name) { return name.id ? symbol_text(name) : "?"; }

static void dump_string(Value string, FILE *out) {
  fputc('"', out);
  for (int64_t i = 0; i < string_bytesize(string); i++) {
    unsigned char byte = (unsigned char)string_bytes(string)[i];
    fprintf(out, byte < ' ' || byte == '"' || byte == '\\' ? "\\x%02X" : "%c", byte);
  }
  fputc('"', out);
}

static const char *name_of_class(const Class *class) {
  return value_is_string(class->name) ? string_bytes(class->name) : "anonymous";
}

static void dump_value(Value value, FILE *out) {
  if (value_is_fixnum(value))
    fprintf(out, "%" PRId64, fixnum_value(value));
  else if (value_is_float(value))
    fprintf(out, "%#g", float_value(value));
  else if (value_is_symbol(value))
    fprintf(out, ":%s", symbol_text(symbol_value(value)));
  else if (!value_is_heap(value))
    fputs(value_is_nil(value) ? "nil" : value_is_truthy(value) ? "true" : "false", out);
  else if (value_is_string(value))
    dump_string(value, out);
  else if (value_is_module(value))
    fputs(name_of_class(as_class(value)), out);
  else
    fprintf(out, "#<%s>", name_of_class(real_class_of(value)));
}

static void dump_call(const Code *code, const CallInfo *call, FILE *out) {
  static const char *const flags[] = {"self",         "variable", "block",        "splat",
                                      "keyword-hash", "implicit", "ends-in-splat"};
  fprintf(out, "%s/%u", text_of(call->name), call->argument_count);
  for (uint32_t i = 0; i < call->keyword_count; i++)
    fprintf(out, " %s:", text_of(code->keyword_names.items[call->keyword_names + i]));
  for (size_t i = 0; i < COUNT_OF(flags); i++)
    if (call->flags >> i & 1) fprintf(out, " +%s", flags[i]);
}

static void dump_case(const CaseTable *table, FILE *out) {
  for (uint32_t i = 0; i < table->count; i++) {
    dump_value(table->arms[i].key, out);
    fprintf(out, " -> %u, ", table->arms[i].target);
  }
  fprintf(out, "else -> %u", table->otherwise);
}

static void dump_register(const Code *code, uint32_t r, FILE *out) {
  if (r == 0)
    fputs("self", out);
  else if (r <= code->local_count && code->locals.items[r - 1].id)
    fprintf(out, "r%u(%s)", r, symbol_text(code->locals.items[r - 1]));
  else
    fprintf(out, "r%u", r);
}

static void dump_operand(const Code *code, ArgKind kind, uint32_t operand, FILE *out) {
  switch (kind) {
  case ARG_NUMBER: fprintf(out, "%u", operand); break;
  case ARG_SLOT: fprintf(out, "slot %u", operand); break;
  case ARG_TARGET: fprintf(out, "-> %u", operand); break;
  case ARG_IMMEDIATE: dump_value((Value)(int64_t)(int32_t)operand, out); break;
  case ARG_LITERAL: dump_value(code->literals.items[operand], out); break;
  case ARG_CALL: dump_call(code, &code->calls.items[operand], out); break;
  case ARG_VARIABLE: fputs(text_of(code->variables.items[operand]), out); break;
  case ARG_CONSTANT: fputs(text_of(code->constants.items[operand]), out); break;
  case ARG_GLOBAL: fputs(text_of(code->globals.items[operand]), out); break;
  case ARG_CHILD: fprintf(out, "child %u", operand); break;
  case ARG_CASE: dump_case(&code->cases.items[operand], out); break;
  case ARG_RUNTIME: fputs(runtime_function_names[operand], out); break;
  default: dump_register(code, operand, out);
  }
}

void code_dump_instruction(const Code *code, uint32_t pc, FILE *out) {
  const Instruction *instruction = &code->instructions.items[pc];
  const OpInfo *info = &op_info[instruction->op];
  const ArgKind kinds[] = {info->a, info->b, info->c, info->x};
  const uint32_t operands[] = {instruction->a, instruction->b, instruction->c, instruction->x};
  const char *separator = " ";
  fprintf(out, "%-14s", info->name);
  for (size_t i = 0; i < COUNT_OF(kinds); i++) {
    if (kinds[i] == ARG_NONE || kinds[i] == ARG_COUNTER) continue;
    fputs(separator, out);
    dump_operand(code, kinds[i], operands[i], out);
    separator = ", ";
  }
}

static void dump_heading(const Code *code, FILE *out) {
  static const char *const kinds[] = {"file", "body", "method", "block in", "eval in"};
  fprintf(out, "== %s %s (%s:%d)\n", kinds[code->kind], text_of(code->name), string_bytes(code->path),
          code->first_line);
  fprintf(out, "parameters: %u, registers: %u%s%s\n", code->parameters.count, code->register_count,
          code->has_env ? ", env" : "", code->needs_landing ? ", landing" : "");
  if (!code->local_count) return;
  fputs("locals:", out);
  VECTOR_EACH (name, &code->locals) fprintf(out, " %s", text_of(*name));
  fputc('\n', out);
}

static void dump_handler(const Handler *handler, FILE *out) {
  static const char *const kinds[] = {"rescue", "ensure", "running"};
  fprintf(out, "%s %u...%u with r%u", kinds[handler->kind], handler->start, handler->end, handler->reg);
  if (handler->kind != HANDLER_RUNNING) fprintf(out, " -> %u", handler->target);
  fputc('\n', out);
}

void code_dump(const Code *code, FILE *out) {
  dump_heading(code, out);
  for (uint32_t pc = 0; pc < code->instructions.count; pc++) {
    fprintf(out, "%4u  ", pc);
    code_dump_instruction(code, pc, out);
    if (pc && code_line_at(code, pc) != code_line_at(code, pc - 1)) fprintf(out, "  # line %d", code_line_at(code, pc));
    fputc('\n', out);
  }
  VECTOR_EACH (handler, &code->handlers) dump_handler(handler, out);
  VECTOR_EACH (child, &code->children) {
    fputc('\n', out);
    code_dump(*child, out);
  }
}
