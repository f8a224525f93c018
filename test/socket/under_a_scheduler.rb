# test: long 20
require "socket"
require_relative "fixtures/scheduler"

[false, true].each do |transfers|
  listener = TCPServer.new("127.0.0.1", 0)
  log = []
  Fiber.set_scheduler(Scheduler.new(transfers))
  Fiber.schedule do
    peer = listener.accept
    log << peer.recv(2) << peer.gets << peer.read(9_000_000).size
    peer.write "done"
    peer.close
  end
  Fiber.schedule do
    log << Addrinfo.getaddrinfo("localhost", 1, nil, :STREAM).map(&:ip_address)
    client = TCPSocket.new("127.0.0.1", listener.addr[1])
    client.write "hi there\n", "x" * 9_000_000
    log << client.readpartial(9) << client.read
  end
  Fiber.set_scheduler(nil)
  p log
end
