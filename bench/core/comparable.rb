# frozen_string_literal: true

require "core_cases"

class Version
  include Comparable

  attr_reader :number

  def initialize(number) = @number = number
  def <=>(other) = number <=> other.number
end

CoreCases.run("Comparable", <<~CASES) do |size|
  versions.count { |v| v < middle }
  versions.count { |v| v == middle }
  versions.sort
  versions.max
  numbers.sum { |n| n.clamp(100, 5000) }
  numbers.count { |n| n.between?(100, 5000) }
CASES
  { numbers: integers(size), versions: integers(size).map { |n| Version.new(n) }, middle: Version.new(5000) }
end
