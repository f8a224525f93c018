/* Taking paths apart and putting them together. A result has the encoding of the path it came from. */
#include <errno.h>
#include <limits.h>
#include <pwd.h>
#include <stdlib.h>
#include <unistd.h>

#include "core/io/io.h"
#include "vm/constant_lookup.h"

Value value_to_path(Value v) {
  Value converted = value_is_string(v) ? v : call_if_responds(v, SYM("to_path"), NO_ARGS);
  Value path = value_to_str(converted == VALUE_UNDEF ? v : converted);
  if (!encoding_is_ascii_compatible(string_encoding(path)))
    raise_error(as_class(constant_at_path("Encoding::CompatibilityError")), "incompatible character encoding: %s",
                encoding_name(string_encoding(path)));
  if (memchr(string_bytes(path), 0, string_bytesize(path)))
    raise_error(classes.argument_error, "path name contains null byte");
  return path;
}

static Value path_part(Value path, int64_t start, int64_t end) {
  return string_new(string_bytes(path) + start, end - start, string_encoding(path));
}

/* These two step back from `end` over separators, and over a name. */
static int64_t before_separators(const char *text, int64_t end) {
  while (end > 0 && text[end - 1] == '/') end--;
  return end;
}

static int64_t before_name(const char *text, int64_t end) {
  while (end > 0 && text[end - 1] != '/') end--;
  return end;
}

Value path_directory(Value path) {
  const char *text = string_bytes(path);
  int64_t end = before_separators(text, before_name(text, before_separators(text, string_bytesize(path))));
  if (end == 0) return string_new(text[0] == '/' ? "/" : ".", 1, string_encoding(path));
  return path_part(path, max_int((int64_t)strspn(text, "/") - 1, 0), end);
}

static Value path_last_name(Value path) {
  const char *text = string_bytes(path);
  int64_t end = before_separators(text, string_bytesize(path));
  return end ? path_part(path, before_name(text, end), end) : path_part(path, 0, text[0] == '/');
}

/* Where the extension begins, or the size. Leading dots begin none. */
static int64_t extension_start(Value name) {
  const char *text = string_bytes(name), *dot = strrchr(text + strspn(text, "."), '.');
  return dot ? dot - text : string_bytesize(name);
}

Value path_join(Value left, Value right) {
  int64_t size = string_bytesize(left), kept = before_separators(string_bytes(left), size);
  bool right_has_separator = string_bytes(right)[0] == '/';
  Value joined = path_part(left, 0, right_has_separator ? kept : size);
  if (!right_has_separator && kept == size) string_append_text(joined, "/");
  string_append(joined, right);
  return joined;
}

Value working_directory(void) {
  char directory[PATH_MAX];
  if (!getcwd(directory, sizeof directory)) raise_errno(errno, "getcwd");
  return string_from_system(directory);
}

/* `path` is absolute. Its leading separators are kept as they are. */
static Value without_dots(Value path, EncodingId encoding) {
  const char *text = string_bytes(path);
  char *clean = heap_allocate(SPACE_BYTES, string_bytesize(path) + 1);
  int64_t root = (int64_t)strspn(text, "/"), size = root;
  memset(clean, '/', root);
  for (text += root; *text; text += strspn(text, "/")) {
    int64_t length = (int64_t)strcspn(text, "/");
    if (length == 2 && text[0] == '.' && text[1] == '.') {
      size = max_int(before_name(clean, size) - 1, root);
    } else if (length != 1 || text[0] != '.') {
      if (size > root) clean[size++] = '/';
      memcpy(clean + size, text, length);
      size += length;
    }
    text += length;
  }
  return string_new(clean, size, encoding);
}

Value path_absolute(Value path, Value base) {
  if (string_bytes(path)[0] == '/') return without_dots(path, string_encoding(path));
  Value directory = value_is_nil(base) ? working_directory() : path_absolute(base, VALUE_NIL);
  bool directory_decides = string_validity(path) == VALIDITY_ASCII && string_validity(directory) != VALIDITY_ASCII;
  Value joined = path_join(directory, path);
  return without_dots(joined, string_encoding(directory_decides ? directory : path));
}

/* Of the current user, given "". */
static Value home_directory(const char *user) {
  if (!*user && getenv("HOME")) return string_from_system(getenv("HOME"));
  const struct passwd *entry = *user ? getpwnam(user) : getpwuid(getuid());
  if (!entry && *user) raise_error(classes.argument_error, "user %s doesn't exist", user);
  if (!entry) raise_error(classes.argument_error, "couldn't find HOME for uid '%d'", (int)getuid());
  return string_from_system(entry->pw_dir);
}

static Value with_home(Value path) {
  int64_t name_end = (int64_t)strcspn(string_bytes(path), "/");
  Value home = home_directory(string_bytes(path_part(path, 1, name_end)));
  if (string_bytes(home)[0] != '/') raise_error(classes.argument_error, "non-absolute home");
  return path_join(home, path_part(path, name_end, string_bytesize(path)));
}

Value path_expand(Value path, Value base) {
  if (string_bytes(path)[0] == '~') return path_absolute(with_home(path), VALUE_NIL);
  bool needs_base = !value_is_nil(base) && string_bytes(path)[0] != '/';
  return path_absolute(path, needs_base ? path_expand(base, VALUE_NIL) : VALUE_NIL);
}

Value path_real(Value path) {
  char resolved[PATH_MAX];
  if (!realpath(string_bytes(path), resolved)) return VALUE_NIL;
  return string_new(resolved, (int64_t)strlen(resolved), string_encoding(path));
}

static Value base_from(Args args) {
  Value base = args_at(args, 1, VALUE_NIL);
  return value_is_nil(base) ? base : value_to_path(base);
}

static Value file_expand_path(UNUSED Value self, Args args, UNUSED Block block) {
  Value path = string_copy(value_to_path(args.values[0]));
  return path_expand(path, base_from(args));
}

static Value file_absolute_path(UNUSED Value self, Args args, UNUSED Block block) {
  Value path = string_copy(value_to_path(args.values[0]));
  return path_absolute(path, base_from(args));
}

static Value file_is_absolute_path(UNUSED Value self, Value path) {
  return value_from_bool(string_bytes(value_to_path(path))[0] == '/');
}

static Value real_or_raise(Value path) {
  Value real = path_real(path);
  if (value_is_nil(real)) raise_path_error("rb_realpath_internal", path);
  return real;
}

static Value relative_to_base(Args args) {
  Value path = value_to_path(args.values[0]), base = base_from(args);
  if (value_is_nil(base) || string_bytes(path)[0] == '/') return path;
  struct stat status;
  /* So that `realpath("../x", __FILE__)` works as `expand_path` would. */
  if (strncmp(string_bytes(path), "..", 2) == 0 && strcspn(string_bytes(path), "/") == 2 &&
      stat(string_bytes(base), &status) == 0 && !S_ISDIR(status.st_mode))
    return path_join(path_directory(real_or_raise(base)), path_part(path, 2, string_bytesize(path)));
  return path_join(base, path);
}

static Value file_realpath(UNUSED Value self, Args args, UNUSED Block block) {
  Value path = value_to_path(args.values[0]);
  Value real = real_or_raise(relative_to_base(ARGS(path, args_at(args, 1, VALUE_NIL))));
  string_set_encoding(real, string_encoding(path));
  return real;
}

/* Like realpath, but the last name, or what it links to, need not exist. */
static Value file_realdirpath(UNUSED Value self, Args args, UNUSED Block block) {
  Value path = relative_to_base(args);
  while (value_is_nil(path_real(path)) && errno == ENOENT) {
    Value directory = real_or_raise(path_directory(path));
    char target[PATH_MAX];
    ssize_t size = readlink(string_bytes(path), target, sizeof target);
    if (size < 0) return path_join(directory, path_last_name(path));
    path = path_absolute(string_new(target, size, string_encoding(path)), directory);
  }
  return real_or_raise(path);
}

static Value file_basename(UNUSED Value self, Args args, UNUSED Block block) {
  Value name = path_last_name(value_to_path(args.values[0]));
  if (args.count == 1) return name;
  const char *suffix = value_to_c_text(args.values[1]);
  if (strcmp(suffix, ".*") == 0) return path_part(name, 0, extension_start(name));
  int64_t kept = string_bytesize(name) - (int64_t)strlen(suffix);
  return kept > 0 && strcmp(string_bytes(name) + kept, suffix) == 0 ? path_part(name, 0, kept) : name;
}

static Value file_dirname(UNUSED Value self, Args args, UNUSED Block block) {
  int64_t levels = value_to_int32(args_at(args, 1, value_from_int(1)));
  if (levels < 0) raise_error(classes.argument_error, "negative level: %d", (int)levels);
  Value path = string_copy(value_to_path(args.values[0]));
  for (levels = min_int(levels, string_bytesize(path) + 1); levels > 0; levels--) path = path_directory(path);
  return path;
}

static Value file_extname(UNUSED Value self, Value path) {
  Value name = path_last_name(value_to_path(path));
  return path_part(name, extension_start(name), string_bytesize(name));
}

static Value file_split(UNUSED Value self, Value name) {
  Value path = value_to_path(name);
  return ARRAY_OF(path_directory(path), path_last_name(path));
}

static Value join_all(Value parts, UNUSED Value other, bool recursive) {
  if (recursive) raise_error(classes.argument_error, "recursive array");
  check_stack();
  Value joined = string_from_text("");
  for (int64_t i = 0; i < array_size(parts); i++) {
    Value part = array_at(parts, i);
    if (value_is_string(part)) value_to_c_text(part);
    part = value_is_array(part) ? guard_recursion(SYM("join"), part, VALUE_NIL, join_all) : value_to_path(part);
    joined = i ? path_join(joined, part) : string_copy(part);
  }
  return joined;
}

static Value file_join(UNUSED Value self, Args args, UNUSED Block block) {
  return join_all(array_from_args(args), VALUE_NIL, false);
}
static Value file_path(UNUSED Value self, Value path) { return string_copy(value_to_path(path)); }

static Value primitive_home_directory(UNUSED Value self, Value user) {
  return home_directory(value_is_nil(user) ? "" : value_to_c_text(user));
}

static const MethodDef file_class_methods[] = {
    {"expand_path", .fn = file_expand_path, .min = 1, .max = 2},
    {"absolute_path", .fn = file_absolute_path, .min = 1, .max = 2},
    {"absolute_path?", .fn1 = file_is_absolute_path},
    {"realpath", .fn = file_realpath, .min = 1, .max = 2},
    {"realdirpath", .fn = file_realdirpath, .min = 1, .max = 2},
    {"basename", .fn = file_basename, .min = 1, .max = 2},
    {"dirname", .fn = file_dirname, .min = 1, .max = 2},
    {"extname", .fn1 = file_extname},
    {"split", .fn1 = file_split},
    {"join", .fn = file_join, .max = ARITY_UNLIMITED},
    {"path", .fn1 = file_path},
    {0},
};

static const MethodDef primitives[] = {{"home_directory", .fn1 = primitive_home_directory}, {0}};

void path_init(void) {
  define_singleton_methods(io_classes.file, file_class_methods);
  define_primitives(primitives);
  define_constant(io_classes.file, "SEPARATOR", string_deduplicated(string_from_text("/")));
  define_constant(io_classes.file, "Separator", string_deduplicated(string_from_text("/")));
  define_constant(io_classes.file, "ALT_SEPARATOR", VALUE_NIL);
  define_constant(io_classes.file, "PATH_SEPARATOR", string_deduplicated(string_from_text(":")));
}
