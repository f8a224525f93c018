# IO.copy_stream goes through an object's own methods, although it has an IO below it.
class Shouting
  def initialize(io) = @io = io
  def to_io = @io
  def readpartial(size, buffer) = buffer.replace(@io.readpartial(size).upcase)
  def write(text) = @io.write("<#{text}>")
end

reader, writer = IO.pipe
writer << "quiet"
writer.close
p IO.copy_stream(Shouting.new(reader), Shouting.new($stdout))
