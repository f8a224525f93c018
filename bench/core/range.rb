# frozen_string_literal: true

require "core_cases"

CoreCases.run("Range", <<~CASES) do |size|
  n = 0; range.each { |i| n += i }; n
  n = 0; (0...size).step(2) { |i| n += i }; n
  range.map { |i| i * i }
  range.to_a
  range.sum + range.size
  range.select(&:odd?)
  numbers.count { |n| (100..5000).cover?(n) }
  numbers.count { |n| range.include?(n) }
  numbers.sum { |n| case n when 0...100 then 1 when 100...5000 then 2 else 3 end }
CASES
  { size: size, range: (1..size), numbers: integers(size) }
end
