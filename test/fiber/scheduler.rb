# Under a scheduler, a fiber that waits lets the others of its thread run.
require_relative "../support/attempt"

require_relative "fixtures/scheduler"

Warning[:experimental] = false

def scheduled
  scheduler = Scheduler.new
  log = []
  Thread.new { Fiber.set_scheduler(scheduler); yield log }.join
  p log, scheduler.calls.uniq
end

scheduled do |log|
  Fiber.schedule { sleep 0.002; log << :slept }
  Fiber.schedule { Fiber.blocking { sleep 0.001; log << Fiber.current_scheduler } }
  log << :went_on
end

scheduled do |log|
  reader, writer = IO.pipe
  Fiber.schedule { log << reader.gets }
  Fiber.schedule { log << :writing; writer.puts "line" }
end

scheduled do |log|
  queue = Queue.new
  lock = Mutex.new
  Fiber.schedule { lock.synchronize { log << queue.pop } }
  Fiber.schedule { lock.synchronize { log << :second } }
  Fiber.schedule { log << Thread.new { sleep 0.002; queue << :first; sleep 0.05; :joined }.value }
end

scheduled do |log|
  lock = Mutex.new
  condition = ConditionVariable.new
  Fiber.schedule { lock.synchronize { condition.wait(lock); log << :signalled } }
  Fiber.schedule { lock.synchronize { log << :signalling; condition.signal } }
end

scheduled do |log|
  Fiber.schedule { Process.wait(spawn("sleep", "0.05")); log << $?.success? }
  log << :went_on
end

scheduled do |log|
  reader, writer = IO.pipe
  Fiber.schedule { log << (reader.gets rescue $!) }
  Fiber.schedule { sleep 0; reader.close; writer.close }
end

attempt { Fiber.schedule {} }
attempt { Fiber.set_scheduler(Object.new) }
Fiber.set_scheduler(Scheduler.new)
Fiber.schedule { sleep 0.001; puts "the main thread's is closed at exit" }
