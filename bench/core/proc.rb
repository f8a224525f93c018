# frozen_string_literal: true

require "core_cases"

CoreCases.run("Proc", <<~CASES) do |size|
  numbers.sum { |n| double.call(n) }
  numbers.map(&double)
  numbers.map(&root)
  numbers.map { |n| -> { n } }.sum(&:call)
  numbers.map(&(double >> double))
  numbers.map(&add.curry[1])
CASES
  { numbers: integers(size), double: ->(x) { x * 2 }, add: proc { |a, b| a + b }, root: Integer.method(:sqrt) }
end
