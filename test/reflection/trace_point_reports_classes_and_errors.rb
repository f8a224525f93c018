# Class bodies, raises, rescues and returns by unwinding are each reported once.
def fail_inside
  raise IOError, "closed"
end

events = []
trace = TracePoint.new(:class, :end, :raise, :rescue, :return) do |point|
  next unless point.path == __FILE__

  events << [point.event, point.event == :rescue ? point.raised_exception : point.lineno]
end
trace.enable do
  eval("class Traced\n  SIZE = 1\nend", binding, __FILE__, 100)
  fail_inside
rescue IOError
  :rescued
end
events.each { |event| p event }
begin
  trace.event
rescue RuntimeError => e
  p e.message
end
