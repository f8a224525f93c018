/* The module Process, and what the program knows of how it was started. */
#include "core/process/process.h"

#include <pthread.h>
#include <unistd.h>

#include "core/io/io.h"
#include "vm/global.h"

Class *process_module;
static Global *program_name, *program_arguments;
static Value original_name;

void process_set_arguments(const char *script_name, char *const *arguments) {
  program_name->value = string_from_system(script_name);
  original_name = string_deduplicated(program_name->value);
  for (; *arguments; arguments++) {
    Value argument = string_from_system(*arguments);
    if (string_encoding(argument) == ENCODING_US_ASCII && !string_is_ascii(argument))
      string_set_encoding(argument, ENCODING_BINARY);
    array_push(program_arguments->value, argument);
  }
}

/* Libraries ask at every use, to notice a fork. */
static pid_t own_pid;
static void forget_pid(void) { own_pid = 0; }

static Value process_pid(UNUSED Value self) {
  static bool is_watching;
  if (!is_watching) is_watching = pthread_atfork(NULL, NULL, forget_pid) == 0;
  if (!own_pid) own_pid = getpid();
  return value_from_int(own_pid);
}

static Value process_ppid(UNUSED Value self) { return value_from_int(getppid()); }
static Value process_setpgrp(UNUSED Value self) { return value_from_int(check_system_call(setpgid(0, 0), NULL)); }
static Value process_getpgrp(UNUSED Value self) { return value_from_int(getpgrp()); }
static Value process_setsid(UNUSED Value self) { return value_from_int(check_system_call(setsid(), NULL)); }
static Value process_argv0(UNUSED Value self) { return original_name; }

static Value process_getpgid(UNUSED Value self, Value pid) {
  return value_from_int(check_system_call(getpgid(value_to_int32(pid)), NULL));
}

static Value process_setpgid(UNUSED Value self, Value pid, Value group) {
  return value_from_int(check_system_call(setpgid(value_to_int32(pid), value_to_int32(group)), NULL));
}

static Value process_getsid(UNUSED Value self, Args args, UNUSED Block block) {
  Value pid = args_at(args, 0, VALUE_NIL);
  return value_from_int(check_system_call(getsid(value_is_nil(pid) ? 0 : value_to_int32(pid)), NULL));
}

static Value process_setproctitle(UNUSED Value self, Value title) {
  Value text = value_to_str(title);
  process_set_title(value_to_c_text(text));
  return text;
}

static Value process_warmup(UNUSED Value self) {
  heap_collect(COLLECT_MAJOR);
  return VALUE_TRUE;
}

static Value get_pid(UNUSED Global *global) { return process_pid(VALUE_NIL); }

static void set_program_name(Global *global, Value name) {
  global->value = string_copy(process_setproctitle(VALUE_NIL, name));
}

static const MethodDef process_functions[] = {
    {"pid", .fn0 = process_pid},
    {"ppid", .fn0 = process_ppid},
    {"getpgrp", .fn0 = process_getpgrp},
    {"setpgrp", .fn0 = process_setpgrp},
    {"getpgid", .fn1 = process_getpgid},
    {"setpgid", .fn2 = process_setpgid},
    {"getsid", .fn = process_getsid, .max = 1},
    {"setsid", .fn0 = process_setsid},
    {"argv0", .fn0 = process_argv0},
    {"setproctitle", .fn1 = process_setproctitle},
    {"warmup", .fn0 = process_warmup},
    {0},
};

void process_init(void) {
  process_module = define_module(classes.object, "Process");
  define_module_functions(process_module, process_functions);
  heap_add_root(&original_name);
  program_name = define_global("$0", string_from_text(""), NULL, set_program_name);
  global_alias(SYM("$PROGRAM_NAME"), SYM("$0"));
  program_arguments = define_global("$*", array_new(), NULL, global_read_only);
  define_constant(classes.object, "ARGV", program_arguments->value);
  define_global("$$", VALUE_NIL, get_pid, global_read_only);
  identity_init();
  resources_init();
  exit_init();
  clock_init();
  signal_init();
  children_init();
  spawn_init();
  environment_init();
}
