/* What the command line needs in order to load a program. `require_feature` itself is in core/core.h. */
#ifndef CORE_LOAD_H
#define CORE_LOAD_H
#include "core/core.h"

/* Within lib/rutile: where the default gems are, and their C extensions. */
#define DEFAULT_GEMS_FOLDER "4.0.0"
#define BINARIES_FOLDER DEFAULT_GEMS_FOLDER "/" RUTILE_PLATFORM
/* Within any folder of gems. */
#define GEM_BINARIES_FOLDER "extensions/" RUTILE_PLATFORM "/4.0.0-rutile"

/* The absolute path of lib/rutile, and of something in it. */
Value library_folder(void);
Value library_path(const char *name);
/* The file that `require` would load for this String; false if that has been done, and nil if there is none. */
Value feature_resolve(Value name);
/* The Array in $LOAD_PATH. */
Value load_path(void);
/* Adds Rutile's own library, which is searched after the directories that the user named. */
void load_path_add_standard_library(void);
/* The bytes of a file, or of standard input given NULL; nil, with `errno` set, if it cannot be read. */
Value read_source(const char *path);
/* Whether `require` would return false for this String. */
bool feature_is_loaded_or_loading(Value name);
/* Waits for as long as another thread is requiring it. */
void feature_await(Value name);
/* Unless NULL, is asked for each file's Code before the file is read. It may answer NULL. */
extern Code *(*load_compiled_file)(Value path);
/* In ext/libraries.c: the native libraries that are part of the executable. */
bool is_linked_library(Value feature);
Value require_linked_library(Value feature);
/* Adds the String to $LOADED_FEATURES. */
void feature_provide(Value feature);

NORETURN void raise_load_error_saying(Value path, Value message);
/* `require` of `name` found a library at `path` that expects another engine's objects. */
NORETURN void raise_foreign_binary(Value name, Value path);

/* Not CRuby's ".so", so that the two can share a folder of gems and neither load the other's binaries. */
#define EXTENSION_SUFFIX ".rso"
/* The extension that `name` would mean, loaded or not; or nil. */
Value feature_extension_path(Value name);
/* Defined by the C API. Opens the library and calls its `Init_` function. */
void extension_load(Value path);
#endif
