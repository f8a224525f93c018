# frozen_string_literal: true

# Messages of 96 bytes and of 48 KB, on loopback. A `bulk` is 64 of them, which makes the large one wait for its reader.
require "core_cases"
require "socket"

def connection_to(listener)
  [TCPSocket.new("127.0.0.1", listener.addr[1]), listener.accept].each { |end_| end_.setsockopt(:TCP, :NODELAY, true) }
end

# Closing by reset leaves no port in TIME_WAIT, so they do not run out.
def hang_up(client, server)
  server.setsockopt(Socket::SOL_SOCKET, Socket::SO_LINGER, "\1\0\0\0\0\0\0\0")
  server.close || client.close
end

def answering(listener, &reply)
  client, server = connection_to(listener)
  Thread.new { loop { reply.call(server) } }
  client
end

CoreCases.run("Socket", <<~CASES) do |size|
  client.write(text); server.read(text.size).bytesize
  client.write(text); server.read(text.size, buffer).bytesize
  client.write(text); server.readpartial(65_536).bytesize
  client.write(text, "\\n"); server.gets.bytesize
  client.write_nonblock(text); server.read_nonblock(65_536, buffer, exception: false).bytesize
  server.read_nonblock(65_536, exception: false)
  client.send(text, 0); server.recv(65_536).bytesize
  client.write(text); IO.select([server]); server.sysread(65_536).bytesize
  left.write(text); right.read(text.size).bytesize
  left.sendmsg(text); right.recvmsg(65_536).first.bytesize
  sender.send(text, 0); receiver.recvfrom(65_536).first.bytesize
  sender.send(text, 0, "127.0.0.1", udp_port); receiver.recv(65_536).bytesize
  echo.write(text); echo.read(text.size).bytesize
  sink.write(bulk); sink.read(1)
  hang_up(TCPSocket.new("127.0.0.1", port), listener.accept)
  hang_up(Socket.tcp("127.0.0.1", port), listener.accept)
  hang_up(TCPSocket.new("localhost", port), listener.accept)
  server.peeraddr.last
  server.remote_address.ip_address
  client.setsockopt(Socket::IPPROTO_TCP, Socket::TCP_NODELAY, 1)
  client.getsockopt(Socket::IPPROTO_TCP, Socket::TCP_NODELAY).int
  Addrinfo.tcp("127.0.0.1", port).ip_address
CASES
  text = "twelve bytes" * size
  listener = TCPServer.new("127.0.0.1", 0)
  client, server = connection_to(listener)
  left, right = UNIXSocket.pair
  receiver = UDPSocket.new.tap { |udp| udp.bind("127.0.0.1", 0) }
  sender = UDPSocket.new.tap { |udp| udp.connect("127.0.0.1", receiver.addr[1]) }
  { text: text, bulk: text * 64, buffer: +"", listener: listener, port: listener.addr[1], client: client,
    server: server, left: left, right: right, sender: sender, receiver: receiver, udp_port: receiver.addr[1],
    echo: answering(listener) { |peer| peer.write(peer.read(text.size)) },
    sink: answering(listener) { |peer| peer.read(text.size * 64) && peer.write("!") } }
end
