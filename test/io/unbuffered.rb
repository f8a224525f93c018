require_relative "fixtures/scratch"

File.open("file", "w+") do |file|
  p file.syswrite("abcdef"), file.pwrite("XY", 1), file.pread(3, 0), file.sysseek(4), file.sysread(10)
  show_error { file.sysread(1) }
end

reader, writer = IO.pipe
show_error { reader.read_nonblock(1) }
p reader.read_nonblock(1, exception: false), writer.write_nonblock("abc"), reader.read_nonblock(2)
p writer.write_nonblock("x" * 4_000_000) < 4_000_000, writer.write_nonblock("x" * 5000, exception: false)
writer.close
reader.read
p reader.read_nonblock(1, exception: false)
