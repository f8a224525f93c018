# test: long 20
require_relative "fixtures/pair"

# A write may be under way without the global lock. Its descriptor's number must not go to a new socket meanwhile.
strays = Array.new(200) do
  client, server = UNIXSocket.pair
  writer = Thread.new do
    loop { client.write("x") }
  rescue IOError
    :closed
  end
  server.readpartial(1)
  client.close
  fresh = UNIXSocket.pair
  writer.join
  fresh.map { it.read_nonblock(1, exception: false) }.tap { [server, *fresh].each(&:close) }
end
p strays.flatten.uniq
