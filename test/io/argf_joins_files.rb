require_relative "fixtures/scratch"

File.write("a", "1\n2\n")
File.write("b", "3\n4\n")
ARGV.replace(%w[a b])
p gets, $_, ARGF.filename, ARGV
p ARGF.read(4), ARGF.filename, readlines, gets
