/* What this machine knows without the network: its name, its interfaces, its services, and how addresses are written.
 */
#include <arpa/inet.h>
#include <errno.h>
#include <ifaddrs.h>
#include <net/if.h>
#include <netdb.h>
#include <netpacket/packet.h>
#include <unistd.h>

#include "socket.h"
#include "vm/unwind.h"

static Value binary_text(const char *text) { return string_new(text, (int64_t)strlen(text), ENCODING_BINARY); }

static Value sockets_host_name(UNUSED Value self) {
  char name[NI_MAXHOST] = {0};
  check_system_call(gethostname(name, sizeof name - 1), "gethostname(3)");
  return binary_text(name);
}

static Value sockets_port_of_service(UNUSED Value self, Value name, Value protocol) {
  const char *name_text = value_to_c_text(name), *protocol_text = value_to_c_text(protocol);
  const struct servent *service = getservbyname(name_text, protocol_text);
  return service ? value_from_int(ntohs(service->s_port)) : VALUE_NIL;
}

static Value sockets_service_at_port(UNUSED Value self, Value port, Value protocol) {
  uint16_t number = value_to_int32(port);
  const struct servent *service = getservbyport(htons(number), value_to_c_text(protocol));
  return service ? binary_text(service->s_name) : VALUE_NIL;
}

static Value sockets_interface_name(UNUSED Value self, Value index) {
  char name[IF_NAMESIZE];
  return if_indextoname((unsigned)value_to_index(index), name) ? binary_text(name) : VALUE_NIL;
}

/* The packed address for an IP address in the usual notation, or nil. Most connections need no more than this. */
static Value sockets_pack_literal(UNUSED Value self, Value host, Value port) {
  uint16_t number = htons(value_to_int32(port));
  const char *text = value_to_c_text(host);
  struct sockaddr_in four = {.sin_family = AF_INET, .sin_port = number};
  struct sockaddr_in6 six = {.sin6_family = AF_INET6, .sin6_port = number};
  if (inet_pton(AF_INET, text, &four.sin_addr)) return string_new((const char *)&four, sizeof four, ENCODING_BINARY);
  if (inet_pton(AF_INET6, text, &six.sin6_addr)) return string_new((const char *)&six, sizeof six, ENCODING_BINARY);
  return VALUE_NIL;
}

/* The C library's way goes through sprintf. */
static Value dotted(const struct sockaddr_in *address) {
  char text[INET_ADDRSTRLEN], *end = text;
  for (size_t i = 0; i < sizeof address->sin_addr; i++) {
    uint8_t part = ((const uint8_t *)&address->sin_addr)[i];
    if (i) *end++ = '.';
    if (part >= 100) *end++ = (char)('0' + part / 100);
    if (part >= 10) *end++ = (char)('0' + part / 10 % 10);
    *end++ = (char)('0' + part % 10);
  }
  return string_new(text, end - text, ENCODING_BINARY);
}

/* The reverse of pack_literal, or nil if it is not an IP address. */
static Value sockets_literal_of(UNUSED Value self, Value packed) {
  Address address = address_from(packed);
  if (address.generic.sa_family == AF_INET && address.size >= sizeof(struct sockaddr_in))
    return dotted((const struct sockaddr_in *)&address.storage);
  char text[NI_MAXHOST];
  int failure = getnameinfo(&address.generic, address.size, text, sizeof text, NULL, 0, NI_NUMERICHOST);
  return failure ? VALUE_NIL : binary_text(text);
}

static size_t size_of_address(const struct sockaddr *address) {
  switch (address->sa_family) {
  case AF_INET: return sizeof(struct sockaddr_in);
  case AF_INET6: return sizeof(struct sockaddr_in6);
  case AF_PACKET: return offsetof(struct sockaddr_ll, sll_addr) + ((const struct sockaddr_ll *)address)->sll_halen;
  default: return sizeof address->sa_family;
  }
}

static Value packed_or_nil(const struct sockaddr *address) {
  return address ? string_new((const char *)address, (int64_t)size_of_address(address), ENCODING_BINARY) : VALUE_NIL;
}

static Value list_interfaces(void *first) {
  Value all = array_new();
  for (const struct ifaddrs *at = first; at; at = at->ifa_next)
    array_push(all, ARRAY_OF(binary_text(at->ifa_name), value_from_int(if_nametoindex(at->ifa_name)),
                             value_from_int(at->ifa_flags), packed_or_nil(at->ifa_addr), packed_or_nil(at->ifa_netmask),
                             packed_or_nil(at->ifa_broadaddr)));
  return all;
}

static void free_interfaces(void *first) { freeifaddrs(first); }

/* [name, index, flags, address, netmask, broadcast or peer address] for each address of each. */
static Value sockets_interfaces(UNUSED Value self) {
  struct ifaddrs *first;
  check_system_call(getifaddrs(&first), "getifaddrs");
  return ensure(list_interfaces, free_interfaces, first);
}

static const MethodDef functions[] = {
    {"host_name", .fn0 = sockets_host_name},
    {"port_of_service", .fn2 = sockets_port_of_service},
    {"service_at_port", .fn2 = sockets_service_at_port},
    {"interface_name", .fn1 = sockets_interface_name},
    {"pack_literal", .fn2 = sockets_pack_literal},
    {"literal_of", .fn1 = sockets_literal_of},
    {"interfaces", .fn0 = sockets_interfaces},
    {0},
};

void host_init(Class *module) { define_singleton_methods(module, functions); }
