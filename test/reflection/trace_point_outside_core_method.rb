# power_assert tells the program's own calls from deeper ones by the depth of the stack.
def work = [1].reverse.each { nil }

seen = []
TracePoint.new(:c_call, :c_return) { seen << [it.event, it.method_id, caller_locations(1, 1).first.label] }.enable { work }
seen.select { it[1] == :reverse }.each { p it }
p seen.select { it[1] == :each }.map(&:first)
