# How deep is too deep depends on the stack, but it must be an exception and never a crash.
def nest(depth)
  eval(("[" * depth) + ("]" * depth)).class
rescue SystemStackError, SyntaxError
  :too_deep
end

p nest(50), [Array, :too_deep].include?(Fiber.new { nest(3000) }.resume)
