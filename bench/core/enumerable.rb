# frozen_string_literal: true

require "core_cases"

class Bag
  include Enumerable

  def initialize(items) = @items = items
  def each(&block) = @items.each(&block)
end

CoreCases.run("Enumerable", <<~CASES) do |size|
  bag.map { |x| x + 1 }
  bag.select(&:even?)
  bag.to_a
  bag.include?(-1)
  bag.first(3)
  bag.inject { |a, x| a ^ x }
  numbers.inject(:+)
  numbers.inject(0) { |a, x| a + x }
  n = 0; numbers.each_with_index { |x, i| n += x * i }; n
  numbers.each_with_object([]) { |x, a| a << x }
  numbers.map.with_index { |x, i| x + i }
  numbers.each_with_index.map { |x, i| x + i }
  numbers.find { |x| x < 0 }
  numbers.flat_map { |x| [x, x] }
  numbers.filter_map { |x| x * 2 if x.odd? }
  numbers.partition(&:even?)
  numbers.each_slice(3).map(&:sum)
  numbers.each_cons(2).count { |a, b| a < b }
  numbers.chunk_while { |a, b| a < b }.to_a
  numbers.sort_by { |x| -x }
  numbers.min_by { |x| (x - 500).abs }
  numbers.max(3)
  numbers.to_h { |x| [x, 1] }
  words.group_by(&:size)
  words.tally
  numbers.lazy.map { |x| x * 3 }.select(&:even?).to_a
  e = numbers.each; n = 0; loop { n += e.next }; n
CASES
  { numbers: integers(size), words: words(size), bag: Bag.new(integers(size)) }
end
