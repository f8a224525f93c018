require_relative "fixtures/scratch"

IO.pipe do |reader, writer|
  p IO.select([reader], nil, nil, 0)
  writer << "ab\ncd"
  p reader.gets, IO.select([reader], [writer], nil, 0) == [[reader], [writer], []]
  p reader.readpartial(100)
end

saved = $stdout.dup
$stdout.reopen("log", "w")
puts "from Ruby"
system("echo from a child")
$stdout.reopen(saved)
p IO.copy_stream("log", "copy"), File.read("copy")
