# frozen_string_literal: true

require "core_cases"

CoreCases.run("Symbol", <<~CASES) do |size|
  symbols.map(&:to_s)
  symbols.map(&:name)
  symbols.map(&:inspect)
  symbols.sum(&:size)
  symbols.sort
  symbols.count { |s| s == :kalo }
  symbols.count { |s| s.start_with?("ka") }
  symbols.sort_by { |s| [s.size, s] }
CASES
  { symbols: words(size).map(&:to_sym) }
end
