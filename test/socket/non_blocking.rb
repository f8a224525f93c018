require_relative "fixtures/pair"

listener = TCPServer.new("127.0.0.1", 0)
p listener.accept_nonblock(exception: false)
failure { listener.accept_nonblock }
client = Socket.new(:INET, :STREAM)
client.connect_nonblock(listener.local_address, exception: false)
client.wait_writable
p client.connect_nonblock(listener.local_address, exception: false)
server = listener.accept

buffer = +"kept"
p server.read_nonblock(9, buffer, exception: false), server.recv_nonblock(9, 0, buffer, exception: false), buffer
failure { server.read_nonblock(1) }
failure { server.recv_nonblock(1) }
failure { server.recvmsg_nonblock }
block = "x" * 1_000_000
nil while client.write_nonblock(block, exception: false).is_a?(Integer)
failure { loop { client.sendmsg_nonblock(block) } }
client.close
server.read
p server.read_nonblock(1, exception: false)
failure { server.read_nonblock(1) }
