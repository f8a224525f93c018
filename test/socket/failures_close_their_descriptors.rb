require_relative "fixtures/pair"

GC.disable
taken = TCPServer.new("127.0.0.1", 0)
refusing = Addrinfo.tcp("127.0.0.1", 0).bind
port = refusing.local_address.ip_port
before = open_descriptors
failure { TCPSocket.new("127.0.0.1", port) }
failure { Socket.tcp("127.0.0.1", port) }
failure { Addrinfo.tcp("127.0.0.1", port).connect }
failure { TCPServer.new("127.0.0.1", taken.addr[1]) }
failure { TCPSocket.new("127.0.0.1", port, "127.0.0.1", taken.addr[1]) }
failure { UNIXSocket.new("fixtures/absent") }
failure { Socket.sockaddr_un("x" * 200) }
failure { TCPSocket.new("127.0.0.1", port, open_timeout: 1, connect_timeout: 1) }
failure { Socket.for_fd(File.new(__FILE__).tap { before += 1 }.fileno) }
p open_descriptors - before
