require_relative "fixtures/pair"

listener = TCPServer.new("127.0.0.1", 0)
port = listener.addr[1]
[true, false].each do |fast_fallback|
  Socket.tcp("localhost", port, fast_fallback:, connect_timeout: 30) { p it.class, it.remote_address.ip_address }
  TCPSocket.open("localhost", port.to_s, fast_fallback:, open_timeout: 30) { p it.class, it.peeraddr[3] }
end
p Addrinfo.getaddrinfo("localhost", 80, :INET, :STREAM, timeout: 30).uniq(&:to_s)

# A listener whose queue is full never answers.
listener = Addrinfo.tcp("127.0.0.1", 0).listen(0)
port = listener.local_address.ip_port
queued = Socket.tcp("127.0.0.1", port)
limits = [["localhost", :connect_timeout], ["127.0.0.1", :open_timeout]]
[true, false].product(limits) do |fast_fallback, (host, option)|
  Socket.tcp(host, port, "127.0.0.1", fast_fallback:, option => 0.02)
rescue Errno::ETIMEDOUT => e
  p e.class
  failure { TCPSocket.new(host, port, "127.0.0.1", fast_fallback:, option => 0.02) }
end
failure { Socket.tcp("127.0.0.1", port, connect_timeout: 0.02) }
failure { TCPSocket.new("127.0.0.1", port, connect_timeout: 0.02) }
queued.close
