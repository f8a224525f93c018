# A thread's value, status and errors, from start to end.
require_relative "../support/attempt"

Thread.report_on_exception = false
p Thread.new(1, 2, scale: 3) { |a, b, scale:| (a + b) * scale }.value
sleeper = settled(Thread.new { Thread.stop; :woken })
p sleeper.status, sleeper.join(0), Thread.list.size, sleeper.backtrace_locations.first.label
p sleeper.wakeup.value, sleeper.status, sleeper.backtrace
failed = settled(Thread.new { raise IOError, "lost" })
p failed.status
attempt { failed.join }
attempt { failed.wakeup }
attempt { Thread.current.join }
attempt { Thread.new }
attempt { Thread.new { throw :out }.join }
attempt { Class.new(Thread) { def self.name = "Lazy"; def initialize = nil }.new {}.then { :started } rescue $!.class }
attempt { Thread.new { Thread.current.abort_on_exception = true; raise "stop everything" }; sleep }
attempt { Thread.new { exit 3 }; sleep }

group = ThreadGroup.new
p Thread.new { group.add(Thread.current); Thread.new {}.group.equal?(group) }.value
