require_relative "fixtures/pair"

all = [Addrinfo.tcp("127.0.0.1", 80), Addrinfo.udp("::1", 53), Addrinfo.ip("::ffff:10.0.0.1"), Addrinfo.tcp("", 0),
       Addrinfo.unix("/a"), Addrinfo.unix("\0abstract", :DGRAM), Addrinfo.new(["AF_INET", 1, "name", "224.0.0.1"])]
questions = Addrinfo.instance_methods(false).grep(/\?\z/).sort
all.each do |address|
  p address, questions.select { address.send(it) }, Marshal.load(Marshal.dump(address)).inspect == address.inspect
end
p all[2].ipv6_to_ipv4, Socket.unpack_sockaddr_in(Socket.sockaddr_in(8, "::1")), Addrinfo.new("")
failure { all.first.unix_path }
failure { Addrinfo.tcp("127.0.0.1\0", 1) }
failure { Addrinfo.getaddrinfo("localhost", 1, :NOWHERE) }
begin
  Addrinfo.getaddrinfo("localhost", 1, nil, nil, nil, Socket::AI_NUMERICHOST)
rescue Socket::ResolutionError => e
  p e.error_code == Socket::EAI_NONAME
end
