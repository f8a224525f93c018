# frozen_string_literal: true

# test: long 100
# A String may fill the slack that rounding gave its cell. A copy must not point into that cell, which may die first.
copies = (100..160).flat_map do |size|
  Array.new(40) do |index|
    grown = ("x" * [size, 127].min).b << "y" * [size - 127, 0].max
    [size, [grown.dup, String.new(grown), grown.byteslice(0..)][index % 3]]
  end
end
GC.start
20_000.times { "z" * 125 }
p copies.reject { |size, copy| copy.count("xy") == size }.map(&:first).uniq
