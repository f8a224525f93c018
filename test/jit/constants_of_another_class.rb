# A helper that has only seen one class is inlined where it is given a constant of another.
# test: long
require_relative "fixtures/warm"

HELPERS = {
  "%w[a and].include?(x)" => "a", "[1, 2].include?(x)" => 1, "x == 'a'" => "a", "'and' == x" => "and",
  "'a' <=> x" => "b", "x <=> 'a'" => "b", "('a'..'z').cover?(x)" => "b", "('a'..'z') === x" => "b",
  "case x when 'a' then 1 else 2 end" => "a", "+'' << x" => "a", "'abc'[x]" => 1, "[x, 1].max" => 2,
  "respond_to?(x)" => :p, "is_a?(x)" => Object, "12 % x" => 4, "1 << x" => 2, "{ a: 1 }[x]" => :a
}.freeze

HELPERS.each do |code, usual|
  answers = %w[:a nil true 1 1.5 Comparable].map do |constant|
    eval("def helper(x) = (#{code})")
    eval("def either(x, rare) = rare ? helper(#{constant}) : helper(x)")
    outcome { either(usual, true) }
    eval("def helper(x) = (#{code})")
    400.times { method(:either).call(usual, false) }
    Array.new(60) { outcome { method(:either).call(usual, true) } }.uniq.join(" or ")
  end
  puts "#{code}: #{answers.join(", ")}"
end
