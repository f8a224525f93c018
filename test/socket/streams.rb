require_relative "fixtures/pair"

client, server = tcp_pair
p client.sync, client.binmode?, client.external_encoding, client.peeraddr.values_at(0, 2, 3)
p client.remote_address.to_s == server.local_address.to_s
client.write "one\n", "two"
p server.gets, server.readpartial(100)
client.send("peeked", 0)
p server.recv(4, Socket::MSG_PEEK)
buffer = +"é and much more than will come"
p server.recv(100, 0, buffer).equal?(buffer), buffer, buffer.encoding
client.write "ab"
server.getc
failure { server.recv(1) }
client.close_write
p server.read, server.recv(1), server.recvmsg
failure { client.write("x") }
server.write "still open"
server.close
p client.read
client.close_read
p client.closed?
