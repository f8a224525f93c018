require_relative "fixtures/scratch"

File.write("text", "one\r\ntwo\n\n\nthrée\nlast")
File.open("text", "r:utf-8") do |file|
  p file.gets(chomp: true), $_, file.lineno, $.
  p file.gets(""), file.gets(4), file.gets("l"), file.gets(nil), file.gets, file.eof?
  show_error { file.readline }
end
p File.readlines("text", chomp: true).size, File.foreach("text", "t").map(&:size)

File.write("long", "#{"x" * 8191}<>#{"y" * 20_000}<>z")
p File.readlines("long", "<>").map(&:size)
