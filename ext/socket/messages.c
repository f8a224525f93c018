/* Sending and receiving messages, with their addresses and control data. See socket.h for `patience`. */
#include <errno.h>
#include <limits.h>

#include "socket.h"

typedef struct {
  int fd, flags;
  struct msghdr header;
} Reception;

static ssize_t receive_into(void *data, char *bytes, size_t size) {
  Reception *reception = data;
  struct iovec piece = {bytes, size};
  struct msghdr *header = &reception->header;
  int flags = reception->flags | MSG_DONTWAIT;
  if (!header->msg_control) {
    socklen_t *name_size = header->msg_name ? &header->msg_namelen : NULL;
    return recvfrom(reception->fd, bytes, size, flags, (struct sockaddr *)header->msg_name, name_size);
  }
  header->msg_iov = &piece;
  header->msg_iovlen = 1;
  ssize_t received = recvmsg(reception->fd, header, flags | MSG_CMSG_CLOEXEC);
  header->msg_iov = NULL;
  return received;
}

static int64_t size_from(Value length) {
  int64_t size = value_to_int32(length);
  if (size < 0) raise_error(classes.argument_error, "negative string size (or size too big)");
  return size;
}

static int flags_from(Value flags) { return value_is_nil(flags) ? 0 : value_to_int32(flags); }

/* A String; nil at the end of a stream; or what `patience` asks for. */
static Value receive(Value socket, Reception *reception, int64_t most, Value destination, Value patience) {
  const char *call = reception->header.msg_control ? "recvmsg(2)" : "recvfrom(2)";
  IO *io = io_open(socket);
  if (io_buffer_size(&io->input))
    raise_error(classes.io_error, "%s for buffered IO", reception->header.msg_control ? "recvmsg" : "recv");
  for (;;) {
    reception->fd = io->fd;
    Value bytes = io_receive(most, destination, receive_into, reception);
    if (bytes == VALUE_UNDEF) bytes = socket_after_failure(io, POLLIN, call, patience);
    if (bytes == VALUE_UNDEF) continue;
    bool has_ended =
        value_is_string(bytes) && !string_bytesize(bytes) && socket_integer_option(io, SO_TYPE) != SOCK_DGRAM;
    return has_ended ? VALUE_NIL : bytes;
  }
}

/* (socket, length, flags, destination, patience) */
static Value receive_as(Args args, Reception *reception) {
  int64_t most = size_from(args.values[1]);
  reception->flags = flags_from(args.values[2]);
  return receive(args.values[0], reception, most, io_destination_from(args, 3), args.values[4]);
}

static Value sockets_receive(UNUSED Value self, Args args, UNUSED Block block) {
  return receive_as(args, &(Reception){0});
}

static Value sender_of(const Reception *reception) {
  Address *sender = reception->header.msg_name;
  sender->size = reception->header.msg_namelen;
  return address_packed(sender);
}

static Value sockets_receive_from(UNUSED Value self, Args args, UNUSED Block block) {
  Address sender = EMPTY_ADDRESS;
  Reception reception = {.header = {.msg_name = &sender, .msg_namelen = sender.size}};
  Value bytes = receive_as(args, &reception);
  return value_is_string(bytes) ? ARRAY_OF(bytes, sender_of(&reception)) : bytes;
}

static Value controls_of(struct msghdr *header) {
  Value controls = array_new();
  const char *end = (const char *)header->msg_control + header->msg_controllen;
  for (struct cmsghdr *control = CMSG_FIRSTHDR(header); control; control = CMSG_NXTHDR(header, control)) {
    const char *data = (const char *)CMSG_DATA(control);
    int64_t size = max_int(min_int((const char *)control + control->cmsg_len - data, end - data), 0);
    array_push(controls, ARRAY_OF(value_from_int(control->cmsg_level), value_from_int(control->cmsg_type),
                                  string_new(data, size, ENCODING_BINARY)));
  }
  return controls;
}

/* (socket, length, flags, room for control data, patience) -> [bytes, sender, flags, [[level, type, data]...]] */
static Value sockets_receive_message(UNUSED Value self, Args args, UNUSED Block block) {
  int64_t most = size_from(args.values[1]), room = size_from(args.values[3]);
  Address sender = EMPTY_ADDRESS;
  Reception reception = {.flags = flags_from(args.values[2]),
                         .header = {.msg_name = &sender,
                                    .msg_namelen = sender.size,
                                    .msg_control = heap_allocate(SPACE_BYTES, room + 1),
                                    .msg_controllen = room}};
  Value bytes = receive(args.values[0], &reception, most, VALUE_NIL, args.values[4]);
  if (!value_is_string(bytes)) return bytes;
  return ARRAY_OF(bytes, sender_of(&reception), value_from_int(reception.header.msg_flags),
                  controls_of(&reception.header));
}

/* (socket, message, flags, address or nil, what a failure is called) */
static Value sockets_send_to(UNUSED Value self, Args args, UNUSED Block block) {
  Value message = value_to_str(args.values[1]);
  int flags = value_to_int32(args.values[2]) | MSG_DONTWAIT;
  bool is_addressed = !value_is_nil(args.values[3]);
  Address to = is_addressed ? address_from(args.values[3]) : (Address){0};
  const char *call = string_bytes(value_to_str(args.values[4]));
  for (IO *io = io_open(args.values[0]);; socket_after_failure(io, POLLOUT, call, VALUE_NIL)) {
    ssize_t sent = sendto(io->fd, string_bytes(message), string_bytesize(message), flags,
                          is_addressed ? &to.generic : (struct sockaddr *)NULL, to.size);
    if (sent >= 0) return value_from_int(sent);
  }
}

/* Each of `controls` is [level, type, data]. */
static Value pack_controls(Value controls) {
  Value packed = string_with_capacity(0, ENCODING_BINARY);
  for (int64_t i = 0; i < array_size(controls); i++) {
    Value control = value_to_ary(array_at(controls, i));
    struct cmsghdr header = {.cmsg_level = value_to_int32(array_at(control, 0)),
                             .cmsg_type = value_to_int32(array_at(control, 1))};
    Value data = value_to_str(array_at(control, 2));
    int64_t size = string_bytesize(data);
    header.cmsg_len = CMSG_LEN(size);
    string_append_bytes(packed, (const char *)&header, sizeof header);
    string_append_bytes(packed, string_bytes(data), size);
    string_append_repeated(packed, 0, (int64_t)(CMSG_SPACE(size) - CMSG_LEN(size)));
  }
  return packed;
}

/* (socket, message, flags, address or nil, controls, patience) */
static Value sockets_send_message(UNUSED Value self, Args args, UNUSED Block block) {
  Value message = value_to_str(args.values[1]), controls = pack_controls(value_to_ary(args.values[4]));
  int flags = flags_from(args.values[2]) | MSG_DONTWAIT;
  Address to = value_is_nil(args.values[3]) ? (Address){0} : address_from(args.values[3]);
  for (IO *io = io_open(args.values[0]);;) {
    struct msghdr header = {.msg_name = to.size ? &to : NULL,
                            .msg_namelen = to.size,
                            .msg_iov = &(struct iovec){(void *)string_bytes(message), string_bytesize(message)},
                            .msg_iovlen = 1,
                            .msg_control = (void *)string_bytes(controls),
                            .msg_controllen = string_bytesize(controls)};
    ssize_t sent = sendmsg(io->fd, &header, flags);
    Value answer = sent >= 0 ? value_from_int(sent) : socket_after_failure(io, POLLOUT, "sendmsg(2)", args.values[5]);
    if (answer != VALUE_UNDEF) return answer;
  }
}

static const MethodDef functions[] = {
    {"receive", .fn = sockets_receive, .min = 5, .max = 5},
    {"receive_from", .fn = sockets_receive_from, .min = 5, .max = 5},
    {"receive_message", .fn = sockets_receive_message, .min = 5, .max = 5},
    {"send_to", .fn = sockets_send_to, .min = 5, .max = 5},
    {"send_message", .fn = sockets_send_message, .min = 6, .max = 6},
    {0},
};

void messages_init(Class *module) { define_singleton_methods(module, functions); }
