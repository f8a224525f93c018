# Kill runs ensure clauses but no rescue, through fibers, and at the end of the program.
require_relative "../support/attempt"

def guarded(name)
  yield
rescue Exception
  puts "#{name} rescued"
ensure
  p [name, Thread.current.status, $!]
end

p settled(Thread.new { guarded(:plain) { sleep } }).kill.value
settled(Thread.new { guarded(:outer) { Fiber.new { guarded(:inner) { catch(:tag) { sleep } } }.resume } }).kill.join
p Thread.new { guarded(:own) { Thread.exit }; :unreached }.value

lock = Mutex.new
settled(Thread.new { lock.lock; sleep }).kill.join
p lock.locked?

settled(Thread.new { guarded(:at_the_end) { sleep } })
at_exit { puts "exit handlers come first" }
