# frozen_string_literal: true

# Socket's shorthands for servers: listening on every address of a host, and serving for ever.
class Socket
  # Where a datagram came from, and the way to answer it.
  class UDPSource
    attr_reader :remote_address, :local_address

    def initialize(remote_address, local_address, &reply)
      @remote_address, @local_address, @reply = remote_address, local_address, reply
    end

    def reply(message) = @reply.call(message)
    def inspect = "#<#{self.class}: #{remote_address.inspect_sockaddr} to #{local_address.inspect_sockaddr}>"
  end

  # rubocop:disable Style/OptionalArguments
  class << self
    def tcp_server_sockets(host = nil, port, &)
      sockets = bind_all(Addrinfo.getaddrinfo(host, port, nil, :STREAM, nil, AI_PASSIVE))
      Sockets.lend(Sockets.preparing(sockets) { sockets.each { it.listen(SOMAXCONN) } }, &)
    end

    # A reply must leave from the address that the request came to. IPv6 reports that with each datagram; for IPv4,
    # each of the machine's addresses gets a socket.
    def udp_server_sockets(host = nil, port, &)
      addresses = Addrinfo.getaddrinfo(host, port, nil, :DGRAM, nil, AI_PASSIVE).flat_map do |address|
        next address unless address.ipv4? && address.ip_address == "0.0.0.0"

        ip_address_list.select(&:ipv4?).map { Addrinfo.udp(it.ip_address, address.ip_port) }
      end
      sockets = bind_all(addresses)
      sockets.each { it.setsockopt(:IPV6, :RECVPKTINFO, 1) if it.local_address.ipv6_unspecified? }
      Sockets.lend(sockets, &)
    end

    def unix_server_socket(path)
      has_file = !path.empty? && !path.start_with?("\0")
      File.unlink(path) if has_file && stale_socket?(path)
      socket = Addrinfo.unix(path).listen
      return socket unless block_given?

      begin
        Sockets.lend(socket) { yield socket }
      ensure
        File.unlink(path) if has_file
      end
    end

    def accept_loop(*sockets)
      sockets = sockets.flatten(1)
      raise ArgumentError, "no sockets" if sockets.empty?

      loop do
        readable_among(sockets).each do |server|
          connection = server.accept_nonblock(exception: false)
          yield(*connection) unless connection == :wait_readable
        end
      end
    end

    def udp_server_recv(sockets)
      sockets.each do |socket|
        message, sender, _, *controls = socket.recvmsg_nonblock(exception: false)
        yield message, udp_source(socket, sender, controls) unless message == :wait_readable
      end
    end

    def udp_server_loop_on(sockets, &) = loop { udp_server_recv(readable_among(sockets), &) }
    def tcp_server_loop(host = nil, port, &block) = tcp_server_sockets(host, port) { accept_loop(it, &block) }
    def udp_server_loop(host = nil, port, &block) = udp_server_sockets(host, port) { udp_server_loop_on(it, &block) }
    def unix_server_loop(path, &block) = unix_server_socket(path) { accept_loop(it, &block) }
    # rubocop:enable Style/OptionalArguments

    private

    def readable_among(sockets) = sockets.one? ? [sockets.first.wait_readable].compact : IO.select(sockets).first

    def stale_socket?(path)
      status = File.lstat(path)
      status.socket? && status.owned?
    rescue Errno::ENOENT
      false
    end

    # Port 0 asks for any port, which must then be free on all of the addresses.
    def bind_all(addresses)
      bind_to_one_port(addresses.uniq(&:to_sockaddr))
    rescue Errno::EADDRINUSE
      addresses.first.ip_port == 0 && (tries = (tries || 0) + 1) < 100 ? retry : raise
    end

    def bind_to_one_port(addresses)
      failure = nil
      Sockets.preparing([]) do |sockets|
        addresses.each do |address|
          packed = Sockets.with_port(address.to_sockaddr, (sockets.first&.local_address || address).ip_port)
          sockets << Sockets.addrinfo(packed, address.pfamily, address.socktype, address.protocol).bind
        rescue Errno::EAFNOSUPPORT, Errno::EPROTONOSUPPORT, Errno::EADDRNOTAVAIL => e
          failure = e
        end
        raise failure || SocketError.new("no address to bind to") if sockets.empty?
      end
    end

    def udp_source(socket, sender, controls)
      local = socket.local_address
      arrival = controls.find { it.cmsg_is?(:IPV6, :PKTINFO) }
      local = Addrinfo.udp(arrival.ipv6_pktinfo_addr.ip_address, local.ip_port) if arrival
      UDPSource.new(sender, local) { |reply| socket.sendmsg(reply, 0, sender, *[arrival].compact) }
    end
  end
end
