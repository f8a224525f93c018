# Matches, locals and the current exception belong to one thread.
require_relative "../support/attempt"

"main" =~ /main/
threads = %w[ab cd].map { |text| Thread.new { before = $~; text =~ /(.)$/; 3.times { Thread.pass }; [before, $1] } }
p threads.map(&:value), $&

Thread.current[:fiber_local] = 1
Thread.current.thread_variable_set(:thread_local, 2)
Fiber[:inherited] = 3
view = -> { [Thread.current[:fiber_local], Thread.current.thread_variable_get(:thread_local), Fiber[:inherited]] }
p view.call, Fiber.new { view.call }.resume, Thread.new { view.call }.value

begin
  raise "handled here"
rescue RuntimeError
  p Thread.new { $! }.value
end
