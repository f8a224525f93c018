/* Asking things of an IO's descriptor other than data: fcntl, ioctl and advice. */
#include <errno.h>
#include <fcntl.h>
#include <sys/ioctl.h>

#include "core/io/io.h"

enum { LEAST_REQUEST_SPACE = 256 };

/* A String is a struct that the request may read and write, so it is made long enough for any. */
static intptr_t request_argument(Value argument, int64_t size) {
  if (!value_is_truthy(argument) || argument == VALUE_TRUE) return argument == VALUE_TRUE;
  Value string = convert_if_possible(argument, TYPE_STRING, "String", SYM("to_str"));
  if (value_is_nil(string)) return value_to_index(argument);
  check_not_frozen(string);
  string_append_repeated(string, 0, max_int(size, LEAST_REQUEST_SPACE) - string_bytesize(string));
  return (intptr_t)string_writable(string, string_bytesize(string));
}

static Value io_fcntl(Value self, Args args, UNUSED Block block) {
  int request = value_to_int32(args.values[0]);
  intptr_t argument = request_argument(args_at(args, 1, VALUE_NIL), 0);
  const IO *io = io_open(self);
  long result = fcntl(io->fd, request, argument);
  if (result < 0) raise_path_error("rb_fcntl", io->path);
  return value_from_int(result);
}

static Value io_ioctl(Value self, Args args, UNUSED Block block) {
  unsigned long request = value_to_index(args.values[0]);
  intptr_t argument = request_argument(args_at(args, 1, VALUE_NIL), _IOC_SIZE(request));
  const IO *io = io_open(self);
  int result = ioctl(io->fd, request, argument);
  if (result < 0) raise_path_error("rb_ioctl", io->path);
  return value_from_int(result);
}

static int advice_from(Value advice) {
  static const char *const names[] = {
      [POSIX_FADV_NORMAL] = "normal",     [POSIX_FADV_RANDOM] = "random",     [POSIX_FADV_SEQUENTIAL] = "sequential",
      [POSIX_FADV_WILLNEED] = "willneed", [POSIX_FADV_DONTNEED] = "dontneed", [POSIX_FADV_NOREUSE] = "noreuse"};
  if (!value_is_symbol(advice))
    raise_error(classes.type_error, "wrong argument type %s (expected Symbol)", described_text(advice));
  for (int i = 0; i < (int)COUNT_OF(names); i++)
    if (strcmp(names[i], symbol_text(symbol_value(advice))) == 0) return i;
  raise_error(classes.not_implemented_error, "Unsupported advice: %s", inspect_text(advice));
}

static int64_t extent_at(Args args, int index) {
  return value_is_nil(args_at(args, index, VALUE_NIL)) ? 0 : value_to_index(args.values[index]);
}

static Value io_advise(Value self, Args args, UNUSED Block block) {
  int advice = advice_from(args.values[0]);
  int64_t offset = extent_at(args, 1), length = extent_at(args, 2);
  const IO *io = io_open(self);
  errno = posix_fadvise(io->fd, offset, length, advice);
  if (errno && errno != ENOSYS) raise_path_error("do_io_advise", io->path);
  return VALUE_NIL;
}

static const MethodDef io_methods[] = {
    {"fcntl", .fn = io_fcntl, .min = 1, .max = 2},
    {"ioctl", .fn = io_ioctl, .min = 1, .max = 2},
    {"advise", .fn = io_advise, .min = 1, .max = 3},
    {0},
};

void control_init(void) { define_methods(io_classes.io, io_methods); }
