# frozen_string_literal: true

require "core_cases"

CoreCases.run("Set", <<~CASES) do |size|
  Set.new(numbers)
  s = Set.new; words.each { |w| s << w }; s
  s = Set.new; numbers.count { |n| s.add?(n & 255) }
  numbers.count { |n| set.include?(n + 1) }
  n = 0; set.each { |x| n += x }; n
  set | other
  (set & other).size
  set - other
  other.subset?(set)
CASES
  list = integers(size)
  { numbers: list, words: words(size), set: Set.new(list), other: Set.new(list.first(size / 2)) }
end
