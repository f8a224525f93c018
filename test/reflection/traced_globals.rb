def assign(value) = $level = value
300.times { assign(it) }

first = proc { |value| puts "first #{value}" }
trace_var(:$level, first)
trace_var(:$level) { |value| $level = value + 1 }
assign(1)
p $level, untrace_var(:$level, first).size, untrace_var(:$level, first)
assign(5)
p $level, untrace_var(:$level).size
assign(9)
p $level

trace_var(:$VERBOSE, "puts $VERBOSE")
$VERBOSE = 1
