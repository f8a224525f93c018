require "socket"

# The child has none of the threads that answered its parent.
lookup = -> { Addrinfo.getaddrinfo("localhost", 80, :INET, :STREAM, timeout: 30).first }
p Array.new(8) { Thread.new { lookup.call } }.map { it.value.ip_address }.uniq
$stdout.flush
Process.wait(fork { p lookup.call })
p lookup.call
