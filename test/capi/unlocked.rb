require_relative "fixtures/extension"
require_extension "unlocked"

def once_asleep(thread)
  Thread.pass until thread.stop?
  thread
end

def waiting(&) = once_asleep(Thread.new { show(&) })

reader, writer = IO.pipe
thread = waiting { read_unlocked(reader.fileno) }
writer.write("x")
thread.join
waiting { read_unlocked(reader.fileno) }.tap { it.raise("in a system call") }.join
waiting { wait_unlocked }.tap { it.raise("in a wait of its own") }.join
waiting { wait_unlocked }.wakeup.join
p waiting { wait_unlocked }.kill.join.alive?

trap("USR1") { raise "from a signal" }
Thread.new do
  once_asleep(Thread.main)
  Process.kill("USR1", Process.pid)
end
show { wait_unlocked }

threads = Array.new(3) { |i| Thread.new { calling_back { "thread #{i}" } } }
p(threads.map { it.value.tally })

$stdout.flush
Process.wait(fork { waiting { wait_unlocked }.tap { it.raise("after a fork") }.join })
