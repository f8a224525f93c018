/* File's methods that change the file system, and the flags in File::Constants. */
#include <errno.h>
#include <fcntl.h>
#include <limits.h>
#include <stdio.h>
#include <sys/file.h>
#include <unistd.h>

#include "core/io/io.h"
#include "core/process/process.h"
#include "core/time/time.h"
#include "vm/blocking.h"

#define SUCCESS value_from_int(0)

/* Returns how many paths there were. */
static Value apply_to_paths(Args paths, int (*operation)(const char *path, const void *setting), const void *setting) {
  for (int i = 0; i < paths.count; i++) {
    Value path = value_to_path(paths.values[i]);
    if (operation(string_bytes(path), setting) < 0) raise_path_error("apply2files", path);
  }
  return value_from_int(paths.count);
}

static int remove_path(const char *path, UNUSED const void *setting) { return unlink(path); }
static int set_mode(const char *path, const void *mode) { return chmod(path, *(const int *)mode); }
static int set_owner(const char *path, const void *ids) {
  return chown(path, ((const int *)ids)[0], ((const int *)ids)[1]);
}
static int set_times(const char *path, const void *times) { return utimensat(AT_FDCWD, path, times, 0); }

static int set_link_mode(const char *path, const void *mode) { return lchmod(path, *(const int *)mode); }
static int set_link_owner(const char *path, const void *ids) {
  return lchown(path, ((const int *)ids)[0], ((const int *)ids)[1]);
}
static int set_link_times(const char *path, const void *times) {
  return utimensat(AT_FDCWD, path, times, AT_SYMLINK_NOFOLLOW);
}

static Value file_delete(UNUSED Value self, Args args, UNUSED Block block) {
  return apply_to_paths(args, remove_path, NULL);
}

static Value file_chmod_paths(UNUSED Value self, Args args, UNUSED Block block) {
  int mode = value_to_int32(args.values[0]);
  return apply_to_paths(args_drop(args, 1), set_mode, &mode);
}

static Value file_lchmod(UNUSED Value self, Args args, UNUSED Block block) {
  int mode = value_to_int32(args.values[0]);
  return apply_to_paths(args_drop(args, 1), set_link_mode, &mode);
}

static int id_from(Value id) { return value_is_nil(id) ? -1 : (int)id_from_number(id); }

static Value file_lchown(UNUSED Value self, Args args, UNUSED Block block) {
  int ids[] = {id_from(args.values[0]), id_from(args.values[1])};
  return apply_to_paths(args_drop(args, 2), set_link_owner, ids);
}

static Value file_chown_paths(UNUSED Value self, Args args, UNUSED Block block) {
  int ids[] = {id_from(args.values[0]), id_from(args.values[1])};
  return apply_to_paths(args_drop(args, 2), set_owner, ids);
}

static struct timespec file_time_from(Value time) {
  return value_is_nil(time) ? (struct timespec){.tv_nsec = UTIME_NOW} : value_to_timespec(time);
}

static Value file_utime(UNUSED Value self, Args args, UNUSED Block block) {
  struct timespec times[] = {file_time_from(args.values[0]), file_time_from(args.values[1])};
  return apply_to_paths(args_drop(args, 2), set_times, times);
}

static Value file_lutime(UNUSED Value self, Args args, UNUSED Block block) {
  struct timespec times[] = {file_time_from(args.values[0]), file_time_from(args.values[1])};
  return apply_to_paths(args_drop(args, 2), set_link_times, times);
}

static Value apply_to_pair(int (*operation)(const char *, const char *), const char *function, Value from, Value to) {
  const char *source = string_bytes(string_copy(value_to_path(from))), *target = string_bytes(value_to_path(to));
  if (operation(source, target) == 0) return SUCCESS;
  int number = errno;
  raise_exception(errno_exception(number, function, string_bytes(string_printf("(%s, %s)", source, target))));
}

static Value file_rename(UNUSED Value self, Value from, Value to) {
  return apply_to_pair(rename, "rb_file_s_rename", from, to);
}
static Value file_link(UNUSED Value self, Value from, Value to) {
  return apply_to_pair(link, "rb_file_s_link", from, to);
}
static Value file_symlink(UNUSED Value self, Value from, Value to) {
  return apply_to_pair(symlink, "rb_file_s_symlink", from, to);
}

static Value file_readlink(UNUSED Value self, Value name) {
  Value path = value_to_path(name);
  char target[PATH_MAX];
  ssize_t size = readlink(string_bytes(path), target, sizeof target);
  if (size < 0) raise_path_error("rb_readlink", path);
  return string_new(target, size, encoding_default_external);
}

static Value file_mkfifo(UNUSED Value self, Args args, UNUSED Block block) {
  int mode = value_to_int32(args_at(args, 1, value_from_int(DEFFILEMODE)));
  Value path = value_to_path(args.values[0]);
  if (mkfifo(string_bytes(path), mode) < 0) raise_path_error("rb_file_s_mkfifo", path);
  return SUCCESS;
}

static Value file_truncate_path(UNUSED Value self, Value name, Value length) {
  int64_t size = value_to_index(length);
  Value path = value_to_path(name);
  if (truncate(string_bytes(path), size) < 0) raise_path_error("rb_file_s_truncate", path);
  return SUCCESS;
}

static Value file_umask(UNUSED Value self, Args args, UNUSED Block block) {
  mode_t previous = umask(args.count ? value_to_int32(args.values[0]) : 0);
  if (!args.count) umask(previous);
  return value_from_int(previous);
}

static Value file_truncate(Value self, Value length) {
  int64_t size = value_to_index(length);
  IO *io = io_for_writing(self);
  io_flush(io);
  if (ftruncate(io->fd, size) < 0) raise_path_error("rb_file_truncate", io->path);
  return SUCCESS;
}

static Value file_chmod(Value self, Value mode) {
  int bits = value_to_int32(mode);
  const IO *io = io_open(self);
  if (fchmod(io->fd, bits) < 0) raise_path_error("rb_file_chmod", io->path);
  return SUCCESS;
}

static Value file_chown(Value self, Value user, Value group) {
  int ids[] = {id_from(user), id_from(group)};
  const IO *io = io_open(self);
  if (fchown(io->fd, ids[0], ids[1]) < 0) raise_path_error("rb_file_chown", io->path);
  return SUCCESS;
}

static Value file_flock(Value self, Value operation) {
  int kind = value_to_int32(operation);
  io_flush(io_open(self));
  while (BLOCKING_CALL(SYS_flock, io_open(self)->fd, kind) < 0) {
    if (errno == EWOULDBLOCK) return VALUE_FALSE;
    if (errno != EINTR) raise_path_error("rb_file_flock", io_open(self)->path);
  }
  return SUCCESS;
}

static const MethodDef file_class_methods[] = {
    {"delete", .fn = file_delete, .max = ARITY_UNLIMITED},
    {"unlink", .fn = file_delete, .max = ARITY_UNLIMITED},
    {"chmod", .fn = file_chmod_paths, .min = 1, .max = ARITY_UNLIMITED},
    {"chown", .fn = file_chown_paths, .min = 2, .max = ARITY_UNLIMITED},
    {"utime", .fn = file_utime, .min = 2, .max = ARITY_UNLIMITED},
    {"lchmod", .fn = file_lchmod, .min = 1, .max = ARITY_UNLIMITED},
    {"lchown", .fn = file_lchown, .min = 2, .max = ARITY_UNLIMITED},
    {"lutime", .fn = file_lutime, .min = 2, .max = ARITY_UNLIMITED},
    {"rename", .fn2 = file_rename},
    {"link", .fn2 = file_link},
    {"symlink", .fn2 = file_symlink},
    {"readlink", .fn1 = file_readlink},
    {"mkfifo", .fn = file_mkfifo, .min = 1, .max = 2},
    {"truncate", .fn2 = file_truncate_path},
    {"umask", .fn = file_umask, .max = 1},
    {0},
};

static const MethodDef file_methods[] = {
    {"truncate", .fn1 = file_truncate},
    {"chmod", .fn1 = file_chmod},
    {"chown", .fn2 = file_chown},
    {"flock", .fn1 = file_flock},
    {0},
};

static const struct {
  const char *name;
  int value;
} flags[] = {
    {"RDONLY", O_RDONLY}, {"WRONLY", O_WRONLY},   {"RDWR", O_RDWR},         {"APPEND", O_APPEND},
    {"CREAT", O_CREAT},   {"EXCL", O_EXCL},       {"NONBLOCK", O_NONBLOCK}, {"TRUNC", O_TRUNC},
    {"NOCTTY", O_NOCTTY}, {"BINARY", 0},          {"SHARE_DELETE", 0},      {"SYNC", O_SYNC},
    {"DSYNC", O_DSYNC},   {"RSYNC", O_RSYNC},     {"NOFOLLOW", O_NOFOLLOW}, {"NOATIME", O_NOATIME},
    {"DIRECT", O_DIRECT}, {"TMPFILE", O_TMPFILE}, {"LOCK_SH", LOCK_SH},     {"LOCK_EX", LOCK_EX},
    {"LOCK_UN", LOCK_UN}, {"LOCK_NB", LOCK_NB},
};

void file_init(void) {
  define_singleton_methods(io_classes.file, file_class_methods);
  define_methods(io_classes.file, file_methods);
  for (size_t i = 0; i < COUNT_OF(flags); i++)
    define_constant(io_classes.file_constants, flags[i].name, value_from_int(flags[i].value));
  define_constant(io_classes.file_constants, "NULL", string_deduplicated(string_from_text("/dev/null")));
}
