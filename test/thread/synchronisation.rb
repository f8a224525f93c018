# Mutexes, queues, conditions and monitors keep their promises under contention.
require_relative "../support/attempt"

require "monitor"

lock = Mutex.new
count = 0
Array.new(4) { Thread.new { 100.times { lock.synchronize { seen = count; Thread.pass; count = seen + 1 } } } }.each(&:join)
p count
attempt { lock.synchronize { lock.lock } }
attempt { lock.synchronize { Fiber.new { lock.lock }.resume } }
attempt { lock.unlock }

queue = SizedQueue.new(2)
consumers = Array.new(3) { Thread.new { sum = 0; while (n = queue.pop) do sum += n end; sum } }
Array.new(2) { Thread.new { 1.upto(200) { queue << _1 } } }.each(&:join)
queue.close
p consumers.sum(&:value)
attempt { queue << 1 }
p Queue.new.pop(timeout: 0.001), SizedQueue.new(1).push(1).push(2, timeout: 0)

condition = ConditionVariable.new
turn = 0
order = []
3.downto(0).map do |place|
  Thread.new { lock.synchronize { condition.wait(lock) until turn == place; order << place; turn += 1; condition.broadcast } }
end.each(&:join)
p order

waiter = settled(Thread.new { lock.synchronize { begin; condition.wait(lock); ensure p lock.owned?; end } })
lock.synchronize { waiter.kill; sleep 0.002 }
waiter.join

monitor = Monitor.new
changed = monitor.new_cond
done = false
waiter = settled(Thread.new { monitor.synchronize { monitor.synchronize { changed.wait_until { done } }; monitor.mon_owned? } })
monitor.synchronize { done = true; changed.signal }
p waiter.value, monitor.mon_locked?
attempt { monitor.exit }

# test: flags --disable-gems
