require_relative "fixtures/pair"

Thread.report_on_exception = false
listener = TCPServer.new("127.0.0.1", 0)
client, server = tcp_pair

thread = asleep { listener.accept }
thread.raise "interrupted"
failure { thread.join }

thread = asleep { server.recv(1) }
server.close
failure { thread.join }

[listener, client, udp = UDPSocket.new].each { it.timeout = 0.001 }
failure { listener.accept }
failure { udp.recvfrom(1) }

# A program may make the descriptor block, and that must not stop other threads.
listener.timeout = nil
listener.fcntl(4, listener.fcntl(3) & ~File::NONBLOCK)
thread = asleep { listener.accept }
TCPSocket.new("127.0.0.1", listener.addr[1])
p thread.value.class
