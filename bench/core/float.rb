# frozen_string_literal: true

require "core_cases"

CoreCases.run("Float", <<~CASES) do |size|
  floats.sum { |x| (x * 1.5) - (x / 3.0) }
  floats.sum { |x| x.floor + x.ceil + x.to_i }
  floats.sum(&:round)
  floats.map { |x| x.round(2) }
  floats.sum { |x| x**2 }
  floats.sum { |x| x % 3.0 }
  floats.count { |x| x.nan? || x.infinite? }
  floats.map(&:to_s)
  floats.sum { |x| Math.sqrt(x) + Math.sin(x) + Math.log(x) }
CASES
  { floats: floats(size) }
end
