# frozen_string_literal: true

# Internet sockets, which take hosts and ports where Socket takes packed addresses.
# rubocop:disable Lint/MissingSuper
class IPSocket < BasicSocket
  undef_method :getpeereid

  def self.getaddress(host) = Sockets.literal_of(Sockets.endpoints(host, nil, Socket::AF_UNSPEC, 0).first.first)

  def addr(reverse_lookup = nil) = Sockets.ip_description(getsockname, Sockets.looks_up?(reverse_lookup, self))
  def peeraddr(reverse_lookup = nil) = Sockets.ip_description(getpeername, Sockets.looks_up?(reverse_lookup, self))
  def recvfrom(length, flags = nil, buffer = nil) = Sockets.with_ip_sender(self, length, flags, buffer, nil)

  def inspect
    family, port, _, host = addr(false)
    "#{super.chop}, #{family}, #{host}, #{port}>"
  rescue IOError, SystemCallError, SocketError
    super
  end
end

class TCPSocket < IPSocket
  def self.gethostbyname(host)
    warn "TCPSocket.gethostbyname is deprecated; use Addrinfo.getaddrinfo instead.", uplevel: 1
    Sockets.host_entry(host) { Sockets.literal_of(it) }
  end

  def initialize(host, port, local_host = nil, local_port = nil, resolv_timeout: nil, connect_timeout: nil,
                 open_timeout: nil, fast_fallback: Socket.tcp_fast_fallback)
    if !(local_host || local_port || open_timeout) && (address = Sockets.plain_address(host, port))
      errno = Sockets.dial(self, address, connect_timeout) or raise Sockets.timed_out(IO::TimeoutError, address)
      Sockets.check(errno) { Sockets.named("connect(2)", host, port) }
      return
    end

    dialer = Sockets::Dialer.new(host, port, local_host, local_port, IO::TimeoutError) do |call|
      call == "bind(2)" ? Sockets.named(call, local_host, local_port) : Sockets.named(call, host, port)
    end
    Sockets.take_over(self, dialer.dial(resolv_timeout, connect_timeout, open_timeout, fast_fallback))
  end
end

class TCPServer < TCPSocket
  def initialize(host = nil, port) # rubocop:disable Style/OptionalArguments
    found = Sockets.endpoints(host, port.nil? || port == "" ? 0 : port, Socket::AF_UNSPEC, Socket::SOCK_STREAM, 0,
                              Socket::AI_PASSIVE)
    Sockets.first_success(found) do |address, family, type, protocol|
      Sockets.preparing(Sockets.open(self, family, type, protocol, "socket(2)")) do
        Sockets.set_option(self, Socket::SOL_SOCKET, Socket::SO_REUSEADDR, 1)
        Sockets.check(Sockets.bind(self, address)) { Sockets.named("bind(2)", host, port) }
        Sockets.listen(self, Socket::SOMAXCONN)
      end
    end
  end

  def listen(backlog) = Sockets.listen(self, backlog)
  def accept = Sockets.accepted(self, TCPSocket, nil)
  def accept_nonblock(exception: true) = Sockets.accepted(self, TCPSocket, exception != false)
  def sysaccept = Sockets.release(Sockets.accepted(self, TCPSocket, nil))
end

class UDPSocket < IPSocket
  def initialize(family = Socket::AF_INET)
    Sockets.open(self, Sockets.family(family), Socket::SOCK_DGRAM, 0, "socket(2) - udp")
  end

  def bind(host, port)
    Sockets.at_any(self, host, port) { Sockets.check(Sockets.bind(self, it)) { Sockets.named("bind(2)", host, port) } }
  end

  def connect(host, port)
    Sockets.at_any(self, host, port) do |address|
      Sockets.check(Sockets.connect(self, address)) { Sockets.named("connect(2)", host, port) }
    end
  end

  def send(message, flags = 0, host = nil, port = (unaddressed = true; nil)) # rubocop:disable Style/Semicolon
    return super(message, flags, host) if unaddressed

    Sockets.at_any(self, host, port) do |address|
      Sockets.send_to(self, message, flags, address, "sendto(2)")
    rescue SystemCallError => e
      raise SystemCallError.new(Sockets.named("sendto(2)", host, port), e.errno), cause: nil
    end
  end

  def recvfrom_nonblock(length, flags = 0, buffer = nil, exception: true)
    Sockets.with_ip_sender(self, length, flags, buffer, exception != false)
  end
end
# rubocop:enable Lint/MissingSuper

module Rutile
  module Sockets
    class << self
      # What the block gives for the first of `choices` that does not fail. If all do, raises the last failure.
      def first_success(choices)
        choices.each do |choice|
          return yield choice
        rescue SystemCallError
          raise if choice.equal?(choices.last)
        end
      end

      def at_any(socket, host, port)
        first_success(endpoints(host, port, own_family(socket), SOCK_DGRAM)) { yield it.first }
      end

      def with_ip_sender(socket, length, flags, buffer, patience)
        with_sender(socket, length, flags, buffer, patience) do |sender|
          ip_description(sender, !socket.do_not_reverse_lookup) unless sender.empty?
        end
      end
    end
  end
end
