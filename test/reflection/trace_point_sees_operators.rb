calls = []
list = [1]
TracePoint.new(:c_call) { calls << it.method_id }.enable { list[0] + 1 == 2 }
p calls
calls.clear
TracePoint.new(:c_return) { calls << [it.method_id, it.return_value] }.enable { 1.5 * 2 < 4 }
p calls
