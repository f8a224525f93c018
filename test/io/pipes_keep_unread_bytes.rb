reader, writer = IO.pipe
writer << "head and tail"
writer.close
p reader.read(4), IO.popen(["cat", { in: reader }], &:read)

reader, writer = IO.pipe
reader.timeout = 0.01
begin
  reader.gets
rescue IO::TimeoutError => e
  p e
end
p reader.wait(IO::READABLE, 0), writer.wait(IO::READABLE | IO::WRITABLE, 0)

IO.popen("-", "r+") do |child|
  next print(STDIN.read.upcase) unless child

  child << "forked"
  child.close_write
  p child.read
end
