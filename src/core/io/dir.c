/* The class Dir. lib/core/dir.rb has the methods that yield, and those that open a Dir only to list it. */
#include <dirent.h>
#include <errno.h>
#include <unistd.h>

#include "core/io/io.h"

typedef struct {
  Data data;
  DIR *stream; /* NULL unless it is open. */
  Value path;  /* 0 until it is initialised; nil if it was made from a descriptor. */
  EncodingId encoding;
} Dir;

static void dir_trace(void *object) { heap_mark(((Dir *)object)->path); }

static void dir_release(void *object) {
  const Dir *dir = object;
  if (dir->stream) closedir(dir->stream);
}

static const DataType dir_type = {"Dir", dir_trace, dir_release};

static DIR *open_stream(const char *path) {
  DIR *stream;
  for (int attempts = 0; !(stream = opendir(path));)
    if (!descriptor_worth_retrying(&attempts)) break;
  return stream;
}

/* NULL at the end, where `errno` is 0, and on a failure. */
static const char *next_name(DIR *stream) {
  errno = 0;
  const struct dirent *entry = readdir(stream);
  return entry ? entry->d_name : NULL;
}

static bool is_child(const char *name) { return strcmp(name, ".") != 0 && strcmp(name, "..") != 0; }

Value directory_children(const char *path) {
  DIR *stream = open_stream(path);
  if (!stream) return VALUE_NIL;
  Value names = array_new();
  for (const char *name; (name = next_name(stream));)
    if (is_child(name)) array_push(names, string_from_system(name));
  int error = errno;
  closedir(stream);
  errno = error;
  return error ? VALUE_NIL : names;
}

/* Under LANG=C nothing says what a directory's name is written in. */
static Value dir_pwd(UNUSED Value self) {
  Value path = working_directory();
  if (string_encoding(path) == ENCODING_US_ASCII) string_set_encoding(path, ENCODING_BINARY);
  return path;
}

static Value dir_mkdir(UNUSED Value self, Args args, UNUSED Block block) {
  int mode = value_to_int32(args_at(args, 1, value_from_int(ACCESSPERMS)));
  Value path = value_to_path(args.values[0]);
  if (mkdir(string_bytes(path), mode) < 0) raise_path_error("dir_s_mkdir", path);
  return value_from_int(0);
}

static Value apply_to_path(int (*operation)(const char *path), const char *function, Value name) {
  Value path = value_to_path(name);
  if (operation(string_bytes(path)) < 0) raise_path_error(function, path);
  return value_from_int(0);
}

static Value dir_rmdir(UNUSED Value self, Value path) { return apply_to_path(rmdir, "dir_s_rmdir", path); }
static Value dir_chroot(UNUSED Value self, Value path) { return apply_to_path(chroot, "dir_s_chroot", path); }

/* To a path or a descriptor. */
static Value primitive_change_directory(UNUSED Value self, Value place) {
  if (!value_is_integer(place)) return apply_to_path(chdir, "chdir_path", place);
  return value_from_int(check_system_call(fchdir(value_to_int32(place)), "fchdir"));
}

static Value dir_allocate(Class *class) { return (Value)data_allocate(class, &dir_type, sizeof(Dir)); }

static Dir *dir_initialized(Value self) {
  if (!((Dir *)self)->path) raise_error(classes.io_error, "uninitialized Dir");
  return (Dir *)self;
}

static DIR *stream_of(Value self) {
  check_not_frozen(self);
  if (!dir_initialized(self)->stream) raise_error(classes.io_error, "closed directory");
  return ((Dir *)self)->stream;
}

static Value dir_attach(Value self, DIR *stream, Value path, EncodingId encoding) {
  Dir *dir = (Dir *)self;
  dir_release(dir);
  dir->stream = stream;
  dir->encoding = encoding;
  value_store(dir, &dir->path, path);
  return self;
}

static Value dir_initialize(Value self, Args args, UNUSED Block block) {
  Value named = VALUE_UNDEF;
  take_keywords(&args, (const char *const[]){"encoding", NULL}, &named);
  if (args.count != 1) raise_arity(args.count, 1, 1);
  EncodingId encoding =
      named == VALUE_UNDEF || value_is_nil(named) ? encoding_default_external : value_to_encoding(named);
  Value path = string_copy(value_to_path(args.values[0]));
  DIR *stream = open_stream(string_bytes(path));
  if (!stream) raise_path_error("dir_initialize", path);
  return dir_attach(self, stream, path, encoding);
}

static Value dir_for_fd(Value class, Value descriptor) {
  Value self = dir_allocate(as_class(class));
  DIR *stream = fdopendir(value_to_int32(descriptor));
  if (!stream) raise_errno(errno, "fdopendir");
  return dir_attach(self, stream, VALUE_NIL, encoding_default_external);
}

static Value dir_read(Value self) {
  const char *name = next_name(stream_of(self));
  if (!name && errno) raise_errno(errno, NULL);
  return name ? string_from_outside(name, (int64_t)strlen(name), ((Dir *)self)->encoding) : VALUE_NIL;
}

static Value dir_rewind(Value self) {
  rewinddir(stream_of(self));
  return self;
}

static Value dir_children(Value self) {
  Value names = array_new();
  dir_rewind(self);
  for (Value name; !value_is_nil(name = dir_read(self));)
    if (is_child(string_bytes(name))) array_push(names, name);
  return names;
}

static Value dir_seek(Value self, Value position) {
  long place = value_to_index(position);
  seekdir(stream_of(self), place);
  return self;
}

static Value dir_set_pos(Value self, Value position) {
  dir_seek(self, position);
  return position;
}

static Value dir_close(Value self) {
  DIR *stream = dir_initialized(self)->stream;
  ((Dir *)self)->stream = NULL;
  if (stream) check_system_call(closedir(stream), "closedir");
  return VALUE_NIL;
}

static Value dir_tell(Value self) { return integer_from_int64(telldir(stream_of(self))); }
static Value dir_fileno(Value self) { return value_from_int(dirfd(stream_of(self))); }

static Value dir_path(Value self) {
  Value path = dir_initialized(self)->path;
  return value_is_nil(path) ? path : string_copy(path);
}

static Value dir_inspect(Value self) {
  Value path = ((Dir *)self)->path;
  if (!value_is_string(path)) return value_default_to_s(self);
  return string_printf("#<%s:%s>", class_text(self), string_bytes(path));
}

static const MethodDef dir_class_methods[] = {
    {"pwd", .fn0 = dir_pwd},       {"getwd", .fn0 = dir_pwd},     {"mkdir", .fn = dir_mkdir, .min = 1, .max = 2},
    {"rmdir", .fn1 = dir_rmdir},   {"delete", .fn1 = dir_rmdir},  {"unlink", .fn1 = dir_rmdir},
    {"chroot", .fn1 = dir_chroot}, {"for_fd", .fn1 = dir_for_fd}, {0},
};

static const MethodDef dir_methods[] = {
    {"initialize", .fn = dir_initialize, .min = 1, .max = 2, .visibility = VISIBILITY_PRIVATE},
    {"read", .fn0 = dir_read},
    {"rewind", .fn0 = dir_rewind},
    {"seek", .fn1 = dir_seek},
    {"pos=", .fn1 = dir_set_pos},
    {"tell", .fn0 = dir_tell},
    {"pos", .fn0 = dir_tell},
    {"fileno", .fn0 = dir_fileno},
    {"close", .fn0 = dir_close},
    {"path", .fn0 = dir_path},
    {"to_path", .fn0 = dir_path},
    {"children", .fn0 = dir_children},
    {"inspect", .fn0 = dir_inspect},
    {0},
};

static const MethodDef primitives[] = {{"change_directory", .fn1 = primitive_change_directory}, {0}};

void dir_init(void) {
  Class *dir = define_class(classes.object, "Dir", classes.object);
  dir->allocator = dir_allocate;
  class_include(dir, classes.enumerable);
  define_singleton_methods(dir, dir_class_methods);
  define_methods(dir, dir_methods);
  define_primitives(primitives);
}
