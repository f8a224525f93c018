# Transferring to, killing and raising in fibers.
require_relative "../support/attempt"

main = Fiber.current
hopper = Fiber.new { |n| p main.transfer(n + 1); :finished }
p hopper.transfer(1)
attempt { hopper.resume }
p hopper.transfer(:again)
attempt { hopper.transfer }

paused = Fiber.new { begin; Fiber.yield; ensure; puts "unwound"; end }
paused.resume
p paused.backtrace_locations.first.label
attempt { paused.transfer }
attempt { Thread.new { Thread.current.report_on_exception = false; paused.resume }.join }
p paused.kill.alive?, paused.backtrace, Fiber.new { :never }.kill.alive?

outer = Fiber.new { Fiber.new { begin; outer.raise(IOError); rescue IOError; :inner_got_it; end }.resume }
p outer.resume
