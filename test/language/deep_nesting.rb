def nest(depth)
  eval(("[" * depth) + ("]" * depth)).class
rescue SystemStackError, SyntaxError
  :too_deep
end

p nest(50), nest(20_000), Fiber.new { nest(20_000) }.resume
