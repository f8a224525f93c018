# frozen_string_literal: true

# What every socket can do. The last argument of a native call that may wait is its "patience": nil to wait, and
# otherwise whether to raise instead of answering :wait_readable or :wait_writable.
class BasicSocket
  Sockets = Rutile::Sockets
  private_constant :Sockets

  def self.for_fd(descriptor) = Sockets.adopt(allocate, descriptor)

  def local_address = Sockets.addrinfo_from(self, getsockname)
  def remote_address = Sockets.addrinfo_from(self, getpeername)

  # The address that a client on this machine can reach this socket at.
  def connect_address
    address = local_address
    raise SocketError, "unbound Unix socket" if address.unix? && address.unix_path.empty?
    return address unless address.ip?
    raise SocketError, "unbound IPv#{address.ipv4? ? 4 : 6} socket" if address.ip_port == 0

    loopback = { "0.0.0.0" => "127.0.0.1", "::" => "::1", "::ffff:0.0.0.0" => "::1" }[address.ip_address]
    return address unless loopback

    packed = Sockets.pack_literal(loopback, address.ip_port)
    Sockets.addrinfo(packed, address.pfamily, address.socktype, address.protocol)
  end

  def shutdown(how = nil)
    how = how.nil? ? Socket::SHUT_RDWR : Sockets.direction(how)
    raise ArgumentError, "'how' should be either :SHUT_RD, :SHUT_WR, :SHUT_RDWR" unless how.between?(0, 2)

    Sockets.shutdown(self, how)
  end

  def getsockopt(level, name)
    family = Sockets.own_family(self)
    level = Sockets.level(family, level)
    name = Sockets.option_name(family, level, name)
    Socket::Option.new(family, level, name, Sockets.option(self, level, name))
  end

  def setsockopt(*arguments)
    if arguments.size == 1
      option = arguments.first
      arguments = [option.level, option.optname, option.data]
    end
    raise ArgumentError, "wrong number of arguments (given #{arguments.size}, expected 3)" unless arguments.size == 3

    level, name, value = arguments
    unless level.is_a?(Integer) && name.is_a?(Integer)
      family = Sockets.own_family(self)
      name = Sockets.option_name(family, level = Sockets.level(family, level), name)
    end
    value = value ? 1 : 0 if value in true | false
    Sockets.set_option(self, level, name, value)
  end

  def getpeereid = Sockets.option(self, Socket::SOL_SOCKET, Socket::SO_PEERCRED).unpack("x4II")

  def send(message, flags = 0, address = nil)
    return Sockets.send_to(self, message, flags, nil, "send(2)") if address.nil?

    Sockets.send_to(self, message, flags, Sockets.packed(address), "sendto(2)")
  end

  def recv(length, flags = nil, buffer = nil) = Sockets.receive(self, length, flags, buffer, nil)

  def recv_nonblock(length, flags = 0, buffer = nil, exception: true)
    Sockets.receive(self, length, flags, buffer, exception != false)
  end

  def sendmsg(message, flags = 0, address = nil, *controls)
    Sockets.send_message(self, message, flags, address && Sockets.packed(address), Sockets.controls(self, controls),
                         nil)
  end

  def sendmsg_nonblock(message, flags = 0, address = nil, *controls, exception: true)
    Sockets.send_message(self, message, flags, address && Sockets.packed(address), Sockets.controls(self, controls),
                         exception != false)
  end

  def recvmsg(length = nil, flags = 0, control_length = nil, scm_rights: false)
    Sockets.next_message(self, length, flags, control_length, scm_rights, nil)
  end

  def recvmsg_nonblock(length = nil, flags = 0, control_length = nil, scm_rights: false, exception: true)
    Sockets.next_message(self, length, flags, control_length, scm_rights, exception != false)
  end
end

module Rutile
  module Sockets
    # Enough for the 253 descriptors that Linux allows in one message, and every other kind of control data.
    CONTROL_ROOM = 4096
    MESSAGE_ROOM = 1 << 20

    class << self
      def controls(socket, given)
        given.map do |control|
          parts = Array.try_convert(control) || [control.level, control.type, control.data]
          raise ArgumentError, "an array of [level, type, data] argument required" unless parts.size == 3

          family = own_family(socket)
          level = level(family, parts[0])
          [level, control_type(family, level, parts[1]), parts[2]]
        end
      end

      def next_message(socket, length, flags, control_length, keeps_rights, patience)
        message = receive_message(socket, length || MESSAGE_ROOM, flags, control_length || CONTROL_ROOM, patience)
        return message unless message.is_a?(Array)

        bytes, sender, flags, controls = message
        controls.map! { Socket::AncillaryData.new(own_family(socket), *it) }
        controls.each { take_rights(it, keeps_rights) if it.cmsg_is?(SOL_SOCKET, SCM_RIGHTS) }
        [bytes, addrinfo_from(socket, sender), flags, *controls]
      end

      # The [bytes, address] of a message, with the address as the block makes it.
      def with_sender(socket, length, flags, buffer, patience)
        message = receive_from(socket, length, flags, buffer, patience)
        message[1] = yield message[1] if message.is_a?(Array)
        message
      end

      def accepted(server, kind, patience)
        client = kind.allocate
        outcome = accept(server, client, patience)
        outcome.is_a?(Symbol) ? outcome : client
      end

      private

      # Descriptors that nobody asked for are closed, or a peer could use up this process's.
      def take_rights(control, keeps)
        ios = control.data.unpack("i*").map { IO.for_fd(it) }
        return ios.each(&:close) unless keeps

        ios.map! { it.stat.socket? ? Socket.for_fd(release(it)) : it }
        control.instance_variable_set(:@unix_rights, ios.freeze)
      end
    end
  end
end
