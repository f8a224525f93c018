# A trace function is given each event with its place, method, Binding and class.
def double(number) = number * 2

events = []
function = proc do |event, _path, line, name, binding, owner|
  events << [event, line, name, binding&.receiver, owner] if !event.start_with?("c-") || name == :rand
end
set_trace_func function
double(1)
class Traced; end
rand
set_trace_func nil
double(2)
events.each { |event| p event }

names = []
Thread.current.add_trace_func(proc { |event, _path, _line, name| names << name if event == "call" })
Thread.new { double(3) }.join
double(4)
Thread.current.set_trace_func(nil)
p names
begin
  set_trace_func 1
rescue TypeError => e
  puts e.message
end
