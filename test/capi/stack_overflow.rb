# Recursion that never checks the stack runs into the guard page, and the handler for that has a stack of its own.
require_relative "fixtures/extension"
require_extension "unwinding"

def overflows
  Array.new(2) do
    descending
  rescue SystemStackError => e
    e.message
  end
end

p overflows
p Fiber.new { overflows }.resume
p Array.new(3) { Thread.new { overflows } }.flat_map(&:value).uniq
