# The parser recurses without checking the stack, and overflowing it there is still an error that can be rescued.
source = "x = 1; #{Array.new(300_000, "x").join(" && ")} ? :done : nil"
attempt = lambda do
  eval(source)
  :survived
rescue SystemStackError, SyntaxError
  :survived
end
p Fiber.new { attempt.call }.resume, Thread.new { attempt.call }.value, attempt.call

# test: long
