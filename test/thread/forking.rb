# A child has only the thread that forked, and ends when that does.
require_relative "../support/attempt"

$stdout.sync = true
queue = Queue.new
waiter = settled(Thread.new { queue.pop })
Thread.new do
  if (pid = fork)
    p Process.wait2(pid).last.exitstatus
  else
    at_exit { puts "child ends" }
    p [Thread.list.size, Thread.main == Thread.current, waiter.alive?, queue.num_waiting]
    consumer = settled(Thread.new { queue.pop })
    queue << :for_the_new_waiter
    p consumer.value
  end
end.join
queue << :for_the_old_waiter
p waiter.value
