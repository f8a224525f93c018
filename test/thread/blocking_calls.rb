# Other threads run during every kind of wait, and can break it off.
require_relative "../support/attempt"

path = "/tmp/rutile-blocking-#{Process.pid}"
File.write(path, "")
File.mkfifo("#{path}.fifo")
holder = File.open(path).tap { _1.flock(File::LOCK_EX) }
empty, feeder = IO.pipe
drain, full = IO.pipe
child = spawn("cat", in: empty)

{
  sleep: -> { sleep },
  read: -> { empty.read },
  write: -> { full.write("x" * 300_000) },
  select: -> { IO.select([empty]) },
  wait: -> { Process.wait(child) },
  flock: -> { File.open(path) { _1.flock(File::LOCK_EX) } },
  fifo: -> { File.open("#{path}.fifo") },
}.each do |name, wait|
  thread = Thread.new do
    wait.call
  rescue IOError => e
    e.message
  end
  sleep 0.005
  settled(thread).raise(IOError, "left #{name}")
  puts thread.value
end

reader, writer = IO.pipe
copy = Thread.new { reader.read.size }
writer.write("y" * 500_000)
writer.close
p copy.value

reader, writer = IO.pipe
blocked = settled(Thread.new { attempt { reader.gets } })
polling = settled(Thread.new { reader.wait_readable rescue $!.message })
reader.close
blocked.join
puts polling.value

feeder.close
p Thread.new { Process.wait(child); $?.success? }.value, $?
[holder, drain, writer].each(&:close)
File.delete(path, "#{path}.fifo")
