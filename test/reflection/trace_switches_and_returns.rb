# TracePoint tells of threads and fibers, and of the line that a method returned from.
def choose(early)
  return 1 if early

  2
end
TracePoint.new(:return) { |point| p [point.lineno, point.return_value] }.enable do
  choose(true)
  choose(false)
end

trace = TracePoint.trace(:thread_begin, :thread_end, :fiber_switch) do |point|
  p [point.event, point.lineno, point.method_id, point.self == Thread.current]
end
Thread.new { puts "in thread" }.join
fiber = Fiber.new { Fiber.yield }
fiber.resume
fiber.resume
trace.disable
