require "socket"

blocks = ->(io) { io.fcntl(3).nobits?(File::NONBLOCK) }
[IO.pipe, UNIXSocket.pair].each do |reader, writer|
  p blocks[reader], blocks[writer]
  system("true", in: reader)
  p blocks[reader], blocks[writer]
end
