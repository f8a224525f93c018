# Tracing that begins inside a compiled loop sees every later call and line, and stops when it is disabled.
def double(number)
  twice = number * 2
  twice + 0
end

events = []
trace = TracePoint.new(:call, :line, :return) do |point|
  next unless point.method_id == :double

  detail = point.event == :return ? point.return_value : point.binding.local_variable_get(:number)
  events << [point.event, point.lineno, detail]
end

total = 0
3000.times do |i|
  trace.enable if i == 2000
  trace.disable if i == 2002
  total += double(i)
end
p total
events.each { |event| p event }
