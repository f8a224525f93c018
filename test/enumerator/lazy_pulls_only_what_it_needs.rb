def attempt
  p yield
rescue StandardError => e
  puts "#{e.class}: #{e.message}"
end

pulled = []
source = (1..).lazy.map { pulled << it; it }
p source.select(&:even?).reject { it % 4 == 0 }.first(2), pulled
p source.take(0).to_a, source.drop(2).take(2).then { [it.to_a, it.to_a] }
p source.flat_map { [it, -it] }.drop_while { it < 2 }.take_while { it < 4 }.force
p source.zip("a"..).first(2), source.with_index.first(2), source.filter_map { it * 2 if it.odd? }.first(2)
p source.map { it / 3 }.uniq.first(3), source.grep(3..) { -it }.first(1), source.each_slice(2).first(2)
p source.take(2).eager.map { it + 1 }, source.slice_when { |_, b| b % 3 == 0 }.first(2), [1, nil].lazy.compact.to_a
p (1..9).lazy.map {}.take(3), (1..9).lazy.drop(2).size, (1..9).lazy.select {}.size
attempt { source.map }
attempt { source.take(-1) }
p [[1, 2]].each_with_index.lazy.take(1).map { |*values| values }.to_a, source.to_enum(:with_index, 5).first(1)
p source.chunk(&:odd?).first(2), source.chunk(&:odd?).size, source.chunk.each { it > 1 }.first(1)
