#include "libraries.h"

#include "core/load.h"

#define OWN_FOLDER "rutile/"

typedef struct {
  const char *name, *own_feature;
  void (*init)(void);
  bool is_ready;
} Library;

#define AS_ROW(name) {#name, OWN_FOLDER #name ".so", name##_library_init, false},
static Library libraries[] = {LINKED_LIBRARIES(AS_ROW)};

static Library *library_for(const char *feature) {
  for (Library *at = libraries; at < libraries + COUNT_OF(libraries); at++)
    if (strcmp(feature, at->own_feature) == 0 || strcmp(feature, at->own_feature + strlen(OWN_FOLDER)) == 0) return at;
  return NULL;
}

bool is_linked_library(Value feature) { return library_for(string_bytes(feature)) != NULL; }

/* CRuby's name for the native half, "NAME.so", gives both halves. */
Value require_linked_library(Value feature) {
  Library *library = library_for(string_bytes(feature));
  if (strcmp(string_bytes(feature), library->own_feature) != 0)
    return require_feature(string_printf("%s.rb", library->name));
  if (library->is_ready) return VALUE_FALSE;
  library->init();
  library->is_ready = true;
  return VALUE_TRUE;
}

Class *library_internals(const char *name) {
  return define_module(library_class(classes.object, "Rutile", NULL), name);
}

Class *library_class(Class *under, const char *name, Class *superclass) {
  const Constant *existing = constant_own(under, symbol_from_text(name));
  if (!existing || existing->value == VALUE_UNDEF)
    return superclass ? define_class(under, name, superclass) : define_module(under, name);
  if (!value_is_module(existing->value) || as_class(existing->value)->superclass != superclass)
    raise_error(classes.type_error, "%s is already defined as something else", name);
  return as_class(existing->value);
}
