# frozen_string_literal: true

# An `ensure` clause that a compiled `break` or `return` passes through sees the exception from further out, or none.
def tidily(seen)
  yield
ensure
  seen << $!
end

def breaks(seen) = tidily(seen) { break seen }
def returns(seen) = tidily(seen) { tidily(seen) { return seen } }

def while_handling
  raise IOError, "outer"
rescue IOError
  breaks([]) + returns([])
end

p Array.new(600) { breaks([]) + returns([]) }.uniq
p Array.new(600) { while_handling.map(&:message) }.uniq
