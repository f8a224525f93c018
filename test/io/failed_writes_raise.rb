def failure
  yield
rescue SystemCallError => e
  e.class
end

p(failure { File.write("/dev/full", "x") })
file = File.new("/dev/full", "w")
file.write("buffered")
p failure { file.close }, file.closed?

reader, writer = IO.pipe
reader.close
p(failure { writer.puts "nobody listens" })
