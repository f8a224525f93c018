require_relative "fixtures/scratch"

File.open("file", "w+") do |file|
  file.write("abc\ndef\nghi\n")
  p file.size, file.pos
  file.rewind
  p file.gets
  file.write("DEF")
  p file.read(2), file.pos
  file.seek(-2, :END)
  file.print "I"
  file.truncate(11)
end
File.open("file", "a") { it << "!" }
File.write("file", "A", 0)
p File.read("file")
