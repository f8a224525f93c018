/* Code as a collected object, and the tables that describe the instruction set. */
#include "bytecode/code.h"
#include "bytecode/runtime_functions.h"

#define AS_INFO(name, a, b, c, x, meaning) {#name, ARG_##a, ARG_##b, ARG_##c, ARG_##x, meaning},
const OpInfo op_info[OP_COUNT] = {OPCODES(AS_INFO)};

#define AS_NAME(name, handler, meaning) #handler,
const char *const runtime_function_names[RUNTIME_FUNCTION_COUNT] = {RUNTIME_FUNCTIONS(AS_NAME)};

static void code_trace(void *object) {
  const Code *code = object;
  heap_mark(code->path);
  heap_mark(code->real_path);
  VECTOR_EACH (literal, &code->literals) heap_mark(*literal);
  VECTOR_EACH (child, &code->children) heap_mark_cell(*child);
}

static void code_release(void *object) {
  Code *code = object;
  VECTOR_EACH (table, &code->cases) memory_free(table->arms);
  void *tables[] = {code->instructions.items,    code->locals.items,    code->literals.items,  code->calls.items,
                    code->keyword_names.items,   code->variables.items, code->constants.items, code->globals.items,
                    code->cases.items,           code->handlers.items,  code->positions.items, code->statements.items,
                    (void *)code->children.items};
  for (size_t i = 0; i < COUNT_OF(tables); i++) memory_free(tables[i]);
}

static const DataType code_type = {.name = "code", .trace = code_trace, .release = code_release};

Code *code_new(void) { return internal_allocate(&code_type, sizeof(Code)); }

uint32_t code_local_slot(const Code *code, Symbol name) {
  for (uint32_t i = 0; i < code->locals.count; i++)
    if (symbol_equal(code->locals.items[i], name)) return i + 1;
  return 0;
}

bool is_numbered_parameter(Symbol name) {
  const char *text = name.id ? symbol_text(name) : "";
  return text[0] == '_' && text[1] >= '1' && text[1] <= '9' && !text[2];
}

bool is_visible_local(Symbol name) { return name.id && symbol_text(name)[0] != '*' && !is_numbered_parameter(name); }

const Statement *code_statement_at(const Code *code, uint32_t pc) {
  uint32_t low = 0, high = code->statements.count;
  while (low < high) {
    uint32_t middle = (low + high) / 2;
    if (code->statements.items[middle].start == pc) return &code->statements.items[middle];
    if (code->statements.items[middle].start < pc)
      low = middle + 1;
    else
      high = middle;
  }
  return NULL;
}

/* An instruction that calls nothing has no position, but a TracePoint can stop at one that begins a statement. */
int32_t code_line_at(const Code *code, uint32_t pc) {
  uint32_t low = 0;
  uint32_t high = code->positions.count;
  while (low < high) {
    uint32_t middle = low + (high - low) / 2;
    if (code->positions.items[middle].start <= pc)
      low = middle + 1;
    else
      high = middle;
  }
  int32_t line = low ? code->positions.items[low - 1].line : code->first_line;
  bool is_own = low && code->positions.items[low - 1].start == pc && line != code->first_line;
  const Statement *statement = is_own ? NULL : code_statement_at(code, pc);
  return statement ? statement->line : line;
}
