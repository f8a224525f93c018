Warning[:experimental] = false

text = +"abc"
IO::Buffer.for(text) do |buffer|
  buffer.set_string("x")
  text << "d"
rescue RuntimeError => e
  puts e.message
end
p text << "e"
