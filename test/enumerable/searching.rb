# Searching and transforming anything that has each.
def attempt
  p yield
rescue StandardError => e
  puts "#{e.class}: #{e.message}"
end

class Listed
  include Enumerable

  def initialize(*items) = @items = items
  def each(&) = @items.each(&)
end

list = Listed.new(3, 1, nil, 4, 1)
numbers = Listed.new(3, 1, 4, 1)
p list.to_a, list.first, list.first(2), list.drop(3), list.compact, list.uniq, list.include?(nil), list.find_index(4)
p list.grep(Integer) { _1 * 2 }, list.grep_v(Integer), list.filter_map { _1&.succ }, list.take_while { _1 }, list.drop_while { _1 }
p [list.all?, list.any?(4), list.none?(String), list.one?(&:nil?), list.count, list.count(1), numbers.count(&:odd?)]
p numbers.flat_map { [_1, [_1]] }, numbers.find(-> { :none }, &:zero?), numbers.zip(5..6), numbers.cycle.first(5)
p numbers.inject(:-), numbers.inject(2) { |a, b| a * b }, numbers.sum(0.5), numbers.each_with_object([]).first
p numbers.each_with_index.to_h, numbers.reverse_each.to_a, numbers.map.size, (1..4).select.size
attempt { numbers.first(-1) }
attempt { numbers.zip(1) }
attempt { numbers.to_h }
