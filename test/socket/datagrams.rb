require_relative "fixtures/pair"

server, client = UDPSocket.new, UDPSocket.new
server.bind("127.0.0.1", 0)
port = server.addr[1]
p client.send("", 0, "127.0.0.1", port), client.send("truncated", 0, server.getsockname)
p server.recv(9), server.recvfrom(5).then { |text, from| [text, from[1] == client.addr[1], from[3]] }
failure { client.send("x", 0) }
failure { client.send("x" * 70_000, 0, "127.0.0.1", port) }

server.setsockopt(:IP, :PKTINFO, true)
client.connect("127.0.0.1", port)
client.write("y" * 60_000)
text, sender, _, control = server.recvmsg
p text.size, sender.socktype, control

Socket.udp_server_sockets("127.0.0.1", 0) do |sockets|
  client.connect(*sockets.first.local_address.ip_unpack)
  client.write "ping"
  Socket.udp_server_loop_on(sockets) { |message, source| break source.reply(message.upcase) }
  p client.recv(9)
end
