require_relative "fixtures/pair"

socket = Socket.new(:INET, :STREAM)
socket.setsockopt(:TCP, :NODELAY, true)
socket.setsockopt("SOL_SOCKET", "SO_RCVTIMEO", [1, 0].pack("q2"))
socket.setsockopt(Socket::Option.linger(true, 3))
p socket.getsockopt(:TCP, :NODELAY).bool, socket.getsockopt(:SOCKET, :LINGER).linger
%i[TYPE LINGER ERROR RCVTIMEO].each { p socket.getsockopt(:SOCKET, it) }
failure { socket.getsockopt(:TCP, :LINGER) }
failure { socket.getsockopt(:SOCKET, :LINGER).int }
failure { socket.setsockopt(:SOCKET, :KEEPALIVE, nil) }
failure { socket.connect_address }
