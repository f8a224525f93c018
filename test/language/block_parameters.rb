def give(*values) = yield(*values)
p(give([1, 2]) { |a| a }, give([1, 2]) { |a,| a }, give([1, 2]) { |a, b| [a, b] })
p(give([1, 2]) { |*a| a }, give([1, 2]) { |a, *b| [a, b] }, give([1, 2]) { |*a, b| [a, b] })
p(give([1, 2]) { |a = 5| a }, give([1, 2]) { |a = 5, b = 6| [a, b] }, give([1, 2]) { |a, k: 3| [a, k] })
p(give([1, [2, 3]]) { |a, (b, c)| [a, b, c] }, give([1, 2]) { |(a, b)| [a, b] })
p(give([1, 2]) { it }, give([1, 2]) { _1 }, give([1, 2]) { [_1, _2] }, give(1, 2) { it })
p(give(1) { give(2) { it } + it })
p(give(7) { for n in [1] do n += it end; n })

shadowed = :outer
give(1) { |n; shadowed| shadowed = n }
p shadowed

counters = Array.new(2) do
  count = 0
  -> { count += 1 }
end
counters[0].call
p counters.map(&:call)

def given? = [block_given?, [1].map { block_given? }, defined?(yield)]
p given?, given? { 1 }
