# frozen_string_literal: true

require "core_cases"

Point = Struct.new(:x, :y)
Pair = Data.define(:left, :right)

CoreCases.run("Struct", <<~CASES) do |size|
  numbers.map { |n| Point.new(n, n) }
  points.sum { |p| p.x + p.y }
  points.each { |p| p.y = 1 }
  points.count { |p| p == points[0] }
  points.map(&:to_h)
  points.uniq.size
  numbers.map { |n| Pair.new(left: n, right: n) }.sum(&:left)
  pairs.sum { |p| p.with(right: 2).right }
  pairs.count { |p| p in { left: 0..5000, right: Integer } }
  seen = points.to_h { |p| [p, true] }; numbers.count { |n| seen[Point.new(n, 1)] }
CASES
  list = integers(size)
  { numbers: list, points: list.map { |n| Point.new(n, 1) }, pairs: list.map { |n| Pair.new(n, 1) } }
end
