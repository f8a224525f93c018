/* ENV's access to the environment. lib/core/env.rb builds the rest of its Hash-like methods on these. */
#include <errno.h>
#include <stdlib.h>
#include <time.h>
#include <unistd.h>

#include "core/io/io.h"
#include "core/process/process.h"

static const char *checked_text(Value text, const char *role) {
  Value string = string_copy(value_to_str(text));
  if (!encoding_is_ascii_compatible(string_encoding(string)))
    raise_error(classes.argument_error, "bad environment variable %s: ASCII incompatible encoding: %s", role,
                encoding_name(string_encoding(string)));
  if (strlen(string_bytes(string)) != (size_t)string_bytesize(string))
    raise_error(classes.argument_error, "bad environment variable %s: contains null byte", role);
  return string_bytes(string);
}

static Value frozen_text(const char *text, size_t size) {
  Value string = string_from_outside(text, (int64_t)size, encoding_of_locale);
  value_header(string)->flags |= FLAG_FROZEN;
  return string;
}

static Value env_get(UNUSED Value self, Value name) {
  const char *value = getenv(checked_text(name, "name"));
  return value ? frozen_text(value, strlen(value)) : VALUE_NIL;
}

static Value env_set(UNUSED Value self, Value key, Value value) {
  const char *name = checked_text(key, "name");
  if (value_is_nil(value))
    unsetenv(name);
  else if (setenv(name, checked_text(value, "value"), true) < 0)
    raise_errno(errno, string_bytes(string_printf("setenv(%s)", name)));
  /* Here rather than for every Time, since it looks at the zone's file. */
  if (strcmp(name, "TZ") == 0) tzset();
  return value;
}

static Value env_has_key(Value self, Value name) { return value_from_bool(!value_is_nil(env_get(self, name))); }

static Value env_to_hash(UNUSED Value self) {
  Value hash = hash_new();
  for (char **entry = environ; *entry; entry++) {
    const char *equals = strchr(*entry, '=');
    if (equals) hash_store(hash, frozen_text(*entry, equals - *entry), frozen_text(equals + 1, strlen(equals + 1)));
  }
  return hash;
}

static const MethodDef env_methods[] = {
    {"[]", .fn1 = env_get},          {"[]=", .fn2 = env_set},          {"store", .fn2 = env_set},
    {"key?", .fn1 = env_has_key},    {"has_key?", .fn1 = env_has_key}, {"include?", .fn1 = env_has_key},
    {"member?", .fn1 = env_has_key}, {"to_hash", .fn0 = env_to_hash},  {0},
};

void environment_init(void) {
  Value env = plain_object_allocate(classes.object);
  define_constant(classes.object, "ENV", env);
  class_include(singleton_class_of(env), classes.enumerable);
  define_methods(singleton_class_of(env), env_methods);
}
