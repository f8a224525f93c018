require_relative "fixtures/scratch"

File.binwrite("data", "aé\xFFz")
File.open("data", "r:utf-8") do |file|
  p file.getc, file.getc.bytes, file.getc.bytes, file.getbyte, file.getc
  file.ungetc("pq")
  file.ungetbyte(0x141)
  p file.read, file.read, file.read(1), file.read(0)
  file.rewind
  buffer = +"old"
  p file.read(1, buffer).equal?(buffer), buffer, file.read(2).encoding, file.pos
  show_error { file.read(-1) }
end
p File.binread("data", 2, 3), File.open("data") { it.each_byte.to_a }
File.write("marked", "\uFEFFtext")
p File.read("marked", mode: "r:bom|utf-8")
