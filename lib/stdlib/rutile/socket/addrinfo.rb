# frozen_string_literal: true

# A packed address, with the family, type and protocol of the sockets that it is for.
class Addrinfo
  Sockets = Rutile::Sockets
  private_constant :Sockets

  class << self
    def getaddrinfo(host, port, family = nil, type = nil, protocol = nil, flags = nil, timeout: nil)
      found = Sockets.endpoints(host, port, Sockets.family(family), Sockets.type(type), Sockets.integer(protocol || 0),
                                Sockets.integer(flags || 0), timeout)
      name = Sockets.given_name(host, port, found.first.first)
      found.map { Sockets.addrinfo(*it, name) }
    end

    def foreach(host, port, family = nil, type = nil, protocol = nil, flags = nil, timeout: nil, &)
      getaddrinfo(host, port, family, type, protocol, flags, timeout:).each(&)
    end

    def ip(host) = first_of(host, nil, 0, 0)
    def tcp(host, port) = first_of(host, port, Socket::SOCK_STREAM, Socket::IPPROTO_TCP)
    def udp(host, port) = first_of(host, port, Socket::SOCK_DGRAM, Socket::IPPROTO_UDP)

    def unix(path, type = nil)
      Sockets.addrinfo(Socket.sockaddr_un(path), Socket::PF_UNIX, Sockets.type(type || Socket::SOCK_STREAM), 0)
    end

    private

    def first_of(host, port, type, protocol)
      address, family = Sockets.endpoints(host, port, Socket::AF_UNSPEC, type).first
      Sockets.addrinfo(address, family, type, protocol, nil, Sockets.given_name(host, port, address))
    end
  end

  def initialize(address, family = nil, type = nil, protocol = nil)
    raise TypeError, "already initialized socket address" if @address

    kind = [Sockets.family(family), Sockets.type(type), Sockets.integer(protocol || 0)]
    parts = Array.try_convert(address)
    parts ? fill_from_parts(parts, *kind) : fill(Sockets.string(address).b, *kind)
  end

  def afamily = Sockets.family_of(address)
  def pfamily = address && @family
  def socktype = address && @type
  def protocol = address && @protocol
  def canonname = address && @canonical_name
  def to_sockaddr = address.dup
  alias to_s to_sockaddr

  def ip? = Sockets.ip?(afamily)
  def ipv4? = afamily == Socket::AF_INET
  def ipv6? = afamily == Socket::AF_INET6
  def unix? = afamily == Socket::AF_UNIX

  def ip_address = Sockets.literal_of(ip_sockaddr) || getnameinfo(Socket::NI_NUMERICHOST).first
  def ip_port = Sockets.port_of(ip_sockaddr)
  def ip_unpack = [ip_address, ip_port]
  def unix_path = unix? ? Sockets.path_of(address) : raise(SocketError, "need AF_UNIX address")

  def getnameinfo(flags = nil)
    Sockets.names_of(address, Sockets.integer(flags || 0) | (socktype == Socket::SOCK_DGRAM ? Socket::NI_DGRAM : 0))
  end

  def ipv4_private? = ipv4_prefix?(10, 8) || ipv4_prefix?(0xac1, 12) || ipv4_prefix?(0xc0a8, 16)
  def ipv4_loopback? = ipv4_prefix?(127, 8)
  def ipv4_multicast? = ipv4_prefix?(0xe, 4)

  def ipv6_unspecified? = ipv6_prefix?(0, 128)
  def ipv6_loopback? = ipv6_prefix?(1, 128)
  def ipv6_multicast? = ipv6_prefix?(0xff, 8)
  def ipv6_linklocal? = ipv6_prefix?(0xfe80 >> 6, 10)
  def ipv6_sitelocal? = ipv6_prefix?(0xfec0 >> 6, 10)
  def ipv6_unique_local? = ipv6_prefix?(0xfc >> 1, 7)
  def ipv6_v4mapped? = ipv6_prefix?(0xffff, 96)
  def ipv6_v4compat? = ipv6_prefix?(0, 96) && !ipv6_prefix?(0, 127)
  def ipv6_mc_nodelocal? = multicast_scope == 1
  def ipv6_mc_linklocal? = multicast_scope == 2
  def ipv6_mc_sitelocal? = multicast_scope == 5
  def ipv6_mc_orglocal? = multicast_scope == 8
  def ipv6_mc_global? = multicast_scope == 14

  def ipv6_to_ipv4
    return unless ipv6_v4mapped? || ipv6_v4compat?

    Sockets.addrinfo(Sockets.pack_host(Sockets.host_bytes_of(address)[12..]), Socket::PF_INET, socktype, protocol)
  end

  def inspect_sockaddr = Sockets.address_text(address)

  def inspect
    family = Sockets.name_of(pfamily, "PF_") || "PF_???(#{pfamily})" unless [0, afamily].include?(pfamily)
    parts = [inspect_sockaddr, family, *kind_names, canonname, @given_name && "(#{@given_name})"]
    "#<#{self.class}: #{parts.compact.join(" ")}>"
  end

  def marshal_dump
    protocol_name = protocol == 0 ? 0 : known_name((protocol if ip?), "IPPROTO_", "protocol")
    [known_name(afamily, "AF_", "address family"),
     unix? ? unix_path : Sockets.names_of(address, Socket::NI_NUMERICHOST | Socket::NI_NUMERICSERV),
     known_name(pfamily, "PF_", "protocol family"), socktype == 0 ? 0 : known_name(socktype, "SOCK_", "socktype"),
     protocol_name, canonname, @given_name]
  end

  def marshal_load(parts)
    raise TypeError, "already initialized socket address" if @address
    raise TypeError, "too few elements (#{parts.size} for 7)" if parts.size < 7

    afamily, place, family, type, protocol, canonical_name, given_name = parts
    kind = [Sockets.family(family), Sockets.type(type), Sockets.number(protocol, "protocol", "IPPROTO_")]
    is_path = Sockets.family(afamily) == Socket::AF_UNIX
    address = is_path ? Socket.sockaddr_un(place) : numeric_address(place[0], place[1], *kind)
    fill(address, *kind, canonical_name && Sockets.string(canonical_name), given_name && Sockets.string(given_name))
  end

  def family_addrinfo(*arguments)
    raise ArgumentError, "no address specified" if arguments.empty?
    return same_kind(*arguments) if arguments.first.is_a?(Addrinfo)
    raise ArgumentError, "unexpected family" unless ip? || unix?

    needs, count = ip? ? ["IP address needs host and port", 2] : ["UNIX socket needs single path argument", 1]
    raise ArgumentError, "#{needs} but #{arguments.size} arguments given" unless arguments.size == count

    ip? ? Addrinfo.getaddrinfo(*arguments, pfamily, socktype, protocol).first : Addrinfo.unix(*arguments, socktype)
  end

  def connect(timeout: nil, &) = Sockets.lend(connected(nil, timeout), &)
  def connect_from(*local, timeout: nil, &) = Sockets.lend(connected(family_addrinfo(*local), timeout), &)
  def connect_to(*remote, timeout: nil, &) = Sockets.lend(family_addrinfo(*remote).connected(self, timeout), &)
  def bind(&) = Sockets.lend(bound { nil }, &)
  def listen(backlog = Socket::SOMAXCONN, &) = Sockets.lend(bound { it.listen(backlog) }, &)

  protected

  def connected(local, timeout)
    new_socket do |socket|
      socket.bind(local) if local
      Sockets.check(Sockets.connect(socket, address, timeout, Errno::ETIMEDOUT)) { "connect(2) for #{inspect_sockaddr}" }
    end
  end

  private

  def address = @address || raise(TypeError, "uninitialized socket address")
  def ip_sockaddr = ip? ? address : raise(SocketError, "need IPv4 or IPv6 address")

  def fill(address, family, type, protocol, canonical_name = nil, given_name = nil)
    @address, @family, @type, @protocol = address.freeze, family, type, protocol
    @canonical_name, @given_name = canonical_name, given_name
    self
  end

  def fill_from_parts((name, port, host, number), family, type, protocol)
    afamily = Sockets.number(Sockets.string(name), "address family", "AF_", "PF_")
    return fill(Socket.sockaddr_un(port), Socket::PF_UNIX, Socket::SOCK_STREAM, 0) if afamily == Socket::AF_UNIX
    raise SocketError, "unexpected address family" unless Sockets.ip?(afamily)

    port, host = Sockets.integer(port), host && Sockets.string(host)
    family = afamily if family == Socket::PF_UNSPEC
    address = numeric_address(Sockets.string(number), port, family, type, protocol)
    fill(address, family, type, protocol, nil, Sockets.given_name(host, port, address))
  end

  # Raises unless the system knows such a kind of socket. As on CRuby, having no type counts as being for datagrams.
  def numeric_address(host, port, family, type, protocol)
    Sockets.endpoints(host, Integer(port), family, type == 0 ? Socket::SOCK_DGRAM : type, protocol,
                      Socket::AI_NUMERICHOST | Socket::AI_NUMERICSERV).first.first
  end

  def ipv4_prefix?(prefix, bits) = ipv4? && host_number >> (32 - bits) == prefix
  def ipv6_prefix?(prefix, bits) = ipv6? && host_number >> (128 - bits) == prefix
  def host_number = Sockets.host_bytes_of(address.ljust(Sockets::IPV6_SIZE, "\0")).unpack1("H*").hex
  def multicast_scope = ipv6_multicast? && (host_number >> 112) & 0xf

  def kind_names
    usual = Sockets::USUAL_PROTOCOLS[socktype] if Sockets.ip?(pfamily)
    return [Sockets.short_name_of(usual, "IPPROTO_")] if usual && [0, usual].include?(protocol)

    protocol_name = Sockets.name_of(protocol, "IPPROTO_") if Sockets.ip?(pfamily)
    [(Sockets.name_of(socktype, "SOCK_") || "SOCK_???(#{socktype})" if socktype != 0),
     (protocol_name || "UNKNOWN_PROTOCOL(#{protocol})" if protocol != 0)]
  end

  def known_name(number, prefix, kind)
    Sockets.name_of(number, prefix)&.dup or raise SocketError, "unknown #{kind}: #{number || protocol}"
  end

  def same_kind(other, *extra)
    raise ArgumentError, "too many arguments" unless extra.empty?
    raise ArgumentError, "Addrinfo type mismatch" unless other.pfamily == pfamily && other.socktype == socktype

    other
  end

  def new_socket
    Sockets.preparing(Socket.new(pfamily, socktype, protocol)) do |socket|
      socket.ipv6only! if ipv6?
      yield socket
    end
  end

  def bound
    new_socket do |socket|
      socket.setsockopt(Socket::SOL_SOCKET, Socket::SO_REUSEADDR, 1) unless unix?
      socket.bind(self)
      yield socket
    end
  end
end
