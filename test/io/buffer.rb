require "tempfile"
Warning[:experimental] = false

def attempt
  p yield
rescue StandardError => e
  p e
end

buffer = IO::Buffer.new(40)
types = %i[S8 U16 s32 u64 f32 F64 S128]
attempt { buffer.set_values(types, 0, [-1, 258, -5, 2**63, 1.5, -0.25, -(2**100)]) }
buffer.resize(48).set_values(types, 0, [-1, 258, -5, 2**63, 1.5, -0.25, -(2**100)])
p buffer.get_values(types, 0), buffer.each(:U16, 1, 2).to_a, buffer.values(:U8, 46)
puts buffer.hexdump(0, 20, 8), (buffer ^ IO::Buffer.for("a")).hexdump(40)

slice = buffer.slice(4, 8).slice(2)
slice.set_string("abc")
p buffer.get_string(6, 3)
attempt { slice.set_string("too long for it") }
attempt { buffer.locked { buffer.free } }
buffer.free
attempt { slice.get_string }
p IO::Buffer.string(3) { it.clear(33) }

Tempfile.create do |file|
  file.syswrite("mapped")
  IO::Buffer.map(file).set_string("M")
  IO::Buffer.map(file, nil, 0, IO::Buffer::PRIVATE).set_string("X")
  copy = IO::Buffer.new(6)
  p copy.pread(file, 0, 6), copy.get_string
end
