# frozen_string_literal: true

# test: long
# Each of these is quick only if compiling is linear in the pattern.
$VERBOSE = nil
doubling = (1..50).map { "(?<a#{it}>\\g<a#{it - 1}>\\g<a#{it - 1}>)" }.join
p Regexp.new("(?<a0>)#{doubling}(?<=\\g<a50>)").names.size
p Regexp.new("(a)#{(1..20_000).map { "(\\g<#{it}>)" }.join}").match?("b")
p Regexp.new((1..20_000).map { "(?<a#{it}>a)\\k<a#{it}>" }.join).match?("a" * 40_000)
p Regexp.new("#{"(?<a>a)" * 5000}#{"\\k<a>" * 5000}").match?("a" * 10_000)
p Regexp.new("[#{"[:a" * 100_000}:x:]]").match?("a]")
p Regexp.new("(?:a**)" * 20_000).source.size
