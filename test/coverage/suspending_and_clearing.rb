require "coverage"

Coverage.setup(oneshot_lines: true)
require_relative "fixtures/sample"
fired = -> { p Coverage.result(clear: true).values }
Sample.new.sign(1)
fired.call
Coverage.resume
2.times { Sample.new.sign(-1) }
fired.call
Sample.new.sign(1)
Coverage.suspend
Sample.new.count_down(1)
fired.call
Coverage.result
p Coverage.running?

Coverage.start(lines: true, eval: true)
eval("a = 1\n\n2.times do\n  a += 1\nend", nil, "evaluated.rb", 2) # rubocop:disable Style/EvalWithLocation
Coverage.peek_result["evaluated.rb"][:lines].dup.fill(:changed)
p Coverage.result
