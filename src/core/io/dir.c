/* The class Dir. An instance holds a listing, taken when it is opened or rewound, rather than a descriptor. */
#include <dirent.h>
#include <errno.h>
#include <unistd.h>

#include "core/io/io.h"

Value directory_children(const char *path) {
  DIR *directory;
  for (int attempts = 0; !(directory = opendir(path));)
    if (!descriptor_worth_retrying(&attempts)) return VALUE_NIL;
  Value names = array_new();
  for (const struct dirent *entry; errno = 0, (entry = readdir(directory));)
    if (strcmp(entry->d_name, ".") != 0 && strcmp(entry->d_name, "..") != 0)
      array_push(names, string_from_system(entry->d_name));
  int error = errno;
  closedir(directory);
  errno = error;
  return error ? VALUE_NIL : names;
}

static Value dir_children_of(UNUSED Value self, Value name) {
  Value path = value_to_path(name), names = directory_children(string_bytes(path));
  if (value_is_nil(names)) raise_path_error("dir_initialize", path);
  return names;
}

static Value dir_entries_of(Value self, Value path) {
  Value children = dir_children_of(self, path), entries = ARRAY_OF(string_from_system("."), string_from_system(".."));
  array_append_values(entries, array_items(children), array_size(children));
  return entries;
}

/* From (path, encoding: nil). */
static Value listing(Value (*list)(Value self, Value path), Args args) {
  Value encoding = VALUE_UNDEF;
  take_keywords(&args, (const char *const[]){"encoding", NULL}, &encoding);
  if (args.count != 1) raise_arity(args.count, 1, 1);
  Value names = list(VALUE_NIL, args.values[0]);
  if (encoding == VALUE_UNDEF || value_is_nil(encoding)) return names;
  EncodingId id = value_to_encoding(encoding);
  for (int64_t i = 0; i < array_size(names); i++) string_set_encoding(array_at(names, i), id);
  return names;
}

static Value dir_children_method(UNUSED Value self, Args args, UNUSED Block block) {
  return listing(dir_children_of, args);
}
static Value dir_entries_method(UNUSED Value self, Args args, UNUSED Block block) {
  return listing(dir_entries_of, args);
}

static Value dir_pwd(UNUSED Value self) { return working_directory(); }

static Value dir_mkdir(UNUSED Value self, Args args, UNUSED Block block) {
  int mode = value_to_c_int(args_at(args, 1, value_from_int(ACCESSPERMS)));
  Value path = value_to_path(args.values[0]);
  if (mkdir(string_bytes(path), mode) < 0) raise_path_error("dir_s_mkdir", path);
  return value_from_int(0);
}

static Value dir_rmdir(UNUSED Value self, Value name) {
  Value path = value_to_path(name);
  if (rmdir(string_bytes(path)) < 0) raise_path_error("dir_s_rmdir", path);
  return value_from_int(0);
}

static Value primitive_change_directory(UNUSED Value self, Value name) {
  Value path = value_to_path(name);
  if (chdir(string_bytes(path)) < 0) raise_path_error("chdir_path", path);
  return value_from_int(0);
}

typedef struct {
  Data data;
  Value path, absolute_path; /* 0 until it is initialised. */
  Value entries;             /* 0 unless it is open. */
  int64_t position;
} Dir;

static void dir_trace(void *object) {
  const Dir *dir = object;
  heap_mark(dir->path);
  heap_mark(dir->absolute_path);
  heap_mark(dir->entries);
}

static const DataType dir_type = {.name = "Dir", .trace = dir_trace};

static Value dir_allocate(Class *class) { return (Value)data_allocate(class, &dir_type, sizeof(Dir)); }

static Dir *dir_initialized(Value self) {
  if (!((Dir *)self)->path) raise_error(classes.io_error, "uninitialized Dir");
  return (Dir *)self;
}

static Dir *dir_open(Value self) {
  if (!dir_initialized(self)->entries) raise_error(classes.io_error, "closed directory");
  return (Dir *)self;
}

static Value dir_initialize(Value self, Value name) {
  Dir *dir = (Dir *)self;
  Value path = string_copy(value_to_path(name));
  value_store(dir, &dir->entries, dir_entries_of(self, path));
  value_store(dir, &dir->absolute_path, path_absolute(path, VALUE_NIL));
  value_store(dir, &dir->path, path);
  return self;
}

static Value dir_rewind(Value self) {
  Dir *dir = dir_open(self);
  value_store(dir, &dir->entries, dir_entries_of(self, dir->absolute_path));
  dir->position = 0;
  return self;
}

static Value dir_read(Value self) {
  Dir *dir = dir_open(self);
  Value name = array_at(dir->entries, dir->position);
  if (value_is_nil(name)) return name;
  dir->position++;
  return string_copy(name);
}

static Value dir_seek(Value self, Value position) {
  int index = value_to_c_int(position);
  dir_open(self)->position = index;
  return self;
}

static Value dir_close(Value self) {
  dir_initialized(self)->entries = 0;
  return VALUE_NIL;
}

static Value dir_tell(Value self) { return value_from_int(dir_open(self)->position); }
static Value dir_path(Value self) { return string_copy(dir_initialized(self)->path); }
static Value dir_children(Value self) { return dir_children_of(self, dir_open(self)->absolute_path); }
static Value dir_inspect(Value self) {
  return string_printf("#<%s:%s>", class_text(self), string_bytes(dir_path(self)));
}

static const MethodDef dir_class_methods[] = {
    {"children", .fn = dir_children_method, .min = 1, .max = 2},
    {"entries", .fn = dir_entries_method, .min = 1, .max = 2},
    {"pwd", .fn0 = dir_pwd},
    {"getwd", .fn0 = dir_pwd},
    {"mkdir", .fn = dir_mkdir, .min = 1, .max = 2},
    {"rmdir", .fn1 = dir_rmdir},
    {"delete", .fn1 = dir_rmdir},
    {"unlink", .fn1 = dir_rmdir},
    {0},
};

static const MethodDef dir_methods[] = {
    {"initialize", .fn1 = dir_initialize, .visibility = VISIBILITY_PRIVATE},
    {"read", .fn0 = dir_read},
    {"rewind", .fn0 = dir_rewind},
    {"seek", .fn1 = dir_seek},
    {"pos=", .fn1 = dir_seek},
    {"tell", .fn0 = dir_tell},
    {"pos", .fn0 = dir_tell},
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
