def count(*list, **keywords) = [list.size, list.sum, keywords.size]
x = 1
numbers = (1..500).to_a
p eval("[#{numbers.join(',')}]") == numbers
p eval("[#{numbers.map { "x * #{it}" }.join(',')}]") == numbers
p eval("count(#{numbers.join(',')}, #{numbers.map { "k#{it}: x" }.join(',')})")
p eval("{#{numbers.map { "#{it} => x" }.join(',')}}").keys == numbers
p eval(%("#{numbers.map { "\#{#{it}}," }.join}")) == "#{numbers.join(',')},"
p eval(numbers.join(" + "))

constant = eval("-> { [#{numbers.join(',')}] }")
constant.call.clear
p constant.call.size
