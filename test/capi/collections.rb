require_relative "fixtures/extension"
require_extension "collections"

original = Array.new(40, 0)
array = original.dup
GC.start
fill(array)
GC.start(full_mark: false)
p array.values_at(0, 39), original.uniq

p [0, -1, 3, -4].map { entry([1, 2, 3], it) }
p store([1], 3, :x), store([1, 2], -2, :x)
show { store([1], -2, :x) }
show { store([1].freeze, 0, :x) }
p Stack[1, 2].tap { it.delete(1) }

table = { a: 1, b: 2, c: 3 }
p(prune(table) { it == :b })
show { prune(table) { table[:new] = 0 } }
p table.merge!(d: 4)

p churn(1000)
p span(1..-2, 0), span(2..9, 0), span(2..9, 1), span(7.., 0), span(3, 0)
show { span(-9.., 1) }
p Pair.new(1, 2).tap { it.right = 3 }
