require_relative "fixtures/scheduler"

Warning[:experimental] = false

class Transferring < Scheduler
  attr_accessor :fails

  def io_read(io, buffer, length, offset)
    @calls << [:io_read, length, offset]
    Fiber.blocking { buffer.read(io, length, offset) }
  end

  def io_write(io, buffer, length, offset)
    @calls << [:io_write, buffer.size, length, offset]
    raise "interrupted" if fails && buffer.size == 2

    Fiber.blocking { buffer.slice(offset, [buffer.size - offset, 3].min).write(io, 0) }
  end
end

scheduler = Transferring.new
reader, writer = IO.pipe
writer.sync = false
buffer = IO::Buffer.new(8)
Fiber.set_scheduler(scheduler)
Fiber.schedule do
  writer.write "abcde"
  scheduler.fails = true
  begin
    writer.flush
  rescue RuntimeError
    scheduler.fails = false
  end
  writer.flush
  buffer.read(reader, 5, 1)
end
Fiber.set_scheduler(nil)
p scheduler.calls, buffer.get_string
