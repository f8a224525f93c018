/* Parsing with Prism, reporting what it found wrong, and compiling the outermost scope. */
#include <unistd.h>

#include "base/options.h"
#include "base/stop.h"
#include "bytecode/compiler.h"
#include "object/string.h"
#include "object/variables.h"

enum { MANY_ERRORS = 1000, MOST_BYTES_READ_FOR_ERRORS = 100 * 1000 * 1000 };

/* Called as soon as compiling succeeds, and again by the collector. */
static void unit_release(void *object) {
  Unit *unit = object;
  if (unit->parser) pm_parser_free(unit->parser);
  if (unit->tree) pm_arena_free(unit->tree);
  if (unit->options) pm_options_free(unit->options);
  arena_free(&unit->arena);
  *unit = (Unit){.internal = unit->internal};
}

static void unit_trace(void *object) {
  heap_mark(((const Unit *)object)->coverage);
  heap_mark(((const Unit *)object)->decisions);
}

static const DataType unit_type = {.name = "compilation", .trace = unit_trace, .release = unit_release};

static uint8_t forwarding_of(const Code *method) {
  uint8_t forwarding = PM_OPTIONS_SCOPE_FORWARDING_NONE;
  bool has_block = symbol_equal(method->parameters.block_name, SYM("&"));
  bool has_rest = code_local_slot(method, SYM("*"));
  bool has_keywords = code_local_slot(method, SYM("**"));
  if (has_block) forwarding |= PM_OPTIONS_SCOPE_FORWARDING_BLOCK;
  if (has_rest) forwarding |= PM_OPTIONS_SCOPE_FORWARDING_POSITIONALS;
  if (has_keywords) forwarding |= PM_OPTIONS_SCOPE_FORWARDING_KEYWORDS;
  if (has_block && has_rest && has_keywords) forwarding |= PM_OPTIONS_SCOPE_FORWARDING_ALL;
  return forwarding;
}

/* Prism is told of two scopes: one with every local around the eval, and the eval's own. */
static void describe_outer_scopes(Unit *unit) {
  const Source *source = unit->source;
  VECTOR(Symbol) names = {0};
  for (uint32_t i = 0; i < source->outer_count; i++)
    VECTOR_EACH (name, &source->outer[i]->locals)
      if (is_visible_local(*name)) VECTOR_PUSH_IN(&unit->arena, &names, *name);
  if (!pm_options_scopes_init(unit->options, 2)) panic("out of memory");
  pm_options_scope_t *scope = pm_options_scope_mut(unit->options, 0);
  pm_options_scope_init(scope, names.count);
  pm_options_scope_forwarding_set(scope, forwarding_of(source->outer[source->outer_count - 1]));
  for (uint32_t i = 0; i < names.count; i++)
    pm_string_init(pm_options_scope_local_mut(scope, i), (const uint8_t *)symbol_text(names.items[i]),
                   symbol_size(names.items[i]));
}

/* Prism's own limit on nesting is too deep for a fiber's stack. */
static void check_stack_at_token(UNUSED pm_parser_t *parser, UNUSED pm_token_t *token, UNUSED void *data) {
  check_stack();
  stop_if_asked();
}

static void apply_command_line(const Unit *unit) {
  if (!unit->source->is_core && options.string_literals != LITERALS_CHILLED)
    pm_options_frozen_string_literal_set(unit->options, options.string_literals == LITERALS_FROZEN);
  if (unit->source->freezes_literals || unit->source->thaws_literals)
    pm_options_frozen_string_literal_set(unit->options, unit->source->freezes_literals);
  if (!unit->source->is_main) return;
  uint8_t flags = strcmp(string_bytes(unit->source->path), "-e") == 0 ? PM_OPTIONS_COMMAND_LINE_E : 0;
  if (options.line_loop.reads) flags |= PM_OPTIONS_COMMAND_LINE_N;
  if (options.line_loop.prints) flags |= PM_OPTIONS_COMMAND_LINE_P;
  if (options.line_loop.splits) flags |= PM_OPTIONS_COMMAND_LINE_A;
  if (options.line_loop.chomps) flags |= PM_OPTIONS_COMMAND_LINE_L;
  pm_options_command_line_set(unit->options, flags);
}

static Node *parse(Unit *unit) {
  const Source *source = unit->source;
  pm_options_t *options = unit->options = pm_options_new();
  pm_options_version_set(options, "4.0", strlen("4.0"));
  pm_options_filepath_set(options, string_bytes(source->path));
  pm_options_line_set(options, source->first_line);
  pm_options_encoding_set(options, encoding_name(source->encoding));
  apply_command_line(unit);
  if (source->outer_count) describe_outer_scopes(unit);
  unit->tree = pm_arena_new();
  unit->parser = pm_parser_new(unit->tree, (const uint8_t *)source->text, source->size, options);
  pm_parser_lex_callback_set(unit->parser, check_stack_at_token, NULL);
  return pm_parse(unit->parser);
}

static int32_t line_of_diagnostic(const Unit *unit, const pm_diagnostic_t *diagnostic) {
  uint32_t offset = pm_diagnostic_location(diagnostic).start;
  return pm_line_offset_list_line_column(pm_parser_line_offsets(unit->parser), offset, unit->source->first_line).line;
}

static void report_warnings(const Unit *unit) {
  for (const pm_diagnostic_t *warning = pm_parser_warnings_first(unit->parser); warning;
       warning = pm_diagnostic_next(warning))
    warn_at(unit->source->path, line_of_diagnostic(unit, warning),
            pm_diagnostic_warning_level(warning) == PM_WARNING_LEVEL_VERBOSE, pm_diagnostic_message(warning));
}

/* Prism reads an error's whole line for each error, and text that is nested too deeply has thousands on one line. */
static bool has_too_many_errors(const Unit *unit) {
  size_t count = pm_parser_errors_size(unit->parser);
  return count > MANY_ERRORS && count * unit->source->size > MOST_BYTES_READ_FOR_ERRORS;
}

static Value describe_errors(const Unit *unit, pm_error_level_t *level) {
  if (has_too_many_errors(unit)) {
    const pm_diagnostic_t *first = pm_parser_errors_first(unit->parser);
    *level = PM_ERROR_LEVEL_SYNTAX;
    return string_printf("%s:%d: %zu syntax errors found, of which the first is: %s", string_bytes(unit->source->path),
                         line_of_diagnostic(unit, first), pm_parser_errors_size(unit->parser),
                         pm_diagnostic_message(first));
  }
  pm_buffer_t *buffer = pm_buffer_new();
  *level =
      pm_errors_format(unit->parser, buffer, isatty(STDERR_FILENO) ? PM_ERRORS_FORMAT_COLOR : PM_ERRORS_FORMAT_PLAIN);
  Value message = string_new(pm_buffer_value(buffer), (int64_t)pm_buffer_length(buffer), unit->encoding);
  pm_buffer_free(buffer);
  return message;
}

NORETURN static void raise_parse_error(Unit *unit) {
  pm_error_level_t level;
  Value path = unit->source->path, message = describe_errors(unit, &level);
  unit_release(unit);
  Class *class = level == PM_ERROR_LEVEL_LOAD ? classes.load_error : classes.syntax_error;
  Value error = exception_new(level == PM_ERROR_LEVEL_ARGUMENT ? classes.argument_error : class, message);
  if (level == PM_ERROR_LEVEL_SYNTAX) variable_set(error, SYM("path"), path);
  raise_exception(error);
}

static void compile_begin_blocks(Compiler *c, const pm_statements_node_t *statements) {
  if (!statements) return;
  EACH_NODE (node, &statements->body) {
    if (!node_is(node, PM_PRE_EXECUTION_NODE)) continue;
    compile_begin_blocks(c, AS(pre_execution, node)->statements);
    compile_into(c, AS(pre_execution, node)->statements, DISCARDED);
  }
}

static void begin_program(Compiler *c, Unit *unit, const pm_program_node_t *program) {
  const Source *source = unit->source;
  if (source->outer_count) {
    begin_scope(c, unit, NULL, CODE_EVAL, source->outer[0]->name, &program->base);
    c->code->block_depth = source->outer[0]->block_depth;
  } else {
    begin_scope(c, unit, NULL, CODE_TOP, source->is_main || source->binding ? SYM("<main>") : SYM("<top (required)>"),
                &program->base);
  }
  if (source->label.id) c->code->name = source->label;
  c->code->first_line = source->first_line;
  c->code->has_env = source->outer_count || source->binding || (source->is_exposed && program->locals.size);
  declare_parameters(c, NULL);
  if (source->new_local.id) declare_local(c, source->new_local);
  declare_locals(c, &program->locals, NULL, (Node *)program->statements);
}

/* An eval with no locals of its own has nothing to keep, and would only lengthen the Binding's chain. */
static void hand_over_env(Compiler *c) {
  const Source *source = c->unit->source;
  if (source->binding && (c->code->local_count || c->code->kind == CODE_TOP))
    call_runtime(c, RUNTIME_KEEP_ENV, DISCARDED, push_value(c, source->binding));
  else if (source->is_main && c->code->has_env)
    call_runtime(c, RUNTIME_KEEP_ENV, DISCARDED, push_value(c, VALUE_NIL));
}

/* With -n, Prism has put the program inside a loop. */
static const pm_statements_node_t *unwrapped_statements(const Unit *unit, const pm_program_node_t *program) {
  if (!unit->source->is_main || !options.line_loop.reads) return program->statements;
  return AS(while, program->statements->body.nodes[0])->statements;
}

static Code *compile_program(Unit *unit, const pm_program_node_t *program) {
  Compiler c;
  unit->names = ARENA_NEW(&unit->arena, Symbol, pm_parser_constants_size(unit->parser) + 1);
  begin_program(&c, unit, program);
  cover_source(&c);
  hand_over_env(&c);
  compile_begin_blocks(&c, unwrapped_statements(unit, program));
  compile_into(&c, program->statements, RETURNED);
  return end_scope(&c);
}

static void note_data_offset(const Unit *unit) {
  const Source *source = unit->source;
  const pm_location_t *data = pm_parser_data_loc(unit->parser);
  if (!source->data_offset || !data->length) return;
  const char *newline = memchr(source->text + data->start, '\n', data->length);
  *source->data_offset = newline ? (size_t)(newline + 1 - source->text) : source->size;
}

void compile_error(Compiler *c, const char *message) {
  Value path = c->code->path;
  Value error =
      exception_new(classes.syntax_error, string_printf("%s:%d: %s", string_bytes(path), line_of(c, c->node), message));
  variable_set(error, SYM("path"), path);
  unit_release(c->unit);
  raise_exception(error);
}

Code *compile_source(const Source *source) {
  Unit *unit = internal_allocate(&unit_type, sizeof(Unit));
  unit->source = source;
  Node *program = parse(unit);
  const char *encoding = pm_parser_encoding_name(unit->parser);
  if (!encoding_find(encoding, strlen(encoding), &unit->encoding)) raise_not_built(encoding);
  if (!source->is_core) report_warnings(unit);
  if (pm_parser_errors_size(unit->parser)) raise_parse_error(unit);
  note_data_offset(unit);
  Code *code = compile_program(unit, AS(program, program));
  unit_release(unit);
  return code;
}
