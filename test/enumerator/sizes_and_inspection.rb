def repeat(item, times: 2)
  return to_enum(:repeat, item, times:) { |_, times:| times } unless block_given?
  times.times { yield item }
end
p repeat(:a, times: 3), repeat(:a, times: 3).size, repeat(:a).to_a
p Enumerator.new(4) {}.size, Enumerator.new(-> { 5 }) {}.size, Enumerator.new {}.size, loop.size
p [1, 2].each.with_index(1), [1, 2].each + [3], ([1, 2].each + [3]).size, Enumerator.allocate
list = []
list << list.each
p list[0]
