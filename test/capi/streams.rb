require_relative "fixtures/extension"
require_extension "streams"

Warning[:experimental] = false

reader, writer = IO.pipe
show { read_byte(reader, 0.001) }
sender = Thread.new { writer << "x" }
p read_byte(reader, nil)
sender.join
p watch(reader.binmode) { nil }, watch(writer, &:close)
show { watch(writer) { nil } }

bytes, buffer = lend { it.set_string("b") }
p bytes, buffer.null?
p stars(IO::Buffer.new(3)).get_string
show { stars(IO::Buffer.for("fixed")) }
