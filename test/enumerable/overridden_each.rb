# Enumerable's methods use an Array's or a Range's own each, where it has one.
[[1, 2], Class.new(Range).new(1, 2)].each do |source|
  def source.each = [7, 8].each { yield _1 }
  p source.each_with_index.to_a, source.inject(:+), source.inject { |a, b| a * b }, source.map { _1 }, source.sort_by(&:-@)
end
