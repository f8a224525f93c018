/* trace_var and untrace_var. A traced global gets a setter that does what its own did, then runs the commands. */
#include "core/kernel/kernel.h"
#include "core/proc/proc.h"
#include "vm/constant_lookup.h"
#include "vm/global.h"
#include "vm/unwind.h"

/* Never freed, like its Global. */
typedef struct {
  void (*setter)(Global *global, Value value);
  Value commands; /* The latest first. Replaced rather than changed, since a command may add or remove one. */
  bool is_running;
} Trace;

static Table traces; /* Global -> Trace */

typedef struct {
  Trace *trace;
  Value value;
} Assignment;

static Value run_commands(void *data) {
  const Assignment *assignment = data;
  Value commands = assignment->trace->commands;
  for (int64_t i = 0; i < array_size(commands); i++) {
    Value command = array_at(commands, i);
    if (value_is_string(command))
      call1(call0(constant_at_path("TOPLEVEL_BINDING"), SYM("dup")), SYM("eval"), command);
    else
      call1(command, SYM("call"), assignment->value);
  }
  return VALUE_NIL;
}

static void finish_running(void *data) { ((Assignment *)data)->trace->is_running = false; }

static void set_traced(Global *global, Value value) {
  Trace *trace = (Trace *)table_get(&traces, (uintptr_t)global);
  if (trace->setter)
    trace->setter(global, value);
  else
    global->value = value;
  global->is_defined = true;
  if (trace->is_running) return;
  trace->is_running = true;
  ensure(run_commands, finish_running, &(Assignment){trace, value});
}

static Trace *trace_of(Global *global) {
  Trace *trace = (Trace *)table_get(&traces, (uintptr_t)global);
  if (trace) return trace;
  Value none = array_new();
  trace = memory_allocate(sizeof(Trace));
  *trace = (Trace){.setter = global->setter, .commands = none};
  heap_add_root(&trace->commands);
  table_put(&traces, (uintptr_t)global, (uintptr_t)trace);
  return trace;
}

static void set_commands(Global *global, Value commands) {
  Trace *trace = trace_of(global);
  trace->commands = commands;
  global->setter = array_size(commands) > 0 ? set_traced : trace->setter;
}

static Global *existing_global(Value self, Symbol name) {
  Value names = global_names();
  for (int64_t i = 0; i < array_size(names); i++)
    if (array_at(names, i) == value_from_symbol(name)) return global_find_original(name);
  raise_name_error(self, name, string_printf("undefined global variable %s", symbol_text(name)));
}

/* Gives the commands that it removed, or nil if the one that was named is not there. */
static Value kernel_untrace_var(Value self, Args args, UNUSED Block block) {
  Global *global = existing_global(self, value_to_name(args.values[0]));
  Value unwanted = args_at(args, 1, VALUE_NIL);
  Value commands = trace_of(global)->commands;
  Value kept = array_new();
  Value removed = array_new();
  for (int64_t i = 0; i < array_size(commands); i++) {
    bool goes = value_is_nil(unwanted) || (array_at(commands, i) == unwanted && array_size(removed) == 0);
    array_push(goes ? removed : kept, array_at(commands, i));
  }
  set_commands(global, kept);
  return value_is_nil(unwanted) || array_size(removed) > 0 ? removed : VALUE_NIL;
}

static Value kernel_trace_var(Value self, Args args, Block block) {
  Value command = args.count > 1 ? args.values[1] : proc_from_required_block(block);
  if (value_is_nil(command)) return kernel_untrace_var(self, args, block);
  Global *global = global_find_original(value_to_name(args.values[0]));
  Value commands = ARRAY_OF(command);
  array_append(commands, trace_of(global)->commands);
  set_commands(global, commands);
  return VALUE_NIL;
}

static const MethodDef functions[] = {
    {"trace_var", .fn = kernel_trace_var, .min = 1, .max = 2},
    {"untrace_var", .fn = kernel_untrace_var, .min = 1, .max = 2},
    {0},
};

void kernel_global_traces_init(void) { define_module_functions(classes.kernel, functions); }
