# A scheduler with io_read and io_write moves the bytes itself.
require_relative "fixtures/scheduler"
Warning[:experimental] = false

class MovingScheduler < Scheduler
  attr_accessor :failure

  def io_read(io, buffer, _length, offset)
    @calls << :io_read
    return -failure::Errno if failure

    Fiber.blocking { buffer.read(io, 0, offset) }
  end

  # Two bytes at a time, letting other fibers run in between.
  def io_write(io, buffer, _length, offset)
    @calls << :io_write
    kernel_sleep(0)
    Fiber.blocking { buffer.slice(offset, [buffer.size - offset, 2].min).write(io, 0) }
  end

  def io_pread(_io, buffer, from, _length, offset) = buffer.set_string("at #{from}", offset)

  def io_pwrite(_io, buffer, from, _length, _offset)
    @calls << [from, buffer.get_string, buffer.readonly?]
    buffer.size
  end

  def io_close(descriptor)
    @calls << descriptor.class
    false
  end
end

def scheduled
  scheduler = MovingScheduler.new
  results = []
  Thread.new do
    Fiber.set_scheduler(scheduler)
    yield results, scheduler
  end.join
  p results, scheduler.calls.uniq - %i[io_wait kernel_sleep] - [Mutex]
end

scheduled do |results|
  reader, writer = IO.pipe
  Fiber.schedule { 2.times { results << reader.gets } }
  Fiber.schedule { writer.write("the first line\n") }
  Fiber.schedule { writer.write("and the second\n") }
end

scheduled do |results|
  reader, writer = IO.pipe
  Fiber.schedule do
    results << writer.syswrite("abcdef") << reader.sysread(10)
    writer.close
    results << reader.read
  end
end

scheduled do |results|
  file = File.open(File::NULL, "r+")
  Fiber.schedule { results << file.pread(10, 7) << file.pwrite("text", 3) }
end

scheduled do |results, scheduler|
  scheduler.failure = Errno::EIO
  reader, = IO.pipe
  Fiber.schedule do
    reader.read(1)
  rescue SystemCallError => e
    results << e.class
  end
end

class NonblockScheduler < Scheduler
  def io_read(io, buffer, _length, offset)
    text = Fiber.blocking { io.read_nonblock(2, exception: false) }
    text == :wait_readable ? -Errno::EAGAIN::Errno : buffer.set_string(text.to_s, offset)
  end
end

Thread.new do
  Fiber.set_scheduler(NonblockScheduler.new)
  reader, writer = IO.pipe
  Fiber.schedule { p reader.gets, reader.read }
  Fiber.schedule do
    writer << "in several "
    sleep 0
    writer << "parts\nand the rest"
    writer.close
  end
end.join
