/* The few parts of RubyVM that gems rely on. An InstructionSequence is a handle on a Code. */
#include "../libraries.h"
#include "base/options.h"
#include "bytecode/compile.h"
#include "bytecode/coverage.h"
#include "core/exception/exception.h"
#include "core/load.h"
#include "core/proc/proc.h"
#include "stored.h"
#include "vm/vm.h"

typedef struct {
  Data data;
  Code *code;
  Value label;
  bool is_measured; /* By Coverage, whose counters are among its literals. */
} Sequence;

static void trace_sequence(void *cell) {
  heap_mark_cell(((const Sequence *)cell)->code);
  heap_mark(((const Sequence *)cell)->label);
}

static const DataType sequence_type = {.name = "instruction sequence", .trace = trace_sequence};
static Class *sequence_class;

static Value sequence_new(Code *code, Value label, bool is_measured) {
  Sequence *sequence = data_allocate(sequence_class, &sequence_type, sizeof(Sequence));
  *sequence = (Sequence){sequence->data, code, label, is_measured};
  return (Value)sequence;
}

static Code *code_of(Value self) {
  if (!value_is_data(self, &sequence_type))
    raise_error(classes.type_error, "wrong argument type %s (expected RubyVM::InstructionSequence)", class_text(self));
  return ((Sequence *)self)->code;
}

static Code *whole_file(Value self) {
  if (code_of(self)->kind != CODE_TOP) raise_error(classes.type_error, "Not a toplevel InstructionSequence");
  return code_of(self);
}

/* (text, path, real path or nil, first line, label, true, false or nil for `frozen_string_literal`) */
static Value bytecode_compile(UNUSED Value self, Args args, UNUSED Block block) {
  Value text = string_copy(value_to_str(args.values[0])), real_path = args.values[2], frozen = args.values[5];
  if (!encoding_is_ascii_compatible(string_encoding(text)))
    raise_error(classes.argument_error, "ASCII incompatible encoding");
  Source source = {.text = string_bytes(text),
                   .size = string_bytesize(text),
                   .path = string_deduplicated(value_to_path(args.values[1])),
                   .real_path = value_is_nil(real_path) ? real_path : string_deduplicated(value_to_path(real_path)),
                   .first_line = value_to_int32(args.values[3]),
                   .encoding = string_encoding(text),
                   .label = symbol_keep(value_to_name(args.values[4])),
                   .freezes_literals = frozen == VALUE_TRUE,
                   .thaws_literals = frozen == VALUE_FALSE};
  return sequence_new(compile_source(&source), string_from_symbol(source.label), coverage_record_for != NULL);
}

static Value bytecode_node_id_at(UNUSED Value self, Value location) {
  if (!value_is_location(location)) raise_error(classes.type_error, "Thread::Backtrace::Location object expected");
  int64_t id = location_node_id(location);
  return id < 0 ? VALUE_NIL : value_from_int(id);
}

/* A scope's first position is that of its own node. */
static Value bytecode_node_id_of(UNUSED Value self, Value sequence) {
  return value_from_int(code_of(sequence)->positions.items[0].node_id);
}

static Value bytecode_location_of(UNUSED Value self, Value sequence) {
  const Code *code = code_of(sequence);
  return ARRAY_OF(value_from_int(code->first_line), value_from_int(code->first_column), value_from_int(code->last_line),
                  value_from_int(code->last_column));
}

static Value bytecode_kind_of(UNUSED Value self, Value sequence) {
  static const char *const names[] = {[CODE_TOP] = "top",
                                      [CODE_CLASS] = "class",
                                      [CODE_METHOD] = "method",
                                      [CODE_BLOCK] = "block",
                                      [CODE_EVAL] = "eval"};
  return value_from_symbol(symbol_from_text(names[code_of(sequence)->kind]));
}

static Value bytecode_build(UNUSED Value self) { return build_name(); }

static Value bytecode_freezes_literals(UNUSED Value self) {
  return options.string_literals == LITERALS_CHILLED ? VALUE_NIL
                                                     : value_from_bool(options.string_literals == LITERALS_FROZEN);
}

Value ruby_vm_sequence_for(Routine *routine) {
  Value label = routine->code->kind == CODE_METHOD ? string_from_symbol(routine->code->name) : routine_label(routine);
  return sequence_new(routine->code, label, false);
}

static Value sequence_of(UNUSED Value class, Value callable) {
  const Method *method = method_object_entry(callable);
  Routine *routine = method ? method_routine(method) : value_is_proc(callable) ? proc_routine(callable) : NULL;
  return routine && !routine->code->is_core ? ruby_vm_sequence_for(routine) : VALUE_NIL;
}

static Value sequence_load(UNUSED Value class, Value binary) {
  Code *code = stored_read(value_to_str(binary));
  return sequence_new(code, string_from_symbol(code->name), false);
}

static Value sequence_load_extra(UNUSED Value class, Value binary) { return stored_extra(value_to_str(binary)); }

static Value sequence_to_binary(Value self, Args args, UNUSED Block block) {
  Value extra = args_at(args, 0, VALUE_NIL);
  if (((Sequence *)self)->is_measured) raise_error(classes.runtime_error, "should not compile with coverage");
  return stored_write(whole_file(self), value_is_nil(extra) ? string_from_text("") : value_to_str(extra));
}

static Value sequence_eval(Value self) {
  return run_routine(routine_new(whole_file(self), scope_new_top()), main_object, NULL);
}

static Value sequence_path(Value self) { return code_of(self)->path; }
static Value sequence_absolute_path(Value self) { return code_of(self)->real_path; }
static Value sequence_label(Value self) { return string_copy(((Sequence *)self)->label); }
static Value sequence_base_label(Value self) { return string_from_symbol(code_of(self)->name); }
static Value sequence_first_line(Value self) { return value_from_int(code_of(self)->first_line); }

static Code *ask_load_iseq(Value path) {
  Value sequence = call_if_responds((Value)sequence_class, SYM("load_iseq"), ARGS(path));
  return sequence == VALUE_UNDEF || value_is_nil(sequence) ? NULL : whole_file(sequence);
}

static const MethodDef functions[] = {
    {"compile", .fn = bytecode_compile, .min = 6, .max = 6},
    {"node_id_at", .fn1 = bytecode_node_id_at},
    {"node_id_of", .fn1 = bytecode_node_id_of},
    {"location_of", .fn1 = bytecode_location_of},
    {"kind_of", .fn1 = bytecode_kind_of},
    {"build", .fn0 = bytecode_build},
    {"freezes_literals", .fn0 = bytecode_freezes_literals},
    {0},
};

static const MethodDef class_methods[] = {
    {"of", .fn1 = sequence_of},
    {"load_from_binary", .fn1 = sequence_load},
    {"load_from_binary_extra_data", .fn1 = sequence_load_extra},
    {0},
};

static const MethodDef methods[] = {
    {"to_binary", .fn = sequence_to_binary, .max = 1},
    {"eval", .fn0 = sequence_eval},
    {"path", .fn0 = sequence_path},
    {"absolute_path", .fn0 = sequence_absolute_path},
    {"label", .fn0 = sequence_label},
    {"base_label", .fn0 = sequence_base_label},
    {"first_lineno", .fn0 = sequence_first_line},
    {0},
};

void ruby_vm_library_init(void) {
  Class *ruby_vm = library_class(classes.object, "RubyVM", classes.object);
  forbid_instances(ruby_vm);
  sequence_class = define_class(ruby_vm, "InstructionSequence", classes.object);
  sequence_class->allocator = NULL;
  define_singleton_methods(sequence_class, class_methods);
  define_methods(sequence_class, methods);
  define_singleton_methods(library_internals("Bytecode"), functions);
  load_compiled_file = ask_load_iseq;
}
