# frozen_string_literal: true

# What a literal was made with is only a guess at what it holds.
Point = Data.define(:x, :y)

def late(usual, *others)
  600.times { yield usual }
  others.map do |other|
    yield other
  rescue StandardError => e
    e.class
  end
end

def changed(value, change) = change ? value.tap(&change) : value

p late(nil, :clear.to_proc, ->(it) { it.delete(:a) }, ->(it) { it[:c] = 3 }, ->(it) { it.default = 9 }) { |change|
  table = changed({ a: 1, b: 2 }, change)
  [table[:b], table[:c], table.key?(:a)]
}
p late(nil, :clear.to_proc, ->(it) { it << :c }, ->(it) { it[0] = "c" }) { changed(%i[a b], it).include?(:c) }
p late(2, 2.0, 3, nil, 2**70) { [1, 2].include?(it) }
p late(2, 0.5, 2**70, nil) { [[it, 1, 3].min, [it, 1].max] }, late(2.5, 1, Float::NAN, -0.0) { [0.0, it].min }

def matched(value)
  case value
  in Point(x: 0, y:) then [:axis, y]
  in Point[x, y] then x + y
  in { type: :sum, terms: [first, *] } then first
  end
end
odd = Class.new { def deconstruct_keys(_) = :none }.new
p late(Point.new(0, 1.5), Point.new(1, 2), Point.new(0, "y"), { type: :sum, terms: [4] }, {}, odd, 1) { matched(it) }
