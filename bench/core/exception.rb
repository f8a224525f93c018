# frozen_string_literal: true

require "core_cases"

class Refused < StandardError; end

def refuse(depth) = depth.zero? ? raise(Refused, "no") : refuse(depth - 1)

CoreCases.run("Exception", <<~CASES) do |size|
  numbers.map { |n| Refused.new("no").message }
  numbers.count { raise Refused, "no" rescue true }
  numbers.count { Integer("x") rescue true }
  numbers.count { |n| n.missing rescue true }
  numbers.sum { |n| catch(:done) { throw :done, n } }
  refuse(depth) rescue $!.message
  refuse(depth) rescue $!.backtrace.empty?
CASES
  { numbers: integers([size / 20, 1].max), depth: size / 8 }
end
