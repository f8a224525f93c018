/* Making sockets, naming them, joining them and setting their options. */
#include "socket.h"

#include <errno.h>
#include <fcntl.h>
#include <netinet/in.h>

#include "vm/blocking.h"
#include "vm/unwind.h"
#include "vm/vm.h"

enum { NEW_SOCKET_FLAGS = SOCK_CLOEXEC | SOCK_NONBLOCK, LARGEST_OPTION = 256 };

/* Not in Ruby, where only the main Ractor could use them. */
static bool skips_reverse_lookup = true, falls_back_fast;

Address address_from(Value packed) {
  packed = value_to_str(packed);
  Address address = {.size = (socklen_t)string_bytesize(packed)};
  if (string_bytesize(packed) > (int64_t)sizeof address.storage)
    raise_error(classes.argument_error, "sockaddr string too big");
  memcpy(&address.storage, string_bytes(packed), address.size);
  return address;
}

Value address_packed(const Address *address) {
  return string_new((const char *)&address->storage, min_int(address->size, sizeof address->storage), ENCODING_BINARY);
}

int socket_integer_option(IO *io, int name) {
  int fresh = 0, *value = name == SO_DOMAIN ? &io->socket_family : name == SO_TYPE ? &io->socket_type : &fresh;
  if (!*value)
    check_system_call(getsockopt(io->fd, SOL_SOCKET, name, value, &(socklen_t){sizeof *value}), "getsockopt(2)");
  return *value;
}

static void await_event(IO *io, short event) {
  if (value_is_nil(io_await_events(io, event, io->timeout)) && !value_is_nil(io->timeout))
    raise_error(io_classes.timeout_error, "Timed out waiting for IO to become %s!",
                event == POLLIN ? "readable" : "writable");
}

Value socket_after_failure(IO *io, short event, const char *call, Value patience) {
  if (errno != EAGAIN && errno != EINTR) raise_errno(errno, call);
  if (!value_is_nil(patience)) return io_would_block(event, call, value_is_truthy(patience));
  if (errno == EAGAIN) await_event(io, event);
  vm_poll();
  io_open((Value)io);
  return VALUE_UNDEF;
}

/* An IO that has no descriptor. It is made first, so that nothing can raise while a descriptor has no owner. */
static IO *vacant(Value self) {
  if (!value_is_io(self) || ((IO *)self)->fd >= 0) raise_error(classes.runtime_error, "reinitializing socket");
  return (IO *)self;
}

static Value attach(IO *io, int fd) {
  io_attach_socket(io, fd);
  if (!skips_reverse_lookup) variable_set((Value)io, SYM("looks_up_names"), VALUE_TRUE);
  return (Value)io;
}

static Value open_socket(IO *io, int family, int type, int protocol, const char *call) {
  int fd;
  for (int attempts = 0; (fd = socket(family, type | NEW_SOCKET_FLAGS, protocol)) < 0;)
    if (!descriptor_worth_retrying(&attempts)) raise_errno(errno, call);
  return attach(io, fd);
}

/* (socket, family, type, protocol, what a failure is called) */
static Value sockets_open(UNUSED Value self, Args args, UNUSED Block block) {
  int family = value_to_int32(args.values[1]), type = value_to_int32(args.values[2]);
  int protocol = value_to_int32(args.values[3]);
  const char *call = value_to_c_text(args.values[4]);
  return open_socket(vacant(args.values[0]), family, type, protocol, call);
}

/* (class, family, type, protocol) */
static Value sockets_pair(UNUSED Value self, Args args, UNUSED Block block) {
  int family = value_to_int32(args.values[1]), type = value_to_int32(args.values[2]);
  int protocol = value_to_int32(args.values[3]), ends[2];
  IO *first = vacant(call0(args.values[0], SYM("allocate"))), *second = vacant(call0(args.values[0], SYM("allocate")));
  for (int attempts = 0; socketpair(family, type | NEW_SOCKET_FLAGS, protocol, ends) < 0;)
    if (!descriptor_worth_retrying(&attempts)) raise_errno(errno, "socketpair(2)");
  return ARRAY_OF(attach(first, ends[0]), attach(second, ends[1]));
}

static Value sockets_adopt(UNUSED Value self, Value socket, Value descriptor) {
  int fd = value_to_int32(descriptor);
  struct stat status;
  check_system_call(fstat(fd, &status), "fstat(2)");
  if (!S_ISSOCK(status.st_mode)) raise_errno(EBADF, "not a socket file descriptor");
  return attach(vacant(socket), fd);
}

/* Leaves `socket` closed, and its descriptor open. */
static Value sockets_release(UNUSED Value self, Value socket) {
  IO *io = io_open(socket);
  int fd = io->fd;
  io->fd = -1;
  return value_from_int(fd);
}

static Value sockets_take_over(UNUSED Value self, Value socket, Value source) {
  IO *io = vacant(socket);
  return attach(io, (int)fixnum_value(sockets_release(self, source)));
}

static Value sockets_set_path(UNUSED Value self, Value socket, Value path) {
  Value copy = string_copy(value_to_str(path));
  value_store(io_open(socket), &io_open(socket)->path, copy);
  return path;
}

static Value error_number(long result) { return value_from_int(result < 0 ? errno : 0); }

static Value sockets_bind(UNUSED Value self, Value socket, Value packed) {
  Address address = address_from(packed);
  return error_number(bind(io_open(socket)->fd, &address.generic, address.size));
}

/* Unless it `may_block`, the descriptor is made non-blocking. The answer is 0 or an errno, often EINPROGRESS. */
static Value sockets_start_connecting(UNUSED Value self, Value socket, Value packed, Value may_block) {
  Address address = address_from(packed);
  int fd = io_open(socket)->fd;
  if (!value_is_truthy(may_block)) descriptor_set_blocking(fd, false);
  if (value_is_truthy(may_block) && descriptor_blocks(fd))
    return error_number(BLOCKING_CALL(SYS_connect, fd, (long)&address.generic, address.size));
  return error_number(connect(fd, &address.generic, address.size));
}

/* For a connection that is under way: 0 or an errno, or nil if `timeout` runs out. */
static Value sockets_finish_connecting(UNUSED Value self, Value socket, Value timeout) {
  if (value_is_nil(io_await_events(io_open(socket), POLLOUT, timeout))) return VALUE_NIL;
  return value_from_int(socket_integer_option(io_open(socket), SO_ERROR));
}

typedef struct {
  IO *io;
  Address address;
  Value timeout, outcome;
} Dialing;

static Value dial(void *data) {
  Dialing *dialing = data;
  Value outcome = error_number(connect(dialing->io->fd, &dialing->address.generic, dialing->address.size));
  if (outcome == value_from_int(EINPROGRESS))
    outcome = sockets_finish_connecting(VALUE_NIL, (Value)dialing->io, dialing->timeout);
  return dialing->outcome = outcome;
}

static void close_unless_connected(void *data) {
  const Dialing *dialing = data;
  if (dialing->outcome != value_from_int(0)) io_close((Value)dialing->io);
}

/* The usual case in one step: opens `socket` as a TCP connection, or leaves it closed. Answers likewise. */
static Value sockets_dial(UNUSED Value self, Value socket, Value packed, Value timeout) {
  Dialing dialing = {.address = address_from(packed), .timeout = timeout, .outcome = VALUE_NIL};
  dialing.io = vacant(socket);
  open_socket(dialing.io, dialing.address.generic.sa_family, SOCK_STREAM, IPPROTO_TCP, "socket(2)");
  return ensure(dial, close_unless_connected, &dialing);
}

static Value sockets_listen(UNUSED Value self, Value socket, Value backlog) {
  int size = value_to_int32(backlog);
  return value_from_int(check_system_call(listen(io_open(socket)->fd, size), "listen(2)"));
}

static int accept_once(IO *io, Address *peer, Value patience) {
  *peer = EMPTY_ADDRESS;
  if (descriptor_blocks(io->fd)) {
    if (value_is_nil(patience)) {
      await_event(io, POLLIN);
      return (int)BLOCKING_CALL(SYS_accept4, io_open((Value)io)->fd, (long)&peer->generic, (long)&peer->size,
                                NEW_SOCKET_FLAGS);
    }
    descriptor_set_blocking(io->fd, false);
  }
  return accept4(io->fd, &peer->generic, &peer->size, NEW_SOCKET_FLAGS);
}

/* Gives the connection to `client`, and returns the peer's address. */
static Value sockets_accept(UNUSED Value self, Value server, Value client, Value patience) {
  Address peer;
  int fd, attempts = 0;
  vacant(client);
  while ((fd = accept_once(io_open(server), &peer, patience)) < 0) {
    if (errno == ECONNABORTED || descriptor_worth_retrying(&attempts)) continue;
    Value answer = socket_after_failure(io_open(server), POLLIN, "accept(2)", patience);
    if (answer != VALUE_UNDEF) return answer;
  }
  attach((IO *)client, fd);
  return address_packed(&peer);
}

static Value sockets_shutdown(UNUSED Value self, Value socket, Value how) {
  int direction = value_to_int32(how);
  return value_from_int(check_system_call(shutdown(io_open(socket)->fd, direction), "shutdown(2)"));
}

/* (socket, level, name, an Integer or the bytes) */
static Value sockets_set_option(UNUSED Value self, Args args, UNUSED Block block) {
  int level = value_to_int32(args.values[1]), name = value_to_int32(args.values[2]);
  Value data = args.values[3];
  if (value_is_integer(data))
    data = string_new((const char *)&(int){value_to_int32(data)}, sizeof(int), ENCODING_BINARY);
  data = value_to_str(data);
  int fd = io_open(args.values[0])->fd;
  return value_from_int(
      check_system_call(setsockopt(fd, level, name, string_bytes(data), string_bytesize(data)), "setsockopt(2)"));
}

static Value sockets_option(UNUSED Value self, Value socket, Value level_value, Value name_value) {
  int level = value_to_int32(level_value), name = value_to_int32(name_value);
  char bytes[LARGEST_OPTION];
  socklen_t size = sizeof bytes;
  check_system_call(getsockopt(io_open(socket)->fd, level, name, bytes, &size), "getsockopt(2)");
  return string_new(bytes, min_int(size, sizeof bytes), ENCODING_BINARY);
}

static Value sockets_integer_option(UNUSED Value self, Value socket, Value name) {
  int number = value_to_int32(name);
  return value_from_int(socket_integer_option(io_open(socket), number));
}

static Value sockets_skip_reverse_lookup(UNUSED Value self) { return value_from_bool(skips_reverse_lookup); }

static Value sockets_set_skip_reverse_lookup(UNUSED Value self, Value skips) {
  skips_reverse_lookup = value_is_truthy(skips);
  return skips;
}

static Value sockets_fall_back_fast(UNUSED Value self) { return value_from_bool(falls_back_fast); }

static Value sockets_set_fall_back_fast(UNUSED Value self, Value enabled) {
  falls_back_fast = value_is_truthy(enabled);
  return enabled;
}

static Value socket_skips_reverse_lookup(Value self) {
  return value_from_bool(variable_get((Value)io_open(self), SYM("looks_up_names")) != VALUE_TRUE);
}

static Value socket_set_skips_reverse_lookup(Value self, Value skips) {
  variable_set((Value)io_open(self), SYM("looks_up_names"), value_from_bool(!value_is_truthy(skips)));
  return self;
}

static Value socket_getsockname(Value self) {
  Address address = EMPTY_ADDRESS;
  check_system_call(getsockname(io_open(self)->fd, &address.generic, &address.size), "getsockname(2)");
  return address_packed(&address);
}

static Value socket_getpeername(Value self) {
  Address address = EMPTY_ADDRESS;
  check_system_call(getpeername(io_open(self)->fd, &address.generic, &address.size), "getpeername(2)");
  return address_packed(&address);
}

static Value socket_close_read(Value self) {
  IO *io = io_open(self);
  shutdown(io->fd, SHUT_RD);
  if (!io->writable) return io_close(self);
  io->readable = false;
  return VALUE_NIL;
}

static Value socket_close_write(Value self) {
  io_await_sender(io_open(self));
  IO *io = io_open(self);
  if (!io->readable) return io_close(self);
  io_flush(io);
  shutdown(io->fd, SHUT_WR);
  io->writable = false;
  return VALUE_NIL;
}

static const MethodDef functions[] = {
    {"open", .fn = sockets_open, .min = 5, .max = 5},
    {"pair", .fn = sockets_pair, .min = 4, .max = 4},
    {"adopt", .fn2 = sockets_adopt},
    {"release", .fn1 = sockets_release},
    {"take_over", .fn2 = sockets_take_over},
    {"set_path", .fn2 = sockets_set_path},
    {"bind", .fn2 = sockets_bind},
    {"start_connecting", .fn3 = sockets_start_connecting},
    {"finish_connecting", .fn2 = sockets_finish_connecting},
    {"dial", .fn3 = sockets_dial},
    {"listen", .fn2 = sockets_listen},
    {"accept", .fn3 = sockets_accept},
    {"shutdown", .fn2 = sockets_shutdown},
    {"set_option", .fn = sockets_set_option, .min = 4, .max = 4},
    {"option", .fn3 = sockets_option},
    {"integer_option", .fn2 = sockets_integer_option},
    {0},
};

static const MethodDef socket_class_methods[] = {
    {"do_not_reverse_lookup", .fn0 = sockets_skip_reverse_lookup},
    {"do_not_reverse_lookup=", .fn1 = sockets_set_skip_reverse_lookup},
    {0},
};

static const MethodDef fallback_methods[] = {
    {"tcp_fast_fallback", .fn0 = sockets_fall_back_fast},
    {"tcp_fast_fallback=", .fn1 = sockets_set_fall_back_fast},
    {0},
};

static const MethodDef socket_methods[] = {
    {"do_not_reverse_lookup", .fn0 = socket_skips_reverse_lookup},
    {"do_not_reverse_lookup=", .fn1 = socket_set_skips_reverse_lookup},
    {"getsockname", .fn0 = socket_getsockname},
    {"getpeername", .fn0 = socket_getpeername},
    {"close_read", .fn0 = socket_close_read},
    {"close_write", .fn0 = socket_close_write},
    {0},
};

void socket_library_init(void) {
  Class *module = library_internals("Sockets");
  Class *basic_socket = library_class(classes.object, "BasicSocket", io_classes.io);
  define_singleton_methods(module, functions);
  define_singleton_methods(basic_socket, socket_class_methods);
  define_methods(basic_socket, socket_methods);
  Class *socket = library_class(classes.object, "Socket", basic_socket);
  define_singleton_methods(socket, fallback_methods);
  socket_constants_init(socket, module);
  messages_init(module);
  resolver_init(module);
  host_init(module);
}
