# frozen_string_literal: true

# Sockets within one machine, named by paths. They can carry descriptors.
# rubocop:disable Lint/MissingSuper
class UNIXSocket < BasicSocket
  def self.pair(type = Socket::SOCK_STREAM, protocol = 0, &)
    Sockets.lend(Sockets.pair(self, Socket::AF_UNIX, Sockets.type(type), protocol || 0), &)
  end
  singleton_class.alias_method :socketpair, :pair

  def initialize(path)
    Sockets.open_at_path(self, path) do |address, name|
      Sockets.check(Sockets.connect(self, address)) { "connect(2) for #{name}" }
    end
  end

  def path = Sockets.path_of(getsockname)
  def addr = [+"AF_UNIX", Sockets.path_of(getsockname)]
  def peeraddr = [+"AF_UNIX", Sockets.path_of(getpeername)]

  def recvfrom(length, flags = nil, buffer = nil)
    Sockets.with_sender(self, length, flags, buffer, nil) { [+"AF_UNIX", Sockets.path_of(it)] }
  end

  def send_io(io)
    descriptor = io.respond_to?(:fileno) ? io.fileno : Integer.try_convert(io)
    raise TypeError, "neither IO nor file descriptor" unless descriptor

    Sockets.send_message(self, "\0", 0, nil, [[Socket::SOL_SOCKET, Socket::SCM_RIGHTS, [descriptor].pack("i")]], nil)
    nil
  end

  def recv_io(kind = IO, mode = nil)
    *, controls = Sockets.receive_message(self, 1, 0, Sockets::CONTROL_ROOM, nil)
    rights = controls&.find { |level, type, _| level == Socket::SOL_SOCKET && type == Socket::SCM_RIGHTS }
    descriptors = rights ? rights.last.unpack("i*") : []
    unless descriptors.one?
      descriptors.each { IO.for_fd(it).close }
      raise SocketError, "file descriptor was not passed (the message had #{descriptors.size})"
    end
    kind ? kind.for_fd(descriptors.first, *mode) : descriptors.first
  end
end

class UNIXServer < UNIXSocket
  def initialize(path)
    Sockets.open_at_path(self, path) do |address, name|
      Sockets.check(Sockets.bind(self, address)) { "connect(2) for #{name}" } # CRuby's message, though it is bind(2).
      Sockets.listen(self, Socket::SOMAXCONN)
      Sockets.set_path(self, name)
    end
  end

  def listen(backlog) = Sockets.listen(self, backlog)
  def accept = Sockets.accepted(self, UNIXSocket, nil)
  def accept_nonblock(exception: true) = Sockets.accepted(self, UNIXSocket, exception != false)
  def sysaccept = Sockets.release(Sockets.accepted(self, UNIXSocket, nil))
end
# rubocop:enable Lint/MissingSuper

module Rutile
  module Sockets
    def self.open_at_path(socket, path)
      path = File.path(path) unless path.is_a?(String) && path.start_with?("\0")
      address = pack_path(path)
      preparing(self.open(socket, AF_UNIX, SOCK_STREAM, 0, "socket(2)")) { yield address, path }
    end
  end
end
