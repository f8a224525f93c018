/* The system calls behind lib/stdlib/socket.rb, as functions of the module Rutile::Sockets.
 *
 * Addresses are packed Strings. No call here blocks while it has the global lock: a socket's descriptor is
 * non-blocking, and in case a program changes that, each transfer says MSG_DONTWAIT as well. */
#ifndef EXT_SOCKET_SOCKET_H
#define EXT_SOCKET_SOCKET_H
#include <poll.h>
#include <sys/socket.h>

#include "../libraries.h"
#include "core/io/io.h"

typedef struct {
  union {
    struct sockaddr generic;
    struct sockaddr_storage storage;
  };
  socklen_t size;
} Address;

#define EMPTY_ADDRESS ((Address){.size = sizeof(struct sockaddr_storage)})

/* socket.c */
/* Raises ArgumentError if the String is too long to be one. */
Address address_from(Value packed);
Value address_packed(const Address *address);
int socket_integer_option(IO *io, int name);
/* After a failed `call`: waits until it is worth trying again, or raises the failure. With a `patience` of nil, that is
 * all. If it is true or false the caller must not wait, so this raises, or returns :wait_readable or :wait_writable.
 * VALUE_UNDEF means "try again". */
Value socket_after_failure(IO *io, short event, const char *call, Value patience);

void socket_constants_init(Class *socket, Class *module);
void messages_init(Class *module);
void resolver_init(Class *module);
void host_init(Class *module);
#endif
