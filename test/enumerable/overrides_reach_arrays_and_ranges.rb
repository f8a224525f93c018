p [].method(:each_with_index).owner, (1..2).method(:map).owner
p((1..4).sum(10), (1...1).sum, (1..3).sum(0.5), (1..3).sum { it * 2 }, (1...4).map { it * 2 })

module Enumerable
  def each_with_index = :overridden
  def map = :overridden
  def sum = :overridden
end
p([1].each_with_index { nil }, (1..2).map { nil }, (1..2).sum)
