/* What a process may use: resource limits and scheduling priority. */
#include <errno.h>
#include <sys/resource.h>

#include "core/io/io.h"
#include "core/numeric/integer.h"
#include "core/process/process.h"
#include "gc/room.h"

static const struct {
  const char *name;
  int resource;
} resources[] = {
    {"AS", RLIMIT_AS},
    {"CORE", RLIMIT_CORE},
    {"CPU", RLIMIT_CPU},
    {"DATA", RLIMIT_DATA},
    {"FSIZE", RLIMIT_FSIZE},
    {"MEMLOCK", RLIMIT_MEMLOCK},
    {"MSGQUEUE", RLIMIT_MSGQUEUE},
    {"NICE", RLIMIT_NICE},
    {"NOFILE", RLIMIT_NOFILE},
    {"NPROC", RLIMIT_NPROC},
    {"RSS", RLIMIT_RSS},
    {"RTPRIO", RLIMIT_RTPRIO},
    {"RTTIME", RLIMIT_RTTIME},
    {"SIGPENDING", RLIMIT_SIGPENDING},
    {"STACK", RLIMIT_STACK},
};

int resource_find(const char *name, int (*compare)(const char *, const char *)) {
  for (size_t i = 0; i < COUNT_OF(resources); i++)
    if (compare(name, resources[i].name) == 0) return resources[i].resource;
  return -1;
}

/* NULL unless it is a Symbol or a String. */
static const char *name_in(Value value) {
  if (value_is_symbol(value)) return symbol_text(symbol_value(value));
  Value name = convert_if_possible(value, TYPE_STRING, "String", SYM("to_str"));
  return value_is_nil(name) ? NULL : value_to_c_text(name);
}

static int resource_from(Value value) {
  const char *name = name_in(value);
  if (!name) return value_to_int32(value);
  int resource = resource_find(name, strcmp);
  if (resource < 0) raise_error(classes.argument_error, "invalid resource name: %s", name);
  return resource;
}

uint64_t resource_limit_from(Value value) {
  const char *name = name_in(value);
  if (name && strcmp(name, "INFINITY") != 0 && strcmp(name, "SAVED_MAX") != 0 && strcmp(name, "SAVED_CUR") != 0)
    raise_error(classes.argument_error, "invalid resource value: %s", name);
  if (name) return RLIM_INFINITY;
  Value limit = value_to_integer(value);
  if (integer_magnitude_bits(limit) > 64)
    raise_error(classes.range_error, "bignum too big to convert into 'unsigned long'");
  return integer_low_bits(limit);
}

static Value process_getrlimit(UNUSED Value self, Value resource) {
  struct rlimit limit;
  check_system_call(getrlimit(resource_from(resource), &limit), "getrlimit");
  return ARRAY_OF(integer_from_uint64(limit.rlim_cur), integer_from_uint64(limit.rlim_max));
}

static Value process_setrlimit(UNUSED Value self, Args args, UNUSED Block block) {
  struct rlimit limit = {.rlim_cur = resource_limit_from(args.values[1])};
  limit.rlim_max = value_is_nil(args_at(args, 2, VALUE_NIL)) ? limit.rlim_cur : resource_limit_from(args.values[2]);
  check_system_call(setrlimit(resource_from(args.values[0]), &limit), "setrlimit");
  heap_notice_limit();
  return VALUE_NIL;
}

static Value process_getpriority(UNUSED Value self, Value kind, Value id) {
  int which = value_to_int32(kind), who = value_to_int32(id);
  errno = 0; /* -1 is a priority too. */
  int priority = getpriority(which, who);
  if (errno) raise_errno(errno, "getpriority");
  return value_from_int(priority);
}

static Value process_setpriority(UNUSED Value self, Value kind, Value id, Value priority) {
  int which = value_to_int32(kind), who = value_to_int32(id);
  return value_from_int(check_system_call(setpriority(which, who, value_to_int32(priority)), "setpriority"));
}

static const MethodDef process_functions[] = {
    {"getrlimit", .fn1 = process_getrlimit},
    {"setrlimit", .fn = process_setrlimit, .min = 2, .max = 3},
    {"getpriority", .fn2 = process_getpriority},
    {"setpriority", .fn3 = process_setpriority},
    {0},
};

void resources_init(void) {
  define_module_functions(process_module, process_functions);
  for (size_t i = 0; i < COUNT_OF(resources); i++)
    define_constant(process_module, string_bytes(string_printf("RLIMIT_%s", resources[i].name)),
                    value_from_int(resources[i].resource));
  define_constant(process_module, "RLIM_INFINITY", integer_from_uint64(RLIM_INFINITY));
  define_constant(process_module, "RLIM_SAVED_MAX", integer_from_uint64(RLIM_SAVED_MAX));
  define_constant(process_module, "RLIM_SAVED_CUR", integer_from_uint64(RLIM_SAVED_CUR));
  define_constant(process_module, "PRIO_PROCESS", value_from_int(PRIO_PROCESS));
  define_constant(process_module, "PRIO_PGRP", value_from_int(PRIO_PGRP));
  define_constant(process_module, "PRIO_USER", value_from_int(PRIO_USER));
}
