/* File::Stat, and the questions that File and FileTest answer from a file's status. Each is written once, in a table.
 */
#include <fcntl.h>
#include <sys/sysmacros.h>
#include <unistd.h>

#include "core/io/io.h"
#include "core/time/time.h"

typedef struct {
  Data data;
  struct stat status;
  struct timespec birth; /* Zero if the file system keeps none. */
  bool is_initialized;
} Stat;

static const DataType stat_type = {.name = "File::Stat"};
static Class *stat_class;

static Value stat_allocate(Class *class) { return (Value)data_allocate(class, &stat_type, sizeof(Stat)); }

static Value stat_set(Value self, struct stat status, struct timespec birth) {
  ((Stat *)self)->birth = birth;
  ((Stat *)self)->status = status;
  ((Stat *)self)->is_initialized = true;
  return self;
}

static const struct stat *status_of(Value self) {
  if (!((Stat *)self)->is_initialized) raise_error(classes.type_error, "uninitialized File::Stat");
  return &((Stat *)self)->status;
}

static struct stat status_of_io(Value self) {
  IO *io = io_open(self);
  io_flush(io);
  struct stat status;
  if (fstat(io->fd, &status) < 0) raise_path_error("rb_io_stat", io->path);
  return status;
}

/* `file` is a path or an IO. */
static bool find_status(Value file, struct stat *status) {
  if (value_is_string(file) || !responds_to(file, SYM("to_io"), false))
    return stat(string_bytes(value_to_path(file)), status) == 0;
  *status = status_of_io(value_to_io(file));
  return true;
}

static struct stat require_status(Value file, const char *function) {
  struct stat status;
  if (value_is_string(file) || !responds_to(file, SYM("to_io"), false)) file = value_to_path(file);
  if (!find_status(file, &status)) raise_path_error(function, file);
  return status;
}

static struct stat require_link_status(Value name, const char *function) {
  struct stat status;
  Value path = value_to_path(name);
  if (lstat(string_bytes(path), &status) < 0) raise_path_error(function, path);
  return status;
}

static Value type_name(const struct stat *s) {
  switch (s->st_mode & S_IFMT) {
  case S_IFREG: return string_from_text("file");
  case S_IFDIR: return string_from_text("directory");
  case S_IFCHR: return string_from_text("characterSpecial");
  case S_IFBLK: return string_from_text("blockSpecial");
  case S_IFIFO: return string_from_text("fifo");
  case S_IFLNK: return string_from_text("link");
  case S_IFSOCK: return string_from_text("socket");
  default: return string_from_text("unknown");
  }
}

static bool is_in_group(gid_t group) { return group == getegid() || group_member(group); }

/* `bit` is S_IROTH, S_IWOTH or S_IXOTH. */
static bool permits(const struct stat *s, uid_t user, mode_t bit) {
  if (user == 0) return bit != S_IXOTH || s->st_mode & (S_IXUSR | S_IXGRP | S_IXOTH);
  return s->st_mode & (s->st_uid == user ? bit << 6 : is_in_group(s->st_gid) ? bit << 3 : bit);
}

static Value permissions_if(const struct stat *s, mode_t bit) {
  return s->st_mode & bit ? value_from_int(s->st_mode & ACCESSPERMS) : VALUE_NIL;
}

#define TESTS(X) /* identifier, name, the answer for status `s`, the answer for a missing file */ \
  X(is_file, "file?", value_from_bool(S_ISREG(s->st_mode)), VALUE_FALSE)                          \
  X(is_directory, "directory?", value_from_bool(S_ISDIR(s->st_mode)), VALUE_FALSE)                \
  X(is_pipe, "pipe?", value_from_bool(S_ISFIFO(s->st_mode)), VALUE_FALSE)                         \
  X(is_socket, "socket?", value_from_bool(S_ISSOCK(s->st_mode)), VALUE_FALSE)                     \
  X(is_chardev, "chardev?", value_from_bool(S_ISCHR(s->st_mode)), VALUE_FALSE)                    \
  X(is_blockdev, "blockdev?", value_from_bool(S_ISBLK(s->st_mode)), VALUE_FALSE)                  \
  X(is_setuid, "setuid?", value_from_bool(s->st_mode &S_ISUID), VALUE_FALSE)                      \
  X(is_setgid, "setgid?", value_from_bool(s->st_mode &S_ISGID), VALUE_FALSE)                      \
  X(is_sticky, "sticky?", value_from_bool(s->st_mode &S_ISVTX), VALUE_FALSE)                      \
  X(is_owned, "owned?", value_from_bool(s->st_uid == geteuid()), VALUE_FALSE)                     \
  X(is_grpowned, "grpowned?", value_from_bool(is_in_group(s->st_gid)), VALUE_FALSE)               \
  X(is_zero, "zero?", value_from_bool(s->st_size == 0), VALUE_FALSE)                              \
  X(size_if_any, "size?", s->st_size ? integer_from_int64(s->st_size) : VALUE_NIL, VALUE_NIL)     \
  X(is_world_readable, "world_readable?", permissions_if(s, S_IROTH), VALUE_NIL)                  \
  X(is_world_writable, "world_writable?", permissions_if(s, S_IWOTH), VALUE_NIL)

#define MEASURES(X) /* What File also tells of a path, and of an open file. */ \
  X(size, "size", integer_from_int64(s->st_size), )                            \
  X(atime, "atime", time_from_timespec(s->st_atim), )                          \
  X(mtime, "mtime", time_from_timespec(s->st_mtim), )                          \
  X(ctime, "ctime", time_from_timespec(s->st_ctim), )

#define FIELDS(X) /* What only a Stat tells in this way. */                                 \
  X(dev, "dev", integer_from_uint64(s->st_dev), )                                           \
  X(dev_major, "dev_major", value_from_int(major(s->st_dev)), )                             \
  X(dev_minor, "dev_minor", value_from_int(minor(s->st_dev)), )                             \
  X(rdev, "rdev", integer_from_uint64(s->st_rdev), )                                        \
  X(rdev_major, "rdev_major", value_from_int(major(s->st_rdev)), )                          \
  X(rdev_minor, "rdev_minor", value_from_int(minor(s->st_rdev)), )                          \
  X(ino, "ino", integer_from_uint64(s->st_ino), )                                           \
  X(mode, "mode", value_from_int(s->st_mode), )                                             \
  X(nlink, "nlink", integer_from_uint64(s->st_nlink), )                                     \
  X(uid, "uid", value_from_int(s->st_uid), )                                                \
  X(gid, "gid", value_from_int(s->st_gid), )                                                \
  X(blksize, "blksize", value_from_int(s->st_blksize), )                                    \
  X(blocks, "blocks", integer_from_int64(s->st_blocks), )                                   \
  X(ftype, "ftype", type_name(s), )                                                         \
  X(is_symlink, "symlink?", value_from_bool(S_ISLNK(s->st_mode)), )                         \
  X(is_readable, "readable?", value_from_bool(permits(s, geteuid(), S_IROTH)), )            \
  X(is_writable, "writable?", value_from_bool(permits(s, geteuid(), S_IWOTH)), )            \
  X(is_executable, "executable?", value_from_bool(permits(s, geteuid(), S_IXOTH)), )        \
  X(is_really_readable, "readable_real?", value_from_bool(permits(s, getuid(), S_IROTH)), ) \
  X(is_really_writable, "writable_real?", value_from_bool(permits(s, getuid(), S_IWOTH)), ) \
  X(is_really_executable, "executable_real?", value_from_bool(permits(s, getuid(), S_IXOTH)), )

#define ACCESSES(X) /* identifier, name, access(2)'s mode, its flags */ \
  X(is_readable, "readable?", R_OK, AT_EACCESS)                         \
  X(is_writable, "writable?", W_OK, AT_EACCESS)                         \
  X(is_executable, "executable?", X_OK, AT_EACCESS)                     \
  X(is_really_readable, "readable_real?", R_OK, 0)                      \
  X(is_really_writable, "writable_real?", W_OK, 0)                      \
  X(is_really_executable, "executable_real?", X_OK, 0)

#define AS_STAT_METHOD(id, name, answer, missing)                   \
  static Value answer_##id(const struct stat *s) { return answer; } \
  static Value stat_##id(Value self) { return answer_##id(status_of(self)); }
#define AS_PATH_TEST(id, name, answer, missing)                           \
  static Value path_##id(UNUSED Value self, Value file) {                 \
    struct stat status;                                                   \
    return find_status(file, &status) ? answer_##id(&status) : (missing); \
  }
#define AS_FILE_MEASURE(id, ...)                                 \
  static Value path_##id(UNUSED Value self, Value file) {        \
    struct stat status = require_status(file, "rb_file_s_" #id); \
    return answer_##id(&status);                                 \
  }                                                              \
  static Value file_##id(Value self) { return path_##id(self, self); }
#define AS_PATH_ACCESS(id, name, mode, flags)                                                         \
  static Value path_##id(UNUSED Value self, Value path) {                                             \
    return value_from_bool(faccessat(AT_FDCWD, string_bytes(value_to_path(path)), mode, flags) == 0); \
  }
#define AS_STAT_ROW(id, name, ...) {name, .fn0 = stat_##id},
#define AS_PATH_ROW(id, name, ...) {name, .fn1 = path_##id},
#define AS_FILE_ROW(id, name, ...) {name, .fn0 = file_##id},

TESTS(AS_STAT_METHOD)
MEASURES(AS_STAT_METHOD)
FIELDS(AS_STAT_METHOD)
TESTS(AS_PATH_TEST)
MEASURES(AS_FILE_MEASURE)
ACCESSES(AS_PATH_ACCESS)

static Value path_exists(UNUSED Value self, Value file) {
  struct stat status;
  return value_from_bool(find_status(file, &status));
}

static Value path_is_symlink(UNUSED Value self, Value path) {
  struct stat status;
  return value_from_bool(lstat(string_bytes(value_to_path(path)), &status) == 0 && S_ISLNK(status.st_mode));
}

static Value paths_are_identical(UNUSED Value self, Value first, Value second) {
  struct stat a, b;
  return value_from_bool(find_status(first, &a) && find_status(second, &b) && a.st_dev == b.st_dev &&
                         a.st_ino == b.st_ino);
}

/* Of `path` within `directory`, as statx has them. */
static struct timespec birth_of(int directory, const char *path, int flags) {
  struct statx status;
  if (statx(directory, path, flags, STATX_BTIME, &status) < 0 || !(status.stx_mask & STATX_BTIME))
    return (struct timespec){0};
  return (struct timespec){status.stx_btime.tv_sec, status.stx_btime.tv_nsec};
}

static Value stat_load(Value self, Value name, const char *function) {
  Value path = value_to_path(name);
  return stat_set(self, require_status(path, function), birth_of(AT_FDCWD, string_bytes(path), 0));
}

static Value stat_initialize(Value self, Value path) { return stat_load(self, path, "rb_stat_init"); }

static Value stat_initialize_copy(Value self, Value other) {
  if (!value_is_data(other, &stat_type))
    raise_error(classes.type_error, "initialize_copy should take same class object");
  return stat_set(self, *status_of(other), ((Stat *)other)->birth);
}

static Value stat_birthtime(Value self) {
  status_of(self);
  if (!((Stat *)self)->birth.tv_sec)
    raise_error(classes.not_implemented_error, "birthtime is unimplemented on this filesystem");
  return time_from_timespec(((Stat *)self)->birth);
}

static Value stat_compare(Value self, Value other) {
  return value_is_data(other, &stat_type) ? call1(stat_mtime(self), SYM("<=>"), stat_mtime(other)) : VALUE_NIL;
}

static Value stat_inspect(Value self) {
  const struct stat *s = status_of(self);
  Value text =
      string_printf("#<%s dev=0x%lx, ino=%lu, mode=0%o, nlink=%lu, uid=%u, gid=%u, rdev=0x%lx", class_text(self),
                    s->st_dev, s->st_ino, s->st_mode, (unsigned long)s->st_nlink, s->st_uid, s->st_gid, s->st_rdev);
  string_append_printf(text, ", size=%ld, blksize=%ld, blocks=%ld, atime=%s, mtime=%s, ctime=%s>", s->st_size,
                       (long)s->st_blksize, s->st_blocks, inspect_text(stat_atime(self)),
                       inspect_text(stat_mtime(self)), inspect_text(stat_ctime(self)));
  return text;
}

static Value path_stat(UNUSED Value self, Value path) {
  return stat_load(stat_allocate(stat_class), path, "rb_file_s_stat");
}

static Value path_lstat(UNUSED Value self, Value name) {
  Value path = value_to_path(name);
  return stat_set(stat_allocate(stat_class), require_link_status(path, "rb_file_s_lstat"),
                  birth_of(AT_FDCWD, string_bytes(path), AT_SYMLINK_NOFOLLOW));
}

static Value io_stat(Value self) {
  struct stat status = status_of_io(self);
  return stat_set(stat_allocate(stat_class), status, birth_of(io_open(self)->fd, "", AT_EMPTY_PATH));
}

static Value file_birthtime(Value self) { return stat_birthtime(io_stat(self)); }

static Value path_birthtime(UNUSED Value self, Value file) {
  if (value_is_io(file)) return file_birthtime(file);
  return stat_birthtime(stat_load(stat_allocate(stat_class), file, "rb_file_s_birthtime"));
}

static Value file_lstat(Value self) { return path_lstat(self, io_open(self)->path); }

static Value path_ftype(UNUSED Value self, Value path) {
  struct stat status = require_link_status(path, "rb_file_s_ftype");
  return type_name(&status);
}

// clang-format off
static const MethodDef stat_methods[] = {
    TESTS(AS_STAT_ROW) MEASURES(AS_STAT_ROW) FIELDS(AS_STAT_ROW)
    {"initialize", .fn1 = stat_initialize, .visibility = VISIBILITY_PRIVATE},
    {"initialize_copy", .fn1 = stat_initialize_copy, .visibility = VISIBILITY_PRIVATE},
    {"birthtime", .fn0 = stat_birthtime},
    {"<=>", .fn1 = stat_compare},
    {"inspect", .fn0 = stat_inspect},
    {0},
};

static const MethodDef test_functions[] = {
    TESTS(AS_PATH_ROW) ACCESSES(AS_PATH_ROW)
    {"exist?", .fn1 = path_exists},
    {"empty?", .fn1 = path_is_zero},
    {"symlink?", .fn1 = path_is_symlink},
    {"identical?", .fn2 = paths_are_identical},
    {"size", .fn1 = path_size},
    {0},
};

static const MethodDef file_class_methods[] = {
    MEASURES(AS_PATH_ROW)
    {"stat", .fn1 = path_stat},
    {"lstat", .fn1 = path_lstat},
    {"birthtime", .fn1 = path_birthtime},
    {"ftype", .fn1 = path_ftype},
    {0},
};

static const MethodDef file_methods[] = {
    MEASURES(AS_FILE_ROW)
    {"lstat", .fn0 = file_lstat},
    {"birthtime", .fn0 = file_birthtime},
    {0},
};
// clang-format on

static const MethodDef io_methods[] = {{"stat", .fn0 = io_stat}, {0}};

void stat_init(void) {
  stat_class = define_class(io_classes.file, "Stat", classes.object);
  stat_class->allocator = stat_allocate;
  class_include(stat_class, classes.comparable);
  define_methods(stat_class, stat_methods);
  define_module_functions(io_classes.file_test, test_functions);
  define_singleton_methods(io_classes.file, test_functions);
  define_singleton_methods(io_classes.file, file_class_methods);
  define_methods(io_classes.file, file_methods);
  define_methods(io_classes.io, io_methods);
}
