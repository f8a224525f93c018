# frozen_string_literal: true

# A socket of any family, whose methods are the system calls.
class Socket
  class << self
    def pair(family = AF_UNIX, type = SOCK_STREAM, protocol = nil, &)
      Sockets.lend(Sockets.pair(self, Sockets.family(family), Sockets.type(type), protocol || 0), &)
    end
    alias socketpair pair

    def sockaddr_in(port, host) = Sockets.endpoints(host, port || 0, AF_UNSPEC, 0).first.first
    def sockaddr_un(path) = Sockets.pack_path(Sockets.string(path))
    alias pack_sockaddr_in sockaddr_in
    alias pack_sockaddr_un sockaddr_un

    def unpack_sockaddr_in(address)
      address = packed_in(address, "an AF_INET/AF_INET6", AF_INET, AF_INET6)
      Sockets.ip_description(address, false).values_at(1, 3)
    end

    def unpack_sockaddr_un(address) = Sockets.path_of(packed_in(address, "an AF_UNIX", AF_UNIX))

    def tcp(host, port, local_host = nil, local_port = nil, connect_timeout: nil, resolv_timeout: nil,
            open_timeout: nil, fast_fallback: tcp_fast_fallback, &)
      if !(local_host || local_port || open_timeout) && (address = Sockets.plain_address(host, port))
        socket = Socket.allocate
        errno = Sockets.dial(socket, address, connect_timeout) or raise Sockets.timed_out(Errno::ETIMEDOUT, address)
        Sockets.check(errno) { "connect(2) for #{Sockets.address_text(address)}" }
        return Sockets.lend(socket, &)
      end

      dialer = Sockets::Dialer.new(host, port, local_host, local_port, Errno::ETIMEDOUT) do |call, place|
        "#{call} for #{Sockets.address_text(place)}"
      end
      Sockets.lend(dialer.dial(resolv_timeout, connect_timeout, open_timeout, fast_fallback), &)
    end

    def unix(path, &) = Addrinfo.unix(path).connect(&)

    private

    def packed_in(address, kind, *families)
      address = Sockets.packed(address)
      raise ArgumentError, "too short sockaddr" if address.bytesize < 2
      raise ArgumentError, "not #{kind} sockaddr" unless families.include?(Sockets.family_of(address))

      address
    end
  end

  def initialize(family, type = SOCK_STREAM, protocol = nil)
    Sockets.open(self, Sockets.family(family), Sockets.type(type), protocol || 0, "socket(2)")
  end

  def ipv6only! = setsockopt(IPPROTO_IPV6, IPV6_V6ONLY, 1)
  def listen(backlog) = Sockets.listen(self, backlog)

  def bind(address)
    address = Sockets.packed(address)
    Sockets.check(Sockets.bind(self, address)) { "bind(2) for #{Sockets.address_text(address)}" }
  end

  def connect(address)
    address = Sockets.packed(address)
    Sockets.check(Sockets.connect(self, address)) { "connect(2) for #{Sockets.address_text(address)}" }
  end

  def connect_nonblock(address, exception: true)
    address = Sockets.packed(address)
    errno = Sockets.start_connecting(self, address, false)
    if errno == Errno::EINPROGRESS::Errno
      exception == false ? (return :wait_writable) : raise(IO::EINPROGRESSWaitWritable, "connect(2) would block")
    end
    return 0 if errno == Errno::EISCONN::Errno && exception == false

    Sockets.check(errno) { "connect(2) for #{Sockets.address_text(address)}" }
  end

  def accept = Sockets.accepted_with_peer(self, nil)
  def accept_nonblock(exception: true) = Sockets.accepted_with_peer(self, exception != false)

  def sysaccept
    client, peer = Sockets.accepted_with_peer(self, nil)
    [Sockets.release(client), peer]
  end

  def recvfrom(length, flags = nil, buffer = nil)
    Sockets.with_sender(self, length, flags, buffer, nil) { Sockets.addrinfo_from(self, it) }
  end

  def recvfrom_nonblock(length, flags = 0, buffer = nil, exception: true)
    Sockets.with_sender(self, length, flags, buffer, exception != false) { Sockets.addrinfo_from(self, it) }
  end
end

module Rutile
  module Sockets
    def self.accepted_with_peer(server, patience)
      client = Socket.allocate
      peer = accept(server, client, patience)
      peer.is_a?(Symbol) ? peer : [client, addrinfo_from(client, peer)]
    end
  end
end
