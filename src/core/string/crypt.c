/* String#crypt. Hardly any program calls it, so libcrypt is opened only then: linking it would slow every start. */
#include <dlfcn.h>
#include <errno.h>

#include "core/string/string.h"

typedef char *(*CryptFunction)(const char *phrase, const char *salt);

static CryptFunction crypt_function(void) {
  static CryptFunction function;
  if (function) return function;
  void *library = dlopen("libcrypt.so.1", RTLD_LAZY);
  if (library) function = (CryptFunction)dlsym(library, "crypt");
  if (!function) raise_error(classes.not_implemented_error, "String#crypt needs libcrypt: %s", dlerror());
  return function;
}

Value string_crypt(Value self, Value salt) {
  salt = value_to_str(salt);
  string_check_ascii_compatible(self);
  string_check_ascii_compatible(salt);
  if (strlen(string_bytes(salt)) < 2) raise_error(classes.argument_error, "salt too short (need >=2 bytes)");
  if ((int64_t)strlen(string_bytes(self)) != string_bytesize(self))
    raise_error(classes.argument_error, "string contains null byte");
  const char *hash = crypt_function()(string_bytes(self), string_bytes(salt));
  if (!hash) raise_errno(errno, "crypt");
  return string_new(hash, (int64_t)strlen(hash), ENCODING_BINARY);
}
