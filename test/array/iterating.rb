# The methods that yield, with a block and as sized enumerators.
def attempt
  p yield
rescue StandardError => e
  puts "#{e.class}: #{e.message}"
end

list = [3, 1, 4, 1, 5]
p list.map { _1 * 2 }, list.select(&:odd?), list.reject(&:odd?), list.count(&:odd?), list.count(1), list.each_index.to_a
p list.each_with_index.to_a, list.reverse_each.to_a, list.cycle(2).to_a, list.cycle.size, list.map.size
p list.index(1), list.rindex(1), list.index { _1 > 3 }, list.rindex { _1 < 5 }, list.find(&:even?), list.rfind(&:odd?)
p list.take_while(&:odd?), list.drop_while(&:odd?), list.uniq, list.uniq(&:odd?), list.zip(1.., [0])
p [list.all?(Integer), list.any?(5..), list.none?(&:zero?), list.one?(4), [nil, false].any?, [].all?, [nil, 1].one?]
p list.inject(:+), list.inject(1, :*), list.inject { |a, b| a - b }, list.inject(10) { |a, b| a - b }, [].inject(:+)
p list.dup.select! { true }, list.dup.reject!(&:odd?), list.dup.map!(&:to_s), list.to_h { [_1, _1.to_s] }
p [1, 3, 5, 7].bsearch { _1 > 3 }, [1, 3, 5, 7].bsearch_index { 3 <=> _1 }, [1].bsearch { false }
attempt { list.reject! { |n| n == 4 ? raise("stop") : n == 1 } }
p list
attempt { [[1, 2], 3].to_h }
attempt { [1].bsearch { "yes" } }
