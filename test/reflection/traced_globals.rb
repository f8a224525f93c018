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

# Both names of a variable have the same traces.
$first_name = 0
trace_var(:$first_name) { |value| p [:first_name, value] }
alias $second_name $first_name
trace_var(:$second_name) { |value| p [:second_name, value] }
$first_name = 1
$second_name = 2
p untrace_var(:$second_name).size
$first_name = 3
