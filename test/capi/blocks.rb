require_relative "fixtures/extension"
require_extension "blocks"

p(upto(2) { |a, b| p [a, b] })
p(upto(9) { |a, b| break b if a == 3 })
p upto(3).size, upto(3).to_a
p(take_until(1..) { it == 3 })
p(take_until([1, 2]) { |outer| take_until(5..) { it == 6 }.size == outer })
show { take_until([1]) }
p(catching { throw it, :thrown })
show { keep }

greeter = prefixer("hello ")
kept = Array.new(100) { |i| keep { i } }
GC.start
p %w[a b].map(&greeter), kept.sum(&:call)

# Each fiber's method has its own block.
first, second = upto(3), upto(2)
p [first.next, second.next, first.next, second.next, first.next]
