/* Reading the arguments of `spawn` and its kin. */
#include "core/process/command.h"

#include <fcntl.h>
#include <stdlib.h>
#include <strings.h>
#include <unistd.h>

#include "core/io/io.h"
#include "core/process/process.h"

enum { REDIRECTION_PERMISSIONS = 0644 };

static const char shell_characters[] = "*?{}[]<>()~&|\\$;'`\"\n#";
static const char shell_words[] =
    " ! . : alias bg break case cd command continue do done elif else esac eval exec exit "
    "export fc fg fi for getopts hash if in jobs read readonly return set shift then times "
    "trap type ulimit umask unalias unset until wait while ";

static Value words_of(const char *line) {
  Value words = array_new();
  while (*(line += strspn(line, " \t"))) {
    size_t size = strcspn(line, " \t");
    array_push(words, string_new(line, (int64_t)size, encoding_default_external));
    line += size;
  }
  return words;
}

static bool begins_shell_syntax(const char *word) {
  return strchr(word, '=') || strstr(shell_words, string_bytes(string_printf(" %s ", word)));
}

/* Skipping the shell where it would add nothing is what lets a missing program raise. */
static void parse_command_line(Command *command, const char *line) {
  command->arguments = words_of(line);
  command->program = array_size(command->arguments) ? array_at(command->arguments, 0) : string_from_text("");
  if (!strpbrk(line, shell_characters) && !begins_shell_syntax(string_bytes(command->program))) return;
  command->program = string_from_text("/bin/sh");
  command->arguments = ARRAY_OF(string_from_text("sh"), string_from_text("-c"), string_from_system(line));
}

static void parse_program(Command *command, Args args) {
  Value pair = convert_if_possible(args.values[0], TYPE_ARRAY, "Array", SYM("to_ary"));
  if (!value_is_nil(pair) && array_size(pair) != 2) raise_error(classes.argument_error, "wrong first argument");
  command->program = string_copy(value_to_path(value_is_nil(pair) ? args.values[0] : array_at(pair, 0)));
  if (value_is_nil(pair) && args.count == 1) {
    parse_command_line(command, string_bytes(command->program));
    return;
  }
  command->arguments =
      ARRAY_OF(value_is_nil(pair) ? command->program : string_from_system(value_to_c_text(array_at(pair, 1))));
  for (int i = 1; i < args.count; i++)
    array_push(command->arguments, string_from_system(value_to_c_text(args.values[i])));
}

/* nil if `file` names no descriptor. */
static Value descriptor_of(Value file) {
  if (file == value_from_symbol(SYM("in"))) return value_from_int(STDIN_FILENO);
  if (file == value_from_symbol(SYM("out"))) return value_from_int(STDOUT_FILENO);
  if (file == value_from_symbol(SYM("err"))) return value_from_int(STDERR_FILENO);
  if (value_is_fixnum(file) && value_to_int32(file) < 0)
    raise_error(classes.argument_error, "negative file descriptor");
  if (value_is_fixnum(file)) return file;
  if (!responds_to(file, SYM("to_io"), false)) return VALUE_NIL;
  IO *io = io_open(value_to_io(file));
  io_settle(io);
  return value_from_int(io->fd);
}

static Value required_descriptor(Value file) {
  Value descriptor = descriptor_of(file);
  if (value_is_nil(descriptor)) raise_error(classes.argument_error, "wrong exec redirect");
  return descriptor;
}

static Value file_source(Value path, Value mode, Value permissions) {
  int bits = value_is_nil(permissions) ? REDIRECTION_PERMISSIONS : value_to_int32(permissions);
  return ARRAY_OF(string_copy(value_to_path(path)), value_from_int(open_mode_parse(mode, VALUE_NIL).flags),
                  value_from_int(bits));
}

static Value redirection_source(Value source, bool is_output) {
  if (source == value_from_symbol(SYM("close"))) return VALUE_NIL;
  if (value_is_array(source) && array_at(source, 0) == value_from_symbol(SYM("child")))
    return ARRAY_OF(required_descriptor(array_at(source, 1)));
  if (value_is_array(source)) return file_source(array_at(source, 0), array_at(source, 1), array_at(source, 2));
  if (value_is_string(source)) return file_source(source, string_from_text(is_output ? "w" : "r"), VALUE_NIL);
  Value descriptor = descriptor_of(source);
  if (value_is_nil(descriptor)) raise_error(classes.argument_error, "wrong exec redirect action");
  return descriptor;
}

static void parse_redirection(Command *command, Value key, Value value) {
  Value targets = value_is_array(key) ? key : ARRAY_OF(key), source = VALUE_NIL;
  for (int64_t i = 0; i < array_size(targets); i++) {
    Value target = required_descriptor(array_at(targets, i));
    if (hash_lookup(command->redirections, target) != VALUE_UNDEF)
      raise_error(classes.argument_error, "fd %d specified twice", (int)fixnum_value(target));
    if (i == 0)
      source =
          redirection_source(value, target == value_from_int(STDOUT_FILENO) || target == value_from_int(STDERR_FILENO));
    hash_store(command->redirections, target, source);
  }
}

static int group_from(Value group) {
  if (!value_is_truthy(group)) return SAME_GROUP;
  int id = group == VALUE_TRUE ? 0 : value_to_int32(group);
  if (id < 0) raise_error(classes.argument_error, "negative process group ID : %d", id);
  return id;
}

static bool flag_from(const char *name, Value value) {
  if (value_is_truthy(value) && value != VALUE_TRUE)
    raise_error(classes.argument_error, "expected true or false as %s: %s", name, inspect_text(value));
  return value == VALUE_TRUE;
}

static void parse_limit(Command *command, const char *name, Value value) {
  int resource = resource_find(name + strlen("rlimit_"), strcasecmp);
  if (resource < 0) raise_error(classes.argument_error, "wrong exec rlimit option: %s", name);
  Value pair = convert_if_possible(value, TYPE_ARRAY, "Array", SYM("to_ary"));
  if (value_is_nil(pair)) pair = ARRAY_OF(value);
  if (array_size(pair) != 1 && array_size(pair) != 2) raise_error(classes.argument_error, "wrong exec rlimit option");
  Value soft = integer_from_uint64(resource_limit_from(array_at(pair, 0)));
  Value hard = array_size(pair) == 2 ? integer_from_uint64(resource_limit_from(array_at(pair, 1))) : soft;
  array_push(command->limits, ARRAY_OF(value_from_int(resource), soft, hard));
}

static void parse_named_option(Command *command, const char *name, Value value) {
  if (strcmp(name, "chdir") == 0)
    command->directory = string_copy(value_to_path(value));
  else if (strcmp(name, "pgroup") == 0)
    command->group = group_from(value);
  else if (strcmp(name, "exception") == 0)
    command->raises = flag_from(name, value);
  else if (strcmp(name, "unsetenv_others") == 0)
    command->starts_bare = flag_from(name, value);
  else if (strcmp(name, "close_others") == 0)
    command->closes_others = flag_from(name, value);
  else if (strcmp(name, "umask") == 0)
    command->umask = value_from_int(value_to_int32(value));
  else if (strcmp(name, "uid") == 0)
    command->user = value_from_int(user_id_from(value));
  else if (strcmp(name, "gid") == 0)
    command->group_id = value_from_int(group_id_from(value));
  else if (strncmp(name, "rlimit_", strlen("rlimit_")) == 0)
    parse_limit(command, name, value);
  else
    raise_error(classes.argument_error, "wrong exec option symbol: %s", name);
}

static void parse_options(Command *command, Value options) {
  for (HashCursor at = {0}; hash_next(options, &at);) {
    if (value_is_array(at.key) || !value_is_nil(descriptor_of(at.key)))
      parse_redirection(command, at.key, at.value);
    else if (value_is_symbol(at.key))
      parse_named_option(command, symbol_text(symbol_value(at.key)), at.value);
    else
      raise_error(classes.argument_error, "wrong exec option");
  }
}

static Value variable_name(const char *assignment) {
  return string_new(assignment, (int64_t)strcspn(assignment, "="), ENCODING_BINARY);
}

static void parse_environment(Command *command, Value changes) {
  Value by_name = hash_new();
  for (char **entry = environ; !command->starts_bare && *entry; entry++)
    hash_store(by_name, variable_name(*entry), string_from_system(*entry));
  for (HashCursor at = {0}; !value_is_nil(changes) && hash_next(changes, &at);) {
    const char *name = value_to_c_text(at.key), *value = value_is_nil(at.value) ? NULL : value_to_c_text(at.value);
    if (strchr(name, '=')) raise_error(classes.argument_error, "environment name contains a equal : %s", name);
    if (value)
      hash_store(by_name, variable_name(name), string_printf("%s=%s", name, value));
    else
      hash_remove(by_name, variable_name(name));
    if (value && strcmp(name, "PATH") == 0) command->search_path = string_from_system(value);
  }
  command->environment = array_new();
  for (HashCursor at = {0}; hash_next(by_name, &at);) array_push(command->environment, at.value);
}

static Value as_hash_or_nil(Value value) { return convert_if_possible(value, TYPE_HASH, "Hash", SYM("to_hash")); }

Command command_parse(Args args) {
  Command command = {.environment = VALUE_NIL, .directory = VALUE_NIL, .redirections = hash_new(), .group = SAME_GROUP};
  command.limits = array_new();
  command.umask = command.user = command.group_id = VALUE_NIL;
  command.search_path = string_from_system(getenv("PATH") ? getenv("PATH") : "/usr/local/bin:/usr/bin:/bin");
  Value options = args.count ? as_hash_or_nil(args.values[args.count - 1]) : VALUE_NIL;
  if (!value_is_nil(options)) args.count--;
  Value changes = args.count ? as_hash_or_nil(args.values[0]) : VALUE_NIL;
  if (!value_is_nil(changes)) args = args_drop(args, 1);
  if (!args.count) raise_arity(0, 1, ARITY_UNLIMITED);
  parse_program(&command, args);
  if (!value_is_nil(options)) parse_options(&command, options);
  if (!value_is_nil(changes) || command.starts_bare) parse_environment(&command, changes);
  return command;
}
