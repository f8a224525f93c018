pairs = %w[a].each_with_index.lazy
[
  pairs, pairs.select { true }, pairs.grep(Array), pairs.grep(Array) { it }, pairs.uniq, pairs.take(1), pairs.drop(0),
  pairs.take_while { true }, pairs.drop_while { false }, pairs.with_index, pairs.zip([1]), pairs.compact, pairs.map { |*all| all }
].each do |lazy|
  lazy.each { |*values| p [lazy.map { |*all| all }.to_a, values] }
end
