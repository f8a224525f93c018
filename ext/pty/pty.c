/* Pseudo-terminals, for lib/stdlib/pty.rb. */
#include <errno.h>
#include <fcntl.h>
#include <limits.h>
#include <stdlib.h>
#include <sys/ioctl.h>

#include "../libraries.h"
#include "core/io/io.h"
#include "core/process/command.h"

enum { TERMINAL_FLAGS = O_RDWR | O_NOCTTY | O_CLOEXEC };

static void attach(IO *io, int fd, Value path) {
  io_attach(io, fd, O_RDWR, path);
  io->sync = true;
}

/* [master, slave] */
static Value terminals_open(UNUSED Value self, Value is_master_a_file) {
  IO *master = (IO *)io_allocate(value_is_truthy(is_master_a_file) ? io_classes.file : io_classes.io);
  int fd;
  for (int attempts = 0; (fd = posix_openpt(TERMINAL_FLAGS)) < 0;)
    if (!descriptor_worth_retrying(&attempts)) raise_errno(errno, "posix_openpt");
  attach(master, fd, VALUE_NIL);
  char name[PATH_MAX];
  if (grantpt(fd) < 0 || unlockpt(fd) < 0 || ptsname_r(fd, name, sizeof name)) raise_errno(errno, "unlockpt");
  Value path = string_from_system(name);
  value_store(master, &master->path, value_is_truthy(is_master_a_file) ? path : string_printf("masterpty:%s", name));
  IO *slave = (IO *)io_allocate(io_classes.file);
  attach(slave, open_path(path, TERMINAL_FLAGS, 0), path);
  check_system_call(fchmod(slave->fd, S_IRUSR | S_IWUSR), name);
  return ARRAY_OF((Value)master, (Value)slave);
}

/* Two IOs for the master, one for each direction. */
static Value terminals_split(UNUSED Value self, Value master) {
  IO *writer = io_open(call0(master, SYM("dup")));
  writer->readable = io_open(master)->writable = false;
  return ARRAY_OF(master, (Value)writer);
}

/* (slave, what Kernel#spawn takes...) */
static Value terminals_spawn(UNUSED Value self, Args args, UNUSED Block block) {
  Command command = command_parse(args_drop(args, 1));
  const IO *slave = io_open(args.values[0]);
  command.terminal = string_bytes(value_to_path(slave->path));
  for (int fd = 0; fd <= 2; fd++) hash_slot(command.redirections, value_from_int(fd), value_from_int(slave->fd));
  return command_start(&command);
}

static const MethodDef functions[] = {
    {"open", .fn1 = terminals_open},
    {"split", .fn1 = terminals_split},
    {"spawn", .fn = terminals_spawn, .min = 2, .max = ARITY_UNLIMITED},
    {0},
};

void pty_library_init(void) { define_singleton_methods(library_internals("Terminals"), functions); }
